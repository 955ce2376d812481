//! Cram under normal play, where thin places turn into loops.
//!
//! A figure here has two layers: the free cells, and those with a loop, which a move may take
//! alone. `docs/lemmas/cram.md` proves the reduction. The leaf and twin rules are known from
//! Piotr Beling's solver.

mod graph;
mod order;

use std::ops::ControlFlow;

use perebor_game::input::InputError;
use perebor_game::{Gain, Game, Goal, Known, Scoring, Subsets, Value};

pub(super) use self::graph::Graph;
use self::graph::{Form, with_graph};
use self::order::{WEIGHTS, Weights};
use super::board::RectanglesBoard;
use super::cells::Cells;
use super::field::Field;
use super::figure::Figure;
use super::position::{Position, with_figure};
use super::{Shapes, keys, pairing, subsets};

pub(super) struct CramGame {
    weights: Weights,
}

impl CramGame {
    pub(super) fn new() -> Result<Self, InputError> {
        Ok(Self { weights: *WEIGHTS.get()? })
    }
}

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
fn children<C: Form>(
    figure: Figure<C, 2>,
    visit: &mut impl FnMut(Graph, Gain) -> ControlFlow<()>,
) -> ControlFlow<()> {
    for rank in order::ranked_moves(figure) {
        for (shape, mut corners) in rank.into_iter().enumerate() {
            while !corners.is_empty() {
                let corner = corners.first();
                corners = corners ^ corner;
                let other = [corner.down(), corner.right(), corner][shape];
                visit(C::graph(figure.within(figure.cells() ^ (corner | other))), Gain::NONE)?;
            }
        }
    }
    ControlFlow::Continue(())
}

#[inline]
fn split<C: Form>(figure: Figure<C, 2>, visit: &mut impl FnMut(Graph)) -> Value {
    let (figure, heap) = reduced(figure);
    figure.unpaired_pieces(|piece| visit(C::graph(piece)));
    heap
}

/// The form that the dense sweep works with.
fn general(graph: &Graph) -> Position<2> {
    match graph {
        Graph::Larger(position) => position.clone(),
        _ => with_graph!(graph, |figure| figure.into()),
    }
}

impl Game for CramGame {
    type Board = RectanglesBoard;
    type Position = Graph;
    type Memory = ();

    #[inline]
    fn scoring(&self) -> Scoring {
        Scoring::Grundy
    }

    fn key_space(&self) -> String {
        "cram/v2/normal".to_owned()
    }

    fn position(&self, board: &RectanglesBoard) -> Graph {
        Graph::of(Figure([Field(board.free).live(Shapes::Dominoes), Field::EMPTY]))
    }

    #[inline]
    fn children(
        &self,
        position: &Graph,
        visit: &mut impl FnMut(Graph, Gain) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        with_graph!(position, |figure| children(figure, visit))
    }

    #[inline]
    fn write_key(&self, position: &Graph, key: &mut Vec<u64>) {
        with_graph!(position, |figure| keys::write_whole(figure, key));
    }

    fn read_key(&self, key: &[u64]) -> Graph {
        Graph::of(keys::read(key))
    }

    #[inline]
    fn tier(&self, position: &Graph) -> u32 {
        with_graph!(position, |figure| figure.cells().count())
    }

    #[inline]
    fn split(&self, position: &Graph, visit: &mut impl FnMut(Graph)) -> Option<Value> {
        Some(with_graph!(position, |figure| split(figure, visit)))
    }

    #[inline]
    fn lemma_bounds(&self, position: &Graph) -> Known {
        with_graph!(position, |figure| pairing::bounds(figure, Shapes::Dominoes))
    }

    #[inline]
    fn effort(&self, position: &Graph, goal: Goal) -> i64 {
        with_graph!(position, |figure| self.weights.effort(figure, goal))
    }

    #[inline]
    fn adjust_effort(&self, effort: i64, known: Known, goal: Goal) -> i64 {
        self.weights.adjusted(effort, known, goal)
    }

    #[inline]
    fn heap_bytes(&self, position: &Graph) -> usize {
        if let Graph::Larger(position) = position { position.heap_bytes() } else { 0 }
    }

    fn subsets(&self, whole: &Graph) -> Option<Subsets> {
        with_figure!(&general(whole), |Figure([cells, loops])| subsets::of(
            cells,
            Shapes::Dominoes,
            loops,
            Value::LOSS
        ))
    }

    fn subset_index(&self, whole: &Graph, position: &Graph) -> Option<u64> {
        subsets::index(&general(whole), &general(position))
    }
}
