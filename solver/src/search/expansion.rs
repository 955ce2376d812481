//! Children as sums of keyed parts, in buffers that are used again from node to node.

use std::ops::{ControlFlow, Range};

use perebor_check::{Goal, Scoring};

use super::Searcher;
use crate::{Game, Known, Value, key};

/// A child is looked up this many children after its key is made, when its bucket has arrived.
const LOOKUP_LAG: usize = 3;

/// A position that is not split further, with its key. The key is empty if it is not stored.
pub(super) struct Node<'a, G: Game> {
    pub(super) position: &'a G::Position,
    pub(super) key: &'a [u64],
    pub(super) hash: u64,
}

impl<G: Game> Clone for Node<'_, G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for Node<'_, G> {}

pub(super) struct Part<G: Game> {
    position: G::Position,
    key: Range<u32>,
    hash: u64,
    pub(super) known: Known,
    effort: i64,
}

/// A question about a sum: the parts whose values are still open, and the goal left for them.
#[derive(Debug, Clone, Copy)]
pub(super) struct Sum {
    first: u32,
    count: u32,
    pub(super) goal: Goal,
    effort: i64,
}

impl Sum {
    #[inline]
    pub(super) fn parts(self) -> Range<usize> {
        self.first as usize..(self.first + self.count) as usize
    }

    /// The part that is asked about once the values of the others are known.
    #[inline]
    pub(super) fn hardest(self) -> usize {
        self.parts().end - 1
    }

    /// Takes the first part out, now that its value is known.
    #[inline]
    pub(super) fn absorb_first(&mut self, value: Value) {
        self.first += 1;
        self.count -= 1;
        self.goal.0 ^= value.0;
    }
}

pub(super) struct Frame<G: Game> {
    pub(super) parts: Vec<Part<G>>,
    pub(super) keys: Vec<u64>,
    /// The children that are still open.
    pub(super) sums: Vec<Sum>,
    /// The exact values that children were seen to have, under Grundy scoring.
    child_values: Vec<Value>,
}

impl<G: Game> Default for Frame<G> {
    fn default() -> Self {
        Self { parts: Vec::new(), keys: Vec::new(), sums: Vec::new(), child_values: Vec::new() }
    }
}

impl<G: Game> Frame<G> {
    #[inline]
    pub(super) fn clear(&mut self) {
        self.parts.clear();
        self.keys.clear();
        self.sums.clear();
        self.child_values.clear();
    }

    #[inline]
    pub(super) fn node(&self, part: usize) -> Node<'_, G> {
        let Part { position, key, hash, .. } = &self.parts[part];
        Node { position, key: &self.keys[key.start as usize..key.end as usize], hash: *hash }
    }

    /// Drops children that are the same question as an earlier one. The sums must be sorted.
    pub(super) fn remove_twins(&mut self) {
        let mut kept = 0;
        for index in 0..self.sums.len() {
            let sum = self.sums[index];
            let mut equally_hard =
                self.sums[..kept].iter().rev().take_while(|earlier| earlier.effort == sum.effort);
            if !equally_hard.any(|&earlier| self.are_twins(earlier, sum)) {
                self.sums[kept] = sum;
                kept += 1;
            }
        }
        self.sums.truncate(kept);
    }

    fn are_twins(&self, one: Sum, other: Sum) -> bool {
        let same_key = |(one, other)| {
            !self.node(one).key.is_empty() && self.node(one).key == self.node(other).key
        };
        one.goal == other.goal
            && one.count == other.count
            && one.parts().zip(other.parts()).all(same_key)
    }
}

