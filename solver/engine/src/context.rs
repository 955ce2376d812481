//! All that a search or a proof works with, on one rank.

use std::sync::Mutex;
use std::time::Duration;

use perebor_game::{Game, Known, Scoring, key};

use crate::peers::Peers;
use crate::retro::Tablebases;
use crate::search::{LineLimit, Method, Search, Tablebase};
use crate::storage::Storage;
use crate::table::{Journal, TranspositionTable};
use crate::{Control, Resources};

/// A session lends this to its game for each piece of work, and it goes down from there.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub(crate) key_space: &'a str,
    pub(crate) scoring: Scoring,
    pub(crate) table: &'a TranspositionTable,
    pub(crate) journal: Option<&'a Journal>,
    pub(crate) tablebases: Option<&'a Tablebases<'a>>,
    /// Where the tablebases are read from, and the bytes of them that may be cached.
    pub(crate) tablebase_source: (Option<&'a dyn Storage>, u64),
    pub(crate) control: &'a Control,
    pub(crate) method: Method,
    pub(crate) line_limit: &'a LineLimit,
    /// The memory is the prover's share.
    pub(crate) resources: Resources,
    /// `None` on a single rank.
    pub(crate) ranks: Option<Ranks<'a>>,
}

/// The part of a context that only several ranks have.
#[derive(Clone, Copy)]
pub(crate) struct Ranks<'a> {
    pub(crate) peers: &'a dyn Peers,
    pub(crate) granularity: Granularity,
    pub(crate) statistics: &'a Mutex<Statistics>,
}

/// How soon work is split among ranks. It changes no answer.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Granularity {
    /// Rank 0 tries a question for this many nodes before it calls on the others.
    pub(crate) local_nodes: u64,
    /// Budgets start at this many nodes, so that all ranks soon have work.
    pub(crate) first_budget: u64,
    /// A proof job is not split until it has run this long, since most are shorter.
    pub(crate) split_proof_after: Duration,
}

impl Granularity {
    pub(crate) const USUAL: Self =
        Self { local_nodes: 128, first_budget: 128, split_proof_after: Duration::from_millis(10) };
    /// Splits even the small cases of the conformance test.
    pub(crate) const FINEST: Self =
        Self { local_nodes: 0, first_budget: 1, split_proof_after: Duration::ZERO };
}

/// What the coordinators of a session have done.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    pub jobs: u64,
    /// Those that were cancelled because they no longer mattered.
    pub recalled_jobs: u64,
    pub proof_jobs: u64,
    /// The processor time that coordinating the search took.
    pub coordinator_time: Duration,
    /// The time of the search, summed over the ranks.
    pub rank_time: Duration,
    /// The part of that in which a rank had no job.
    pub idle_time: Duration,
}

impl<'a> Context<'a> {
    pub fn control(&self) -> &Control {
        self.control
    }

    #[doc(hidden)]
    pub fn tablebase_source(&self) -> (Option<&'a dyn Storage>, u64) {
        self.tablebase_source
    }

    #[doc(hidden)]
    #[must_use]
    pub fn with_tablebases(self, tablebases: Option<&'a Tablebases<'a>>) -> Self {
        Self { tablebases, ..self }
    }

    #[doc(hidden)]
    pub fn has_other_ranks(&self) -> bool {
        self.ranks.is_some()
    }

    /// The same with no help from other ranks.
    #[doc(hidden)]
    #[must_use]
    pub fn alone(self) -> Self {
        Self { ranks: None, ..self }
    }

    pub(crate) fn search<G: Game>(&self, game: &'a G) -> Search<'a, G> {
        Search::new(game, self.table, self.control, self.method)
            .with_journal(self.journal)
            .with_line_limit(Some(self.line_limit))
            .with_tablebase(self.tablebases.map(|tablebases| tablebases as &dyn Tablebase<G>))
    }

    /// What this rank's table says of a key.
    pub(crate) fn known(&self, key: &[u64]) -> Known {
        let stored = self.table.known(key::hash(key), key);
        Known::anything(self.scoring).and(stored.unwrap_or(Known::NOTHING))
    }
}
