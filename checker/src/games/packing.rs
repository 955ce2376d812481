//! Rows of bits packed into bytes, lowest bit first, with no gap between rows.

use crate::Fault;
use crate::bytes::Reader;

/// The places of the set bits, lowest first.
#[inline]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// Appends rows that have no bit set at or above `width`, which is at most 64.
/// Zeros fill the last byte.
#[inline]
pub(crate) fn pack(rows: impl Iterator<Item = u64>, width: usize, out: &mut Vec<u8>) {
    let (mut pending, mut count) = (0u128, 0);
    for row in rows {
        pending |= u128::from(row) << count;
        count += width;
        if count >= 64 {
            out.extend_from_slice(&(pending as u64).to_le_bytes());
            pending >>= 64;
            count -= 64;
        }
    }
    out.extend_from_slice(&pending.to_le_bytes()[..count.div_ceil(8)]);
}

/// Fills `rows` with what [`pack`] wrote.
#[inline]
pub(crate) fn unpack(rows: &mut [u64], width: usize, input: &mut Reader) -> Result<(), Fault> {
    let (mut pending, mut count) = (0u128, 0);
    for row in rows {
        while count < width {
            pending |= u128::from(input.byte()?) << count;
            count += 8;
        }
        *row = (pending & ((1 << width) - 1)) as u64;
        pending >>= width;
        count -= width;
    }
    if pending == 0 { Ok(()) } else { Err(Fault::Malformed("a padding bit is set")) }
}
