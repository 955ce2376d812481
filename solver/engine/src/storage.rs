//! The solver's view of a store: named blobs that outlive the process.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Why a store could not be read or written.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StorageError {
    #[error("the disk is full: {0}")]
    Full(String),
    #[error("the store is damaged: {0}")]
    Damaged(String),
    #[error("the store failed: {0}")]
    Failed(String),
}

/// The blobs of one key space: one game, with its rule options and key version.
///
/// Blobs are blocks of many records, from a few bytes to a few megabytes, already packed.
/// After a crash, the writes that survive are all those before some point, and that point is
/// no earlier than the last `sync`. A blob is whole or absent.
pub trait Storage: Send + Sync {
    fn get(&self, name: &[u8]) -> Result<Option<Vec<u8>>, StorageError>;

    fn put(&self, name: &[u8], blob: &[u8]) -> Result<(), StorageError>;

    /// The names that start with `prefix`, in order. Reads no blob.
    fn names(&self, prefix: &[u8]) -> Result<Vec<Vec<u8>>, StorageError>;

    /// Removes every blob whose name starts with `prefix`.
    fn remove(&self, prefix: &[u8]) -> Result<(), StorageError>;

    /// Makes every earlier write durable.
    fn sync(&self) -> Result<(), StorageError>;

    /// The room left on the disk, where it is known.
    fn free_bytes(&self) -> Option<u64> {
        None
    }
}

type Blobs = BTreeMap<Vec<u8>, Vec<u8>>;

/// A storage that lives in memory, for tests and small embedded uses.
#[derive(Debug, Default)]
pub struct MemoryStorage(Mutex<Blobs>);

impl MemoryStorage {
    fn blobs(&self) -> MutexGuard<'_, Blobs> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Storage for MemoryStorage {
    fn get(&self, name: &[u8]) -> Result<Option<Vec<u8>>, StorageError> {
        Ok(self.blobs().get(name).cloned())
    }

    fn put(&self, name: &[u8], blob: &[u8]) -> Result<(), StorageError> {
        self.blobs().insert(name.to_vec(), blob.to_vec());
        Ok(())
    }

    fn names(&self, prefix: &[u8]) -> Result<Vec<Vec<u8>>, StorageError> {
        let blobs = self.blobs();
        let names = blobs.range(prefix.to_vec()..).map(|(name, _)| name);
        Ok(names.take_while(|name| name.starts_with(prefix)).cloned().collect())
    }

    fn remove(&self, prefix: &[u8]) -> Result<(), StorageError> {
        self.blobs().retain(|name, _| !name.starts_with(prefix));
        Ok(())
    }

    fn sync(&self) -> Result<(), StorageError> {
        Ok(())
    }
}
