//! A field as a set of items, for the dense sweep. The items are its cells in reading order.

use std::ops::ControlFlow;

use super::cells::{Cells, Cropped};
use super::game::BlockGame;
use crate::{Subsets, Value};

const MOST_ITEMS: u32 = 63;

pub(super) fn of(game: &BlockGame, whole: impl Cells) -> Option<Subsets> {
    let items = Some(whole.count()).filter(|&items| items <= MOST_ITEMS)?;
    let mut moves = Vec::new();
    let _ = whole.blocks(game.shapes, |block| {
        moves.push(items_of(whole, block));
        ControlFlow::Continue(())
    });
    Some(Subsets { items, moves, prizes: Vec::new(), end_value: Value::stuck(game.misere) })
}

/// The items under a copy of `part`, shifted or turned so that it lies within `whole`.
pub(super) fn index<C: Cells>(whole: C, part: C) -> Option<u64> {
    if part.count() > whole.count() || whole.count() > MOST_ITEMS {
        return None;
    }
    let (whole, part) = (whole.cropped(), part.cropped());
    let may_transpose = part.size.columns <= C::ROOM.rows;
    place(whole, part)
        .or_else(|| may_transpose.then(|| place(whole, part.transposed()))?)
        .map(|copy| items_of(whole.cells, copy))
}

/// A reflection of `part`, shifted to lie within `whole`.
fn place<C: Cells>(whole: Cropped<C>, part: Cropped<C>) -> Option<C> {
    let spare_rows = whole.size.rows.checked_sub(part.size.rows)?;
    let spare_columns = whole.size.columns.checked_sub(part.size.columns)?;
    let images = part.reflections();
    (0..=spare_rows)
        .flat_map(|row| (0..=spare_columns).map(move |column| (row, column)))
        .flat_map(|corner| images.map(|image| image.placed(corner)))
        .find(|&copy| copy & whole.cells == copy)
}

fn items_of<C: Cells>(whole: C, subset: C) -> u64 {
    let (mut rest, mut items) = (whole, 0);
    for item in 0..whole.count() {
        let cell = rest.first();
        items |= u64::from(!(cell & subset).is_empty()) << item;
        rest = rest ^ cell;
    }
    items
}
