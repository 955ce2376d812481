//! The names of stored blocks of entries.
//!
//! ```text
//! name = kind:1  255-grade:1  writer:16  serial:8  bytes:4        big-endian
//! ```
//!
//! So names sort from the costliest entries to the cheapest and then by age, the sizes are known
//! without reading a block, and blocks from different stores never share a name.
//!
//! A block with a long key has its kind in upper case. Versions that cannot read such a key look
//! only for lower case, and pass it over.

use super::Work;
use crate::storage::{Storage, StorageError};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Facts,
    Hints,
}

impl Kind {
    /// Of the blocks with only short keys, and of the others.
    fn prefixes(self) -> [[u8; 1]; 2] {
        match self {
            Self::Facts => [*b"f", *b"F"],
            Self::Hints => [*b"h", *b"H"],
        }
    }

    /// The names of a storage's blocks of this kind.
    pub(crate) fn names_in(self, storage: &dyn Storage) -> Result<Vec<Vec<u8>>, StorageError> {
        let [short, long] = self.prefixes();
        Ok([storage.names(&short)?, storage.names(&long)?].concat())
    }
}

/// Entries of about the same cost: each grade took eight times the nodes of the one below.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Grade(pub(crate) u8);

impl Grade {
    pub(crate) const COUNT: usize = 8;

    #[inline]
    pub(crate) fn of(work: Work) -> Self {
        Self((work.0.saturating_sub(1) / 3).min(Self::COUNT as u8 - 1))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct BlockName {
    pub(crate) kind: Kind,
    /// Whether some key was too long for its writer's buckets of short keys.
    pub(crate) has_long_keys: bool,
    pub(crate) grade: Grade,
    /// The time at which the writer started, then random bits.
    pub(crate) writer: u128,
    pub(crate) serial: u64,
    pub(crate) bytes: u32,
}

impl BlockName {
    pub(crate) fn encode(self) -> Vec<u8> {
        let fields: [&[u8]; 5] = [
            &self.kind.prefixes()[usize::from(self.has_long_keys)],
            &[!self.grade.0],
            &self.writer.to_be_bytes(),
            &self.serial.to_be_bytes(),
            &self.bytes.to_be_bytes(),
        ];
        fields.concat()
    }

    pub(crate) fn decode(name: &[u8]) -> Option<Self> {
        let (&[kind, grade], rest) = name.split_first_chunk()?;
        let (writer, rest) = rest.split_first_chunk()?;
        let (serial, bytes) = rest.split_first_chunk()?;
        Some(Self {
            kind: [Kind::Facts, Kind::Hints]
                .into_iter()
                .find(|known| known.prefixes().contains(&[kind]))?,
            has_long_keys: kind.is_ascii_uppercase(),
            grade: Some(Grade(!grade)).filter(|grade| usize::from(grade.0) < Grade::COUNT)?,
            writer: u128::from_be_bytes(*writer),
            serial: u64::from_be_bytes(*serial),
            bytes: u32::from_be_bytes(bytes.try_into().ok()?),
        })
    }
}
