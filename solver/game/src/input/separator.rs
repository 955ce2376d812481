//! The commas, semicolons or tabs that a spreadsheet puts between cells.

use super::text::{Line, Typed};
use super::{InputError, Place};

pub(super) const COMMENT_FORM: &str = "(a comment is a ; and then a space and words)";
pub(super) const EMPTY_AMONG_DOTS: &str = "a cell is missing, and could be a free cell or a stray \
    separator; write '.' in every free cell, and remove empty rows and columns";

/// What stands between two separators.
pub(super) struct Field<'a> {
    chars: &'a [Typed],
    pub(super) place: Place,
}

impl<'a> Field<'a> {
    pub(super) fn words(&self) -> impl Iterator<Item = &'a [Typed]> + use<'a> {
        self.chars.split(|(found, _)| found.is_whitespace()).filter(|word| !word.is_empty())
    }

    pub(super) fn marks(&self) -> impl Iterator<Item = Typed> + use<'a> {
        self.words().flatten().copied()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.words().next().is_none()
    }
}

/// The one separator of a text. Beside commas or semicolons, a tab is a space.
pub(super) fn of(lines: &[Line], example: &str) -> Result<Option<char>, InputError> {
    let chars = || lines.iter().flat_map(|line| &line.chars);
    let mut separators = chars().filter(|(found, _)| matches!(found, ',' | ';'));
    let Some(&(first, _)) = separators.next() else {
        return Ok(chars().any(|&(found, _)| found == '\t').then_some('\t'));
    };
    match separators.find(|&&(found, _)| found != first) {
        Some(&(_, place)) => Err(InputError::at(
            place,
            format!(
                "commas and semicolons are mixed; use one kind, as in {example} {COMMENT_FORM}"
            ),
        )),
        None => Ok(Some(first)),
    }
}

/// There is always one more field than separators.
pub(super) fn fields(chars: &[Typed], separator: Option<char>) -> Vec<Field<'_>> {
    let mut start = 0_usize;
    let field = |field: &'_ [Typed]| {
        let after = |&(_, place): &Typed| Place { column: place.column + 1, ..place };
        let place = chars.get(start).map(|&(_, place)| place).or_else(|| chars.last().map(after));
        let range = start..start + field.len();
        start = range.end + 1;
        Field { chars: &chars[range], place: place.unwrap_or(Place::START) }
    };
    chars.split(|&(found, _)| Some(found) == separator).map(field).collect()
}
