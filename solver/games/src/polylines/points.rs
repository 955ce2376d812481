//! Sets of lattice points as bits in reading order.

use std::array;
use std::ops::{BitAnd, BitOr, Sub};

/// A set of points on a square lattice: `-` is the difference.
pub(super) trait Points:
    Copy
    + Ord
    + Send
    + Sync
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Sub<Output = Self>
    + 'static
{
    /// The most rows and columns.
    const SIDE: usize;
    const NONE: Self;
    /// The points of one colour on a chessboard.
    const DARK: Self;

    fn only(row: usize, column: usize) -> Self;

    fn from_rows(row: impl Fn(usize) -> u16) -> Self;

    /// One row, with column 0 in the lowest bit.
    fn row(self, row: usize) -> u16;

    fn len(self) -> u32;

    /// The first point alone, if there is any.
    fn first(self) -> Self;

    /// The set moved one step in each of the four directions. It may hold points off the lattice.
    fn steps(self) -> [Self; 4];

    #[inline(always)]
    fn is_empty(self) -> bool {
        self == Self::NONE
    }

    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    fn beside(self) -> Self {
        let [one, two, three, four] = self.steps();
        one | two | three | four
    }

    /// This set and all that it reaches through `open`.
    #[inline(always)]
    fn flooded(mut self, open: Self) -> Self {
        loop {
            let grown = self | self.beside() & open;
            let grown_twice = grown | grown.beside() & open;
            if grown_twice == grown {
                return grown;
            }
            self = grown_twice;
        }
    }

    /// Each point as a set of its own.
    #[inline(always)]
    fn singles(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let first = (!self.is_empty()).then(|| self.first())?;
            self = self - first;
            Some(first)
        })
    }

    /// The row and column of each point.
    fn places(self) -> impl Iterator<Item = (usize, usize)> {
        (0..Self::SIDE).flat_map(move |row| {
            let bits = self.row(row);
            let columns =
                bits.trailing_zeros() as usize..(u16::BITS - bits.leading_zeros()) as usize;
            columns.filter(move |column| bits >> column & 1 == 1).map(move |column| (row, column))
        })
    }

    fn of(places: impl Iterator<Item = (usize, usize)>) -> Self {
        places.fold(Self::NONE, |all, (row, column)| all | Self::only(row, column))
    }
}

/// Up to 8x8 points, a byte for each row.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Narrow([u64; 1]);

impl Points for Narrow {
    const SIDE: usize = 8;
    const NONE: Self = Self([0]);
    const DARK: Self = Self([0xaa55_aa55_aa55_aa55]);

    #[inline(always)]
    fn only(row: usize, column: usize) -> Self {
        Self([1 << (8 * row + column)])
    }

    #[inline]
    fn from_rows(row: impl Fn(usize) -> u16) -> Self {
        Self([u64::from_le_bytes(array::from_fn(|index| row(index) as u8))])
    }

    #[inline(always)]
    fn row(self, row: usize) -> u16 {
        (self.0[0] >> (8 * row) & 0xff) as u16
    }

    #[inline(always)]
    fn len(self) -> u32 {
        self.0[0].count_ones()
    }

    #[inline(always)]
    fn first(self) -> Self {
        Self([self.0[0] & self.0[0].wrapping_neg()])
    }

    #[inline(always)]
    fn steps(self) -> [Self; 4] {
        const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
        let Self([bits]) = self;
        let (left, right) = ((bits & !FIRST_COLUMN) >> 1, bits << 1 & !FIRST_COLUMN);
        [Self([bits >> 8]), Self([left]), Self([right]), Self([bits << 8])]
    }
}

/// Up to 15x15 points, 16 bits for each row. The last row and column stay empty, so that a step
/// over the edge lands on no point.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Wide([u64; 4]);

impl Points for Wide {
    const SIDE: usize = 15;
    const NONE: Self = Self([0; 4]);
    const DARK: Self = Self([0xaaaa_5555_aaaa_5555; 4]);

    #[inline]
    fn only(row: usize, column: usize) -> Self {
        let mut words = [0; 4];
        words[row / 4] = 1 << (16 * (row % 4) + column);
        Self(words)
    }

    fn from_rows(row: impl Fn(usize) -> u16) -> Self {
        let mut words = [0; 4];
        (0..Self::SIDE)
            .for_each(|index| words[index / 4] |= u64::from(row(index)) << (16 * (index % 4)));
        Self(words)
    }

    #[inline]
    fn row(self, row: usize) -> u16 {
        (self.0[row / 4] >> (16 * (row % 4))) as u16
    }

    #[inline]
    fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline]
    fn first(self) -> Self {
        let mut words = [0; 4];
        if let Some(index) = self.0.iter().position(|&word| word != 0) {
            words[index] = self.0[index] & self.0[index].wrapping_neg();
        }
        Self(words)
    }

    #[inline]
    fn steps(self) -> [Self; 4] {
        let Self([a, b, c, d]) = self;
        [
            Self([a >> 16 | b << 48, b >> 16 | c << 48, c >> 16 | d << 48, d >> 16]),
            Self([a >> 1, b >> 1, c >> 1, d >> 1]),
            Self([a << 1, b << 1, c << 1, d << 1]),
            Self([a << 16, b << 16 | a >> 48, c << 16 | b >> 48, d << 16 | c >> 48]),
        ]
    }
}

macro_rules! set_operation {
    ($operation:ident, $method:ident, $on_words:expr, for $($set:ident),*) => {$(
        impl $operation for $set {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(array::from_fn(|index| $on_words(self.0[index], other.0[index])))
            }
        }
    )*};
}

set_operation!(BitAnd, bitand, u64::bitand, for Narrow, Wide);
set_operation!(BitOr, bitor, u64::bitor, for Narrow, Wide);
set_operation!(Sub, sub, |one: u64, other: u64| one & !other, for Narrow, Wide);
