//! The memory plan: how the bound on a process is shared out.
//!
//! ```text
//! process = program + store + threads + engine
//! engine  = tablebase cache + prover + journal + transposition table
//! ```

use std::time::Duration;

use perebor_check::Limits;

use crate::Resources;
use crate::table::Journal;

/// The code, the libraries and the allocator's slack.
const PROGRAM_BYTES: u64 = 24 << 20;
/// The stack and the buffers of one searching thread.
const THREAD_BYTES: u64 = 1 << 20;
const MOST_STORE_BYTES: u64 = 256 << 20;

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

/// The shares of an engine's memory, in bytes.
#[derive(Clone, Copy)]
pub(super) struct EngineShares {
    memory: u64,
    journal: u64,
    pub(super) tablebase_cache: u64,
    pub(super) prover: u64,
    pub(super) is_retro: bool,
    /// What idle sessions hold of the prover's share.
    idle: u64,
}

impl EngineShares {
    pub(super) fn new(resources: &Resources, is_retro: bool, will_certify: bool) -> Self {
        let memory = resources.memory;
        Self {
            memory,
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
        self.memory.saturating_sub(cache + self.prover + self.journal).max(self.memory / 16)
    }

    /// Retrograde analysis runs before any search, with the cache empty. The allocator keeps much
    /// of what its forward pass frees, so the backward pass comes on top of that.
    pub(super) fn retro(self) -> u64 {
        self.memory / 3 * 2 - self.idle
    }
}
