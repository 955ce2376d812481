//! Who wins a board, and its value.

use perebor_check::{Goal, Outcome, Scoring, Start, Winner};
use perebor_game::{Board, Engine, Halt};

use super::{AnyBoard, AnyGame, Oracle, RetroRoot, Session, SolveError, open_tablebases};
use crate::Resources;
use crate::distributed::Command;
use crate::retro::{RetroError, Solved};

/// The answer about one position.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Solution {
    /// Who wins, and the value if that was asked for.
    pub outcome: Outcome,
    /// The canonical positions that retrograde analysis solved.
    pub positions: Option<u64>,
}

impl Session<'_> {
    /// Who wins a board, and with `exact` its value where the game has one.
    pub fn solve(
        &mut self,
        game: &dyn AnyGame,
        board: &AnyBoard,
        exact: bool,
    ) -> Result<Solution, SolveError> {
        let is_retro = self.config.engine == Engine::Retro;
        let positions = is_retro.then(|| self.build_tablebase(game, board)).transpose()?;
        // A first try on a part of the facts would search again what the rest of them say.
        if self.open_bookmark(board)? {
            self.load(u64::MAX)?;
        }
        let outcome =
            self.ask(game, |oracle, budget| outcome(game, board, exact, oracle, budget))?;
        self.table.bookmark.finish();
        Ok(Solution { outcome, positions })
    }

    /// Makes a tablebase cover the board, and counts the positions that this took.
    fn build_tablebase(&mut self, game: &dyn AnyGame, board: &AnyBoard) -> Result<u64, SolveError> {
        let is_start = *board == game.start();
        let is_query = !is_start || matches!(board.setup().start, Start::Position(_));
        if is_query
            && self.tablebases.is_some()
            && game.oracle(self.context())?.known(board).value().is_some()
        {
            return Ok(0);
        }
        self.config.storage.as_ref().ok_or(SolveError::NoStorage)?;
        let key = (self.peers.size() > 1 && !is_start).then(|| game.key(board)).flatten();
        Command::Retro(key.clone()).send(&*self.peers);
        let solved = self.run_retro(game, board, key.as_deref())??;
        self.retro_spread = Some(solved.spread);
        Ok(solved.positions)
    }

    /// This rank's part in the retrograde analysis of a board, or of the position with a key.
    /// The inner result is the same on every rank.
    pub(super) fn run_retro(
        &mut self,
        game: &dyn AnyGame,
        board: &AnyBoard,
        key: Option<&[u64]>,
    ) -> Result<Result<Solved, RetroError>, SolveError> {
        let storage = self.config.storage.as_deref().ok_or(SolveError::NoStorage)?;
        let resources = Resources { memory: self.shares.retro(), ..self.config.resources };
        // The analysis gets the memory of the tablebases' cache too.
        self.tablebases = None;
        let root = key.map_or(RetroRoot::Board(board), RetroRoot::Key);
        let solved = game.retro(root, storage, &*self.peers, &resources, &self.config.control);
        if solved.is_ok() {
            self.tablebases = open_tablebases(game, self.source.as_ref(), self.shares)?;
        }
        Ok(solved)
    }
}

pub(super) fn outcome(
    game: &dyn AnyGame,
    board: &AnyBoard,
    exact: bool,
    oracle: &mut dyn Oracle,
    budget: Option<u64>,
) -> Result<Outcome, Halt> {
    let kind = game.value_kind();
    if exact && kind.has_exact_value() {
        return Ok(game.outcome(board, oracle.value(board, budget)?));
    }
    winner(kind.scoring(), |goal| oracle.wins(board, goal, budget)).map(Outcome::Winner)
}

/// Who wins, given whether the first player reaches a goal.
pub(super) fn winner(
    scoring: Scoring,
    mut reaches: impl FnMut(Goal) -> Result<bool, Halt>,
) -> Result<Winner, Halt> {
    Ok(if reaches(Goal(scoring.is_numeric().into()))? {
        Winner::First
    } else if scoring.is_numeric() && reaches(Goal(0))? {
        Winner::Draw
    } else {
        Winner::Second
    })
}
