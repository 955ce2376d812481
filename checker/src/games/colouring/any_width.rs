//! The rules on every board: narrow, wide, or a family of widths. They extend [`Colouring`].

use std::ops::ControlFlow;

use super::super::ending::Ending;
use super::super::frame::all_cells;
use super::super::notation::{self, Grid, invalid};
use super::wide::{WIDTH, Wide};
use super::{Colouring, Position, SIDE, Witness, usual};
use crate::bytes::Reader;
use crate::{Fault, Parts, Rules, Scoring, Setup, Start, Statement};

/// As a narrow position these bytes are one row with no blank cell, which is refused.
const WIDE_MARK: [u8; 2] = [0, 0];

/// Colouring with up to 255 columns. A narrow position and its steps are those of [`Colouring`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct AnyWidth(Colouring);

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Board {
    Narrow(Position),
    Wide(Wide),
}

/// How far apart the widths of a family are, so that the added columns have an even number of moves.
pub fn family_step(rows: usize) -> usize {
    2 - rows % 2
}

/// The size in a claim about this width and every later one of its family, such as `4x7,9,...`.
pub fn family_size(rows: usize, from: usize) -> String {
    format!("{rows}x{from},{},...", from + family_step(rows))
}

/// Whether a claim names a wide board or a family.
pub(crate) fn is_wide(start: &Start) -> bool {
    matches!(wide_start(start), Ok(Some(_)))
}

/// A grid with more than 16 rows is transposed.
fn wide_start(start: &Start) -> Result<Option<Wide>, Fault> {
    let (size, cells): (_, Vec<_>) = match start {
        Start::Size(text) if let Some((least, _)) = text.split_once(',') => {
            let (rows, columns) = notation::size(least, SIDE, WIDTH)?;
            if *text != family_size(rows, columns) {
                return Err(invalid(format!("{text:?} is not a family such as 4x7,9,...")));
            }
            let least = Wide::of_cells((rows, columns), all_cells(rows, columns))?;
            return Ok(Some(Wide { family: Some(least.rows), ..least }));
        }
        Start::Size(text) => {
            let (rows, columns) = notation::size(text, WIDTH, WIDTH)?;
            ((rows, columns), all_cells(rows, columns).collect())
        }
        Start::Position(text) => {
            let grid = Grid::parse(text, ".#", WIDTH, WIDTH)?;
            ((grid.rows, grid.columns), grid.cells(b'.').collect())
        }
    };
    let transpose = |(row, column)| (column, row);
    match (size.0 <= SIDE, size.1 <= SIDE) {
        (true, true) => Ok(None),
        (true, false) => Wide::of_cells(size, cells.into_iter()).map(Some),
        (false, true) => {
            Wide::of_cells(transpose(size), cells.into_iter().map(transpose)).map(Some)
        }
        (false, false) => Err(invalid(format!("both sides are longer than {SIDE}"))),
    }
}

impl AnyWidth {
    fn allow(self, wide: Wide) -> Result<Board, Fault> {
        if wide.family.is_some() && self.0.ending == Ending::Misere {
            return Err(Fault::NotAllowed("a family of widths needs normal play"));
        }
        Ok(Board::Wide(wide))
    }
}

impl Rules for AnyWidth {
    type Position = Board;

    fn start(setup: &Setup) -> Result<(Self, Board), Fault> {
        notation::require_game(setup, "colouring")?;
        let rules = Self(Colouring { ending: Ending::of(setup)? });
        let board = match wide_start(&setup.start)? {
            Some(wide) => rules.allow(wide)?,
            None => Board::Narrow(Colouring::start(setup)?.1),
        };
        Ok((rules, board))
    }

    #[inline]
    fn scoring(&self) -> Scoring {
        self.0.scoring()
    }

    fn write(&self, board: &Board, out: &mut Vec<u8>) {
        match board {
            Board::Narrow(position) => self.0.write(position, out),
            Board::Wide(wide) => {
                out.extend(WIDE_MARK);
                wide.write(out);
            }
        }
    }

    fn read(&self, input: &mut Reader) -> Result<Board, Fault> {
        if !input.rest().starts_with(&WIDE_MARK) {
            return self.0.read(input).map(Board::Narrow);
        }
        input.take(WIDE_MARK.len())?;
        self.allow(Wide::read(input)?)
    }

    #[inline]
    fn moves(
        &self,
        board: &Board,
        visit: &mut impl FnMut(Board, i16) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        match board {
            Board::Narrow(position) => {
                self.0.moves(position, &mut |child, gain| visit(Board::Narrow(child), gain))
            }
            Board::Wide(wide) => wide.moves(|child| visit(Board::Wide(child), 0)),
        }
    }

    #[inline]
    fn end_value(&self, _board: &Board) -> i16 {
        self.0.ending.end_value()
    }

    /// A list of moves that breaks off by itself shows no finish.
    fn has_finish(&self, board: &Board) -> Result<bool, Fault> {
        let wide = match board {
            Board::Narrow(position) => return self.0.has_finish(position),
            Board::Wide(wide) => wide,
        };
        let mut is_found = false;
        if wide.family.is_none() && self.0.ending == Ending::Normal {
            let _ = wide.moves(|child| {
                is_found = child.moves(|_| ControlFlow::Break(())).is_continue();
                if is_found { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
        }
        Ok(is_found)
    }

    fn same(&self, board: &Board, input: &mut Reader) -> Result<Board, Fault> {
        match board {
            Board::Narrow(position) => self.0.same(position, input).map(Board::Narrow),
            Board::Wide(wide) => wide.same(input).map(Board::Wide),
        }
    }

    fn parts(&self, board: &Board) -> Parts<Board> {
        match board {
            Board::Narrow(position) => {
                let Parts { parts, heap } = self.0.parts(position);
                Parts { parts: parts.into_iter().map(Board::Narrow).collect(), heap }
            }
            Board::Wide(wide) if self.0.ending == Ending::Normal => {
                let (left, heap) = wide.reduced();
                let part = |left: Wide| left.narrow().map_or(Board::Wide(left), Board::Narrow);
                Parts { parts: left.map(part).into_iter().collect(), heap }
            }
            Board::Wide(_) => Parts { parts: vec![board.clone()], heap: 0 },
        }
    }

    fn lemma(
        &self,
        statement: &Statement<Board>,
        input: &mut Reader,
    ) -> Result<Vec<Statement<Board>>, Fault> {
        match &statement.position {
            Board::Narrow(position) => self.0.check_lemma(position, statement, input)?,
            Board::Wide(wide) => match self.0.read_witness(input)? {
                Witness::FewRows => wide.check_usual(statement)?,
                Witness::FewColumns => Err(Fault::NotAllowed("a wide board goes by its rows"))?,
                Witness::Pairing => {
                    wide.check_pairing(input)?;
                    usual::require_loss(statement, 0)?;
                }
            },
        }
        Ok(Vec::new())
    }
}
