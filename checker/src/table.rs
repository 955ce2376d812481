//! Reads a `GAME.csv` as `perebor table` wrote it, or as a spreadsheet or pandas saved it again.
//!
//! Both programs read tables through [`read`], so they never disagree on what a row says.
//! No check of a certificate uses this module, and it is no part of the stable interface.

use csv::{Position, ReaderBuilder, StringRecord};

/// The columns that `perebor table` writes, in order.
pub const COLUMNS: [&str; 19] = [
    "size",
    "options",
    "winner",
    "status",
    "value",
    "value_kind",
    "move",
    "winning_moves",
    "engine",
    "nodes",
    "cpu_seconds",
    "version",
    "machine",
    "certificate",
    "certificate_bytes",
    "sha256",
    "rebuild",
    "sample_game",
    "remarks",
];
/// The columns that make a file a table.
pub const REQUIRED_COLUMNS: [&str; 5] = ["size", "options", "winner", "status", "certificate"];
/// Put before a cell, this makes a spreadsheet show it as text.
pub const TEXT_MARK: char = '\'';

const SEPARATORS: [u8; 3] = *b",;\t";

/// The cells of a table, in the form in which `perebor table` means them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sheet {
    /// Each of [`COLUMNS`] is spelled as it is there. Other headings stay as they are, and may
    /// be empty or repeated.
    pub header: StringRecord,
    /// The rows that are not blank. Each is as long as the header, and has the position of its
    /// first line in the file.
    pub records: Vec<StringRecord>,
}

/// Why a file is not a readable table. Lines are counted from 1.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum TableError {
    #[error("line {line} is not UTF-8 text; save the file as CSV in UTF-8")]
    NotUtf8 { line: u64 },
    #[error("it has no column {column} in its header, line {line}")]
    NoColumn { line: u64, column: &'static str },
    #[error("it has the column {column} twice in its header, line {line}")]
    DoubledColumn { line: u64, column: &'static str },
    #[error("line {line} has {cells} cells, and the header has {columns}")]
    Ragged { line: u64, cells: usize, columns: usize },
    #[error("line {line} opens a quotation mark that is never closed")]
    OpenQuote { line: u64 },
    #[error("line {line}, column {column}: {cell:?} {cause}")]
    Number { line: u64, column: &'static str, cell: String, cause: BadNumber },
}

/// Why a cell does not give its number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum BadNumber {
    #[error("has lost digits to scientific notation; import the column as text")]
    LostDigits,
    #[error("could be a decimal or have its thousands marked; write it in digits alone")]
    Ambiguous,
    #[error("is not a whole number")]
    NotWhole,
    #[error("is not a number")]
    NotANumber,
}

/// Reads the bytes of a `GAME.csv`.
pub fn read(bytes: &[u8]) -> Result<Sheet, TableError> {
    let text = str::from_utf8(bytes).map_err(|error| TableError::NotUtf8 {
        line: 1 + line_ends(&bytes[..error.valid_up_to()]),
    })?;
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let text = after_separator_line(text);
    let known_columns = |separator: &u8| {
        let header = rows(text, *separator).next().and_then(Result::ok).unwrap_or_default();
        header.iter().filter_map(known_column).count()
    };
    let separator = SEPARATORS.into_iter().max_by_key(known_columns).unwrap_or(b',');
    let mut rows = rows(text, separator);
    let header = read_header(&rows.next().transpose()?.unwrap_or_default())?;
    let records = rows.map(|row| read_record(&header, &row?)).collect::<Result<_, _>>()?;
    Ok(Sheet { header, records })
}

/// The line of the file on which a record of a [`Sheet`] begins.
pub fn line(record: &StringRecord) -> u64 {
    record.position().map_or(1, Position::line)
}

/// Leaves out a first line such as `sep=;`, but not its line end, which still counts.
fn after_separator_line(text: &str) -> &str {
    let (first, rest) = text.split_at(text.find(['\r', '\n']).unwrap_or(text.len()));
    let start = first.trim_start_matches('"').get(..4);
    if start.is_some_and(|start| start.eq_ignore_ascii_case("sep=")) { rest } else { text }
}

/// The rows that are not blank, with their cells trimmed.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = Result<StringRecord, TableError>> {
    let bytes = text.as_bytes();
    let mut reader = ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(bytes);
    let (mut start, mut line) = (0, 1);
    let all = std::iter::from_fn(move || {
        let mut row = StringRecord::new();
        // The reader's own count of lines misses blank ones and lags behind CR LF.
        let from = reader.position().byte() as usize;
        let from = from + bytes[from..].iter().take_while(|byte| b"\r\n".contains(byte)).count();
        line += line_ends(&bytes[start..from]);
        start = from;
        match reader.read_record(&mut row) {
            Ok(true) => {}
            Ok(false) => return None,
            Err(_) => return Some(Err(TableError::NotUtf8 { line })),
        }
        // An open quotation would take the rows below it for one cell.
        let written = &bytes[from..reader.position().byte() as usize];
        let quotes = written.iter().filter(|&&byte| byte == b'"').count();
        if quotes % 2 == 1 && row.as_slice().contains(['\r', '\n']) {
            return Some(Err(TableError::OpenQuote { line }));
        }
        row.trim();
        let mut position = Position::new();
        position.set_line(line);
        row.set_position(Some(position));
        Some(Ok(row))
    });
    all.filter(|row| !row.as_ref().is_ok_and(|row| row.as_slice().is_empty()))
}

