//! A shared hash table with exact keys, a fixed ceiling, and a preference for costly entries.
//!
//! ```text
//! bucket  = version, entry, entry, ..., 0        a power of two of 64-bit words
//! entry   = header, key word, key word, ...
//! ```
//!
//! The version is a sequence lock: odd while a writer is inside. The table starts small and
//! doubles in place, a few buckets at a time, so a small job touches little memory. A thread that
//! races with a split looks in the wrong bucket, which costs a miss and never a wrong answer.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, AtomicUsize, fence};
use std::sync::{Arc, Mutex};

use perebor_game::key;

use super::entry::{Header, Work, entries};
use super::pages::{HUGE_PAGE_BYTES, Pages};

const SPLITS_AT_A_TIME: usize = 512;

/// The table could not get its address space.
#[derive(Debug, thiserror::Error)]
#[error("cannot reserve {bytes} bytes for the search table: {source}")]
pub struct NoMemory {
    bytes: u64,
    source: std::io::Error,
}

/// How far the doubling has got: the first `split` buckets have been doubled once more.
#[derive(Clone, Copy)]
struct Growth {
    doublings: u32,
    split: usize,
}

impl Growth {
    #[inline]
    fn unpack(bits: u64) -> Self {
        Self { doublings: (bits & 0xff) as u32, split: (bits >> 8) as usize }
    }

    fn pack(self) -> u64 {
        (self.split as u64) << 8 | u64::from(self.doublings)
    }
}

/// Kept on a cache line of its own, away from what every lookup reads.
#[repr(align(128))]
#[derive(Default)]
struct Filling {
    words: AtomicUsize,
    splitter: Mutex<()>,
}

/// How a table is cut into buckets.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    bucket_words: usize,
    /// The table starts with at least this many buckets, if it may have so many.
    first_buckets: usize,
    /// One new entry in this many is counted, so that threads seldom write to the shared counter.
    /// A power of two.
    sample: u64,
}

impl Shape {
    /// For keys of about `key_words`.
    pub(super) fn short(key_words: usize) -> Self {
        let bucket_words = (3 * key_words.min(256) + 4).next_power_of_two().clamp(16, 256);
        Self { bucket_words, first_buckets: 512, sample: 32 }
    }

    pub(super) fn long(bucket_words: usize) -> Self {
        Self { bucket_words, first_buckets: (1 << 14) / bucket_words, sample: 1 }
    }
}

/// The bytes that some tables may still grow by, together.
pub(super) struct Allowance(AtomicU64);

impl Allowance {
    pub(super) fn new(bytes: u64) -> Arc<Self> {
        Arc::new(Self(AtomicU64::new(bytes)))
    }

    fn take(&self, words: usize) -> bool {
        self.0.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(8 * words as u64)).is_ok()
    }
}

pub(super) struct Buckets {
    pages: Pages,
    bucket_words: usize,
    first_buckets: usize,
    max_doublings: u32,
    sample: u64,
    growth: AtomicU64,
    allowance: Arc<Allowance>,
    filling: Filling,
}

impl Buckets {
    /// A table of at most `bytes`. It gets its first buckets even if the allowance is spent.
    pub(super) fn new(
        bytes: u64,
        shape: Shape,
        allowance: &Arc<Allowance>,
    ) -> Result<Self, NoMemory> {
        let Shape { bucket_words, sample, .. } = shape;
        let most_buckets = (bytes as usize / 8 / bucket_words).max(1);
        let max_doublings = (most_buckets / shape.first_buckets).max(1).ilog2();
        let first_buckets = most_buckets >> max_doublings;
        let words = (first_buckets << max_doublings) * bucket_words;
        let pages = Pages::zeroed(words).map_err(|source| NoMemory { bytes, source })?;
        allowance.take(first_buckets * bucket_words);
        Ok(Self {
            pages,
            bucket_words,
            first_buckets,
            max_doublings,
            sample,
            growth: AtomicU64::new(0),
            allowance: Arc::clone(allowance),
            filling: Filling::default(),
        })
    }

