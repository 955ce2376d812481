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

/// Appends a part of the strategy that still answers every move, and returns its zone.
pub(super) fn prune<R: Row, const N: usize>(
    places: &Places<R, N>,
    strategy: &[Answer],
    out: &mut Vec<Answer>,
) -> Cells<R, N> {
    let (start, side, third) = (out.len(), places.side, places.larger().larger());
    let mut all = Vec::new();
    for (answer, inner) in branches(strategy) {
        let (slot, mut moves) = (out.len(), answer.moves);
        let after = third.avoiding(answer.reply, side + 1);
        let mut zone = Cells::of(Rectangle::square(answer.reply, side + 1));
        out.push(*answer);
        if !inner.is_empty() {
            let corners = after.corners - Cells::of(moves.meeting_all(side, after.side));
            zone = zone | prune(&Places { corners, ..after }, inner, out);
            out[slot].inner = (out.len() - slot - 1) as u32;
        }
        if out[slot].inner == 0 {
            moves = after.blockers(side);
        }
        let covered = (places.corners & Cells::of(moves)) - zone.met_by(side);
        all.push(Branch { span: slot..out.len(), covered, zone });
    }

    let mut kept = needed(all);
    kept.sort_unstable_by_key(|branch| branch.span.start);
    let (mut end, mut zone) = (start, Cells::EMPTY);
    for branch in kept {
        out.copy_within(branch.span.clone(), end);
        (end, zone) = (end + branch.span.len(), zone | branch.zone);
    }
    out.truncate(end);
    zone
}

/// Keeps a branch only if it alone covers some move. The longest for their cover are tried first.
fn needed<R: Row, const N: usize>(mut branches: Vec<Branch<R, N>>) -> Vec<Branch<R, N>> {
    branches.sort_by_cached_key(|branch| {
        Reverse((branch.span.len() << 12) / (1 + branch.covered.len() as usize))
    });
    let mut later = vec![Cells::EMPTY];
    for branch in branches.iter().skip(1).rev() {
        later.push(later[later.len() - 1] | branch.covered);
    }
    let mut earlier = Cells::EMPTY;
    branches.retain(|branch| {
        let is_needed =
            !(branch.covered - earlier - later.pop().unwrap_or(Cells::EMPTY)).is_empty();
        if is_needed {
            earlier = earlier | branch.covered;
        }
        is_needed
    });
    branches
}
