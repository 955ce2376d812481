//! Reads a store that a writer may be changing.
//!
//! RocksDB's secondary mode is meant for this, but cannot be used. It replays the manifest and keeps
//! the last state that it finds complete. In 11.8.1 (`VersionBuilder::ContainsCompleteVersion`) a
//! blob file that was rightly deleted counts as missing, unless some are alive and all are newer.
//! So it silently shows an old or empty state. A read-only handle takes the manifest's last state.

use std::collections::{BTreeMap, VecDeque};
use std::ffi::OsString;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;
use std::{fs, thread};

use rocksdb::DB;

use crate::error::{InStore, Result, StoreError};
use crate::folder::{Content, Folder};
use crate::{audit, tuning};

/// How often a reader tries again while the writer keeps changing the files.
const RETRIES: u32 = 1000;
const PAUSE: Duration = Duration::from_millis(1);

/// The readers of this process whose databases are open, from the first opened to the last.
static OPEN: Mutex<VecDeque<Weak<Reader>>> = Mutex::new(VecDeque::new());

/// A read-only database. It is closed when others need its file descriptors, and opened again when
/// it is read.
#[derive(Default)]
pub(crate) struct Reader(Mutex<Option<Arc<DB>>>);

impl Reader {
    pub(crate) fn read<T>(
        self: &Arc<Self>,
        folder: &Folder,
        read: impl Fn(&DB) -> Result<T>,
    ) -> Result<T> {
        beside_writer(folder, |is_retry| read(&*self.db(folder, is_retry)?))
    }

    fn db(self: &Arc<Self>, folder: &Folder, anew: bool) -> Result<Arc<DB>> {
        let mut slot = lock(&self.0);
        if let Some(db) = slot.as_ref().filter(|_| !anew) {
            return Ok(Arc::clone(db));
        }
        // Opened under the lock, so that no thread puts back an earlier state.
        let db = Arc::new(open(folder)?);
        let was_closed = slot.replace(Arc::clone(&db)).is_none();
        drop(slot);
        if was_closed {
            self.close_others();
        }
        Ok(db)
    }

    fn close_others(self: &Arc<Self>) {
        let mut open = lock(&OPEN);
        open.retain(|reader| reader.strong_count() > 0);
        open.push_back(Arc::downgrade(self));
        let excess = open.len().saturating_sub(tuning::most_open_readers());
        let oldest: Vec<_> = open.drain(..excess).filter_map(|reader| reader.upgrade()).collect();
        drop(open);
        for reader in oldest {
            *lock(&reader.0) = None;
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The latest state of the database. Its files may be deleted at any moment.
fn open(folder: &Folder) -> Result<DB> {
    if folder.content()? == Content::Nothing {
        return Err(StoreError::Absent { path: folder.path.clone() });
    }
    let options = tuning::options(tuning::MIN_MEMORY_BUDGET).in_store(&folder.path)?;
    audit::open_audited(folder, &options)
}

/// To a reader, a file that the writer has just deleted looks like damage. So damage counts only
/// if it is met again while nothing changes. When told that it is a retry, `attempt` must [`open`]
/// the database anew.
fn beside_writer<T>(folder: &Folder, attempt: impl Fn(bool) -> Result<T>) -> Result<T> {
    let mut detail = match attempt(false) {
        Err(StoreError::Damaged { detail, .. }) => detail,
        result => return result,
    };
    for _ in 0..RETRIES {
        let before = Stamp::of(folder);
        match attempt(true) {
            Err(StoreError::Damaged { detail: latest, .. }) if Stamp::of(folder) != before => {
                detail = latest;
            }
            result => return result,
        }
        thread::sleep(PAUSE);
    }
    let detail = format!("its writer changes it too fast to be read ({detail}); try again");
    Err(StoreError::failed(&folder.path, detail))
}

/// Differs after any step of a writer that can make a reader fail.
#[derive(PartialEq)]
struct Stamp {
    commits: Option<u64>,
    file_sizes: BTreeMap<OsString, Option<u64>>,
}

impl Stamp {
    fn of(folder: &Folder) -> Self {
        let files = fs::read_dir(folder.database()).into_iter().flatten().flatten();
        let sizes = files.map(|file| (file.file_name(), file.metadata().ok().map(|it| it.len())));
        Self { file_sizes: sizes.collect(), commits: folder.commits().ok() }
    }
}
