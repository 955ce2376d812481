//! Where the certificate of an entry is made and kept.

use std::fs::{self, File, Permissions, TryLockError};
use std::io::{self, Read, Seek, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use perebor_engine::proof::PartialFile;
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

use super::row::Row;
use crate::failure::Failure;
use crate::files::{cannot_write, lock_folder};

const LONGEST_NAME: usize = 100;
/// The beginning of the name of a [`SweepLock`].
const SWEEP: &str = ".sweep-";

/// The right to work on one entry. Its certificate is `NAME.cert.unchecked` until the table takes
/// it, so an earlier certificate stays sound until then.
pub(super) struct EntryLock {
    /// The final path, relative to the folder.
    pub(super) relative: String,
    path: PathBuf,
}

/// A file that a sweep keeps locked for as long as it lives. The lock file of an entry only names
/// it, so a sweep may hold thousands of entries with one file open, and a kill frees them all.
pub(super) struct SweepLock(NamedTempFile);

impl SweepLock {
    /// Also removes those of sweeps that were killed.
    pub(super) fn take(folder: &Path) -> Result<Self, Failure> {
        let _lock = lock_folder(folder)?;
        let take = || {
            for file in fs::read_dir(folder)? {
                let name = file?.file_name();
                if name
                    .to_str()
                    .is_some_and(|name| name.starts_with(SWEEP) && !is_alive(folder, name))
                {
                    let _may_be_gone = fs::remove_file(folder.join(name));
                }
            }
            let mut builder = tempfile::Builder::new();
            builder.prefix(SWEEP).suffix(".lock").permissions(Permissions::from_mode(0o666));
            builder.tempfile_in(folder)
        };
        let file = take().map_err(|error| cannot_write(folder, &error))?;
        let _reported_by_the_folders_lock = file.as_file().lock();
        Ok(Self(file))
    }

    fn name(&self) -> &[u8] {
        self.0.path().file_name().unwrap_or_default().as_encoded_bytes()
    }
}

fn is_alive(folder: &Path, sweep: &str) -> bool {
    sweep.starts_with(SWEEP)
        && !sweep.contains('/')
        && File::open(folder.join(sweep))
            .is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

impl EntryLock {
    /// `None` while another process has it.
    pub(super) fn take(
        folder: &Path,
        game: &str,
        row: &Row,
        sweep: &SweepLock,
    ) -> Result<Option<Self>, Failure> {
        let relative = format!("certificates/{game}/{}.cert", file_name(&row.size, &row.options));
        let path = folder.join(&relative);
        let lock_path = path.with_added_extension("lock");
        let is_ours =
            claim(folder, &lock_path, sweep).map_err(|error| cannot_write(&lock_path, &error))?;
        Ok(is_ours.then(|| Self { relative, path }))
    }

    pub(super) fn unchecked(&self) -> PathBuf {
        self.path.with_added_extension("unchecked")
    }

    /// Removes what earlier attempts have written.
    pub(super) fn discard_work(&self) -> Result<(), Failure> {
        for path in [PartialFile::path_for(&self.unchecked()), self.unchecked()] {
            match fs::remove_file(&path) {
                Err(error) if error.kind() != io::ErrorKind::NotFound => {
                    return Err(cannot_write(&path, &error));
                }
                _ => {}
            }
        }
        Ok(())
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

/// Writes a sweep's name into an entry's lock file, unless it has that of a living one.
fn claim(folder: &Path, path: &Path, sweep: &SweepLock) -> io::Result<bool> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file =
        File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        return Ok(false);
    }
    let mut holder = Vec::new();
    (&file).take(LONGEST_NAME as u64).read_to_end(&mut holder)?;
    // A holder removes the file before it ends, perhaps since we opened it.
    let inode = file.metadata()?.ino();
    if is_alive(folder, &String::from_utf8_lossy(&holder))
        || !path.metadata().is_ok_and(|named| named.ino() == inode)
    {
        return Ok(false);
    }
    file.set_len(0)?;
    file.rewind()?;
    file.write_all(sweep.name()).map(|()| true)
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
