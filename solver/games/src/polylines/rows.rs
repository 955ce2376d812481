//! A set of points row by row: the same in either representation, and easy to turn.

use std::array;

use super::points::Points;

/// Column 0 is in the lowest bit of each row.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rows(pub(super) [u16; 16]);

impl Rows {
    #[inline]
    pub(super) fn of<P: Points>(points: P) -> Self {
        let mut rows = [0; 16];
        (0..P::SIDE).for_each(|row| rows[row] = points.row(row));
        Self(rows)
    }

    #[inline]
    fn used_columns(&self) -> u16 {
        self.0.iter().fold(0, |all, row| all | row)
    }

    /// One more than the last row in use.
    #[inline]
    pub(super) fn height(&self) -> usize {
        self.0.iter().rposition(|&row| row != 0).map_or(0, |last| last + 1)
    }

    /// One more than the last column in use.
    #[inline]
    pub(super) fn width(&self) -> u32 {
        u16::BITS - self.used_columns().leading_zeros()
    }

    /// The set moved to the top left.
    #[inline]
    pub(super) fn justified(self) -> Self {
        let Some(top) = self.0.iter().position(|&row| row != 0) else { return self };
        let left = self.used_columns().trailing_zeros();
        Self(array::from_fn(|row| self.0.get(top + row).map_or(0, |bits| bits >> left)))
    }

    #[inline]
    pub(super) fn mirrored(self) -> Self {
        let unused = u16::BITS - self.width().max(1);
        Self(self.0.map(|row| row.reverse_bits() >> unused))
    }

    #[inline]
    pub(super) fn upside_down(mut self) -> Self {
        let height = self.height();
        self.0[..height].reverse();
        self
    }

    #[inline]
    pub(super) fn transposed(self) -> Self {
        let mut columns = [0; 16];
        for (row, bits) in self.0.into_iter().enumerate() {
            for (column, entry) in columns.iter_mut().enumerate() {
                *entry |= (bits >> column & 1) << row;
            }
        }
        Self(columns)
    }
}
