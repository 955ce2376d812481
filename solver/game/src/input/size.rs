//! Numbers, board sizes and sums of them.

use super::separator::COMMENT_FORM;
use super::{InputError, visible_chars};

/// Rows by columns.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size {
    /// The height.
    pub rows: usize,
    /// The width.
    pub columns: usize,
}

/// The Latin and the Cyrillic letter, the multiplication signs and the asterisk.
const TIMES: [char; 8] = ['x', 'X', 'х', 'Х', '×', '✕', '⨯', '*'];

impl Size {
    /// So many rows and columns.
    #[inline]
    pub const fn new(rows: usize, columns: usize) -> Self {
        Self { rows, columns }
    }

    /// As many rows as columns.
    #[inline]
    pub const fn square(side: usize) -> Self {
        Self::new(side, side)
    }

    /// Reads `4x5`, or `4` for a square. No side may be 0 or past the limit's.
    pub fn parse(text: &str, limit: Self) -> Result<Self, InputError> {
        let refuse =
            || bad_size(text, "rows by columns such as 4x5, or one number, each at least 1");
        let cleaned = without_comments(text);
        let (rows, columns) = cleaned.split_once(TIMES).unwrap_or((&cleaned, &cleaned));
        let side = |digits| whole_number(digits).filter(|&side| side > 0).ok_or_else(refuse);
        Self::new(side(rows)?, side(columns)?)
            .within(limit)
            .map_err(|_| InputError::too_large(cleaned.trim(), limit))
    }

    /// Reads `4xN` or `Nx4`, and gives the number. `None` if neither side is the letter.
    #[doc(hidden)]
    pub fn parse_one_side(text: &str, limit: usize) -> Result<Option<usize>, InputError> {
        let is_letter = |side: &str| side.trim().eq_ignore_ascii_case("n");
        let cleaned = without_comments(text);
        let number = match cleaned.split_once(TIMES) {
            Some((number, letter)) if is_letter(letter) => number,
            Some((letter, number)) if is_letter(letter) => number,
            _ => return Ok(None),
        };
        match whole_number(number) {
            Some(side) if side > limit => {
                Err(InputError::too_large(cleaned.trim(), format!("{limit}xN")))
            }
            Some(side @ 1..) => Ok(Some(side)),
            _ => Err(bad_size(text, "a number of rows by the letter N, such as 4xN")),
        }
    }

    /// The same size, or an error if it is past the limit.
    pub fn within(self, limit: Self) -> Result<Self, InputError> {
        if self.rows > limit.rows || self.columns > limit.columns {
            return Err(InputError::too_large(self, limit));
        }
        Ok(self)
    }

    /// The number of cells.
    #[inline]
    pub fn area(self) -> usize {
        self.rows * self.columns
    }
}

impl std::fmt::Display for Size {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{}x{}", self.rows, self.columns)
    }
}

/// Reads a whole number from 0 to `limit`.
pub fn parse_number(text: &str, limit: usize) -> Result<usize, InputError> {
    let cleaned = without_comments(text);
    match whole_number(&cleaned) {
        Some(number) if number <= limit => Ok(number),
        Some(_) => Err(InputError::too_large(cleaned.trim(), limit)),
        None => Err(bad_size(text, "a whole number")),
    }
}

/// Reads `A+B+...`, each term by `term`.
pub fn parse_sum<T>(
    text: &str,
    term: impl FnMut(&str) -> Result<T, InputError>,
) -> Result<Vec<T>, InputError> {
    let cleaned = without_comments(text);
    if cleaned.split('+').any(|term| term.trim().is_empty()) {
        return Err(bad_size(text, "terms with a + between them, such as 3+5"));
    }
    cleaned.split('+').map(term).collect()
}

/// Drops comments, and keeps one space wherever there was a gap: `4 5` must not read as 45.
/// The quotes and the empty cells that a spreadsheet puts around a size go too.
fn without_comments(text: &str) -> String {
    let mut cleaned = String::new();
    let mut next_column = 1;
    for (found, place) in visible_chars(text) {
        if found == '\n' || place.column != next_column {
            cleaned.push(' ');
        }
        cleaned.extend((found != '\n').then_some(found));
        next_column = place.column + 1;
    }
    cleaned.trim_end_matches([' ', ',', ';', '"']).trim_start_matches([' ', '"']).to_owned()
}

/// A number too large to hold saturates, so that it is refused as past the limit.
#[doc(hidden)]
pub fn whole_number(text: &str) -> Option<usize> {
    let digits = text.trim();
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| digits.parse().unwrap_or(usize::MAX))
}

fn bad_size(text: &str, expected: &'static str) -> InputError {
    let shown: String = text.trim().chars().take(40).collect();
    if without_comments(text).contains(';') {
        return InputError::invalid(format!(
            "cannot read the size {shown:?}: what follows the ; could be a part of it or a comment; \
             expected {expected} {COMMENT_FORM}"
        ));
    }
    InputError::Size { text: shown, expected }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIMIT: Size = Size::square(16);

    #[test]
    fn sizes_are_read_as_people_type_them() {
        for text in [
            "4x5",
            "4X5",
            "4×5",
            "4*5",
            "4х5",
            "4Х5",
            " 4 x 5 ",
            "\u{feff}04x5\r\n",
            "4\u{a0}x\u{a0}5",
            "4x5 ; 20 cells",
            "4x5;note",
            "\"4x5\";;",
        ] {
            assert_eq!(Size::parse(text, LIMIT), Ok(Size::new(4, 5)), "{text}");
        }
        assert_eq!(Size::parse("7", LIMIT), Ok(Size::square(7)));
    }

    #[test]
    fn doubtful_sizes_are_refused() {
        for text in ["", "x", "4x", "0x3", "1 2", "1\n2", "-4", "4x5x6", "4.5", "+4", "4,5"] {
            assert!(matches!(Size::parse(text, LIMIT), Err(InputError::Size { .. })), "{text}");
        }
        for text in ["4;5", "4x5; 6x7"] {
            assert!(Size::parse(text, LIMIT).unwrap_err().to_string().contains("or a comment"));
        }
        for text in ["17", "3x99999999999999999999999"] {
            assert!(Size::parse(text, LIMIT).unwrap_err().to_string().ends_with("limit of 16x16"));
        }
    }

    #[test]
    fn sums_need_every_term() {
        let heaps = |text| parse_sum(text, |term| parse_number(term, 99));
        assert_eq!(heaps("3 + 0+12"), Ok(vec![3, 0, 12]));
        assert!(heaps("3++4").is_err());
    }
}
