//! What the program prints, and how it ends.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

/// The exit code. Of several paths, the greatest counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exit {
    Verified = 0,
    NotVerified = 1,
    BadInput = 2,
}

/// Prints a line of the result. A reader that has gone away, as `head` does, is no failure.
pub(crate) fn say(line: impl Display) -> io::Result<()> {
    match writeln!(io::stdout(), "{line}") {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

/// Every complaint comes with an exit code that is not 0, so one that is lost misleads nobody.
pub(crate) fn complain(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// A path may come from a stranger, so it is escaped.
pub(crate) fn name(path: &Path) -> String {
    path.to_string_lossy().escape_debug().to_string()
}
