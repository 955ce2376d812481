//! Reading stored facts back into the table, the costliest first.

use std::sync::Arc;

use super::block::BlockName;
use super::entry::entries_from_bytes;
use super::{Kind, TranspositionTable};
use crate::Control;
use crate::storage::{Storage, StorageError};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    #[error(transparent)]
    Storage(#[from] StorageError),
    #[error("two facts contradict each other, for the key {key:x?}")]
    Contradiction { key: Vec<u64> },
}

/// The names of a storage's blocks of one kind.
pub(crate) fn stored_blocks(
    storage: &dyn Storage,
    kind: Kind,
) -> Result<Vec<BlockName>, StorageError> {
    let decode = |name: &Vec<u8>| {
        BlockName::decode(name).ok_or_else(|| damaged("a block of facts has a malformed name"))
    };
    kind.names_in(storage)?.iter().map(decode).collect()
}

pub(crate) fn read_block(storage: &dyn Storage, name: BlockName) -> Result<Vec<u64>, StorageError> {
    let blob = storage.get(&name.encode())?.filter(|blob| blob.len() == name.bytes as usize);
    blob.and_then(|blob| entries_from_bytes(&blob))
        .ok_or_else(|| damaged("a block of facts is malformed"))
}

/// Whether a blob has the name of a block, and could not be read as one.
pub fn is_malformed(name: &[u8], blob: &[u8]) -> bool {
    BlockName::decode(name)
        .is_some_and(|name| blob.len() != name.bytes as usize || entries_from_bytes(blob).is_none())
}

fn damaged(reason: &str) -> StorageError {
    StorageError::Damaged(reason.to_owned())
}

/// Loads in stages, so that a small question need not wait for a large store.
pub struct Loader {
    storage: Arc<dyn Storage>,
    /// The next to load is last.
    waiting: Vec<BlockName>,
    loaded_bytes: u64,
}

impl Loader {
    pub fn new(storage: Arc<dyn Storage>) -> Result<Self, StorageError> {
        let mut waiting = stored_blocks(&*storage, Kind::Facts)?;
        // Within a grade, newer facts lie nearer to where the search stopped.
        waiting.sort_by_key(|name| (name.grade, name.writer, name.serial));
        // A later hint replaces an earlier one, so those load from old to new, and before the
        // facts.
        let mut hints = stored_blocks(&*storage, Kind::Hints)?;
        hints.sort_by_key(|name| std::cmp::Reverse((name.writer, name.serial)));
        waiting.extend(hints);
        Ok(Self { storage, waiting, loaded_bytes: 0 })
    }

    /// Whether there is more that fits in the table.
    pub fn has_more(&self, table: &TranspositionTable) -> bool {
        !self.waiting.is_empty() && self.loaded_bytes < table.capacity_bytes()
    }

    /// Loads about `bytes` more, or less if the run is stopped.
    pub fn load(
        &mut self,
        table: &TranspositionTable,
        bytes: u64,
        control: &Control,
    ) -> Result<(), LoadError> {
        let enough = self.loaded_bytes.saturating_add(bytes).min(table.capacity_bytes());
        let stored =
            self.waiting.iter().filter(|name| name.kind == Kind::Facts && !name.has_long_keys);
        let stored_bytes: u64 = stored.map(|name| u64::from(name.bytes)).sum();
        let coming_words = stored_bytes.min(enough.saturating_sub(self.loaded_bytes)) as usize / 8;
        while !control.is_stopped() && table.known.short.grow_ahead_of(coming_words) {}
        while self.loaded_bytes < enough && !control.is_stopped() {
            let Some(name) = self.waiting.pop() else { break };
            table.absorb(name.kind, &read_block(&*self.storage, name)?)?;
            if name.kind == Kind::Facts {
                self.loaded_bytes += u64::from(name.bytes);
            }
        }
        Ok(())
    }
}
