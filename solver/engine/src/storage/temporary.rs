//! Blobs in temporary files, for retrograde analysis with no store.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::{Arc, Mutex};

use tempfile::{NamedTempFile, TempDir, TempPath};

use super::{Storage, StorageError, free_bytes_at, names_in};
use crate::lock;

/// A file for each blob, in a folder that is removed when this is dropped.
pub struct TemporaryStorage {
    /// Counted, so that a file is read outside the lock.
    files: Mutex<BTreeMap<Vec<u8>, Arc<TempPath>>>,
    folder: TempDir,
}

impl TemporaryStorage {
    pub fn new() -> Result<Self, StorageError> {
        let folder = TempDir::with_prefix("perebor-spill-").map_err(failure)?;
        Ok(Self { files: Mutex::default(), folder })
    }
}

fn failure(error: io::Error) -> StorageError {
    match error.kind() {
        io::ErrorKind::StorageFull => StorageError::Full(error.to_string()),
        _ => StorageError::Failed(error.to_string()),
    }
}

impl Storage for TemporaryStorage {
    fn get(&self, name: &[u8]) -> Result<Option<Vec<u8>>, StorageError> {
        let file = lock(&self.files).get(name).cloned();
        file.map(|path| std::fs::read(&*path).map_err(failure)).transpose()
    }

    fn put(&self, name: &[u8], blob: &[u8]) -> Result<(), StorageError> {
        let mut file = NamedTempFile::new_in(&self.folder).map_err(failure)?;
        file.write_all(blob).map_err(failure)?;
        lock(&self.files).insert(name.to_vec(), Arc::new(file.into_temp_path()));
        Ok(())
    }

    fn names(&self, prefix: &[u8]) -> Result<Vec<Vec<u8>>, StorageError> {
        Ok(names_in(&lock(&self.files), prefix))
    }

    fn remove(&self, prefix: &[u8]) -> Result<(), StorageError> {
        lock(&self.files).retain(|name, _| !name.starts_with(prefix));
        Ok(())
    }

    fn sync(&self) -> Result<(), StorageError> {
        Ok(())
    }

    fn free_bytes(&self) -> Option<u64> {
        free_bytes_at(self.folder.path())
    }
}
