//! One `--store` as the stores of several ranks.
//!
//! A process writes to one store. Those of ranks that are no longer there lie under it, read-only,
//! so that a job goes on from all its work on any number of ranks.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use perebor_engine::peers::codec::{decode, encode};
use perebor_engine::peers::{Message, gather};
use perebor_engine::retro;
use perebor_engine::storage::{KeySpaces, Storage, StorageError};
use perebor_store::{Space, Store, StoreError};

use super::ranks::Ranks;
use crate::failure::Failure;

const RANK: &str = "{rank}";

/// Where the stores that one path stands for lie.
#[derive(Debug, Clone)]
pub(crate) struct StorePaths {
    /// A path with `{rank}` in it.
    pattern: PathBuf,
    /// The store of a single process. If the path has `{rank}`, that uses rank 0's.
    base: Option<PathBuf>,
}

impl StorePaths {
    pub(crate) fn of(path: &Path) -> Self {
        if path.to_string_lossy().contains(RANK) {
            Self { pattern: path.to_owned(), base: None }
        } else {
            Self { pattern: path.join(format!("rank-{RANK}")), base: Some(path.to_owned()) }
        }
    }

    pub(super) fn has_rank(&self) -> bool {
        self.base.is_none()
    }

    /// The folders that may hold a store.
    pub(crate) fn folders(&self) -> Vec<PathBuf> {
        let rank_folders = self.visible_ranks().into_iter().map(|rank| self.folder(rank));
        self.base.clone().into_iter().chain(rank_folders).collect()
    }

    /// Every store that there is, read-only, even while others write to them.
    pub(crate) fn inspect(&self) -> Result<Vec<Store>, StoreError> {
        let stores = inspect_all(self.folders().into_iter())?;
        // With none, the first folder gives the error that names the fault.
        if stores.is_empty() { Ok(vec![Store::inspect(self.single_folder())?]) } else { Ok(stores) }
    }

    /// The folder that this process writes to, and those that it is to read beside it. Collective.
    pub(crate) fn share_out(&self, ranks: &Ranks) -> Result<(PathBuf, Vec<PathBuf>), Failure> {
        let peers = &*ranks.peers;
        let own = if ranks.is_launched { self.folder(peers.rank()) } else { self.single_folder() };
        let mut orphans = self.visible_ranks();
        orphans.retain(|&rank| {
            if ranks.is_launched { rank >= peers.size() } else { self.folder(rank) != own }
        });
        // Where disks are local, each store is seen by the ranks of one node only.
        let mut readers: BTreeMap<usize, Vec<usize>> =
            orphans.iter().map(|&orphan| (orphan, Vec::new())).collect();
        for (from, bytes) in gather(peers, &encode(&orphans))?.into_iter().enumerate() {
            for orphan in decode::<Vec<usize>>(&Message { from, bytes })? {
                readers.entry(orphan).and_modify(|readers| readers.push(from));
            }
        }
        readers.retain(|orphan, readers| readers[orphan % readers.len()] == peers.rank());
        let base = self.base.clone().filter(|base| peers.rank() == 0 && *base != own);
        Ok((
            own,
            base.into_iter().chain(readers.into_keys().map(|rank| self.folder(rank))).collect(),
        ))
    }

    fn single_folder(&self) -> PathBuf {
        self.base.clone().unwrap_or_else(|| self.folder(0))
    }

    pub(super) fn folder(&self, rank: usize) -> PathBuf {
        let fill = |part: &std::ffi::OsStr| {
            part.to_str().map_or_else(
                || part.to_owned(),
                |text| text.replace(RANK, &rank.to_string()).into(),
            )
        };
        self.pattern.iter().map(fill).collect()
    }

    fn visible_ranks(&self) -> Vec<usize> {
        let has_rank = |part: &&std::ffi::OsStr| part.to_string_lossy().contains(RANK);
        let parent: PathBuf = self.pattern.iter().take_while(|part| !has_rank(part)).collect();
        let name = self.pattern.iter().find(has_rank).unwrap_or_default().to_string_lossy();
        let (before, after) = name.split_once(RANK).unwrap_or_default();
        let rank_of = |entry: std::fs::DirEntry| {
            let name = entry.file_name().into_string().ok()?;
            let rest = name.strip_prefix(before)?;
            let digits = rest
                .strip_suffix(after)
                .or_else(|| rest.split(|symbol: char| !symbol.is_ascii_digit()).next())?;
            digits.parse().ok().filter(|&rank| self.folder(rank).is_dir())
        };
        let entries =
            std::fs::read_dir(Path::new(".").join(parent)).into_iter().flatten().flatten();
        entries.filter_map(rank_of).collect::<BTreeSet<_>>().into_iter().collect()
    }
}

