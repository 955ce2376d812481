//! Encodings, line ends, comments and spaces.

use super::InputError;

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

/// The characters that count, with their places: comments and spaces are dropped, and every
/// kind of line end becomes `'\n'`. The ellipsis that editors make of three dots is three dots.
pub fn visible_chars(text: &str) -> Vec<(char, Place)> {
    let mut visible = Vec::new();
    let mut place = Place::START;
    let mut in_comment = false;
    let mut chars = text.trim_start_matches('\u{feff}').chars().peekable();
    while let Some(found) = chars.next() {
        match found {
            '\r' if chars.peek() == Some(&'\n') => continue,
            '\r' | '\n' | '\u{85}' | '\u{2028}' | '\u{2029}' => {
                visible.push(('\n', place));
                (place, in_comment) = (Place { line: place.line + 1, column: 1 }, false);
                continue;
            }
            ';' => in_comment = true,
            _ if in_comment || is_blank(found) => {}
            '…' => visible.extend([('.', place); 3]),
            _ => visible.push((found, place)),
        }
        place.column += 1;
    }
    visible
}

/// Spaces, the invisible characters that copying leaves behind, and DOS's end-of-file mark.
fn is_blank(found: char) -> bool {
    found.is_whitespace()
        || matches!(found, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{1a}')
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
