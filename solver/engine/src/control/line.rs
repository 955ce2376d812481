//! The line of play that a search is on, for whoever watches it.

use std::time::Instant;

use perebor_check::Goal;

use super::Fraction;

/// A position that is being searched.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Step {
    pub key: Vec<u64>,
    pub goal: Goal,
    /// The moves that have failed. A total of 0 means that the moves were not counted.
    pub moves: Fraction,
}

/// A step, with its times as far as the reports show them.
#[derive(Debug, Clone)]
pub struct Level {
    pub step: Step,
    pub begun: Instant,
    /// When a move was last finished.
    pub advanced: Option<Instant>,
}

#[derive(Debug, Clone, Default)]
pub struct Line {
    /// From the root down.
    pub levels: Vec<Level>,
    /// How full the transposition table is, from 0 to 1.
    pub table_fill: f32,
}

impl Line {
    /// The levels that the new steps share with the old keep their times.
    pub(crate) fn update(&mut self, steps: Vec<Step>, now: Instant) {
        let mut earlier = std::mem::take(&mut self.levels).into_iter();
        let mut is_shared = true;
        for step in steps {
            let same = earlier.next().filter(|level| {
                is_shared && (&level.step.key, level.step.goal) == (&step.key, step.goal)
            });
            is_shared = same.is_some();
            let (begun, done, advanced) = same
                .map_or((now, 0, None), |same| (same.begun, same.step.moves.done, same.advanced));
            let advanced = if step.moves.done == done { advanced } else { Some(now) };
            self.levels.push(Level { step, begun, advanced });
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_level_keeps_its_times_until_it_advances_or_the_line_turns_off_above_it() {
        let (start, mut line) = (Instant::now(), Line::default());
        let mut report = |second, steps: [(u64, u64); 3]| {
            let steps = steps.map(|(key, done)| Step {
                key: vec![key],
                goal: Goal(0),
                moves: Fraction { done, total: 9 },
            });
            line.update(steps.into(), start + Duration::from_secs(second));
            let second = |time: Instant| (time - start).as_secs();
            let times = |level: &Level| (second(level.begun), level.advanced.map(second));
            line.levels.iter().map(times).collect::<Vec<_>>()
        };
        assert_eq!(report(0, [(1, 0), (2, 0), (3, 1)]), [(0, None), (0, None), (0, Some(0))]);
        assert_eq!(report(1, [(1, 0), (2, 0), (3, 1)]), [(0, None), (0, None), (0, Some(0))]);
        assert_eq!(report(2, [(1, 0), (2, 0), (3, 2)]), [(0, None), (0, None), (0, Some(2))]);
        assert_eq!(report(3, [(1, 1), (4, 0), (3, 0)]), [(0, Some(3)), (3, None), (3, None)]);
    }
}
