//! What all the work of one process shares: the games, the store, the limits and the signals.

use std::cell::{Cell, OnceCell};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use perebor_engine::session::MemoryPlan;
use perebor_solver::{Catalog, Control, Engine, Settings};
use perebor_store::{Store, StoreError};

use crate::args::Common;
use crate::cluster::{Ranks, StorePaths, StoreSet};
use crate::failure::Failure;
use crate::interrupt::{Deadline, Signals};
use crate::limits::Limits;
use crate::watchdog::Watchdog;
use crate::{output, units};

/// The code and the buffers of a run on a small question.
pub(crate) const SMALL_RUN_BYTES: u64 = 28 << 20;

pub(crate) struct Context<'a> {
    pub(crate) games: Catalog<'a>,
    pub(crate) flags: Common,
    pub(crate) signals: Signals,
    /// `--time-limit`, counted from the start of the process.
    pub(crate) deadline: Deadline,
    pub(crate) plan: MemoryPlan,
    pub(crate) ranks: Ranks,
    /// Whether results come to a terminal during the work, where a progress line would garble them.
    pub(crate) streams_to_terminal: Cell<bool>,
    pub(crate) watchdog: Watchdog,
    limits: Limits,
    own_folder: PathBuf,
    earlier_folders: Vec<PathBuf>,
    stores: OnceCell<StoreSet>,
    /// Whether the default store was in use, so that the process goes without it.
    is_turned_away: Cell<bool>,
    /// What the tables of a folder take, and solving and checking so cannot.
    table_bytes: Cell<u64>,
}

impl<'a> Context<'a> {
    /// Collective.
    pub(crate) fn new(
        games: Catalog<'a>,
        mut flags: Common,
        ranks: Ranks,
        signals: Signals,
        watchdog: &Watchdog,
    ) -> Result<Self, Failure> {
        let (own_folder, earlier_folders) = StorePaths::of(&flags.store).share_out(&ranks)?;
        flags.quiet |= ranks.is_helper();
        let limits = Limits::new(&flags, ranks.neighbours, ranks.peers.size() > 1);
        Ok(Self {
            games,
            signals,
            deadline: Deadline::after(flags.time_limit),
            plan: limits.plan,
            limits,
            watchdog: watchdog.clone(),
            flags,
            ranks,
            streams_to_terminal: Cell::new(false),
            own_folder,
            earlier_folders,
            stores: OnceCell::new(),
            is_turned_away: Cell::new(false),
            table_bytes: Cell::new(0),
        })
    }

    /// A solver's settings as the flags give them, for this process alone and with no store.
    pub(crate) fn settings(
        &self,
        engine: Engine,
        control: &Arc<Control>,
    ) -> Result<Settings, Failure> {
        self.require_memory(MemoryPlan::LEAST)?;
        self.limits.require_address_space()?;
        Ok(Settings::within(self.plan_beside_tables(MemoryPlan::LEAST))
            .engine(engine)
            .checkpoint_every(self.flags.checkpoint_every)
            .control(Arc::clone(control)))
    }

    /// What an engine gets.
    pub(crate) fn resources(&self) -> Result<perebor_engine::Resources, Failure> {
        self.require_memory(MemoryPlan::LEAST)?;
        self.limits.require_address_space()?;
        self.plan.resources(self.flags.checkpoint_every).map_err(Failure::usage)
    }

    /// Keeps memory back for the tables of a folder, which are held whole.
    pub(crate) fn reserve_for_tables(&self, bytes: u64) {
        self.table_bytes.set(bytes);
        let needed = bytes + SMALL_RUN_BYTES;
        if needed > self.plan.bytes {
            output::log(format!(
                "warning: these tables need about {}, which is more than --memory",
                units::bytes(needed)
            ));
        }
    }

    fn plan_beside_tables(&self, least: u64) -> MemoryPlan {
        let bytes = self.plan.bytes.saturating_sub(self.table_bytes.get()).max(least);
        MemoryPlan { bytes, ..self.plan }
    }

