//! Results go to standard output, and everything else to standard error.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use serde::Serialize;

use crate::failure::Failure;

/// Prints a line of a result. A reader that has gone away, as `head` does, is no failure.
pub(crate) fn print(line: impl Display) -> Result<(), Failure> {
    written(writeln!(io::stdout(), "{line}"))
}

/// Prints lines of a long result, and says whether anyone still reads it.
pub(crate) fn stream(lines: &[u8]) -> Result<bool, Failure> {
    let result = io::stdout().write_all(lines);
    let is_read = result.is_ok();
    written(result).map(|()| is_read)
}

/// Prints the help, the version or a fault in the arguments, and gives the exit code.
pub(crate) fn print_usage(message: &clap::Error) -> u8 {
    let printed = written(message.print());
    if message.use_stderr() {
        return Failure::usage(message).code();
    }
    printed.map_or_else(|failure| report(&failure), |()| 0)
}

fn written(result: io::Result<()>) -> Result<(), Failure> {
    match result {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::run(format!("cannot write the result: {error}")))
        }
        _ => Ok(()),
    }
}

pub(crate) fn print_json(value: &impl Serialize) -> Result<(), Failure> {
    print(serde_json::to_string(value).map_err(Failure::run)?)
}

/// Says what happened, and gives the exit code.
pub(crate) fn report(failure: &Failure) -> u8 {
    log(failure);
    failure.code()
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
