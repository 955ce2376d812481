//! The folder of a store: its marker, its commit count, and how it is created.

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use perebor_engine::storage::free_bytes_at;

use crate::error::{InStore, Result, StoreError};

/// The format that this version writes, and the newest that it reads.
pub const FORMAT_VERSION: u32 = 1;

const MARKER: &str = "perebor.format";
/// The marker's name until the store is complete. While it exists, nothing has been stored.
const MARKER_DRAFT: &str = "perebor.creating";
const MARKER_TEXT: &str = "perebor store, format ";
const COMMITS: &str = "perebor.commits";
const LOCK: &str = "perebor.lock";
/// Holds the damage that a writer has met, until it is repaired.
const DAMAGE: &str = "perebor.damage";
const DATABASE: &str = "db";

/// What a path holds, when it is not an error.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Content {
    /// No folder, an empty one, or what an interrupted creation left.
    Nothing,
    Store,
}

#[derive(Debug)]
pub(crate) struct Folder {
    pub(crate) path: PathBuf,
}

impl Folder {
    pub(crate) fn new(path: &Path) -> Result<Self> {
        Ok(Self { path: std::path::absolute(path).in_store(path)? })
    }

    pub(crate) fn database(&self) -> PathBuf {
        self.path.join(DATABASE)
    }

