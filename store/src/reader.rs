//! Reads a store that a writer may be changing.
//!
//! RocksDB's secondary mode is meant for this, but cannot be used. It replays the manifest and keeps
//! the last state that it finds complete. In 11.8.1 (`VersionBuilder::ContainsCompleteVersion`) a
//! blob file that was rightly deleted counts as missing, unless some are alive and all are newer.
//! So it silently shows an old or empty state. A read-only handle takes the manifest's last state.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::time::Duration;
use std::{fs, thread};

use rocksdb::DB;

use crate::error::{InStore, Result, StoreError};
use crate::folder::{Content, Folder};
use crate::{audit, tuning};

/// How often a reader tries again while the writer keeps changing the files.
const RETRIES: u32 = 1000;
const PAUSE: Duration = Duration::from_millis(1);

/// The latest state of the database. Its files may be deleted at any moment.
pub(crate) fn open(folder: &Folder) -> Result<DB> {
    if folder.content()? == Content::Nothing {
        return Err(StoreError::Absent { path: folder.path.clone() });
    }
    let options = tuning::options(tuning::MIN_MEMORY_BUDGET).in_store(&folder.path)?;
    audit::open_audited(folder, &options)
}

/// To a reader, a file that the writer has just deleted looks like damage. So damage counts only
/// if it is met again while nothing changes. When told that it is a retry, `attempt` must [`open`]
/// the database anew.
pub(crate) fn beside_writer<T>(folder: &Folder, attempt: impl Fn(bool) -> Result<T>) -> Result<T> {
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
