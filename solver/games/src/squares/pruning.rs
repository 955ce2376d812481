//! Drops the answers of a strategy that the others make needless.
//!
//! A search adds an answer for a move that no earlier one covers, but later ones often cover all
//! that an earlier one does. Each that goes also shrinks the zone, and so widens the answer above.

use std::cmp::Reverse;
use std::ops::Range;

use super::cells::{Cells, Rectangle};
use super::places::Places;
use super::row::Row;
use super::zones::{Answer, branches};

/// An answer whose own strategy is pruned.
struct Branch<R, const N: usize> {
    /// Where it lies in the output.
    span: Range<usize>,
    covered: Cells<R, N>,
    zone: Cells<R, N>,
}

/// Lists that every level of a strategy uses in turn, since most levels are only a few answers.
struct Pruner<R, const N: usize> {
    kept: Vec<Answer>,
    /// Those of the levels that are not finished, the innermost last.
    branches: Vec<Branch<R, N>>,
    /// The cost and the index of each branch of one level.
    order: Vec<(Reverse<usize>, usize)>,
    /// For each of those, from the last, the moves that the ones after it cover.
    later: Vec<Cells<R, N>>,
}

/// A part of the strategy that still answers every move.
pub(super) fn prune<R: Row, const N: usize>(
    places: &Places<R, N>,
    strategy: &[Answer],
) -> Vec<Answer> {
    let (kept, branches, order, later) = Default::default();
    let mut pruner = Pruner { kept, branches, order, later };
    pruner.add(places, strategy);
    pruner.kept
}

impl<R: Row, const N: usize> Pruner<R, N> {
    /// Appends the answers that are needed, and returns their zone.
    fn add(&mut self, places: &Places<R, N>, strategy: &[Answer]) -> Cells<R, N> {
        let (start, first) = (self.kept.len(), self.branches.len());
        let (side, third) = (places.side, places.larger().larger());
        for (answer, inner) in branches(strategy) {
            let (slot, mut moves) = (self.kept.len(), answer.moves);
            let after = third.avoiding(answer.reply, side + 1);
            let mut zone = Cells::of(Rectangle::square(answer.reply, side + 1));
            self.kept.push(*answer);
            if !inner.is_empty() {
                let corners = after.corners - Cells::of(moves.meeting_all(side, after.side));
                zone = zone | self.add(&Places { corners, ..after }, inner);
                self.kept[slot].inner = (self.kept.len() - slot - 1) as u32;
            }
            if self.kept[slot].inner == 0 {
                moves = after.blockers(side);
            }
            let covered = (places.corners & Cells::of(moves)) - zone.met_by(side);
            self.branches.push(Branch { span: slot..self.kept.len(), covered, zone });
        }

        self.find_needed(first);
        let (mut end, mut zone) = (start, Cells::EMPTY);
        for branch in self.order.iter().map(|&(_, index)| &self.branches[index]) {
            self.kept.copy_within(branch.span.clone(), end);
            (end, zone) = (end + branch.span.len(), zone | branch.zone);
        }
        self.kept.truncate(end);
        self.branches.truncate(first);
        zone
    }

    /// Lists in `order` each branch from `first` on that alone covers some move. The longest for
    /// their cover are dropped first.
    fn find_needed(&mut self, first: usize) {
        let Self { branches, order, later, .. } = self;
        let cost = |branch: &Branch<R, N>| {
            Reverse((branch.span.len() << 12) / (1 + branch.covered.len() as usize))
        };
        order.clear();
        order.extend(branches[first..].iter().map(cost).zip(first..));
        order.sort_unstable();
        let mut covered = Cells::EMPTY;
        for &(_, index) in order.iter().rev() {
            later.push(covered);
            covered = covered | branches[index].covered;
        }
        let mut earlier = Cells::EMPTY;
        order.retain(|&(_, index)| {
            let covered = branches[index].covered;
            let is_needed = !(covered - earlier - later.pop().unwrap_or(Cells::EMPTY)).is_empty();
            if is_needed {
                earlier = earlier | covered;
            }
            is_needed
        });
        order.sort_unstable_by_key(|&(_, index)| index);
    }
}
