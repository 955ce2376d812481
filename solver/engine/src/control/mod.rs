//! Watching and stopping a run from outside.

mod line;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

pub use line::{Level, Line, Step};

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
    /// 0 for never.
    stop_at_nodes: AtomicU64,
    progress: Mutex<Progress>,
    line: Mutex<Line>,
}

impl Control {
    /// Asks the run to save and stop.
    pub fn stop(&self) {
        self.stop.store(true, Relaxed);
    }

    /// Asks for a stop once [`nodes`](Self::nodes) reaches a count. On one thread that is at the
    /// same point in every run.
    #[doc(hidden)]
    pub fn stop_at(&self, nodes: u64) {
        self.stop_at_nodes.store(nodes.max(1), Relaxed);
    }

    /// Takes a stop back, so that the next question is worked on.
    pub fn resume(&self) {
        self.stop_at_nodes.store(0, Relaxed);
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
        let total = self.nodes.fetch_add(nodes, Relaxed) + nodes;
        if (1..=total).contains(&self.stop_at_nodes.load(Relaxed)) {
            self.stop();
        }
    }

    /// How far the run has got.
    pub fn progress(&self) -> Progress {
        self.lock_progress().clone()
    }

    #[doc(hidden)]
    pub fn begin(&self, phase: Phase) {
        *self.lock_progress() = Progress { phase, levels: Vec::new() };
        crate::lock(&self.line).levels.clear();
    }

    /// Sets one level of the progress, and forgets the finer ones.
    #[doc(hidden)]
    pub fn report(&self, level: usize, done: u64, total: u64) {
        let levels = &mut self.lock_progress().levels;
        levels.truncate(level);
        levels.push(Fraction { done, total });
    }

    /// Where a search is, as of its latest report. It has no levels in other phases.
    #[doc(hidden)]
    pub fn line(&self) -> Line {
        crate::lock(&self.line).clone()
    }

    pub(crate) fn report_line(&self, steps: Vec<Step>, table_fill: f32) {
        let mut line = crate::lock(&self.line);
        line.update(steps, Instant::now());
        line.table_fill = table_fill;
    }

    fn lock_progress(&self) -> MutexGuard<'_, Progress> {
        crate::lock(&self.progress)
    }
}
