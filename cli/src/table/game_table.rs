//! The table of one game, and its CSV form.

use std::collections::{BTreeMap, BTreeSet};

use csv::StringRecord;
use perebor_solver::Entry;
use serde_json::Value;

use super::row::{Row, RowKey};

const REQUIRED_COLUMNS: [&str; 5] = ["size", "options", "winner", "status", "certificate"];
/// Put before a cell, this makes a spreadsheet show it as text.
const TEXT_MARK: char = '\'';

#[derive(Debug, thiserror::Error)]
pub(super) enum TableError {
    #[error(transparent)]
    Csv(#[from] csv::Error),
    #[error("it has no column {0}")]
    NoColumn(&'static str),
    #[error("it has two rows for {0}")]
    Twice(String),
}

pub(super) struct GameTable {
    pub(super) game: Entry,
    pub(super) rows: BTreeMap<RowKey, Row>,
    /// The certificates that rows name, and that are not in the folder.
    pub(super) absent: BTreeSet<String>,
}

impl GameTable {
    pub(super) fn new(game: Entry) -> Self {
        Self { game, rows: BTreeMap::new(), absent: BTreeSet::new() }
    }

    pub(super) fn name(&self) -> &'static str {
        self.game.about.name
    }

    /// Whether a row is certified, and a reader of the folder cannot check it.
    pub(super) fn lacks_proof(&self, row: &Row) -> bool {
        row.certificate.as_ref().is_some_and(|path| self.absent.contains(path))
    }

    /// The rows under each set of options.
    pub(super) fn variants(&self) -> BTreeMap<&str, Vec<&Row>> {
        let mut variants: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for row in self.rows.values() {
            variants.entry(&*row.options).or_default().push(row);
        }
        variants
    }

    /// Takes what a spreadsheet makes of the file too: a byte order mark, other line ends and
    /// quoting, blank rows, and another order of rows or columns.
    pub(super) fn read(game: Entry, bytes: &[u8]) -> Result<Self, TableError> {
        let mut reader = csv::ReaderBuilder::new().trim(csv::Trim::All).from_reader(bytes);
        let columns = reader.headers()?.clone();
        if let Some(missing) =
            REQUIRED_COLUMNS.into_iter().find(|&name| !columns.iter().any(|column| column == name))
        {
            return Err(TableError::NoColumn(missing));
        }
        let mut table = Self::new(game);
        for record in reader.records() {
            let record = record?;
            if record.iter().all(str::is_empty) {
                continue;
            }
            let mut cells: StringRecord =
                record.iter().map(|cell| cell.strip_prefix(TEXT_MARK).unwrap_or(cell)).collect();
            cells.set_position(record.position().cloned());
            let row: Row = cells.deserialize(Some(&columns))?;
            if let Some(twin) = table.rows.insert(row.key(), row) {
                return Err(TableError::Twice(twin.title(game.about.name)));
            }
        }
        Ok(table)
    }

    pub(super) fn to_csv(&self) -> Vec<u8> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        let heading: Vec<String> = fields(&Row::default()).map(|(column, _)| column).collect();
        let lines =
            self.rows.values().map(|row| fields(row).map(|(_, value)| cell(value)).collect());
        for line in std::iter::once(heading).chain(lines) {
            writer.write_record(&line).expect("rows of one length go into memory");
        }
        writer.into_inner().expect("memory takes every write")
    }
}

fn fields(row: &Row) -> impl Iterator<Item = (String, Value)> + use<> {
    match serde_json::to_value(row) {
        Ok(Value::Object(fields)) => fields.into_iter(),
        _ => unreachable!("a row is a struct of plain fields"),
    }
}

fn cell(value: Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) if could_be_formula(&text) => format!("{TEXT_MARK}{text}"),
        Value::String(text) => text,
        number => number.to_string(),
    }
}

/// Options begin with a dash and must stay as they are typed. They can call nothing.
fn could_be_formula(text: &str) -> bool {
    let is_inert = text.chars().all(|found| found.is_ascii_alphanumeric() || "- ,".contains(found));
    text.starts_with(['=', '+', '@', '\t', '\r', TEXT_MARK]) || (text.starts_with('-') && !is_inert)
}
