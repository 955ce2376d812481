//! A set of undrawn edges.

use std::ops::Range;

use crate::Fault;
use crate::bytes::Reader;
use crate::games::packing::{ones, pack, unpack};
use crate::games::symmetry::Symmetry;

pub(super) const SIDE: usize = 16;

/// A row, counted from the top, and a column.
pub type Cell = (usize, usize);

/// The edge between two cells that are side by side.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Edge {
    /// The line of [`Edges`] that holds it.
    line: usize,
    column: usize,
}

impl Edge {
    /// `None` unless the cells are neighbours within 16 rows and 16 columns.
    #[inline]
    pub fn between(one: Cell, other: Cell) -> Option<Self> {
        let within = one.0.max(one.1).max(other.0).max(other.1) < SIDE;
        (within && one.0.abs_diff(other.0) + one.1.abs_diff(other.1) == 1)
            .then(|| Self::joining(one, other))
    }

    /// Its two cells, in reading order.
    #[inline]
    pub fn cells(self) -> [Cell; 2] {
        let (row, down) = (self.line / 2, self.line % 2);
        [(row, self.column), (row + down, self.column + 1 - down)]
    }

    #[inline]
    fn joining(one: Cell, other: Cell) -> Self {
        Self { line: one.0 + other.0, column: one.1.min(other.1) }
    }
}

/// The edges still undrawn. Nothing else matters: a cell is open while it has one.
///
/// ```text
/// o 0 o 1 o     line 0: bit c parts columns c and c + 1 of row 0
/// 0   1   2     line 1: bit c parts rows 0 and 1 in column c
/// o 0 o 1 o     line 2: row 1, and so on
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edges {
    lines: [u16; 2 * SIDE - 1],
}

impl Edges {
    #[inline]
    pub fn contains(&self, edge: Edge) -> bool {
        self.lines[edge.line] >> edge.column & 1 == 1
    }

    #[inline]
    pub fn insert(&mut self, edge: Edge) {
        self.lines[edge.line] |= 1 << edge.column;
    }

