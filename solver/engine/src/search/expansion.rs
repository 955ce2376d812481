//! Children as sums of keyed parts, in buffers that are used again from node to node.

use std::ops::{ControlFlow, Range};

use perebor_check::{Goal, Scoring};
use perebor_game::{Game, Halt, Known, Value, key};

use super::Searcher;

/// A child is looked up this many children after its key is made, when its bucket has arrived.
/// So many are made in vain wherever a look-up wins.
const LOOKUP_LAG: usize = 1;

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
    /// What a note calls it, whatever is known of its parts. A clash only disturbs the order.
    pub(super) name: u32,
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
    /// While children are being made, `sums[..open]` are open and `sums[settled..]` not looked up.
    open: usize,
    settled: usize,
    /// The exact values that children were seen to have, under Grundy scoring.
    child_values: Vec<Value>,
    /// The most that it has ever held.
    pub(super) most_bytes: usize,
}

impl<G: Game> Default for Frame<G> {
    fn default() -> Self {
        Self {
            parts: Vec::new(),
            keys: Vec::new(),
            sums: Vec::new(),
            open: 0,
            settled: 0,
            child_values: Vec::new(),
            most_bytes: 0,
        }
    }
}

impl<G: Game> Frame<G> {
    #[inline]
    pub(super) fn clear(&mut self) {
        self.parts.clear();
        self.keys.clear();
        self.sums.clear();
        (self.open, self.settled) = (0, 0);
        self.child_values.clear();
    }

