//! The literal rules of boxes.

use std::ops::ControlFlow;

use perebor_game::input::{
    Grid, InputError, Place, Size, cell_name, parse_cell_name, visible_chars,
};
use perebor_game::{Board, Family, Gain, Layout, Mark, Move, Picture, Setup, Spot, Start};

use super::{Boxes, LIMIT};
use crate::common::notation::{self, require};
use crate::common::symmetry::least_image;

/// A row, counted from the top, and a column.
pub(super) type Cell = (usize, usize);

/// The cells on the two sides of an edge, in reading order.
pub(super) type Edge = [Cell; 2];

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct BoxesBoard {
    size: Size,
    /// A set of [`cell_bit`]s.
    cells: u64,
    /// A set of [`edge_bit`]s.
    drawn: u128,
}

fn cell_bit((row, column): Cell) -> u64 {
    1 << (row * LIMIT.columns + column)
}

/// The bit of its first cell, in the upper half if the other is below that.
fn edge_bit([one, other]: Edge) -> u128 {
    u128::from(cell_bit(one)) << if one.0 == other.0 { 0 } else { u64::BITS }
}

fn edge_between(one: Cell, other: Cell) -> Edge {
    [one.min(other), one.max(other)]
}

fn grid_cells(size: Size) -> impl Iterator<Item = Cell> {
    (0..size.rows).flat_map(move |row| (0..size.columns).map(move |column| (row, column)))
}

/// Commas, semicolons, spaces or line ends part the names, and a name may have spaces in it.
fn edge_names(list: &str) -> Vec<String> {
    let goes_on = |&(one, at): &(char, Place), &(next, next_at): &(char, Place)| {
        next_at.column == at.column + 1 || !(one.is_ascii_digit() && next.is_alphabetic())
    };
    visible_chars(list)
        .split(|(found, _)| matches!(found, ',' | ';' | '"' | '\n'))
        .flat_map(|part| part.chunk_by(goes_on))
        .map(|name| name.iter().map(|&(found, _)| found).collect())
        .collect()
}

impl BoxesBoard {
    pub(super) fn parse(setup: &Setup) -> Result<Self, InputError> {
        let mut board = match &setup.start {
            Start::Size(text) => Self::rectangle(Size::parse(text, LIMIT)?),
            Start::Position(text) => Self::shape(&Grid::parse(text, ".#", LIMIT)?)?,
        };
        if board.inner_edges().next().is_none() {
            return Err(InputError::invalid("a board needs at least two cells"));
        }
        for name in &edge_names(setup.options.drawn.as_deref().unwrap_or_default()) {
            let refuse = |reason| InputError::invalid(format!("--drawn: {name:?} {reason}"));
            let edge = board.named_edge(name).ok_or_else(|| {
                refuse("is not an inner edge; name two cells that share a side, as in a1-b1")
            })?;
            if board.is_drawn(edge) {
                return Err(refuse("is listed twice"));
            }
            board.drawn |= edge_bit(edge);
        }
        Ok(board)
    }

    fn rectangle(size: Size) -> Self {
        Self { size, cells: grid_cells(size).map(cell_bit).sum(), drawn: 0 }
    }

    fn shape(grid: &Grid) -> Result<Self, InputError> {
        let cells = grid_cells(grid.size()).filter(|&(row, column)| grid.mark(row, column) == '.');
        let board = Self { size: grid.size(), cells: cells.map(cell_bit).sum(), drawn: 0 };
        let closed = board.cells().find(|&cell| !board.is_open(cell));
        match closed {
            Some((row, column)) => Err(grid.error_at(row, column, "this cell has no inner edge")),
            None => Ok(board),
        }
    }

    fn named_edge(&self, name: &str) -> Option<Edge> {
        let (one, other) = name.split_once(['-', '–', '—'])?;
        let edge =
            edge_between(parse_cell_name(self.size, one)?, parse_cell_name(self.size, other)?);
        self.inner_edges().find(|&inner| inner == edge)
    }

    /// The left or the lower cell comes first, as in `a1-b1` and `a1-a2`.
    fn edge_name(&self, edge: Edge) -> String {
        let mut names = edge.map(|(row, column)| cell_name(self.size, row, column));
        names.sort();
        names.join("-")
    }

    fn has(&self, cell @ (row, column): Cell) -> bool {
        row < self.size.rows && column < self.size.columns && self.cells & cell_bit(cell) != 0
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        grid_cells(self.size).filter(|&cell| self.has(cell))
    }

