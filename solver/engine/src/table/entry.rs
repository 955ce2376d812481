//! One entry, laid out the same in the table, in the store and in messages between ranks.

/// What an entry cost to find: the number of binary digits in its count of nodes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Work(pub(crate) u8);

impl Work {
    #[inline]
    pub(crate) fn of(nodes: u64) -> Self {
        Self((u64::BITS - nodes.leading_zeros()) as u8)
    }
}

/// The word before a key: `length:8 work:8 payload:48`. A length of 0 ends a list of entries.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Header(pub(crate) u64);

impl Header {
    pub(crate) const MAX_LENGTH: usize = 255;

    #[inline]
    pub(crate) fn new(length: usize, work: Work, payload: u64) -> Self {
        debug_assert!(length <= Self::MAX_LENGTH && payload >> 48 == 0);
        Self((length as u64) << 56 | u64::from(work.0) << 48 | payload)
    }

    #[inline]
    pub(crate) fn length(self) -> usize {
        (self.0 >> 56) as usize
    }

    #[inline]
    pub(crate) fn work(self) -> Work {
        Work((self.0 >> 48) as u8)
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