    pub(super) fn capacity_bytes(&self) -> u64 {
        8 * self.pages.words().len() as u64
    }

    /// The words that were put in, as a share of those that the table can grow to, up to 1.
    pub(super) fn fill(&self) -> f32 {
        let Growth { doublings, split } = Growth::unpack(self.growth.load(Relaxed));
        let words = (self.first_buckets * self.bucket_words) << (doublings + u32::from(split > 0));
        let affordable = 1 + self.allowance.0.load(Relaxed) as usize / 8 / words;
        let most_words = self.pages.words().len().min(words << affordable.ilog2());
        (self.filling.words.load(Relaxed) as f32 / most_words as f32).min(1.0)
    }

    pub(super) fn holds(&self, shape: Shape) -> bool {
        shape.bucket_words <= self.bucket_words
    }

    /// The most memory that its buckets so far can have touched.
    pub(super) fn held_bytes(&self) -> u64 {
        let Growth { doublings, split } = Growth::unpack(self.growth.load(Relaxed));
        let bytes = 8 * self.bucket_words * ((self.first_buckets << doublings) + split);
        (bytes + if bytes > HUGE_PAGE_BYTES { HUGE_PAGE_BYTES } else { 0 }) as u64
    }

    /// The longest key that fits in a bucket, beside its header and the version.
    #[inline]
    pub(super) fn longest_key(&self) -> usize {
        self.bucket_words - 2
    }

    /// Starts to fetch a key's bucket.
    #[inline]
    pub(super) fn prefetch(&self, hash: u64) {
        let start = self.index(hash) * self.bucket_words;
        self.pages.prefetch(start);
        self.pages.prefetch(start + 8);
    }

    /// The header of a key. `hash` is [`key::hash`] of it.
    #[inline]
    pub(super) fn get(&self, hash: u64, key: &[u64]) -> Option<Header> {
        let (version, body) = self.bucket(self.index(hash));
        loop {
            let before = version.load(Acquire);
            let found = find(body, key).ok();
            fence(Acquire);
            if before & 1 == 0 && version.load(Relaxed) == before {
                return found.map(|(_, header)| header);
            }
            std::thread::yield_now();
        }
    }

    /// Stores a payload, combined with the old one by `merge` if the key is there already.
    /// A full bucket gives up its cheapest entries.
    #[inline]
    pub(super) fn put(
        &self,
        hash: u64,
        key: &[u64],
        work: Work,
        payload: u64,
        merge: impl FnOnce(u64, u64) -> u64,
    ) {
        assert!(
            (1..=self.longest_key()).contains(&key.len()),
            "a key has a word, and fits a bucket"
        );
        let bucket = self.lock(self.index(hash));
        match find(bucket.body, key) {
            Ok((at, old)) => {
                let merged =
                    Header::new(key.len(), work.max(old.work()), merge(old.payload(), payload));
                bucket.body[at].store(merged.0, Relaxed);
            }
            Err(end) => {
                bucket.append(end, Header::new(key.len(), work, payload), key);
                drop(bucket);
                if (hash >> 28) & (self.sample - 1) == 0 {
                    self.grow_if_crowded(self.sample as usize * (key.len() + 1));
                }
            }
        }
    }

    #[inline]
    fn index(&self, hash: u64) -> usize {
        let growth = Growth::unpack(self.growth.load(Relaxed));
        let index = self.index_after(hash, growth.doublings);
        if index < growth.split { self.index_after(hash, growth.doublings + 1) } else { index }
    }

    /// Each doubling uses one more low bit of the hash, so a key stays or moves up by the old size.
    #[inline]
    fn index_after(&self, hash: u64, doublings: u32) -> usize {
        let first = ((hash >> 32) * self.first_buckets as u64) >> 32;
        first as usize + self.first_buckets * (hash & ((1 << doublings) - 1)) as usize
    }

    #[inline]
    fn bucket(&self, index: usize) -> (&AtomicU64, &[AtomicU64]) {
        let words = &self.pages.words()[index * self.bucket_words..][..self.bucket_words];
        (&words[0], &words[1..])
    }

