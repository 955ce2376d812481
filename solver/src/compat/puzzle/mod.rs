//! `Puzzle` and its `Session`, on top of the engine's [`AnyGame`] and session.

mod from_game;
mod into_game;
mod session;

use std::path::Path;
use std::sync::Arc;

pub(crate) use from_game::from_game;
pub(crate) use into_game::into_game;
use perebor_check::{Certificate, Claim, Limits};
pub use perebor_engine::context::Context as Bench;
use perebor_engine::peers::Peers;
use perebor_engine::retro::Tablebases;
use perebor_engine::session::AnyGame;
pub use perebor_engine::session::{
    AnyBoard, Choice, Distribution as Sharing, Oracle, Solution, SolveError,
};
use perebor_engine::storage::{Storage, StorageError};
use perebor_engine::{Control, Resources, proof, retro};
use perebor_game::{Engine, Scoring, Value};
pub use session::{Plan, Session};

pub use crate::Entry;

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

    /// The game behind a puzzle that perebor made.
    fn as_any_game(&self) -> Option<Arc<dyn AnyGame>> {
        None
    }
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

/// A puzzle whose work can go to other ranks. Only one that perebor made has it.
#[derive(Clone, Copy)]
pub struct Shareable<'a> {
    game: &'a dyn AnyGame,
    tablebases: Option<&'a Tablebases<'a>>,
}
