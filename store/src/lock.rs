//! The lock that admits one writer, and tells readers what it is doing.

use std::fs::{self, File, TryLockError};
use std::os::unix::fs::FileExt;
use std::time::Duration;
use std::{io, process, thread};

use rustix::io::Errno;

use crate::error::{InStore, Result, StoreError};
use crate::folder::Folder;
use crate::run::RunId;

/// A reader's probe holds the lock for an instant, and a killed writer until it is gone.
const ATTEMPTS: u32 = 50;
const PAUSE: Duration = Duration::from_millis(10);

/// The process that has a store open for writing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Writer {
    pub process: Option<u32>,
    /// The run that it last announced.
    pub run: Option<RunId>,
}

/// Held until it is dropped or the process dies, so it never goes stale.
#[derive(Debug)]
pub(crate) struct Lock(File);

impl Lock {
    pub(crate) fn take(folder: &Folder) -> Result<Self> {
        let path = &folder.path;
        let file =
            File::options().write(true).create(true).truncate(false).open(folder.lock_file());
        let file = file.in_store(path)?;
        for _ in 0..ATTEMPTS {
            match file.try_lock() {
                Ok(()) => return Ok(Self(file)),
                Err(TryLockError::WouldBlock) => thread::sleep(PAUSE),
                Err(TryLockError::Error(error)) if lacks_locks(&error) => {
                    return Err(StoreError::NoLocks {
                        path: path.clone(),
                        detail: error.to_string(),
                    });
                }
                Err(TryLockError::Error(error)) => return Err(error).in_store(path),
            }
        }
        let process = writer(folder).and_then(|writer| writer.process);
        Err(StoreError::InUse { path: path.clone(), process })
    }

    pub(crate) fn announce(&self, run: Option<RunId>) -> io::Result<()> {
        let run = run.map(|id| id.to_string()).unwrap_or_default();
        self.0.write_all_at(format!("{:10} {run:16}\n", process::id()).as_bytes(), 0)
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Closing is not enough while a child process that is being started shares the file.
        let _ = self.0.unlock();
    }
}

/// NFS with no lock manager gives the first, and Lustre without `flock` the second.
fn lacks_locks(error: &io::Error) -> bool {
    matches!(Errno::from_io_error(error), Some(Errno::NOLCK | Errno::NOSYS | Errno::OPNOTSUPP))
}

/// The holder of the lock, if there is one. Writes nothing.
pub(crate) fn writer(folder: &Folder) -> Option<Writer> {
    let file = File::open(folder.lock_file()).ok()?;
    if !matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)) {
        let _ = file.unlock();
        return None;
    }
    let text = fs::read_to_string(folder.lock_file()).unwrap_or_default();
    let mut words = text.split_whitespace();
    Some(Writer {
        process: words.next().and_then(|word| word.parse().ok()),
        run: words.next().and_then(|word| u64::from_str_radix(word, 16).ok()).map(RunId),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_filesystem_without_locks_is_told_from_other_failures() {
        let errors = [Errno::NOLCK, Errno::NOSYS, Errno::OPNOTSUPP, Errno::AGAIN, Errno::IO];
        assert_eq!(errors.map(|it| lacks_locks(&it.into())), [true, true, true, false, false]);
    }
}
