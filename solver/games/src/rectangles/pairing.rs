//! What a half turn shows under normal play. `docs/lemmas/rectangles.md` proves it.
//!
//! No other symmetry pairs off a connected piece, since some move would cross its axis.

use perebor_game::Known;

use super::Shapes;
use super::cells::Cells;
use super::figure::Figure;

/// A figure that a half turn keeps is lost if no move meets its image. It is won if one move
/// takes all the cells around the centre, which leaves such a figure.
#[inline]
pub(super) fn bounds<C: Cells, const LAYERS: usize>(
    figure: Figure<C, LAYERS>,
    shapes: Shapes,
) -> Known {
    if figure.has_a_centre() { by_centre(figure, shapes) } else { Known::NOTHING }
}

#[cold]
fn by_centre<C: Cells, const LAYERS: usize>(figure: Figure<C, LAYERS>, shapes: Shapes) -> Known {
    let ((top, left), size) = figure.cells().frame();
    let first = C::corner().placed((top + (size.rows - 1) / 2, left + (size.columns - 1) / 2));
    let row = if size.columns % 2 == 0 { first | first.right() } else { first };
    // A block that meets its image holds all of these one, two or four cells.
    let middle = if size.rows % 2 == 0 { row | row.down() } else { row };
    let lies_in = |layer: &C| middle.without(*layer).is_empty();
    match (shapes, middle.count()) {
        _ if !lies_in(&figure.cells()) => Known::LOST,
        (Shapes::Runs | Shapes::Dominoes, 4) => Known::LOST,
        (Shapes::Dominoes, 1) if !figure.0[1..].iter().any(lies_in) => Known::NOTHING,
        _ => Known::WON,
    }
}
