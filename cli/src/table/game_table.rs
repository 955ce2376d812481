//! The table of one game, and its CSV form.

use std::collections::{BTreeMap, BTreeSet};

use csv::{ErrorKind, StringRecord};
use perebor_check::table::{self, COLUMNS, Sheet, TEXT_MARK};
use perebor_solver::Ruleset;
use serde_json::Value;

use super::kept_rules;
use super::row::{Row, RowKey};

#[derive(Debug, thiserror::Error)]
pub(super) enum TableError {
    #[error(transparent)]
    Sheet(#[from] table::TableError),
    #[error("line {line}, column {column}: {cause}")]
    Cell { line: u64, column: String, cause: String },
    #[error("it has two rows for {0}")]
    Twice(String),
}

pub(super) struct GameTable {
    pub(super) game: Ruleset,
    pub(super) rows: BTreeMap<RowKey, Row>,
    /// The certificates that rows name, and that are not in the folder.
    pub(super) absent: BTreeSet<String>,
    /// The certificates that the checker in Lean is recorded to have accepted.
    pub(super) checked_in_lean: BTreeSet<String>,
    /// The pages of strategies that the folder has for its rows.
    pub(super) strategies: BTreeSet<String>,
    extra: ExtraColumns,
}

/// Columns that a user added. They are kept, and go into no export.
#[derive(Default)]
struct ExtraColumns {
    headings: Vec<String>,
    cells: BTreeMap<RowKey, Vec<String>>,
}

impl GameTable {
    pub(super) fn new(game: Ruleset) -> Self {
        Self {
            game,
            rows: BTreeMap::new(),
            absent: BTreeSet::new(),
            checked_in_lean: BTreeSet::new(),
            strategies: BTreeSet::new(),
            extra: ExtraColumns::default(),
        }
    }

    pub(super) fn name(&self) -> &str {
        self.game.name()
    }

    /// What its files are called, without the extension.
    pub(super) fn stem(&self) -> String {
        kept_rules::stem(&self.game)
    }

    /// Whether a row is certified, and a reader of the folder cannot check it.
    pub(super) fn lacks_proof(&self, row: &Row) -> bool {
        row.certificate.as_ref().is_some_and(|path| self.absent.contains(path))
    }

    pub(super) fn is_checked_in_lean(&self, row: &Row) -> bool {
        row.certificate.as_ref().is_some_and(|path| self.checked_in_lean.contains(path))
    }

    /// The rows under each set of options.
    pub(super) fn variants(&self) -> BTreeMap<&str, Vec<&Row>> {
        let mut variants: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for row in self.rows.values() {
            variants.entry(&*row.options).or_default().push(row);
        }
        variants
    }

    pub(super) fn extra_columns(&self) -> &[String] {
        &self.extra.headings
    }

    /// Takes what a spreadsheet or pandas makes of the file too.
    pub(super) fn read(game: Ruleset, bytes: &[u8]) -> Result<Self, TableError> {
        let sheet = table::read(bytes)?;
        let extra: Vec<usize> =
            (0..sheet.header.len()).filter(|&column| is_users(&sheet, column)).collect();
        let extra_of = |record: &StringRecord| -> Vec<String> {
            extra.iter().map(|&column| record[column].to_owned()).collect()
        };
        let mut table = Self::new(game);
        table.extra.headings = extra_of(&sheet.header);
        for record in sheet.records {
            let row = read_row(&sheet.header, &record)?;
            if !extra.is_empty() {
                table.extra.cells.insert(row.key(), extra_of(&record));
            }
            if let Some(twin) = table.rows.insert(row.key(), row) {
                return Err(TableError::Twice(twin.title(table.name())));
            }
        }
        Ok(table)
    }

    /// `false` for a size such as `1.0`, which is read as a spreadsheet's spelling of another.
    pub(super) fn reads_back(game: &Ruleset, row: &Row) -> bool {
        let mut table = Self::new(game.clone());
        table.rows.insert(row.key(), row.clone());
        Self::read(game.clone(), &table.to_csv()).is_ok_and(|read| read.rows == table.rows)
    }

    pub(super) fn to_csv(&self) -> Vec<u8> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        let mut write = |ours: Vec<String>, extra: &[String]| {
            let extra = extra.iter().map(|text| cell(text.as_str().into()));
            writer
                .write_record(ours.into_iter().chain(extra))
                .expect("rows of one length go into memory");
        };
        write(fields(&Row::default()).map(|(column, _)| column).collect(), &self.extra.headings);
        let blank = vec![String::new(); self.extra.headings.len()];
        for (key, row) in &self.rows {
            let cells = fields(row).map(|(_, value)| cell(value)).collect();
            write(cells, self.extra.cells.get(key).unwrap_or(&blank));
        }
        writer.into_inner().expect("memory takes every write")
    }
}

/// Not one of ours, and not a column with no name that is blank or numbers the rows, as pandas'
/// index does.
fn is_users(sheet: &Sheet, column: usize) -> bool {
    let heading = &sheet.header[column];
    let is_unnamed = heading.is_empty() || heading.starts_with("Unnamed: ");
    let is_index = |record: &StringRecord| record[column].bytes().all(|byte| byte.is_ascii_digit());
    !(COLUMNS.contains(&heading) || (is_unnamed && sheet.records.iter().all(is_index)))
}

fn read_row(header: &StringRecord, record: &StringRecord) -> Result<Row, TableError> {
    record.deserialize(Some(header)).map_err(|error| {
        let (field, cause) = match error.kind() {
            ErrorKind::Deserialize { err, .. } => (err.field(), err.kind().to_string()),
            _ => (None, error.to_string()),
        };
        // serde names no field for a word that is not a variant, and only the status has variants.
        let column = field.and_then(|field| header.get(field as usize)).unwrap_or("status");
        let cause = cause.escape_debug().to_string();
        TableError::Cell { line: table::line(record), column: column.to_owned(), cause }
    })
}

fn fields(row: &Row) -> impl Iterator<Item = (String, Value)> + use<> {
    match serde_json::to_value(row) {
        Ok(Value::Object(fields)) => fields.into_iter(),
        _ => unreachable!("a row is a struct of plain fields"),
    }
}

/// A cell that no spreadsheet takes for a formula.
pub(crate) fn cell(value: Value) -> String {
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
