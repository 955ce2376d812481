//! What goals and claims mean under each scoring.

use crate::{Fault, Goal, Outcome, Rules, Scoring, Statement, Verdict, Winner};

pub(crate) const GOAL_OUT_OF_RANGE: Fault = Fault::Malformed("a goal is out of range");

impl Verdict {
    #[inline]
    pub fn from_won(won: bool) -> Self {
        if won { Self::Won } else { Self::Lost }
    }
}

impl Scoring {
    /// Whether a statement with this goal means anything.
    #[inline]
    pub fn allows(self, goal: Goal) -> bool {
        match self {
            Self::Grundy => goal.0 >= 0,
            Self::WinLoss => goal.0 == 0,
            Self::Margin | Self::Race => true,
        }
    }

    /// The verdict on a position of this value.
    #[inline]
    pub fn judge(self, value: i16, goal: Goal) -> Verdict {
        Verdict::from_won(if self.is_numeric() { value >= goal.0 } else { value != goal.0 })
    }

    /// The goal that the opponent must miss, after a move that gains `gain`, for the mover to
    /// reach `goal`. For numbers, `gain - child >= goal` exactly when `child < gain - goal + 1`.
    #[inline]
    pub fn goal_after(self, goal: Goal, gain: i16) -> Result<Goal, Fault> {
        if !self.is_numeric() {
            return Ok(goal);
        }
        let threshold = i32::from(gain) - i32::from(goal.0) + 1;
        i16::try_from(threshold).map(Goal).map_err(|_| GOAL_OUT_OF_RANGE)
    }
}

impl Outcome {
    /// The statements that together say that `position` has this outcome.
    pub fn statements<R: Rules>(
        self,
        rules: &R,
        position: &R::Position,
    ) -> Result<Vec<Statement<R::Position>>, Fault> {
        use Scoring::{Grundy, Margin, Race, WinLoss};
        use Verdict::{Lost, Won};

        let at =
            |goal, verdict| Statement { position: position.clone(), goal: Goal(goal), verdict };
        let exactly = |value: i16| {
            Ok(vec![at(value, Won), at(value.checked_add(1).ok_or(GOAL_OUT_OF_RANGE)?, Lost)])
        };
        match (self, rules.scoring()) {
            (Self::Winner(Winner::First), Grundy | WinLoss) => Ok(vec![at(0, Won)]),
            (Self::Winner(Winner::First), Margin | Race) => Ok(vec![at(1, Won)]),
            (Self::Winner(Winner::Second), _) => Ok(vec![at(0, Lost)]),
            (Self::Winner(Winner::Draw), Margin | Race) => exactly(0),
            (Self::Grundy(value), Grundy) => {
                Ok(vec![at(value.try_into().map_err(|_| GOAL_OUT_OF_RANGE)?, Lost)])
            }
            (Self::Margin(margin), Margin) => exactly(margin),
            (Self::WinInPlies(plies), Race) => match rules.win_value(position, plies) {
                Some(value @ 1..) => exactly(if plies % 2 == 1 { value } else { -value }),
                _ => Err(Fault::NotAllowed("the game cannot last so long")),
            },
            _ => Err(Fault::NotAllowed("the game has no outcome of that kind")),
        }
    }
}