    /// Any attempt to open a database that is not there makes an empty folder for it.
    pub(crate) fn has_database(&self) -> Result<bool> {
        match fs::read_dir(self.database()) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(false),
            files => Ok(files.in_store(&self.path)?.next().is_some()),
        }
    }

    pub(crate) fn lock_file(&self) -> PathBuf {
        self.path.join(LOCK)
    }

    /// Finds out what is here, and writes nothing.
    pub(crate) fn content(&self) -> Result<Content> {
        let path = self.path.clone();
        let entries = match fs::read_dir(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Content::Nothing),
            Err(error) if error.kind() == io::ErrorKind::NotADirectory => {
                let file = path.ancestors().find(|part| part.exists()).unwrap_or(&path);
                return Err(StoreError::NotAFolder { path: file.to_owned() });
            }
            entries => entries.in_store(&path)?,
        };
        let names = entries.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()));
        let names = names.collect::<io::Result<Vec<_>>>().in_store(&path)?;
        let has = |wanted: &str| names.iter().any(|name| name == wanted);
        // The stores of MPI ranks may lie inside the store of a single process.
        let harmless =
            |name: &String| name == LOCK || name == "lost+found" || name.starts_with("rank-");
        if has(MARKER) {
            self.check_format().map(|()| Content::Store)
        } else if has(MARKER_DRAFT) || names.iter().all(harmless) {
            Ok(Content::Nothing)
        } else if has(COMMITS) || has(LOCK) {
            Err(StoreError::damaged(&path, format!("{MARKER} is missing")))
        } else {
            Err(StoreError::NotAStore { path })
        }
    }

    fn check_format(&self) -> Result<()> {
        let text = self.read(MARKER)?;
        let line = text.split_once('\n').map(|(line, _)| line);
        match line.and_then(|line| line.strip_prefix(MARKER_TEXT)?.parse().ok()) {
            // A later format adds an arm here for each earlier one, and `Database::open`
            // migrates it under the lock, replacing the marker last.
            Some(FORMAT_VERSION) => Ok(()),
            Some(found) if found > FORMAT_VERSION => {
                Err(StoreError::NewerFormat { path: self.path.clone(), found })
            }
            _ => Err(StoreError::damaged(&self.path, format!("{MARKER} is unreadable"))),
        }
    }

    /// Makes the folder if need be. A folder marked read-only is respected even by root.
    pub(crate) fn prepare_to_write(&self) -> Result<()> {
        let database = self.database();
        let nearest = self.path.ancestors().find(|folder| folder.exists());
        for folder in nearest.into_iter().chain([database.as_path()]) {
            if folder.metadata().is_ok_and(|about| about.permissions().readonly()) {
                let detail = format!("{} has no write permission", folder.display());
                return Err(StoreError::ReadOnly { path: self.path.clone(), detail });
            }
        }
        fs::create_dir_all(&self.path).in_store(&self.path)
    }

    /// Creates the store around `create_database`. It exists from the final rename on.
    pub(crate) fn create<T>(&self, create_database: impl FnOnce() -> Result<T>) -> Result<T> {
        let begin = || {
            self.write(MARKER_DRAFT, &marker_line())?;
            self.write(COMMITS, &commits_line(0))?;
            if self.database().exists() { fs::remove_dir_all(self.database()) } else { Ok(()) }
        };
        let finish = || {
            fs::rename(self.path.join(MARKER_DRAFT), self.path.join(MARKER))?;
            File::open(&self.path)?.sync_all()?;
            // The store's own name must outlive a power cut too. A parent may be unreadable.
            File::open(self.path.join("..")).and_then(|parent| parent.sync_all()).ok();
            io::Result::Ok(())
        };
        begin().in_store(&self.path)?;
        let database = create_database()?;
        finish().in_store(&self.path)?;
        Ok(database)
    }

    /// The number of commits that the database must hold at least.
    pub(crate) fn commits(&self) -> Result<u64> {
        let text = self.read(COMMITS)?;
        let count = text.split(' ').next().and_then(|count| count.parse().ok());
        count
            .filter(|&count| text == commits_line(count))
            .ok_or_else(|| StoreError::damaged(&self.path, format!("{COMMITS} is unreadable")))
    }

    /// Overwrites one short line in place, which needs no room and cannot tear. It is not synced:
    /// a count that lags behind the database is harmless.
    pub(crate) fn set_commits(&self, count: u64) -> Result<()> {
        let file = File::options().write(true).open(self.path.join(COMMITS));
        file.and_then(|file| file.write_all_at(commits_line(count).as_bytes(), 0))
            .in_store(&self.path)
    }

    /// For a repair, which may find the file damaged or missing.
    pub(crate) fn write_marker(&self) -> Result<()> {
        self.write(MARKER, &marker_line()).in_store(&self.path)
    }

    /// Likewise.
    pub(crate) fn write_commits(&self, count: u64) -> Result<()> {
        self.write(COMMITS, &commits_line(count)).in_store(&self.path)
    }

    /// The damage is what gets reported, so a failure here is passed over.
    pub(crate) fn note_damage(&self, detail: &str) {
        let _ = self.write(DAMAGE, detail);
    }

    pub(crate) fn noted_damage(&self) -> Option<String> {
        self.read(DAMAGE).ok()
    }

    pub(crate) fn forget_damage(&self) -> Result<()> {
        match fs::remove_file(self.path.join(DAMAGE)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            removed => removed.in_store(&self.path),
        }
    }

    pub(crate) fn bytes_on_disk(&self) -> Result<u64> {
        let files = fs::read_dir(self.database()).in_store(&self.path)?;
        // A live writer may delete a file between the listing and the question.
        Ok(files.filter_map(|file| Some(file.ok()?.metadata().ok()?.len())).sum())
    }

    pub(crate) fn free_bytes(&self) -> Option<u64> {
        free_bytes_at(&self.path)
    }

    fn read(&self, name: &str) -> Result<String> {
        match fs::read(self.path.join(name)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                Err(StoreError::damaged(&self.path, format!("{name} is missing")))
            }
            bytes => Ok(String::from_utf8_lossy(&bytes.in_store(&self.path)?).into_owned()),
        }
    }

    fn write(&self, name: &str, text: &str) -> io::Result<()> {
        let mut file = File::create(self.path.join(name))?;
        file.write_all(text.as_bytes())?;
        file.sync_all()
    }
}

fn marker_line() -> String {
    format!("{MARKER_TEXT}{FORMAT_VERSION}\n")
}

fn commits_line(count: u64) -> String {
    format!("{count:020} {:08x}\n", crc32fast::hash(&count.to_be_bytes()))
}
