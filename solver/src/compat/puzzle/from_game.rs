//! A game as a [`Puzzle`].

use std::io;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use perebor_check::{Certificate, Claim, Limits};
use perebor_engine::peers::Peers;
use perebor_engine::proof::{ProofError, Written};
use perebor_engine::retro::{RetroError, Solved, Tablebases};
use perebor_engine::session::{AnyGame, RetroRoot};
use perebor_engine::storage::{Storage, StorageError};
use perebor_engine::{Control, MaybeOwned, Resources};
use perebor_game::{Engine, Scoring, Value};

use super::{AnyBoard, Bench, Equipped, Oracle, Puzzle, Shareable, SolveError};

pub(crate) fn from_game(game: Arc<dyn AnyGame>) -> Box<dyn Puzzle> {
    Box::new(GamePuzzle(game))
}

struct GamePuzzle(Arc<dyn AnyGame>);

impl Puzzle for GamePuzzle {
    fn board(&self) -> AnyBoard {
        self.0.start()
    }

    fn scoring(&self) -> Scoring {
        self.0.value_kind().scoring()
    }

    fn key_space(&self) -> String {
        self.0.key_space()
    }

    fn key_words(&self) -> usize {
        self.0.key_words()
    }

    fn best_engine(&self, exact_value: bool) -> Engine {
        self.0.best_engine(&self.0.start(), exact_value)
    }

    fn plies_to_win(&self, board: &AnyBoard, value: Value) -> Option<u16> {
        self.0.plies_to_win(board, value)
    }

    fn is_finite(&self) -> bool {
        self.0.is_finite()
    }

    fn remarks(&self) -> Vec<String> {
        self.0.remarks()
    }

    fn equip<'a>(
        &'a self,
        storage: Option<&'a dyn Storage>,
        cache_bytes: u64,
    ) -> Result<Box<dyn Equipped + 'a>, StorageError> {
        let open = |storage| self.0.open_tablebases(MaybeOwned::Borrowed(storage), cache_bytes);
        let tablebases = storage.map(open).transpose()?.flatten();
        Ok(Box::new(EquippedGame { game: &*self.0, tablebases, failure: OnceLock::new() }))
    }

    fn retro(
        &self,
        board: &AnyBoard,
        storage: &dyn Storage,
        peers: &dyn Peers,
        resources: &Resources,
        control: &Control,
    ) -> Result<Solved, RetroError> {
        self.0.retro(RetroRoot::Board(board), storage, peers, resources, control)
    }

    fn as_any_game(&self) -> Option<Arc<dyn AnyGame>> {
        Some(Arc::clone(&self.0))
    }
}

struct EquippedGame<'a> {
    game: &'a dyn AnyGame,
    tablebases: Option<Tablebases<'a>>,
    failure: OnceLock<StorageError>,
}

impl Equipped for EquippedGame<'_> {
    fn has_tables(&self) -> bool {
        self.tablebases.is_some()
    }

    fn table_failure(&self) -> Option<StorageError> {
        self.failure.get().cloned().or_else(|| self.tablebases.as_ref()?.failure())
    }

    fn shareable(&self) -> Option<Shareable<'_>> {
        Some(Shareable { game: self.game, tablebases: self.tablebases.as_ref() })
    }

    fn study(
        &self,
        bench: &Bench,
        certificate: Certificate,
        limits: &Limits,
    ) -> Result<(), perebor_check::Error> {
        self.game.import(*bench, certificate, limits)
    }

    fn search(&self, bench: &Bench, work: &mut dyn FnMut(&mut dyn Oracle)) {
        match self.game.oracle(bench.alone().with_tablebases(self.tablebases.as_ref())) {
            Ok(mut oracle) => work(&mut *oracle),
            Err(error) => drop(self.failure.set(StorageError::Failed(error.to_string()))),
        }
    }

    fn certify(&self, bench: &Bench, claims: &[Claim], path: &Path) -> Result<Written, ProofError> {
        let context = bench.alone().with_tablebases(self.tablebases.as_ref());
        self.game.certify(context, claims, path).map_err(|error| match error {
            SolveError::Stopped => ProofError::Stopped,
            SolveError::Proof(error) => error,
            other => ProofError::Chunk(io::Error::other(other)),
        })
    }
}
