//! Joining the facts of separate stores.

use foldhash::{HashMap, HashMapExt, HashSet};
use perebor_game::{Known, key};

use super::entry::entries;
use super::loader::{read_block, stored_blocks};
use super::{Kind, LoadError};
use crate::storage::{Storage, StorageError};

/// Bytes of memory that the map needs for each stored byte, at the shortest keys.
const MAP_OVERHEAD: u64 = 8;

/// Fails if any two facts in these storages of one key space contradict each other.
/// Facts that do not fit in `memory` are compared in several passes, so none is missed.
pub fn check_agreement(storages: &[&dyn Storage], memory: u64) -> Result<(), LoadError> {
    let mut blocks = Vec::new();
    for &storage in storages {
        blocks.extend(stored_blocks(storage, Kind::Facts)?.into_iter().map(|name| (storage, name)));
    }
    let bytes: u64 = blocks.iter().map(|(_, name)| u64::from(name.bytes)).sum();
    let passes = (bytes * MAP_OVERHEAD).div_ceil(memory.max(1));
    for pass in 0..passes {
        let mut seen: HashMap<Box<[u64]>, Known> = HashMap::new();
        for &(storage, name) in &blocks {
            let words = read_block(storage, name)?;
            for (header, key) in entries(&words).filter(|(_, key)| key::hash(key) % passes == pass)
            {
                let known = seen.entry(key.into()).or_insert(Known::NOTHING);
                *known = known.and(Known::unpack(header.payload()));
                if known.is_contradictory() {
                    return Err(LoadError::Contradiction { key: key.to_vec() });
                }
            }
        }
    }
    Ok(())
}

/// Copies the blocks of facts that `target` lacks, and counts them.
pub fn copy_facts(source: &dyn Storage, target: &dyn Storage) -> Result<u64, StorageError> {
    let present: HashSet<Vec<u8>> = Kind::Facts.names_in(target)?.into_iter().collect();
    let mut copied = 0;
    for name in Kind::Facts.names_in(source)?.iter().filter(|&name| !present.contains(name)) {
        if let Some(blob) = source.get(name)? {
            target.put(name, &blob)?;
            copied += 1;
        }
    }
    Ok(copied)
}

#[cfg(test)]
mod tests {
    use super::super::Work;
    use super::super::block::{BlockName, Grade};
    use super::super::entry::{Header, words_to_bytes};
    use super::*;
    use crate::storage::MemoryStorage;

    fn storage_with(writer: u128, facts: impl Iterator<Item = (u64, Known)>) -> MemoryStorage {
        let words: Vec<u64> =
            facts.flat_map(|(key, known)| [Header::new(1, Work(1), known.pack()).0, key]).collect();
        let blob = words_to_bytes(&words);
        let name = BlockName {
            kind: Kind::Facts,
            has_long_keys: false,
            grade: Grade(0),
            writer,
            serial: 0,
            bytes: blob.len() as u32,
        };
        let storage = MemoryStorage::default();
        storage.put(&name.encode(), &blob).unwrap();
        storage
    }

    #[test]
    fn one_contradiction_is_found_in_any_memory() {
        let won = storage_with(1, (0..500).map(|key| (key, Known::WON)));
        let agreeing = storage_with(2, (250..750).map(|key| (key, Known::between(2, 2))));
        let opposed = storage_with(3, (499..999).map(|key| (key, Known::LOST)));
        for memory in [4 << 10, 1 << 30] {
            assert_eq!(check_agreement(&[&won, &agreeing], memory), Ok(()));
            assert_eq!(
                check_agreement(&[&won, &opposed], memory),
                Err(LoadError::Contradiction { key: vec![499] })
            );
        }
    }

    #[test]
    fn copying_twice_adds_nothing() {
        let (source, target) =
            (storage_with(1, [(1, Known::WON)].into_iter()), MemoryStorage::default());
        assert_eq!((copy_facts(&source, &target), copy_facts(&source, &target)), (Ok(1), Ok(0)));
    }
}
