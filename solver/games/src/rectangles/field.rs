//! A set of cells of any size within the limit.

use std::array::from_fn;

use perebor_game::input::Size;
use perebor_game::key::KeyWriter;

use super::LIMIT;
use super::cells::{Cell, Cells, set_operators};
use super::tile::Tile;

type Rows = [u64; LIMIT.rows];

/// A word for each row from the top, with the leftmost column in bit 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Field(pub(super) Rows);

#[inline]
fn combine(one: Rows, other: Rows, operator: impl Fn(u64, u64) -> u64) -> Rows {
    from_fn(|row| operator(one[row], other[row]))
}
set_operators!([] Field, combine);

impl Field {
    /// A row, or nothing for an index off the grid.
    #[inline]
    fn row(&self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0)
    }
}

impl Cells for Field {
    const EMPTY: Self = Self([0; _]);
    const ROOM: Size = LIMIT;

    fn block(size: Size) -> Self {
        let full = u64::MAX >> (LIMIT.columns - size.columns);
        Self(from_fn(|row| if row < size.rows { full } else { 0 }))
    }

    fn count(self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }

    fn cells(mut self) -> impl Iterator<Item = Cell> {
        let mut row = 0;
        std::iter::from_fn(move || {
            while *self.0.get(row)? == 0 {
                row += 1;
            }
            let column = self.0[row].trailing_zeros() as usize;
            self.0[row] &= self.0[row] - 1;
            Some((row, column))
        })
    }

    fn first(self) -> Self {
        self.cells().next().map_or(self, |cell| Self::corner().placed(cell))
    }

    #[inline]
    fn up(self) -> Self {
        Self(from_fn(|row| self.row(row + 1)))
    }

    #[inline]
    fn down(self) -> Self {
        Self(from_fn(|row| self.row(row.wrapping_sub(1))))
    }

    #[inline]
    fn left(self) -> Self {
        Self(self.0.map(|row| row >> 1))
    }

    #[inline]
    fn right(self) -> Self {
        Self(self.0.map(|row| row << 1))
    }

    fn placed(self, (top, left): Cell) -> Self {
        Self(from_fn(|row| self.row(row.wrapping_sub(top)) << left))
    }

    #[inline]
    fn moved_from(self, (top, left): Cell) -> Self {
        Self(from_fn(|row| self.row(top + row) >> left))
    }

    #[inline]
    fn narrowed(self) -> Tile {
        Tile::from_rows(from_fn(|row| self.0[row] as u16))
    }

    #[inline]
    fn widened(self) -> Self {
        self
    }

    fn frame(self) -> (Cell, Size) {
        let used = |row: &u64| *row != 0;
        let (Some(top), Some(bottom)) =
            (self.0.iter().position(used), self.0.iter().rposition(used))
        else {
            return ((0, 0), Size::square(1));
        };
        let columns = self.0.iter().fold(0, |columns, row| columns | row);
        let (left, right) = (columns.trailing_zeros() as usize, columns.ilog2() as usize);
        ((top, left), Size::new(bottom - top + 1, right - left + 1))
    }

    fn upside_down(mut self, size: Size) -> Self {
        self.0[..size.rows].reverse();
        self
    }

    fn half_turned(self, size: Size) -> Self {
        let mirrored = self.0.map(|row| row.reverse_bits() >> (LIMIT.columns - size.columns));
        Self(mirrored).upside_down(size)
    }

    fn transposed(self) -> Self {
        let mut image = Self::EMPTY;
        self.cells().for_each(|(row, column)| image.0[column] |= 1 << row);
        image
    }

    fn packed(self, size: Size) -> u64 {
        (0..size.rows).fold(0, |packed, row| packed | self.0[row] << (row * size.columns))
    }

    fn write_rows(self, size: Size, key: &mut KeyWriter) {
        self.0[..size.rows].iter().for_each(|&row| key.push(row, size.columns as u32));
    }
}
