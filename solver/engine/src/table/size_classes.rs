//! Keys of every length in one bounded memory.
//!
//! Short keys go to buckets sized for the game. Longer ones go to tables with larger buckets, each
//! made when its first key comes, so a game of short keys pays one comparison and no memory.

use std::sync::{Arc, OnceLock};

use super::buckets::{Allowance, Buckets, NoMemory, Shape};
use super::entry::{Header, Work};
use super::pages::address_space_limit;

/// The words in a bucket of each class of long keys. A bucket holds at least four.
const LONG_BUCKET_WORDS: [usize; 3] = [256, 1024, 4096];

pub(super) struct SizeClasses {
    pub(super) short: Buckets,
    /// `None` inside if there was no address space for it.
    long: [OnceLock<Option<Buckets>>; LONG_BUCKET_WORDS.len()],
    long_bytes: u64,
    allowance: Arc<Allowance>,
}

impl SizeClasses {
    /// Each class may grow to `bytes`, as long as the allowance lasts.
    pub(super) fn new(
        bytes: u64,
        key_words: usize,
        allowance: &Arc<Allowance>,
    ) -> Result<Self, NoMemory> {
        Ok(Self {
            short: Buckets::new(bytes, Shape::short(key_words), allowance)?,
            long: Default::default(),
            // A table doubles, so its last step must leave room for the first steps of the others.
            // Each class reserves all that it may grow to, which a limit would not leave room for.
            long_bytes: if address_space_limit().is_some() { bytes / 16 } else { bytes / 8 * 7 },
            allowance: Arc::clone(allowance),
        })
    }

    #[inline]
    pub(super) fn get(&self, hash: u64, key: &[u64]) -> Option<Header> {
        if key.len() <= self.short.longest_key() {
            self.short.get(hash, key)
        } else {
            self.get_long(hash, key)
        }
    }

    /// As [`Buckets::put`]. `false` if there is no place for such a key.
    #[inline]
    pub(super) fn put(
        &self,
        hash: u64,
        key: &[u64],
        work: Work,
        payload: u64,
        merge: impl FnOnce(u64, u64) -> u64,
    ) -> bool {
        let is_short = key.len() <= self.short.longest_key();
        let buckets = if is_short { Some(&self.short) } else { self.make_long(key.len()) };
        buckets.map(|buckets| buckets.put(hash, key, work, payload, merge)).is_some()
    }

    pub(super) fn held_bytes(&self) -> u64 {
        let long = self.long.iter().filter_map(|class| class.get()?.as_ref());
        long.chain([&self.short]).map(Buckets::held_bytes).sum()
    }

    /// That of the fullest class.
    pub(super) fn fill(&self) -> f32 {
        let long = self.long.iter().filter_map(|class| class.get()?.as_ref());
        long.map(Buckets::fill).fold(self.short.fill(), f32::max)
    }

    #[cold]
    fn get_long(&self, hash: u64, key: &[u64]) -> Option<Header> {
        self.long[class_of(key.len())?].get()?.as_ref()?.get(hash, key)
    }

    #[cold]
    fn make_long(&self, length: usize) -> Option<&Buckets> {
        let class = class_of(length)?;
        let shape = Shape::long(LONG_BUCKET_WORDS[class]);
        let make = || Buckets::new(self.long_bytes, shape, &self.allowance).ok();
        self.long[class].get_or_init(make).as_ref()
    }
}

fn class_of(length: usize) -> Option<usize> {
    LONG_BUCKET_WORDS.iter().position(|&words| 4 * (1 + length) < words)
}
