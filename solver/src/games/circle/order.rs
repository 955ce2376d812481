//! Which move to try first.

use super::layout::Layout;
use crate::Goal;

#[inline]
pub(super) fn effort(layout: &Layout, _goal: Goal) -> i64 {
    layout.arcs.places().into()
}
