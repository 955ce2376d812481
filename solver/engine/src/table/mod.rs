//! What search has found out: held in a table, and streamed to a store.

mod block;
mod buckets;
pub(crate) mod entry;
mod import;
mod journal;
mod loader;
mod merge;
mod pages;

pub(crate) use block::Kind;
use buckets::Buckets;
pub use buckets::NoMemory;
pub(crate) use entry::Work;
pub(crate) use journal::JournalBuffer;
pub use journal::{Ending, Journal};
pub use loader::{LoadError, Loader};
pub use merge::{check_agreement, copy_facts};
use perebor_game::{Known, key};

/// Everything that the threads of a search share.
pub struct TranspositionTable {
    /// What is known of positions, by key.
    known: Buckets,
    /// Proof numbers, by key and goal. They only order the search.
    hints: Buckets,
}

impl TranspositionTable {
    /// Room for at most `bytes` of facts whose keys are about `key_words` long.
    pub fn new(bytes: u64, key_words: usize) -> Result<Self, NoMemory> {
        let hint_bytes = bytes / 32;
        Ok(Self {
            known: Buckets::new(bytes - hint_bytes, key_words)?,
            hints: Buckets::new(hint_bytes, key_words + 1)?,
        })
    }

    #[inline]
    pub(crate) fn prefetch(&self, hash: u64) {
        self.known.prefetch(hash);
    }

    #[inline]
    pub(crate) fn known(&self, hash: u64, key: &[u64]) -> Option<Known> {
        self.known.get(hash, key).map(Known::unpack)
    }

    /// What the facts about a key cost to find.
    pub(crate) fn work(&self, key: &[u64]) -> Option<Work> {
        self.known.header(key::hash(key), key).map(entry::Header::work)
    }

    /// Adds to what is known of a key. Returns all that is known of it now.
    #[inline]
    pub(crate) fn learn(&self, hash: u64, key: &[u64], work: Work, mut known: Known) -> Known {
        self.known.put(hash, key, work, known.pack(), |old, _| {
            known = known.and(Known::unpack(old));
            known.pack()
        });
        known
    }

    pub(crate) fn hint(&self, key: &[u64]) -> Option<u64> {
        self.hints.get(key::hash(key), key)
    }

    pub(crate) fn set_hint(&self, key: &[u64], work: Work, hint: u64) {
        self.hints.put(key::hash(key), key, work, hint, |_, new| new);
    }

    /// Takes in a block of entries from a store or another rank.
    pub(crate) fn absorb(&self, kind: Kind, words: &[u64]) -> Result<(), LoadError> {
        const LOOK_AHEAD: usize = 8;
        let mut upcoming = entry::entries(words).skip(LOOK_AHEAD);
        for (header, key) in entry::entries(words) {
            if kind == Kind::Hints {
                self.set_hint(key, header.work(), header.payload());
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
        self.known.capacity_bytes()
    }
}