/// A line ends with LF, CR LF or CR.
fn line_ends(bytes: &[u8]) -> u64 {
    let marks = bytes.iter().filter(|byte| b"\r\n".contains(byte)).count();
    (marks - bytes.windows(2).filter(|pair| pair == b"\r\n").count()) as u64
}

fn known_column(heading: &str) -> Option<&'static str> {
    COLUMNS.into_iter().find(|column| column.eq_ignore_ascii_case(unmarked(heading)))
}

fn unmarked(cell: &str) -> &str {
    cell.strip_prefix(TEXT_MARK).unwrap_or(cell)
}

fn read_header(row: &StringRecord) -> Result<StringRecord, TableError> {
    let header: StringRecord =
        row.iter().map(|heading| known_column(heading).unwrap_or(heading)).collect();
    let count = |column: &str| header.iter().filter(|&heading| heading == column).count();
    if let Some(column) = REQUIRED_COLUMNS.into_iter().find(|column| count(column) == 0) {
        return Err(TableError::NoColumn { line: line(row), column });
    }
    if let Some(column) = COLUMNS.into_iter().find(|column| count(column) > 1) {
        return Err(TableError::DoubledColumn { line: line(row), column });
    }
    Ok(header)
}

fn read_record(header: &StringRecord, row: &StringRecord) -> Result<StringRecord, TableError> {
    let line = line(row);
    if row.len() != header.len() {
        return Err(TableError::Ragged { line, cells: row.len(), columns: header.len() });
    }
    let mut record = StringRecord::new();
    for (heading, cell) in header.iter().zip(row.iter().map(unmarked)) {
        match known_column(heading).filter(|_| !cell.is_empty()) {
            Some(column) => record.push_field(&read_cell(column, cell).map_err(|cause| {
                TableError::Number { line, column, cell: cell.to_owned(), cause }
            })?),
            None => record.push_field(cell),
        }
    }
    record.set_position(row.position().cloned());
    Ok(record)
}

fn read_cell(column: &str, cell: &str) -> Result<String, BadNumber> {
    match column {
        "value" | "nodes" | "certificate_bytes" => whole_number(cell).map(str::to_owned),
        // Most sizes, such as `4x5`, are no numbers, and a comma in one is no decimal mark.
        "size" if cell.starts_with(|first: char| first.is_ascii_digit()) => {
            let is_number = cell.parse::<f64>().is_ok();
            if is_number { whole_number(cell) } else { Ok(cell) }.map(str::to_owned)
        }
        "cpu_seconds" => decimal(cell).ok_or(BadNumber::NotANumber),
        _ => Ok(cell.to_owned()),
    }
}

/// The cell with a point for its decimal mark, if it is a number.
fn decimal(cell: &str) -> Option<String> {
    let number = cell.replace(',', ".");
    number.parse().is_ok_and(f64::is_finite).then_some(number)
}

/// The digits of `3`, `3.0` or `-3,00`.
fn whole_number(cell: &str) -> Result<&str, BadNumber> {
    let (whole, fraction) = cell.split_once(['.', ',']).unwrap_or((cell, ""));
    let digits = whole.strip_prefix('-').unwrap_or(whole);
    if cell.contains(['e', 'E']) && decimal(cell).is_some() {
        Err(BadNumber::LostDigits)
    } else if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        Err(BadNumber::NotWhole)
    } else if fraction.len() == 3 && digits.len() <= 3 && digits != "0" {
        Err(BadNumber::Ambiguous)
    } else if fraction.bytes().all(|byte| byte == b'0') {
        Ok(whole)
    } else {
        Err(BadNumber::NotWhole)
    }
}
