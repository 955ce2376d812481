//! The engine's session, tied to one [`Puzzle`].

use std::path::Path;
use std::sync::Arc;

use perebor_check::{Certificate, Claim, Limits};
use perebor_engine::peers::Peers;
use perebor_engine::proof::Written;
use perebor_engine::session::{self, AnyGame, Config};
use perebor_engine::storage::{Storage, StorageError};
use perebor_engine::table::Ending;
use perebor_engine::{Control, MaybeOwned, Resources};
use perebor_game::{Engine, Halt, Outcome};

use super::into_game::PuzzleGame;
use super::{AnyBoard, Choice, Oracle, Puzzle, Sharing, Solution, SolveError};

pub struct Plan<'a> {
    pub engine: Engine,
    pub resources: Resources,
    pub storage: Option<&'a Arc<dyn Storage>>,
    pub peers: &'a dyn Peers,
    pub control: Arc<Control>,
    pub will_certify: bool,
}

pub struct Session<'a> {
    puzzle: &'a dyn Puzzle,
    game: Arc<dyn AnyGame + 'a>,
    inner: session::Session<'a>,
    sharing: Sharing,
}

impl<'a> Session<'a> {
    pub fn open(puzzle: &'a dyn Puzzle, plan: Plan<'a>) -> Result<Self, SolveError> {
        let library = plan.storage;
        Self::open_among(puzzle, plan, library)
    }

    pub fn open_among(
        puzzle: &'a dyn Puzzle,
        plan: Plan<'a>,
        library: Option<&'a Arc<dyn Storage>>,
    ) -> Result<Self, SolveError> {
        let Plan { engine, resources, storage, peers, control, will_certify } = plan;
        let game: Arc<dyn AnyGame + 'a> = match puzzle.as_any_game() {
            Some(game) => game,
            None => Arc::new(PuzzleGame(puzzle)),
        };
        let config = Config { engine, resources, storage: storage.cloned(), control, will_certify };
        let peers = MaybeOwned::Borrowed(peers);
        let inner = session::Session::reading_from(&*game, config, peers, library.cloned())?;
        Ok(Self { puzzle, game, inner, sharing: Sharing::default() })
    }

    pub fn puzzle(&self) -> &'a dyn Puzzle {
        self.puzzle
    }

    pub fn sharing(&self) -> &Sharing {
        &self.sharing
    }

    pub fn solve(&mut self, board: &AnyBoard, exact: bool) -> Result<Solution, SolveError> {
        self.work(|inner, game| inner.solve(game, board, exact))
    }

    pub fn best_move(
        &mut self,
        board: &AnyBoard,
        outcome: Outcome,
    ) -> Result<Option<Choice>, SolveError> {
        self.work(|inner, game| inner.best_move(game, board, outcome))
    }

    pub fn certify(&mut self, claims: &[Claim], path: &Path) -> Result<Written, SolveError> {
        self.work(|inner, game| inner.certify(game, claims, path))
    }

    pub fn ask<T>(
        &mut self,
        ask: impl FnMut(&mut dyn Oracle, Option<u64>) -> Result<T, Halt>,
    ) -> Result<T, SolveError> {
        self.work(|inner, game| inner.ask(game, ask))
    }

    pub fn study(
        &self,
        certificate: Certificate,
        limits: &Limits,
    ) -> Result<(), perebor_check::Error> {
        self.inner.import(&*self.game, certificate, limits)
    }

    pub fn help(&mut self) -> Result<Ending, SolveError> {
        self.inner.help(&*self.game)
    }

    pub fn close(self, ending: Ending) -> Result<(), StorageError> {
        self.inner.close(ending).map_err(|error| match error {
            SolveError::Storage(error) => error,
            other => StorageError::Failed(other.to_string()),
        })
    }

    fn work<T>(&mut self, work: impl FnOnce(&mut session::Session<'a>, &dyn AnyGame) -> T) -> T {
        let result = work(&mut self.inner, &*self.game);
        self.sharing = self.inner.distribution();
        result
    }
}
