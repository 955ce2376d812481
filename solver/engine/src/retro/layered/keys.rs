//! Lists and sets of keys of any length, and their packed form.
//!
//! A list is a row of records, each a header and then the words of a key:
//!
//! ```text
//! header = tag:32 slot:8 length:24
//! ```
//!
//! The tag is the key's tier while it travels, and its value in a finished block. The slot is the
//! top byte of its hash.

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use perebor_game::key::hash;

use crate::retro::varint::{Reader, Writer};

const MOST_WORDS: usize = (1 << 24) - 1;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Record<'a> {
    pub tag: u32,
    pub slot: u8,
    pub key: &'a [u64],
}

impl<'a> Record<'a> {
    pub fn bare(key: &'a [u64]) -> Self {
        Self { tag: 0, slot: 0, key }
    }

    /// The record that `words` starts with.
    #[inline]
    pub fn first(words: &'a [u64]) -> Option<Self> {
        let (&header, rest) = words.split_first()?;
        let key = rest.get(..header as usize & MOST_WORDS)?;
        Some(Self { tag: (header >> 32) as u32, slot: (header >> 24) as u8, key })
    }

    /// Its length with the header.
    #[inline]
    pub fn words(self) -> usize {
        1 + self.key.len()
    }

    #[inline]
    pub fn append_to(self, list: &mut Vec<u64>) {
        assert!(self.key.len() <= MOST_WORDS, "a key has fewer than 2^24 words");
        list.push(u64::from(self.tag) << 32 | u64::from(self.slot) << 24 | self.key.len() as u64);
        // Keys are too short to repay a call of `memcpy`.
        self.key.iter().for_each(|&word| list.push(word));
    }
}

#[inline]
pub(super) fn records(mut list: &[u64]) -> impl Iterator<Item = Record<'_>> {
    std::iter::from_fn(move || {
        let record = Record::first(list)?;
        list = &list[record.words()..];
        Some(record)
    })
}

#[inline]
pub(super) fn same(one: &[u64], other: &[u64]) -> bool {
    one.len() == other.len() && one.iter().zip(other).all(|(one, other)| one == other)
}

/// A list of different keys, with an index.
#[derive(Default)]
pub(super) struct KeySet {
    list: Vec<u64>,
    starts: HashTable<u32>,
}

/// The tablebase's tags come from the top bits, which all keys of a shard have in common.
#[inline]
fn index_hash(key_hash: u64) -> u64 {
    key_hash.rotate_left(32)
}

#[inline]
fn record_at(list: &[u64], start: u32) -> Record<'_> {
    Record::first(&list[start as usize..]).expect("the index points at records")
}

impl KeySet {
    /// Indexes a list of different keys, and tags them in order.
    pub fn tagged(mut list: Vec<u64>, tags: impl ExactSizeIterator<Item = u32>) -> Option<Self> {
        list.shrink_to_fit();
        let (mut starts, mut start) = (HashTable::with_capacity(tags.len()), 0);
        for tag in tags {
            let record = Record::first(&list[start..])?;
            let rehash = |&start: &u32| index_hash(hash(record_at(&list, start).key));
            starts.insert_unique(index_hash(hash(record.key)), start as u32, rehash);
            let words = record.words();
            list[start] |= u64::from(tag) << 32;
            start += words;
        }
        (start == list.len()).then_some(Self { list, starts })
    }

    #[inline]
    pub fn insert(&mut self, key: &[u64], key_hash: u64) {
        let list = &self.list;
        let entry = self.starts.entry(
            index_hash(key_hash),
            |&start| same(record_at(list, start).key, key),
            |&start| index_hash(hash(record_at(list, start).key)),
        );
        if let Entry::Vacant(place) = entry {
            place.insert(list.len().try_into().expect("a set is one shard of a layer"));
            Record::bare(key).append_to(&mut self.list);
        }
    }

    #[inline]
    pub fn tag(&self, key: &[u64], key_hash: u64) -> Option<u32> {
        let is_it = |&start: &u32| same(record_at(&self.list, start).key, key);
        Some(record_at(&self.list, *self.starts.find(index_hash(key_hash), is_it)?).tag)
    }

    /// The records, in the order of their insertion.
    pub fn list(&self) -> &[u64] {
        &self.list
    }

    pub fn len(&self) -> usize {
        self.starts.len()
    }

    pub fn bytes(&self) -> usize {
        self.list.capacity() * size_of::<u64>() + self.starts.allocation_size()
    }
}

/// Sorts keys and codes them. For each length: the length, a count, and that many keys. Up to the
/// first word that differs from the key before, a word is its difference from the word above it.
pub(super) fn pack(keys: &mut [&[u64]]) -> Vec<u8> {
    keys.sort_unstable_by_key(|&key| (key.len(), key));
    let mut packed = Vec::new();
    for group in keys.chunk_by(|one, other| one.len() == other.len()) {
        packed.count(group[0].len());
        packed.count(group.len());
        let mut above: &[u64] = &[];
        for &key in group {
            for (column, &word) in key.iter().enumerate() {
                let op = word - above.get(column).copied().unwrap_or(0);
                packed.number(op);
                if op != 0 {
                    above = &[];
                }
            }
            above = key;
        }
    }
    packed
}

/// The list of records that [`pack`] coded.
pub(super) fn unpack(reader: &mut Reader) -> Option<Vec<u64>> {
    let mut list = Vec::new();
    while !reader.is_empty() {
        let length = reader.number().filter(|length| (1..=MOST_WORDS).contains(length))?;
        for row in 0..reader.number::<u64>()? {
            list.push(length as u64);
            let mut follows = row > 0;
            for _ in 0..length {
                let op: u64 = reader.number()?;
                let above = if follows { list[list.len() - length - 1] } else { 0 };
                list.push(above.checked_add(op)?);
                follows &= op == 0;
            }
        }
    }
    Some(list)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packed_keys_round_trip_and_noise_does_not_panic() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..200 {
            let mut key = |length| -> Vec<u64> {
                (0..length).map(|_| [0, 1, u64::MAX, random.u64(..)][random.usize(..4)]).collect()
            };
            let keys: Vec<_> = (0..50).map(|index| key(1 + index % 3)).collect();
            let mut keys: Vec<&[u64]> = keys.iter().map(Vec::as_slice).collect();
            let mut packed = pack(&mut keys);
            let list = Reader::parse(&packed, unpack).unwrap();
            assert!(records(&list).map(|record| record.key).eq(keys));
            let spoiled = random.usize(..packed.len());
            packed[spoiled] = random.u8(..);
            let words = Reader::parse(&packed, unpack).map_or(0, |list| list.len());
            assert!(words <= 2 * packed.len());
        }
    }
}
