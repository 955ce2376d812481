//! A sample game: played once when an entry is solved, and kept as the names of its moves.

use std::ops::ControlFlow;

use perebor_solver::puzzle::{AnyBoard, Choice, Oracle, Puzzle, Session, SolveError};
use perebor_solver::{Board, Goal, Halt, Move, Outcome, Scoring, Winner};

use super::claims::{is_over, move_named};
use super::row::Row;

const MOST_PLIES: usize = 200;
/// The budgets, in nodes, with which each move is tried in turn. The first only looks up.
const EFFORTS: [u64; 4] = [0, 100, 5000, 200_000];
/// The budgets of a whole game add up to no more than this. A game that needs more is cut short.
const ALLOWANCE: u64 = 4_000_000;
/// A player who has nothing to play for picks among this many moves.
const MOST_CANDIDATES: usize = 2000;
const SEED: u64 = 2002;

/// A game in which each player keeps what the outcome promises them. A loser plays at random.
pub(super) fn play(
    session: &mut Session,
    outcome: Outcome,
    choice: Option<&Choice>,
) -> Result<Vec<String>, SolveError> {
    let (start, scoring) = (session.puzzle().board(), session.puzzle().scoring());
    session.ask(|oracle, budget| {
        let win = Some(Goal(scoring.is_numeric().into()));
        let exactly = |value: i16| [Some(Goal(value)), Some(Goal(-value))];
        let mut aims = match (outcome, outcome.winner()) {
            (Outcome::Margin(margin), _) => exactly(margin),
            (Outcome::WinInPlies(_), _) => exactly(oracle.value(&start, budget)?.0),
            (_, Winner::Draw) => exactly(0),
            (_, Winner::First) => [win, None],
            (_, Winner::Second) => [None, win],
        };
        let mut players = Players {
            oracle,
            scoring,
            budget,
            allowance: ALLOWANCE,
            random: fastrand::Rng::with_seed(SEED),
        };
        let (mut board, mut names) = (start.clone(), Vec::new());
        while names.len() < MOST_PLIES && !is_over(&board) {
            let step = match (choice.filter(|_| names.is_empty()), aims[0]) {
                (Some(choice), _) => Some(choice.step.clone()),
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

struct Players<'a> {
    oracle: &'a mut dyn Oracle,
    scoring: Scoring,
    /// The session's own bound on a question, while the store has more facts to load.
    budget: Option<u64>,
    allowance: u64,
    random: fastrand::Rng,
}

impl Players<'_> {
    fn move_keeping(
        &mut self,
        board: &AnyBoard,
        aim: Goal,
    ) -> Result<Option<Move<AnyBoard>>, Halt> {
        for effort in EFFORTS {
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
        self.allowance =
            self.allowance.checked_sub(effort).filter(|_| effort > 0).ok_or(Halt::OutOfBudget)?;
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

/// The sample game of a row, played again by the literal rules.
pub(super) struct Replay {
    pub(super) steps: Vec<Move<AnyBoard>>,
    /// `None` if the record ends before the game does.
    pub(super) winner: Option<Winner>,
}

impl Replay {
    /// `None` if a move is not legal. A row with no game has at least its first move.
    pub(super) fn of(row: &Row, puzzle: &dyn Puzzle) -> Option<Self> {
        if !puzzle.is_finite() {
            return row.sample_game.is_none().then_some(Self { steps: Vec::new(), winner: None });
        }
        let names = row.sample_game.as_ref().or(row.best_move.as_ref());
        let (mut board, mut steps) = (puzzle.board(), Vec::new());
        // Of the player to move.
        let mut lead = 0;
        for name in names.iter().flat_map(|names| names.split_whitespace()) {
            let step = move_named(&board, name)?;
            (board, lead) = (step.next.clone(), -lead - i32::from(step.gain.0));
            steps.push(step);
        }
        let winner = is_over(&board).then(|| {
            let result = lead + i32::from(board.end_value().0);
            match (result > 0) == steps.len().is_multiple_of(2) {
                _ if result == 0 && puzzle.scoring().is_numeric() => Winner::Draw,
                true => Winner::First,
                false => Winner::Second,
            }
        });
        Some(Self { steps, winner })
    }
}
