//! A set of cells within 8 rows and 16 columns, as one vector.

use std::array::from_fn;
use std::cmp::Ordering;

use perebor_game::input::Size;
use perebor_game::key::KeyWriter;
use wide::u16x8;

use super::cells::{Cell, Cells, set_operators};
use super::field::Field;

const STRIDE: usize = 16;

/// A vector lane for each row. Seen as one number, the cells are these bits:
///
/// ```text
///   0   1  ...  15
///  16  17  ...  31
///  ...
/// 112 113  ... 127
/// ```
#[derive(Debug, Clone, Copy, Eq)]
pub(super) struct Tile(u16x8);

#[inline]
fn combine(one: u16x8, other: u16x8, operator: impl Fn(u16x8, u16x8) -> u16x8) -> u16x8 {
    operator(one, other)
}
set_operators!([] Tile, combine);

impl PartialEq for Tile {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        (*self ^ *other).bits() == 0
    }
}

impl PartialOrd for Tile {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Tile {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.bits().cmp(&other.bits())
    }
}

impl Tile {
    #[inline]
    pub(super) const fn from_rows(rows: [u16; 8]) -> Self {
        Self(u16x8::from_array(rows))
    }

    #[inline]
    fn bits(self) -> u128 {
        let bits: u128 = bytemuck::cast(self.0);
        if cfg!(target_endian = "big") { reverse_rows(bits) } else { bits }
    }

    #[inline]
    fn from_bits(bits: u128) -> Self {
        Self(bytemuck::cast(if cfg!(target_endian = "big") { reverse_rows(bits) } else { bits }))
    }

    /// Rows 0 to 3, and rows 4 to 7.
    #[inline]
    fn halves(self) -> [u64; 2] {
        [self.bits() as u64, (self.bits() >> 64) as u64]
    }
}

fn reverse_rows(bits: u128) -> u128 {
    let mut rows: [u16; 8] = bytemuck::cast(bits);
    rows.reverse();
    bytemuck::cast(rows)
}

/// Swaps each bit of `mask` with the one that lies `distance` above it.
#[inline]
fn swap_bits(bits: u64, mask: u64, distance: u32) -> u64 {
    let differing = (bits ^ bits >> distance) & mask;
    bits ^ differing ^ differing << distance
}

/// Four rows end to end, with no gaps.
#[inline]
fn pack_half(half: u64, columns: usize) -> u64 {
    const EVEN_ROWS: u64 = 0x0000_ffff_0000_ffff;
    let pairs = half & EVEN_ROWS | (half >> STRIDE & EVEN_ROWS) << columns;
    pairs & 0xffff_ffff | pairs >> (2 * STRIDE) << (2 * columns)
}

impl Cells for Tile {
    const EMPTY: Self = Self::from_rows([0; 8]);
    const ROOM: Size = Size::new(8, STRIDE);

    #[inline]
    fn block(size: Size) -> Self {
        let full = u16::MAX >> (STRIDE - size.columns);
        Self::from_rows(from_fn(|row| if row < size.rows { full } else { 0 }))
    }

    #[inline]
    fn count(self) -> u32 {
        self.bits().count_ones()
    }

    #[inline]
    fn cells(self) -> impl Iterator<Item = Cell> {
        let mut rest = self.bits();
        std::iter::from_fn(move || {
            let bit = (rest != 0).then(|| rest.trailing_zeros() as usize)?;
            rest &= rest - 1;
            Some((bit / STRIDE, bit % STRIDE))
        })
    }

    #[inline]
    fn first(self) -> Self {
        Self::from_bits(self.bits() & self.bits().wrapping_neg())
    }

    #[inline]
    fn up(self) -> Self {
        let row = self.0.to_array();
        Self::from_rows([row[1], row[2], row[3], row[4], row[5], row[6], row[7], 0])
    }

    #[inline]
    fn down(self) -> Self {
        let row = self.0.to_array();
        Self::from_rows([0, row[0], row[1], row[2], row[3], row[4], row[5], row[6]])
    }

    #[inline]
    fn left(self) -> Self {
        Self(self.0 >> 1)
    }

    #[inline]
    fn right(self) -> Self {
        Self(self.0 << 1)
    }

    /// A carry runs along the free cells of a row.
    #[inline]
    fn spread_right(self, free: Self) -> Self {
        self | (Self(free.0 + self.0) ^ free) & free
    }

    #[inline]
    fn placed(self, (row, column): Cell) -> Self {
        Self::from_bits(self.bits() << (STRIDE * row + column))
    }

    #[inline]
    fn moved_from(self, (row, column): Cell) -> Self {
        Self::from_bits(self.bits() >> (STRIDE * row + column))
    }

    #[inline]
    fn narrowed(self) -> Self {
        self
    }

    #[inline]
    fn widened(self) -> Field {
        let rows = self.0.to_array();
        Field(from_fn(|at| rows.get(at).map_or(0, |&row| row.into())))
    }

    #[inline]
    fn frame(self) -> (Cell, Size) {
        let bits = self.bits().max(1);
        let four_rows = bits as u64 | (bits >> 64) as u64;
        let two_rows = four_rows as u32 | (four_rows >> 32) as u32;
        let columns = two_rows as u16 | (two_rows >> STRIDE) as u16;
        let (left, right) = (columns.trailing_zeros() as usize, columns.ilog2() as usize);
        let (top, bottom) =
            (bits.trailing_zeros() as usize / STRIDE, bits.ilog2() as usize / STRIDE);
        ((top, left), Size::new(bottom - top + 1, right - left + 1))
    }

    #[inline]
    fn upside_down(self, size: Size) -> Self {
        let row = self.0.to_array();
        Self::from_rows([row[7], row[6], row[5], row[4], row[3], row[2], row[1], row[0]])
            .moved_from((Self::ROOM.rows - size.rows, 0))
    }

    #[inline]
    fn half_turned(self, size: Size) -> Self {
        let last_cell = STRIDE * (size.rows - 1) + size.columns - 1;
        Self::from_bits(self.bits().reverse_bits() >> (127 - last_cell))
    }

    #[inline]
    fn may_have_a_centre(self) -> bool {
        let bits = self.bits();
        bits.wrapping_shr(bits.trailing_zeros())
            == bits.wrapping_shl(bits.leading_zeros()).reverse_bits()
    }

    /// Transposes the four 4x4 quarters of the 8x8 square, and then swaps two of them.
    #[inline]
    fn transposed(self) -> Self {
        let [top, bottom] = self.halves().map(|half| {
            swap_bits(swap_bits(half, 0x0000_00aa_0000_00aa, 15), 0x0000_0000_00cc_00cc, 30)
        });
        let differing = (top >> 4 ^ bottom) & 0x000f_000f_000f_000f;
        Self::from_bits(u128::from(bottom ^ differing) << 64 | u128::from(top ^ differing << 4))
    }

    #[inline]
    fn packed(self, size: Size) -> u64 {
        let [top, bottom] = self.halves();
        let bottom = pack_half(bottom, size.columns).wrapping_shl(4 * size.columns as u32);
        pack_half(top, size.columns) | bottom
    }

    #[inline]
    fn write_rows(self, size: Size, key: &mut KeyWriter) {
        let [top, bottom] = self.halves();
        key.push(pack_half(top, size.columns), (size.rows.min(4) * size.columns) as u32);
        key.push(
            pack_half(bottom, size.columns),
            (size.rows.saturating_sub(4) * size.columns) as u32,
        );
    }
}
