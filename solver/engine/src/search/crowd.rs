//! Where the threads of a team are, so that they can keep out of each other's way.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8};

use perebor_check::Goal;

const SLOTS: usize = 1 << 15;

/// A question by its hash. A collision only changes the order of work.
#[derive(Debug, Clone, Copy)]
pub(super) struct Seat(usize);

impl Seat {
    #[inline]
    pub(super) fn of(hash: u64, goal: Goal) -> Self {
        Self(((hash >> 17) as usize).wrapping_add(goal.0 as usize) % SLOTS)
    }
}

pub(super) struct Crowd {
    visitors: Box<[AtomicU8]>,
    /// Set when one thread has the team's answer.
    pub(super) finished: AtomicBool,
}

impl Default for Crowd {
    fn default() -> Self {
        Self {
            visitors: (0..SLOTS).map(|_| AtomicU8::new(0)).collect(),
            finished: AtomicBool::new(false),
        }
    }
}

impl Crowd {
    #[inline]
    pub(super) fn visitors(&self, seat: Seat) -> u8 {
        self.visitors[seat.0].load(Relaxed)
    }

    pub(super) fn enter(&self, seat: Seat) {
        self.visitors[seat.0].fetch_add(1, Relaxed);
    }

    pub(super) fn leave(&self, seat: Seat) {
        self.visitors[seat.0].fetch_sub(1, Relaxed);
    }
}
