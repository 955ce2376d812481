//! Values of positions, and partial knowledge of them.

use perebor_check::{Goal, Scoring};

/// The value of a position for the player to move. [`Scoring`] says what it means.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value(pub i16);

impl Value {
    /// A loss, where there are no points.
    pub const LOSS: Self = Self(0);
    /// A win under [`Scoring::WinLoss`].
    pub const WIN: Self = Self(1);

    /// The value of having no move: a win under misere play, and otherwise a loss.
    #[inline]
    pub fn stuck(misere: bool) -> Self {
        if misere { Self::WIN } else { Self::LOSS }
    }

    /// Whether a player to move with this value reaches the goal.
    #[inline]
    pub fn reaches(self, goal: Goal, scoring: Scoring) -> bool {
        if scoring.is_numeric() { self.0 >= goal.0 } else { self.0 != goal.0 }
    }
}

/// The points that a move scores. Only [`Scoring::Margin`] has any.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Gain(pub i16);

impl Gain {
    /// No points.
    pub const NONE: Self = Self(0);

    /// The goal that the opponent must miss after this move for the mover to reach `goal`.
    #[inline]
    pub fn goal_after(self, goal: Goal, scoring: Scoring) -> Goal {
        if scoring.is_numeric() { Goal(self.0 - goal.0 + 1) } else { goal }
    }
}

/// The values that a position may still have: a range, less a few near its low end.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Known {
    low: i16,
    high: i16,
    /// Bit `i` rules out `low + 1 + i`. `low` itself is never ruled out.
    gaps: u16,
}

impl Known {
    /// Any value at all.
    pub const NOTHING: Self = Self::between(i16::MIN, i16::MAX);
    /// The player to move loses, where there are no points.
    pub const LOST: Self = Self::exactly(Value::LOSS);
    /// The player to move wins. Under Grundy scoring that leaves every value but 0.
    pub const WON: Self = Self::between(1, i16::MAX);
    /// How far above the least possible value a single value can be remembered as ruled out.
    #[doc(hidden)]
    pub const REACH: i16 = u16::BITS as i16;

    /// From `low` to `high`, both included.
    #[inline]
    pub const fn between(low: i16, high: i16) -> Self {
        Self { low, high, gaps: 0 }
    }

    /// This value and no other.
    #[inline]
    pub const fn exactly(value: Value) -> Self {
        Self::between(value.0, value.0)
    }

    /// What the scoring alone says of every position.
    #[inline]
    pub fn anything(scoring: Scoring) -> Self {
        match scoring {
            Scoring::Grundy => Self::between(0, i16::MAX),
            Scoring::WinLoss => Self::between(0, 1),
            Scoring::Margin | Scoring::Race => Self::NOTHING,
        }
    }

    /// The least value that is left.
    #[inline]
    pub fn low(self) -> i16 {
        self.low
    }

    /// The greatest value that is left.
    #[inline]
    pub fn high(self) -> i16 {
        self.high
    }

    /// The value, if only one is left.
    #[inline]
    pub fn value(self) -> Option<Value> {
        (self.low == self.high).then_some(Value(self.low))
    }

    /// Whether no value is left, which true facts never bring about.
    #[inline]
    pub fn is_contradictory(self) -> bool {
        self.low > self.high
    }

    /// Whether this value is left.
    #[inline]
    pub fn allows(self, value: Value) -> bool {
        let above = i32::from(value.0) - i32::from(self.low);
        let in_gap =
            (1..=i32::from(Self::REACH)).contains(&above) && self.gaps >> (above - 1) & 1 == 1;
        above >= 0 && value.0 <= self.high && !in_gap
    }

    /// Whether the player to move reaches the goal, if that follows.
    #[inline]
    pub fn decides(self, goal: Goal, scoring: Scoring) -> Option<bool> {
        if scoring.is_numeric() {
            (self.low >= goal.0 || self.high < goal.0).then_some(self.low >= goal.0)
        } else if self.allows(Value(goal.0)) {
            (self.low == self.high).then_some(false)
        } else {
            Some(true)
        }
    }

