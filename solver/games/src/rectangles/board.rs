//! The literal rules of the three games.

use std::ops::ControlFlow;

use perebor_game::input::{Grid, InputError, Size, cell_name, parse_sum};
use perebor_game::{Board, Layout, Mark, Move, Picture, Setup, Spot, Start, Value};

use super::{LIMIT, Shapes};
use crate::common::notation::{self, require};
use crate::common::symmetry::least_image;

/// Holds every grid that fits the limit as it is or turned.
const EITHER_WAY: Size = Size::square(LIMIT.columns);

/// All boards of a game on one grid.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct RectanglesBoard {
    shapes: Shapes,
    misere: bool,
    size: Size,
    /// Bit `c` of entry `r` is set if the cell in row `r` and column `c` is free. A grid with more
    /// rows than there are entries is held transposed, which changes no value.
    pub(super) free: [u64; LIMIT.rows],
    /// The boards, in an opening position. Otherwise empty.
    opening: Vec<Size>,
}

impl RectanglesBoard {
    pub(super) fn parse(shapes: Shapes, setup: &Setup) -> Result<Self, InputError> {
        let misere = setup.options.misere;
        let blank = |size| Self { shapes, misere, size, free: [0; _], opening: Vec::new() };
        match &setup.start {
            Start::Size(text) => {
                let opening =
                    parse_sum(text, |term| Size::parse(term, EITHER_WAY).map_err(with_limit))?;
                let size = side_by_side(&opening)?;
                let columns: Vec<usize> = opening
                    .iter()
                    .flat_map(|board| std::iter::repeat_n(board.rows, board.columns).chain([0]))
                    .collect();
                Ok(Self { opening, ..blank(size).with_free(|row, column| row < columns[column]) })
            }
            Start::Position(text) => {
                let grid = Grid::parse(text, ".#", EITHER_WAY).map_err(with_limit)?;
                if !fits(grid.size()) {
                    return Err(too_large(grid.size()));
                }
                let board = blank(grid.size()).with_free(|row, col| grid.mark(row, col) == '.');
                let untouched = grid.marks().all(|mark| mark == '.');
                Ok(Self { opening: Vec::from_iter(untouched.then_some(grid.size())), ..board })
            }
        }
    }

    fn with_free(&self, is_free: impl Fn(usize, usize) -> bool) -> Self {
        let mut free = [0; LIMIT.rows];
        for (row, column) in cells_of(self.size) {
            let (entry, bit) = self.entry_and_bit(row, column);
            free[entry] |= u64::from(is_free(row, column)) << bit;
        }
        Self { free, opening: Vec::new(), ..*self }
    }

    fn is_free(&self, row: usize, column: usize) -> bool {
        let (entry, bit) = self.entry_and_bit(row, column);
        self.free[entry] >> bit & 1 == 1
    }

    fn entry_and_bit(&self, row: usize, column: usize) -> (usize, usize) {
        if self.size.rows > LIMIT.rows { (column, row) } else { (row, column) }
    }

    fn upside_down(&self) -> Self {
        self.with_free(|row, column| self.is_free(self.size.rows - 1 - row, column))
    }

    fn transposed(&self) -> Self {
        let size = Size::new(self.size.columns, self.size.rows);
        Self { size, opening: Vec::new(), ..*self }.with_free(|row, col| self.is_free(col, row))
    }

    fn allows(&self, block: Size) -> bool {
        match self.shapes {
            Shapes::Any => true,
            Shapes::Runs => block.rows == 1 || block.columns == 1,
            Shapes::Dominoes => block.area() == 2,
        }
    }

    /// The move that takes a block with this top left cell, if all its cells are free.
    fn take(&self, top: usize, left: usize, block: Size) -> Option<Move<Self>> {
        let cells = || cells_of(block).map(|(row, column)| (top + row, left + column));
        if !cells().all(|(row, column)| self.is_free(row, column)) {
            return None;
        }
        let mut next = Self { opening: Vec::new(), ..*self };
        for (entry, bit) in cells().map(|(row, column)| self.entry_and_bit(row, column)) {
            next.free[entry] ^= 1 << bit;
        }
        let mut name = cell_name(self.size, top + block.rows - 1, left);
        if block.area() > 1 {
            name = format!("{name}-{}", cell_name(self.size, top, left + block.columns - 1));
        }
        let spots = cells().map(|(row, column)| Spot(row * self.size.columns + column));
        Some(Move::new(name, spots, next))
    }
}

