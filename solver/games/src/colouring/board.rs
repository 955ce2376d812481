//! The literal rules: a grid of painted and blank cells.

use std::ops::ControlFlow;

use perebor_check::games::colouring::{WIDTH, family_size};
use perebor_game::input::{Grid, InputError, Size, cell_name};
use perebor_game::{Board, Family, Layout, Mark, Move, Picture, Setup, Spot, Start, Value};

use super::form::Arrangement;
use super::graph::{COLUMNS, Graph, ROWS};
use super::lanes::MOST_LINES;
use super::wide::Wide;
use super::wide_form::RowOrder;
use super::{Colouring, Position};
use crate::common::labelling::Partition;
use crate::common::notation::{self, require};

pub(super) const LIMIT: &str = "16x255 or 255x16";
const BOTH_SIDES: Size = Size::square(WIDTH);

/// Names the whole limit in the error, whichever part of it was passed.
fn within_limit<T>(read: Result<T, InputError>, size: fn(&T) -> Size) -> Result<T, InputError> {
    let read = read.map_err(|error| match error {
        InputError::TooLarge { what, .. } => InputError::too_large(what, LIMIT),
        error => error,
    })?;
    let size = size(&read);
    if size.rows.min(size.columns) > MOST_LINES {
        return Err(InputError::too_large(size, LIMIT));
    }
    Ok(read)
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct ColouringBoard {
    pub(super) size: Size,
    /// Row by row from the top left.
    painted: Vec<bool>,
    pub(super) misere: bool,
    /// Whether a blank board stands for all the wider ones of its family too.
    is_family: bool,
}

impl ColouringBoard {
    pub(super) fn parse(setup: &Setup) -> Result<Self, InputError> {
        let misere = setup.options.misere;
        let grid = match &setup.start {
            Start::Size(text) => {
                require(Size::parse_one_side(text, MOST_LINES)?.is_none(), || {
                    "only `perebor solve` takes every width at once; give a number for N".to_owned()
                })?;
                require(!text.ends_with(",..."), || {
                    "such a size stands for infinitely many boards; give one of them".to_owned()
                })?;
                let size = within_limit(Size::parse(text, BOTH_SIDES), |size| *size)?;
                return Ok(Self::blank(size, misere));
            }
            Start::Position(text) => within_limit(Grid::parse(text, ".#", BOTH_SIDES), Grid::size)?,
        };
        let size = grid.size();
        let painted = grid.marks().map(|mark| mark == '#').collect();
        let board = Self { size, painted, misere, is_family: false };
        let refuse = |row, column, line: String| {
            let reason = format!("{line} is fully painted, which the rules forbid");
            Err(grid.error_at(row, column, reason))
        };
        if let Some(row) = (0..size.rows).find(|&row| board.is_row_full(row)) {
            return refuse(row, 0, format!("row {}", size.rows - row));
        }
        if let Some(column) = (0..size.columns).find(|&column| board.is_column_full(column)) {
            return refuse(0, column, format!("column {}", board.letter_of(column)));
        }
        Ok(board)
    }

    pub(super) fn blank(size: Size, misere: bool) -> Self {
        Self { size, painted: vec![false; size.area()], misere, is_family: false }
    }

    pub(super) fn into_family(self) -> Self {
        Self { is_family: true, ..self }
    }

    pub(super) fn position(&self) -> Position {
        if self.size.rows > MOST_LINES {
            self.transposed().position()
        } else if self.size.columns > MOST_LINES || self.is_family {
            let rows = self.size.rows as u8;
            let columns = (0..self.size.columns).map(|column| (self.blank_rows(column), 0));
            Position::Wide(Wide::new(rows, self.is_family.then_some(rows), columns))
        } else {
            Position::Narrow(self.graph())
        }
    }

    /// As a mask, on a board of at most 16 rows.
    fn blank_rows(&self, column: usize) -> u16 {
        (0..self.size.rows).filter(|&row| !self.is_painted(row, column)).map(|row| 1 << row).sum()
    }

    fn transposed(&self) -> Self {
        self.rearranged(Size::new(self.size.columns, self.size.rows), |row, column| (column, row))
    }

    /// The graph of the blank cells, with every line in it.
    fn graph(&self) -> Graph {
        let mut rows = [0; MOST_LINES];
        for (row, mask) in rows[..self.size.rows].iter_mut().enumerate() {
            let blank = (0..self.size.columns).filter(|&column| !self.is_painted(row, column));
            *mask = blank.map(|column| 1 << column).sum();
        }
        Graph::new(rows, [[0; MOST_LINES]; 2])
    }

    fn letter_of(&self, column: usize) -> String {
        cell_name(self.size, 0, column).replace(char::is_numeric, "")
    }

    /// Whether or not that fills a line.
    fn paint(&self, row: usize, column: usize) -> Move<Self> {
        let (cell, mut next) = (row * self.size.columns + column, self.clone());
        next.painted[cell] = true;
        Move::new(cell_name(self.size, row, column), [Spot(cell)], next)
    }

    fn is_painted(&self, row: usize, column: usize) -> bool {
        self.painted[row * self.size.columns + column]
    }

    fn is_row_full(&self, row: usize) -> bool {
        (0..self.size.columns).all(|column| self.is_painted(row, column))
    }

    fn is_column_full(&self, column: usize) -> bool {
        (0..self.size.rows).all(|row| self.is_painted(row, column))
    }

    /// A board of `size`, each cell copied from the one that `source` names.
    fn rearranged(&self, size: Size, source: impl Fn(usize, usize) -> (usize, usize)) -> Self {
        let painted = (0..size.area())
            .map(|cell| source(cell / size.columns, cell % size.columns))
            .map(|(row, column)| self.is_painted(row, column))
            .collect();
        Self { size, painted, ..*self }
    }
}

impl Board for ColouringBoard {
    fn moves(&self, visit: &mut dyn FnMut(Move<Self>) -> ControlFlow<()>) -> ControlFlow<()> {
        for cell in (0..self.size.area()).filter(|&cell| !self.painted[cell]) {
            let (row, column) = (cell / self.size.columns, cell % self.size.columns);
            let step = self.paint(row, column);
            if !step.next.is_row_full(row) && !step.next.is_column_full(column) {
                visit(step)?;
            }
        }
        ControlFlow::Continue(())
    }

    fn setup(&self) -> Setup {
        let name = Colouring::ABOUT.name;
        let setup = if self.painted.contains(&true) {
            Setup::position(name, self.position_text())
        } else {
            Setup::size(name, self.size())
        };
        setup.with(|options| options.misere = self.misere)
    }

    fn size(&self) -> String {
        let Size { rows, columns } = self.size;
        if self.is_family { family_size(rows, columns) } else { self.size.to_string() }
    }

    fn end_value(&self) -> Value {
        Value::stuck(self.misere)
    }

    fn picture(&self) -> Option<Picture> {
        let Size { rows, columns } = self.size;
        let mark = |&painted| if painted { Mark::Taken } else { Mark::Free };
        Some(Picture::new(Layout::Cells { rows, columns }, self.painted.iter().map(mark)))
    }

    /// A swap and a cycle of the rows give every order of them, and transposing does the columns.
    fn symmetries(&self) -> Vec<Self> {
        let rows = self.size.rows;
        let swapped = |row| if row < 2 && rows > 1 { 1 - row } else { row };
        vec![
            self.rearranged(self.size, |row, column| (swapped(row), column)),
            self.rearranged(self.size, |row, column| ((row + 1) % rows, column)),
            self.transposed(),
        ]
    }

    fn canonical_setup(&self) -> Setup {
        let graph = match self.position() {
            Position::Narrow(graph) => graph,
            _ if self.size.rows > MOST_LINES => return self.transposed().canonical_setup(),
            Position::Wide(wide) => {
                let rows = RowOrder::new(&wide).settle_canonically().1.order().map(usize::from);
                let board = self.rearranged(self.size, |row, column| (rows[row], column));
                let mut columns: Vec<_> = (0..self.size.columns).collect();
                columns.sort_by_cached_key(|&column| board.blank_rows(column));
                return board.rearranged(self.size, |row, column| (row, columns[column])).setup();
            }
        };
        let (_, arrangement) = Arrangement::canonical(&graph);
        let [rows, columns] = [ROWS, COLUMNS].map(|axis| arrangement.order(axis).map(usize::from));
        let canonical = if arrangement.transposed {
            let size = Size::new(self.size.columns, self.size.rows);
            self.rearranged(size, |row, column| (columns[column], rows[row]))
        } else {
            self.rearranged(self.size, |row, column| (rows[row], columns[column]))
        };
        canonical.setup()
    }

    fn position_text(&self) -> String {
        Grid::render(self.size, |row, column| if self.is_painted(row, column) { '#' } else { '.' })
    }

    fn parse_move(&self, typed: &str) -> Result<Move<Self>, InputError> {
        let (row, column) = notation::cell(self.size, typed, "one cell, such as c3")?;
        let step = self.paint(row, column);
        require(!self.is_painted(row, column), || format!("{} is painted already", step.name))?;
        require(!step.next.is_row_full(row), || {
            format!("row {} would be fully painted", self.size.rows - row)
        })?;
        require(!step.next.is_column_full(column), || {
            format!("column {} would be fully painted", self.letter_of(column))
        })?;
        Ok(step)
    }
}
