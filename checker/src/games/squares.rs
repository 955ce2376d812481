//! The rules of growing squares: move k draws a k x k square on free cells.
//!
//! `docs/lemmas/squares.md` gives the encodings and the proofs.

mod answers;

use std::ops::ControlFlow;

pub use self::answers::Answer;
use super::ending::Ending;
use super::frame::{Frame, all_cells};
use super::notation::{self, Grid};
use super::packing::{ones, pack, unpack};
use super::symmetry::Symmetry;
use crate::bytes::Reader;
use crate::{Fault, Goal, Rules, Scoring, Setup, Start, Statement, Verdict};

/// The most rows, and the most columns.
pub const SIDE: usize = 40;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Squares {
    ending: Ending,
}

/// The side of the square to be drawn now, and the top left cells of the places where it fits.
/// Every such square lies within `SIDE` rows and columns.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Position {
    side: u8,
    /// One more than the last row with a corner. The rows from here on are 0.
    height: u8,
    corners: [u64; SIDE],
}

impl Position {
    /// The side of the square to be drawn now, from 1 to `SIDE + 1`.
    #[inline]
    pub fn side(&self) -> usize {
        self.side.into()
    }

    /// The corners as one mask a row, from the top to the last row that has any. Column 0 is the
    /// lowest bit. The move to a corner is written as two bytes: its row, then its column.
    #[inline]
    pub fn corners(&self) -> &[u64] {
        &self.corners[..self.height.into()]
    }

    /// The row and column of every corner, in the order of `moves`.
    #[inline]
    pub fn places(&self) -> impl Iterator<Item = (usize, usize)> {
        let rows = self.corners().iter().enumerate();
        rows.flat_map(|(row, &mask)| ones(mask).map(move |column| (row, column)))
    }

    /// What `same` gives: the corners turned and moved to the top left.
    pub fn image(&self, symmetry: Symmetry) -> Self {
        let mut image = Self::without_corners(self.side);
        if let Some(frame) = Frame::around(self.corners().iter().copied()) {
            self.places().for_each(|corner| image.add(frame.image(symmetry, corner)));
        }
        image
    }

    #[inline]
    fn without_corners(side: u8) -> Self {
        Self { side, height: 0, corners: [0; SIDE] }
    }

    #[inline]
    fn add(&mut self, (row, column): (usize, usize)) {
        self.corners[row] |= 1 << column;
        self.height = self.height.max(row as u8 + 1);
    }

    /// Reads a move, which must be legal.
    #[inline]
    fn read_corner(&self, input: &mut Reader) -> Result<(usize, usize), Fault> {
        let (row, column) = (usize::from(input.byte()?), usize::from(input.byte()?));
        match self.corners().get(row) {
            Some(mask) if column < SIDE && mask >> column & 1 == 1 => Ok((row, column)),
            _ => Err(Fault::IllegalMove),
        }
    }

    /// Lowers `height` past the rows that have become empty.
    #[inline]
    fn trim(&mut self) {
        while self.corners().last() == Some(&0) {
            self.height -= 1;
        }
    }

    /// The rows of corners for the next side, were nothing drawn now: a square fits exactly when
    /// the four that are one smaller fit inside it.
    #[inline]
    fn eroded_rows(&self) -> impl Iterator<Item = u64> {
        self.corners().windows(2).map(|pair| pair[0] & pair[1]).map(|both| both & both >> 1)
    }

    #[inline]
    fn eroded(&self) -> Self {
        let mut eroded = Self::without_corners(self.side + 1);
        eroded.corners.iter_mut().zip(self.eroded_rows()).for_each(|(row, mask)| *row = mask);
        eroded.height = self.height;
        eroded.trim();
        eroded
    }

    /// Removes the corners whose squares meet a square one smaller drawn at this row and column.
    #[inline]
    fn avoiding(mut self, row: usize, column: usize) -> Self {
        let drawn = self.side() - 1;
        let columns = span(column.saturating_sub(drawn), column + drawn - 1);
        let rows = self.corners.iter_mut().take((row + drawn).min(self.height.into()));
        rows.skip(row.saturating_sub(drawn)).for_each(|mask| *mask &= !columns);
        self.trim();
        self
    }