    pub(crate) fn require_memory(&self, least: u64) -> Result<(), Failure> {
        if self.plan.bytes < least {
            return Err(Failure::usage(format!(
                "--memory is {}, and the minimum is {}M",
                units::bytes(self.plan.bytes),
                least >> 20
            )));
        }
        Ok(())
    }

    /// What is left for checking a certificate while nothing is being solved.
    pub(crate) fn check_limits(&self) -> perebor_check::Limits {
        self.plan_beside_tables(0).check_limits(self.stores.get().is_some())
    }

    /// The store of this process, opened for writing on first use, with those of earlier ranks.
    /// If the process keeps nothing, it is a temporary one.
    pub(crate) fn stores(&self) -> Result<&StoreSet, Failure> {
        Ok(self.open_stores()?)
    }

    /// The same for work that can do without: `None` under `--no-store`, and if the user has named
    /// no store and another process has the default one.
    pub(crate) fn lasting_stores(&self) -> Result<Option<&StoreSet>, Failure> {
        if self.keeps_nothing() {
            return Ok(None);
        }
        match self.open_stores() {
            Err(StoreError::InUse { path, process })
                if self.flags.is_default_store && self.ranks.peers.size() == 1 =>
            {
                let holder =
                    process.map_or("another perebor".to_owned(), |id| format!("process {id}"));
                output::log(format!(
                    "warning: nothing is saved from this run, because the store at {} is in use by \
                     {holder}. For a long run, name another folder with --store",
                    path.display()
                ));
                self.is_turned_away.set(true);
                Ok(None)
            }
            stores => Ok(Some(stores?)),
        }
    }

    fn keeps_nothing(&self) -> bool {
        self.flags.no_store || self.is_turned_away.get()
    }

    fn open_stores(&self) -> Result<&StoreSet, StoreError> {
        if let Some(stores) = self.stores.get() {
            return Ok(stores);
        }
        let memory = self.plan.store_bytes();
        let stores = if self.keeps_nothing() {
            StoreSet::new(Store::temporary(std::env::temp_dir(), memory)?, &[])?
        } else {
            StoreSet::new(Store::open(&self.own_folder, memory)?, &self.earlier_folders)?
        };
        Ok(self.stores.get_or_init(|| stores))
    }

    pub(crate) fn store(&self) -> Result<&Store, Failure> {
        Ok(&self.stores()?.own)
    }

    /// The same for a command that works on a store and so must not create one.
    pub(crate) fn existing_store(&self) -> Result<&Store, Failure> {
        self.inspect_stores()?;
        self.store()
    }

    /// All that `--store` stands for as it is now, read-only, even while others write to it.
    pub(crate) fn inspect_stores(&self) -> Result<Vec<Store>, Failure> {
        Ok(self.store_paths()?.inspect()?)
    }

    pub(crate) fn store_paths(&self) -> Result<StorePaths, Failure> {
        if self.flags.no_store {
            return Err(Failure::usage(
                "this command works on a store, so it does not take --no-store",
            ));
        }
        Ok(StorePaths::of(&self.flags.store))
    }

    pub(crate) fn open_store(&self, folder: &Path) -> Result<Store, Failure> {
        Ok(Store::open(folder, self.plan.store_bytes())?)
    }

    /// The failure that ends a stopped command, saying how to go on.
    pub(crate) fn stopped(&self) -> Failure {
        Failure::Stopped(if self.flags.no_store {
            "nothing was saved, because of --no-store".to_owned()
        } else if self.is_turned_away.get() {
            "nothing was saved, because the default store was in use. To keep the work of a run, \
             name another folder with --store"
                .to_owned()
        } else {
            let store = self.flags.store.display();
            format!(
                "the work so far is saved. To go on, run the same command again, or `perebor resume --store {store}`"
            )
        })
    }
}
