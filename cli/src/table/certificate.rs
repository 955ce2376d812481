//! Where the certificate of an entry is made and kept.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::row::Row;
use crate::failure::Failure;
use crate::files::cannot_write;

const LONGEST_NAME: usize = 100;

/// The right to work on one entry. Its certificate is `NAME.cert.unchecked` until the table takes
/// it, so an earlier certificate stays sound until then.
pub(super) struct EntryLock {
    /// The final path, relative to the folder.
    pub(super) relative: String,
    path: PathBuf,
    _lock: File,
}

impl EntryLock {
    /// `None` while another process has it.
    pub(super) fn take(folder: &Path, game: &str, row: &Row) -> Result<Option<Self>, Failure> {
        let relative = format!("certificates/{game}/{}.cert", file_name(&row.size, &row.options));
        let path = folder.join(&relative);
        let lock_path = path.with_added_extension("lock");
        let lock = try_lock(&lock_path).map_err(|error| cannot_write(&lock_path, &error))?;
        Ok(lock.map(|lock| Self { relative, path, _lock: lock }))
    }

    pub(super) fn unchecked(&self) -> PathBuf {
        self.path.with_added_extension("unchecked")
    }

    /// The renaming that puts an accepted certificate in its place.
    pub(super) fn promotion(&self) -> (PathBuf, PathBuf) {
        (self.unchecked(), self.path.clone())
    }

    /// Keeps a rejected certificate for a bug report, where it will not be used again.
    pub(super) fn set_aside(&self) -> PathBuf {
        let rejected = self.path.with_added_extension("rejected");
        fs::rename(self.unchecked(), &rejected).map_or_else(|_| self.unchecked(), |()| rejected)
    }
}

impl Drop for EntryLock {
    fn drop(&mut self) {
        let _ = fs::remove_file(self.path.with_added_extension("lock"));
    }
}

fn try_lock(path: &Path) -> io::Result<Option<File>> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let file = File::create(path)?;
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        return Ok(None);
    }
    // The last holder may have removed the file between our opening and our locking it.
    let inode = file.metadata()?.ino();
    Ok(path.metadata().is_ok_and(|named| named.ino() == inode).then_some(file))
}

/// Such as `3+5_misere_max-take-2`. A name too long or too odd for that is ended by a hash.
pub(super) fn file_name(stem: &str, options: &str) -> String {
    let name = format!("{stem} {options}").trim_end().replace(" --", "_").replace(' ', "-");
    let is_plain = |found: &char| found.is_ascii_alphanumeric() || "+-_".contains(*found);
    // Without their commas, the values of a named option would read alike.
    let (flags, named) = name.split_at(name.find("_option-").unwrap_or(name.len()));
    let named = named.chars().map(|found| if is_plain(&found) { found } else { '-' });
    let plain: String = flags.chars().filter(is_plain).chain(named).take(LONGEST_NAME).collect();
    if plain == name { name } else { format!("{plain}_{}", &sha256(&name)[..16]) }
}

/// The size and the SHA-256 of a file.
pub(super) fn fingerprint(path: &Path) -> io::Result<(u64, String)> {
    let (mut file, mut hasher) = (File::open(path)?, Sha256::new());
    let (mut buffer, mut bytes) = (vec![0; 1 << 16], 0);
    while let count @ 1.. = file.read(&mut buffer)? {
        hasher.update(&buffer[..count]);
        bytes += count as u64;
    }
    Ok((bytes, hex(&hasher.finalize())))
}

pub(super) fn sha256(text: &str) -> String {
    hex(&Sha256::digest(text))
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
