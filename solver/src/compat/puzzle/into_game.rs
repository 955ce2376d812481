//! Somebody else's [`Puzzle`] as a game. It is equipped again for each piece of work.

use std::io;
use std::ops::Deref;
use std::path::Path;
use std::sync::Arc;

use perebor_check::{Certificate, Claim, Limits};
use perebor_engine::context::Context;
use perebor_engine::peers::{LEADER, PeerError, Peers};
use perebor_engine::proof::Written;
use perebor_engine::retro::{RetroError, Solved, Tablebases};
use perebor_engine::session::{AnyGame, RetroRoot, SharedWork};
use perebor_engine::storage::{Storage, StorageError, StorageHandle};
use perebor_engine::{Control, Resources};
use perebor_game::{Engine, Goal, Halt, Known, Value, ValueKind};

use super::{AnyBoard, Equipped, Oracle, Puzzle, Shareable, SolveError};

pub(crate) fn into_game(puzzle: Box<dyn Puzzle>) -> Arc<dyn AnyGame> {
    puzzle.as_any_game().unwrap_or_else(|| Arc::new(PuzzleGame(puzzle)))
}

/// `P` is a box or a reference.
pub(super) struct PuzzleGame<P>(pub(super) P);

fn equip<'a>(
    puzzle: &'a (impl Puzzle + ?Sized),
    context: Context<'a>,
) -> Result<Box<dyn Equipped + 'a>, StorageError> {
    let (storage, cache_bytes) = context.tablebase_source();
    puzzle.equip(storage, cache_bytes)
}

/// The game that takes over a puzzle's work when there are other ranks, and its context.
fn shared<'a>(
    equipped: &'a dyn Equipped,
    context: Context<'a>,
) -> Option<(&'a dyn AnyGame, Context<'a>)> {
    let Shareable { game, tablebases } =
        equipped.shareable().filter(|_| context.has_other_ranks())?;
    Some((game, context.with_tablebases(tablebases)))
}

impl<P: Deref<Target: Puzzle> + Send + Sync> AnyGame for PuzzleGame<P> {
    fn start(&self) -> AnyBoard {
        self.0.board()
    }

    fn value_kind(&self) -> ValueKind {
        self.0.scoring().into()
    }

    fn key_space(&self) -> String {
        self.0.key_space()
    }

    fn plies_to_win(&self, board: &AnyBoard, value: Value) -> Option<u16> {
        self.0.plies_to_win(board, value)
    }

    fn oracle<'a>(&'a self, context: Context<'a>) -> Result<Box<dyn Oracle + 'a>, SolveError> {
        Ok(Box::new(PuzzleOracle { equipped: equip(&*self.0, context)?, context, failure: None }))
    }

    fn certify(
        &self,
        context: Context,
        claims: &[Claim],
        path: &Path,
    ) -> Result<Written, SolveError> {
        let equipped = equip(&*self.0, context)?;
        let written = match shared(&*equipped, context) {
            Some((game, context)) => game.certify(context, claims, path),
            None => equipped.certify(&context, claims, path).map_err(SolveError::from),
        };
        equipped.table_failure().map_or(written, |failure| Err(failure.into()))
    }

    fn key_words(&self) -> usize {
        self.0.key_words()
    }

    fn best_engine(&self, _: &AnyBoard, exact_value: bool) -> Engine {
        self.0.best_engine(exact_value)
    }

    fn is_finite(&self) -> bool {
        self.0.is_finite()
    }

    fn remarks(&self) -> Vec<String> {
        self.0.remarks()
    }

    fn import(
        &self,
        context: Context,
        certificate: Certificate,
        limits: &Limits,
    ) -> Result<(), perebor_check::Error> {
        equip(&*self.0, context)
            .map_err(|error| perebor_check::Error::Read(io::Error::other(error)))?
            .study(&context, certificate, limits)
    }

    fn retro(
        &self,
        root: RetroRoot,
        storage: &dyn Storage,
        peers: &dyn Peers,
        resources: &Resources,
        control: &Control,
    ) -> Result<Solved, RetroError> {
        if let RetroRoot::Board(board) = root {
            return self.0.retro(board, storage, peers, resources, control);
        }
        let equipped = self.0.equip(None, 0)?;
        let Shareable { game, .. } = equipped.shareable().ok_or(PeerError::Malformed(LEADER))?;
        game.retro(root, storage, peers, resources, control)
    }

    /// The puzzle keeps its own, so the session needs only to know that there are some.
    fn open_tablebases<'a>(
        &self,
        storage: StorageHandle<'a>,
        cache_bytes: u64,
    ) -> Result<Option<Tablebases<'a>>, StorageError> {
        Ok(self.0.equip(Some(&*storage), cache_bytes)?.has_tables().then(Tablebases::default))
    }

    fn key(&self, board: &AnyBoard) -> Option<Vec<u64>> {
        self.0.equip(None, 0).ok()?.shareable()?.game.key(board)
    }

    fn help(&self, context: Context, work: SharedWork) -> Result<(), SolveError> {
        let equipped = equip(&*self.0, context)?;
        let (game, context) = shared(&*equipped, context).ok_or(PeerError::Malformed(LEADER))?;
        game.help(context, work)
    }
}

struct PuzzleOracle<'a> {
    equipped: Box<dyn Equipped + 'a>,
    context: Context<'a>,
    failure: Option<SolveError>,
}

impl PuzzleOracle<'_> {
    /// `None` if the puzzle lends no oracle.
    fn ask<T>(&mut self, question: impl Fn(&mut dyn Oracle) -> T) -> Option<T> {
        let Some((game, context)) = shared(&*self.equipped, self.context) else {
            let mut answer = None;
            self.equipped.search(&self.context, &mut |oracle| answer = Some(question(oracle)));
            return answer;
        };
        let mut oracle = game.oracle(context).map_err(|error| self.failure = Some(error)).ok()?;
        let answer = question(&mut *oracle);
        self.failure = self.failure.take().or_else(|| oracle.take_failure());
        Some(answer)
    }
}

impl Oracle for PuzzleOracle<'_> {
    fn wins(&mut self, board: &AnyBoard, goal: Goal, budget: Option<u64>) -> Result<bool, Halt> {
        self.ask(|oracle| oracle.wins(board, goal, budget)).unwrap_or(Err(Halt::Stopped))
    }

    fn value(&mut self, board: &AnyBoard, budget: Option<u64>) -> Result<Value, Halt> {
        self.ask(|oracle| oracle.value(board, budget)).unwrap_or(Err(Halt::Stopped))
    }

    fn peek(&mut self, board: &AnyBoard, goal: Goal) -> Option<bool> {
        self.ask(|oracle| oracle.peek(board, goal))?
    }

    fn known(&mut self, board: &AnyBoard) -> Known {
        self.ask(|oracle| oracle.known(board)).unwrap_or(Known::NOTHING)
    }

    fn take_failure(&mut self) -> Option<SolveError> {
        self.failure.take().or_else(|| self.equipped.table_failure().map(SolveError::from))
    }
}
