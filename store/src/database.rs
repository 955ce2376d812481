//! An open RocksDB database, and the commits that make its writes durable.
//!
//! There is no write-ahead log. A commit flushes the write buffer, so each blob reaches the disk
//! once, and opening replays nothing. Buffers are flushed whole and in order, so what survives a
//! crash is all the writes before some point.

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{fs, thread};

use rocksdb::{DB, ErrorKind, ReadOptions, WaitForCompactOptions, WriteBatch, WriteOptions};
use tempfile::TempDir;

use crate::blob_file::numbered_files;
use crate::error::{InStore, Result, StoreError};
use crate::folder::{Content, Folder};
use crate::lock::Lock;
use crate::reader::Reader;
use crate::run::RunId;
use crate::trickle::Trickle;
use crate::{audit, keys, tuning};

const PAUSE: Duration = Duration::from_millis(1);
/// How long closing waits for a merge of tables. Without it, short runs would never finish one.
const CLOSING_MICROSECONDS: u64 = 300_000;

/// Fields drop in order: the database closes before the folder is removed.
pub(crate) struct Database {
    access: Access,
    pub(crate) folder: Folder,
    pub(crate) temporary: Option<TempDir>,
}

enum Access {
    Reading(Arc<Reader>),
    Writing(Writing),
}

/// Likewise, the database closes before the lock is freed.
struct Writing {
    db: DB,
    lock: Arc<Lock>,
    buffer_size: usize,
    /// Writes take turns under this, so that only one copy of a blob is in flight.
    count: Mutex<CommitCount>,
}

/// What becomes of the blob files that the manifest does not list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Strays {
    Remove,
    Keep,
}

struct CommitCount {
    commits: u64,
    has_uncommitted: bool,
    trickle: Trickle,
}

impl Database {
    pub(crate) fn open(path: &Path, memory_budget: u64) -> Result<Self> {
        let folder = Folder::new(path)?;
        // Never put a lock file in a stranger's folder. Where there is one, another process may be
        // creating the store, and only what is seen under the lock counts.
        if !folder.lock_file().exists() {
            folder.content()?;
        }
        folder.prepare_to_write()?;
        let lock = Arc::new(Lock::take(&folder)?);
        Self::open_locked(folder, lock, memory_budget, Strays::Remove)
    }

    pub(crate) fn open_locked(
        folder: Folder,
        lock: Arc<Lock>,
        memory_budget: u64,
        strays: Strays,
    ) -> Result<Self> {
        let path = &folder.path;
        let content = folder.content()?;
        let mut options = tuning::options(memory_budget).in_store(path)?;
        let db = if content == Content::Store {
            let audited = audit::open_audited(&folder, &options)?;
            if strays == Strays::Remove {
                remove_stray_blob_files(&folder, &audited)?;
            }
            drop(audited);
            remove_empty_logs(&folder).in_store(path)?;
            DB::open(&options, folder.database()).in_store(path)?
        } else {
            options.create_if_missing(true);
            folder.create(|| DB::open(&options, folder.database()).in_store(path))?
        };
        lock.announce(None).in_store(path)?;
        let commits = audit::commits(&db).in_store(path)?;
        let count = Mutex::new(CommitCount {
            commits,
            has_uncommitted: false,
            trickle: Trickle::default(),
        });
        let writing = Writing { db, lock, buffer_size: tuning::write_buffer(memory_budget), count };
        Ok(Self { access: Access::Writing(writing), folder, temporary: None })
    }

    pub(crate) fn inspect(path: &Path) -> Result<Self> {
        let (folder, access) = (Folder::new(path)?, Access::Reading(Arc::default()));
        let database = Self { access, folder, temporary: None };
        database.read(|_| Ok(())).map(|()| database)
    }

    pub(crate) fn writer(&self) -> Result<&DB> {
        Ok(&self.writing()?.db)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.folder.path
    }

