//! The literal rules of growing polylines.

use std::ops::ControlFlow;

use perebor_game::input::{InputError, Size, cell_name};
use perebor_game::{Board, Drawing, Family, Layout, Move, Picture, Setup, Start, Value};

use super::Polylines;
use crate::common::growing::GrowingGrid;
use crate::common::notation::{self, require};

const FIELD_LIMIT: Size = Size::square(16);
const POINTS_LIMIT: Size = Size::square(15);

/// A row and a column.
type Point = (usize, usize);

/// The inner lattice points of a field.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct PolylinesBoard(pub(super) GrowingGrid);

impl PolylinesBoard {
    pub(super) fn parse(setup: &Setup) -> Result<Self, InputError> {
        Ok(Self(match &setup.start {
            Start::Size(text) => {
                let Size { rows, columns } = Size::parse(text, FIELD_LIMIT)?;
                GrowingGrid::blank(Size::new(rows - 1, columns - 1), &setup.options)?
            }
            Start::Position(text) => GrowingGrid::parse(text, POINTS_LIMIT, &setup.options)?,
        }))
    }

    fn free_neighbours(&self, (row, column): Point) -> impl Iterator<Item = Point> {
        let (above, before) = (row.wrapping_sub(1), column.wrapping_sub(1));
        [(above, column), (row, before), (row, column + 1), (row + 1, column)]
            .into_iter()
            .filter(|&(row, column)| self.0.is_free(row, column))
    }

    /// Whether enough points can still be reached from the end of a path to complete it.
    /// Without this test a long path would wander in dead ends for ever.
    fn has_room(&self, path: &[Point]) -> bool {
        let mut reached = path.to_vec();
        let mut next = path.len() - 1;
        while next < reached.len() && reached.len() <= self.0.next {
            for point in self.free_neighbours(reached[next]) {
                if !reached.contains(&point) {
                    reached.push(point);
                }
            }
            next += 1;
        }
        reached.len() > self.0.next
    }

    fn complete(
        &self,
        path: &mut Vec<Point>,
        visit: &mut dyn FnMut(Move<Self>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (start, end) = (path[0], path[path.len() - 1]);
        if path.len() > self.0.next {
            // A path drawn backwards is the same move.
            return if start < end { visit(self.drawn(path)) } else { ControlFlow::Continue(()) };
        }
        for point in self.free_neighbours(end) {
            if !path.contains(&point) {
                path.push(point);
                if self.has_room(path) {
                    self.complete(path, visit)?;
                }
                path.pop();
            }
        }
        ControlFlow::Continue(())
    }

    fn drawn(&self, path: &[Point]) -> Move<Self> {
        let Self(grid) = self;
        let names: Vec<_> =
            path.iter().map(|&(row, column)| cell_name(grid.size, row, column)).collect();
        let spots: Vec<_> = path.iter().map(|&(row, column)| grid.spot(row, column)).collect();
        let next = Self(grid.after(&spots));
        Move::new(names.join("-"), spots, next)
    }
}

impl Board for PolylinesBoard {
    fn moves(&self, visit: &mut dyn FnMut(Move<Self>) -> ControlFlow<()>) -> ControlFlow<()> {
        self.0.free_places().try_for_each(|start| self.complete(&mut vec![start], visit))
    }

    fn setup(&self) -> Setup {
        self.0.setup(Polylines::ABOUT.name, self.size())
    }

    fn size(&self) -> String {
        Size::new(self.0.size.rows + 1, self.0.size.columns + 1).to_string()
    }

    fn end_value(&self) -> Value {
        self.0.end_value()
    }

    fn picture(&self) -> Option<Picture> {
        let Size { rows, columns } = self.0.size;
        Some(Picture::new(Layout::Points { rows, columns }, self.0.marks()))
    }

    fn drawing(&self) -> Option<Drawing> {
        let mut drawing = Drawing::from(self.picture()?);
        drawing.has_border = true;
        Some(drawing)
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

    fn parse_move(&self, typed: &str) -> Result<Move<Self>, InputError> {
        let Self(grid) = self;
        let mut path = notation::cells(grid.size, typed, "its points in order, such as a2-a1-b1")?;
        require(path.len() == grid.next + 1, || {
            format!("this move's path has {} points, not {}", grid.next + 1, path.len())
        })?;
        let name = |point| notation::name(grid.size, point);
        for (index, &point) in path.iter().enumerate() {
            require(grid.is_free(point.0, point.1), || format!("{} is taken", name(point)))?;
            require(!path[..index].contains(&point), || {
                format!("the path would touch itself at {}", name(point))
            })?;
            if let Some(&before) = path[..index].last() {
                require(notation::share_a_side(before, point), || {
                    format!("no unit segment joins {} to {}", name(before), name(point))
                })?;
            }
        }
        if path[0] > path[grid.next] {
            path.reverse();
        }
        Ok(self.drawn(&path))
    }
}
