//! What each move of a position is worth to the player who makes it.

use perebor_check::{Outcome, Winner};
use perebor_game::{Halt, Move};

use super::solve::winner;
use super::{AnyBoard, AnyGame, Oracle, Session, SolveError};

/// What a move is worth to the player who makes it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveValue {
    /// The outcome of the position if this were its only move, so `Winner::First` is its maker.
    /// It is never a nimber.
    pub outcome: Outcome,
    /// The nimber of the position that the move leaves, if that was asked for.
    pub nimber_left: Option<u16>,
}

impl MoveValue {
    fn find(
        game: &dyn AnyGame,
        oracle: &mut dyn Oracle,
        step: &Move<AnyBoard>,
        exact: bool,
        budget: Option<u64>,
    ) -> Result<Self, Halt> {
        let kind = game.value_kind();
        if !(exact && kind.has_exact_value()) {
            let scoring = kind.scoring();
            let winner = winner(scoring, |goal| {
                Ok(!oracle.wins(&step.next, step.gain.goal_after(goal, scoring), budget)?)
            })?;
            return Ok(Self { outcome: Outcome::Winner(winner), nimber_left: None });
        }
        let left = game.outcome(&step.next, oracle.value(&step.next, budget)?);
        let by_winner = Outcome::Winner(match left.winner() {
            Winner::First => Winner::Second,
            Winner::Second => Winner::First,
            Winner::Draw => Winner::Draw,
        });
        let (outcome, nimber_left) = match left {
            Outcome::Winner(_) => (by_winner, None),
            Outcome::Grundy(nimber) => (by_winner, Some(nimber)),
            Outcome::Margin(margin) => (Outcome::Margin(step.gain.0 - margin), None),
            Outcome::WinInPlies(plies) => (Outcome::WinInPlies(plies + 1), None),
        };
        Ok(Self { outcome, nimber_left })
    }

    /// Sorts from the best move to the worst.
    #[doc(hidden)]
    pub fn sort_key(self) -> (u8, i32) {
        let class = match self.outcome.winner() {
            Winner::First => 0,
            Winner::Draw => 1,
            Winner::Second => 2,
        };
        let within = match self.outcome {
            Outcome::Margin(margin) => -i32::from(margin),
            Outcome::WinInPlies(plies) if class == 0 => plies.into(),
            Outcome::WinInPlies(plies) => -i32::from(plies),
            Outcome::Winner(_) | Outcome::Grundy(_) => self.nimber_left.unwrap_or(0).into(),
        };
        (class, within)
    }
}

impl Session<'_> {
    /// The value of each of some moves, in their order.
    pub fn move_values(
        &mut self,
        game: &dyn AnyGame,
        moves: &[Move<AnyBoard>],
        exact: bool,
    ) -> Result<Vec<MoveValue>, SolveError> {
        self.ask(game, |oracle, budget| {
            moves.iter().map(|step| MoveValue::find(game, oracle, step, exact, budget)).collect()
        })
    }
}
