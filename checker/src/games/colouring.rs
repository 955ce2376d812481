//! The rules of colouring: a move paints a cell, and no row or column may become fully painted.
//!
//! `docs/lemmas/colouring.md` gives the encodings and the proofs.

mod any_width;
mod relabelling;
mod usual;
mod wide;

use std::ops::ControlFlow;

pub(crate) use self::any_width::is_wide;
pub use self::any_width::{AnyWidth, Board, family_size, family_step};
use self::relabelling::Relabelling;
pub use self::relabelling::{write_relabelling, write_row_order};
pub use self::wide::{WIDTH, Wide};
use super::bits::{BitReader, BitWriter};
use super::ending::Ending;
use super::frame::all_cells;
use super::notation::{self, Grid, invalid};
use super::packing;
use crate::bytes::Reader;
use crate::{Fault, Parts, Rules, Scoring, Setup, Start, Statement};

/// The most rows, and the most columns of a narrow board.
pub const SIDE: usize = 16;

const NOT_PAIRED: Fault = Fault::FalseWitness("the witness does not pair off the lines");

/// The first byte of the witness of a lemma.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
#[non_exhaustive]
pub enum Witness {
    /// The usual winner wins, since at most three rows are at risk.
    FewRows = 0,
    /// The same with rows and columns exchanged.
    FewColumns = 1,
    /// Copying wins. What follows is written as for `same`, and gives each line its partner.
    Pairing = 2,
}

/// The rules on boards of up to 16x16. [`AnyWidth`] has them all.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Colouring {
    ending: Ending,
}

/// A row or a column, with from 1 to `SIDE` blank cells.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Line {
    /// The crossing lines with which it shares a blank cell. Line 0 is the lowest bit.
    pub shared: u16,
    /// Its other blank cells: those on lines that can never fill, and so have been left out.
    pub private: u8,
}

impl Line {
    #[inline]
    pub fn blanks(self) -> u32 {
        self.shared.count_ones() + u32::from(self.private)
    }
}

/// Indexes a pair of things, of which the first is for the rows and the second for the columns.
const ROWS: usize = 0;
const COLUMNS: usize = 1;

/// A bipartite graph of at least one row and one column, whose edges are blank cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    counts: [u8; 2],
    /// A shared cell is recorded in both of its lines. Lines past the count are all zeros.
    lines: [[Line; SIDE]; 2],
}

#[derive(Clone, Copy)]
enum Move {
    Shared { row: usize, column: usize },
    Private { axis: usize, line: usize },
}

impl Position {
    #[inline]
    pub fn rows(&self) -> &[Line] {
        self.along(ROWS)
    }

    #[inline]
    pub fn columns(&self) -> &[Line] {
        self.along(COLUMNS)
    }

    #[inline]
    fn along(&self, axis: usize) -> &[Line] {
        &self.lines[axis][..self.counts[axis].into()]
    }

    /// Lines with no blank cell yet.
    #[inline]
    fn painted(rows: usize, columns: usize) -> Self {
        Self { counts: [rows as u8, columns as u8], lines: [[Line::default(); SIDE]; 2] }
    }

    /// Paints a blank shared cell, or blanks a painted one.
    #[inline]
    fn toggle(&mut self, row: usize, column: usize) {
        self.lines[ROWS][row].shared ^= 1 << column;
        self.lines[COLUMNS][column].shared ^= 1 << row;
    }

    fn blanked(mut self, cells: impl Iterator<Item = (usize, usize)>) -> Self {
        cells.for_each(|(row, column)| self.toggle(row, column));
        self
    }

    fn is_legal(&self) -> bool {
        let mut lines = self.rows().iter().chain(self.columns());
        lines.all(|line| (1..=SIDE as u32).contains(&line.blanks()))
    }

    /// The lines of an axis that pass a test, as a mask.
    #[inline]
    fn select(&self, axis: usize, test: impl Fn(usize, Line) -> bool) -> u16 {
        let lines = self.along(axis).iter().enumerate();
        lines.fold(0, |mask, (index, &line)| mask | u16::from(test(index, line)) << index)
    }

    /// The lines that share a blank cell with any of the given lines of an axis.
    #[inline]
    fn crossing(&self, axis: usize, lines: u16) -> u16 {
        ones(lines).fold(0, |mask, line| mask | self.lines[axis][line].shared)
    }

    /// Of equal lines only the first is played in, as exchanging two of them changes nothing.
    #[inline]
    fn each_move(&self, mut visit: impl FnMut(Move) -> ControlFlow<()>) -> ControlFlow<()> {
        let open = [ROWS, COLUMNS].map(|axis| {
            let is_first = |index, line| !self.lines[axis][..index].contains(&line);
            self.select(axis, |index, line| line.blanks() > 1 && is_first(index, line))
        });
        for row in ones(open[ROWS]) {
            for column in ones(self.lines[ROWS][row].shared & open[COLUMNS]) {
                visit(Move::Shared { row, column })?;
            }
        }
        for axis in [ROWS, COLUMNS] {
            for line in ones(open[axis]).filter(|&line| self.lines[axis][line].private > 0) {
                visit(Move::Private { axis, line })?;
            }
        }
        ControlFlow::Continue(())
    }

