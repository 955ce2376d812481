//! Encodings, line ends, comments and spaces.

use super::InputError;
use super::comment::Comments;

/// A place in a text, counted from 1 in lines and characters.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Place {
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
}

impl Place {
    /// The first character of a text.
    pub const START: Self = Self { line: 1, column: 1 };
}

impl std::fmt::Display for Place {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "line {}, column {}", self.line, self.column)
    }
}

/// The text of a file in UTF-8 or UTF-16, with or without a byte order mark.
///
/// Bytes that are not UTF-8 become U+FFFD, so a comment in a legacy encoding does no harm, and
/// a stray byte elsewhere is reported at its place.
pub fn decode(bytes: &[u8]) -> Result<String, InputError> {
    let zeros_from = |start| bytes.iter().skip(start).step_by(2).filter(|&&byte| byte == 0).count();
    let unit: fn([u8; 2]) -> u16 = match bytes {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        _ if !bytes.contains(&0) => return Ok(String::from_utf8_lossy(bytes).into_owned()),
        _ if zeros_from(1) >= zeros_from(0) => u16::from_le_bytes,
        _ => u16::from_be_bytes,
    };
    let (pairs, odd_byte) = bytes.as_chunks::<2>();
    let units: Vec<u16> = pairs.iter().map(|&pair| unit(pair)).collect();
    String::from_utf16(&units)
        .ok()
        .filter(|text| odd_byte.is_empty() && !text.contains('\0'))
        .ok_or_else(|| InputError::invalid("the file is not text in UTF-8 or UTF-16"))
}

/// A character and where it was typed.
pub(super) type Typed = (char, Place);

/// A line without its comment. Every space but a tab is `' '`.
pub(super) struct Line {
    pub(super) chars: Vec<Typed>,
    pub(super) has_comment: bool,
    end: Place,
}

impl Line {
    /// A quote can only enclose a cell, since no mark or number has one in it.
    pub(super) fn drop_quotes(&mut self) {
        self.chars.retain(|&(found, _)| found != '"');
    }
}

/// The characters that count, with their places: comments and spaces are dropped, and every
/// kind of line end becomes `'\n'`. The ellipsis that editors make of three dots is three dots.
///
/// A `;` that may part numbers or cells, as in `1;3`, starts no comment and is kept.
pub fn visible_chars(text: &str) -> Vec<(char, Place)> {
    let mut visible = Vec::new();
    for line in lines(text, &is_number_or_cell) {
        visible.extend(line.chars.into_iter().filter(|(found, _)| !found.is_whitespace()));
        visible.push(('\n', line.end));
    }
    visible.pop();
    visible
}

pub(super) fn is_number_or_cell(found: char) -> bool {
    found.is_ascii_digit() || matches!(found, '.' | '#')
}

/// Every line, so at least one. `is_data` tells what a position is made of.
pub(super) fn lines(text: &str, is_data: &dyn Fn(char) -> bool) -> Vec<Line> {
    // Windows makes `\r\r\n` of a `\r\n` that is written as text.
    let text = text.trim_start_matches('\u{feff}').replace("\r\r\n", "\n").replace("\r\n", "\n");
    let typed = || text.split(['\r', '\n', '\u{85}', '\u{2028}', '\u{2029}']);
    let is_data = &|found| found == '…' || is_data(found);
    let mut comments = Comments { is_data, has_semicolon_cells: false };
    comments.has_semicolon_cells =
        typed().any(|line| line[..comments.start(line).unwrap_or(line.len())].contains(';'));
    typed().zip(1..).map(|(line, number)| read_line(line, number, comments.start(line))).collect()
}

fn read_line(typed: &str, line: usize, comment: Option<usize>) -> Line {
    let mut kept = &typed[..comment.unwrap_or(typed.len())];
    // Where free cells are written, the tabs before a comment are no cells.
    if comment.is_some() && kept.contains('.') {
        kept = kept.trim_end();
    }
    let mut chars = Vec::new();
    for (found, column) in kept.chars().zip(1..) {
        let place = Place { line, column };
        match found {
            '…' => chars.extend([('.', place); 3]),
            _ if is_invisible(found) => {}
            _ if found.is_whitespace() && found != '\t' => chars.push((' ', place)),
            _ => chars.push((found, place)),
        }
    }
    let end = Place { line, column: typed.chars().count() + 1 };
    Line { chars, has_comment: comment.is_some(), end }
}

/// What copying leaves behind, and DOS's end-of-file mark.
fn is_invisible(found: char) -> bool {
    matches!(found, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{1a}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn utf16_is_read_with_and_without_a_mark() {
        for text in ["\u{feff}.#\r\n..", ".#\r\n.."] {
            for bytes_of in [u16::to_le_bytes, u16::to_be_bytes] {
                let bytes: Vec<u8> = text.encode_utf16().flat_map(bytes_of).collect();
                assert_eq!(decode(&bytes).as_deref(), Ok(text));
            }
        }
        assert!(decode(&[0xff, 0xfe, b'.']).is_err());
    }

    #[test]
    fn places_count_the_dropped_characters() {
        let visible = visible_chars("\u{feff}; note\r\n  #");
        assert_eq!(visible.last(), Some(&('#', Place { line: 2, column: 3 })));
    }
}
