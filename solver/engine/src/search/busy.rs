//! ABDADA's busy table: the questions that threads are on, so that others can avoid them.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8};

use perebor_check::Goal;

const SLOTS: usize = 1 << 15;

/// A question by its hash. A collision only changes the order of work.
#[derive(Debug, Clone, Copy)]
pub(super) struct Slot(usize);

impl Slot {
    #[inline]
    pub(super) fn of(hash: u64, goal: Goal) -> Self {
        Self(((hash >> 17) as usize).wrapping_add(goal.0 as usize) % SLOTS)
    }
}

pub(super) struct BusyTable {
    visitors: Box<[AtomicU8]>,
    /// Set when one thread has the team's answer.
    pub(super) finished: AtomicBool,
}

impl Default for BusyTable {
    fn default() -> Self {
        Self {
            visitors: (0..SLOTS).map(|_| AtomicU8::new(0)).collect(),
            finished: AtomicBool::new(false),
        }
    }
}

impl BusyTable {
    #[inline]
    pub(super) fn visitors(&self, slot: Slot) -> u8 {
        self.visitors[slot.0].load(Relaxed)
    }

    pub(super) fn enter(&self, slot: Slot) {
        self.visitors[slot.0].fetch_add(1, Relaxed);
    }

    pub(super) fn leave(&self, slot: Slot) {
        self.visitors[slot.0].fetch_sub(1, Relaxed);
    }
}
