//! The lemma of growing squares: a strategy in which one reply answers a rectangle of moves.

use super::{Position, SIDE, span};
use crate::bytes::Reader;
use crate::games::frame::Frame;
use crate::{Fault, spend};

/// The byte that begins an answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Answer {
    /// Ends a list of answers.
    NoMore = 0,
    /// Then a reply, which ends the game.
    Last = 1,
    /// Then a reply, the rectangle of moves that it answers, and a list of answers after it.
    Further = 2,
}

const WHOLE_BOARD: Frame = Frame { top: 0, bottom: SIDE - 1, left: 0, right: SIDE - 1 };

/// One of the winner's squares.
pub(super) struct Square {
    corner: (u8, u8),
    side: u8,
}

impl Square {
    fn frame(&self) -> Frame {
        let (row, column) = (self.corner.0.into(), self.corner.1.into());
        Frame { top: row, bottom: row, left: column, right: column }
    }
}

/// Checks that a list of answers refutes every move, and adds all its replies to `zone`.
/// Each level of recursion needs a larger square that fits, so there are at most `SIDE / 2`.
pub(super) fn check(
    position: &Position,
    input: &mut Reader,
    zone: &mut Vec<Square>,
) -> Result<(), Fault> {
    let side = position.side();
    let mut open = position.corners;
    let replies = position.eroded();
    let later = replies.eroded();
    loop {
        let kind = match input.below(3)? {
            0 => break,
            1 => Answer::Last,
            _ => Answer::Further,
        };
        let (row, column) = replies.read_corner(input)?;
        let start = zone.len();
        zone.push(Square { corner: (row as u8, column as u8), side: replies.side });
        let mut after = later.clone().avoiding(row, column);
        let moves = if kind == Answer::Last {
            let left = Frame::around(after.corners().iter().copied());
            left.map_or(WHOLE_BOARD, |left| meeting_all(left, after.side(), side))
        } else {
            let [top, bottom, left, right] = [(); 4].map(|()| input.below(SIDE));
            let moves = Frame { top: top?, bottom: bottom?, left: left?, right: right? };
            clear(&mut after.corners, meeting_all(moves, side, side + 2));
            after.trim();
            check(&after, input, zone)?;
            moves
        };

        spend(SIDE + zone.len() - start)?;
        let mut unharmed = [u64::MAX; SIDE];
        for square in &zone[start..] {
            clear(&mut unharmed, meeting_all(square.frame(), square.side.into(), side));
        }
        let columns = span(moves.left, moves.right);
        for row in moves.top..=moves.bottom {
            open[row] &= !(columns & unharmed[row]);
        }
    }
    if open == [0; SIDE] { Ok(()) } else { Err(Fault::FalseWitness("a move has no answer")) }
}

/// The corners of the squares of side `other` that meet every square of this `side` whose corner
/// is in the frame. There are none if its edges cross.
#[inline]
fn meeting_all(corners: Frame, side: usize, other: usize) -> Frame {
    Frame {
        top: (corners.bottom + 1).saturating_sub(other),
        bottom: (corners.top + side - 1).min(SIDE - 1),
        left: (corners.right + 1).saturating_sub(other),
        right: (corners.left + side - 1).min(SIDE - 1),
    }
}

#[inline]
fn clear(rows: &mut [u64; SIDE], frame: Frame) {
    let columns = span(frame.left, frame.right);
    rows.iter_mut().take(frame.bottom + 1).skip(frame.top).for_each(|row| *row &= !columns);
}
