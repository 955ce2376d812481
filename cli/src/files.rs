//! Output files, which appear whole or not at all.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Once;

use perebor_engine::proof::link_target;

use crate::failure::Failure;
use crate::output;

const LOCK: &str = ".perebor.lock";

/// The path as it is, if it cannot be made absolute.
pub(crate) fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

/// Goes on after a failure, but not after a stop, and ends with the worst.
pub(crate) fn for_each_path(
    paths: &[PathBuf],
    mut work: impl FnMut(&Path) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let mut worst: Option<Failure> = None;
    for path in paths {
        match work(path) {
            Ok(()) => {}
            Err(stop @ Failure::Stopped(_)) => return Err(worst.unwrap_or(stop)),
            Err(failure) => {
                // A rejection matters more than a path that cannot be read; the last is printed on
                // exit.
                let (kept, told) = match worst.take() {
                    Some(earlier) if earlier.code() < failure.code() => (earlier, Some(failure)),
                    earlier => (failure, earlier),
                };
                told.inspect(|failure| output::log(failure));
                worst = Some(kept);
            }
        }
    }
    worst.map_or(Ok(()), Err)
}

pub(crate) fn write_file(path: &Path, content: &[u8]) -> Result<(), Failure> {
    let mut staged = Staged::default();
    staged.write(link_target(path).map_err(|error| cannot_write(path, &error))?, content)?;
    staged.commit()
}

/// Refuses a path that cannot be written, before any work is spent on what goes there.
pub(crate) fn check_writable(path: &Path) -> Result<(), Failure> {
    let refuse =
        |cause: &dyn Display| Failure::usage(format!("cannot write {}: {cause}", path.display()));
    if path.file_name().is_none() || path.metadata().is_ok_and(|found| !found.is_file()) {
        return Err(refuse(&"it is not a regular file"));
    }
    let target = link_target(path).map_err(|error| refuse(&error))?;
    let folder =
        target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    tempfile::tempfile_in(folder).map(drop).map_err(|error| refuse(&error))
}

/// `None` if there is no such file. A pipe or a device is refused, since reading it might not end.
pub(crate) fn read_file(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match path.metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Ok(found) if !found.is_file() => Err(io::Error::other("it is not a regular file")),
        _ => fs::read(path).map(Some),
    }
}

pub(crate) fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    Failure::run(format!("cannot write {}: {error}", path.display()))
}

/// Files that get their names together, once all are on disk. A full disk then changes nothing,
/// and a crash is unlikely to leave the exports behind their table.
#[derive(Default)]
pub(crate) struct Staged {
    /// Each is a present name and a final one.
    pub(crate) certificates: Vec<(PathBuf, PathBuf)>,
    files: Vec<(PathBuf, PathBuf)>,
}

impl Staged {
    pub(crate) fn write(&mut self, path: PathBuf, content: &[u8]) -> Result<(), Failure> {
        if read_file(&path)
            .map_err(|error| cannot_write(&path, &error))?
            .is_some_and(|present| present == content)
        {
            return Ok(());
        }
        let partial = path.with_added_extension("partial");
        self.files.push((partial.clone(), path.clone()));
        let write = || {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            let mut file = File::create(&partial)?;
            file.write_all(content)?;
            file.sync_all()
        };
        write().map_err(|error| cannot_write(&path, &error))
    }

    pub(crate) fn commit(mut self) -> Result<(), Failure> {
        for (present, path) in self.certificates.iter().chain(&self.files) {
            fs::rename(present, path).map_err(|error| cannot_write(path, &error))?;
        }
        self.files.clear();
        Ok(())
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        for (partial, _) in &self.files {
            let _ = fs::remove_file(partial);
        }
    }
}

/// Keeps other processes from publishing in a folder, until the result is dropped. The lock is on
/// a regular file that is open for writing, as NFS and Lustre need to lock it across nodes.
pub(crate) fn lock_folder(folder: &Path) -> Result<File, Failure> {
    static WARNING: Once = Once::new();
    let path = folder.join(LOCK);
    let file = File::options().append(true).create(true).open(&path);
    let file = file.map_err(|error| cannot_write(&path, &error))?;
    if let Err(error) = file.lock() {
        WARNING.call_once(|| {
            output::log(format!(
                "warning: the filesystem of {} has no locks ({error}), so run only one sweep there at a time",
                folder.display()
            ));
        });
    }
    Ok(file)
}

/// The same for a reader, which writes nothing. `None` where no sweep has run or none can lock.
pub(crate) fn lock_folder_to_read(folder: &Path) -> Option<File> {
    let path = Some(folder.join(LOCK)).filter(|path| path.is_file())?;
    File::open(path).ok().filter(|file| file.lock_shared().is_ok())
}
