//! Frees room and joins small blob files, in steps that each outlast a stop.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use perebor_engine::Control;
use rocksdb::{BottommostLevelCompaction, CompactOptions, DB};

use crate::audit;
use crate::database::Database;
use crate::error::{InStore, Result, StoreError};

/// Each step rewrites twice as much as the one before, so that a short call finishes some too.
const FIRST_STEP_BYTES: u64 = 16 << 20;
const FULL_STEP_BYTES: u64 = 256 << 20;
/// Blob files that are smaller than this on average are worth joining.
const SMALL_FILE_BYTES: u64 = 8 << 20;
const LOOK_AT_CONTROL: Duration = Duration::from_millis(20);

/// `false` after a stop, which ends all writing to the database.
pub(crate) fn compact(database: &Database, control: &Control) -> Result<bool> {
    database.commit()?;
    if control.is_stopped() {
        return Ok(false);
    }
    let db = database.writer()?;
    let compacted = thread::scope(|scope| {
        let (_done_when_dropped, waiting) = mpsc::channel::<()>();
        scope.spawn(move || {
            while waiting.recv_timeout(LOOK_AT_CONTROL) == Err(RecvTimeoutError::Timeout) {
                if control.is_stopped() {
                    db.cancel_all_background_work(false);
                }
            }
        });
        in_steps(database, db, control)
    });
    if control.is_stopped() { Ok(false) } else { compacted.map(|()| true) }
}

/// The oldest blob files go first and their blobs become the newest, so a later call goes on.
fn in_steps(database: &Database, db: &DB, control: &Control) -> Result<()> {
    let path = database.path();
    let merge_tables = |last_level| {
        let mut options = CompactOptions::default();
        options.set_bottommost_level_compaction(last_level);
        db.compact_range_opt(None::<&[u8]>, None::<&[u8]>, &options);
        database.wait_for_merges()
    };
    // Tables that a stopped call has merged into the last level are not merged again, unless that
    // costs little.
    let table_bytes = database.property("rocksdb.live-sst-files-size")?;
    merge_tables(if table_bytes <= FULL_STEP_BYTES {
        BottommostLevelCompaction::ForceOptimized
    } else {
        BottommostLevelCompaction::Skip
    })?;

    let mut step_bytes = FIRST_STEP_BYTES;
    let newest = audit::blob_files(db).in_store(path)?.iter().map(|file| file.number).max();
    while !control.is_stopped() && is_wasteful(database)? {
        let mut files = audit::blob_files(db).in_store(path)?;
        files.sort_by_key(|file| file.number);
        let (mut count, mut bytes) = (0, 0);
        for file in files.iter().take_while(|file| Some(file.number) <= newest) {
            // Each step rewrites the tables too, which must stay a small part of its work.
            if bytes < step_bytes.max(4 * table_bytes) {
                (count, bytes) = (count + 1, bytes + file.bytes);
            }
        }
        if count == 0 {
            break;
        }
        step_bytes = FULL_STEP_BYTES.min(2 * step_bytes);
        let needed = bytes.min(live_blob_bytes(database)?);
        if database.folder.free_bytes().is_some_and(|free| free < needed) {
            let detail = format!("compacting needs {needed} free bytes");
            return Err(StoreError::DiskFull { path: path.to_owned(), detail });
        }
        let cutoff = ((f64::from(count) + 0.5) / files.len() as f64).min(1.0).to_string();
        let rewrite_blobs = |enabled| {
            let oldest = ("blob_garbage_collection_age_cutoff", &*cutoff);
            db.set_options(&[("enable_blob_garbage_collection", enabled), oldest]).in_store(path)
        };
        rewrite_blobs("true")?;
        merge_tables(BottommostLevelCompaction::ForceOptimized).and(rewrite_blobs("false"))?;
        if audit::blob_files(db).in_store(path)?.iter().any(|file| file.number == files[0].number) {
            return Err(StoreError::failed(path, "its blob files could not be rewritten"));
        }
    }
    Ok(())
}

fn live_blob_bytes(database: &Database) -> Result<u64> {
    let garbage = database.property("rocksdb.live-blob-file-garbage-size")?;
    Ok(database.property("rocksdb.live-blob-file-size")?.saturating_sub(garbage))
}

fn is_wasteful(database: &Database) -> Result<bool> {
    let size = database.property("rocksdb.live-blob-file-size")?;
    let files = database.property("rocksdb.num-blob-files")?;
    Ok(size.saturating_sub(live_blob_bytes(database)?) > size / 100
        || files > 1 + size / SMALL_FILE_BYTES)
}