    #[inline]
    fn lock(&self, index: usize) -> Locked<'_> {
        let (version, body) = self.bucket(index);
        while version.fetch_or(1, Acquire) & 1 == 1 {
            std::thread::yield_now();
        }
        fence(Release);
        Locked { version, body }
    }

    /// Grows by a step, if it would with so many more words in. Empty buckets are cheap to split.
    pub(super) fn grow_ahead_of(&self, coming_words: usize) -> bool {
        self.split_some(self.filling.words.load(Relaxed) + coming_words)
    }

    #[cold]
    fn grow_if_crowded(&self, added_words: usize) {
        if Growth::unpack(self.growth.load(Relaxed)).doublings < self.max_doublings {
            self.split_some(self.filling.words.fetch_add(added_words, Relaxed));
        } else if self.filling.words.load(Relaxed) < self.pages.words().len() {
            self.filling.words.fetch_add(added_words, Relaxed);
        }
    }

    /// Doubles at a third full: buckets are small, and some overflow well before the mean does.
    /// Returns whether it took a step.
    fn split_some(&self, used_words: usize) -> bool {
        let Ok(_only_splitter) = self.filling.splitter.try_lock() else { return false };
        let mut growth = Growth::unpack(self.growth.load(Relaxed));
        let buckets = self.first_buckets << growth.doublings;
        if growth.doublings == self.max_doublings || 3 * used_words < buckets * self.bucket_words {
            return false;
        }
        if growth.split == 0 && !self.allowance.take(buckets * self.bucket_words) {
            return false;
        }
        let end = buckets.min(growth.split + SPLITS_AT_A_TIME);
        let copy = &mut vec![0; self.bucket_words];
        (growth.split..end).for_each(|index| self.split(index, buckets, growth.doublings, copy));
        growth = if end == buckets {
            Growth { doublings: growth.doublings + 1, split: 0 }
        } else {
            Growth { split: end, ..growth }
        };
        self.growth.store(growth.pack(), Relaxed);
        true
    }

    /// No other thread knows of the upper bucket until the growth is published.
    /// `copy` is a word longer than a bucket's body, and that last word stays zero.
    fn split(&self, index: usize, buckets: usize, doublings: u32, copy: &mut [u64]) {
        let halves = [self.lock(index), self.lock(index + buckets)];
        if halves[0].body[0].load(Relaxed) == 0 {
            return;
        }
        for (word, slot) in copy.iter_mut().zip(halves[0].body) {
            *word = slot.load(Relaxed);
        }
        halves[0].body[0].store(0, Relaxed);
        let mut ends = [0, 0];
        for (header, key) in entries(copy) {
            let half = (key::hash(key) >> doublings & 1) as usize;
            halves[half].append(ends[half], header, key);
            ends[half] += 1 + key.len();
        }
    }
}

/// The place and header of a key's entry, or else the end of the entries.
/// A reader may see a bucket half written, so every index is checked.
#[inline]
fn find(body: &[AtomicU64], key: &[u64]) -> Result<(usize, Header), usize> {
    let mut at = 0;
    while let Some(header) =
        body.get(at).map(|word| Header(word.load(Relaxed))).filter(|header| header.length() > 0)
    {
        if header.length() == key.len()
            && let Some(stored) = body.get(at + 1..at + 1 + key.len())
            && stored.iter().zip(key).all(|(stored, &word)| stored.load(Relaxed) == word)
        {
            return Ok((at, header));
        }
        at += 1 + header.length();
    }
    Err(at)
}

struct Locked<'a> {
    version: &'a AtomicU64,
    body: &'a [AtomicU64],
}

