//! Sets of cells on a grid of at most 15x15, for black, polylines, slither and snake.
//!
//! ```text
//!   0   1  ..  14 | 15     A cell is 16 * row + column, with row 0 at the top.
//!  16  17  ..  30 | 31     Row 15 and column 15 are in no set, so a step off any
//!  ..             | ..     edge, taken modulo 256, lands on a cell that is never free.
//! 224 225  .. 238 | 239
//! ----------------+
//! 240 241  .. 254   255
//! ```

use std::array;
use std::ops::{BitAnd, BitOr, Sub};

use super::bits::{BitReader, BitWriter};
use super::frame::Frame;
use super::packing::{ones, pack, unpack};
use super::symmetry::Symmetry;
use crate::Fault;
use crate::bytes::Reader;

/// The most rows, and the most columns.
pub const SIDE: usize = 15;

/// A step to the cell beside. The number is its code in a path.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Direction {
    Up = 0,
    Right = 1,
    Down = 2,
    Left = 3,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// Appends steps, four to a byte, without their number.
    pub fn write_all(steps: &[Self], out: &mut Vec<u8>) {
        let mut bits = BitWriter::new(out);
        steps.iter().for_each(|&step| bits.put(step as u64, 2));
        bits.finish();
    }

    #[inline]
    pub(super) fn read(bits: &mut BitReader) -> Result<Self, Fault> {
        Ok(Self::ALL[bits.take(2)? as usize])
    }
}

/// A cell of the grid, or of the margin around it. Cells are ordered as text is read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

impl Cell {
    /// Both numbers must be less than [`SIDE`].
    #[inline]
    pub fn new(row: usize, column: usize) -> Self {
        debug_assert!(row < SIDE && column < SIDE);
        Self((16 * row + column) as u8)
    }

    #[inline]
    pub fn row(self) -> usize {
        usize::from(self.0 / 16)
    }

    #[inline]
    pub fn column(self) -> usize {
        usize::from(self.0 % 16)
    }

    /// The cell as it is written.
    #[inline]
    pub fn byte(self) -> u8 {
        self.0
    }

    /// Its colour on a chessboard, 0 or 1.
    #[inline]
    pub fn colour(self) -> usize {
        (self.row() + self.column()) % 2
    }

    #[inline]
    pub fn step(self, direction: Direction) -> Self {
        Self(self.0.wrapping_add_signed([-16, 1, 16, -1][direction as usize]))
    }

    #[inline]
    pub(super) fn read(input: &mut Reader) -> Result<Self, Fault> {
        Some(Self(input.byte()?))
            .filter(|cell| cell.row() < SIDE && cell.column() < SIDE)
            .ok_or(Fault::Malformed("a cell is off the board"))
    }

    #[inline]
    pub(super) fn image(self, symmetry: Symmetry, frame: Frame) -> Self {
        let (row, column) = frame.image(symmetry, (self.row(), self.column()));
        Self::new(row, column)
    }
}

/// A set of cells: `&` is intersection, `|` union and `-` difference.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board([u64; 4]);

impl Board {
    pub const EMPTY: Self = Self([0; 4]);

    /// The cells of colour 0.
    const EVEN: Self = Self([0xaaaa_5555_aaaa_5555; 4]);