    #[inline]
    fn after(mut self, chosen: Move) -> Self {
        match chosen {
            Move::Shared { row, column } => self.toggle(row, column),
            Move::Private { axis, line } => self.lines[axis][line].private -= 1,
        }
        self
    }

    /// The listed lines, none of them twice, in the order given. A cell shared with a line that
    /// is not listed becomes private.
    fn pick(&self, listed: [&[u8]; 2]) -> Self {
        let mut picked = Self::painted(listed[ROWS].len(), listed[COLUMNS].len());
        for (row, &old_row) in listed[ROWS].iter().enumerate() {
            let shared = self.lines[ROWS][usize::from(old_row)].shared;
            for (column, &old_column) in listed[COLUMNS].iter().enumerate() {
                let blank = shared >> old_column & 1;
                picked.lines[ROWS][row].shared |= blank << column;
                picked.lines[COLUMNS][column].shared |= blank << row;
            }
        }
        for axis in [ROWS, COLUMNS] {
            for (line, &old) in picked.lines[axis].iter_mut().zip(listed[axis]) {
                line.private = (self.lines[axis][usize::from(old)].blanks() - line.blanks()) as u8;
            }
        }
        picked
    }

    /// The lines of two masks, in their present order.
    fn restricted(&self, masks: [u16; 2]) -> Self {
        if masks.map(|mask| mask.count_ones() as u8) == self.counts {
            return *self;
        }
        let mut lists = [[0; SIDE]; 2];
        for (list, mask) in lists.iter_mut().zip(masks) {
            list.iter_mut().zip(ones(mask)).for_each(|(slot, line)| *slot = line as u8);
        }
        self.pick([ROWS, COLUMNS].map(|axis| &lists[axis][..masks[axis].count_ones() as usize]))
    }

    /// The rows and columns among `within` that a chain of shared cells joins to this row.
    fn component(&self, row: usize, within: [u16; 2]) -> [u16; 2] {
        let mut rows = 1 << row;
        loop {
            let columns = self.crossing(ROWS, rows) & within[COLUMNS];
            let grown = rows | self.crossing(COLUMNS, columns) & within[ROWS];
            if grown == rows {
                return [rows, columns];
            }
            rows = grown;
        }
    }

    /// The safe-line reduction. It changes the blank count of no line that it keeps, so a second
    /// round would find nothing.
    fn split(&self) -> Parts<Self> {
        // A last blank cell is never painted, so its line has no move, and the line across is safe.
        let stuck = [ROWS, COLUMNS].map(|axis| self.select(axis, |_, line| line.blanks() == 1));
        let safe =
            [ROWS, COLUMNS].map(|axis| self.crossing(1 - axis, stuck[1 - axis]) & !stuck[axis]);
        let at_risk =
            [ROWS, COLUMNS].map(|axis| self.select(axis, |_, _| true) & !stuck[axis] & !safe[axis]);
        // A line at risk that meets no other has a fixed number of moves.
        let mut joined =
            [ROWS, COLUMNS].map(|axis| at_risk[axis] & self.crossing(1 - axis, at_risk[1 - axis]));

        let mut spare: u32 = ones(safe[ROWS])
            .map(|row| (self.lines[ROWS][row].shared & safe[COLUMNS]).count_ones())
            .sum();
        for axis in [ROWS, COLUMNS] {
            let lines = |mask: u16| ones(mask).map(|line| self.lines[axis][line]);
            spare += lines(safe[axis]).map(|line| u32::from(line.private)).sum::<u32>();
            spare +=
                lines(at_risk[axis] & !joined[axis]).map(|line| line.blanks() - 1).sum::<u32>();
        }

        let mut parts = Vec::new();
        while let Some(row) = ones(joined[ROWS]).next() {
            let component = self.component(row, joined);
            parts.push(self.restricted(component));
            joined[ROWS] &= !component[ROWS];
        }
        Parts { parts, heap: (spare % 2) as u16 }
    }
}

/// The lines in a mask, lowest first.
#[inline]
fn ones(lines: u16) -> impl Iterator<Item = usize> {
    packing::ones(lines.into())
}

impl Colouring {
    fn read_witness(self, input: &mut Reader) -> Result<Witness, Fault> {
        if self.ending == Ending::Misere {
            return Err(Fault::NotAllowed("the lemmas of colouring need normal play"));
        }
        let all = [Witness::FewRows, Witness::FewColumns, Witness::Pairing];
        all.get(usize::from(input.byte()?)).copied().ok_or(Fault::Malformed("an unknown lemma"))
    }

