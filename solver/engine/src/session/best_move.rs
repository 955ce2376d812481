//! Naming a move that keeps an outcome.

use std::ops::ControlFlow;
use std::sync::Arc;

use perebor_check::{Goal, Outcome, Winner};
use perebor_game::{Board, Gain, Halt, Move};

use super::{AnyBoard, AnyGame, Oracle, Session, SolveError};
use crate::Control;

/// Before any move is searched in full for the sake of naming a winner, each gets this many nodes.
const CHEAP_MOVE_NODES: u64 = 500;

/// A best move, with what holds after it where a claim can say so.
#[derive(Debug, Clone)]
pub struct Choice {
    pub step: Move<AnyBoard>,
    pub after: Option<Outcome>,
}

impl Session<'_> {
    /// A move that keeps a board's outcome. There is none when the game is over, or when the
    /// player to move loses and nothing tells one loss from another.
    pub fn best_move(
        &mut self,
        game: &dyn AnyGame,
        board: &AnyBoard,
        outcome: Outcome,
    ) -> Result<Option<Choice>, SolveError> {
        let (scoring, control) = (self.scoring, Arc::clone(&self.config.control));
        let is_exact = matches!(outcome, Outcome::Margin(_) | Outcome::WinInPlies(_));
        if (outcome.winner() == Winner::Second && !is_exact) || board.is_over() {
            return Ok(None);
        }
        let goal = match outcome {
            Outcome::Margin(margin) => Goal(margin),
            Outcome::WinInPlies(_) => {
                Goal(self.ask(game, |oracle, budget| oracle.value(board, budget))?.0)
            }
            _ => Goal((outcome.winner() == Winner::First && scoring.is_numeric()).into()),
        };
        let step = self.ask(game, |oracle, budget| {
            for effort in [Some(0), Some(CHEAP_MOVE_NODES), budget] {
                if let Some(step) = find_move(
                    oracle,
                    board,
                    |gain| gain.goal_after(goal, scoring),
                    effort,
                    &control,
                )? {
                    return Ok(Some(step));
                }
            }
            if budget.is_some() { Err(Halt::OutOfBudget) } else { Ok(None) }
        })?;
        let step = step.ok_or_else(|| SolveError::NoMove(board.setup().to_string()))?;
        Ok(Some(Choice { after: outcome_after(outcome, step.gain), step }))
    }
}

/// The first move after which the opponent misses their goal. A budget of 0 only looks up.
fn find_move(
    oracle: &mut dyn Oracle,
    board: &AnyBoard,
    goal_after: impl Fn(Gain) -> Goal,
    budget: Option<u64>,
    control: &Control,
) -> Result<Option<Move<AnyBoard>>, Halt> {
    let mut found = Ok(None);
    let _ = board.moves(&mut |step| {
        let goal = goal_after(step.gain);
        let reply = match oracle.peek(&step.next, goal) {
            Some(wins) => Ok(wins),
            None if budget == Some(0) => Err(Halt::OutOfBudget),
            None => oracle.wins(&step.next, goal, budget),
        };
        found = match reply {
            Ok(false) => Ok(Some(step)),
            Ok(true) | Err(Halt::OutOfBudget) if !control.is_stopped() => {
                return ControlFlow::Continue(());
            }
            _ => Err(Halt::Stopped),
        };
        ControlFlow::Break(())
    });
    found
}

fn outcome_after(before: Outcome, gain: Gain) -> Option<Outcome> {
    match before {
        Outcome::Margin(margin) => Some(Outcome::Margin(gain.0 - margin)),
        Outcome::WinInPlies(plies) => plies.checked_sub(1).map(Outcome::WinInPlies),
        _ if gain != Gain::NONE => None,
        Outcome::Winner(Winner::Draw) => Some(before),
        Outcome::Winner(_) | Outcome::Grundy(_) => Some(Outcome::Winner(Winner::Second)),
    }
}