    /// The edges in the order of the moves: by line, then by column.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Edge> {
        self.lines[..self.used_lines()].iter().enumerate().flat_map(|(line, &columns)| {
            ones(columns.into()).map(move |column| Edge { line, column })
        })
    }

    /// Moves the open cells up and left as far as they go, and applies a symmetry.
    #[must_use]
    pub fn turned(&self, symmetry: Symmetry) -> Self {
        let mut image = Self::default();
        let Some(first) = self.iter().next() else { return image };
        let (rows, columns) = self.extent();
        let top = first.line / 2;
        let left = self.lines.iter().fold(0, |used, line| used | line).trailing_zeros() as usize;
        let size = (rows - top, columns - left);
        self.iter().for_each(|edge| {
            let [one, other] =
                edge.cells().map(|(row, column)| symmetry.cell((row - top, column - left), size));
            image.insert(Edge::joining(one, other));
        });
        image
    }

    /// The position after an undrawn edge is drawn, and the number of cells that this closes.
    #[inline]
    pub(super) fn draw(mut self, edge: Edge) -> (Self, i16) {
        self.lines[edge.line] &= !(1 << edge.column);
        let [one, other] = edge.cells();
        (self, i16::from(!self.is_open(one)) + i16::from(!self.is_open(other)))
    }

    #[inline]
    pub(super) fn is_open(&self, (row, column): Cell) -> bool {
        self.open_in_row(row) >> column & 1 == 1
    }

    /// The number of undrawn edges and the number of open cells.
    #[inline]
    pub(super) fn counts(&self) -> (i16, i16) {
        let edges: u32 = self.lines.iter().map(|line| line.count_ones()).sum();
        let cells: u32 = (0..self.rows()).map(|row| self.open_in_row(row).count_ones()).sum();
        (edges as i16, cells as i16)
    }

    /// What is left when the edges of cells that have only one are drawn, again and again.
    #[inline]
    pub(super) fn peeled(mut self) -> Self {
        let rows = self.rows();
        loop {
            let mut is_stable = true;
            for row in 0..rows {
                let leaves = self.leaves_in_row(row);
                if leaves != 0 {
                    is_stable = false;
                    self.lines[2 * row] &= !(leaves | leaves >> 1);
                    for index in [(2 * row).wrapping_sub(1), 2 * row + 1] {
                        self.lines.get_mut(index).into_iter().for_each(|line| *line &= !leaves);
                    }
                }
            }
            if is_stable {
                return self;
            }
        }
    }

    /// The same edges, moved up and left as far as they go.
    #[inline]
    pub(super) fn cornered(mut self) -> Self {
        let Some(first) = self.lines.iter().position(|&line| line != 0) else { return self };
        let left = self.lines.iter().fold(0, |used, line| used | line).trailing_zeros();
        self.lines.rotate_left(first / 2 * 2);
        Self { lines: self.lines.map(|line| line >> left) }
    }

    /// The number of edges that are the last of both their cells.
    #[inline]
    pub(super) fn count_lone(&self) -> i16 {
        let (mut count, mut leaves_above) = (0, 0);
        for row in 0..self.rows() {
            let (leaves, [right, _, _, above]) = (self.leaves_in_row(row), self.sides(row));
            count += (right & leaves & leaves >> 1).count_ones();
            count += (above & leaves & leaves_above).count_ones();
            leaves_above = leaves;
        }
        count as i16
    }

    /// Visits each connected piece, as its numbers of cells of the two colours of a chessboard.
    #[inline]
    pub(super) fn for_each_piece(&self, mut visit: impl FnMut([i16; 2])) {
        let rows = self.rows();
        let mut unseen = [0; SIDE];
        (0..rows).for_each(|row| unseen[row] = self.open_in_row(row));
        while let Some(top) = unseen.iter().position(|&cells| cells != 0) {
            let mut piece = [0; SIDE];
            piece[top] = unseen[top] & unseen[top].wrapping_neg();
            while self.spread(&mut piece, top..rows) {}
            let mut colours = [0; 2];
            for row in top..rows {
                unseen[row] &= !piece[row];
                colours[row % 2] += (piece[row] & 0x5555).count_ones() as i16;
                colours[1 - row % 2] += (piece[row] & 0xaaaa).count_ones() as i16;
            }
            visit(colours);
        }
    }

    /// Adds neighbours to a set of cells, which is given row by row. False if there are none.
    #[inline]
    fn spread(&self, cells: &mut [u16; SIDE], rows: Range<usize>) -> bool {
        let mut has_grown = false;
        for row in rows {
            let [right, _, below, above] = self.sides(row);
            let in_row = |row: usize| cells.get(row).copied().unwrap_or(0);
            let here = cells[row] | below & in_row(row + 1) | above & in_row(row.wrapping_sub(1));
            let grown = here | (here & right) << 1 | here >> 1 & right;
            has_grown |= grown != cells[row];
            cells[row] = grown;
        }
        has_grown
    }

    /// The cells of a row that have an edge to the right, to the left, below and above.
    #[inline]
    fn sides(&self, row: usize) -> [u16; 4] {
        let line = |index: usize| self.lines.get(index).copied().unwrap_or(0);
        [line(2 * row), line(2 * row) << 1, line(2 * row + 1), line((2 * row).wrapping_sub(1))]
    }

    /// The cells with exactly one edge.
    #[inline]
    fn leaves_in_row(&self, row: usize) -> u16 {
        let [right, left, below, above] = self.sides(row);
        (right ^ left ^ below ^ above) & !(right & left | below & above)
    }

    #[inline]
    fn open_in_row(&self, row: usize) -> u16 {
        self.sides(row).into_iter().fold(0, |open, side| open | side)
    }

    /// The last open cell in reading order.
    #[inline]
    pub(super) fn last_cell(&self) -> Option<Cell> {
        let row = self.rows() - 1;
        Some((row, self.open_in_row(row).checked_ilog2()? as usize))
    }

    #[inline]
    fn used_lines(&self) -> usize {
        self.lines.iter().rposition(|&line| line != 0).map_or(0, |last| last + 1)
    }

    #[inline]
    fn rows(&self) -> usize {
        self.used_lines() / 2 + 1
    }

    /// The number of rows and of columns up to the last that has an open cell, and at least 1.
    #[inline]
    pub(super) fn extent(&self) -> (usize, usize) {
        let rows = self.rows();
        let open = (0..rows).fold(1, |open, row| open | self.open_in_row(row));
        (rows, SIDE - open.leading_zeros() as usize)
    }

    #[inline]
    pub(super) fn write(&self, out: &mut Vec<u8>) {
        let (rows, columns) = self.extent();
        out.push(((rows - 1) * SIDE + columns - 1) as u8);
        pack(self.lines[..2 * rows - 1].iter().map(|&line| line.into()), columns, out);
    }

    pub(super) fn read(input: &mut Reader) -> Result<Self, Fault> {
        let size = usize::from(input.byte()?);
        let (rows, columns) = (size / SIDE + 1, size % SIDE + 1);
        let mut lines = [0; 2 * SIDE - 1];
        unpack(&mut lines[..2 * rows - 1], columns, input)?;
        if lines.iter().step_by(2).any(|across| across >> (columns - 1) != 0) {
            return Err(Fault::Malformed("an edge leads off the grid"));
        }
        Ok(Self { lines: lines.map(|line| line as u16) })
    }
}
