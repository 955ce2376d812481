//! The top of the line that the reporting thread is on.

use std::time::{Duration, Instant};

use perebor_check::Goal;
use perebor_game::Game;

use super::Searcher;
use super::expansion::Node;
use crate::{Fraction, Step};

/// How many levels below the root [`Progress`](crate::Progress) has.
pub(super) const REPORTED_LEVELS: usize = 3;
/// How many the [`Line`](crate::Line) has.
pub(crate) const LINE_LEVELS: usize = 1024;
/// Every key of a line has to be written, so the wait grows by a step for each so many levels.
const LEVELS_PER_WAIT: usize = 32;
pub(crate) const REPORT_LINE_EVERY: Duration = Duration::from_millis(50);

pub(super) struct Trail<G: Game> {
    levels: Vec<(G::Position, Goal, Fraction)>,
    reported: Instant,
}

impl<G: Game> Default for Trail<G> {
    fn default() -> Self {
        Self { levels: Vec::new(), reported: Instant::now() }
    }
}

impl<G: Game> Trail<G> {
    #[inline]
    pub(super) fn leave(&mut self) {
        self.levels.pop();
    }
}

impl<G: Game> Searcher<'_, G> {
    /// Returns whether the node is on the trail now, and so has to leave it.
    #[inline]
    pub(super) fn enter_trail(&mut self, node: Node<G>, goal: Goal) -> bool {
        let is_on_trail =
            self.reports && self.depth == self.trail.levels.len() && self.depth < LINE_LEVELS;
        if is_on_trail {
            self.trail.levels.push((node.position.clone(), goal, Fraction::default()));
        }
        is_on_trail
    }

    /// Tells how many moves of the present node have failed.
    #[inline]
    pub(super) fn report(&mut self, done: usize, total: usize) {
        if !self.reports {
            return;
        }
        let (done, total) = (done as u64, total as u64);
        if let Some((.., moves)) = self.trail.levels.get_mut(self.depth - 1) {
            *moves = Fraction { done, total };
        }
        if self.depth <= REPORTED_LEVELS {
            self.search.control.report(self.depth - 1, done.min(total), total);
        }
    }

    pub(super) fn report_line_if_due(&mut self) {
        let control = self.search.control;
        let wait = REPORT_LINE_EVERY * (1 + self.trail.levels.len() / LEVELS_PER_WAIT) as u32;
        if self.trail.levels.is_empty()
            || self.trail.reported.elapsed() < wait && !control.is_stopped()
        {
            return;
        }
        let steps = self.trail.levels.iter().map(|&(ref position, goal, moves)| {
            let mut key = Vec::new();
            self.game.write_key(position, &mut key);
            Step { key, goal, moves }
        });
        control.report_line(steps.collect(), self.search.table.fill());
        self.trail.reported = Instant::now();
    }
}
