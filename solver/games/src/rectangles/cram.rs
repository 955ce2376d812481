//! Cram under normal play, where thin places turn into loops.
//!
//! A figure here has two layers: the free cells, and those with a loop, which a move may take
//! alone. `docs/lemmas/cram.md` proves the reduction. The leaf and twin rules are known from
//! Piotr Beling's solver.

use std::ops::ControlFlow;

use perebor_game::{Gain, Game, Goal, Known, Scoring, Subsets, Value};

use super::board::RectanglesBoard;
use super::cells::Cells;
use super::field::Field;
use super::figure::Figure;
use super::position::{Position, with_figure};
use super::{Shapes, keys, order, subsets};

pub(super) struct CramGame;

/// A subset of `whole` which reduces to `part`, if one is found.
/// Each loop gets a leaf of its own, or else every cell that might be a twin beside it.
pub(super) fn source_of<C: Cells>(whole: Figure<C, 2>, part: Figure<C, 2>) -> Option<C> {
    let Figure([cells, loops]) = part;
    let spare = whole.cells().without(cells | (cells ^ loops).neighbours());
    let (mut source, mut leafless) = (cells, C::EMPTY);
    for cell in loops.without(whole.0[1]).cells().map(|at| C::corner().placed(at)) {
        let leaf = (spare & cell.neighbours()).without((source ^ cell).neighbours()).first();
        source = source | leaf;
        leafless = if leaf.is_empty() { leafless | cell } else { leafless };
    }
    let across = leafless.left() | leafless.right();
    source = source | spare & across & (leafless.up() | leafless.down());
    (reduced(whole.within(source)) == (part, Value(0))).then_some(source)
}

/// A smaller figure, and a nim heap that makes up the difference in value.
#[inline]
fn reduced<C: Cells>(Figure([cells, loops]): Figure<C, 2>) -> (Figure<C, 2>, Value) {
    let plain = cells ^ loops;
    // The plain cells that have a neighbour on each side.
    let [right, left, below, above] =
        [cells.left(), cells.right(), cells.up(), cells.down()].map(|moved| plain & moved);
    let (one_across, one_down) = (right ^ left, below ^ above);
    let leaves = (one_across ^ one_down).without(right & left | below & above);

    let bends = one_across & one_down;
    let (upper, lower) = (bends & below, (bends & above).up());
    let top_left = upper & right & (lower & left.up()).left();
    let top_right = upper & left & (lower & right.up()).right();
    let twins = top_left | top_right | (top_left.right() | top_right.left()).down();

    let gone = leaves | twins;
    let cells = cells ^ gone;
    let loops = loops | cells & gone.neighbours();
    let plain = cells ^ loops;
    let cells = loops | plain & plain.neighbours();
    let lone_loops = loops.without(cells.neighbours());
    let lone_dominoes = leaves & (leaves.left() | leaves.up());
    let heap = (lone_loops | lone_dominoes).count() % 2;
    (Figure([cells ^ lone_loops, loops ^ lone_loops]), Value(heap as i16))
}

#[inline]
fn children<C: Cells>(
    figure @ Figure([cells, loops]): Figure<C, 2>,
    visit: &mut impl FnMut(Position<2>, Gain) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let (across, down) = (cells & cells.left(), cells & cells.up());
    for (mut corners, shape) in [(down, 0), (across, 1), (loops, 2)] {
        while !corners.is_empty() {
            let corner = corners.first();
            corners = corners ^ corner;
            let other = [corner.down(), corner.right(), corner][shape];
            visit(figure.within(cells ^ (corner | other)).into(), Gain::NONE)?;
        }
    }
    ControlFlow::Continue(())
}

/// Moves count most. Cells with four neighbours stand for a piece that is slow to fall apart.
/// The weights are fitted to the nodes of 4x9, 5x7 and 3x12.
#[inline]
fn effort<C: Cells>(figure @ Figure([cells, loops]): Figure<C, 2>, goal: Goal) -> i64 {
    let inner = cells & cells.left() & cells.right() & cells.up() & cells.down();
    let squares = cells & cells.left() & cells.up() & cells.left().up();
    let (moves, size) = (cells.links() + loops.count(), cells.frame().1);
    let heap = if goal == Goal(0) { 5 } else { goal.0.min(8) as u32 };
    let relief = 4 * squares.count() + 2 * (size.rows + size.columns) as u32;
    let bulk = (3 * moves + 2 * inner.count() + heap).saturating_sub(relief).max(1);
    order::effort(bulk, goal, || figure.has_a_centre())
}

impl Game for CramGame {
    type Board = RectanglesBoard;
    type Position = Position<2>;
    type Memory = ();

    #[inline]
    fn scoring(&self) -> Scoring {
        Scoring::Grundy
    }

    fn key_space(&self) -> String {
        "cram/v2/normal".to_owned()
    }

    fn position(&self, board: &RectanglesBoard) -> Position<2> {
        Figure([Field(board.free).live(Shapes::Dominoes), Field::EMPTY]).into()
    }

    #[inline]
    fn children(
        &self,
        position: &Position<2>,
        visit: &mut impl FnMut(Position<2>, Gain) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        with_figure!(position, |figure| children(figure, visit))
    }

    #[inline]
    fn write_key(&self, position: &Position<2>, key: &mut Vec<u64>) {
        with_figure!(position, |figure| keys::write_whole(figure, key));
    }

    fn read_key(&self, key: &[u64]) -> Position<2> {
        keys::read(key)
    }

    #[inline]
    fn tier(&self, position: &Position<2>) -> u32 {
        with_figure!(position, |figure| figure.cells().count())
    }

    #[inline]
    fn split(&self, position: &Position<2>, visit: &mut impl FnMut(Position<2>)) -> Option<Value> {
        with_figure!(position, |figure| {
            let (figure, heap) = reduced(figure);
            figure.unpaired_pieces(|piece| visit(piece.into()));
            Some(heap)
        })
    }

    #[inline]
    fn effort(&self, position: &Position<2>, goal: Goal) -> i64 {
        with_figure!(position, |figure| effort(figure, goal))
    }

    #[inline]
    fn adjust_effort(&self, effort: i64, known: Known, goal: Goal) -> i64 {
        order::adjusted(effort, known, goal)
    }

    #[inline]
    fn heap_bytes(&self, position: &Position<2>) -> usize {
        position.heap_bytes()
    }

    fn subsets(&self, whole: &Position<2>) -> Option<Subsets> {
        with_figure!(whole, |Figure([cells, loops])| subsets::of(
            cells,
            Shapes::Dominoes,
            loops,
            Value::LOSS
        ))
    }

    fn subset_index(&self, whole: &Position<2>, position: &Position<2>) -> Option<u64> {
        subsets::index(whole, position)
    }
}
