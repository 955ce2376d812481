//! The eight symmetries of a grid.

use crate::Fault;
use crate::bytes::Reader;

/// A symmetry, as a number below 8. Its bits act in this order:
///
/// ```text
/// 1  swaps left and right     2  swaps top and bottom     4  swaps rows and columns
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Symmetry(u8);

impl Symmetry {
    pub const IDENTITY: Self = Self(0);
    pub const ALL: [Self; 8] =
        [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    /// The byte that names it in a witness.
    #[inline]
    pub fn byte(self) -> u8 {
        self.0
    }

    #[inline]
    pub(crate) fn from_byte(byte: u8) -> Result<Self, Fault> {
        (byte < 8).then_some(Self(byte)).ok_or(Fault::FalseWitness("there is no such symmetry"))
    }

    #[inline]
    pub(crate) fn read(input: &mut Reader) -> Result<Self, Fault> {
        Self::from_byte(input.byte()?)
    }

    /// The rows and columns that a grid has afterwards.
    #[inline]
    pub fn size(self, (rows, columns): (usize, usize)) -> (usize, usize) {
        if self.0 & 4 == 0 { (rows, columns) } else { (columns, rows) }
    }

    /// The row and column to which a cell of a grid of this size goes.
    #[inline]
    pub fn cell(
        self,
        (row, column): (usize, usize),
        (rows, columns): (usize, usize),
    ) -> (usize, usize) {
        let column = if self.0 & 1 == 0 { column } else { columns - 1 - column };
        let row = if self.0 & 2 == 0 { row } else { rows - 1 - row };
        self.size((row, column))
    }
}
