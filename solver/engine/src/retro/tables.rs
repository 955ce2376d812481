//! The finished tables of a key space, as a tablebase for the search.

use std::cell::RefCell;
use std::sync::{Arc, OnceLock};

use perebor_game::{Game, Value};

use super::blob::{self, Job, MANIFESTS, Method};
use super::cache::Cache;
use super::parts::dense_layout;
use super::{dense, layered};
use crate::search::Tablebase;
use crate::storage::{Storage, StorageError};

thread_local! {
    static KEY: RefCell<Vec<u64>> = const { RefCell::new(Vec::new()) };
}

/// The finished tables in one store. After a run on several ranks a store has only its share of
/// each, and answers for that, until the others are [merged](super::merge) into it.
pub struct Tables<'a, G: Game> {
    /// With the position that the full set stands for.
    dense: Vec<(G::Position, dense::Table<'a>)>,
    layered: Vec<layered::Table<'a>>,
    failure: OnceLock<StorageError>,
}

impl<'a, G: Game> Tables<'a, G> {
    /// Reads the manifests, and gives `None` if there is no table. Blocks are read as they are
    /// needed, and at most `memory` bytes of them are kept.
    pub fn open(
        game: &G,
        storage: &'a dyn Storage,
        memory: u64,
    ) -> Result<Option<Self>, StorageError> {
        let jobs: Vec<_> =
            storage.names(MANIFESTS)?.iter().filter_map(|n| Job::of_manifest(n)).collect();
        let Some(first) = jobs.first() else { return Ok(None) };
        let caches = if jobs.iter().all(|job| job.method == first.method) { 1 } else { 2 };
        let share = usize::try_from(memory / caches).unwrap_or(usize::MAX);
        let (dense_cache, layered_cache) =
            (Arc::new(Cache::new(share)), Arc::new(Cache::new(share)));
        let mut tables = Self { dense: Vec::new(), layered: Vec::new(), failure: OnceLock::new() };
        for (number, job) in jobs.into_iter().enumerate() {
            let name = job.manifest();
            let payload = blob::read(storage, &name)?.ok_or_else(|| blob::missing(&name))?;
            if job.method == Method::Layered {
                let ledger = layered::Ledger::parse(&name, &payload)?;
                tables.layered.push(layered::Table::new(
                    storage,
                    job,
                    &ledger,
                    layered_cache.clone(),
                    number,
                ));
                continue;
            }
            let key = dense::whole_key(&name, &payload)?;
            let whole = game.read_key(&key);
            // A table whose items the game now numbers in another way is of no use.
            if let Some(layout) =
                dense_layout(game, &whole, &key).filter(|layout| layout.job == job)
            {
                tables.dense.push((
                    whole,
                    dense::Table { storage, layout, cache: dense_cache.clone(), number },
                ));
            }
        }
        Ok(Some(tables))
    }

    /// The first read that failed. From then on the tables have answered nothing.
    pub fn failure(&self) -> Option<StorageError> {
        self.failure.get().cloned()
    }

    fn look_up(&self, game: &G, position: &G::Position) -> Result<Option<Value>, StorageError> {
        for (whole, table) in &self.dense {
            if let Some(subset) = game.subset_index(whole, position)
                && let Some(value) = table.value(subset)?
            {
                return Ok(Some(value));
            }
        }
        let tier = game.tier(position);
        if !self.layered.iter().any(|table| table.has_tier(tier)) {
            return Ok(None);
        }
        KEY.with_borrow_mut(|key| {
            key.clear();
            game.write_canonical_key(position, key);
            self.layered.iter().find_map(|table| table.value(tier, key).transpose()).transpose()
        })
    }
}

impl<G: Game> Tablebase<G> for Tables<'_, G> {
    fn value(&self, game: &G, position: &G::Position) -> Option<Value> {
        if self.failure.get().is_some() {
            return None;
        }
        self.look_up(game, position).unwrap_or_else(|error| {
            self.failure.get_or_init(|| error);
            None
        })
    }
}
