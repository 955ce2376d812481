//! Packing fields into the words of a key, and hashing keys.

/// The most words in a key that a search stores: 8,000 bytes. A position with a longer one is
/// solved again whenever it is met, and fails the conformance test.
pub const MAX_WORDS: usize = 1000;

/// Appends fields to a key, from the low bits of each word up.
#[derive(Debug)]
pub struct KeyWriter<'a> {
    key: &'a mut Vec<u64>,
    word: u64,
    used: u32,
}

impl<'a> KeyWriter<'a> {
    /// Starts a new word at the end of `key`.
    #[inline]
    pub fn new(key: &'a mut Vec<u64>) -> Self {
        Self { key, word: 0, used: 0 }
    }

    /// Appends a value that fits in `bits` bits, at most 64.
    #[inline]
    pub fn push(&mut self, value: u64, bits: u32) {
        debug_assert!(bits == 64 || value >> bits == 0, "{value} does not fit in {bits} bits");
        self.word |= value << self.used;
        self.used += bits;
        if self.used >= 64 {
            self.key.push(self.word);
            self.used -= 64;
            self.word = if self.used == 0 { 0 } else { value >> (bits - self.used) };
        }
    }

    /// Writes the last, partly filled word.
    #[inline]
    pub fn finish(self) {
        if self.used > 0 {
            self.key.push(self.word);
        }
    }
}

/// Reads what [`KeyWriter`] wrote. Past the end it reads zeros.
#[derive(Debug)]
pub struct KeyReader<'a> {
    key: &'a [u64],
    bits_read: usize,
}

impl<'a> KeyReader<'a> {
    /// Starts at the first field.
    #[inline]
    pub fn new(key: &'a [u64]) -> Self {
        Self { key, bits_read: 0 }
    }

    /// The next field of `bits` bits, at most 64.
    #[inline]
    pub fn take(&mut self, bits: u32) -> u64 {
        let word = |index: usize| u128::from(self.key.get(index).copied().unwrap_or(0));
        let first = self.bits_read / 64;
        let window = (word(first + 1) << 64 | word(first)) >> (self.bits_read % 64);
        self.bits_read += bits as usize;
        (window & ((1 << bits) - 1)) as u64
    }
}

/// Picks a slot or a shard for a key; it never identifies one. Stored retrograde shards depend
/// on this function, so it is part of the store's format.
#[inline]
pub fn hash(key: &[u64]) -> u64 {
    let fold = |a: u64, b: u64| {
        let product = u128::from(a) * u128::from(b);
        product as u64 ^ (product >> 64) as u64
    };
    let absorbed = key
        .iter()
        .fold(0x243f_6a88_85a3_08d3, |state, &word| fold(state ^ word, 0x9e37_79b9_7f4a_7c15));
    fold(absorbed, 0xa409_3822_299f_31d1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fields_of_any_width_round_trip() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..500 {
            let fields: Vec<(u64, u32)> = (0..12)
                .map(|_| random.u32(0..=64))
                .collect::<Vec<_>>()
                .into_iter()
                .map(|bits| (random.u64(..).checked_shr(64 - bits).unwrap_or(0), bits))
                .collect();
            let mut key = Vec::new();
            let mut writer = KeyWriter::new(&mut key);
            fields.iter().for_each(|&(value, bits)| writer.push(value, bits));
            writer.finish();
            let mut reader = KeyReader::new(&key);
            assert!(fields.iter().all(|&(value, bits)| reader.take(bits) == value));
        }
    }
}
