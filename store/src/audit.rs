//! Finds the damage that RocksDB would pass over.
//!
//! RocksDB takes a truncated manifest for an interrupted write, opens the earlier state and
//! deletes the files that this state does not know. It also notices a missing file only when it
//! is read. So a store is audited through a handle that cannot write, before any that can.

use std::io;

use rocksdb::{DB, Options};

use crate::error::{InStore, Result, StoreError};
use crate::folder::Folder;
use crate::keys;

/// The header and the footer of a blob file.
const BLOB_FILE_FRAME: u64 = 30 + 32;

/// Opens the database read-only, and checks that nothing is lost.
pub(crate) fn open_audited(folder: &Folder, options: &Options) -> Result<DB> {
    let path = &folder.path;
    // Read first: a live writer raises the count only after the database has it.
    let expected = folder.commits()?;
    let db = DB::open_for_read_only(options, folder.database(), false);
    let db = db.in_store(path).map_err(|error| match error {
        // Garbage in a file's name or format can surface as any kind of error.
        StoreError::Failed { path, detail } if !detail.starts_with("IO error") => {
            StoreError::Damaged { path, detail }
        }
        error => error,
    })?;
    for (name, size) in files(&db).in_store(path)? {
        check_size(folder, &name, size)?;
    }
    let found = commits(&db).in_store(path)?;
    if found < expected {
        let detail = format!(
            "it holds {found} of its {expected} commits, so a file in it is truncated or missing"
        );
        return Err(StoreError::damaged(path, detail));
    }
    Ok(db)
}

/// The number of commits according to the database.
pub(crate) fn commits(db: &DB) -> std::result::Result<u64, rocksdb::Error> {
    Ok(db.get(keys::COMMITS)?.and_then(|value| keys::number(&value)).unwrap_or(0))
}

/// The name and size of each table and blob file that the manifest lists.
fn files(db: &DB) -> std::result::Result<Vec<(String, u64)>, rocksdb::Error> {
    let tables = db.live_files()?.into_iter();
    let tables = tables.map(|file| (file.name.trim_start_matches('/').into(), file.size as u64));
    // The C interface lists blob files only in this report.
    let report = db.property_value("rocksdb.sstables")?.unwrap_or_default();
    let blob_files = report.lines().filter_map(|line| {
        let field = |name| line.split_once(name)?.1.split(' ').next()?.parse::<u64>().ok();
        let name = format!("{:06}.blob", field("blob_file_number: ")?);
        Some((name, field("total_blob_bytes: ")? + BLOB_FILE_FRAME))
    });
    Ok(tables.chain(blob_files).collect())
}

fn check_size(folder: &Folder, name: &str, expected: u64) -> Result<()> {
    let detail = match folder.database().join(name).metadata() {
        Ok(file) if file.len() == expected => return Ok(()),
        Ok(file) => format!("db/{name} has {} bytes instead of {expected}", file.len()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => format!("db/{name} is missing"),
        Err(error) => return Err(error).in_store(&folder.path),
    };
    Err(StoreError::damaged(&folder.path, detail))
}
