//! Move order.

use super::cells::Cells;
use super::game::BlockGame;
use crate::Goal;

#[inline]
pub(super) fn effort(_game: &BlockGame, cells: impl Cells, _goal: Goal) -> i64 {
    i64::from(cells.count()).pow(2)
}
