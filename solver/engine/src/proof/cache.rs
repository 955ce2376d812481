//! What the prover remembers of the statements that it has proved, in bounded memory.
//!
//! Forgetting a statement only means proving it again, so a full shard drops the cheapest ones.

use std::hash::BuildHasher;
use std::sync::Mutex;

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use perebor_check::bytes::write_signed;
use perebor_check::{Goal, Rules, Scoring, Verdict};

use crate::lock;

const SHARDS: usize = 16;
/// What the index needs for one record at worst, which is while it grows.
const INDEX_BYTES: usize = 16;

/// Stands for the statements of which only one is worth remembering: a position's Grundy value,
/// or its best bound on one side.
#[derive(Default)]
pub(super) struct CacheKey {
    /// The position, perhaps a goal, and the verdict.
    bytes: Vec<u8>,
    hash: u64,
}

impl CacheKey {
    pub(super) fn set<R: Rules>(
        &mut self,
        rules: &R,
        position: &R::Position,
        goal: Goal,
        verdict: Verdict,
    ) {
        self.bytes.clear();
        rules.write(position, &mut self.bytes);
        if verdict == Verdict::Won && rules.scoring() == Scoring::Grundy {
            write_signed(&mut self.bytes, goal.0);
        }
        self.bytes.push(verdict as u8);
        self.hash = hash(&self.bytes);
    }

    pub(super) fn hash(&self) -> u64 {
        self.hash
    }
}

/// Fixed, so that what is forgotten is the same in every run.
fn hash(bytes: &[u8]) -> u64 {
    FixedState::default().hash_one(bytes)
}

/// The logarithm of the work that a proof took.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cost(u8);

impl Cost {
    const LEVELS: usize = 66;
    /// Marks a record that a newer one has replaced.
    const REPLACED: Self = Self(0);

    pub(super) fn of_work(work: u64) -> Self {
        Self(1 + (u64::BITS - work.leading_zeros()) as u8)
    }
}

/// A proved statement of some key.
#[derive(Debug, Clone, Copy)]
pub(super) struct Memo<'a> {
    pub(super) goal: Goal,
    pub(super) cost: Cost,
    /// Empty if an entry proves the statement. Otherwise the short step that proved it in place.
    pub(super) step: &'a [u8],
}

/// `| key length: 4 | goal: 2 | cost: 1 | step length: 1 | key | step |`
#[derive(Clone, Copy)]
struct CacheEntry<'a>(&'a [u8]);

impl<'a> CacheEntry<'a> {
    const HEAD: usize = 8;
    const WORTH: usize = 6;

    fn key(self) -> &'a [u8] {
        let length = u32::from_le_bytes([self.0[0], self.0[1], self.0[2], self.0[3]]);
        &self.0[Self::HEAD..][..length as usize]
    }

    fn memo(self) -> Memo<'a> {
        Memo {
            goal: Goal(i16::from_le_bytes([self.0[4], self.0[5]])),
            cost: Cost(self.0[Self::WORTH]),
            step: &self.0[Self::HEAD + self.key().len()..][..usize::from(self.0[7])],
        }
    }

    fn len(self) -> usize {
        Self::HEAD + self.key().len() + usize::from(self.0[7])
    }

    fn write(out: &mut Vec<u8>, key: &[u8], memo: Memo) {
        out.extend((key.len() as u32).to_le_bytes());
        out.extend(memo.goal.0.to_le_bytes());
        out.extend([memo.cost.0, u8::try_from(memo.step.len()).expect("a short step")]);
        out.extend_from_slice(key);
        out.extend_from_slice(memo.step);
    }
}

#[derive(Default)]
#[repr(align(128))]
struct Shard {
    records: Vec<u8>,
    /// Offsets into `records`. A hash only finds a record; its bytes decide.
    index: HashTable<u32>,
}

pub(super) struct ProvedCache {
    shards: [Mutex<Shard>; SHARDS],
    shard_bytes: usize,
}

impl ProvedCache {
    pub(super) fn new(bytes: u64) -> Self {
        let shard_bytes = (bytes / SHARDS as u64).min(u64::from(u32::MAX / 2)) as usize;
        Self { shards: Default::default(), shard_bytes }
    }

