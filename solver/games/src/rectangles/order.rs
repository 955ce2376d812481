//! Move order: a guess at the work that a piece takes to solve.

use perebor_game::Goal;

/// Grows so steeply with `bulk` that a move which cuts a piece in two comes early.
///
/// A piece with a centre of symmetry is often lost, and then cheaply, by mirrored answers.
/// Under misere play that only orders the moves.
#[inline]
pub(super) fn effort(bulk: u32, goal: Goal, has_a_centre: impl FnOnce() -> bool) -> i64 {
    let bulk = if goal == Goal(0) && has_a_centre() { bulk / 3 } else { bulk };
    i64::from(bulk).pow(4)
}
