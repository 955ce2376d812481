//! A set of cells within 8 rows and 15 columns, where nearly all of the search happens.

use super::cells::{Cell, Cells, Cropped, set_operators};
use crate::input::Size;
use crate::key::KeyWriter;

const STRIDE: usize = 16;

/// ```text
///   0   1  ...  14 | 15      The last bit of each row stays clear,
///  16  17  ...  30 | 31      so a step sideways never reaches another row.
///  ...
/// 112 113  ... 126 | 127
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Tile(u128);

#[inline]
fn combine(one: u128, other: u128, operator: impl Fn(u128, u128) -> u128) -> u128 {
    operator(one, other)
}
set_operators!(Tile, combine);

impl Tile {
    #[inline]
    pub(super) fn from_rows(row: impl Fn(usize) -> u16) -> Self {
        Self((0..Self::ROOM.rows).fold(0, |bits, at| bits | u128::from(row(at)) << (STRIDE * at)))
    }

    #[inline]
    pub(super) fn row(self, index: usize) -> u16 {
        (self.0 >> (STRIDE * index)) as u16
    }

    /// The rows of a cropped tile end to end, with no gaps.
    #[inline]
    pub(super) fn packed(self, columns: usize) -> u128 {
        const EVEN_ROWS: u64 = 0x0000_ffff_0000_ffff;
        let [top, bottom] = self.halves().map(|half| {
            let pairs = half & EVEN_ROWS | (half >> STRIDE & EVEN_ROWS) << columns;
            pairs & 0xffff_ffff | pairs >> (2 * STRIDE) << (2 * columns)
        });
        u128::from(top) | u128::from(bottom) << (4 * columns % 64)
    }

    /// Rows 0 to 3, and rows 4 to 7.
    #[inline]
    fn halves(self) -> [u64; 2] {
        [self.0 as u64, (self.0 >> 64) as u64]
    }

    #[inline]
    fn from_halves([top, bottom]: [u64; 2]) -> Self {
        Self(u128::from(bottom) << 64 | u128::from(top))
    }
}

/// Swaps each bit of `mask` with the one that lies `distance` above it.
#[inline]
fn swap_bits(bits: u64, mask: u64, distance: u32) -> u64 {
    let differing = (bits ^ bits >> distance) & mask;
    bits ^ differing ^ differing << distance
}

impl Cells for Tile {
    const EMPTY: Self = Self(0);
    const ROOM: Size = Size::new(8, STRIDE - 1);

    #[inline]
    fn corner() -> Self {
        Self(1)
    }

    #[inline]
    fn count(self) -> u32 {
        self.0.count_ones()
    }

    #[inline]
    fn cells(self) -> impl Iterator<Item = Cell> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let bit = (rest != 0).then(|| rest.trailing_zeros() as usize)?;
            rest &= rest - 1;
            Some((bit / STRIDE, bit % STRIDE))
        })
    }

    #[inline]
    fn first(self) -> Self {
        Self(self.0 & self.0.wrapping_neg())
    }

    #[inline]
    fn up(self) -> Self {
        Self(self.0 >> STRIDE)
    }

    #[inline]
    fn down(self) -> Self {
        Self(self.0 << STRIDE)
    }

    #[inline]
    fn left(self) -> Self {
        Self::from_halves(self.halves().map(|half| half >> 1))
    }

    #[inline]
    fn right(self) -> Self {
        Self::from_halves(self.halves().map(|half| half << 1))
    }

    #[inline]
    fn placed(self, (row, column): Cell) -> Self {
        Self(self.0 << (STRIDE * row + column))
    }

    #[inline]
    fn cropped(self) -> Cropped<Self> {
        if self.is_empty() {
            return Cropped { size: Size::square(1), cells: self };
        }
        let [top_half, bottom_half] = self.halves();
        let two_rows = (top_half | bottom_half) as u32 | ((top_half | bottom_half) >> 32) as u32;
        let columns = two_rows as u16 | (two_rows >> STRIDE) as u16;
        let (left, right) = (columns.trailing_zeros() as usize, columns.ilog2() as usize);
        let (top, bottom) =
            (self.0.trailing_zeros() as usize / STRIDE, self.0.ilog2() as usize / STRIDE);
        Cropped {
            size: Size::new(bottom - top + 1, right - left + 1),
            cells: Self(self.0 >> (STRIDE * top + left)),
        }
    }

    #[inline]
    fn upside_down(self, size: Size) -> Self {
        let [top, bottom] =
            self.halves().map(|half| swap_bits(half.rotate_left(32), 0x0000_ffff_0000_ffff, 16));
        Self(Self::from_halves([bottom, top]).0 >> (STRIDE * (Self::ROOM.rows - size.rows)))
    }

    #[inline]
    fn half_turned(self, size: Size) -> Self {
        let last_cell = STRIDE * (size.rows - 1) + size.columns - 1;
        Self(self.0.reverse_bits() >> (127 - last_cell))
    }

    /// Transposes the four 4x4 quarters of the 8x8 square, and then swaps two of them.
    #[inline]
    fn transposed(self) -> Self {
        let [top, bottom] = self.halves().map(|half| {
            swap_bits(swap_bits(half, 0x0000_00aa_0000_00aa, 15), 0x0000_0000_00cc_00cc, 30)
        });
        let differing = (top >> 4 ^ bottom) & 0x000f_000f_000f_000f;
        Self::from_halves([top ^ differing << 4, bottom ^ differing])
    }

    #[inline]
    fn write_rows(self, size: Size, key: &mut KeyWriter) {
        let (packed, bits) = (self.packed(size.columns), size.area() as u32);
        key.push(packed as u64, bits.min(64));
        if bits > 64 {
            key.push((packed >> 64) as u64, bits - 64);
        }
    }
}
