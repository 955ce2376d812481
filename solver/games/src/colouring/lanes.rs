//! One 16-bit number for each row, or for each column, worked on all at once.
//!
//! A comparison gives a test: all ones in the lanes that pass, and zeros in the rest.

pub(super) use wide::u16x16 as Lanes;

pub(super) const MOST_LINES: usize = 16;
pub(super) const ZERO: Lanes = Lanes::splat(0);
pub(super) const ONE: Lanes = Lanes::splat(1);
/// Each lane's own bit in a mask of lines.
pub(super) const BITS: Lanes = Lanes::from_array([
    1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768,
]);

/// Tests for a bit in common with a mask.
#[inline]
pub(super) fn meets(lanes: Lanes, mask: u16) -> Lanes {
    (lanes & Lanes::splat(mask)).simd_ne(ZERO)
}

/// The lanes that pass a test, as a mask.
#[inline]
pub(super) fn passing(test: Lanes) -> u16 {
    test.to_bitmask() as u16
}

#[inline]
pub(super) fn count_ones(lanes: Lanes) -> Lanes {
    Lanes::from_array(lanes.to_array().map(|lane| lane.count_ones() as u16))
}
