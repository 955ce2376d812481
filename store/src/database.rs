//! An open RocksDB database, and the commits that make its writes durable.
//!
//! There is no write-ahead log. A commit flushes the write buffer, so each blob reaches the disk
//! once, and opening replays nothing. Buffers are flushed whole and in order, so what survives a
//! crash is all the writes before some point.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock};
use std::time::Duration;
use std::{fs, thread};

use rocksdb::{
    BottommostLevelCompaction, CompactOptions, DB, ErrorKind, ReadOptions, WaitForCompactOptions,
    WriteBatch, WriteOptions,
};
use tempfile::TempDir;

use crate::error::{InStore, Result, StoreError};
use crate::folder::{Content, Folder};
use crate::lock::Lock;
use crate::run::RunId;
use crate::{audit, keys, reader, tuning};

const PAUSE: Duration = Duration::from_millis(1);
/// How long closing waits for a merge of tables. Without it, short runs would never finish one.
const CLOSING_MICROSECONDS: u64 = 300_000;

/// Fields drop in order: the database closes before the lock is freed or the folder removed.
pub(crate) struct Database {
    /// A reader replaces it when the writer has deleted a file that it needs.
    db: RwLock<Arc<DB>>,
    pub(crate) folder: Folder,
    writing: Option<Writing>,
    pub(crate) temporary: Option<TempDir>,
}

struct Writing {
    lock: Lock,
    buffer_size: usize,
    /// Writes take turns under this, so that only one copy of a blob is in flight.
    count: Mutex<CommitCount>,
}

struct CommitCount {
    commits: u64,
    has_uncommitted: bool,
}

impl Database {
    pub(crate) fn open(path: &Path, memory_budget: u64) -> Result<Self> {
        let folder = Folder::new(path)?;
        let path = &folder.path;
        // Never put a lock file in a stranger's folder. Where there is one, another process may be
        // creating the store, and only what is seen under the lock counts.
        if !folder.lock_file().exists() {
            folder.content()?;
        }
        folder.prepare_to_write()?;
        let lock = Lock::take(&folder)?;
        let content = folder.content()?;
        let mut options = tuning::options(memory_budget).in_store(path)?;
        let db = if content == Content::Store {
            drop(audit::open_audited(&folder, &options)?);
            remove_empty_logs(&folder).in_store(path)?;
            DB::open(&options, folder.database()).in_store(path)?
        } else {
            options.create_if_missing(true);
            folder.create(|| DB::open(&options, folder.database()).in_store(path))?
        };
        lock.announce(None).in_store(path)?;
        let commits = audit::commits(&db).in_store(path)?;
        let count = Mutex::new(CommitCount { commits, has_uncommitted: false });
        let writing = Writing { lock, buffer_size: tuning::write_buffer(memory_budget), count };
        Ok(Self { db: RwLock::new(db.into()), folder, writing: Some(writing), temporary: None })
    }

    pub(crate) fn inspect(path: &Path) -> Result<Self> {
        let folder = Folder::new(path)?;
        let db = reader::beside_writer(&folder, |_| reader::open(&folder))?;
        Ok(Self { db: RwLock::new(db.into()), folder, writing: None, temporary: None })
    }

    fn db(&self) -> Arc<DB> {
        Arc::clone(&self.db.read().unwrap_or_else(PoisonError::into_inner))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.folder.path
    }

    pub(crate) fn get(&self, key: &[u8]) -> Result<Option<Vec<u8>>> {
        self.read(|db| db.get(key).in_store(self.path()))
    }

    /// Folds the keys that start with `prefix` and their values, in order. `visit` returns `None`
    /// for an entry that makes no sense.
    pub(crate) fn scan<T: Default>(
        &self,
        prefix: &[u8],
        visit: impl Fn(&mut T, &[u8], &[u8]) -> Option<()>,
    ) -> Result<T> {
        self.read(|db| {
            let mut options = ReadOptions::default();
            options.set_iterate_upper_bound(keys::end_of(prefix));
            let mut entries = db.raw_iterator_opt(options);
            let mut result = T::default();
            entries.seek(prefix);
            while let Some((key, value)) = entries.item() {
                visit(&mut result, key, value).ok_or_else(|| self.unreadable_record())?;
                entries.next();
            }
            entries.status().in_store(self.path())?;
            Ok(result)
        })
    }

    pub(crate) fn unreadable_record(&self) -> StoreError {
        StoreError::damaged(self.path(), "a record is unreadable")
    }

    fn read<T>(&self, read: impl Fn(&DB) -> Result<T>) -> Result<T> {
        if self.writing.is_some() {
            return read(&self.db());
        }
        reader::beside_writer(&self.folder, |is_retry| {
            if is_retry {
                // Opened under the lock, so that no thread puts back an earlier state.
                let mut db = self.db.write().unwrap_or_else(PoisonError::into_inner);
                *db = reader::open(&self.folder)?.into();
            }
            read(&self.db())
        })
    }

    /// Applies the changes that `fill` makes, all or none. They hold about `size` bytes.
    pub(crate) fn write(&self, size: usize, fill: impl Fn(&mut WriteBatch)) -> Result<()> {
        let writing = self.writing()?;
        let mut count = writing.count();
        self.apply(size, fill)?;
        count.has_uncommitted = true;
        if size > writing.buffer_size {
            // Two oversized buffers at once would break the memory budget.
            self.db().flush().in_store(self.path())?;
        }
        Ok(())
    }

