//! Sets of cells as one word a row, with column 0 in the lowest bit.
//!
//! The common operations work on all rows at once, as a few vectors, with no branch.

use std::array;
use std::ops::{BitAnd, BitOr, Sub};

use super::row::Row;

/// A cell, or the square whose top left cell it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Cell {
    pub(super) row: u8,
    pub(super) column: u8,
}

/// A rectangle with all four edges inside it. It may be empty or reach off the board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Rectangle {
    pub(super) top: i32,
    pub(super) bottom: i32,
    pub(super) left: i32,
    pub(super) right: i32,
}

impl Rectangle {
    /// More than any board.
    pub(super) const ALL: Self = Self { top: 0, bottom: 63, left: 0, right: 63 };

    #[inline]
    pub(super) fn at(cell: Cell) -> Self {
        let (row, column) = (cell.row.into(), cell.column.into());
        Self { top: row, bottom: row, left: column, right: column }
    }

    /// The cells of a square.
    #[inline]
    pub(super) fn square(corner: Cell, side: i32) -> Self {
        Self::at(corner).meeting_all(side, 1)
    }

    /// The corners of the squares of side `other` that meet every square of this `side` with
    /// its corner in the rectangle.
    #[inline]
    pub(super) fn meeting_all(self, side: i32, other: i32) -> Self {
        Self {
            top: self.bottom - other + 1,
            bottom: self.top + side - 1,
            left: self.right - other + 1,
            right: self.left + side - 1,
        }
    }

    #[inline]
    pub(super) fn columns(self) -> u64 {
        let below = |column: i32| (1_u64 << column.clamp(0, 63)) - 1;
        below(self.right + 1) & !below(self.left)
    }
}

impl BitAnd for Rectangle {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self {
            top: self.top.max(other.top),
            bottom: self.bottom.min(other.bottom),
            left: self.left.max(other.left),
            right: self.right.min(other.right),
        }
    }
}

/// A set of cells on a board of at most `N` rows and columns: `-` is the difference.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[repr(align(64))]
pub(super) struct Cells<R, const N: usize>(pub(super) [R; N]);

impl<R: Row, const N: usize> Cells<R, N> {
    pub(super) const EMPTY: Self = Self([R::NONE; N]);

    #[inline(always)]
    pub(super) fn from_rows(mut row: impl FnMut(usize) -> R) -> Self {
        // `array::from_fn` is not always inlined.
        let mut cells = Self::EMPTY;
        for index in 0..N {
            cells.0[index] = row(index);
        }
        cells
    }

    pub(super) fn from_words(rows: &[u64; N]) -> Self {
        Self::from_rows(|row| R::low_bits(rows[row]))
    }

    pub(super) fn words(&self) -> [u64; N] {
        self.0.map(Into::into)
    }

    /// `vector` is given the first row of each vector.
    #[inline(always)]
    fn from_vectors(vector: impl Fn(usize) -> R::Vector) -> Self {
        let mut cells = Self::EMPTY;
        for index in 0..N / R::LANES {
            R::store(vector(index * R::LANES), &mut cells.0[index * R::LANES..]);
        }
        cells
    }

    #[inline(always)]
    fn vector(&self, first: usize) -> R::Vector {
        R::load(&self.0[first..])
    }

    #[inline(always)]
    pub(super) fn of(rectangle: Rectangle) -> Self {
        let columns = R::splat(R::low_bits(rectangle.columns()));
        let from = |row: i32, first: usize| R::ones_from(row.clamp(0, N as i32) as usize, first);
        Self::from_vectors(|first| {
            columns & from(rectangle.top, first) & !from(rectangle.bottom + 1, first)
        })
    }

    #[inline(always)]
    pub(super) fn row(&self, row: usize) -> u64 {
        self.0[row].into()
    }

    #[inline(always)]
    pub(super) fn contains(&self, cell: Cell) -> bool {
        self.row(cell.row.into()) >> cell.column & 1 == 1
    }

    pub(super) fn insert(&mut self, row: usize, column: usize) {
        self.0[row] = self.0[row] | R::low_bits(1 << column);
    }

    #[inline(always)]
    fn used_columns(&self) -> u64 {
        let mut all = R::splat(R::NONE);
        for index in 0..N / R::LANES {
            all = all | self.vector(index * R::LANES);
        }
        R::union(all).into()
    }

