//! Boxes as the engines search it.

use std::ops::ControlFlow;

use perebor_game::{Engine, Gain, Game, Goal, Known, Scoring, Subsets, Value};

use super::board::BoxesBoard;
use super::edges::{Edges, single_bits};
use super::order::Weights;
use super::position::Position;

const MOST_ITEMS: u32 = 63;

pub(super) struct BoxesGame {
    pub(super) weights: &'static Weights,
}

impl Game for BoxesGame {
    type Board = BoxesBoard;
    type Position = Position;
    type Memory = ();

    #[inline]
    fn scoring(&self) -> Scoring {
        Scoring::Margin
    }

    fn key_space(&self) -> String {
        "boxes/v1".to_owned()
    }

    fn position(&self, board: &BoxesBoard) -> Position {
        Position::of(board.undrawn_edges().collect())
    }

    #[inline]
    fn children(
        &self,
        position: &Position,
        visit: &mut impl FnMut(Position, Gain) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        position.children(visit)
    }

    #[inline]
    fn write_key(&self, position: &Position, key: &mut Vec<u64>) {
        position.write_key(key);
    }

    fn read_key(&self, key: &[u64]) -> Position {
        Position::read_key(key)
    }

    #[inline]
    fn tier(&self, position: &Position) -> u32 {
        position.tier()
    }

    fn end_value(&self, position: &Position) -> Value {
        Value(position.bounds().low())
    }

    #[inline]
    fn bounds(&self, position: &Position) -> Known {
        position.bounds()
    }

    #[inline]
    fn effort(&self, position: &Position, goal: Goal) -> i64 {
        self.weights.effort(position, goal)
    }

    /// The bounds nearly always give the winner, so only a margin takes a search.
    fn best_engine(&self, _position: &Position, exact_value: bool) -> Engine {
        if exact_value { Engine::Pns } else { Engine::Dfs }
    }

    fn subsets(&self, whole: &Position) -> Option<Subsets> {
        let whole = swept_edges(whole)?;
        let prize = |cell| items_of(whole, whole.around(cell));
        Some(Subsets {
            items: whole.count(),
            moves: (0..whole.count()).map(|item| 1 << item).collect(),
            prizes: single_bits(whole.open_cells()).map(prize).collect(),
            end_value: Value(0),
        })
    }

    fn subset_index(&self, whole: &Position, position: &Position) -> Option<u64> {
        let whole = swept_edges(whole)?;
        position.find_in(whole).map(|copy| items_of(whole.cropped().edges, copy))
    }
}

fn swept_edges(whole: &Position) -> Option<Edges> {
    whole.literal.filter(|edges| edges.count() <= MOST_ITEMS)
}

/// The items of a dense sweep are the edges of `whole`, in the order of [`Edges::singles`].
#[inline]
fn items_of(whole: Edges, subset: Edges) -> u64 {
    let present = whole.singles().map(|edge| u64::from(subset.contains(edge)));
    present.enumerate().fold(0, |items, (item, bit)| items | bit << item)
}
