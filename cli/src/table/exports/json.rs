//! A table as JSON.

use std::collections::BTreeSet;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::files::read_file;
use crate::table::game_table::GameTable;
use crate::table::row::Row;

/// One entry to a line, which keeps differences between versions readable.
pub(super) fn render(table: &GameTable) -> String {
    #[derive(Serialize)]
    struct Entry<'a> {
        #[serde(flatten)]
        row: &'a Row,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        proof_absent: bool,
    }
    let entry = |row| format!("\n{}", json!(Entry { row, proof_absent: table.lacks_proof(row) }));
    let entries: Vec<String> = table.rows.values().map(entry).collect();
    format!("{{\"game\":{},\"entries\":[{}\n]}}\n", json!(table.name()), entries.join(","))
}

/// The certificates that were absent when a game's exports were written. `None` if its JSON file
/// cannot be read.
pub(in crate::table) fn marked_absent(folder: &Path, game: &str) -> Option<BTreeSet<String>> {
    #[derive(Deserialize)]
    struct Table {
        entries: Vec<Entry>,
    }
    #[derive(Deserialize)]
    struct Entry {
        certificate: Option<String>,
        #[serde(default)]
        proof_absent: bool,
    }
    let bytes = read_file(&folder.join(format!("{game}.json"))).ok()??;
    let text = String::from_utf8_lossy(&bytes);
    let table: Table = serde_json::from_str(text.trim_start_matches('\u{feff}')).ok()?;
    let marked = table.entries.into_iter().filter(|entry| entry.proof_absent);
    Some(marked.filter_map(|entry| entry.certificate).collect())
}
