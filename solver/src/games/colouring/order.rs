//! Which move to try first.

use super::graph::{Graph, Lines, all_if, total};
use crate::Goal;

/// Fewer lines come first, and then lines that are closer to their last blank cell.
#[inline]
pub(super) fn effort<const N: usize>(graph: &Graph<N>, _goal: Goal) -> i64 {
    let cost = |lines: &Lines<N>| {
        total::<N>(|line| all_if(lines.blanks[line] > 0) & (1000 - 64 / lines.blanks[line].max(1)))
    };
    graph.0.iter().map(|lines| i64::from(cost(lines))).sum()
}
