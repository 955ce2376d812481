//! A set of cells in one machine word. Its steps are quicker than a vector's.

use std::array::from_fn;

use perebor_game::input::Size;
use perebor_game::key::KeyWriter;

use super::cells::{Cell, Cells, set_operators};
use super::field::Field;
use super::tile::Tile;

/// As many rows of this length as fit, end to end from bit 0. They are no more than the columns.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Word<const COLUMNS: usize>(u64);

#[inline]
fn combine(one: u64, other: u64, operator: impl Fn(u64, u64) -> u64) -> u64 {
    operator(one, other)
}
set_operators!([const COLUMNS: usize] Word<COLUMNS>, combine);

impl<const COLUMNS: usize> Word<COLUMNS> {
    const ROWS: usize = 64 / COLUMNS;
    const ALL: u64 = u64::MAX >> (64 - Self::ROWS * COLUMNS);
    const FIRST_ROW: u64 = (1 << COLUMNS) - 1;
    const FIRST_COLUMN: u64 = Self::ALL / Self::FIRST_ROW;
    const BUT_LAST_COLUMN: u64 = Self::ALL ^ Self::FIRST_COLUMN << (COLUMNS - 1);

    /// The cells must fit.
    pub(super) fn of(Field(rows): Field) -> Self {
        Self((0..Self::ROWS).fold(0, |bits, row| bits | rows[row] << (row * COLUMNS)))
    }

    /// A row, or nothing for an index off the grid.
    #[inline]
    fn row(self, index: usize) -> u64 {
        if index < Self::ROWS { self.0 >> (index * COLUMNS) & Self::FIRST_ROW } else { 0 }
    }
}

impl<const COLUMNS: usize> Cells for Word<COLUMNS> {
    const EMPTY: Self = Self(0);
    const ROOM: Size = Size::new(Self::ROWS, COLUMNS);

    #[inline]
    fn block(size: Size) -> Self {
        let rows = Self::FIRST_COLUMN >> ((Self::ROWS - size.rows) * COLUMNS);
        Self(rows * ((1 << size.columns) - 1))
    }

    #[inline]
    fn count(self) -> u32 {
        self.0.count_ones()
    }

    #[inline]
    fn cells(mut self) -> impl Iterator<Item = Cell> {
        std::iter::from_fn(move || {
            let bit = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some((bit / COLUMNS, bit % COLUMNS))
        })
    }

    #[inline]
    fn first(self) -> Self {
        Self(self.0 & self.0.wrapping_neg())
    }

    #[inline]
    fn up(self) -> Self {
        Self(self.0 >> COLUMNS)
    }

    #[inline]
    fn down(self) -> Self {
        Self(self.0 << COLUMNS & Self::ALL)
    }

    #[inline]
    fn left(self) -> Self {
        Self(self.0 >> 1 & Self::BUT_LAST_COLUMN)
    }

    #[inline]
    fn right(self) -> Self {
        Self((self.0 & Self::BUT_LAST_COLUMN) << 1)
    }

    #[inline]
    fn spread_right(self, free: Self) -> Self {
        let runs = free.0 & Self::BUT_LAST_COLUMN;
        self | Self((runs + (self.0 & runs)) ^ runs) & free
    }

    #[inline]
    fn placed(self, (row, column): Cell) -> Self {
        Self(self.0 << (COLUMNS * row + column))
    }

    #[inline]
    fn moved_from(self, (row, column): Cell) -> Self {
        Self(self.0 >> (COLUMNS * row + column))
    }

    #[inline]
    fn frame(self) -> (Cell, Size) {
        let bits = self.0.max(1);
        let columns = (0..Self::ROWS).fold(0, |all, row| all | bits >> (row * COLUMNS));
        let columns = columns & Self::FIRST_ROW;
        let (left, right) = (columns.trailing_zeros(), 63 - columns.leading_zeros());
        let [top, bottom] = [bits.trailing_zeros(), bits.ilog2()].map(|bit| bit / COLUMNS as u32);
        let size = Size::new((bottom - top + 1) as usize, (right - left + 1) as usize);
        ((top as usize, left as usize), size)
    }

    #[inline]
    fn narrowed(self) -> Tile {
        Tile::from_rows(from_fn(|row| self.row(row) as u16))
    }

    #[inline]
    fn widened(self) -> Field {
        Field(from_fn(|row| self.row(row)))
    }

    #[inline]
    fn upside_down(self, size: Size) -> Self {
        let reversed = (0..Self::ROWS).fold(0, |bits, row| bits << COLUMNS | self.row(row));
        Self(reversed).moved_from((Self::ROWS - size.rows, 0))
    }

    #[inline]
    fn half_turned(self, size: Size) -> Self {
        Self(self.0.reverse_bits() >> (64 - COLUMNS * (size.rows - 1) - size.columns))
    }

    #[inline]
    fn may_have_a_centre(self) -> bool {
        self.0.wrapping_shr(self.0.trailing_zeros())
            == self.0.wrapping_shl(self.0.leading_zeros()).reverse_bits()
    }

    /// Each diagonal of the square at the left changes places with its mirror image.
    #[inline]
    fn transposed(self) -> Self {
        let diagonal = |length| (0..length).fold(0, |bits, at| bits | 1 << (at * (COLUMNS + 1)));
        let exchanged = |offset: usize| {
            let (above, distance) =
                (diagonal(Self::ROWS - offset) << offset, offset * (COLUMNS - 1));
            (self.0 & above) << distance | self.0 >> distance & above
        };
        Self((0..Self::ROWS).fold(0, |bits, offset| bits | exchanged(offset)))
    }

    #[inline]
    fn packed(self, size: Size) -> u64 {
        (0..Self::ROWS).fold(0, |packed, row| packed | self.row(row) << (row * size.columns))
    }

    #[inline]
    fn write_rows(self, size: Size, key: &mut KeyWriter) {
        key.push(self.packed(size), size.area() as u32);
    }
}
