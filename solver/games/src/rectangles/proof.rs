//! The link to the checker's rules.

use perebor_check::games::rectangles as checked;
use perebor_check::games::symmetry::Symmetry;
use perebor_check::{Statement, Verdict};
use perebor_game::{Certify, Game, Goal, Known};

use super::LIMIT;
use super::cells::Cells;
use super::cram::{CramGame, Graph};
use super::field::Field;
use super::figure::{Cropped, Figure};
use super::game::BlockGame;
use super::position::Position;

const HALF_TURN: Symmetry = Symmetry::ALL[3];

impl Certify for BlockGame {
    type Rules = checked::Rectangles;

    #[inline]
    fn import(&self, _rules: &Self::Rules, field: &checked::Field) -> Position<1> {
        self.reduced(Field(field.rows))
    }

    fn write_symmetry(
        &self,
        rules: &Self::Rules,
        field: &checked::Field,
        out: &mut Vec<u8>,
    ) -> bool {
        self.misere && write_sorted_layout(rules, field, out) || write_turn(cells_of(field), out)
    }

    fn write_lemma(
        &self,
        _rules: &Self::Rules,
        statement: &Statement<checked::Field>,
        _memory: &mut (),
        out: &mut Vec<u8>,
    ) -> bool {
        write_pairing(statement, || self.lemma_bounds(&cells_of(&statement.position).into()), out)
    }

    /// Under misere play the last move loses.
    fn may_finish(&self, _field: &checked::Field, _goal: Goal) -> bool {
        !self.misere
    }
}

impl Certify for CramGame {
    type Rules = checked::Cram;

    #[inline]
    fn import(&self, _rules: &checked::Cram, graph: &checked::Graph) -> Graph {
        Graph::of(layers_of(graph))
    }

    fn write_symmetry(&self, _: &checked::Cram, graph: &checked::Graph, out: &mut Vec<u8>) -> bool {
        write_turn(layers_of(graph), out)
    }

    fn write_lemma(
        &self,
        _rules: &checked::Cram,
        statement: &Statement<checked::Graph>,
        _memory: &mut (),
        out: &mut Vec<u8>,
    ) -> bool {
        write_pairing(
            statement,
            || self.lemma_bounds(&Graph::of(layers_of(&statement.position))),
            out,
        )
    }

    /// A sum deals with the last few moves as quickly.
    fn may_finish(&self, _graph: &checked::Graph, _goal: Goal) -> bool {
        false
    }
}

fn cells_of(field: &checked::Field) -> Figure<Field, 1> {
    Figure([Field(field.rows)])
}

fn layers_of(graph: &checked::Graph) -> Figure<Field, 2> {
    Figure([Field(graph.cells.rows), Field(graph.loops.rows)])
}

fn write_pairing<P>(
    statement: &Statement<P>,
    bounds: impl FnOnce() -> Known,
    out: &mut Vec<u8>,
) -> bool {
    let is_paired =
        (statement.goal, statement.verdict) == (Goal(0), Verdict::Lost) && bounds() == Known::LOST;
    out.extend(is_paired.then_some(HALF_TURN.byte()));
    is_paired
}

/// Appends the symmetry that gives the normal form, unless the figure has that form already.
fn write_turn<const LAYERS: usize>(figure: Figure<Field, LAYERS>, out: &mut Vec<u8>) -> bool {
    let (image, symmetry) = normal_form(figure);
    out.extend((image.figure != figure).then(|| symmetry.byte()));
    image.figure != figure
}

/// Lays the pieces out in order, each in its normal form, if they fit.
fn write_sorted_layout(
    rules: &checked::Rectangles,
    field: &checked::Field,
    out: &mut Vec<u8>,
) -> bool {
    let forms = rules.live_pieces(field).map(|piece| normal_form(cells_of(&piece)));
    let mut pieces: Vec<_> = forms.enumerate().collect();
    let with_gaps: usize = pieces.iter().map(|(_, (image, _))| image.size.columns + 1).sum();
    if with_gaps > LIMIT.columns + 1 {
        return false;
    }
    pieces.sort_by(|(_, (one, _)), (_, (other, _))| other.cmp(one));
    let layout: Vec<_> = pieces.iter().map(|&(index, (_, symmetry))| (index, symmetry)).collect();
    checked::Rectangles::write_rearrangement(&layout, out);
    true
}

/// One image for all the shifts and symmetries of a figure, and a symmetry that gives it.
fn normal_form<const LAYERS: usize>(
    figure: Figure<Field, LAYERS>,
) -> (Cropped<Field, LAYERS>, Symmetry) {
    let cropped = figure.cropped();
    let is_tall = cropped.size.rows > cropped.size.columns;
    match cropped.on_tiles() {
        Some(small) => least_image(small.cropped(), is_tall),
        None => least_image(cropped, is_tall),
    }
}

/// `is_tall` is said of the original, since `cropped` may have been transposed to fit a tile.
fn least_image<C: Cells, const LAYERS: usize>(
    cropped: Cropped<C, LAYERS>,
    is_tall: bool,
) -> (Cropped<Field, LAYERS>, Symmetry) {
    const UPRIGHT: [usize; 4] = [0, 1, 2, 3];
    // The checker transposes last, which exchanges the two reflections.
    const TRANSPOSED: [usize; 4] = [4, 6, 5, 7];
    let lying = cropped.lying();
    let images =
        |cropped: Cropped<C, LAYERS>, numbers| cropped.reflections().into_iter().zip(numbers);
    let is_square = lying.size.rows == lying.size.columns;
    let (least, number) = images(lying, if is_tall { TRANSPOSED } else { UPRIGHT })
        .chain(is_square.then(|| images(lying.transposed(), TRANSPOSED)).into_iter().flatten())
        .min()
        .unwrap_or((lying.figure, 0));
    (Cropped { size: lying.size, figure: least.map(C::widened) }, Symmetry::ALL[number])
}
