//! A searcher's link to the other ranks.

use perebor_game::key::MAX_WORDS;
use perebor_game::{Halt, Known};

use crate::table::Work;
use crate::table::entry::Header;

/// Carries facts between this rank's table and those of the others.
pub(crate) trait Link: Sync {
    /// Empties an outbox that took `nodes` to fill, and takes in what has arrived.
    /// [`Halt::Stopped`] means that the answer is no longer wanted.
    fn exchange(&self, outbox: &mut Outbox, nodes: u64) -> Result<(), Halt>;
}

/// The facts that one thread has found since its last exchange.
pub(crate) struct Outbox {
    pub(crate) entries: Vec<u64>,
    /// Cheaper facts are not sent.
    pub(crate) least_work: Work,
    /// How many nodes pass between exchanges.
    pub(crate) interval: u64,
    exchanged_at: u64,
}

impl Outbox {
    /// Takes no facts until a link has set its terms.
    pub(super) const fn closed() -> Self {
        Self { entries: Vec::new(), least_work: Work(u8::MAX), interval: 0, exchanged_at: 0 }
    }

    #[inline]
    pub(super) fn offer(&mut self, key: &[u64], work: Work, known: Known) {
        if work >= self.least_work {
            write_fact(&mut self.entries, key, work, known);
        }
    }

    /// Exchanges if it is time, given the thread's count of nodes.
    pub(super) fn keep_up(&mut self, link: &dyn Link, nodes: u64) -> Result<(), Halt> {
        if nodes - self.exchanged_at < self.interval { Ok(()) } else { self.exchange(link, nodes) }
    }

    pub(super) fn exchange(&mut self, link: &dyn Link, nodes: u64) -> Result<(), Halt> {
        let since = nodes - std::mem::replace(&mut self.exchanged_at, nodes);
        link.exchange(self, since)
    }
}

/// Appends an entry, unless its key is too long for one.
pub(crate) fn write_fact(entries: &mut Vec<u64>, key: &[u64], work: Work, known: Known) {
    if (1..=MAX_WORDS).contains(&key.len()) {
        entries.push(Header::new(key.len(), work, known.pack()).0);
        entries.extend_from_slice(key);
    }
}
