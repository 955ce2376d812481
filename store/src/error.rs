//! What can go wrong with a store, and what the user can do about it.

use std::io;
use std::path::{Path, PathBuf};

use perebor_engine::storage::StorageError;
use rustix::io::Errno;

use crate::folder::FORMAT_VERSION;

pub(crate) type Result<T> = std::result::Result<T, StoreError>;

const ON_FULL: &str = "What was saved before is safe: free some room and run the command again";
/// How RocksDB's text ends for `ENOLCK`, `ENOSYS` and `EOPNOTSUPP`.
const NO_LOCKS: [&str; 3] =
    ["No locks available", "Function not implemented", "Operation not supported"];

fn on_damage(path: &Path) -> String {
    format!("`perebor repair --store {}` keeps all that is sound", path.display())
}

/// Why a store could not be opened, read or written.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StoreError {
    #[error("there is no store at {path}")]
    Absent { path: PathBuf },
    #[error("{path} is a file, and a store is a folder. Name a folder with --store")]
    NotAFolder { path: PathBuf },
    #[error(
        "{path} is not a perebor store, and holds other files. \
         Name a new or empty folder with --store"
    )]
    NotAStore { path: PathBuf },
    #[error(
        "the store at {path} has the newer format {found}, and this perebor reads up to format \
         {FORMAT_VERSION}. Upgrade perebor, or name another folder with --store"
    )]
    NewerFormat { path: PathBuf, found: u32 },
    #[error(
        "the store at {path} is in use by another perebor{}. \
         Wait for it to end, or name another folder with --store",
        .process.map(|id| format!(" (process {id})")).unwrap_or_default()
    )]
    InUse { path: PathBuf, process: Option<u32> },
    #[error(
        "the store at {path} is read-only or closed to this user ({detail}). \
         Change its permissions, name another folder with --store, or use --no-store"
    )]
    ReadOnly { path: PathBuf, detail: String },
    #[error(
        "the filesystem of the store at {path} has no file locks ({detail}), so two writers could \
         not be kept apart. Name a folder with --store on one that has them: a local disk, NFS \
         without `nolock`, or Lustre mounted with `flock`"
    )]
    NoLocks { path: PathBuf, detail: String },
    #[error("the disk is full: no room for the store at {path} ({detail}). {ON_FULL}")]
    DiskFull { path: PathBuf, detail: String },
    #[error("the store at {path} is damaged: {detail}. {}", on_damage(.path))]
    Damaged { path: PathBuf, detail: String },
    #[error("the stores at {path} and {other} contradict each other on {setup}")]
    Contradiction { path: PathBuf, other: PathBuf, setup: String },
    #[error("the store at {path} failed: {detail}")]
    Failed { path: PathBuf, detail: String },
}

impl StoreError {
    pub(crate) fn damaged(path: &Path, detail: impl Into<String>) -> Self {
        Self::Damaged { path: path.to_owned(), detail: detail.into() }
    }

    pub(crate) fn failed(path: &Path, detail: impl Into<String>) -> Self {
        Self::Failed { path: path.to_owned(), detail: detail.into() }
    }
}

/// Turns the errors of the file system and of RocksDB into those of the store at `path`.
pub(crate) trait InStore<T> {
    fn in_store(self, path: &Path) -> Result<T>;
}

impl<T> InStore<T> for io::Result<T> {
    fn in_store(self, path: &Path) -> Result<T> {
        use io::ErrorKind::*;
        self.map_err(|error| {
            let (path, detail) = (path.to_owned(), error.to_string());
            match error.kind() {
                StorageFull | QuotaExceeded | FileTooLarge => StoreError::DiskFull { path, detail },
                PermissionDenied | ReadOnlyFilesystem => StoreError::ReadOnly { path, detail },
                _ => StoreError::Failed { path, detail },
            }
        })
    }
}

impl<T> InStore<T> for std::result::Result<T, rocksdb::Error> {
    fn in_store(self, path: &Path) -> Result<T> {
        use rocksdb::ErrorKind::{Corruption, NotFound};
        self.map_err(|error| {
            // RocksDB's C interface gives only text, which ends with that of `errno`.
            let text = error.to_string();
            let ends = |causes: &[&str]| causes.iter().any(|cause| text.ends_with(cause));
            let (path, detail) = (path.to_owned(), text.clone());
            if ends(&["No space left on device", "quota exceeded", "File too large"]) {
                StoreError::DiskFull { path, detail }
            } else if ends(&["Permission denied", "Read-only file system", "not permitted"]) {
                StoreError::ReadOnly { path, detail }
            } else if text.contains("While lock file") && ends(&NO_LOCKS) {
                StoreError::NoLocks { path, detail }
            } else if matches!(error.kind(), Corruption | NotFound)
                || text.contains("No such file or directory")
            {
                StoreError::Damaged { path, detail }
            } else {
                StoreError::Failed { path, detail }
            }
        })
    }
}

/// Whether an error tells of what is on the disk, and not of the moment or of this process.
/// Garbage in a file's name or format can surface as any kind but that of the system's errors.
pub(crate) fn is_unreadable(error: &rocksdb::Error) -> bool {
    let text = error.as_ref();
    !text.starts_with("IO error")
        || text.contains("No such file or directory")
        || text.ends_with("Input/output error")
}

pub(crate) fn is_bad_sector(error: &io::Error) -> bool {
    Errno::from_io_error(error) == Some(Errno::IO)
}

impl From<StoreError> for StorageError {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::DiskFull { path, detail } => {
                Self::Full(format!("{}: {detail}. {ON_FULL}", path.display()))
            }
            StoreError::Damaged { path, detail } => {
                Self::Damaged(format!("{}: {detail}. {}", path.display(), on_damage(&path)))
            }
            StoreError::Failed { path, detail } => {
                Self::Failed(format!("{}: {detail}", path.display()))
            }
            other => Self::Failed(other.to_string()),
        }
    }
}