/// Passes over the folders that hold no store yet.
fn inspect_all(folders: impl Iterator<Item = PathBuf>) -> Result<Vec<Store>, StoreError> {
    folders
        .map(Store::inspect)
        .filter(|store| !matches!(store, Err(StoreError::Absent { .. })))
        .collect()
}

/// The store that a process writes to, and the earlier ones that it only reads.
#[derive(Clone)]
pub(crate) struct StoreSet {
    pub(crate) own: Store,
    pub(crate) earlier: Vec<Store>,
}

impl StoreSet {
    /// The runs that are further on in an earlier store are taken over.
    pub(crate) fn new(own: Store, earlier_folders: &[PathBuf]) -> Result<Self, StoreError> {
        let earlier = inspect_all(earlier_folders.iter().cloned())?;
        for store in &earlier {
            if !store.runs()?.is_empty() {
                own.merge_runs(store)?;
            }
        }
        Ok(Self { own, earlier })
    }
}

impl KeySpaces for StoreSet {
    fn storage(&self, key_space: &str) -> Result<Arc<dyn Storage>, StorageError> {
        let own = self.own.space(key_space);
        if self.earlier.is_empty() {
            return Ok(Arc::new(own));
        }
        let earlier: Vec<Space> = self.earlier.iter().map(|store| store.space(key_space)).collect();
        // A checkpoint is the one blob that changes, so an older one on top must not hide a newer.
        for space in &earlier {
            retro::adopt_checkpoints(space, &own)?;
        }
        Ok(Arc::new(StackedSpaces { own, earlier, holders: Mutex::default() }))
    }
}

struct StackedSpaces {
    own: Space,
    earlier: Vec<Space>,
    holders: Mutex<Holders>,
}

/// Which earlier store to try first. Not all may be open at once, so trying each is costly.
#[derive(Default)]
struct Holders {
    /// By a hash of the name, for the names that have been listed.
    by_name: HashMap<u64, usize>,
    /// The name of a retrograde block ends in its shard, and a shard lay on one rank.
    by_last_byte: HashMap<Option<u8>, usize>,
}

impl Holders {
    fn hash(&self, name: &[u8]) -> u64 {
        self.by_name.hasher().hash_one(name)
    }

    fn guess(&self, name: &[u8]) -> Option<usize> {
        let by_last_byte = || self.by_last_byte.get(&name.last().copied());
        self.by_name.get(&self.hash(name)).or_else(by_last_byte).copied()
    }
}

impl StackedSpaces {
    fn holders(&self) -> MutexGuard<'_, Holders> {
        self.holders.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Storage for StackedSpaces {
    fn get(&self, name: &[u8]) -> Result<Option<Vec<u8>>, StorageError> {
        if let Some(blob) = self.own.get(name)? {
            return Ok(Some(blob));
        }
        let guess = self.holders().guess(name);
        for holder in guess.into_iter().chain(0..self.earlier.len()) {
            if let Some(blob) = self.earlier[holder].get(name)? {
                self.holders().by_last_byte.insert(name.last().copied(), holder);
                return Ok(Some(blob));
            }
        }
        Ok(None)
    }

    fn names(&self, prefix: &[u8]) -> Result<Vec<Vec<u8>>, StorageError> {
        let mut names = BTreeSet::from_iter(self.own.names(prefix)?);
        for (holder, space) in self.earlier.iter().enumerate() {
            let (listed, mut holders) = (space.names(prefix)?, self.holders());
            for name in listed {
                let hash = holders.hash(&name);
                if names.insert(name) {
                    holders.by_name.insert(hash, holder);
                }
            }
        }
        Ok(names.into_iter().collect())
    }

    fn put(&self, name: &[u8], blob: &[u8]) -> Result<(), StorageError> {
        self.own.put(name, blob)
    }

    fn remove(&self, prefix: &[u8]) -> Result<(), StorageError> {
        self.own.remove(prefix)
    }

    fn sync(&self) -> Result<(), StorageError> {
        self.own.sync()
    }

    fn free_bytes(&self) -> Option<u64> {
        self.own.free_bytes()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stores_of_ranks_are_found_wherever_the_number_stands() {
        let root = tempfile::tempdir().unwrap();
        for folder in
            ["plain/rank-0", "plain/rank-12", "plain/rank-x", "disk3a/store", "disk4a", "2-2"]
        {
            std::fs::create_dir_all(root.path().join(folder)).unwrap();
        }
        let ranks = |path| StorePaths::of(&root.path().join(path)).visible_ranks();
        assert_eq!(ranks("plain"), [0, 12]);
        assert_eq!(ranks("disk{rank}a/store"), [3]);
        assert_eq!(ranks("{rank}-{rank}"), [2]);
        assert!(ranks("absent").is_empty());
    }
}
