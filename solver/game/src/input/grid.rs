//! Grids of marks, and the names of their cells.

use super::rows::{self, BlankLines};
use super::{InputError, Place, Size};

/// A rectangular grid as it was typed. Row 0 is the top.
#[derive(Debug, Clone)]
pub struct Grid {
    size: Size,
    cells: Vec<(char, Place)>,
}

impl Grid {
    /// Reads rows parted by `/`, `|` or line ends. `marks` lists the marks allowed, letters in upper
    /// case; they may be typed in either case, or as the Cyrillic letters that look the same.
    ///
    /// Spaces, commas, semicolons or tabs may part the cells, and a spreadsheet may leave every
    /// `.` out. A text that could be two positions, or two different grids, is refused.
    pub fn parse(text: &str, marks: &str, limit: Size) -> Result<Self, InputError> {
        Self::of_rows(&rows::read(text, marks, BlankLines::MayPartPositions)?, limit)
    }

    /// The same, for a game in which two positions, one above the other, are never a legal one.
    #[doc(hidden)]
    pub fn parse_across_blank_lines(
        text: &str,
        marks: &str,
        limit: Size,
    ) -> Result<Self, InputError> {
        Self::of_rows(&rows::read(text, marks, BlankLines::MeanNothing)?, limit)
    }

    fn of_rows(rows: &[Vec<(char, Place)>], limit: Size) -> Result<Self, InputError> {
        let size = Size::new(rows.len(), rows.first().map_or(0, Vec::len));
        if let Some(index) = rows.iter().position(|row| row.len() != size.columns) {
            return Err(ragged(&rows[index], size.rows - index, size.columns));
        }
        Ok(Self { size: size.within(limit)?, cells: rows.concat() })
    }

    /// Its rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The mark in a cell. Row 0 is the top one.
    pub fn mark(&self, row: usize, column: usize) -> char {
        self.cells[row * self.size.columns + column].0
    }

    /// The marks row by row.
    pub fn marks(&self) -> impl Iterator<Item = char> {
        self.cells.iter().map(|&(mark, _)| mark)
    }

    /// An error that points at a cell's place in the text.
    pub fn error_at(&self, row: usize, column: usize, reason: impl Into<String>) -> InputError {
        InputError::at(self.cells[row * self.size.columns + column].1, reason)
    }

    /// The normal form of a grid: its rows parted by `/`.
    pub fn render(size: Size, mark: impl Fn(usize, usize) -> char) -> String {
        let mut text = String::with_capacity(size.area() + size.rows);
        for row in 0..size.rows {
            text.extend((row > 0).then_some('/'));
            text.extend((0..size.columns).map(|column| mark(row, column)));
        }
        text
    }
}

/// `label` is the row's number in the names of its cells.
fn ragged(row: &[(char, Place)], label: usize, columns: usize) -> InputError {
    let last = row[row.len() - 1].1;
    let place =
        row.get(columns).map_or(Place { column: last.column + 1, ..last }, |&(_, place)| place);
    let cells = if row.len() == 1 { "cell" } else { "cells" };
    let reason = format!("row {label} has {} {cells}, but the top row has {columns}", row.len());
    InputError::at(place, reason)
}

/// A cell's name as in chess, where `a1` is the bottom left. After `z` come `aa`, `ab` and so on.
pub fn cell_name(size: Size, row: usize, column: usize) -> String {
    let letter = |index: usize| char::from(b'a' + (index % 26) as u8);
    let prefix = (column >= 26).then(|| letter(column / 26 - 1));
    format!("{}{}{}", String::from_iter(prefix), letter(column), size.rows - row)
}

/// The row and column of a named cell.
pub fn parse_cell_name(size: Size, name: &str) -> Option<(usize, usize)> {
    let (letters, digits) = name.split_at(name.find(|found: char| found.is_ascii_digit())?);
    let index = |letter: u8| usize::from(letter.to_ascii_lowercase().wrapping_sub(b'a'));
    let column = match *letters.as_bytes() {
        [letter] => index(letter),
        [prefix, letter] => 26 * (index(prefix) + 1) + index(letter),
        _ => return None,
    };
    let row = size.rows.checked_sub(digits.parse().ok()?)?;
    let is_inside = row < size.rows && column < size.columns;
    (is_inside && cell_name(size, row, column).eq_ignore_ascii_case(name)).then_some((row, column))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<String, String> {
        let grid = Grid::parse(text, ".#AB", Size::square(4)).map_err(|error| error.to_string())?;
        Ok(Grid::render(grid.size(), |row, column| grid.mark(row, column)))
    }

    #[test]
    fn layouts_of_one_grid_agree() {
        for text in
            ["A../.#B", "\u{feff}a . .\r\n\r\n. # b ; end\r\n", "А../\n.#В/", "; top\rA..\r.#B"]
        {
            assert_eq!(parse(text).as_deref(), Ok("A../.#B"), "{text:?}");
        }
    }

    #[test]
    fn faults_name_their_place() {
        assert!(parse("...\n\n.?.").unwrap_err().starts_with("line 3, column 2: unknown mark '?'"));
        assert!(parse(".../..").unwrap_err().starts_with("line 1, column 7: row 1 has 2 cells"));
        assert!(parse("..\n...").unwrap_err().starts_with("line 2, column 3: row 1 has 3 cells"));
        assert!(parse(".....").unwrap_err().contains("limit of 4x4"));
    }

    #[test]
    fn cells_are_named_as_in_chess() {
        let size = Size::new(3, 30);
        assert_eq!(cell_name(size, 2, 0), "a1");
        assert_eq!(cell_name(size, 0, 27), "ab3");
        assert_eq!(parse_cell_name(size, "AB3"), Some((0, 27)));
    }
}
