//! The memory plan: how the bound on a process is shared out.
//!
//! ```text
//! process = program + store + threads + engine
//! engine  = tablebase cache + prover + journal + lines of play + transposition table
//! ```

use std::time::Duration;

use perebor_check::Limits;

use crate::Resources;
use crate::search::LineLimit;
use crate::table::Journal;

/// The code, the libraries and the allocator's slack.
const PROGRAM_BYTES: u64 = 24 << 20;
/// What any thread takes. A search's lines of play are planned besides, once the game is known.
const THREAD_BYTES: u64 = 1 << 20;
const MOST_STORE_BYTES: u64 = 256 << 20;
/// The lines of play of all threads take at most one part in this many of an engine's memory.
const LINES_SHARE: u64 = 3;
/// Their spare memory is one part in this many, within these bounds for each thread.
const SPARE_SHARE: u64 = 64;
const LEAST_SPARE_BYTES: u64 = 1 << 20;
const MOST_SPARE_BYTES: u64 = 64 << 20;

/// The bound on memory is below [`MemoryPlan::LEAST`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the bound on memory is {0} bytes, and the minimum is {least}M", least = MemoryPlan::LEAST >> 20)]
pub struct TooLittleMemory(u64);

/// The shares of a process's memory.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct MemoryPlan {
    /// The bound on the whole process, in bytes.
    pub bytes: u64,
    pub threads: usize,
}

impl MemoryPlan {
    /// The least that a search takes.
    pub const LEAST: u64 = 128 << 20;
    /// The least that a store takes, whatever it is given.
    pub const LEAST_FOR_STORE: u64 = 16 << 20;

    /// For a store's buffers and caches.
    pub fn store_bytes(self) -> u64 {
        (self.bytes / 16).clamp(Self::LEAST_FOR_STORE, MOST_STORE_BYTES)
    }

    /// What is left for an engine. Threads that would take over a quarter of it are not started.
    pub fn resources(self, checkpoint_every: Duration) -> Result<Resources, TooLittleMemory> {
        if self.bytes < Self::LEAST {
            return Err(TooLittleMemory(self.bytes));
        }
        let memory = self.bytes - PROGRAM_BYTES - self.store_bytes();
        let threads = self.threads.clamp(1, (memory / 4 / THREAD_BYTES) as usize);
        Ok(Resources { threads, memory: memory - threads as u64 * THREAD_BYTES, checkpoint_every })
    }

    /// What is left for checking a certificate while nothing is being solved.
    pub fn check_limits(self, has_store: bool) -> Limits {
        let held = PROGRAM_BYTES + if has_store { self.store_bytes() } else { 0 };
        let memory = self.bytes.saturating_sub(held).max(perebor_check::MIN_MEMORY);
        Limits { threads: self.threads, memory }
    }
}

/// The memory of the searching threads' lines of play.
#[derive(Debug, Clone, Copy)]
pub(super) struct LinePlan {
    /// Those whose longest lines fit, and at least one.
    pub(super) threads: usize,
    /// The need of the game that it was made for, rounded up so that it serves a sweep for long.
    need: u64,
    /// For each thread.
    bytes: u64,
    spare: u64,
}

impl LinePlan {
    /// `need` is the game's [`line_bytes`](super::AnyGame::line_bytes).
    pub(super) fn new(&Resources { threads, memory, .. }: &Resources, need: u64) -> Self {
        let need = need.next_multiple_of(LEAST_SPARE_BYTES);
        let most = (memory / LINES_SHARE).max(2 * LEAST_SPARE_BYTES);
        let threads = threads.min((most / (need + LEAST_SPARE_BYTES)) as usize).max(1);
        let spare =
            (memory / SPARE_SHARE / threads as u64).clamp(LEAST_SPARE_BYTES, MOST_SPARE_BYTES);
        let need = need.max(spare);
        Self { threads, need, bytes: (need + spare).min(most / threads as u64), spare }
    }

    pub(super) fn covers(self, need: u64) -> bool {
        need <= self.need
    }

    pub(super) fn limit(self) -> LineLimit {
        LineLimit::new(self.bytes as usize, self.spare as usize)
    }
}

/// The shares of an engine's memory, in bytes.
#[derive(Clone, Copy)]
pub(super) struct EngineShares {
    memory: u64,
    journal: u64,
    lines: u64,
    pub(super) tablebase_cache: u64,
    pub(super) prover: u64,
    pub(super) is_retro: bool,
    /// What idle sessions hold of the prover's share.
    idle: u64,
}

impl EngineShares {
    pub(super) fn new(
        resources: &Resources,
        lines: LinePlan,
        is_retro: bool,
        will_certify: bool,
    ) -> Self {
        let memory = resources.memory;
        Self {
            memory,
            lines: lines.threads as u64 * lines.bytes,
            journal: Journal::memory_needed(resources),
            tablebase_cache: memory / if is_retro { 2 } else { 4 },
            prover: if will_certify { memory / 3 } else { 0 },
            is_retro,
            idle: 0,
        }
    }

    pub(super) fn leave_room(&mut self, idle: u64) {
        (self.prover, self.idle) = (self.prover + self.idle - idle, idle);
    }

    pub(super) fn table(self, has_tablebases: bool) -> u64 {
        let cache = if has_tablebases { self.tablebase_cache } else { 0 };
        let others = cache + self.prover + self.journal + self.lines;
        self.memory.saturating_sub(others).max(self.memory / 16)
    }

    /// Retrograde analysis runs before any search, with the cache empty. The allocator keeps much
    /// of what its forward pass frees, so the backward pass comes on top of that.
    pub(super) fn retro(self) -> u64 {
        self.memory / 3 * 2 - self.idle
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plan(megabytes: u64, threads: usize, need: u64) -> (LinePlan, u64) {
        let resources =
            MemoryPlan { bytes: megabytes << 20, threads }.resources(Duration::MAX).unwrap();
        let lines = LinePlan::new(&resources, need);
        let shares = EngineShares::new(&resources, lines, false, true);
        let planned = shares.table(false) + shares.prover + shares.journal + shares.lines;
        assert!(planned <= resources.memory, "{megabytes}M, {threads} threads, {need} bytes");
        (lines, shares.table(false))
    }

    #[test]
    fn long_lines_cost_threads_and_short_ones_next_to_nothing() {
        assert_eq!(plan(256, 32, 25 << 20).0.threads, 2);
        assert_eq!(plan(128, 8, 1 << 40).0.threads, 1);
        assert_eq!(plan(16 << 10, 64, 25 << 20).0.threads, 64);
        let (lines, table) = plan(256, 8, 300 << 10);
        assert!(lines.threads == 8 && table > 110 << 20, "{lines:?}, {table}");
    }
}
