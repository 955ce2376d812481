//! Reading the cells and numbers in a move as a person types it.

use perebor_game::input::{InputError, Size, cell_name, parse_cell_name, whole_number};

/// A row, counted from the top, and a column.
type Cell = (usize, usize);

/// Refuses a move for the rule that it breaks, unless that holds.
pub(crate) fn require(holds: bool, rule: impl FnOnce() -> String) -> Result<(), InputError> {
    if holds { Ok(()) } else { Err(InputError::invalid(rule())) }
}

/// The error for a text that is no move in any position. `form` says what one is.
pub(crate) fn expected(form: &str) -> InputError {
    InputError::invalid(format!("a move is {form}"))
}

/// One or more cells, with dashes, colons, spaces or nothing between them.
pub(crate) fn cells(size: Size, typed: &str, form: &str) -> Result<Vec<Cell>, InputError> {
    let is_gap = |found: char| found.is_whitespace() || "-‐‑–—−:".contains(found);
    let typed: String = typed.to_lowercase().chars().map(latin).collect();
    let (mut rest, mut cells) = (typed.trim(), Vec::new());
    loop {
        let number = rest.trim_start_matches(|found: char| found.is_ascii_lowercase());
        let after = number.trim_start_matches(|found: char| found.is_ascii_digit());
        let (letters, digits) = (rest.len() - number.len(), number.len() - after.len());
        if !(1..=2).contains(&letters) || !(1..=4).contains(&digits) || number.starts_with('0') {
            return Err(expected(form));
        }
        let name = &rest[..letters + digits];
        cells.push(parse_cell_name(size, name).ok_or_else(|| off_the_board(size, name))?);
        if after.is_empty() {
            return Ok(cells);
        }
        rest = after.trim_start_matches(is_gap);
    }
}

/// Exactly one cell.
pub(crate) fn cell(size: Size, typed: &str, form: &str) -> Result<Cell, InputError> {
    match cells(size, typed, form)?[..] {
        [cell] => Ok(cell),
        _ => Err(expected(form)),
    }
}

/// Two whole numbers with a sign between them. One that is too large to hold saturates.
pub(crate) fn numbers(typed: &str, sign: char, form: &str) -> Result<[usize; 2], InputError> {
    let both = typed
        .split_once(sign)
        .and_then(|(one, other)| Some([whole_number(one)?, whole_number(other)?]));
    both.ok_or_else(|| expected(form))
}

pub(crate) fn name(size: Size, (row, column): Cell) -> String {
    cell_name(size, row, column)
}

pub(crate) fn share_a_side(one: Cell, other: Cell) -> bool {
    one.0.abs_diff(other.0) + one.1.abs_diff(other.1) == 1
}

/// The Latin letter that a Cyrillic one looks like, as a grid's marks are read.
fn latin(letter: char) -> char {
    let mut pairs = "авсенкмортх".chars().zip("abcehkmoptx".chars());
    pairs.find(|&(cyrillic, _)| cyrillic == letter).map_or(letter, |(_, latin)| latin)
}

fn off_the_board(size: Size, name: &str) -> InputError {
    InputError::invalid(if size.area() == 0 {
        format!("{name} is off the board, which has no place to move")
    } else {
        let corner = cell_name(size, 0, size.columns - 1);
        format!("{name} is off the board, which runs from a1 to {corner}")
    })
}
