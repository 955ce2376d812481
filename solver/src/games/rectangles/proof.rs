//! The link to the checker's rules.

use perebor_check::games::rectangles as checked;
use perebor_check::games::symmetry::Symmetry;

use super::LIMIT;
use super::cells::{Cells, Cropped, Turn};
use super::field::Field;
use super::game::BlockGame;
use super::position::Position;
use crate::{Certify, Goal};

impl Certify for BlockGame {
    type Rules = checked::Rectangles;

    #[inline]
    fn import(&self, _rules: &Self::Rules, field: &checked::Field) -> Position {
        self.reduced(Field(field.rows))
    }

    fn write_symmetry(
        &self,
        rules: &Self::Rules,
        field: &checked::Field,
        out: &mut Vec<u8>,
    ) -> bool {
        if self.misere && write_sorted_layout(rules, field, out) {
            return true;
        }
        let (image, symmetry) = normal_form(field);
        let changes = image.cells.0 != field.rows;
        out.extend(changes.then(|| symmetry.byte()));
        changes
    }

    /// Under misere play the last move loses.
    fn may_finish(&self, _field: &checked::Field, _goal: Goal) -> bool {
        !self.misere
    }
}

/// Lays the pieces out in order, each in its normal form, if there are several and they fit.
fn write_sorted_layout(
    rules: &checked::Rectangles,
    field: &checked::Field,
    out: &mut Vec<u8>,
) -> bool {
    let mut pieces: Vec<_> =
        rules.live_pieces(field).map(|piece| normal_form(&piece)).zip(0..).collect();
    let with_gaps: usize = pieces.iter().map(|((image, _), _)| image.size.columns + 1).sum();
    if with_gaps > LIMIT.columns + 1 {
        return false;
    }
    pieces.sort_by(|((one, _), _), ((other, _), _)| other.cmp(one));
    let layout: Vec<_> = pieces.iter().map(|&((_, symmetry), index)| (index, symmetry)).collect();
    checked::Rectangles::write_rearrangement(&layout, out);
    true
}

/// One image for all the shifts and symmetries of a field, and the symmetry that gives it.
#[inline]
fn normal_form(field: &checked::Field) -> (Cropped<Field>, Symmetry) {
    let cropped = Field(field.rows).cropped();
    let (image, turn) = match cropped.tile() {
        Some(tile) => {
            let (Cropped { size, cells }, turn) = tile.canonical();
            // A tall set may have been transposed already, to fit the tile.
            let transposes = turn.transposes || size != cropped.size;
            (Cropped { size, cells: cells.into() }, Turn { transposes, ..turn })
        }
        None => cropped.cells.canonical(),
    };
    (image, symmetry_of(turn))
}

/// The checker transposes last, which exchanges the two reflections.
fn symmetry_of(turn: Turn) -> Symmetry {
    let (sideways, upright) =
        (usize::from(turn.swaps_left_and_right), usize::from(turn.swaps_top_and_bottom));
    Symmetry::ALL
        [if turn.transposes { 4 | sideways << 1 | upright } else { upright << 1 | sideways }]
}
