//! A field as a set of items, for the dense sweep. The items are its cells in reading order.

use std::ops::ControlFlow;

use perebor_game::{Subsets, Value};

use super::cells::Cells;
use super::field::Field;
use super::figure::{Cropped, Figure};
use super::position::{Position, with_figure};
use super::{Shapes, cram};

const MOST_ITEMS: u32 = 63;

/// The game on `whole`, in which a move may also take any one of the `singles`.
pub(super) fn of<C: Cells>(
    whole: C,
    shapes: Shapes,
    singles: C,
    end_value: Value,
) -> Option<Subsets> {
    let items = Some(whole.count()).filter(|&items| items <= MOST_ITEMS)?;
    let mut moves: Vec<u64> =
        singles.cells().map(|cell| items_of(whole, C::corner().placed(cell))).collect();
    let _ = whole.blocks(shapes, |block| {
        moves.push(items_of(whole, block));
        ControlFlow::Continue(())
    });
    Some(Subsets { items, moves, prizes: Vec::new(), end_value })
}

/// The items under a copy of `part`, shifted or turned so that it lies within `whole`.
#[inline]
pub(super) fn index<const LAYERS: usize>(
    whole: &Position<LAYERS>,
    part: &Position<LAYERS>,
) -> Option<u64> {
    let widened = |position: &Position<LAYERS>| -> Figure<Field, LAYERS> {
        with_figure!(position, |figure| figure.map(Cells::widened))
    };
    match (whole, part) {
        (Position::Small(whole), Position::Small(part)) => figure_index(*whole, *part),
        _ => figure_index(widened(whole), widened(part)),
    }
}

fn figure_index<C: Cells, const LAYERS: usize>(
    whole: Figure<C, LAYERS>,
    part: Figure<C, LAYERS>,
) -> Option<u64> {
    if !(part.cells().count()..=MOST_ITEMS).contains(&whole.cells().count()) {
        return None;
    }
    let (whole, part) = (whole.cropped(), part.cropped());
    let may_transpose = part.size.columns <= C::ROOM.rows;
    place(whole, part)
        .or_else(|| may_transpose.then(|| place(whole, part.transposed()))?)
        .map(|copy| items_of(whole.figure.cells(), copy))
}

/// Cells of `whole` that make a shifted reflection of `part`, or in cram reduce to one.
fn place<C: Cells, const LAYERS: usize>(
    whole: Cropped<C, LAYERS>,
    part: Cropped<C, LAYERS>,
) -> Option<C> {
    let spare_rows = whole.size.rows.checked_sub(part.size.rows)?;
    let spare_columns = whole.size.columns.checked_sub(part.size.columns)?;
    let images = part.reflections();
    (0..=spare_rows)
        .flat_map(|row| (0..=spare_columns).map(move |column| (row, column)))
        .flat_map(|corner| images.iter().map(move |image| image.map(|layer| layer.placed(corner))))
        .filter(|copy| copy.cells().without(whole.figure.cells()).is_empty())
        .find_map(|copy| match (&whole.figure.0[..], &copy.0[..]) {
            _ if whole.figure.within(copy.cells()) == copy => Some(copy.cells()),
            (&[cells, loops], &[copy_cells, copy_loops]) => {
                cram::source_of(Figure([cells, loops]), Figure([copy_cells, copy_loops]))
            }
            _ => None,
        })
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
