//! The order in which cram looks its moves up, and the order in which it searches them.

use perebor_game::input::Size;
use perebor_game::{Goal, Known, Value};
use serde::Deserialize;

use crate::common::weights::Fitted;
use crate::rectangles::cells::Cells;
use crate::rectangles::figure::Figure;

pub(super) static WEIGHTS: Fitted<Weights> =
    Fitted::new("PEREBOR_WEIGHTS_RECTANGLES", include_str!("../weights.json"));

/// Nearly all pieces have a value below this.
const USUAL_VALUES: i16 = 6;
const LARGEST_LOGARITHM: f32 = 44.0;

/// The first cells of the dominoes that stand, of those that lie, and of the loops.
type Moves<C> = [C; 3];

/// The moves in three ranks: those that both cut the piece locally and lie in its middle third,
/// those that do one of these, and the rest.
///
/// Four positions in five are won by a move whose result is known already. That is most often one
/// which leaves small pieces, and the moves after it are never made.
#[inline]
pub(super) fn ranked_moves<C: Cells>(Figure([cells, loops]): Figure<C, 2>) -> [Moves<C>; 3] {
    // The places that have a free cell on each side.
    let [right, left, below, above] = [cells.left(), cells.right(), cells.up(), cells.down()];
    // Those beside three free cells in a line, by which play can go round them.
    let [round_above, round_below] = [above, below].map(|side| side & side.left() & side.right());
    let [round_left, round_right] = [left, right].map(|side| side & side.up() & side.down());
    let all = [cells & below, cells & right, loops];
    let cutting = [
        ((left | left.up()) & (right | right.up())).without(round_above | round_below.up()),
        ((above | above.left()) & (below | below.left())).without(round_left | round_right.left()),
        (left & right).without(round_above | round_below)
            | (above & below).without(round_left | round_right),
    ];
    let middle = middle_third(cells);
    let rank = |pick: fn(C, C, C) -> C| [0, 1, 2].map(|at| pick(all[at], cutting[at], middle));
    [
        rank(|all, cutting, middle| all & cutting & middle),
        rank(|all, cutting, middle| all & (cutting ^ middle)),
        rank(|all, cutting, middle| all.without(cutting | middle)),
    ]
}

/// Of the bounding box, along its longer side.
#[inline]
fn middle_third<C: Cells>(cells: C) -> C {
    let ((top, left), Size { rows, columns }) = cells.frame();
    let (down, across) = if rows > columns { (rows / 3, 0) } else { (0, columns / 3) };
    C::block(Size::new(rows - 2 * down, columns - 2 * across)).placed((top + down, left + across))
}

/// Terms of the logarithm, to base 2, of a piece's effort: its work over its chance to be lost.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Weights {
    /// For each of these things that the piece has.
    domino: f32,
    plain_domino: f32,
    r#loop: f32,
    cell: f32,
    /// Cells with four neighbours, with one, with two at a right angle and with two in a line.
    inner: f32,
    leaf: f32,
    bend: f32,
    straight: f32,
    /// Free blocks of 2x2 and of 2x3.
    square: f32,
    oblong: f32,
    /// Cells that lie in no free 2x2 block, and loops that lie in one.
    thin_cell: f32,
    thick_loop: f32,
    /// The sides of the bounding box.
    short_side: f32,
    long_side: f32,
    /// Cells on the larger side of the most even cut that one domino crosses, or at most three do.
    beside_narrow_cut: f32,
    beside_wide_cut: f32,
    /// If the goal's parity differs from that of the moves in a game that leaves no cell.
    other_parity: f32,
    /// For each unit of the goal over 3.
    rare_goal: f32,
    /// For a piece that a half turn keeps, at a goal of 0 and at any other.
    centre_at_0: f32,
    centre: f32,
    /// For each usual value that is ruled out, and once more for the one that differs from the goal
    /// only in its lowest bit.
    ruled_out: f32,
    rival_ruled_out: f32,
    /// For each smaller value that is still open.
    open_below: f32,
}