    #[inline(always)]
    fn used_rows(&self) -> u64 {
        let mut used = 0;
        for index in 0..N / R::LANES {
            used |= R::used_lanes(self.vector(index * R::LANES)) << (index * R::LANES);
        }
        used
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.used_rows() == 0
    }

    #[inline]
    pub(super) fn len(&self) -> u32 {
        (0..N).map(|row| self.row(row).count_ones()).sum()
    }

    /// The least rectangle around the set.
    #[inline(always)]
    pub(super) fn frame(&self) -> Option<Rectangle> {
        let (rows, columns) = (self.used_rows(), self.used_columns());
        Some(Rectangle {
            bottom: rows.checked_ilog2()? as i32,
            right: columns.checked_ilog2()? as i32,
            top: rows.trailing_zeros() as i32,
            left: columns.trailing_zeros() as i32,
        })
    }

    #[inline(always)]
    pub(super) fn first(&self) -> Option<Cell> {
        let row = ones(self.used_rows()).next()?;
        Some(Cell { row, column: self.row(row.into()).trailing_zeros() as u8 })
    }

    /// A cell at the ends of the set that lie away from a given cell.
    #[inline(always)]
    pub(super) fn farthest_from(&self, cell: Cell) -> Option<Cell> {
        let far_end = |first: i32, last: i32, from: u8| {
            (if first + last >= 2 * i32::from(from) { last } else { first }) as u8
        };
        let frame = self.frame()?;
        let row = far_end(frame.top, frame.bottom, cell.row);
        let bits = self.row(row.into());
        let column =
            far_end(bits.trailing_zeros() as i32, bits.checked_ilog2()? as i32, cell.column);
        Some(Cell { row, column })
    }

    /// The cells in reading order.
    #[inline]
    pub(super) fn iter(&self) -> impl Iterator<Item = Cell> {
        ones(self.used_rows())
            .flat_map(|row| ones(self.row(row.into())).map(move |column| Cell { row, column }))
    }

    #[inline(always)]
    fn vector_below(&self, first: usize) -> R::Vector {
        let next = first + R::LANES;
        R::slide(self.vector(first), if next < N { self.vector(next) } else { R::splat(R::NONE) })
    }

    /// The top left cells of the 2x2 blocks that lie in the set. Of the corners where a square
    /// fits, these are the ones where a square one larger fits.
    #[inline(always)]
    pub(super) fn eroded(&self) -> Self {
        Self::from_vectors(|first| {
            let both = self.vector(first) & self.vector_below(first);
            both & both >> 1
        })
    }

    /// The corners of the squares of a side that meet the set.
    #[inline(always)]
    pub(super) fn met_by(mut self, side: i32) -> Self {
        for _ in 1..side {
            self = Self::from_vectors(|first| {
                let either = self.vector(first) | self.vector_below(first);
                either | either >> 1
            });
        }
        self
    }

    /// The set moved to the top left.
    pub(super) fn justified(&self) -> Self {
        let Some(Rectangle { top, left, .. }) = self.frame() else { return *self };
        Self::from_rows(|row| self.0.get(row + top as usize).map_or(R::NONE, |&r| r >> left as u32))
    }

    /// The eight images of the set, justified. In the index, 1 swaps left and right, 2 then swaps
    /// top and bottom, and 4 then swaps rows and columns.
    pub(super) fn images(&self) -> [Self; 8] {
        let mut transposed = Self::EMPTY;
        self.iter().for_each(|cell| transposed.insert(cell.column.into(), cell.row.into()));
        array::from_fn(|index| {
            let (set, across, down) = if index < 4 { (self, 1, 2) } else { (&transposed, 2, 1) };
            let flipped = Self::from_rows(|row| {
                let bits = set.row(if index & down == 0 { row } else { N - 1 - row });
                R::low_bits(if index & across == 0 {
                    bits
                } else {
                    bits.reverse_bits() >> (64 - N)
                })
            });
            flipped.justified()
        })
    }
}

#[inline]
fn ones(mut bits: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as u8);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

impl<R: Row, const N: usize> BitAnd for Cells<R, N> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self::from_vectors(|first| self.vector(first) & other.vector(first))
    }
}

impl<R: Row, const N: usize> BitOr for Cells<R, N> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self::from_vectors(|first| self.vector(first) | other.vector(first))
    }
}

impl<R: Row, const N: usize> Sub for Cells<R, N> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::from_vectors(|first| self.vector(first) & !other.vector(first))
    }
}
