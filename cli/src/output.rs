//! Results go to standard output, and everything else to standard error.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use serde::Serialize;

use crate::failure::Failure;

/// Prints a line of a result. A reader that has gone away, as `head` does, is no failure.
pub(crate) fn print(line: impl Display) -> Result<(), Failure> {
    match writeln!(io::stdout(), "{line}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::run(format!("cannot write the result: {error}")))
        }
        _ => Ok(()),
    }
}

pub(crate) fn print_json(value: &impl Serialize) -> Result<(), Failure> {
    print(serde_json::to_string(value).map_err(Failure::run)?)
}

/// Writes a line to standard error in one piece, so that the lines of several ranks do not mix.
pub(crate) fn log(line: impl Display) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

/// Lays out rows in columns under a heading.
pub(crate) fn columns<const N: usize>(heading: [&str; N], rows: &[[String; N]]) -> String {
    let heading = heading.map(str::to_owned);
    let all_rows = || std::iter::once(&heading).chain(rows);
    let widths: [usize; N] = std::array::from_fn(|column| {
        all_rows().map(|row| row[column].chars().count()).max().unwrap_or(0)
    });
    let line = |row: &[String; N]| {
        let cells: Vec<String> =
            row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}")).collect();
        cells.join("  ").trim_end().to_owned()
    };
    all_rows().map(line).collect::<Vec<_>>().join("\n")
}

/// Writes a file so that it appears whole or not at all.
pub(crate) fn write_file(path: &Path, content: &[u8]) -> Result<(), Failure> {
    let mut partial = path.as_os_str().to_owned();
    partial.push(".partial");
    let write = || {
        let mut file = std::fs::File::create(&partial)?;
        file.write_all(content)?;
        file.sync_all()?;
        std::fs::rename(&partial, path)
    };
    write().map_err(|error| {
        let _ = std::fs::remove_file(&partial);
        Failure::run(format!("cannot write {}: {error}", path.display()))
    })
}

/// Refuses a path that cannot be written, before any work is spent on what goes there.
pub(crate) fn check_writable(path: &Path) -> Result<(), Failure> {
    let refuse =
        |cause: &dyn Display| Failure::usage(format!("cannot write {}: {cause}", path.display()));
    if path.file_name().is_none() || path.metadata().is_ok_and(|found| !found.is_file()) {
        return Err(refuse(&"it is not a regular file"));
    }
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    tempfile::tempfile_in(folder).map(drop).map_err(|error| refuse(&error))
}
