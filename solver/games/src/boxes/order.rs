//! The order of moves.
//!
//! The player who moves last gains by cutting the core into pieces, so the features tell how near
//! it is to falling apart. Cuts are found through faces: a bridge has one face on both sides, and
//! two chains that part the same two faces are a cut together.

use perebor_game::Goal;
use serde::Deserialize;

use super::edges::{Edges, SIDE, closure, regions};
use super::position::Position;
use crate::common::weights::Fitted;

pub(super) static WEIGHTS: Fitted<Weights> =
    Fitted::new("PEREBOR_WEIGHTS_BOXES", include_str!("weights.json"));

/// What each feature of a move's result is worth to the player who moves last. `last_` weights
/// order that player's moves, and `other_` weights the opponent's.
#[derive(Debug, Deserialize)]
pub(super) struct Weights {
    last_slack: i64,
    last_bridges: i64,
    last_cuts: i64,
    last_odd: i64,
    last_edges: i64,
    last_squares: i64,
    last_loops: i64,
    last_links: i64,
    other_slack: i64,
    other_bridges: i64,
    other_cuts: i64,
    other_odd: i64,
    other_edges: i64,
    other_squares: i64,
    other_loops: i64,
    other_links: i64,
}

/// A corner of the grid is named by the cell above and to the left of it. Those of the last row
/// and column are outside the core, and rotation makes them serve for the first too.
const BORDER: u64 = 0xff80_8080_8080_8080;
const ROW: u32 = SIDE as u32;

/// The edges that part a set of corners from the rest.
#[inline]
fn rim(face: u64) -> Edges {
    Edges { across: face ^ face.rotate_left(ROW), down: face ^ face.rotate_left(1) }
}

/// Adds the corners that no edge of the core parts from these.
#[inline]
fn widen(core: Edges, face: u64) -> u64 {
    face | face.rotate_left(ROW) & !core.across
        | (face & !core.across).rotate_right(ROW)
        | face.rotate_left(1) & !core.down
        | (face & !core.down).rotate_right(1)
}

impl Weights {
    /// `goal` is that of the player to move, and the opponent tries the least effort first.
    #[inline]
    pub(super) fn effort(&self, position: &Position, goal: Goal) -> i64 {
        let (core, is_last_to_move) = (position.core, position.moves_last());
        let tolerated_lead = if is_last_to_move { goal.0 - 1 } else { -goal.0 };
        let slack = (i64::from(tolerated_lead) - i64::from(position.lead().least)) / 2;

        let junctions = core.junctions();
        let chains = |edges: Edges| {
            let inner_cells = edges.open_cells() & !edges.leaves() & !junctions;
            i64::from(edges.count()) - i64::from(inner_cells.count_ones())
        };
        let outside = closure(BORDER, |face| widen(core, face));
        let (mut bridges, mut cuts, mut loops) = (core.without(rim(outside)), 0, 0);
        for face in regions(!outside, |face| widen(core, face)).map(rim) {
            bridges = bridges.without(face);
            cuts += (chains(face.shared(rim(outside))) - 1).max(0);
            loops += i64::from((face.open_cells() & junctions).count_ones() <= 2);
        }
        let squares = core.across & core.across >> SIDE & core.down & core.down >> 1;
        let (bridges, squares) = (chains(bridges), i64::from(squares.count_ones()));
        let (edges, links) = (i64::from(core.count()), i64::from(core.between(junctions).count()));

        if is_last_to_move {
            self.other_slack * slack
                + self.other_bridges * bridges
                + self.other_cuts * cuts
                + self.other_odd * (edges % 2)
                + self.other_edges * edges
                + self.other_squares * squares
                + self.other_loops * loops
                + self.other_links * links
        } else {
            -(self.last_slack * slack
                + self.last_bridges * bridges
                + self.last_cuts * cuts
                + self.last_odd * (edges % 2)
                + self.last_edges * edges
                + self.last_squares * squares
                + self.last_loops * loops
                + self.last_links * links)
        }
    }
}
