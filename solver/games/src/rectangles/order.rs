//! Move order: a guess at the work that a piece takes to solve.

use perebor_game::{Goal, Known, Value};

/// Nearly all pieces have a value below this.
const USUAL_VALUES: i16 = 6;

/// Grows so steeply with `bulk` that a move which cuts a piece in two comes early.
///
/// A piece with a centre of symmetry is often lost, and then cheaply, by mirrored answers.
/// That only orders the moves: the search still answers every one.
#[inline]
pub(super) fn effort(bulk: u32, goal: Goal, has_a_centre: impl FnOnce() -> bool) -> i64 {
    let bulk = if goal == Goal(0) && has_a_centre() { bulk / 3 } else { bulk };
    i64::from(bulk).pow(4)
}

/// Each usual value that is ruled out makes the wanted one likelier. Each smaller value that is
/// still open is one more question to answer.
#[inline]
pub(super) fn adjusted(effort: i64, known: Known, goal: Goal) -> i64 {
    let open_below = |limit| (0..limit).filter(|&value| known.allows(Value(value))).count() as i64;
    let ruled_out = i64::from(USUAL_VALUES) - open_below(USUAL_VALUES);
    effort * (4 + open_below(goal.0)) / (4 + 4 * ruled_out)
}
