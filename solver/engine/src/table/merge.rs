//! Joining the facts of separate stores.

use foldhash::HashSet;

use super::comparison::Comparison;
use super::loader::stored_blocks;
use super::{Kind, LoadError};
use crate::Control;
use crate::storage::{Storage, StorageError, TemporaryStorage};

/// Fails if any two facts in these storages of one key space contradict each other.
/// Facts that do not fit in `memory` go through a temporary folder, so none is missed.
pub fn check_agreement(storages: &[&dyn Storage], memory: u64) -> Result<(), LoadError> {
    let mut blocks = Vec::new();
    for &storage in storages {
        blocks.extend(stored_blocks(storage, Kind::Facts)?.into_iter().map(|name| (storage, name)));
    }
    let (scratch, control) = (TemporaryStorage::new()?, Control::default());
    Comparison::new(&blocks, memory).run(&blocks, &scratch, &control, &mut |_| Ok(()))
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
pub(super) mod tests {
    use perebor_game::Known;

    use super::super::Work;
    use super::super::block::{BlockName, Grade};
    use super::super::entry::{Header, words_to_bytes};
    use super::*;
    use crate::storage::MemoryStorage;

    pub(crate) fn storage_with(
        writer: u128,
        facts: impl Iterator<Item = (u64, Known)>,
    ) -> MemoryStorage {
        let words: Vec<u64> =
            facts.flat_map(|(key, known)| [Header::new(1, Work(1), known.pack()).0, key]).collect();
        let storage = MemoryStorage::default();
        for (serial, blob) in (0..).zip(words.chunks(2048).map(words_to_bytes)) {
            let (kind, grade, bytes) = (Kind::Facts, Grade(0), blob.len() as u32);
            let name = BlockName { kind, has_long_keys: false, grade, writer, serial, bytes };
            storage.put(&name.encode(), &blob).unwrap();
        }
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
