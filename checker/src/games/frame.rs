//! The bounding box of a set of cells.

use super::symmetry::Symmetry;

/// The least rectangle around some cells. All four edges are inside it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Frame {
    pub top: usize,
    pub bottom: usize,
    pub left: usize,
    pub right: usize,
}

impl Frame {
    /// The frame of a set given as one mask a row, from row 0. `None` if the set is empty.
    #[inline]
    pub fn around(rows: impl Iterator<Item = u64>) -> Option<Self> {
        let (mut used_rows, mut used_columns) = (0_u64, 0);
        for (row, mask) in rows.enumerate() {
            used_rows |= u64::from(mask != 0) << row;
            used_columns |= mask;
        }
        (used_rows != 0).then(|| Self {
            top: used_rows.trailing_zeros() as usize,
            bottom: used_rows.ilog2() as usize,
            left: used_columns.trailing_zeros() as usize,
            right: used_columns.ilog2() as usize,
        })
    }

    /// Where a cell of the frame goes when the frame is moved to the top left and turned.
    #[inline]
    pub fn image(self, symmetry: Symmetry, (row, column): (usize, usize)) -> (usize, usize) {
        let size = (self.bottom - self.top + 1, self.right - self.left + 1);
        symmetry.cell((row - self.top, column - self.left), size)
    }
}

/// The row and column of every cell of a board, in the order typed.
pub(super) fn all_cells(rows: usize, columns: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| (row, column)))
}
