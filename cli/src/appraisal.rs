//! What each move of a position is worth to the player who makes it.

use std::ops::ControlFlow;

use perebor_solver::puzzle::{AnyBoard, Oracle, Puzzle};
use perebor_solver::{Board, Goal, Halt, Move, Outcome, Scoring, Winner};

use crate::failure::Failure;
use crate::words;

/// More moves than this can be neither read nor drawn.
const MOST_MOVES: usize = 100_000;

pub(crate) fn list_moves(board: &AnyBoard) -> Result<Vec<Move<AnyBoard>>, Failure> {
    let mut moves = Vec::new();
    let listing = board.moves(&mut |step| {
        moves.push(step);
        if moves.len() > MOST_MOVES { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    match listing {
        ControlFlow::Break(()) => {
            Err(Failure::usage(format!("the position has more than {MOST_MOVES} moves")))
        }
        ControlFlow::Continue(()) => Ok(moves),
    }
}

/// A move's worth. `Winner::First` is its maker.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Worth {
    Winner(Winner),
    /// The Grundy value of the position that the move leaves.
    Leaves(u16),
    /// The maker's margin, with the points of the move.
    Margin(i16),
    /// The game ends after this many moves, this one included.
    Plies(u16),
}

impl Worth {
    pub(crate) fn of(
        puzzle: &dyn Puzzle,
        oracle: &mut dyn Oracle,
        step: &Move<AnyBoard>,
        exact: bool,
        budget: Option<u64>,
    ) -> Result<Self, Halt> {
        let scoring = puzzle.scoring();
        if exact && scoring != Scoring::WinLoss {
            let left = oracle.value(&step.next, budget)?;
            let own = Self::Margin(step.gain.0 - left.0);
            return Ok(match scoring {
                Scoring::Grundy => Self::Leaves(left.0.unsigned_abs()),
                Scoring::Race => (left.0 != 0)
                    .then(|| puzzle.plies_to_win(&step.next, left))
                    .flatten()
                    .map_or(Self::Winner(own.winner()), |plies| Self::Plies(plies + 1)),
                _ => own,
            });
        }
        let mut reaches = |goal| {
            oracle
                .wins(&step.next, step.gain.goal_after(Goal(goal), scoring), budget)
                .map(|wins| !wins)
        };
        Ok(Self::Winner(if reaches(scoring.is_numeric().into())? {
            Winner::First
        } else if scoring.is_numeric() && reaches(0)? {
            Winner::Draw
        } else {
            Winner::Second
        }))
    }

    pub(crate) fn winner(self) -> Winner {
        match self {
            Self::Winner(winner) => winner,
            Self::Leaves(0) => Winner::First,
            Self::Leaves(_) => Winner::Second,
            Self::Margin(margin) => Outcome::Margin(margin).winner(),
            Self::Plies(plies) => Outcome::WinInPlies(plies).winner(),
        }
    }

    /// Sorts from the best move to the worst.
    pub(crate) fn rank(self) -> (u8, i32) {
        let winner = self.winner();
        let class = [Winner::First, Winner::Draw, Winner::Second]
            .iter()
            .take_while(|&&other| other != winner)
            .count();
        let within = match self {
            Self::Winner(_) => 0,
            Self::Leaves(value) => value.into(),
            Self::Margin(margin) => -i32::from(margin),
            Self::Plies(plies) if winner == Winner::First => plies.into(),
            Self::Plies(plies) => -i32::from(plies),
        };
        (class as u8, within)
    }

    pub(crate) fn verb(self) -> &'static str {
        match self.winner() {
            Winner::First => "wins",
            Winner::Draw => "draws",
            Winner::Second => "loses",
        }
    }

    /// A few characters for a cell of the heat map.
    pub(crate) fn label(self) -> String {
        let letter = self.verb()[..1].to_uppercase();
        match self {
            Self::Winner(_) => letter,
            Self::Leaves(value) => value.to_string(),
            Self::Margin(margin) => format!("{margin:+}"),
            Self::Plies(plies) => format!("{letter}{}", words::own_moves(plies)),
        }
    }
}

impl std::fmt::Display for Worth {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let verb = self.verb();
        match *self {
            Self::Winner(_) => write!(out, "{verb}"),
            Self::Leaves(value) => write!(out, "{verb}, leaving Grundy value {value}"),
            Self::Margin(margin) => write!(out, "{verb}, with margin {margin:+}"),
            Self::Plies(plies) => write!(out, "{verb} in {}", words::own_moves(plies)),
        }
    }
}
