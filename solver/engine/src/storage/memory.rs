//! Blobs in memory.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard};

use super::{Storage, StorageError, names_in};

type Blobs = BTreeMap<Vec<u8>, Vec<u8>>;

/// A storage that lives in memory, for tests and small embedded uses.
#[derive(Debug, Default)]
pub struct MemoryStorage(Mutex<Blobs>);

impl MemoryStorage {
    fn blobs(&self) -> MutexGuard<'_, Blobs> {
        crate::lock(&self.0)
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
        Ok(names_in(&self.blobs(), prefix))
    }

    fn remove(&self, prefix: &[u8]) -> Result<(), StorageError> {
        self.blobs().retain(|name, _| !name.starts_with(prefix));
        Ok(())
    }

    fn sync(&self) -> Result<(), StorageError> {
        Ok(())
    }
}
