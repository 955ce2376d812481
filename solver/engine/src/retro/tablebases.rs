//! The finished tablebases of a key space, for the search to look up.

use std::any::Any;
use std::cell::RefCell;
use std::sync::{Arc, OnceLock};

use perebor_game::{Game, Value};

use super::blob::{self, MANIFESTS, Scheme, TablebaseId};
use super::cache::Cache;
use super::parts::dense_layout;
use super::{dense, layered};
use crate::search::Tablebase;
use crate::storage::{StorageError, StorageHandle};

thread_local! {
    static KEY: RefCell<Vec<u64>> = const { RefCell::new(Vec::new()) };
}

/// The finished tablebases in one store. After a run on several ranks a store has only its share of
/// each, and answers for that, until the others are [merged](super::merge) into it.
#[derive(Default)]
pub struct Tablebases<'a> {
    /// With the `Game::Position` that the full set stands for.
    dense: Vec<(Box<dyn Any + Send + Sync>, dense::DenseTablebase<'a>)>,
    layered: Vec<layered::LayeredTablebase<'a>>,
    /// Whether these are all that the store had.
    has_all: bool,
    failure: OnceLock<StorageError>,
}

impl<'a> Tablebases<'a> {
    /// Reads the manifests for one game, and gives `None` if there is no tablebase. Blocks are read
    /// as they are needed, and at most `memory` bytes of them are kept.
    pub fn open<G: Game>(
        game: &G,
        storage: StorageHandle<'a>,
        memory: u64,
    ) -> Result<Option<Self>, StorageError> {
        let ids: Vec<_> =
            storage.names(MANIFESTS)?.iter().filter_map(|n| TablebaseId::of_manifest(n)).collect();
        let Some(first) = ids.first() else { return Ok(None) };
        let caches = if ids.iter().all(|id| id.scheme == first.scheme) { 1 } else { 2 };
        let share = usize::try_from(memory / caches).unwrap_or(usize::MAX);
        let (dense_cache, layered_cache) =
            (Arc::new(Cache::new(share)), Arc::new(Cache::new(share)));
        let mut tablebases = Self::default();
        for (number, id) in ids.iter().copied().enumerate() {
            let name = id.manifest();
            let payload = blob::read(&*storage, &name)?.ok_or_else(|| blob::missing(&name))?;
            if id.scheme == Scheme::Layered {
                let manifest = layered::Manifest::parse(&name, &payload)?;
                tablebases.layered.push(layered::LayeredTablebase::new(
                    storage.clone(),
                    id,
                    &manifest,
                    layered_cache.clone(),
                    number,
                ));
                continue;
            }
            let key = dense::whole_key(&name, &payload)?;
            let whole = game.read_key(&key);
            // A tablebase whose items the game now numbers in another way is of no use.
            if let Some(layout) = dense_layout(game, &whole, &key).filter(|layout| layout.id == id)
            {
                tablebases.dense.push((
                    Box::new(whole),
                    dense::DenseTablebase {
                        storage: storage.clone(),
                        layout,
                        cache: dense_cache.clone(),
                        number,
                    },
                ));
            }
        }
        tablebases.has_all = tablebases.dense.len() + tablebases.layered.len() == ids.len();
        Ok(Some(tablebases))
    }

    /// Goes on with another game of the key space, and keeps the cache. If that gives `false`,
    /// they must be opened again.
    pub(crate) fn switch_game<G: Game>(&mut self, game: &G) -> bool {
        self.has_all
            && self.dense.iter_mut().all(|(old_whole, dense::DenseTablebase { layout, .. })| {
                let whole = game.read_key(&layout.whole);
                let id = dense_layout(game, &whole, &layout.whole).map(|layout| layout.id);
                *old_whole = Box::new(whole);
                id == Some(layout.id)
            })
    }

    /// The first read that failed. From then on the tablebases have answered nothing.
    pub fn failure(&self) -> Option<StorageError> {
        self.failure.get().cloned()
    }

    fn look_up<G: Game>(
        &self,
        game: &G,
        position: &G::Position,
    ) -> Result<Option<Value>, StorageError> {
        for (whole, tablebase) in &self.dense {
            if let Some(whole) = whole.downcast_ref()
                && let Some(subset) = game.subset_index(whole, position)
                && let Some(value) = tablebase.value(subset)?
            {
                return Ok(Some(value));
            }
        }
        let tier = game.tier(position);
        if !self.layered.iter().any(|tablebase| tablebase.has_tier(tier)) {
            return Ok(None);
        }
        KEY.with_borrow_mut(|key| {
            key.clear();
            game.write_canonical_key(position, key);
            self.layered
                .iter()
                .find_map(|tablebase| tablebase.value(tier, key).transpose())
                .transpose()
        })
    }
}

impl<G: Game> Tablebase<G> for Tablebases<'_> {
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