    fn is_drawn(&self, edge: Edge) -> bool {
        self.drawn & edge_bit(edge) != 0
    }

    fn drawn_edges(&self) -> impl Iterator<Item = Edge> {
        self.inner_edges().filter(|&edge| self.is_drawn(edge))
    }

    fn inner_edges(&self) -> impl Iterator<Item = Edge> {
        let right_and_below =
            |cell @ (row, column): Cell| [[cell, (row, column + 1)], [cell, (row + 1, column)]];
        self.cells().flat_map(right_and_below).filter(|&[_, other]| self.has(other))
    }

    pub(super) fn undrawn_edges(&self) -> impl Iterator<Item = Edge> {
        self.inner_edges().filter(|&edge| !self.is_drawn(edge))
    }

    fn is_open(&self, cell: Cell) -> bool {
        self.undrawn_edges().any(|edge| edge.contains(&cell))
    }

    fn spot(&self, (row, column): Cell) -> Spot {
        Spot(row * self.size.columns + column)
    }

    fn image(&self, size: Size, moved: impl Fn(Cell) -> Cell) -> Self {
        let moved_edge = |[one, other]: Edge| edge_bit(edge_between(moved(one), moved(other)));
        let drawn = self.drawn_edges().map(moved_edge).sum();
        Self { size, cells: self.cells().map(&moved).map(cell_bit).sum(), drawn }
    }

    fn upside_down(&self) -> Self {
        self.image(self.size, |(row, column)| (self.size.rows - 1 - row, column))
    }

    fn transposed(&self) -> Self {
        self.image(Size::new(self.size.columns, self.size.rows), |(row, column)| (column, row))
    }

    fn draw(&self, edge: Edge) -> Move<Self> {
        let next = Self { drawn: self.drawn | edge_bit(edge), ..*self };
        let closed = edge.iter().filter(|&&cell| !next.is_open(cell)).count();
        let step = Move::new(self.edge_name(edge), edge.map(|cell| self.spot(cell)), next);
        Move { gain: Gain(closed as i16), ..step }
    }
}

impl Board for BoxesBoard {
    fn moves(&self, visit: &mut dyn FnMut(Move<Self>) -> ControlFlow<()>) -> ControlFlow<()> {
        self.undrawn_edges().try_for_each(|edge| visit(self.draw(edge)))
    }

    fn setup(&self) -> Setup {
        let setup = if self.cells().count() == self.size.area() {
            Setup::size(Boxes::ABOUT.name, self.size())
        } else {
            Setup::position(Boxes::ABOUT.name, self.position_text())
        };
        let mut names: Vec<String> = self.drawn_edges().map(|edge| self.edge_name(edge)).collect();
        names.sort();
        setup.with(|options| options.drawn = (!names.is_empty()).then(|| names.join(",")))
    }

    fn size(&self) -> String {
        self.size.to_string()
    }

    fn picture(&self) -> Option<Picture> {
        let Size { rows, columns } = self.size;
        let marks = grid_cells(self.size).map(|cell| match self.has(cell) {
            false => Mark::Absent,
            true if self.is_open(cell) => Mark::Free,
            true => Mark::Taken,
        });
        let walls = self.drawn_edges().map(|[one, other]| (self.spot(one), self.spot(other)));
        let cells = Picture::new(Layout::Cells { rows, columns }, marks);
        Some(Picture { walls: Some(walls.collect()), ..cells })
    }

    fn symmetries(&self) -> Vec<Self> {
        vec![self.upside_down(), self.transposed()]
    }

    fn canonical_setup(&self) -> Setup {
        least_image(self, Self::upside_down, Self::transposed).setup()
    }

    fn position_text(&self) -> String {
        let mark = |row, column| if self.has((row, column)) { '.' } else { '#' };
        Grid::render(self.size, mark)
    }

    fn parse_move(&self, typed: &str) -> Result<Move<Self>, InputError> {
        const FORM: &str = "the cells on both sides of an edge, such as a1-b1";
        let [one, other] = notation::cells(self.size, typed, FORM)?[..] else {
            return Err(notation::expected(FORM));
        };
        let name = |cell| notation::name(self.size, cell);
        for cell in [one, other] {
            require(self.has(cell), || format!("{} is off the board", name(cell)))?;
        }
        require(notation::share_a_side(one, other), || {
            format!("{} and {} share no side", name(one), name(other))
        })?;
        let edge = edge_between(one, other);
        require(!self.is_drawn(edge), || {
            format!("the edge {} is drawn already", self.edge_name(edge))
        })?;
        Ok(self.draw(edge))
    }
}
