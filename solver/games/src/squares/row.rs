//! The word that holds one row of a board, and a vector of such words.

use std::ops::{BitAnd, BitOr, Not, Shr};

use wide::{u32x16, u64x8};

/// No set has more rows.
const MOST_ROWS: usize = 40;

pub(super) trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self> + Shr<u32, Output = Self>
{
}

impl<T> Bits for T where
    T: Copy + BitAnd<Output = T> + BitOr<Output = T> + Not<Output = T> + Shr<u32, Output = T>
{
}

pub(super) trait Row: Bits + Ord + Send + Sync + Into<u64> + 'static {
    type Vector: Bits;
    const LANES: usize;
    const NONE: Self;

    fn low_bits(bits: u64) -> Self;

    fn splat(row: Self) -> Self::Vector;

    fn load(rows: &[Self]) -> Self::Vector;

    fn store(vector: Self::Vector, rows: &mut [Self]);

    /// The vector that starts at row `first` of a board that is full from `row` on.
    fn ones_from(row: usize, first: usize) -> Self::Vector;

    /// The vector one row further on: `vector` without its first lane, then the first of `next`.
    fn slide(vector: Self::Vector, next: Self::Vector) -> Self::Vector;

    fn union(vector: Self::Vector) -> Self;

    /// One bit for each lane that is not zero.
    fn used_lanes(vector: Self::Vector) -> u64;
}

macro_rules! row {
    ($word:ty, $vector:ty, $lanes:literal, [$($later:literal)*]) => {
        impl Row for $word {
            type Vector = $vector;
            const LANES: usize = $lanes;
            const NONE: Self = 0;

            #[inline(always)]
            fn low_bits(bits: u64) -> Self {
                bits as Self
            }

            #[inline(always)]
            fn splat(row: Self) -> $vector {
                <$vector>::splat(row)
            }

            #[inline(always)]
            fn load(rows: &[Self]) -> $vector {
                bytemuck::pod_read_unaligned(bytemuck::cast_slice(&rows[..$lanes]))
            }

            #[inline(always)]
            fn store(vector: $vector, rows: &mut [Self]) {
                rows[..$lanes].copy_from_slice(&vector.to_array());
            }

            #[inline(always)]
            fn ones_from(row: usize, first: usize) -> $vector {
                static STEP: [[$word; MOST_ROWS]; 2] = [[0; MOST_ROWS], [!0; MOST_ROWS]];
                Self::load(&STEP.as_flattened()[MOST_ROWS + first - row..])
            }

            #[inline(always)]
            fn slide(vector: $vector, next: $vector) -> $vector {
                let (lanes, next) = (vector.to_array(), next.to_array());
                <$vector>::from_array([$(lanes[$later],)* next[0]])
            }

            #[inline(always)]
            fn union(vector: $vector) -> Self {
                let lanes = vector.to_array();
                lanes[0] $(| lanes[$later])*
            }

            #[inline(always)]
            fn used_lanes(vector: $vector) -> u64 {
                u64::from(vector.simd_eq(Self::splat(0)).to_bitmask()) ^ ((1 << $lanes) - 1)
            }
        }
    };
}

row!(u32, u32x16, 16, [1 2 3 4 5 6 7 8 9 10 11 12 13 14 15]);
row!(u64, u64x8, 8, [1 2 3 4 5 6 7]);
