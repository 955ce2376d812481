//! Strict parsers of the normal form in which a claim gives its size or position.

use std::ops::RangeInclusive;

use crate::{Fault, Setup};

/// The fault of a claim that names no position.
pub(crate) fn invalid(reason: impl Into<String>) -> Fault {
    Fault::Setup(reason.into())
}

/// Refuses a claim about another game, which these rules would prove under a false name.
pub(crate) fn require_game(setup: &Setup, name: &str) -> Result<(), Fault> {
    if setup.game == name {
        return Ok(());
    }
    Err(invalid(format!("these are the rules of {name}, not of {:?}", setup.game)))
}

/// Refuses every flag but the allowed ones, which are named as typed: `"--misere"`.
pub(crate) fn allow_options(setup: &Setup, allowed: &[&str]) -> Result<(), Fault> {
    match setup.options.flags().find(|(flag, _)| !allowed.contains(flag)) {
        Some((flag, _)) => Err(invalid(format!("{:?} has no option {flag}", setup.game))),
        None => Ok(()),
    }
}

/// A decimal number in the range, with no sign and no leading zero.
pub(crate) fn number(text: &str, range: RangeInclusive<usize>) -> Result<usize, Fault> {
    text.parse().ok().filter(|value| range.contains(value) && value.to_string() == text).ok_or_else(
        || invalid(format!("{text:?} is not a number from {} to {}", range.start(), range.end())),
    )
}

/// A size such as `4x5`, as rows and columns. Each is at least 1.
pub(crate) fn size(
    text: &str,
    most_rows: usize,
    most_columns: usize,
) -> Result<(usize, usize), Fault> {
    let (rows, columns) = text
        .split_once('x')
        .ok_or_else(|| invalid(format!("{text:?} is not a size such as 4x5")))?;
    Ok((number(rows, 1..=most_rows)?, number(columns, 1..=most_columns)?))
}

/// A grid such as `..#/...`, with at least one cell. Row 0 is the top one, typed first.
pub(crate) struct Grid<'a> {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    lines: Vec<&'a [u8]>,
}

impl<'a> Grid<'a> {
    /// Reads rows of equal length, made of the ASCII characters in `alphabet`.
    pub(crate) fn parse(
        text: &'a str,
        alphabet: &str,
        most_rows: usize,
        most_columns: usize,
    ) -> Result<Self, Fault> {
        if let Some(stray) = text.chars().find(|&mark| mark != '/' && !alphabet.contains(mark)) {
            return Err(invalid(format!("a grid of {alphabet:?} cannot hold {stray:?}")));
        }
        let lines: Vec<_> = text.split('/').map(str::as_bytes).collect();
        let (rows, columns) = (lines.len(), lines[0].len());
        if columns == 0 || lines.iter().any(|line| line.len() != columns) {
            return Err(invalid("the rows of a grid must be equally long, and not empty"));
        }
        if rows > most_rows || columns > most_columns {
            return Err(invalid(format!("the grid is larger than {most_rows}x{most_columns}")));
        }
        Ok(Self { rows, columns, lines })
    }

    /// The row and column of every cell that holds `mark`, in the order typed.
    pub(crate) fn cells(&self, mark: u8) -> impl Iterator<Item = (usize, usize)> {
        self.lines.iter().enumerate().flat_map(move |(row, line)| {
            (0..line.len()).filter(move |&column| line[column] == mark).map(move |c| (row, c))
        })
    }
}
