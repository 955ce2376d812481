//! Normal and misere play.

use super::notation::{allow_options, invalid};
use crate::{Fault, Scoring, Setup};

/// What becomes of the player with no move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    /// They lose.
    Normal,
    /// They win.
    Misere,
}

impl Ending {
    /// For a game whose only option is `--misere`.
    pub fn of(setup: &Setup) -> Result<Self, Fault> {
        Self::allowing(setup, &["--misere"])
    }

    /// For a game that also takes `--next`, whose value comes second. Any value above `hopeless`
    /// becomes `hopeless`, which must be too large for a move on any board.
    pub fn and_next(setup: &Setup, hopeless: u8) -> Result<(Self, u8), Fault> {
        let ending = Self::allowing(setup, &["--misere", "--next"])?;
        match setup.options.next.unwrap_or(1) {
            0 => Err(invalid("--next must be at least 1")),
            next => Ok((ending, next.min(hopeless.into()) as u8)),
        }
    }

    fn allowing(setup: &Setup, options: &[&str]) -> Result<Self, Fault> {
        allow_options(setup, options)?;
        Ok(if setup.options.misere { Self::Misere } else { Self::Normal })
    }

    /// The scoring of a game in which both players have the same moves.
    #[inline]
    pub fn impartial_scoring(self) -> Scoring {
        match self {
            Self::Normal => Scoring::Grundy,
            Self::Misere => Scoring::WinLoss,
        }
    }

    #[inline]
    pub fn end_value(self) -> i16 {
        i16::from(self == Self::Misere)
    }
}
