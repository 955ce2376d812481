//! Watching and stopping a run from outside.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use crate::deadline::Deadline;

/// What an engine may use.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Resources {
    pub threads: usize,
    /// In bytes.
    pub memory: u64,
    pub checkpoint_every: Duration,
}

/// What a run is doing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phase {
    #[default]
    Loading,
    Searching,
    /// Retrograde analysis, listing the positions.
    Listing,
    /// Retrograde analysis, finding their values.
    Valuing,
    Proving,
    Checking,
    /// Moving blobs between stores or within one.
    Copying,
}

/// So many of so many.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Fraction {
    pub done: u64,
    pub total: u64,
}

/// How far a run has got.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Progress {
    pub phase: Phase,
    /// From coarse to fine: moves at the root and then replies, or layers and then positions.
    pub levels: Vec<Fraction>,
}

impl std::fmt::Display for Progress {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(match self.phase {
            Phase::Loading => "loading",
            Phase::Searching => "searching",
            Phase::Listing => "listing",
            Phase::Valuing => "valuing",
            Phase::Proving => "proving",
            Phase::Checking => "checking",
            Phase::Copying => "copying",
        })?;
        for (depth, level) in self.levels.iter().enumerate() {
            write!(out, "{}{}/{}", if depth == 0 { " " } else { " > " }, level.done, level.total)?;
        }
        Ok(())
    }
}

/// Shared by a run and whoever watches it.
#[derive(Debug, Default)]
pub struct Control {
    stop: AtomicBool,
    deadline: Deadline,
    nodes: AtomicU64,
    progress: Mutex<Progress>,
}

impl Control {
    /// Asks the run to save and stop.
    pub fn stop(&self) {
        self.stop.store(true, Relaxed);
    }

    /// Takes a stop back, so that the next question is worked on.
    pub fn resume(&self) {
        self.stop.store(false, Relaxed);
    }

    /// Whether a stop has been asked for, or a time limit has passed.
    #[inline]
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed) || self.deadline.has_passed()
    }

    /// Whether a time limit is the only reason to stop.
    #[doc(hidden)]
    pub fn is_out_of_time(&self) -> bool {
        !self.stop.load(Relaxed) && self.deadline.has_passed()
    }

    /// Sets the moment from which the run counts as stopped, and gives the one before.
    #[doc(hidden)]
    pub fn replace_deadline(&self, moment: Option<Instant>) -> Option<Instant> {
        self.deadline.replace(moment)
    }

    /// The positions expanded so far.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    #[doc(hidden)]
    pub fn add_nodes(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    /// How far the run has got.
    pub fn progress(&self) -> Progress {
        self.lock_progress().clone()
    }

    #[doc(hidden)]
    pub fn begin(&self, phase: Phase) {
        *self.lock_progress() = Progress { phase, levels: Vec::new() };
    }

    /// Sets one level of the progress, and forgets the finer ones.
    #[doc(hidden)]
    pub fn report(&self, level: usize, done: u64, total: u64) {
        let levels = &mut self.lock_progress().levels;
        levels.truncate(level);
        levels.push(Fraction { done, total });
    }

    fn lock_progress(&self) -> MutexGuard<'_, Progress> {
        crate::lock(&self.progress)
    }
}