    fn apply(&self, size: usize, fill: impl Fn(&mut WriteBatch)) -> Result<()> {
        let mut options = WriteOptions::default();
        options.disable_wal(true);
        // RocksDB's own wait for a free buffer lasts as long as the disk is full.
        options.set_no_slowdown(true);
        loop {
            let mut batch = WriteBatch::with_capacity_bytes(size + 1024);
            fill(&mut batch);
            match self.db().write_opt(batch, &options) {
                Err(error) if error.kind() == ErrorKind::Incomplete => self.wait_while_stalled()?,
                result => return result.in_store(self.path()),
            }
        }
    }

    fn wait_while_stalled(&self) -> Result<()> {
        loop {
            thread::sleep(PAUSE);
            self.check_background()?;
            if self.property("rocksdb.is-write-stopped")? == 0 {
                return Ok(());
            }
        }
    }

    /// Fails if a flush or a merge has failed on one of RocksDB's threads.
    fn check_background(&self) -> Result<()> {
        if self.property("rocksdb.background-errors")? == 0 {
            return Ok(());
        }
        // Only a flush reports the cause.
        self.db().flush().in_store(self.path())?;
        Err(StoreError::failed(self.path(), "its files could not be merged; is the disk full?"))
    }

    /// Makes every earlier write durable, and visible to readers that open the store from now on.
    pub(crate) fn commit(&self) -> Result<()> {
        let mut count = self.writing()?.count();
        if !count.has_uncommitted || self.temporary.is_some() {
            return Ok(());
        }
        let commits = count.commits + 1;
        self.apply(0, |batch| batch.put(keys::COMMITS, commits.to_be_bytes()))?;
        self.db().flush().in_store(self.path())?;
        self.folder.set_commits(commits)?;
        *count = CommitCount { commits, has_uncommitted: false };
        Ok(())
    }

    /// Merges the tables under `prefix`, which deletes the blob files that hold nothing alive.
    pub(crate) fn reclaim(&self, prefix: &[u8]) -> Result<()> {
        self.commit()?;
        self.db().compact_range(Some(prefix), Some(keys::end_of(prefix)));
        self.wait_for_merges()
    }

    /// A merge may be reported as done before its thread has deleted the files that it replaced.
    fn wait_for_merges(&self) -> Result<()> {
        self.check_background()?;
        self.db().wait_for_compact(&WaitForCompactOptions::default()).in_store(self.path())
    }

    /// Merges all tables, then rewrites the blob files if that saves room or files.
    pub(crate) fn compact(&self) -> Result<()> {
        self.commit()?;
        let mut options = CompactOptions::default();
        options.set_bottommost_level_compaction(BottommostLevelCompaction::ForceOptimized);
        let merge_all = || {
            self.db().compact_range_opt(None::<&[u8]>, None::<&[u8]>, &options);
            self.wait_for_merges()
        };
        merge_all()?;

        let size = self.property("rocksdb.live-blob-file-size")?;
        let garbage = self.property("rocksdb.live-blob-file-garbage-size")?;
        let files = self.property("rocksdb.num-blob-files")?;
        if garbage <= size / 100 && files <= 1 + (size >> 20) {
            return Ok(());
        }
        let needed = size.saturating_sub(garbage);
        if self.folder.free_bytes().is_some_and(|free| free < needed) {
            let detail = format!("compacting needs {needed} free bytes");
            return Err(StoreError::DiskFull { path: self.path().to_owned(), detail });
        }
        let rewrite_blobs = |enabled| {
            let all_ages = ("blob_garbage_collection_age_cutoff", "1.0");
            let options = [("enable_blob_garbage_collection", enabled), all_ages];
            self.db().set_options(&options).in_store(self.path())
        };
        rewrite_blobs("true")?;
        merge_all().and(rewrite_blobs("false"))
    }

    pub(crate) fn announce(&self, run: Option<RunId>) -> Result<()> {
        self.writing()?.lock.announce(run).in_store(self.path())
    }

    fn property(&self, name: &str) -> Result<u64> {
        Ok(self.db().property_int_value(name).in_store(self.path())?.unwrap_or(0))
    }

    fn writing(&self) -> Result<&Writing> {
        let refusal = || StoreError::failed(self.path(), "it was opened only for reading");
        self.writing.as_ref().ok_or_else(refusal)
    }
}

impl Writing {
    fn count(&self) -> MutexGuard<'_, CommitCount> {
        self.count.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        // Errors cannot be reported from here: those who need to know sync first.
        if self.temporary.is_none() && self.commit().is_ok() {
            let mut options = WaitForCompactOptions::default();
            options.set_timeout(CLOSING_MICROSECONDS);
            let _ = self.db().wait_for_compact(&options);
        }
    }
}

/// RocksDB starts a write-ahead log at each opening, and keeps it until something is flushed.
fn remove_empty_logs(folder: &Folder) -> std::io::Result<()> {
    for file in fs::read_dir(folder.database())? {
        let path = file?.path();
        if path.extension().is_some_and(|kind| kind == "log") && path.metadata()?.len() == 0 {
            fs::remove_file(path)?;
        }
    }
    Ok(())
}
