//! Finds the damage that RocksDB would pass over.
//!
//! RocksDB takes a truncated manifest for an interrupted write, opens the earlier state and
//! deletes the files that this state does not know. It also notices a missing file only when it
//! is read. So a store is audited through a handle that cannot write, before any that can.

use std::io;

use rocksdb::{DB, LiveFile, Options};

use crate::blob_file::{FOOTER_BYTES, HEADER_BYTES};
use crate::error::{InStore, Result, StoreError};
use crate::folder::Folder;
use crate::keys;

/// A table as the manifest lists it.
pub(crate) struct Table {
    pub(crate) name: String,
    bytes: u64,
}

/// A blob file as the manifest lists it.
pub(crate) struct BlobFile {
    pub(crate) number: u64,
    pub(crate) bytes: u64,
}

impl BlobFile {
    pub(crate) fn name(&self) -> String {
        format!("{:06}.blob", self.number)
    }
}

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
    for table in tables(&db).in_store(path)? {
        check_size(folder, &table.name, table.bytes)?;
    }
    for file in blob_files(&db).in_store(path)? {
        check_size(folder, &file.name(), file.bytes)?;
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

pub(crate) fn tables(db: &DB) -> std::result::Result<Vec<Table>, rocksdb::Error> {
    let table = |file: LiveFile| Table {
        name: file.name.trim_start_matches('/').into(),
        bytes: file.size as u64,
    };
    Ok(db.live_files()?.into_iter().map(table).collect())
}

pub(crate) fn blob_files(db: &DB) -> std::result::Result<Vec<BlobFile>, rocksdb::Error> {
    // The C interface lists blob files only in this report.
    let report = db.property_value("rocksdb.sstables")?.unwrap_or_default();
    let files = report.lines().filter_map(|line| {
        let field = |name| line.split_once(name)?.1.split(' ').next()?.parse::<u64>().ok();
        let bytes = HEADER_BYTES + field("total_blob_bytes: ")? + FOOTER_BYTES;
        Some(BlobFile { number: field("blob_file_number: ")?, bytes })
    });
    Ok(files.collect())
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
