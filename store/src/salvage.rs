//! Reads what is sound in a damaged database, and changes none of its files.
//!
//! There are three ways to a value, each for when the one before fails: the database as it is; a
//! database made anew of those of its tables that are whole; and the blob files.

use std::cell::{Cell, OnceCell};
use std::collections::BTreeSet;
use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;

use rocksdb::{DB, ErrorKind, Options, ReadOptions};

use crate::audit;
use crate::blob_file::{BlobFiles, numbered_files};
use crate::error::{InStore, Result, StoreError, is_unreadable};
use crate::folder::Folder;
use crate::keys::{self, BLOBS, NAMES, RUNS};

/// What became of a key.
pub(crate) enum Found {
    /// The database gives its value.
    InPlace(Vec<u8>),
    Salvaged(Vec<u8>),
    /// It had been removed.
    Absent,
    Lost,
}

pub(crate) struct Salvage<'a> {
    folder: &'a Folder,
    /// `None` if it cannot be opened, or shows an earlier state than the last.
    database: Option<DB>,
    whole_tables: DB,
    blob_files: OnceCell<BlobFiles>,
    /// Whether the manifest and all tables are sound, and each file has its size.
    pub(crate) has_sound_index: bool,
    /// Whether the system has failed to read something. That may pass, so it is no ground to remove
    /// anything.
    pub(crate) has_read_errors: Cell<bool>,
}

impl<'a> Salvage<'a> {
    /// `scratch` is a folder to be made, which must outlive this.
    pub(crate) fn open(folder: &'a Folder, options: &Options, scratch: &Path) -> Result<Self> {
        let path = &folder.path;
        let is_audited = match audit::open_audited(folder, options) {
            Err(StoreError::Damaged { .. }) => false,
            opened => opened.map(|_| true)?,
        };
        let mut lenient = options.clone();
        lenient.set_paranoid_checks(false);
        let is_latest = |db: &DB| {
            let is_behind = |expected| audit::commits(db).is_ok_and(|found| found < expected);
            folder.commits().is_ok_and(|expected| !is_behind(expected))
        };
        let opened = DB::open_for_read_only(&lenient, folder.database(), false);
        let database = unless_damaged(opened, path)?.filter(is_latest);

        let tables = match &database {
            Some(db) => {
                let tables = audit::tables(db).in_store(path)?;
                tables.into_iter().map(|file| folder.database().join(file.name)).collect()
            }
            None => numbered_files(&folder.database(), "sst").in_store(path)?,
        };
        fs::create_dir_all(scratch).in_store(path)?;
        for table in tables.iter().filter(|table| table.exists()) {
            symlink(table, scratch.join(table.file_name().unwrap_or_default())).in_store(path)?;
        }
        // This reads each table, and keeps those with no fault. It wants a folder that is not empty.
        fs::write(scratch.join("LOCK"), "").in_store(path)?;
        DB::repair(&lenient, scratch).in_store(path)?;
        let whole_tables = DB::open_for_read_only(&lenient, scratch, false).in_store(path)?;
        let has_all_tables = numbered_files(scratch, "sst").in_store(path)?.len() == tables.len();
        let has_sound_index = is_audited && has_all_tables && database.is_some();
        Ok(Self {
            folder,
            database,
            whole_tables,
            blob_files: OnceCell::new(),
            has_sound_index,
            has_read_errors: Cell::new(false),
        })
    }

    /// The keys of all blobs and runs of which there is a trace.
    pub(crate) fn keys(&self) -> Result<BTreeSet<Vec<u8>>> {
        let mut found = BTreeSet::new();
        let mut views: Vec<&DB> = self.database.iter().collect();
        let mut kinds = vec![NAMES, RUNS];
        if !self.has_sound_index {
            views.push(&self.whole_tables);
            kinds.push(BLOBS);
            let is_known = |key: &&Vec<u8>| matches!(key.first(), Some(&(BLOBS | RUNS)));
            found.extend(self.blob_files()?.keys().filter(is_known).cloned());
        }
        for db in views {
            for &kind in &kinds {
                self.scan(db, kind, &mut found)?;
            }
        }
        Ok(found)
    }

    /// Goes forward as far as it can, and then backward from the end.
    fn scan(&self, db: &DB, kind: u8, found: &mut BTreeSet<Vec<u8>>) -> Result<()> {
        for is_forward in [true, false] {
            let mut options = ReadOptions::default();
            options.set_iterate_lower_bound([kind]);
            options.set_iterate_upper_bound(keys::end_of(&[kind]));
            let mut entries = db.raw_iterator_opt(options);
            if is_forward {
                entries.seek_to_first()
            } else {
                entries.seek_to_last()
            }
            while let Some(key) = entries.key() {
                found.insert(if kind == NAMES { keys::as_kind(BLOBS, key) } else { key.to_vec() });
                if is_forward { entries.next() } else { entries.prev() }
            }
            if unless_damaged(entries.status(), &self.folder.path)?.is_some() {
                break;
            }
        }
        Ok(())
    }

    pub(crate) fn get(&self, key: &[u8]) -> Result<Found> {
        let path = &self.folder.path;
        if let Some(db) = &self.database {
            let read = db.get(key);
            if read.as_ref().is_err_and(|error| error.kind() == ErrorKind::IOError) {
                self.has_read_errors.set(true);
            }
            if let Some(value) = unless_damaged(read, path)? {
                return Ok(value.map_or(Found::Absent, Found::InPlace));
            }
        }
        let value = match unless_damaged(self.whole_tables.get(key), path)?.flatten() {
            None => self.in_blob_files(key)?,
            value => value,
        };
        Ok(value.map_or(Found::Lost, Found::Salvaged))
    }

    pub(crate) fn in_blob_files(&self, key: &[u8]) -> Result<Option<Vec<u8>>> {
        self.blob_files()?.get(key).in_store(&self.folder.path)
    }

    fn blob_files(&self) -> Result<&BlobFiles> {
        if let Some(files) = self.blob_files.get() {
            return Ok(files);
        }
        let files = BlobFiles::index(&self.folder.database()).in_store(&self.folder.path)?;
        Ok(self.blob_files.get_or_init(|| files))
    }
}

/// Any other failure, such as too many open files, says nothing of the data and ends the repair.
fn unless_damaged<T>(
    result: std::result::Result<T, rocksdb::Error>,
    path: &Path,
) -> Result<Option<T>> {
    match result {
        Err(error) if is_unreadable(&error) => Ok(None),
        result => result.map(Some).in_store(path),
    }
}