    pub(crate) fn get(&self, key: &[u8]) -> Result<Option<Vec<u8>>> {
        let name_damage = |error| match error {
            StoreError::Damaged { path, detail } => {
                let detail = format!("{} cannot be read ({detail})", keys::describe(key));
                StoreError::Damaged { path, detail }
            }
            error => error,
        };
        self.read(|db| db.get(key).in_store(self.path()).map_err(name_damage))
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
        match &self.access {
            Access::Reading(reader) => reader.read(&self.folder, read),
            Access::Writing(writing) => read(&writing.db).inspect_err(|error| {
                if let StoreError::Damaged { detail, .. } = error {
                    self.folder.note_damage(detail);
                }
            }),
        }
    }

    /// Applies the changes that `fill` makes, all or none. They hold about `size` bytes.
    pub(crate) fn write(&self, size: usize, fill: impl Fn(&mut WriteBatch)) -> Result<()> {
        let writing = self.writing()?;
        let mut count = writing.count();
        count.trickle.before_write(&writing.db, size).in_store(self.path())?;
        self.apply(size, fill)?;
        count.has_uncommitted = true;
        if size > writing.buffer_size {
            // Two oversized buffers at once would break the memory budget.
            self.writer()?.flush().in_store(self.path())?;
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
            match self.writer()?.write_opt(batch, &options) {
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
        self.writer()?.flush().in_store(self.path())?;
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
        self.writer()?.flush().in_store(self.path())?;
        self.folder.set_commits(commits)?;
        (count.commits, count.has_uncommitted) = (commits, false);
        count.trickle.after_commit(self.writer()?).in_store(self.path())
    }

    /// Merges the tables under `prefix`, which deletes the blob files that hold nothing alive.
    pub(crate) fn reclaim(&self, prefix: &[u8]) -> Result<()> {
        self.commit()?;
        self.writer()?.compact_range(Some(prefix), Some(keys::end_of(prefix)));
        self.wait_for_merges()
    }

    /// A merge may be reported as done before its thread has deleted the files that it replaced.
    pub(crate) fn wait_for_merges(&self) -> Result<()> {
        self.check_background()?;
        self.writer()?.wait_for_compact(&WaitForCompactOptions::default()).in_store(self.path())
    }

    pub(crate) fn announce(&self, run: Option<RunId>) -> Result<()> {
        self.writing()?.lock.announce(run).in_store(self.path())
    }

    pub(crate) fn property(&self, name: &str) -> Result<u64> {
        Ok(self.writer()?.property_int_value(name).in_store(self.path())?.unwrap_or(0))
    }

    fn writing(&self) -> Result<&Writing> {
        match &self.access {
            Access::Writing(writing) => Ok(writing),
            Access::Reading(_) => {
                Err(StoreError::failed(self.path(), "it was opened only for reading"))
            }
        }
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
        if self.temporary.is_none()
            && self.commit().is_ok()
            && let Ok(db) = self.writer()
        {
            let mut options = WaitForCompactOptions::default();
            options.set_timeout(CLOSING_MICROSECONDS);
            let _ = db.wait_for_compact(&options);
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

/// RocksDB never deletes a blob file that a kill or a stopped compaction has left unfinished.
fn remove_stray_blob_files(folder: &Folder, audited: &DB) -> Result<()> {
    let path = &folder.path;
    let listed = audit::blob_files(audited).in_store(path)?;
    let listed: HashSet<_> =
        listed.iter().map(|file| folder.database().join(file.name())).collect();
    // The list is read from a report, whose wording another version of RocksDB may change.
    let count = audited.property_int_value("rocksdb.num-blob-files").in_store(path)?;
    if count != Some(listed.len() as u64) {
        return Ok(());
    }
    let files = numbered_files(&folder.database(), "blob").in_store(path)?;
    files.iter().filter(|&file| !listed.contains(file)).try_for_each(fs::remove_file).in_store(path)
}
