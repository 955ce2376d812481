//! A game and a position behind one dynamic interface.
//!
//! This is the single dispatch on a game's name: above it nothing is generic, and below it
//! everything is monomorphised.

mod among;
mod any_board;
mod bound;
mod entry;
mod session;

use std::path::Path;

pub use among::Shareable;
pub use any_board::AnyBoard;
pub use entry::Entry;
use perebor_check::{Certificate, Claim, Goal, Limits, Scoring};
use perebor_game::{Engine, Halt, Known, Value};
pub use session::{Choice, Plan, Session, Sharing, Solution, SolveError};

use crate::peers::Peers;
use crate::search::Method;
use crate::storage::{Storage, StorageError};
use crate::table::{Facts, Journal};
use crate::{Control, Resources, proof, retro};

/// A game under one set of options, with the position that was asked about.
/// Its methods take that board or any later one.
pub trait Puzzle: Send + Sync {
    fn board(&self) -> AnyBoard;

    fn scoring(&self) -> Scoring;

    fn key_space(&self) -> String;

    fn key_words(&self) -> usize;

    fn best_engine(&self, exact_value: bool) -> Engine;

    fn plies_to_win(&self, board: &AnyBoard, value: Value) -> Option<u16>;

    /// `false` for a game whose moves cannot be listed, and so cannot be analysed or played.
    fn is_finite(&self) -> bool {
        true
    }

    /// What else a reader of the result should see, in lines. Asked after solving.
    fn remarks(&self) -> Vec<String> {
        Vec::new()
    }

    /// The game with the finished retrograde tables of a storage, of which it caches `cache_bytes`.
    fn equip<'a>(
        &'a self,
        storage: Option<&'a dyn Storage>,
        cache_bytes: u64,
    ) -> Result<Box<dyn Equipped + 'a>, StorageError>;

    fn retro(
        &self,
        board: &AnyBoard,
        storage: &dyn Storage,
        peers: &dyn Peers,
        resources: &Resources,
        control: &Control,
    ) -> Result<retro::Solved, retro::RetroError>;
}

/// A puzzle that is ready to search.
pub trait Equipped {
    fn has_tables(&self) -> bool;

    /// The first failure to read a table, after which the search has done without them.
    fn table_failure(&self) -> Option<StorageError>;

    /// `None` keeps all the work on rank 0.
    fn shareable(&self) -> Option<Shareable<'_>> {
        None
    }

    /// Checks a certificate of this game and adds its statements to the bench's facts.
    fn study(
        &self,
        _bench: &Bench,
        _certificate: Certificate,
        _limits: &Limits,
    ) -> Result<(), perebor_check::Error> {
        Ok(())
    }

    /// Lends `work` an oracle that searches on a bench.
    fn search(&self, bench: &Bench, work: &mut dyn FnMut(&mut dyn Oracle));

    fn certify(
        &self,
        bench: &Bench,
        claims: &[Claim],
        path: &Path,
    ) -> Result<proof::Written, proof::ProofError>;
}

/// What a search works with.
pub struct Bench<'a> {
    pub(crate) facts: &'a Facts,
    pub(crate) control: &'a Control,
    pub(crate) method: Method,
    pub(crate) journal: Option<&'a Journal>,
    /// The memory is what is left for writing a proof.
    pub(crate) resources: Resources,
}

impl Bench<'_> {
    pub fn control(&self) -> &Control {
        self.control
    }
}

/// Answers questions about boards. A budget is in nodes for each thread.
pub trait Oracle {
    fn wins(&mut self, board: &AnyBoard, goal: Goal, budget: Option<u64>) -> Result<bool, Halt>;

    fn value(&mut self, board: &AnyBoard, budget: Option<u64>) -> Result<Value, Halt>;

    /// What `wins` would say, if that needs no search.
    fn peek(&mut self, board: &AnyBoard, goal: Goal) -> Option<bool>;

    /// What is known of the value with no search.
    fn known(&mut self, board: &AnyBoard) -> Known;
}