impl Weights {
    #[inline]
    pub(super) fn effort<C: Cells>(&self, figure: Figure<C, 2>, Goal(goal): Goal) -> i64 {
        let Figure([cells, loops]) = figure;
        let [right, left, below, above] =
            [cells.left(), cells.right(), cells.up(), cells.down()].map(|moved| cells & moved);
        let (one_across, one_down) = (right ^ left, below ^ above);
        let (across, down) = (right & left, below & above);
        let (plain, squares, size) = (cells ^ loops, right & right.up(), cells.frame().1);
        let tops = squares | squares.right();
        let thick = tops | tops.down();
        let [beside_narrow_cut, beside_wide_cut] = beside_cuts(cells);
        let terms = [
            (self.domino, right.count() + below.count()),
            (self.plain_domino, plain.links()),
            (self.r#loop, loops.count()),
            (self.cell, cells.count()),
            (self.inner, (across & down).count()),
            (self.leaf, (one_across ^ one_down).without(across | down).count()),
            (self.bend, (one_across & one_down).count()),
            (self.straight, (across ^ down).without(one_across | one_down).count()),
            (self.square, squares.count()),
            (self.oblong, squares.links()),
            (self.thin_cell, cells.without(thick).count()),
            (self.thick_loop, (loops & thick).count()),
            (self.short_side, size.rows.min(size.columns) as u32),
            (self.long_side, size.rows.max(size.columns) as u32),
            (self.beside_narrow_cut, beside_narrow_cut),
            (self.beside_wide_cut, beside_wide_cut),
            (self.other_parity, (plain.count() / 2 + loops.count() + goal as u32) % 2),
            (self.rare_goal, (goal - 3).max(0) as u32),
            (if goal == 0 { self.centre_at_0 } else { self.centre }, figure.has_a_centre().into()),
        ];
        let logarithm: f32 = terms.iter().map(|&(weight, count)| weight * count as f32).sum();
        // Past the reach of any search it grows only in proportion, and so cannot overflow.
        let excess = (logarithm - LARGEST_LOGARITHM).max(0.0);
        (power_of_two(logarithm - excess) * (1.0 + excess / 8.0)) as i64
    }

    #[inline]
    pub(super) fn adjusted(&self, effort: i64, known: Known, Goal(goal): Goal) -> i64 {
        let open = (0..USUAL_VALUES)
            .fold(0_u32, |open, value| open | u32::from(known.allows(Value(value))) << value);
        let terms = [
            (self.ruled_out, USUAL_VALUES as u32 - open.count_ones()),
            (self.rival_ruled_out, (!known.allows(Value(goal ^ 1))).into()),
            (self.open_below, (open & ((1 << goal.min(USUAL_VALUES)) - 1)).count_ones()),
        ];
        let logarithm = terms.iter().map(|&(weight, count)| weight * count as f32).sum();
        (effort as f32 * power_of_two(logarithm)) as i64
    }
}

/// Exact at integers, and linear between them. Unlike the C library's, it is the same everywhere.
#[inline]
fn power_of_two(exponent: f32) -> f32 {
    f32::from_bits(((exponent + 127.0) * (1 << 23) as f32) as u32)
}

/// The cells on the larger side of the most even cut across the piece's length: of those that at
/// most one domino crosses, and of those that at most three do.
#[inline]
fn beside_cuts<C: Cells>(cells: C) -> [u32; 2] {
    let (corner, Size { rows, columns }) = cells.frame();
    let step = |set: C| if rows > columns { set.down() } else { set.right() };
    let first_line = if rows > columns { Size::new(1, columns) } else { Size::new(rows, 1) };
    let (mut line, total) = (C::block(first_line).placed(corner), cells.count());
    let (mut before, mut least) = (0, [total; 2]);
    for _ in 1..rows.max(columns) {
        before += (line & cells).count();
        let (crossing, larger) = ((step(line & cells) & cells).count(), before.max(total - before));
        for (least, most_crossing) in least.iter_mut().zip([1, 3]) {
            *least = (*least).min(if crossing <= most_crossing { larger } else { total });
        }
        line = step(line);
    }
    least
}