impl Locked<'_> {
    #[inline]
    fn append(&self, mut end: usize, header: Header, key: &[u64]) {
        while end + 1 + key.len() > self.body.len() {
            end = self.evict_cheapest(end);
        }
        self.body[end].store(header.0, Relaxed);
        for (slot, &word) in self.body[end + 1..].iter().zip(key) {
            slot.store(word, Relaxed);
        }
        if let Some(terminator) = self.body.get(end + 1 + key.len()) {
            terminator.store(0, Relaxed);
        }
    }

    /// Removes the oldest of the cheapest entries, and returns the new end.
    fn evict_cheapest(&self, end: usize) -> usize {
        let header = |at: usize| Header(self.body[at].load(Relaxed));
        let starts = std::iter::successors(Some(0), |&at| {
            Some(at + 1 + header(at).length()).filter(|&next| next < end)
        });
        let victim = starts.min_by_key(|&at| header(at).work()).unwrap_or(0);
        let freed = 1 + header(victim).length();
        for at in victim..end - freed {
            self.body[at].store(self.body[at + freed].load(Relaxed), Relaxed);
        }
        end - freed
    }
}

impl Drop for Locked<'_> {
    #[inline]
    fn drop(&mut self) {
        self.version.store(self.version.load(Relaxed) + 1, Release);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table_of(bytes: u64) -> Buckets {
        Buckets::new(bytes, Shape::short(3), &Allowance::new(bytes)).unwrap()
    }

    fn key_of(number: u64) -> Vec<u64> {
        vec![number; 1 + number as usize % 3]
    }

    fn put(table: &Buckets, number: u64, work: u64) {
        let key = key_of(number);
        table.put(key::hash(&key), &key, Work::of(work), number, |_, new| new);
    }

    fn get(table: &Buckets, number: u64) -> Option<u64> {
        table.get(key::hash(&key_of(number)), &key_of(number)).map(Header::payload)
    }

    #[test]
    fn a_growing_table_keeps_nearly_everything() {
        let table = table_of(64 << 20);
        (0..100_000).for_each(|number| put(&table, number, 1));
        let kept = (0..100_000).filter(|&number| get(&table, number) == Some(number)).count();
        assert!(kept > 97_000, "{kept}");
    }

    #[test]
    fn growing_ahead_keeps_the_entries_and_the_ceiling() {
        let table = table_of(4 << 20);
        (0..100).for_each(|number| put(&table, number, 1));
        while table.grow_ahead_of(1 << 40) {}
        assert_eq!(Growth::unpack(table.growth.load(Relaxed)).doublings, table.max_doublings);
        assert!((0..100).all(|number| get(&table, number) == Some(number)));
    }

    #[test]
    fn tables_that_share_an_allowance_stay_within_it() {
        const BYTES: u64 = 8 << 20;
        let allowance = Allowance::new(BYTES);
        let tables = [Shape::short(3), Shape::long(1024)]
            .map(|shape| Buckets::new(BYTES, shape, &allowance).unwrap());
        while tables.iter().filter(|table| table.grow_ahead_of(1 << 40)).count() > 0 {}
        let sizes = tables.map(|table| {
            let doublings = Growth::unpack(table.growth.load(Relaxed)).doublings;
            8 * ((table.bucket_words * table.first_buckets) << doublings) as u64
        });
        assert!(sizes.iter().sum::<u64>() <= BYTES && sizes.iter().all(|&size| size >= BYTES / 8));
    }

    #[test]
    fn a_full_table_keeps_what_cost_the_most() {
        let table = table_of(0);
        put(&table, 7, 1 << 20);
        (10..1000).for_each(|number| put(&table, number, 5));
        assert_eq!((get(&table, 7), get(&table, 10), get(&table, 999)), (Some(7), None, Some(999)));
    }

    #[test]
    fn racing_threads_never_read_another_keys_payload() {
        for bytes in [256, 4 << 20] {
            let table = table_of(bytes);
            std::thread::scope(|scope| {
                for seed in 0..4 {
                    let table = &table;
                    scope.spawn(move || {
                        let mut random = fastrand::Rng::with_seed(seed);
                        for _ in 0..100_000 {
                            put(table, random.u64(..bytes / 16), random.u64(..99));
                            let number = random.u64(..bytes / 16);
                            assert!(get(table, number).is_none_or(|payload| payload == number));
                        }
                    });
                }
            });
        }
    }
}
