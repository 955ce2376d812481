//! One entry, laid out the same in the table, in the store and in messages between ranks.

/// What an entry cost to find: the number of binary digits in its count of nodes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Work(pub(crate) u8);

impl Work {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const MOST: Self = Self(63);

    #[inline]
    pub(crate) fn of(nodes: u64) -> Self {
        Self(((u64::BITS - nodes.leading_zeros()) as u8).min(Self::MOST.0))
    }

    /// With some more nodes.
    #[inline]
    pub(crate) fn and(self, nodes: u64) -> Self {
        Self::of(nodes.saturating_add(1 << self.0 >> 1))
    }
}

/// The word before a key. A length of 0 ends a list of entries.
///
/// ```text
/// low bits of the length:8  high bits of the length:2  work:6  payload:48
/// ```
///
/// The length is split so that a short key's header is the one that stores have always held.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Header(pub(crate) u64);

impl Header {
    const MAX_LENGTH: usize = 1023;

    #[inline]
    pub(crate) fn new(length: usize, work: Work, payload: u64) -> Self {
        debug_assert!(length <= Self::MAX_LENGTH && work <= Work::MOST && payload >> 48 == 0);
        let length = length as u64;
        Self(length << 56 | (length >> 8) << 54 | u64::from(work.0) << 48 | payload)
    }

    #[inline]
    pub(crate) fn length(self) -> usize {
        (self.0 >> 56 | self.0 >> 46 & 0x300) as usize
    }

    #[inline]
    pub(crate) fn work(self) -> Work {
        Work((self.0 >> 48) as u8 & Work::MOST.0)
    }

    #[inline]
    pub(crate) fn payload(self) -> u64 {
        self.0 & ((1 << 48) - 1)
    }
}

/// The entries packed in `words`, with their keys.
pub(crate) fn entries(mut words: &[u64]) -> impl Iterator<Item = (Header, &[u64])> {
    std::iter::from_fn(move || {
        let (&header, rest) = words.split_first()?;
        let (key, rest) = rest.split_at_checked(Header(header).length())?;
        words = rest;
        (!key.is_empty()).then_some((Header(header), key))
    })
}

pub(crate) fn words_to_bytes(words: &[u64]) -> Vec<u8> {
    words.iter().map(|word| word.to_le_bytes()).collect::<Vec<_>>().into_flattened()
}

/// `None` unless the bytes are a whole number of whole entries.
pub(crate) fn entries_from_bytes(bytes: &[u8]) -> Option<Vec<u64>> {
    let words: Vec<u64> =
        bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)).collect();
    let covered: usize = entries(&words).map(|(_, key)| 8 + 8 * key.len()).sum();
    (covered == bytes.len()).then_some(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Stores hold these bits, so they never change.
    #[test]
    fn headers_are_as_documented() {
        for (length, work, bits) in [
            (1, 5, 0x0105_0000_0001_0002),
            (255, 63, 0xff3f_0000_0001_0002),
            (256, 0, 0x0040_0000_0001_0002),
            (1000, 17, 0xe8d1_0000_0001_0002),
        ] {
            assert_eq!(Header::new(length, Work(work), 0x1_0002), Header(bits));
            assert_eq!((Header(bits).length(), Header(bits).work()), (length, Work(work)));
        }
    }
}