    #[inline]
    pub(super) fn node(&self, part: usize) -> Node<'_, G> {
        let Part { position, key, hash, .. } = &self.parts[part];
        Node { position, key: &self.keys[key.start as usize..key.end as usize], hash: *hash }
    }

    /// The sum of the parts from `first` on.
    #[inline]
    fn sum_from(&self, first: usize, goal: Goal) -> Sum {
        let name_of = |part: &Part<G>| if part.hash == 0 { first as u32 } else { part.hash as u32 };
        let name = self.parts[first..].iter().map(name_of).fold(goal.0 as u32, u32::wrapping_add);
        Sum { first: first as u32, count: (self.parts.len() - first) as u32, goal, name, effort: 0 }
    }

    /// Puts the named children first, in the order of their names.
    #[cold]
    pub(super) fn order_by(&mut self, names: &[u64]) {
        let place = |sum: &Sum| names.iter().position(|&name| name == u64::from(sum.name));
        self.sums.sort_by_cached_key(|sum| place(sum).unwrap_or(names.len()));
    }

    /// Drops children that are the same question as an earlier one. The sums must be sorted.
    pub(super) fn remove_transpositions(&mut self) {
        let mut kept = 0;
        for index in 0..self.sums.len() {
            let sum = self.sums[index];
            let mut equally_hard =
                self.sums[..kept].iter().rev().take_while(|earlier| earlier.effort == sum.effort);
            if !equally_hard.any(|&earlier| self.are_transpositions(earlier, sum)) {
                self.sums[kept] = sum;
                kept += 1;
            }
        }
        self.sums.truncate(kept);
    }

    fn are_transpositions(&self, one: Sum, other: Sum) -> bool {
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
        let first = frame.parts.len();
        let heap = (self.scoring() == Scoring::Grundy)
            .then(|| self.game.split(&position, &mut |part| self.add_part(frame, part)))
            .flatten();
        if heap.is_none() {
            self.add_part(frame, position);
        }
        frame.sum_from(first, Goal(goal.0 ^ heap.map_or(0, |heap| heap.0)))
    }

    /// The same for parts that are split already.
    pub(super) fn add_parts(
        &self,
        frame: &mut Frame<G>,
        parts: impl Iterator<Item = G::Position>,
        goal: Goal,
    ) -> Sum {
        let first = frame.parts.len();
        parts.for_each(|part| self.add_part(frame, part));
        frame.sum_from(first, goal)
    }

    #[inline]
    fn add_part(&self, frame: &mut Frame<G>, position: G::Position) {
        let known = self.plain_bounds(&position);
        let start = frame.keys.len();
        let mut hash = 0;
        if known.value().is_none() && self.game.worth_storing(&position) {
            self.game.write_key(&position, &mut frame.keys);
            hash = key::hash(&frame.keys[start..]);
            self.search.table.prefetch(hash);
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
        let answer = self.look_up_sum(frame, sum);
        if answer.is_none() {
            self.estimate_effort(&mut frame.parts, sum);
        }
        answer
    }

    /// The same, with the open parts left in any order.
    #[inline]
    pub(super) fn look_up_sum(&self, frame: &mut Frame<G>, sum: &mut Sum) -> Option<bool> {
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
            [] => Some(sum.goal.0 != 0),
            [only] => only.known.decides(sum.goal, scoring),
            _ => None,
        }
    }

    /// Gives an open sum its effort, and sorts its parts by theirs.
    #[inline]
    fn estimate_effort(&self, parts: &mut [Part<G>], sum: &mut Sum) {
        let open = &mut parts[sum.parts()];
        for part in open.iter_mut() {
            part.effort = self.game.effort(&part.position, sum.goal);
            sum.effort = sum.effort.saturating_add(part.effort);
        }
        match open {
            [only] => sum.effort = self.game.adjust_effort(sum.effort, only.known, sum.goal),
            _ => open.sort_unstable_by_key(|part| part.effort),
        }
    }

    /// Makes and looks up all children, and leaves the open ones in the frame, best first.
    /// Adds what that showed to `known`, and gives the answer if it showed that much.
    /// Children that do not fit the frame are searched on the way, a frameful at a time.
    pub(super) fn expand(
        &mut self,
        frame: &mut Frame<G>,
        Node { position, key, .. }: Node<G>,
        goal: Goal,
        known: &mut Known,
    ) -> Result<Option<bool>, Halt> {
        let (game, scoring) = (self.game, self.scoring());
        let room = self.room(frame, position, key);
        let (mut has_move, mut won) = (false, Ok(false));
        let _ = game.children(position, &mut |child, gain| {
            has_move = true;
            let sum = self.add_sum(frame, child, gain.goal_after(goal, scoring));
            frame.sums.push(sum);
            if frame.parts.len() >= room {
                self.count_frame(frame, position);
                won = self.search_frameful(frame, goal);
            } else if frame.sums.len() - frame.settled > LOOKUP_LAG && self.settle_next(frame, goal)
            {
                won = Ok(true);
            }
            if won == Ok(false) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        if !has_move {
            *known = Known::exactly(game.end_value(position));
            return Ok(known.decides(goal, scoring));
        }
        self.count_frame(frame, position);
        let won = won? || self.settle_and_sort(frame, goal);
        frame.child_values.sort_unstable();
        *known = frame.child_values.iter().fold(*known, |known, &value| known.without(value));
        Ok(if won { Some(true) } else { known.decides(goal, scoring) })
    }

    /// Looks up the next child, and returns whether the move to it wins.
    #[inline]
    fn settle_next(&self, frame: &mut Frame<G>, goal: Goal) -> bool {
        let mut sum = frame.sums[frame.settled];
        frame.settled += 1;
        match self.look_up_sum(frame, &mut sum) {
            Some(false) => return true,
            Some(true) if sum.count == 0 => frame.child_values.push(Value(sum.goal.0 ^ goal.0)),
            Some(true) => {}
            None => {
                frame.sums[frame.open] = sum;
                frame.open += 1;
            }
        }
        false
    }

    /// Looks up the rest, and unless one wins leaves only the open children, best first.
    #[inline]
    fn settle_and_sort(&self, frame: &mut Frame<G>, goal: Goal) -> bool {
        while frame.settled < frame.sums.len() {
            if self.settle_next(frame, goal) {
                return true;
            }
        }
        frame.sums.truncate(frame.open);
        // Only now, since most positions are won by a look-up and need no order.
        frame.sums.iter_mut().for_each(|sum| self.estimate_effort(&mut frame.parts, sum));
        frame.sums.sort_unstable_by_key(|sum| (sum.effort, sum.first));
        false
    }

    #[cold]
    fn search_frameful(&mut self, frame: &mut Frame<G>, goal: Goal) -> Result<bool, Halt> {
        self.poll()?;
        let won = self.settle_and_sort(frame, goal) || self.try_children(frame, &mut 0)?;
        frame.clear();
        Ok(won)
    }
}
