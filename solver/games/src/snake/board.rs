//! The literal rules of snake.

use std::ops::ControlFlow;

use perebor_game::input::{Grid, InputError, Size, cell_name};
use perebor_game::{Board, Family, Layout, Mark, Move, Picture, Setup, Spot, Start, Value};

use super::Snake;
use crate::common::notation::{self, require};
use crate::common::symmetry::least_image;

const LIMIT: Size = Size::square(15);

/// A row, counted from the top, and a column.
pub(super) type Place = (usize, usize);

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct SnakeBoard {
    pub(super) size: Size,
    /// Row by row. The cells under the heads are painted.
    painted: Vec<bool>,
    pub(super) mover: Place,
    pub(super) other: Place,
    pub(super) misere: bool,
}

impl SnakeBoard {
    pub(super) fn parse(setup: &Setup) -> Result<Self, InputError> {
        let misere = setup.options.misere;
        match &setup.start {
            Start::Size(text) => match Size::parse(text, LIMIT)? {
                size if size.area() == 1 => {
                    Err(InputError::invalid("a 1x1 board has no room for two heads"))
                }
                size => Ok(Self::opening(size, misere)),
            },
            Start::Position(text) => {
                let grid = Grid::parse_across_blank_lines(text, ".#AB", LIMIT)?;
                Ok(Self {
                    size: grid.size(),
                    painted: grid.marks().map(|mark| mark != '.').collect(),
                    mover: find_head(&grid, 'A')?,
                    other: find_head(&grid, 'B')?,
                    misere,
                })
            }
        }
    }

    fn opening(size: Size, misere: bool) -> Self {
        let (mover, other) = ((size.rows - 1, 0), (0, size.columns - 1));
        let painted = places(size).map(|place| place == mover || place == other).collect();
        Self { size, painted, mover, other, misere }
    }

    pub(super) fn free_places(&self) -> impl Iterator<Item = Place> {
        places(self.size).filter(|&place| !self.painted[self.index(place)])
    }

    fn index(&self, (row, column): Place) -> usize {
        row * self.size.columns + column
    }

    fn mark(&self, place: Place) -> Mark {
        match self.painted[self.index(place)] {
            false => Mark::Free,
            true if place == self.mover => Mark::Mover,
            true if place == self.other => Mark::Waiter,
            true => Mark::Taken,
        }
    }

    fn step_to(&self, place: Place) -> Move<Self> {
        let mut next = Self { mover: self.other, other: place, ..self.clone() };
        next.painted[self.index(place)] = true;
        Move::new(cell_name(self.size, place.0, place.1), [Spot(self.index(place))], next)
    }

    fn mirrored(&self) -> Self {
        self.reflected(self.size, |(row, column)| (row, self.size.columns - 1 - column))
    }

    fn transposed(&self) -> Self {
        self.reflected(Size::new(self.size.columns, self.size.rows), |(row, column)| (column, row))
    }

    /// `reflect` must be its own inverse.
    fn reflected(&self, size: Size, reflect: impl Fn(Place) -> Place) -> Self {
        Self {
            size,
            painted: places(size).map(|place| self.painted[self.index(reflect(place))]).collect(),
            mover: reflect(self.mover),
            other: reflect(self.other),
            misere: self.misere,
        }
    }
}

fn places(size: Size) -> impl Iterator<Item = Place> {
    (0..size.area()).map(move |index| (index / size.columns, index % size.columns))
}

fn find_head(grid: &Grid, mark: char) -> Result<Place, InputError> {
    let mut heads = places(grid.size()).filter(|&(row, column)| grid.mark(row, column) == mark);
    match (heads.next(), heads.next()) {
        (Some(head), None) => Ok(head),
        (_, Some((row, column))) => Err(grid.error_at(
            row,
            column,
            format!("a second '{mark}'; a player has one head, and a text holds one position"),
        )),
        (None, _) => {
            let reason = format!("the grid has no '{mark}'; it needs one 'A' and one 'B'");
            Err(grid.error_at(0, 0, reason))
        }
    }
}

impl Board for SnakeBoard {
    fn moves(&self, visit: &mut dyn FnMut(Move<Self>) -> ControlFlow<()>) -> ControlFlow<()> {
        self.free_places()
            .filter(|&place| notation::share_a_side(place, self.mover))
            .try_for_each(|place| visit(self.step_to(place)))
    }

    fn setup(&self) -> Setup {
        let setup = if *self == Self::opening(self.size, self.misere) {
            Setup::size(Snake::ABOUT.name, self.size())
        } else {
            Setup::position(Snake::ABOUT.name, self.position_text())
        };
        setup.with(|options| options.misere = self.misere)
    }

    fn size(&self) -> String {
        self.size.to_string()
    }

    fn end_value(&self) -> Value {
        Value::stuck(self.misere)
    }

    fn picture(&self) -> Option<Picture> {
        let layout = Layout::Cells { rows: self.size.rows, columns: self.size.columns };
        Some(Picture::new(layout, places(self.size).map(|place| self.mark(place))))
    }

    fn symmetries(&self) -> Vec<Self> {
        vec![self.mirrored(), self.transposed()]
    }

    fn canonical_setup(&self) -> Setup {
        least_image(self, Self::mirrored, Self::transposed).setup()
    }

    fn position_text(&self) -> String {
        Grid::render(self.size, |row, column| match self.mark((row, column)) {
            Mark::Free => '.',
            Mark::Mover => 'A',
            Mark::Waiter => 'B',
            _ => '#',
        })
    }

    fn parse_move(&self, typed: &str) -> Result<Move<Self>, InputError> {
        let place = notation::cell(self.size, typed, "the cell entered, such as b1")?;
        let name = |place| notation::name(self.size, place);
        require(!self.painted[self.index(place)], || format!("{} is painted", name(place)))?;
        require(notation::share_a_side(place, self.mover), || {
            format!("{} is not beside the head at {}", name(place), name(self.mover))
        })?;
        Ok(self.step_to(place))
    }
}
