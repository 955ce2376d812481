//! A first try on the asker's own thread, since starting threads costs more than a tiny search.

use perebor_check::Goal;
use perebor_game::{Game, Halt, Known, Value};

use super::adapter::position;
use super::solve::outcome;
use super::{AnyBoard, AnyGame, FIRST_LOAD_BYTES, Oracle, Session, Solution, SolveError};
use crate::context::Context;
use crate::search::{STACK_BYTES, Searcher};

/// The budget of a whole try. Threads take about as long to start as a few hundred nodes.
const QUICK_NODES: u64 = 2000;

impl Session<'_> {
    /// From now on every question gets a quick try first, unless there are other ranks.
    pub fn expect_many_questions(&mut self) {
        self.tries_quickly = self.peers.size() == 1;
    }

    /// What [`solve`](Self::solve) would say, if a quick try finds it.
    pub fn solve_quickly(
        &mut self,
        game: &dyn AnyGame,
        board: &AnyBoard,
        exact: bool,
    ) -> Result<Option<Solution>, SolveError> {
        let found =
            self.ask_quickly(game, |oracle, budget| outcome(game, board, exact, oracle, budget))?;
        Ok(found.map(|outcome| Solution { outcome, positions: None }))
    }

    pub(super) fn ask_quickly<T>(
        &mut self,
        game: &dyn AnyGame,
        questions: impl FnOnce(&mut dyn Oracle, Option<u64>) -> Result<T, Halt>,
    ) -> Result<Option<T>, SolveError> {
        if !self.tries_quickly {
            return Ok(None);
        }
        self.load(FIRST_LOAD_BYTES)?;
        let Some(mut oracle) = game.quick_oracle(self.context()) else { return Ok(None) };
        let answer = questions(&mut *oracle, Some(QUICK_NODES));
        self.check_storage()?;
        match answer {
            Err(Halt::OutOfBudget) => Ok(None),
            answer => Ok(Some(answer?)),
        }
    }
}

/// One searcher, whose searches have [`QUICK_NODES`] between them.
pub(super) struct QuickOracle<'a, G: Game>(Searcher<'a, G>);

impl<'a, G: Game> QuickOracle<'a, G> {
    pub(super) fn new(game: &'a G, context: Context<'a>) -> Self {
        Self(context.search(game).searcher())
    }

    fn search<T>(
        &mut self,
        budget: Option<u64>,
        ask: impl FnOnce(&mut Searcher<'a, G>) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        let left = QUICK_NODES.checked_sub(self.0.nodes()).ok_or(Halt::OutOfBudget)?;
        self.0.set_budget(Some(budget.map_or(left, |budget| budget.min(left))));
        // The asker's stack may be of any size.
        stacker::maybe_grow(STACK_BYTES / 2, STACK_BYTES, || ask(&mut self.0))
    }
}

impl<G: Game> Oracle for QuickOracle<'_, G> {
    fn wins(&mut self, board: &AnyBoard, goal: Goal, budget: Option<u64>) -> Result<bool, Halt> {
        let position = position(self.0.game(), board);
        match self.0.peek(&position, goal) {
            Some(won) => Ok(won),
            None => self.search(budget, |searcher| searcher.wins(&position, goal)),
        }
    }

    fn value(&mut self, board: &AnyBoard, budget: Option<u64>) -> Result<Value, Halt> {
        let position = position(self.0.game(), board);
        match self.0.known(&position).value() {
            Some(value) => Ok(value),
            None => self.search(budget, |searcher| searcher.value(&position)),
        }
    }

    fn peek(&mut self, board: &AnyBoard, goal: Goal) -> Option<bool> {
        self.0.peek(&position(self.0.game(), board), goal)
    }

    fn known(&mut self, board: &AnyBoard) -> Known {
        self.0.known(&position(self.0.game(), board))
    }
}
