//! The literal rules of growing squares.

use std::ops::ControlFlow;

use perebor_game::input::{InputError, Size, cell_name};
use perebor_game::{Board, Family, Layout, Move, Picture, Setup, Spot, Start, Value};

use super::Squares;
use crate::common::growing::GrowingGrid;
use crate::common::notation::{self, require};

pub(super) const LIMIT: Size = Size::square(40);

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct SquaresBoard(pub(super) GrowingGrid);

impl SquaresBoard {
    pub(super) fn parse(setup: &Setup) -> Result<Self, InputError> {
        Ok(Self(match &setup.start {
            Start::Size(text) => GrowingGrid::blank(Size::parse(text, LIMIT)?, &setup.options)?,
            Start::Position(text) => GrowingGrid::parse(text, LIMIT, &setup.options)?,
        }))
    }

    /// The cells of the next square with this top left cell.
    fn square_at(&self, top: usize, left: usize) -> impl Iterator<Item = (usize, usize)> {
        let side = self.0.next;
        (top..top + side).flat_map(move |row| (left..left + side).map(move |column| (row, column)))
    }

    fn first_not_free(&self, top: usize, left: usize) -> Option<(usize, usize)> {
        self.square_at(top, left).find(|&(row, column)| !self.0.is_free(row, column))
    }

    fn draw(&self, top: usize, left: usize) -> Move<Self> {
        let Self(grid) = self;
        let cells: Vec<Spot> =
            self.square_at(top, left).map(|(row, column)| grid.spot(row, column)).collect();
        let next = Self(grid.after(&cells));
        Move::new(cell_name(grid.size, top + grid.next - 1, left), cells, next)
    }
}

impl Board for SquaresBoard {
    fn moves(&self, visit: &mut dyn FnMut(Move<Self>) -> ControlFlow<()>) -> ControlFlow<()> {
        self.0
            .free_places()
            .filter(|&(top, left)| self.first_not_free(top, left).is_none())
            .try_for_each(|(top, left)| visit(self.draw(top, left)))
    }

    fn setup(&self) -> Setup {
        self.0.setup(Squares::ABOUT.name, self.size())
    }

    fn size(&self) -> String {
        self.0.size.to_string()
    }

    fn end_value(&self) -> Value {
        self.0.end_value()
    }

    fn picture(&self) -> Option<Picture> {
        let Size { rows, columns } = self.0.size;
        Some(Picture::new(Layout::Cells { rows, columns }, self.0.marks()))
    }

    fn symmetries(&self) -> Vec<Self> {
        self.0.mirror_images().map(Self).into()
    }

    fn canonical_setup(&self) -> Setup {
        Self(self.0.least_image()).setup()
    }

    fn position_text(&self) -> String {
        self.0.text()
    }

    /// Two opposite corners name a square too.
    fn parse_move(&self, typed: &str) -> Result<Move<Self>, InputError> {
        const FORM: &str = "the bottom left cell of a square, such as c3";
        let (size, side) = (self.0.size, self.0.next);
        let (bottom, left) = match notation::cells(size, typed, FORM)?[..] {
            [corner] => corner,
            [one, other] => {
                let spans = [one.0.abs_diff(other.0), one.1.abs_diff(other.1)];
                require(spans == [side - 1; 2], || format!("this move's square is {side}x{side}"))?;
                (one.0.max(other.0), one.1.min(other.1))
            }
            _ => return Err(notation::expected(FORM)),
        };
        require(bottom + 1 >= side && left + side <= size.columns, || {
            let corner = cell_name(size, bottom, left);
            format!("a {side}x{side} square with {corner} at its bottom left runs off the board")
        })?;
        let top = bottom + 1 - side;
        match self.first_not_free(top, left) {
            Some((row, column)) => Err(InputError::invalid(format!(
                "the {side}x{side} square would cover {}, which is taken",
                cell_name(size, row, column)
            ))),
            None => Ok(self.draw(top, left)),
        }
    }
}
