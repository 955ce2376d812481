//! Sets of lattice points as bits.

use std::array;
use std::hash::Hash;
use std::ops::{BitAnd, BitOr, Sub};

/// A set of points on a square lattice: `-` is the difference.
pub(super) trait Points:
    Copy
    + Ord
    + Hash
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

    /// The first point alone, in any one order, if there is any.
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

/// Up to 10x10 points. A point's number is `11 * row + column`, so its parity is its colour. Each
/// colour has a word, with a point at half its number, and a step leads from one word to the other.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Narrow([u64; 2]);

impl Narrow {
    const STRIDE: usize = 11;
}

impl Points for Narrow {
    const SIDE: usize = 10;
    const NONE: Self = Self([0; 2]);
    const DARK: Self = Self([u64::MAX, 0]);

    #[inline]
    fn only(row: usize, column: usize) -> Self {
        let number = Self::STRIDE * row + column;
        Self(array::from_fn(|colour| u64::from(number % 2 == colour) << (number / 2)))
    }

    #[inline]
    fn from_rows(row: impl Fn(usize) -> u16) -> Self {
        let even_bits =
            |bits: u16| (0..5).fold(0, |all, at| all | u64::from(bits >> (2 * at) & 1) << at);
        let mut words = [0; 2];
        for index in 0..Self::SIDE {
            let (first, bits) = (Self::STRIDE * index, row(index));
            words[first % 2] |= even_bits(bits) << (first / 2);
            words[1 - first % 2] |= even_bits(bits >> 1) << first.div_ceil(2);
        }
        Self(words)
    }

    #[inline]
    fn row(self, row: usize) -> u16 {
        let every_other = |first: usize| {
            let bits = (self.0[first % 2] >> (first / 2)) as u16 & 0x1f;
            let bits = (bits | bits << 4) & 0x10f;
            let bits = (bits | bits << 2) & 0x133;
            (bits | bits << 1) & 0x155
        };
        every_other(Self::STRIDE * row) | every_other(Self::STRIDE * row + 1) << 1
    }

    #[inline(always)]
    fn len(self) -> u32 {
        self.0[0].count_ones() + self.0[1].count_ones()
    }

    #[inline(always)]
    fn first(self) -> Self {
        let [dark, light] = self.0.map(|word| word & word.wrapping_neg());
        Self([dark, if dark == 0 { light } else { 0 }])
    }

    #[inline(always)]
    fn steps(self) -> [Self; 4] {
        let Self([dark, light]) = self;
        [
            Self([light >> 5, dark >> 6]),
            Self([light, dark >> 1]),
            Self([light << 1, dark]),
            Self([light << 6, dark << 5]),
        ]
    }

    /// Goes from colour to colour, so that each step works on one word.
    #[inline(always)]
    fn flooded(self, open: Self) -> Self {
        let Self([mut dark, mut light]) = self;
        loop {
            light |= (Self([dark, 0]).beside() & open).0[1];
            dark |= (Self([0, light]).beside() & open).0[0];
            light |= (Self([dark, 0]).beside() & open).0[1];
            let grown = dark | (Self([0, light]).beside() & open).0[0];
            if grown == dark {
                return Self([dark, light]);
            }
            dark = grown;
        }
    }
}

/// Up to 15x15 points, 16 bits for each row. The last row and column stay empty, so that a step
/// over the edge lands on no point.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
