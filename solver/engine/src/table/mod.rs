//! The transposition table: what search has found out, held in memory and streamed to a store.

mod block;
mod bookmark;
mod buckets;
mod comparison;
pub(crate) mod entry;
mod import;
mod journal;
mod loader;
mod merge;
mod pages;
mod size_classes;

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

pub(crate) use block::{BlockName, Kind};
pub(crate) use bookmark::Author;
use bookmark::Bookmark;
pub use buckets::NoMemory;
use buckets::{Allowance, Shape};
pub(crate) use comparison::{Comparison, StoredBlock};
pub(crate) use entry::Work;
pub(crate) use journal::JournalBuffer;
pub use journal::{Ending, Journal};
pub use loader::{LoadError, Loader, is_malformed};
pub(crate) use loader::{read_block, stored_blocks};
#[cfg(test)]
pub(crate) use merge::tests::storage_with;
pub use merge::{check_agreement, copy_facts};
pub use pages::address_space_limit;
use perebor_game::{Known, key};
use size_classes::SizeClasses;

/// Everything that the threads of a search share.
pub struct TranspositionTable {
    /// What is known of positions, by key.
    known: SizeClasses,
    /// Proof numbers, by key and goal. They only order the search.
    hints: SizeClasses,
    dropped_keys: AtomicU64,
    pub(crate) bookmark: Arc<Bookmark>,
}

impl TranspositionTable {
    /// Room for at most `bytes` of facts, most of whose keys are about `key_words` long.
    pub fn new(bytes: u64, key_words: usize) -> Result<Self, NoMemory> {
        let (hint_bytes, allowance) = (bytes / 32, &Allowance::new(bytes));
        Ok(Self {
            known: SizeClasses::new(bytes - hint_bytes, key_words, allowance)?,
            hints: SizeClasses::new(hint_bytes, key_words + 1, allowance)?,
            dropped_keys: AtomicU64::new(0),
            bookmark: Arc::default(),
        })
    }

    /// Whether its buckets are as large as those of a new table for such keys.
    pub(crate) fn is_sized_for(&self, key_words: usize) -> bool {
        self.known.short.holds(Shape::short(key_words))
    }

    /// The most memory that it can have touched so far.
    pub(crate) fn held_bytes(&self) -> u64 {
        self.known.held_bytes() + self.hints.held_bytes()
    }

    /// How often a fact was not stored because of the length of its key.
    pub fn dropped_keys(&self) -> u64 {
        self.dropped_keys.load(Relaxed)
    }

    /// The room that all facts so far would take, as a share of the most that the table can
    /// have. At 1 it counts no further.
    pub(crate) fn fill(&self) -> f32 {
        self.known.fill()
    }

    #[inline]
    pub(crate) fn prefetch(&self, hash: u64) {
        self.known.short.prefetch(hash);
    }

    #[inline]
    pub(crate) fn known(&self, hash: u64, key: &[u64]) -> Option<Known> {
        self.known.get(hash, key).map(|header| Known::unpack(header.payload()))
    }

    /// What the facts about a key cost to find.
    pub(crate) fn work(&self, key: &[u64]) -> Option<Work> {
        self.known.get(key::hash(key), key).map(entry::Header::work)
    }

    /// Adds to what is known of a key. Returns all that is known of it now.
    #[inline]
    pub(crate) fn learn(&self, hash: u64, key: &[u64], work: Work, mut known: Known) -> Known {
        let is_stored = key.len() <= key::MAX_WORDS
            && self.known.put(hash, key, work, known.pack(), |old, _| {
                known = known.and(Known::unpack(old));
                known.pack()
            });
        if !is_stored {
            self.dropped_keys.fetch_add(1, Relaxed);
        }
        known
    }

    pub(crate) fn hint(&self, key: &[u64]) -> Option<(Work, u64)> {
        self.hints.get(key::hash(key), key).map(|header| (header.work(), header.payload()))
    }

    pub(crate) fn set_hint(&self, key: &[u64], work: Work, hint: u64) {
        self.hints.put(key::hash(key), key, work, hint, |_, new| new);
    }