    /// The set of one cell, which must not be in the margin.
    #[inline]
    pub fn only(cell: Cell) -> Self {
        let (word, bit) = (usize::from(cell.0 / 64), 1 << (cell.0 % 64));
        Self(array::from_fn(|index| if index == word { bit } else { 0 }))
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.0[usize::from(cell.0 / 64)] >> (cell.0 % 64) & 1 == 1
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The cells in ascending order.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..4)
            .flat_map(move |word| ones(self.0[word]).map(move |bit| Cell((64 * word + bit) as u8)))
    }

    /// One row as a mask, with column 0 in the lowest bit. The row must be less than [`SIDE`].
    #[inline]
    pub fn row(&self, row: usize) -> u16 {
        (self.0[row / 4] >> (16 * (row % 4))) as u16
    }

    /// How many of the cells have each colour.
    #[inline]
    pub fn colour_counts(self) -> [usize; 2] {
        [(self & Self::EVEN).len(), (self - Self::EVEN).len()]
    }

    /// This set, and the cells of `free` beside it.
    #[inline]
    pub fn grown(self, free: Self) -> Self {
        let beside = Self(array::from_fn(|index| {
            let word = self.0[index];
            let from_above = if index > 0 { self.0[index - 1] >> 48 } else { 0 };
            let from_below = if index < 3 { self.0[index + 1] << 48 } else { 0 };
            word << 1 | word >> 1 | word << 16 | word >> 16 | from_above | from_below
        }));
        self | (beside & free)
    }

    /// This set, and all that can be reached from it through cells of `free`.
    #[inline]
    pub fn flooded(mut self, free: Self) -> Self {
        loop {
            let grown = self.grown(free);
            if (grown - self).is_empty() {
                return self;
            }
            self = grown;
        }
    }

    /// The connected piece of the set that has its first cell.
    #[inline]
    pub(super) fn first_piece(self) -> Self {
        let first = self.0.iter().position(|&word| word != 0);
        let lowest = |index: usize| self.0[index] & self.0[index].wrapping_neg();
        let mut piece =
            Self(array::from_fn(|index| if Some(index) == first { lowest(index) } else { 0 }));
        loop {
            // A carry runs from a cell of the piece to the right end of its run of cells.
            let flipped = |index: usize| self.0[index].wrapping_add(piece.0[index]) ^ self.0[index];
            piece = (piece | Self(array::from_fn(flipped)) & self).grown(self);
            let grown = piece.grown(self);
            if (grown - piece).is_empty() {
                return piece;
            }
            piece = grown;
        }
    }

    /// The cells of the set that have fewer than two others beside them.
    #[inline]
    pub(super) fn dead_ends(self) -> Self {
        Self(array::from_fn(|index| {
            let word = self.0[index];
            let above = word << 16 | if index > 0 { self.0[index - 1] >> 48 } else { 0 };
            let below = word >> 16 | if index < 3 { self.0[index + 1] << 48 } else { 0 };
            let (left, right) = (word << 1, word >> 1);
            word & !(above & below | left & right | (above | below) & (left | right))
        }))
    }

    #[inline]
    pub(super) fn frame(&self) -> Option<Frame> {
        Frame::around((0..SIDE).map(|row| self.row(row).into()))
    }

    /// The frame must hold the whole set.
    pub(super) fn image(self, symmetry: Symmetry, frame: Frame) -> Self {
        self.cells().map(|cell| cell.image(symmetry, frame)).collect()
    }

    /// The byte `16 * height + width`, then the rows: as few and as short as hold the set.
    pub(super) fn write(&self, out: &mut Vec<u8>) {
        let (height, width) =
            self.frame().map_or((0, 0), |frame| (frame.bottom + 1, frame.right + 1));
        out.push((16 * height + width) as u8);
        pack((0..height).map(|row| self.row(row).into()), width, out);
    }

    pub(super) fn read(input: &mut Reader) -> Result<Self, Fault> {
        let size = usize::from(input.byte()?);
        let mut rows = [0; 16];
        unpack(&mut rows[..size / 16], size % 16, input)?;
        Ok(Self(array::from_fn(|word| (0..4).map(|row| rows[4 * word + row] << (16 * row)).sum())))
    }

    /// The set of cells given by row and column, each less than [`SIDE`].
    pub fn of(cells: impl Iterator<Item = (usize, usize)>) -> Self {
        cells.map(|(row, column)| Cell::new(row, column)).collect()
    }
}

impl FromIterator<Cell> for Board {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut board = Self::EMPTY;
        cells.into_iter().for_each(|cell| board.0[usize::from(cell.0 / 64)] |= 1 << (cell.0 % 64));
        board
    }
}

impl BitAnd for Board {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|index| self.0[index] & other.0[index]))
    }
}

impl BitOr for Board {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|index| self.0[index] | other.0[index]))
    }
}

impl Sub for Board {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(array::from_fn(|index| self.0[index] & !other.0[index]))
    }
}
