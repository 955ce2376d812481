//! What all the work of one process shares: the games, the store, the limits and the signals.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use perebor_solver::Resources;
use perebor_solver::puzzle::Entry;
use perebor_solver::storage::Storage;
use perebor_store::{MIN_MEMORY_BUDGET, Store};

use crate::args::Common;
use crate::cluster::{Layout, Ranks, StoreSet};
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
    pub(crate) ranks: Ranks,
    own_folder: PathBuf,
    earlier_folders: Vec<PathBuf>,
    stores: OnceCell<StoreSet>,
}

impl<'a> Workshop<'a> {
    /// Collective. By default the ranks of a node share its cores and its memory evenly.
    pub(crate) fn new(
        games: &'a [Entry],
        mut flags: Common,
        ranks: Ranks,
        signals: Signals,
    ) -> Result<Self, Failure> {
        let neighbours = ranks.neighbours();
        let fair_memory =
            || (machine::memory() / 4 * 3 / neighbours.on_node as u64).max(MIN_MEMORY);
        let fair_threads = || (machine::cores() / neighbours.on_cores).max(1);
        let (own_folder, earlier_folders) = Layout::of(&flags.store).share_out(&ranks)?;
        flags.quiet |= ranks.is_helper();
        Ok(Self {
            games: Registry(games),
            signals,
            deadline: Deadline::after(flags.time_limit),
            threads: flags.threads.map_or_else(fair_threads, usize::from),
            memory: flags.memory.unwrap_or_else(fair_memory),
            flags,
            ranks,
            own_folder,
            earlier_folders,
            stores: OnceCell::new(),
        })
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
        let held = if self.stores.get().is_some() { self.store_bytes() } else { 0 };
        let memory =
            self.memory.saturating_sub(held + PROGRAM_BYTES).max(perebor_check::MIN_MEMORY);
        perebor_check::Limits { threads: self.threads, memory }
    }

    pub(crate) fn checkpoint_every(&self) -> Duration {
        self.flags.checkpoint_every
    }

    /// The store of this process, opened for writing on first use, with those of earlier ranks.
    /// Under `--no-store` it is a temporary one.
    pub(crate) fn stores(&self) -> Result<&StoreSet, Failure> {
        if let Some(stores) = self.stores.get() {
            return Ok(stores);
        }
        let stores = if self.flags.no_store {
            StoreSet::new(Store::temporary(std::env::temp_dir(), self.store_bytes())?, &[])?
        } else {
            StoreSet::new(self.open_store(&self.own_folder)?, &self.earlier_folders)?
        };
        Ok(self.stores.get_or_init(|| stores))
    }

    pub(crate) fn store(&self) -> Result<&Store, Failure> {
        Ok(&self.stores()?.own)
    }

    pub(crate) fn storage(&self, key_space: &str) -> Result<Arc<dyn Storage>, Failure> {
        Ok(self.stores()?.storage(key_space)?)
    }

    /// The same for a command that works on a store and so must not create one.
    pub(crate) fn existing_store(&self) -> Result<&Store, Failure> {
        self.inspect_stores()?;
        self.store()
    }

    /// All that `--store` stands for as it is now, read-only, even while others write to it.
    pub(crate) fn inspect_stores(&self) -> Result<Vec<Store>, Failure> {
        if self.flags.no_store {
            return Err(Failure::usage(
                "this command works on a store, so it does not take --no-store",
            ));
        }
        Ok(Layout::of(&self.flags.store).inspect()?)
    }

    pub(crate) fn open_store(&self, folder: &Path) -> Result<Store, Failure> {
        Ok(Store::open(folder, self.store_bytes())?)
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
