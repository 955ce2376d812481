//! A bounded batch of children: all that the engine sees of a game.

use perebor_game::key::hash;
use perebor_game::{Gain, Value};

use super::keys::{self, Record};

/// Small parts recur all the time. A filter this size drops most repeats, and so keeps them from
/// swamping the ranks that own them.
const RECENT: usize = 1 << 11;

/// A game, on keys.
pub(in crate::retro) trait Expander: Sync {
    /// Adds the children of a position to the batch, after the first `skip`, until it is full.
    fn expand(&self, key: &[u64], skip: u64, batch: &mut ChildBatch) -> Expansion;
}

/// Adds some positions to a batch as if they were children, in the manner of [`Expander::expand`].
pub(in crate::retro) type Seeds<'a> = &'a (dyn Fn(u64, &mut ChildBatch) -> Expansion + Sync);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::retro) enum Expansion {
    Complete,
    /// There is no child, and this is the position's value.
    Stuck(Value),
    /// Call again, and skip this many.
    Paused(u64),
}

/// How to put values together once the parts have been looked up.
#[derive(Debug, Clone, Copy)]
pub(super) enum Op {
    /// The number of a record.
    Part(u32),
    /// A child: the sum of the parts since the last child, and of a value known without look-up.
    Child(Value, Gain),
    /// A position whose children are those since the last position.
    Position,
    Stuck(Value),
    /// A block whose positions are those since the last block.
    Block(u32),
}

pub(in crate::retro) struct ChildBatch {
    /// Records tagged with their tiers.
    pub(super) list: Vec<u64>,
    /// Where each record starts.
    pub(super) starts: Vec<u32>,
    pub(super) ops: Vec<Op>,
    key: Vec<u64>,
    /// By hash: more bits of the hash, which spare most comparisons, and the number of a record.
    /// A stale entry is harmless, as the keys are compared.
    recent: Vec<(u32, u32)>,
    most_words: usize,
}

impl ChildBatch {
    pub(super) fn new(bytes: usize) -> Self {
        Self {
            list: Vec::new(),
            starts: Vec::new(),
            ops: Vec::new(),
            key: Vec::new(),
            recent: vec![(0, 0); RECENT],
            most_words: bytes.min(1 << 30) / size_of::<u64>(),
        }
    }

    pub(super) fn clear(&mut self) {
        self.list.clear();
        self.starts.clear();
        self.ops.clear();
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.list.len() + self.ops.len() > self.most_words
    }

    /// An empty buffer for the key of the next part.
    #[inline]
    pub fn next_key(&mut self) -> &mut Vec<u64> {
        self.key.clear();
        &mut self.key
    }

    /// Adds the part whose key was written to [`next_key`](Self::next_key).
    pub fn add_part(&mut self, tier: u32) {
        let key_hash = hash(&self.key);
        let (mark, recent) = &mut self.recent[key_hash as usize % RECENT];
        let is_likely = std::mem::replace(mark, (key_hash >> 32) as u32) == *mark;
        let earlier = self.starts.get(*recent as usize).filter(|_| is_likely);
        let earlier = earlier.and_then(|&start| Record::first(&self.list[start as usize..]));
        if !earlier.is_some_and(|record| record.tag == tier && keys::same(record.key, &self.key)) {
            *recent = self.starts.len() as u32;
            self.starts.push(self.list.len() as u32);
            Record { tag: tier, slot: (key_hash >> 56) as u8, key: &self.key }
                .append_to(&mut self.list);
        }
        self.ops.push(Op::Part(*recent));
    }

    #[inline]
    pub fn end_child(&mut self, known: Value, gain: Gain) {
        self.ops.push(Op::Child(known, gain));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeats_share_a_record_only_within_a_batch() {
        let mut batch = ChildBatch::new(1 << 10);
        for parts in [[(1, 7), (1, 8), (1, 7), (2, 7)], [(1, 9), (1, 7), (1, 8), (1, 8)]] {
            batch.clear();
            for (tier, word) in parts {
                batch.next_key().push(word);
                batch.add_part(tier);
            }
            let records: Vec<_> = keys::records(&batch.list).map(|r| (r.tag, r.key[0])).collect();
            assert_eq!(records.len(), 3);
            for (op, part) in batch.ops.iter().zip(parts) {
                assert!(matches!(*op, Op::Part(record) if records[record as usize] == part));
            }
        }
    }
}
