//! What all the work of one process shares: the games, the store, the limits and the signals.

use std::cell::{Cell, OnceCell};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use perebor_engine::session::MemoryPlan;
use perebor_solver::{Catalog, Control, Engine, Settings, machine};
use perebor_store::Store;

use crate::args::Common;
use crate::cluster::{Ranks, StorePaths, StoreSet};
use crate::failure::Failure;
use crate::interrupt::{Deadline, Signals};
use crate::units;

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
    own_folder: PathBuf,
    earlier_folders: Vec<PathBuf>,
    stores: OnceCell<StoreSet>,
}

impl<'a> Context<'a> {
    /// Collective. By default the ranks of a node share its cores and its memory evenly.
    pub(crate) fn new(
        games: Catalog<'a>,
        mut flags: Common,
        ranks: Ranks,
        signals: Signals,
    ) -> Result<Self, Failure> {
        let neighbours = ranks.neighbours();
        let fair = machine::fair_share(neighbours.on_node, neighbours.on_cores);
        let (own_folder, earlier_folders) = StorePaths::of(&flags.store).share_out(&ranks)?;
        flags.quiet |= ranks.is_helper();
        Ok(Self {
            games,
            signals,
            deadline: Deadline::after(flags.time_limit),
            plan: MemoryPlan {
                bytes: flags.memory.unwrap_or(fair.bytes),
                threads: flags.threads.map_or(fair.threads, usize::from),
            },
            flags,
            ranks,
            streams_to_terminal: Cell::new(false),
            own_folder,
            earlier_folders,
            stores: OnceCell::new(),
        })
    }

    /// A solver's settings as the flags give them, for this process alone and with no store.
    pub(crate) fn settings(
        &self,
        engine: Engine,
        control: &Arc<Control>,
    ) -> Result<Settings, Failure> {
        self.require_memory(MemoryPlan::LEAST)?;
        Ok(Settings::within(self.plan)
            .engine(engine)
            .checkpoint_every(self.flags.checkpoint_every)
            .control(Arc::clone(control)))
    }

    /// What an engine gets.
    pub(crate) fn resources(&self) -> Result<perebor_engine::Resources, Failure> {
        self.require_memory(MemoryPlan::LEAST)?;
        self.plan.resources(self.flags.checkpoint_every).map_err(Failure::usage)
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
        self.plan.check_limits(self.stores.get().is_some())
    }

    /// The store of this process, opened for writing on first use, with those of earlier ranks.
    /// Under `--no-store` it is a temporary one.
    pub(crate) fn stores(&self) -> Result<&StoreSet, Failure> {
        if let Some(stores) = self.stores.get() {
            return Ok(stores);
        }
        let stores = if self.flags.no_store {
            StoreSet::new(Store::temporary(std::env::temp_dir(), self.plan.store_bytes())?, &[])?
        } else {
            StoreSet::new(self.open_store(&self.own_folder)?, &self.earlier_folders)?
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
        if self.flags.no_store {
            return Err(Failure::usage(
                "this command works on a store, so it does not take --no-store",
            ));
        }
        Ok(StorePaths::of(&self.flags.store).inspect()?)
    }

    pub(crate) fn open_store(&self, folder: &Path) -> Result<Store, Failure> {
        Ok(Store::open(folder, self.plan.store_bytes())?)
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
}
