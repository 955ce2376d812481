//! The blobs of one key space.

use std::fmt;
use std::sync::Arc;

use perebor_engine::storage::{Storage, StorageError};
use rocksdb::WriteBatch;

use crate::database::Database;
use crate::keys::{self, BLOBS, NAMES};

/// A removal of this many bytes frees its room at once; smaller ones wait for a routine merge.
const WORTH_RECLAIMING: u64 = 16 << 20;

/// A cheap handle on one key space. It keeps the store open.
#[derive(Clone)]
pub struct Space {
    pub(crate) database: Arc<Database>,
    pub(crate) name: Arc<str>,
}

/// What a key space holds.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct SpaceUsage {
    pub name: String,
    pub blobs: u64,
    /// The sum of the blobs' lengths. They come packed, so this is about their room on disk.
    pub bytes: u64,
}

impl SpaceUsage {
    /// The first segment of the name.
    pub fn game(&self) -> &str {
        self.name.split_once('/').map_or(&self.name, |(game, _)| game)
    }
}

impl Space {
    /// Copies the blobs under `prefix` whose names are new here, and counts them.
    ///
    /// They go in the order of their names, and a crash may leave any first few. Copy blobs that
    /// vouch for others, such as a manifest, in a later call than those others.
    pub fn copy_from(&self, source: &dyn Storage, prefix: &[u8]) -> Result<u64, StorageError> {
        let mut copied = 0;
        for name in source.names(prefix)? {
            if self.database.get(&self.key(NAMES, &name))?.is_none()
                && let Some(blob) = source.get(&name)?
            {
                self.put(&name, &blob)?;
                copied += 1;
            }
        }
        Ok(copied)
    }

    fn key(&self, kind: u8, name: &[u8]) -> Vec<u8> {
        keys::in_space(kind, &self.name, name)
    }
}

/// Adds to `batch` a blob under its key among the `BLOBS`, and its name.
pub(crate) fn put_in(batch: &mut WriteBatch, key: &[u8], blob: &[u8]) {
    batch.put(keys::as_kind(NAMES, key), (blob.len() as u64).to_be_bytes());
    batch.put(key, blob);
}

/// Adds to `batch` the removal of the blobs of `space` under `prefix`.
pub(crate) fn remove_in(batch: &mut WriteBatch, space: &str, prefix: &[u8]) {
    for kind in [BLOBS, NAMES] {
        let start = keys::in_space(kind, space, prefix);
        batch.delete_range(&start, &keys::end_of(&start));
    }
}

impl Storage for Space {
    fn get(&self, name: &[u8]) -> Result<Option<Vec<u8>>, StorageError> {
        Ok(self.database.get(&self.key(BLOBS, name))?)
    }

    fn put(&self, name: &[u8], blob: &[u8]) -> Result<(), StorageError> {
        let key = self.key(BLOBS, name);
        Ok(self.database.write(blob.len(), |batch| put_in(batch, &key, blob))?)
    }

    fn names(&self, prefix: &[u8]) -> Result<Vec<Vec<u8>>, StorageError> {
        let start = self.key(NAMES, prefix);
        let name_offset = start.len() - prefix.len();
        Ok(self.database.scan(&start, |names: &mut Vec<_>, key, _| {
            names.push(key[name_offset..].to_vec());
            Some(())
        })?)
    }

    fn remove(&self, prefix: &[u8]) -> Result<(), StorageError> {
        let start = self.key(NAMES, prefix);
        let bytes = self.database.scan(&start, |bytes: &mut Option<u64>, _, length| {
            *bytes.get_or_insert(0) += keys::number(length)?;
            Some(())
        })?;
        let Some(bytes) = bytes else { return Ok(()) };
        self.database.write(0, |batch| remove_in(batch, &self.name, prefix))?;
        if bytes >= WORTH_RECLAIMING {
            self.database.reclaim(&self.key(BLOBS, prefix))?;
        }
        Ok(())
    }

    fn sync(&self) -> Result<(), StorageError> {
        Ok(self.database.commit()?)
    }

    fn free_bytes(&self) -> Option<u64> {
        self.database.folder.free_bytes()
    }
}

impl fmt::Debug for Space {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Space({:?} in {:?})", self.name, self.database.path())
    }
}