    /// Whether some square drawn now meets every place for the next one.
    #[inline]
    fn has_last_move(&self) -> bool {
        let Some(next) = Frame::around(self.eroded_rows()) else {
            return self.height > 0;
        };
        let side = self.side();
        let columns = span((next.right + 1).saturating_sub(side), next.left + side);
        let rows = self.corners().iter().take(next.top + side + 1);
        rows.skip((next.bottom + 1).saturating_sub(side)).any(|mask| mask & columns != 0)
    }
}

/// The bits from `first` to `last`, both included and below 63. None if `first` is the greater.
#[inline]
fn span(first: usize, last: usize) -> u64 {
    ((2 << last) - 1) & (u64::MAX << first)
}

impl Rules for Squares {
    type Position = Position;

    fn start(setup: &Setup) -> Result<(Self, Position), Fault> {
        notation::require_game(setup, "squares")?;
        let (ending, side) = Ending::and_next(setup, SIDE as u8 + 1)?;
        let mut position = Position::without_corners(1);
        let add = |cell| position.add(cell);
        match &setup.start {
            Start::Size(text) => {
                let (rows, columns) = notation::size(text, SIDE, SIDE)?;
                all_cells(rows, columns).for_each(add);
            }
            Start::Position(text) => Grid::parse(text, ".#", SIDE, SIDE)?.cells(b'.').for_each(add),
        }
        while position.side < side {
            position = position.eroded();
        }
        Ok((Self { ending }, position))
    }

    #[inline]
    fn scoring(&self) -> Scoring {
        self.ending.impartial_scoring()
    }

    fn write(&self, position: &Position, out: &mut Vec<u8>) {
        let rows = position.corners().iter().copied();
        let width = Frame::around(rows.clone()).map_or(0, |frame| frame.right + 1);
        out.extend([position.side, position.height, width as u8]);
        pack(rows, width, out);
    }

    fn read(&self, input: &mut Reader) -> Result<Position, Fault> {
        let (side, height, width) = (input.byte()?, input.byte()?, input.byte()?);
        if side == 0 || usize::from(side) + usize::from(height.max(width)) > SIDE + 1 {
            return Err(Fault::Malformed("the squares do not fit the largest board"));
        }
        let mut position = Position { height, ..Position::without_corners(side) };
        unpack(&mut position.corners[..height.into()], width.into(), input)?;
        position.trim();
        Ok(position)
    }

    #[inline]
    fn moves(
        &self,
        position: &Position,
        visit: &mut impl FnMut(Position, i16) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let eroded = position.eroded();
        position
            .places()
            .try_for_each(|(row, column)| visit(eroded.clone().avoiding(row, column), 0))
    }

    #[inline]
    fn end_value(&self, _position: &Position) -> i16 {
        self.ending.end_value()
    }

    #[inline]
    fn play(&self, position: &Position, input: &mut Reader) -> Result<(Position, i16), Fault> {
        let (row, column) = position.read_corner(input)?;
        Ok((position.eroded().avoiding(row, column), 0))
    }

    #[inline]
    fn is_over(&self, position: &Position) -> Result<bool, Fault> {
        Ok(position.height == 0)
    }

    #[inline]
    fn has_finish(&self, position: &Position) -> Result<bool, Fault> {
        Ok(self.ending == Ending::Normal && position.has_last_move())
    }

    fn same(&self, position: &Position, input: &mut Reader) -> Result<Position, Fault> {
        Ok(position.image(Symmetry::read(input)?))
    }

    fn lemma(
        &self,
        statement: &Statement<Position>,
        input: &mut Reader,
    ) -> Result<Vec<Statement<Position>>, Fault> {
        if self.ending != Ending::Normal || statement.goal != Goal(0) {
            return Err(Fault::NotAllowed("a list of answers proves only who wins normal play"));
        }
        let lost = match statement.verdict {
            Verdict::Lost => statement.position.clone(),
            Verdict::Won => self.play(&statement.position, input)?.0,
        };
        answers::check(&lost, input, &mut Vec::new()).map(|()| Vec::new())
    }
}
