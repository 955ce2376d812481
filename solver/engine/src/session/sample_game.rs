//! A sample game, to show beside a result.

use std::ops::ControlFlow;

use perebor_check::{Goal, Outcome, Scoring, Winner};
use perebor_game::{Board, Halt, Move};

use super::{AnyBoard, AnyGame, Oracle, Session, SolveError};

const MOST_PLIES: usize = 200;
/// The budgets, in nodes, with which each move is tried in turn. The first only looks up.
const BUDGETS: [u64; 4] = [0, 100, 5000, 200_000];
/// The budgets of a whole game add up to no more than this. A game that needs more is cut short.
const TOTAL_BUDGET: u64 = 4_000_000;
/// A player who has nothing to play for picks among this many moves.
const MOST_CANDIDATES: usize = 2000;
const SEED: u64 = 2002;

impl Session<'_> {
    /// The moves of a game in which each player keeps what the outcome promises them. A loser plays
    /// at random.
    pub fn sample_game(
        &mut self,
        game: &dyn AnyGame,
        start: &AnyBoard,
        outcome: Outcome,
        first_move: Option<&Move<AnyBoard>>,
    ) -> Result<Vec<String>, SolveError> {
        let scoring = self.scoring;
        self.ask(game, |oracle, budget| {
            let win = Some(Goal(scoring.is_numeric().into()));
            let exactly = |value: i16| [Some(Goal(value)), Some(Goal(-value))];
            let mut aims = match (outcome, outcome.winner()) {
                (Outcome::Margin(margin), _) => exactly(margin),
                (Outcome::WinInPlies(_), _) => exactly(oracle.value(start, budget)?.0),
                (_, Winner::Draw) => exactly(0),
                (_, Winner::First) => [win, None],
                (_, Winner::Second) => [None, win],
            };
            let mut players = Players {
                oracle,
                scoring,
                budget,
                budget_left: TOTAL_BUDGET,
                random: fastrand::Rng::with_seed(SEED),
            };
            let (mut board, mut names) = (start.clone(), Vec::new());
            while names.len() < MOST_PLIES && !board.is_over() {
                let step = match (first_move.filter(|_| names.is_empty()), aims[0]) {
                    (Some(step), _) => Some(step.clone()),
                    (None, Some(aim)) => players.move_keeping(&board, aim)?,
                    (None, None) => players.any_move(&board),
                };
                let Some(step) = step else { break };
                let shifted = |aim: Option<Goal>, points: i16| aim.map(|aim| Goal(aim.0 + points));
                aims = [shifted(aims[1], step.gain.0), shifted(aims[0], -step.gain.0)];
                names.push(step.name);
                board = step.next;
            }
            Ok(names)
        })
    }
}

struct Players<'a> {
    oracle: &'a mut dyn Oracle,
    scoring: Scoring,
    /// The session's own bound on a question, while the store has more facts to load.
    budget: Option<u64>,
    budget_left: u64,
    random: fastrand::Rng,
}

impl Players<'_> {
    fn move_keeping(
        &mut self,
        board: &AnyBoard,
        aim: Goal,
    ) -> Result<Option<Move<AnyBoard>>, Halt> {
        for effort in BUDGETS {
            if self.budget.is_some_and(|budget| effort > budget) {
                return Err(Halt::OutOfBudget);
            }
            let mut found = Ok(None);
            let _ = board.moves(&mut |step| {
                match self.reply_succeeds(&step, aim, effort) {
                    Ok(false) => found = Ok(Some(step)),
                    Ok(true) | Err(Halt::OutOfBudget) => return ControlFlow::Continue(()),
                    Err(halt) => found = Err(halt),
                }
                ControlFlow::Break(())
            });
            if !matches!(found, Ok(None)) {
                return found;
            }
        }
        Ok(None)
    }

    fn reply_succeeds(
        &mut self,
        step: &Move<AnyBoard>,
        aim: Goal,
        effort: u64,
    ) -> Result<bool, Halt> {
        let goal = step.gain.goal_after(aim, self.scoring);
        if let Some(wins) = self.oracle.peek(&step.next, goal) {
            return Ok(wins);
        }
        self.budget_left =
            self.budget_left.checked_sub(effort).filter(|_| effort > 0).ok_or(Halt::OutOfBudget)?;
        self.oracle.wins(&step.next, goal, Some(effort))
    }

    fn any_move(&mut self, board: &AnyBoard) -> Option<Move<AnyBoard>> {
        let (mut picked, mut count) = (None, 0);
        let _ = board.moves(&mut |step| {
            count += 1;
            if self.random.usize(..count) == 0 {
                picked = Some(step);
            }
            if count < MOST_CANDIDATES { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        picked
    }
}