    /// Both pieces of knowledge together.
    #[inline]
    #[must_use]
    pub fn and(self, other: Self) -> Self {
        let (low, high) = (self.low.max(other.low), self.high.min(other.high));
        if self.gaps | other.gaps == 0 {
            return Self::between(low, high);
        }
        let ruled_out_from_low = |known: Self| {
            (u32::from(known.gaps) << 1).checked_shr(low.abs_diff(known.low).into()).unwrap_or(0)
        };
        Self::without_all(low, high, ruled_out_from_low(self) | ruled_out_from_low(other))
    }

    /// The same with one value ruled out, if it is within reach.
    #[inline]
    #[must_use]
    pub fn without(self, value: Value) -> Self {
        let above = i32::from(value.0) - i32::from(self.low);
        if !(0..=i32::from(Self::REACH)).contains(&above) {
            return self;
        }
        Self::without_all(self.low, self.high, u32::from(self.gaps) << 1 | 1 << above)
    }

    /// The same with the answer to one question added.
    #[inline]
    #[must_use]
    pub fn with_answer(self, goal: Goal, won: bool, scoring: Scoring) -> Self {
        match (scoring.is_numeric(), won) {
            (true, true) => self.and(Self::between(goal.0, i16::MAX)),
            (true, false) => self.and(Self::between(i16::MIN, goal.0 - 1)),
            (false, true) => self.without(Value(goal.0)),
            (false, false) => self.and(Self::exactly(Value(goal.0))),
        }
    }

    /// The question to ask next on the way to the exact value, which must still be open.
    ///
    /// Grundy values go up from the least. Margins go outward from a draw, since they are small.
    /// A race is first decided, and then goes from the soonest win down, as short wins are cheap.
    pub fn next_goal(self, scoring: Scoring) -> Goal {
        Goal(match scoring {
            Scoring::Grundy | Scoring::WinLoss => self.low,
            Scoring::Race if self.low > 0 && self.high < i16::MAX => self.high,
            Scoring::Race if self.high < 0 && self.low > i16::MIN => self.low + 1,
            Scoring::Margin | Scoring::Race => 1.clamp(self.low + 1, self.high),
        })
    }

    /// Bit `i` of `ruled_out` stands for `low + i`.
    #[inline]
    fn without_all(low: i16, high: i16, ruled_out: u32) -> Self {
        let skipped = ruled_out.trailing_ones();
        Self {
            low: low.saturating_add(skipped as i16),
            high,
            gaps: (ruled_out >> skipped >> 1) as u16,
        }
    }

    /// The low 48 bits, as tables and stores hold them: `gaps:16 high:16 low:16`.
    #[inline]
    #[doc(hidden)]
    pub fn pack(self) -> u64 {
        u64::from(self.gaps) << 32 | u64::from(self.high as u16) << 16 | u64::from(self.low as u16)
    }

    #[inline]
    #[doc(hidden)]
    pub fn unpack(bits: u64) -> Self {
        Self { low: bits as i16, high: (bits >> 16) as i16, gaps: (bits >> 32) as u16 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn true_answers_never_rule_out_the_true_value() {
        let mut random = fastrand::Rng::with_seed(1);
        for scoring in [Scoring::Grundy, Scoring::Margin] {
            for _ in 0..2000 {
                let truth = Value(random.i16(0..40));
                let mut halves = [Known::anything(scoring); 2];
                for _ in 0..30 {
                    let (goal, half) = (Goal(random.i16(0..40)), random.usize(0..2));
                    halves[half] =
                        halves[half].with_answer(goal, truth.reaches(goal, scoring), scoring);
                }
                let known = Known::unpack(halves[0].and(halves[1]).pack());
                assert!(known.allows(truth));
                for goal in (0..40).map(Goal) {
                    assert_ne!(known.decides(goal, scoring), Some(!truth.reaches(goal, scoring)));
                }
            }
        }
    }

    #[test]
    fn ruling_out_the_least_value_closes_the_gaps_above_it() {
        let known = Known::between(0, 3).without(Value(1)).without(Value(2));
        assert_eq!(known.value(), None);
        assert_eq!(known.without(Value(0)).value(), Some(Value(3)));
        assert!(known.and(Known::exactly(Value(2))).is_contradictory());
    }
}
