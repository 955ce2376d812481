//! A set of free cells.

use crate::Fault;
use crate::bytes::Reader;
use crate::games::packing::{ones, pack, unpack};
use crate::games::symmetry::Symmetry;

const ROWS: usize = 16;
const COLUMNS: usize = 64;
const TOO_LARGE: Fault = Fault::FalseWitness("the result does not fit in 16 rows of 64 cells");

/// The free cells of a position. There is no frame: a cell off the board is a taken cell.
///
/// ```text
/// ..#     rows[0] = 0b011     row 0 is the top one,
/// #..     rows[1] = 0b110     and bit 0 is the leftmost column
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Field {
    pub rows: [u64; ROWS],
}

impl Field {
    pub const ROWS: usize = ROWS;
    pub const COLUMNS: usize = COLUMNS;

    /// The number of rows and of columns up to the last that has a free cell.
    #[inline]
    pub fn extent(&self) -> (usize, usize) {
        let height = self.rows.iter().rposition(|&row| row != 0).map_or(0, |last| last + 1);
        (height, COLUMNS - self.used_columns().leading_zeros() as usize)
    }

    /// The same cells, moved up and left as far as they go.
    #[inline]
    #[must_use]
    pub fn cropped(&self) -> Self {
        self.moved_from(self.corner())
    }

    /// The first row and the first column that have a free cell, or zeros.
    #[inline]
    pub(super) fn corner(&self) -> (usize, u32) {
        let top = self.rows.iter().position(|&row| row != 0);
        top.map_or((0, 0), |top| (top, self.used_columns().trailing_zeros()))
    }

    /// The cells moved so that this row and column come first.
    #[inline]
    pub(super) fn moved_from(&self, (top, left): (usize, u32)) -> Self {
        let mut moved = Self::default();
        for (to, from) in moved.rows.iter_mut().zip(&self.rows[top..]) {
            *to = from >> left;
        }
        moved
    }

    /// Crops the field and applies a symmetry. Refuses to transpose more than 16 columns.
    pub fn turned(&self, symmetry: Symmetry) -> Result<Self, Fault> {
        let cropped = self.cropped();
        cropped.image(symmetry, cropped.extent())
    }

    /// Applies a symmetry to a box of this size at the top left, which holds all the cells.
    pub(super) fn image(&self, symmetry: Symmetry, size: (usize, usize)) -> Result<Self, Fault> {
        if symmetry.size(size).0 > ROWS {
            return Err(TOO_LARGE);
        }
        let mut image = Self::default();
        for row in 0..size.0 {
            for column in ones(self.rows[row]) {
                let (row, column) = symmetry.cell((row, column), size);
                image.rows[row] |= 1 << column;
            }
        }
        Ok(image)
    }

    /// Adds `piece` on the right, top-aligned, with one taken column before it unless it is
    /// the first.
    pub fn append(&mut self, piece: &Self) -> Result<(), Fault> {
        let left = match self.extent().1 {
            0 => 0,
            width => width + 1,
        };
        if left + piece.extent().1.max(1) > COLUMNS {
            return Err(TOO_LARGE);
        }
        for (row, added) in self.rows.iter_mut().zip(piece.rows) {
            *row |= added << left;
        }
        Ok(())
    }

    /// The edge-connected pieces, each cropped, in the reading order of their first cells.
    pub fn pieces(&self) -> impl Iterator<Item = Self> + use<> {
        let mut rest = *self;
        std::iter::from_fn(move || rest.remove_first_piece().map(|piece| piece.cropped()))
    }

    pub(super) fn remove_first_piece(&mut self) -> Option<Self> {
        let top = self.rows.iter().position(|&row| row != 0)?;
        let mut piece = Self::default();
        piece.rows[top] = 1 << self.rows[top].trailing_zeros();
        // A row is pending when its cells in the piece have yet to spread to their neighbours.
        let mut pending = 1u32 << top;
        while pending != 0 {
            let row = pending.trailing_zeros() as usize;
            pending &= pending - 1;
            let cells = spread_sideways(piece.rows[row], self.rows[row]);
            piece.rows[row] = cells;
            for beside in [row.wrapping_sub(1), row + 1] {
                if beside < ROWS && cells & self.rows[beside] & !piece.rows[beside] != 0 {
                    piece.rows[beside] |= cells & self.rows[beside];
                    pending |= 1 << beside;
                }
            }
        }
        for (row, removed) in self.rows.iter_mut().zip(piece.rows) {
            *row &= !removed;
        }
        Some(piece)
    }

    #[inline]
    fn used_columns(&self) -> u64 {
        self.rows.iter().fold(0, |used, row| used | row)
    }

    #[inline]
    pub(super) fn write(&self, out: &mut Vec<u8>) {
        let (height, width) = self.extent();
        out.extend_from_slice(&[height as u8, width as u8]);
        pack(self.rows[..height].iter().copied(), width, out);
    }

    #[inline]
    pub(super) fn read(input: &mut Reader) -> Result<Self, Fault> {
        let (height, width) = (input.below(ROWS + 1)?, input.below(COLUMNS + 1)?);
        let mut field = Self::default();
        unpack(&mut field.rows[..height], width, input)?;
        Ok(field)
    }
}

/// The whole runs of `free` that hold one of `cells`.
#[inline]
fn spread_sideways(mut cells: u64, free: u64) -> u64 {
    loop {
        let wider = (cells | cells << 1 | cells >> 1) & free;
        if wider == cells {
            return cells;
        }
        cells = wider;
    }
}