    fn check_lemma<P>(
        self,
        position: &Position,
        statement: &Statement<P>,
        input: &mut Reader,
    ) -> Result<(), Fault> {
        let axis = match self.read_witness(input)? {
            Witness::FewRows => ROWS,
            Witness::FewColumns => COLUMNS,
            Witness::Pairing => {
                let (relabelling, image) = Relabelling::read(position, input)?;
                let holds = image == *position && relabelling.pairs_lines_of(position);
                return if holds { usual::require_loss(statement, 0) } else { Err(NOT_PAIRED) };
            }
        };
        let few = position.along(axis).iter().map(|line| (line.blanks(), line.private.into()));
        usual::check(statement, few, position.along(1 - axis))
    }
}

impl Rules for Colouring {
    type Position = Position;

    fn start(setup: &Setup) -> Result<(Self, Position), Fault> {
        notation::require_game(setup, "colouring")?;
        let rules = Self { ending: Ending::of(setup)? };
        let position = match &setup.start {
            Start::Size(text) => {
                let (rows, columns) = notation::size(text, SIDE, SIDE)?;
                Position::painted(rows, columns).blanked(all_cells(rows, columns))
            }
            Start::Position(text) => {
                let grid = Grid::parse(text, ".#", SIDE, SIDE)?;
                Position::painted(grid.rows, grid.columns).blanked(grid.cells(b'.'))
            }
        };
        if !position.is_legal() {
            return Err(invalid("a row or a column is fully painted"));
        }
        Ok((rules, position))
    }

    #[inline]
    fn scoring(&self) -> Scoring {
        self.ending.impartial_scoring()
    }

    fn write(&self, position: &Position, out: &mut Vec<u8>) {
        let (rows, columns) = (position.rows(), position.columns());
        let mut bits = BitWriter::new(out);
        bits.put(rows.len() as u64 - 1, 4);
        bits.put(columns.len() as u64 - 1, 4);
        rows.iter().for_each(|row| bits.put(row.shared.into(), columns.len()));
        for line in rows.iter().chain(columns) {
            // In unary, as most counts are 0 or 1.
            bits.put((1 << line.private) - 1, usize::from(line.private) + 1);
        }
        bits.finish();
    }

    fn read(&self, input: &mut Reader) -> Result<Position, Fault> {
        let mut bits = BitReader::new(input);
        let (rows, columns) = (bits.take(4)? as usize + 1, bits.take(4)? as usize + 1);
        let mut position = Position::painted(rows, columns);
        for row in 0..rows {
            ones(bits.take(columns)? as u16).for_each(|column| position.toggle(row, column));
        }
        for (axis, count) in [(ROWS, rows), (COLUMNS, columns)] {
            for line in &mut position.lines[axis][..count] {
                while usize::from(line.private) <= SIDE && bits.take(1)? == 1 {
                    line.private += 1;
                }
            }
        }
        bits.finish()?;
        if !position.is_legal() {
            return Err(Fault::Malformed("a line has no blank cell, or too many"));
        }
        Ok(position)
    }

    #[inline]
    fn moves(
        &self,
        position: &Position,
        visit: &mut impl FnMut(Position, i16) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        position.each_move(|chosen| visit(position.after(chosen), 0))
    }

    #[inline]
    fn end_value(&self, _position: &Position) -> i16 {
        self.ending.end_value()
    }

    fn has_finish(&self, position: &Position) -> Result<bool, Fault> {
        let (rows, columns) = (position.rows(), position.columns());
        let cells = rows.iter().map(|row| row.blanks()).sum::<u32>()
            + columns.iter().map(|column| u32::from(column.private)).sum::<u32>();
        // In the end each blank cell is the last of some line.
        if self.ending == Ending::Misere || cells as usize > rows.len() + columns.len() + 1 {
            return Ok(false);
        }
        let found = position.each_move(|chosen| {
            match position.after(chosen).each_move(|_| ControlFlow::Break(())) {
                ControlFlow::Break(()) => ControlFlow::Continue(()),
                ControlFlow::Continue(()) => ControlFlow::Break(()),
            }
        });
        Ok(found.is_break())
    }

    fn same(&self, position: &Position, input: &mut Reader) -> Result<Position, Fault> {
        Ok(Relabelling::read(position, input)?.1)
    }

    fn lemma(
        &self,
        statement: &Statement<Position>,
        input: &mut Reader,
    ) -> Result<Vec<Statement<Position>>, Fault> {
        self.check_lemma(&statement.position, statement, input).map(|()| Vec::new())
    }

    fn parts(&self, position: &Position) -> Parts<Position> {
        match self.ending {
            Ending::Normal => position.split(),
            Ending::Misere => Parts { parts: vec![*position], heap: 0 },
        }
    }
}
