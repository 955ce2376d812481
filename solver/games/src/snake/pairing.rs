//! The symmetry by which the second player answers every move.

use super::position::Position;
use crate::common::cells::Cells;
use crate::common::frame::{Frame, Turn};

/// The two mirrors, the half turn and the two diagonal mirrors.
const INVOLUTIONS: [Turn; 5] = [Turn(1), Turn(2), Turn(3), Turn(4), Turn(7)];

/// A symmetry that swaps the heads, keeps the free cells and fixes none of them. The position may
/// lie any way, but a head must be able to reach each free cell.
#[inline]
pub(super) fn find(&Position { free, mover, other }: &Position) -> Option<Turn> {
    const SHIFT: Turn = Turn(0);
    let frame = Frame::around(free | Cells::only(mover) | Cells::only(other));
    INVOLUTIONS.into_iter().find(|&turn| {
        frame.cell(mover, turn) == frame.cell(other, SHIFT)
            && frame.cells(free, turn) == frame.cells(free, SHIFT)
            && free.iter().all(|cell| frame.cell(cell, turn) != frame.cell(cell, SHIFT))
    })
}