    /// Takes in a block of entries from a store or another rank.
    pub(crate) fn absorb(&self, kind: Kind, words: &[u64]) -> Result<(), LoadError> {
        const LOOK_AHEAD: usize = 8;
        // After a kill no note gives the moves their places, and the numbers of subtrees of under
        // half a million nodes then lead the search away from its line. They are soon found again.
        let least_hint_work = if self.bookmark.has_notes() { Work::NONE } else { Work(20) };
        let mut upcoming = entry::entries(words).skip(LOOK_AHEAD);
        for (header, key) in entry::entries(words) {
            if kind == Kind::Hints {
                if header.work() >= least_hint_work {
                    self.set_hint(key, header.work(), header.payload());
                }
                continue;
            }
            if let Some((_, key)) = upcoming.next() {
                self.prefetch(key::hash(key));
            }
            if self
                .learn(key::hash(key), key, header.work(), Known::unpack(header.payload()))
                .is_contradictory()
            {
                return Err(LoadError::Contradiction { key: key.to_vec() });
            }
        }
        Ok(())
    }

    pub(crate) fn capacity_bytes(&self) -> u64 {
        self.known.short.capacity_bytes()
    }
}

#[cfg(test)]
mod tests {
    use perebor_game::Value;

    use super::*;

    /// Keys of one length differ only in their last word, and those of a number only in length.
    fn key_of(length: usize, number: u64) -> Vec<u64> {
        [vec![0; length - 1], vec![number]].concat()
    }

    fn fact_of(length: usize, number: u64) -> Known {
        Known::exactly(Value(length as i16 + number as i16))
    }

    fn learn(table: &TranspositionTable, length: usize, number: u64, work: Work) {
        let key = key_of(length, number);
        table.learn(key::hash(&key), &key, work, fact_of(length, number));
    }

    fn is_kept(table: &TranspositionTable, length: usize, number: u64) -> bool {
        let key = key_of(length, number);
        let known = table.known(key::hash(&key), &key);
        known.inspect(|&known| assert_eq!(known, fact_of(length, number))).is_some()
    }

    #[test]
    fn a_key_of_every_length_is_stored_or_counted() {
        for key_words in [2, 40, 500] {
            let table = TranspositionTable::new(64 << 20, key_words).unwrap();
            for length in 1..=key::MAX_WORDS + 30 {
                learn(&table, length, 0, Work::MOST);
                assert_eq!(is_kept(&table, length, 0), length <= key::MAX_WORDS, "{length}");
            }
            assert_eq!(table.dropped_keys(), 30);
        }
    }

    #[test]
    fn the_fill_follows_the_facts_until_the_table_is_full() {
        for length in [1, 100] {
            let table = TranspositionTable::new(4 << 20, 2).unwrap();
            let quarter = (1 << 17) / (1 + length as u64);
            let learn = |number| {
                let key = key_of(length, number);
                table.learn(key::hash(&key), &key, Work(1), Known::WON);
            };
            (0..quarter).for_each(learn);
            assert!((0.2..0.35).contains(&table.fill()), "{}", table.fill());
            (quarter..5 * quarter).for_each(learn);
            assert_eq!(table.fill(), 1.0);
        }
    }

    #[test]
    fn a_table_grows_for_long_keys() {
        for length in [15, 62, 63, 300, key::MAX_WORDS] {
            let table = TranspositionTable::new(256 << 20, 2).unwrap();
            (0..2000).for_each(|number| learn(&table, length, number, Work(1)));
            let kept = (0..2000).filter(|&number| is_kept(&table, length, number)).count();
            assert!(kept > 1900, "{kept} of {length} words");
        }
    }

    #[test]
    fn long_keys_find_room_after_short_ones_have_filled_the_table() {
        let table = TranspositionTable::new(32 << 20, 2).unwrap();
        while table.known.short.grow_ahead_of(1 << 40) {}
        learn(&table, 100, 0, Work::MOST);
        (1..5000).for_each(|number| learn(&table, 100, number, Work(1)));
        let kept = (0..5000).filter(|&number| is_kept(&table, 100, number)).count();
        assert!(is_kept(&table, 100, 0) && (500..1400).contains(&kept), "{kept}");
    }
}