    /// Shows `read` what is remembered of a key.
    pub(super) fn get<T>(&self, key: &CacheKey, read: impl FnOnce(Memo) -> T) -> Option<T> {
        let shard = lock(self.shard(key));
        let found =
            shard.index.find(key.hash, |&at| entry_at(&shard.records, at).key() == key.bytes)?;
        Some(read(entry_at(&shard.records, *found).memo()))
    }

    /// Remembers `memo`, unless `keep` prefers what is remembered of the key already.
    pub(super) fn put(&self, key: &CacheKey, memo: Memo, keep: impl FnOnce(Memo) -> bool) {
        let shard = &mut *lock(self.shard(key));
        let Shard { records, index } = shard;
        let end = records.len() as u32;
        match index.find_mut(key.hash, |&at| entry_at(records, at).key() == key.bytes) {
            Some(at) if keep(entry_at(records, *at).memo()) => return,
            Some(at) => {
                records[std::mem::replace(at, end) as usize + CacheEntry::WORTH] = Cost::REPLACED.0
            }
            None => {
                index.insert_unique(key.hash, end, |&at| hash(entry_at(records, at).key()));
            }
        }
        CacheEntry::write(records, &key.bytes, memo);
        if records.len() + INDEX_BYTES * index.len() > self.shard_bytes {
            shard.shrink_to(self.shard_bytes / 3 * 2);
        }
    }

    /// The index uses the lowest and the highest bits of the hash.
    fn shard(&self, key: &CacheKey) -> &Mutex<Shard> {
        &self.shards[(key.hash >> 40) as usize % SHARDS]
    }
}

fn entry_at(records: &[u8], offset: u32) -> CacheEntry<'_> {
    CacheEntry(&records[offset as usize..])
}

impl Shard {
    /// Drops the records of least cost, and of equal cost the oldest, until the rest fit.
    fn shrink_to(&mut self, bytes: usize) {
        let Self { records, index } = self;
        let mut sizes = [0; Cost::LEVELS];
        for &at in index.iter() {
            let entry_at = entry_at(records, at);
            sizes[usize::from(entry_at.memo().cost.0)] += entry_at.len() + INDEX_BYTES;
        }
        let mut excess = sizes.iter().sum::<usize>().saturating_sub(bytes);
        let mut to_drop = sizes.map(|size| {
            let dropped = size.min(excess);
            excess -= dropped;
            dropped
        });

        index.clear();
        let (mut from, mut to) = (0, 0);
        while from < records.len() {
            let old = CacheEntry(&records[from..]);
            let (length, cost) = (old.len(), old.memo().cost);
            let quota = &mut to_drop[usize::from(cost.0)];
            if *quota > 0 {
                *quota = quota.saturating_sub(length + INDEX_BYTES);
            } else if cost != Cost::REPLACED {
                records.copy_within(from..from + length, to);
                let rehash = |at: &u32| hash(entry_at(records, *at).key());
                index.insert_unique(rehash(&(to as u32)), to as u32, rehash);
                to += length;
            }
            from += length;
        }
        records.truncate(to);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(number: u32) -> CacheKey {
        let bytes = number.to_le_bytes().to_vec();
        CacheKey { hash: hash(&bytes), bytes }
    }

    #[test]
    fn a_full_cache_keeps_its_bound_and_what_cost_most() {
        let cache = ProvedCache::new(64 << 10);
        let is_costly = |number: u32| number.is_multiple_of(100);
        for number in 0..50_000 {
            let cost = Cost::of_work(if is_costly(number) { 1000 } else { 1 });
            for step in [&[number as u8; 3][..], &[]] {
                cache.put(&key(number), Memo { goal: Goal(number as i16), cost, step }, |_| false);
            }
        }
        for shard in &cache.shards {
            assert!(lock(shard).records.len() <= cache.shard_bytes);
        }
        for number in 0..50_000 {
            match cache.get(&key(number), |memo| (memo.goal, memo.step.len())) {
                Some(found) => assert_eq!(found, (Goal(number as i16), 0)),
                None => assert!(!is_costly(number)),
            }
        }
    }
}
