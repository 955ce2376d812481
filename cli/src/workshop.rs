//! What all the work of one process shares: the games, the store, the limits and the signals.

use std::cell::OnceCell;
use std::time::Duration;

use perebor_solver::Resources;
use perebor_solver::peers::{Alone, Peers};
use perebor_solver::puzzle::Entry;
use perebor_store::{MIN_MEMORY_BUDGET, Store};

use crate::args::Common;
use crate::failure::Failure;
use crate::interrupt::{Deadline, Signals};
use crate::registry::Registry;
use crate::{machine, units};

/// The least `--memory` for a search.
const MIN_MEMORY: u64 = 128 << 20;
/// The code, the libraries and the allocator's slack.
const PROGRAM_BYTES: u64 = 24 << 20;
/// The stack and the buffers of one searching thread.
const THREAD_BYTES: u64 = 1 << 20;
const MOST_STORE_BYTES: u64 = 256 << 20;

pub(crate) struct Workshop<'a> {
    pub(crate) games: Registry<'a>,
    pub(crate) flags: Common,
    pub(crate) signals: Signals,
    /// `--time-limit`, counted from the start of the process.
    pub(crate) deadline: Deadline,
    pub(crate) threads: usize,
    /// The bound on the whole process.
    pub(crate) memory: u64,
    store: OnceCell<Store>,
    peers: Alone,
}

impl<'a> Workshop<'a> {
    pub(crate) fn new(games: &'a [Entry], flags: Common) -> Result<Self, Failure> {
        let memory = flags.memory.unwrap_or_else(|| (machine::memory() / 4 * 3).max(MIN_MEMORY));
        Ok(Self {
            games: Registry(games),
            signals: Signals::default(),
            deadline: Deadline::after(flags.time_limit),
            threads: flags.threads.map_or_else(machine::cores, usize::from),
            memory,
            flags,
            store: OnceCell::new(),
            peers: Alone::default(),
        })
    }

    pub(crate) fn peers(&self) -> &dyn Peers {
        &self.peers
    }

    /// What is left for an engine. Threads that would take over a quarter of it are not started.
    pub(crate) fn resources(&self) -> Result<Resources, Failure> {
        self.require_memory(MIN_MEMORY)?;
        let memory = self.memory - PROGRAM_BYTES - self.store_bytes();
        let threads = self.threads.min((memory / 4 / THREAD_BYTES) as usize);
        Ok(Resources {
            threads,
            memory: memory - threads as u64 * THREAD_BYTES,
            checkpoint_every: self.checkpoint_every(),
        })
    }

    pub(crate) fn require_memory(&self, least: u64) -> Result<(), Failure> {
        if self.memory < least {
            return Err(Failure::usage(format!(
                "--memory is {}, and the minimum is {}M",
                units::bytes(self.memory),
                least >> 20
            )));
        }
        Ok(())
    }

    /// What is left for checking a certificate while nothing is being solved.
    pub(crate) fn check_limits(&self) -> perebor_check::Limits {
        let held = if self.store.get().is_some() { self.store_bytes() } else { 0 };
        let memory =
            self.memory.saturating_sub(held + PROGRAM_BYTES).max(perebor_check::MIN_MEMORY);
        perebor_check::Limits { threads: self.threads, memory }
    }

    pub(crate) fn checkpoint_every(&self) -> Duration {
        self.flags.checkpoint_every
    }

    /// The store, opened for writing on first use. Under `--no-store` it is a temporary one.
    pub(crate) fn store(&self) -> Result<&Store, Failure> {
        if let Some(store) = self.store.get() {
            return Ok(store);
        }
        let store = if self.flags.no_store {
            Store::temporary(std::env::temp_dir(), self.store_bytes())?
        } else {
            Store::open(&self.flags.store, self.store_bytes())?
        };
        Ok(self.store.get_or_init(|| store))
    }

    /// The same for a command that works on a store and so must not create one.
    pub(crate) fn existing_store(&self) -> Result<&Store, Failure> {
        self.inspect_store()?;
        self.store()
    }

    /// The store as it is now, read-only, even while another process writes to it.
    pub(crate) fn inspect_store(&self) -> Result<Store, Failure> {
        if self.flags.no_store {
            return Err(Failure::usage(
                "this command works on a store, so it does not take --no-store",
            ));
        }
        Ok(Store::inspect(&self.flags.store)?)
    }

    /// The failure that ends a stopped command, saying how to go on.
    pub(crate) fn stopped(&self) -> Failure {
        Failure::Stopped(if self.flags.no_store {
            "nothing was saved, because of --no-store".to_owned()
        } else {
            let store = self.flags.store.display();
            format!(
                "the work so far is saved. To go on, run the same command again, or `perebor resume --store {store}`"
            )
        })
    }

    fn store_bytes(&self) -> u64 {
        (self.memory / 16).clamp(MIN_MEMORY_BUDGET, MOST_STORE_BYTES)
    }
}
