//! The steps for a position beside a nim heap of 1, where the last few squares settle it.
//!
//! Such statements are most of the proof of a nimber. They use no lemma, only the general steps.

use std::iter::repeat_n;

use perebor_check::bytes::write_signed;
use perebor_check::format::Step;
use perebor_game::{Known, Value};

use super::cells::Cell;
use super::places::Places;
use super::row::Row;

/// Appends the proof that the nimber is not 1, and gives its depth, if the last two moves show
/// that it is 0, or that a move leaves exactly one more. `killer` is the move to try first.
pub(super) fn write_not_one<R: Row, const N: usize>(
    places: &Places<R, N>,
    killer: &mut Option<Cell>,
    out: &mut Vec<u8>,
) -> Option<usize> {
    if places.bounds(false) == Known::exactly(Value(0)) {
        out.push(Step::OtherGoal as u8);
        write_signed(out, 0);
        out.push(Step::Strategy as u8);
        out.extend(repeat_n(Step::Finish as u8, places.corners.len() as usize));
        return Some(3);
    }
    let second = places.larger();
    let third = second.larger();
    let leaves_one_move = |&corner: &Cell| {
        let child = second.avoiding(corner, places.side);
        !child.corners.is_empty()
            && child.blocking(&third.avoiding(corner, places.side)) == child.corners
    };
    let corner = killer
        .filter(|corner| places.corners.contains(*corner) && leaves_one_move(corner))
        .or_else(|| places.corners.iter().find(leaves_one_move))?;
    *killer = Some(corner);
    let moves = second.avoiding(corner, places.side).corners.len();
    out.extend([Step::Move as u8, corner.row, corner.column, Step::Strategy as u8]);
    // After each move only the heap is left, and after the move in the heap any square ends the game.
    out.extend(repeat_n(Step::End as u8, moves as usize));
    out.push(Step::Finish as u8);
    Some(3)
}