impl<G: Game> Searcher<'_, G> {
    /// Splits a position into the frame, keys its parts and starts to fetch their buckets.
    #[inline]
    pub(super) fn add_sum(&self, frame: &mut Frame<G>, position: G::Position, goal: Goal) -> Sum {
        let first = frame.parts.len() as u32;
        let heap = (self.scoring() == Scoring::Grundy)
            .then(|| self.game.split(&position, &mut |part| self.add_part(frame, part)))
            .flatten();
        if heap.is_none() {
            self.add_part(frame, position);
        }
        let goal = Goal(goal.0 ^ heap.map_or(0, |heap| heap.0));
        Sum { first, count: frame.parts.len() as u32 - first, goal, effort: 0 }
    }

    /// The same for parts that are split already.
    pub(super) fn add_parts(
        &self,
        frame: &mut Frame<G>,
        parts: impl Iterator<Item = G::Position>,
        goal: Goal,
    ) -> Sum {
        let first = frame.parts.len() as u32;
        parts.for_each(|part| self.add_part(frame, part));
        Sum { first, count: frame.parts.len() as u32 - first, goal, effort: 0 }
    }

    #[inline]
    fn add_part(&self, frame: &mut Frame<G>, position: G::Position) {
        let known = self.plain_bounds(&position);
        let start = frame.keys.len();
        let mut hash = 0;
        if known.value().is_none() && self.game.worth_storing(&position) {
            self.game.write_key(&position, &mut frame.keys);
            hash = key::hash(&frame.keys[start..]);
            self.search.facts.prefetch(hash);
        }
        frame.parts.push(Part {
            position,
            key: start as u32..frame.keys.len() as u32,
            hash,
            known,
            effort: 0,
        });
    }

    /// Looks up a sum's parts, and answers its question if that is enough. Otherwise what is left
    /// of the sum is its open parts, from the easiest to the hardest.
    #[inline]
    pub(super) fn settle(&self, frame: &mut Frame<G>, sum: &mut Sum) -> Option<bool> {
        let scoring = self.scoring();
        for index in sum.parts() {
            let known = self.look_up(frame.node(index), frame.parts[index].known);
            frame.parts[index].known = known;
            if let (Scoring::Grundy, Some(value)) = (scoring, known.value()) {
                if index != sum.first as usize {
                    frame.parts.swap(index, sum.first as usize);
                }
                sum.absorb_first(value);
            }
        }
        match &frame.parts[sum.parts()] {
            [] => return Some(sum.goal.0 != 0),
            [only] if let Some(won) = only.known.decides(sum.goal, scoring) => return Some(won),
            _ => {}
        }
        let open = &mut frame.parts[sum.parts()];
        for part in open.iter_mut() {
            part.effort = self.game.effort(&part.position, sum.goal);
            sum.effort = sum.effort.saturating_add(part.effort);
        }
        if open.len() > 1 {
            open.sort_unstable_by_key(|part| part.effort);
        }
        None
    }

    /// Makes and looks up all children, and leaves the open ones in the frame, best first.
    /// Adds what that showed to `known`, and gives the answer if it showed that much.
    pub(super) fn expand(
        &self,
        frame: &mut Frame<G>,
        position: &G::Position,
        goal: Goal,
        known: &mut Known,
    ) -> Option<bool> {
        let scoring = self.scoring();
        // sums[..open] are open children, and sums[waiting..] have not been looked up yet.
        let (mut open, mut waiting) = (0, 0);
        let mut settle_next = |frame: &mut Frame<G>, waiting: &mut usize| {
            let mut sum = frame.sums[*waiting];
            *waiting += 1;
            match self.settle(frame, &mut sum) {
                Some(false) => return ControlFlow::Break(()),
                Some(true) if sum.count == 0 => frame.child_values.push(Value(sum.goal.0 ^ goal.0)),
                Some(true) => {}
                None => {
                    frame.sums[open] = sum;
                    open += 1;
                }
            }
            ControlFlow::Continue(())
        };
        let mut found = self.game.children(position, &mut |child, gain| {
            let sum = self.add_sum(frame, child, gain.goal_after(goal, scoring));
            frame.sums.push(sum);
            if frame.sums.len() - waiting > LOOKUP_LAG {
                settle_next(frame, &mut waiting)
            } else {
                ControlFlow::Continue(())
            }
        });
        while found.is_continue() && waiting < frame.sums.len() {
            found = settle_next(frame, &mut waiting);
        }
        if frame.sums.is_empty() {
            *known = Known::exactly(self.game.end_value(position));
            return known.decides(goal, scoring);
        }
        frame.child_values.sort_unstable();
        *known = frame.child_values.iter().fold(*known, |known, &value| known.without(value));
        if found.is_break() {
            return Some(true);
        }
        frame.sums.truncate(open);
        frame.sums.sort_unstable_by_key(|sum| (sum.effort, sum.first));
        known.decides(goal, scoring)
    }
}
