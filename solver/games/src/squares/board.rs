//! The literal rules of growing squares.

use std::ops::ControlFlow;

use perebor_game::input::{InputError, Size, cell_name};
use perebor_game::{Board, Family, Layout, Move, Picture, Setup, Spot, Start, Value};

use super::Squares;
use crate::common::growing::GrowingGrid;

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

    /// The cells of the next square with this top left cell, if all are free.
    fn square_at(&self, top: usize, left: usize) -> Option<Vec<Spot>> {
        let Self(grid) = self;
        (top..top + grid.next)
            .flat_map(|row| (left..left + grid.next).map(move |column| (row, column)))
            .map(|(row, column)| grid.is_free(row, column).then(|| grid.spot(row, column)))
            .collect()
    }
}

impl Board for SquaresBoard {
    fn moves(&self, visit: &mut dyn FnMut(Move<Self>) -> ControlFlow<()>) -> ControlFlow<()> {
        let Self(grid) = self;
        for (top, left) in grid.free_places() {
            if let Some(cells) = self.square_at(top, left) {
                let name = cell_name(grid.size, top + grid.next - 1, left);
                let next = Self(grid.after(&cells));
                visit(Move::new(name, cells, next))?;
            }
        }
        ControlFlow::Continue(())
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
}
