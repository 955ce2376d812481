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
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        checked_in_lean: bool,
    }
    let entry = |row| {
        let (proof_absent, checked_in_lean) =
            (table.lacks_proof(row), table.is_checked_in_lean(row));
        format!("\n{}", json!(Entry { row, proof_absent, checked_in_lean }))
    };
    let entries: Vec<String> = table.rows.values().map(entry).collect();
    format!("{{\"game\":{},\"entries\":[{}\n]}}\n", json!(table.name()), entries.join(","))
}

/// The certificates that had each mark when a game's exports were written.
pub(in crate::table) struct Marked {
    pub(in crate::table) absent: BTreeSet<String>,
    pub(in crate::table) checked_in_lean: BTreeSet<String>,
}

/// `None` if the game's JSON file cannot be read.
pub(in crate::table) fn marked(folder: &Path, game: &str) -> Option<Marked> {
    #[derive(Deserialize)]
    struct Table {
        entries: Vec<Entry>,
    }
    #[derive(Deserialize)]
    struct Entry {
        certificate: Option<String>,
        #[serde(default)]
        proof_absent: bool,
        #[serde(default)]
        checked_in_lean: bool,
    }
    let bytes = read_file(&folder.join(format!("{game}.json"))).ok()??;
    let text = String::from_utf8_lossy(&bytes);
    let table: Table = serde_json::from_str(text.trim_start_matches('\u{feff}')).ok()?;
    let those = |has_mark: fn(&&Entry) -> bool| {
        table
            .entries
            .iter()
            .filter(has_mark)
            .filter_map(|entry| entry.certificate.clone())
            .collect()
    };
    Some(Marked {
        absent: those(|entry| entry.proof_absent),
        checked_in_lean: those(|entry| entry.checked_in_lean),
    })
}
