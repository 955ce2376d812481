//! Boxes as the engines search it. A position is just its undrawn edges.

use std::ops::{ControlFlow, RangeInclusive};

use perebor_game::{Engine, Gain, Game, Goal, Known, Scoring, Subsets, Value};

use super::board::BoxesBoard;
use super::edges::{Edges, single_bits};

const MOST_ITEMS: u32 = 63;
/// With fewer edges a search takes no time, and with more the table outgrows most disks.
const SWEPT_EDGES: RangeInclusive<u32> = 18..=34;

pub(super) struct BoxesGame;

impl Game for BoxesGame {
    type Board = BoxesBoard;
    type Position = Edges;
    type Memory = ();

    #[inline]
    fn scoring(&self) -> Scoring {
        Scoring::Margin
    }

    fn key_space(&self) -> String {
        "boxes/v1".to_owned()
    }

    fn position(&self, board: &BoxesBoard) -> Edges {
        board.undrawn_edges().collect()
    }

    #[inline]
    fn children(
        &self,
        edges: &Edges,
        visit: &mut impl FnMut(Edges, Gain) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let ripe = edges.ripe_cells();
        edges.singles().try_for_each(|edge| {
            visit(edges.without(edge), Gain((edge.open_cells() & ripe).count_ones() as i16))
        })
    }

    /// The two bitboards, which share one word if four rows hold them.
    #[inline]
    fn write_key(&self, edges: &Edges, key: &mut Vec<u64>) {
        let (Edges { across, down }, _) = edges.canonical();
        if (across | down) >> 32 == 0 {
            key.push(down << 32 | across);
        } else {
            key.extend([across, down]);
        }
    }

    fn read_key(&self, key: &[u64]) -> Edges {
        match *key {
            [across, down] => Edges { across, down },
            _ => Edges { across: key[0] & 0xffff_ffff, down: key[0] >> 32 },
        }
    }

    #[inline]
    fn tier(&self, edges: &Edges) -> u32 {
        edges.count()
    }

    /// Every open cell goes to somebody, a move scores at most two, and the last scores two.
    #[inline]
    fn bounds(&self, edges: &Edges) -> Known {
        let (moves, cells) = (edges.count() as i16, edges.open_cells().count_ones() as i16);
        if moves == 0 {
            return Known::exactly(Value(0));
        }
        let (left_to_mover, left_to_other) =
            if moves % 2 == 1 { (cells, cells - 2) } else { (cells - 2, cells) };
        let mover_at_most = left_to_mover.min(2 * (moves - moves / 2));
        let other_at_most = left_to_other.min(2 * (moves / 2));
        Known::between(cells - 2 * other_at_most, 2 * mover_at_most - cells)
    }

    /// The further the opponent's goal lies beyond what they can score at once, the better.
    /// A position with a centre of symmetry comes first, since mirrored answers are few.
    #[inline]
    fn effort(&self, edges: &Edges, goal: Goal) -> i64 {
        const POINT: i64 = 20;
        let ripe = edges.ripe_cells();
        let at_once = i64::from(ripe != 0) + i64::from(edges.between(ripe).count() > 0);
        let mirrored = 3 * i64::from(edges.cropped().has_a_centre());
        POINT * (at_once - i64::from(goal.0) - mirrored) + i64::from(ripe.count_ones())
    }

    /// The sweep visits every subset once, while a search asks one question after another.
    fn best_engine(&self, edges: &Edges, exact_value: bool) -> Engine {
        if exact_value && SWEPT_EDGES.contains(&edges.count()) {
            Engine::Retro
        } else {
            Engine::Dfs
        }
    }

    fn subsets(&self, whole: &Edges) -> Option<Subsets> {
        let items = Some(whole.count()).filter(|&items| items <= MOST_ITEMS)?;
        let prize = |cell| items_of(*whole, whole.around(cell));
        Some(Subsets {
            items,
            moves: (0..items).map(|item| 1 << item).collect(),
            prizes: single_bits(whole.open_cells()).map(prize).collect(),
            end_value: Value(0),
        })
    }

    fn subset_index(&self, whole: &Edges, edges: &Edges) -> Option<u64> {
        let whole = Some(whole.cropped()).filter(|_| whole.count() <= MOST_ITEMS)?;
        whole.find_copy(edges.cropped()).map(|copy| items_of(whole.edges, copy))
    }
}

/// The items of a dense sweep are the edges of `whole`, in the order of [`Edges::singles`].
#[inline]
fn items_of(whole: Edges, subset: Edges) -> u64 {
    let present = whole.singles().map(|edge| u64::from(subset.contains(edge)));
    present.enumerate().fold(0, |items, (item, bit)| items | bit << item)
}
