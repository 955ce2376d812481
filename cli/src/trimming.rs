//! Trimming one certificate in its place, for any command that does.

use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::Path;
use std::sync::Arc;

use perebor_check::{Error, Limits};
use perebor_engine::proof::{TrimError, Trimmed, Trimmer, link_target};
use perebor_solver::Control;

use crate::checking;
use crate::context::Context;
use crate::failure::Failure;
use crate::files::cannot_write;
use crate::interrupt::Deadline;
use crate::monitor::Monitor;

/// Trims a certificate under a monitor, and leaves the file as it is.
pub(crate) fn trim(
    context: &Context,
    path: &Path,
    limits: Limits,
    deadline: Deadline,
) -> Result<Trimmed, TrimError> {
    if !path.metadata().map_err(Error::Read)?.is_file() {
        return Err(Error::Read(io::Error::other("it is not a regular file")).into());
    }
    let file = BufReader::new(File::open(path).map_err(Error::Read)?);
    let control = Arc::new(Control::default());
    let trimmer = Trimmer {
        verify: &|certificate, limits, progress| {
            context.games.verify(certificate, limits, progress)
        },
        limits,
        allowance: checking::allowance(context),
        control: &control,
    };
    let monitor = Monitor::start(context, &path.display().to_string(), &control, deadline, ());
    let trimmed = trimmer.trim(file);
    monitor.stop();
    trimmed
}

/// Puts the trimmed proof in the file's place, so that a kill leaves one or the other whole.
/// `FILE.partial` is not used, since it may hold the work of a stopped prover.
pub(crate) fn replace(path: &Path, trimmed: &Trimmed) -> Result<(), Failure> {
    let write = || {
        let target = link_target(path)?;
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty());
        let mut file = tempfile::Builder::new()
            .prefix(".trim-")
            .suffix(".partial")
            .tempfile_in(folder.unwrap_or(Path::new(".")))?;
        file.write_all(&trimmed.bytes)?;
        file.as_file().set_permissions(target.metadata()?.permissions())?;
        file.as_file().sync_all()?;
        file.persist(&target).map(drop).map_err(io::Error::from)
    };
    if trimmed.is_changed { write().map_err(|error| cannot_write(path, &error)) } else { Ok(()) }
}
