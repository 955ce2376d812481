//! The list of the certificates that the checker in Lean has accepted, which
//! `scripts/verified --record` keeps in a folder of tables.

use std::collections::BTreeSet;
use std::io;
use std::path::Path;

use super::game_table::GameTable;
use crate::files::read_file;

/// In the format of `sha256sum`.
pub(super) const FILE: &str = "verified.sha256";

/// The certificates of a table that the list has. They go by their checksums, so that a proof
/// which is made again loses the mark.
pub(super) fn accepted(folder: &Path, table: &GameTable) -> io::Result<BTreeSet<String>> {
    let bytes = read_file(&folder.join(FILE))?.unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    let lines = text.trim_start_matches('\u{feff}').lines();
    let listed: BTreeSet<&str> = lines.filter_map(|line| line.split_whitespace().next()).collect();
    let rows = table.rows.values();
    Ok(rows
        .filter(|row| row.sha256.as_deref().is_some_and(|sha256| listed.contains(sha256)))
        .filter_map(|row| row.certificate.clone())
        .collect())
}
