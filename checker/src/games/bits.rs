//! Fields of mixed widths: lowest bit first, and padded with zeros to a whole byte.

use crate::Fault;
use crate::bytes::Reader;

pub(super) struct BitWriter<'a> {
    out: &'a mut Vec<u8>,
    pending: u64,
    count: usize,
}

impl<'a> BitWriter<'a> {
    #[inline]
    pub fn new(out: &'a mut Vec<u8>) -> Self {
        Self { out, pending: 0, count: 0 }
    }

    /// Appends a value that fits in `width` bits, at most 56.
    #[inline]
    pub fn put(&mut self, value: u64, width: usize) {
        self.pending |= value << self.count;
        self.count += width;
        while self.count >= 8 {
            self.out.push(self.pending as u8);
            self.pending >>= 8;
            self.count -= 8;
        }
    }

    #[inline]
    pub fn finish(self) {
        if self.count > 0 {
            self.out.push(self.pending as u8);
        }
    }
}

pub(super) struct BitReader<'a, 'b> {
    input: &'a mut Reader<'b>,
    pending: u64,
    count: usize,
}

impl<'a, 'b> BitReader<'a, 'b> {
    #[inline]
    pub fn new(input: &'a mut Reader<'b>) -> Self {
        Self { input, pending: 0, count: 0 }
    }

    /// The next `width` bits, at most 56.
    #[inline]
    pub fn take(&mut self, width: usize) -> Result<u64, Fault> {
        while self.count < width {
            self.pending |= u64::from(self.input.byte()?) << self.count;
            self.count += 8;
        }
        let value = self.pending & ((1 << width) - 1);
        self.pending >>= width;
        self.count -= width;
        Ok(value)
    }

    #[inline]
    pub fn finish(self) -> Result<(), Fault> {
        if self.pending == 0 { Ok(()) } else { Err(Fault::Malformed("padding bits are set")) }
    }
}
