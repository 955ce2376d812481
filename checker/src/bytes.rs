//! The primitive encodings of a certificate.

use crate::Fault;

/// Reads untrusted bytes. Every read is bounds-checked, and none allocates.
#[derive(Debug, Clone)]
pub struct Reader<'a> {
    rest: &'a [u8],
}

impl<'a> Reader<'a> {
    #[inline]
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes }
    }

    /// The bytes not read yet.
    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    #[inline]
    pub fn byte(&mut self) -> Result<u8, Fault> {
        let (&first, rest) = self.rest.split_first().ok_or(Fault::Truncated)?;
        self.rest = rest;
        Ok(first)
    }

    #[inline]
    pub fn take(&mut self, count: usize) -> Result<&'a [u8], Fault> {
        let (taken, rest) = self.rest.split_at_checked(count).ok_or(Fault::Truncated)?;
        self.rest = rest;
        Ok(taken)
    }

    /// An unsigned LEB128 number of at most 63 bits.
    #[inline]
    pub fn number(&mut self) -> Result<u64, Fault> {
        let mut value = 0;
        for shift in (0..63).step_by(7) {
            let byte = self.byte()?;
            value |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(value);
            }
        }
        Err(Fault::Malformed("a number is too long"))
    }

    /// A number that must be less than `limit`.
    #[inline]
    pub fn below(&mut self, limit: usize) -> Result<usize, Fault> {
        usize::try_from(self.number()?)
            .ok()
            .filter(|&value| value < limit)
            .ok_or(Fault::Malformed("a number is out of range"))
    }

    /// A 16-bit integer, as a number that counts 0, -1, 1, -2, 2 and so on.
    #[inline]
    pub fn signed(&mut self) -> Result<i16, Fault> {
        let folded = self.below(1 << 16)?;
        Ok((folded >> 1) as i16 ^ -((folded & 1) as i16))
    }

    /// A number, and then that many bytes.
    #[inline]
    pub fn block(&mut self) -> Result<&'a [u8], Fault> {
        let count = self.below(usize::MAX)?;
        self.take(count)
    }

    /// Refuses bytes that are left unread.
    #[inline]
    pub fn finish(&self) -> Result<(), Fault> {
        if self.rest.is_empty() { Ok(()) } else { Err(Fault::Malformed("bytes are left over")) }
    }
}

/// Appends what [`Reader::number`] reads.
#[inline]
pub fn write_number(out: &mut Vec<u8>, mut value: u64) {
    while value >= 0x80 {
        out.push(value as u8 | 0x80);
        value >>= 7;
    }
    out.push(value as u8);
}

/// Appends what [`Reader::signed`] reads.
#[inline]
pub fn write_signed(out: &mut Vec<u8>, value: i16) {
    write_number(out, u64::from(((value << 1) ^ (value >> 15)) as u16));
}

/// Appends what [`Reader::block`] reads.
#[inline]
pub fn write_block(out: &mut Vec<u8>, bytes: &[u8]) {
    write_number(out, bytes.len() as u64);
    out.extend_from_slice(bytes);
}
