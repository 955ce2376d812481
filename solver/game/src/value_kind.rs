//! What the values of a game mean to its players.

use perebor_check::{Outcome, Scoring, Winner};

use crate::Value;

/// What a [`Value`] means, and so how it is asked for and reported.
///
/// [`Scoring`] is the arithmetic that the engines and the checker do, and never gets a new
/// variant. A new way to score a game is a new variant here, which names its arithmetic.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ValueKind {
    /// The Grundy value of an impartial game in normal play.
    Nimber,
    /// 1 for a win and 0 for a loss.
    WinLoss,
    /// 1 for a win, 0 for a draw and -1 for a loss, however long the game takes.
    WinDrawLoss,
    /// The points of the player to move, less the other's.
    Margin,
    /// 0 for a draw, and more the sooner that the player to move wins.
    Race,
}

impl ValueKind {
    /// The arithmetic, which [`Game::scoring`](crate::Game::scoring) and the checker's rules give.
    pub fn scoring(self) -> Scoring {
        match self {
            Self::Nimber => Scoring::Grundy,
            Self::WinLoss => Scoring::WinLoss,
            Self::Margin => Scoring::Margin,
            Self::Race | Self::WinDrawLoss => Scoring::Race,
        }
    }

    /// Whether a value says more than who wins.
    pub fn has_exact_value(self) -> bool {
        matches!(self, Self::Nimber | Self::Margin | Self::Race)
    }

    /// What a value says of its position. `plies_to_win` is asked only of a race that is no draw.
    pub fn outcome(self, value: Value, plies_to_win: impl FnOnce() -> Option<u16>) -> Outcome {
        let by_sign = Outcome::Winner(Outcome::Margin(value.0).winner());
        match self {
            Self::Nimber => Outcome::Grundy(value.0.unsigned_abs()),
            Self::WinLoss if value == Value::LOSS => Outcome::Winner(Winner::Second),
            Self::Margin => Outcome::Margin(value.0),
            Self::Race if value.0 != 0 => plies_to_win().map_or(by_sign, Outcome::WinInPlies),
            Self::WinLoss | Self::WinDrawLoss | Self::Race => by_sign,
        }
    }
}

/// The kind that a scoring has by default.
impl From<Scoring> for ValueKind {
    fn from(scoring: Scoring) -> Self {
        match scoring {
            Scoring::Grundy => Self::Nimber,
            Scoring::WinLoss => Self::WinLoss,
            Scoring::Margin => Self::Margin,
            Scoring::Race => Self::Race,
        }
    }
}