/// The grid that holds the boards with a column between any two.
fn side_by_side(boards: &[Size]) -> Result<Size, InputError> {
    let rows = boards.iter().map(|board| board.rows).max().unwrap_or(0);
    let columns = boards.iter().map(|board| board.columns + 1).sum::<usize>() - 1;
    match Size::new(rows, columns) {
        field if fits(field) => Ok(field),
        field if boards.len() == 1 => Err(too_large(field)),
        field => {
            Err(too_large(format!("a field of {field}, counting a column between any two boards,")))
        }
    }
}

fn fits(size: Size) -> bool {
    size.rows.min(size.columns) <= LIMIT.rows && size.rows.max(size.columns) <= LIMIT.columns
}

fn too_large(what: impl ToString) -> InputError {
    InputError::too_large(what, format!("{LIMIT} or {}", Size::new(LIMIT.columns, LIMIT.rows)))
}

/// Names the true limit in place of [`EITHER_WAY`].
fn with_limit(error: InputError) -> InputError {
    match error {
        InputError::TooLarge { what, .. } => too_large(what),
        other => other,
    }
}

fn cells_of(size: Size) -> impl Iterator<Item = (usize, usize)> {
    (0..size.rows).flat_map(move |row| (0..size.columns).map(move |column| (row, column)))
}

impl Board for RectanglesBoard {
    fn moves(&self, visit: &mut dyn FnMut(Move<Self>) -> ControlFlow<()>) -> ControlFlow<()> {
        for (top, left) in cells_of(self.size) {
            let room = Size::new(self.size.rows - top, self.size.columns - left);
            cells_of(room)
                .map(|(down, across)| Size::new(down + 1, across + 1))
                .filter(|&block| self.allows(block))
                .filter_map(|block| self.take(top, left, block))
                .try_for_each(&mut *visit)?;
        }
        ControlFlow::Continue(())
    }

    fn setup(&self) -> Setup {
        let setup = if self.opening.is_empty() {
            Setup::position(self.shapes.name(), self.position_text())
        } else {
            Setup::size(self.shapes.name(), self.size())
        };
        setup.with(|options| options.misere = self.misere)
    }

    fn size(&self) -> String {
        if self.opening.is_empty() {
            return self.size.to_string();
        }
        self.opening.iter().map(Size::to_string).collect::<Vec<_>>().join("+")
    }

    fn end_value(&self) -> Value {
        Value::stuck(self.misere)
    }

    fn picture(&self) -> Option<Picture> {
        let Size { rows, columns } = self.size;
        let taken = if self.opening.is_empty() { Mark::Taken } else { Mark::Absent };
        let mark = |(row, column)| if self.is_free(row, column) { Mark::Free } else { taken };
        Some(Picture::new(Layout::Cells { rows, columns }, cells_of(self.size).map(mark)))
    }

    fn symmetries(&self) -> Vec<Self> {
        let mirrored = |row, column| self.is_free(row, self.size.columns - 1 - column);
        vec![self.upside_down(), self.with_free(mirrored), self.transposed()]
    }

    /// An opening sum is the same position as its grid.
    fn canonical_setup(&self) -> Setup {
        let grid = Self { opening: Vec::new(), ..*self };
        least_image(&grid, Self::upside_down, Self::transposed).setup()
    }

    fn position_text(&self) -> String {
        Grid::render(self.size, |row, column| if self.is_free(row, column) { '.' } else { '#' })
    }

    fn parse_move(&self, typed: &str) -> Result<Move<Self>, InputError> {
        const FORM: &str = "a cell, or two opposite corners of a block, such as a1-a2";
        let (one, other) = match notation::cells(self.size, typed, FORM)?[..] {
            [cell] => (cell, cell),
            [one, other] => (one, other),
            _ => return Err(notation::expected(FORM)),
        };
        let (top, left) = (one.0.min(other.0), one.1.min(other.1));
        let block = Size::new(one.0.abs_diff(other.0) + 1, one.1.abs_diff(other.1) + 1);
        require(self.allows(block), || match self.shapes {
            Shapes::Dominoes => "a move takes two cells that share a side".into(),
            Shapes::Any | Shapes::Runs => "a move takes cells of one row or one column".into(),
        })?;
        self.take(top, left, block).ok_or_else(|| {
            let mut cells = cells_of(block).map(|(row, column)| (top + row, left + column));
            let blocked = cells.find(|&(row, column)| !self.is_free(row, column));
            let name = notation::name(self.size, blocked.expect("only that prevents the move"));
            let fault = if self.opening.is_empty() { "is not free" } else { "is on no board" };
            InputError::invalid(format!("{name} {fault}"))
        })
    }
}
