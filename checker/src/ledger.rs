//! What the threads have found and used, settled in the order of the file.
//!
//! A check ends at the first chunk that fails, or that takes the usage so far past what the bytes
//! so far allow. A chunk that runs ahead knows only a part of the usage before it, so it may give
//! up later than it would on one thread, and never sooner. So the verdict is that of one thread.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, PoisonError};

use crate::certificate::lock;
use crate::{Abort, Allowance, Counts, Error};

/// How far the threads may run ahead of the first chunk that is not settled.
const MOST_UNSETTLED: usize = 1024;

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Usage {
    pub(crate) work: u64,
    pub(crate) temporary: u64,
}

impl Usage {
    fn and(self, other: Self) -> Self {
        Self {
            work: self.work.saturating_add(other.work),
            temporary: self.temporary.saturating_add(other.temporary),
        }
    }
}

struct Unsettled {
    /// The offset in the file at which the chunk ends.
    end: u64,
    usage: Usage,
    result: Option<Result<Counts, Error>>,
}

#[derive(Default)]
struct Totals {
    /// Of the settled chunks, whose number is thus the index of the first in `unsettled`.
    counts: Counts,
    usage: Usage,
    unsettled: VecDeque<Unsettled>,
    /// Whether some chunk has failed, settled or not.
    has_failed: bool,
    is_stopped: bool,
    failure: Option<Error>,
}

pub(crate) struct Ledger {
    allowance: Allowance,
    totals: Mutex<Totals>,
    changed: Condvar,
}

impl Ledger {
    pub(crate) fn new(allowance: Allowance) -> Self {
        Self { allowance, totals: Mutex::default(), changed: Condvar::new() }
    }

    /// Waits until there is room for another chunk. False if no more are needed.
    pub(crate) fn wants_more(&self) -> bool {
        let wants = |totals: &Totals| !totals.has_failed && !totals.is_stopped;
        let is_full =
            |totals: &mut Totals| totals.unsettled.len() >= MOST_UNSETTLED && wants(totals);
        let totals = self.changed.wait_while(lock(&self.totals), is_full);
        wants(&totals.unwrap_or_else(PoisonError::into_inner))
    }

    /// Enters the next chunk of the file, which ends at this offset.
    pub(crate) fn begin(&self, end: u64) {
        let chunk = Unsettled { end, usage: Usage::default(), result: None };
        lock(&self.totals).unsettled.push_back(chunk);
    }

    /// Notes what a chunk has used so far, and says whether its result can still matter.
    pub(crate) fn may_go_on(&self, index: u64, usage: Usage) -> bool {
        let mut totals = lock(&self.totals);
        let place = totals.place(index);
        totals.unsettled[place].usage = usage;
        let mut so_far = totals.usage;
        let is_in_order = |chunk: &Unsettled| {
            so_far = so_far.and(chunk.usage);
            !matches!(chunk.result, Some(Err(_))) && self.within(so_far, chunk.end, index).is_ok()
        };
        !totals.is_stopped
            && totals.failure.is_none()
            && totals.unsettled.range(..=place).all(is_in_order)
    }

    /// Enters the result of a chunk, and settles all that can be.
    pub(crate) fn finish(&self, index: u64, usage: Usage, result: Result<Counts, Error>) {
        let mut totals = lock(&self.totals);
        let place = totals.place(index);
        totals.has_failed |= result.is_err();
        (totals.unsettled[place].usage, totals.unsettled[place].result) = (usage, Some(result));
        // After a stop, a chunk may have failed only because it was cut short.
        while !totals.is_stopped
            && totals.failure.is_none()
            && let Some(first) = totals.unsettled.front_mut()
            && let Some(result) = first.result.take()
        {
            let (end, usage) = (first.end, first.usage);
            let so_far = totals.usage.and(usage);
            match self.within(so_far, end, totals.counts.chunks).map_err(Error::from).and(result) {
                Ok(counts) => totals.settle_first(counts, end, so_far),
                Err(error) => (totals.has_failed, totals.failure) = (true, Some(error)),
            }
        }
        self.changed.notify_all();
    }

    pub(crate) fn stop(&self) {
        lock(&self.totals).is_stopped = true;
        self.changed.notify_all();
    }

    pub(crate) fn is_stopped(&self) -> bool {
        lock(&self.totals).is_stopped
    }

    pub(crate) fn counts(&self) -> Counts {
        lock(&self.totals).counts
    }

    /// Once every thread has ended: `Ok` only if every chunk that was begun holds.
    pub(crate) fn close(&self) -> Result<Counts, Error> {
        let mut totals = lock(&self.totals);
        match totals.failure.take() {
            Some(error) => Err(error),
            None if totals.is_stopped || !totals.unsettled.is_empty() => Err(Error::Stopped),
            None => Ok(totals.counts),
        }
    }

    fn within(&self, usage: Usage, bytes: u64, chunk: u64) -> Result<(), Abort> {
        let Allowance { work, temporary } = self.allowance;
        let passes = |used: u64, per_byte: u64| {
            used > per_byte.saturating_mul(bytes.saturating_add(Allowance::ADDED_BYTES))
        };
        if passes(usage.work, work) {
            Err(Abort::Work { chunk, limit: work })
        } else if passes(usage.temporary, temporary) {
            Err(Abort::Temporary { chunk, limit: temporary })
        } else {
            Ok(())
        }
    }
}

impl Totals {
    fn place(&self, index: u64) -> usize {
        (index - self.counts.chunks) as usize
    }

    fn settle_first(&mut self, chunk: Counts, end: u64, usage: Usage) {
        self.unsettled.pop_front();
        self.counts.chunks += 1;
        self.counts.entries += chunk.entries;
        self.counts.steps += chunk.steps;
        (self.counts.bytes, self.usage) = (end, usage);
    }
}
