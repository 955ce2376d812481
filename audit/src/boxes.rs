//! The booklet's two mirrors for boxes. Its figure is lost, and 5x5 is a reconstruction.

use perebor_solver::input::{Size, cell_name};

use crate::rules::{LiteralRules, against_all, ones};
use crate::{Claim, Counterexample, Source};

const SIDE: usize = 5;
const RANGE: &str = "5x5, a reconstruction of the booklet's board";

pub(crate) const CLAIMS: &[Claim] = &[
    Claim {
        game: "boxes",
        source: Source::Booklet,
        statement: "By the half-turn mirror the second player always wins by exactly 1 cell",
        range: RANGE,
        test: || mirror(SIDE, |cell, side| side * side - 1 - cell, 1),
    },
    Claim {
        game: "boxes",
        source: Source::Booklet,
        statement: "By the mirror in a diagonal the second player always wins by exactly 5 cells",
        range: RANGE,
        test: || mirror(SIDE, |cell, side| cell % side * side + cell / side, 5),
    },
];

/// A move is an index into `edges`.
struct BoxesRules {
    side: usize,
    /// The two cells of each inner edge.
    edges: Vec<[usize; 2]>,
    edges_of_cell: Vec<u64>,
    claimed_lead: i8,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    undrawn: u64,
    /// The cells of the player who has just moved, less the other's.
    lead: i8,
}

impl LiteralRules for BoxesRules {
    type State = State;
    type Move = usize;

    fn size(&self) -> String {
        Size::square(self.side).to_string()
    }

    fn moves(&self, state: State) -> Vec<usize> {
        ones(state.undrawn).collect()
    }

    fn allows(&self, state: State, edge: usize) -> bool {
        state.undrawn >> edge & 1 == 1
    }

    fn play(&self, state: State, edge: usize) -> State {
        let undrawn = state.undrawn ^ 1 << edge;
        let closed = self.edges[edge]
            .iter()
            .filter(|&&cell| self.edges_of_cell[cell] & undrawn == 0)
            .count();
        State { undrawn, lead: closed as i8 - state.lead }
    }

    fn name(&self, edge: usize) -> String {
        self.edges[edge]
            .map(|cell| cell_name(Size::square(self.side), cell / self.side, cell % self.side))
            .join("-")
    }

    fn flaw_at_end(&self, state: State) -> Option<String> {
        (state.lead != self.claimed_lead)
            .then(|| format!("the second player ends {} ahead", state.lead))
    }
}

fn mirror(
    side: usize,
    image: fn(usize, usize) -> usize,
    claimed_lead: i8,
) -> Result<(), Counterexample> {
    let cells = 0..side * side;
    let across = cells.clone().filter(|cell| (cell + 1) % side != 0).map(|cell| [cell, cell + 1]);
    let edges: Vec<[usize; 2]> =
        across.chain((side..side * side).map(|cell| [cell - side, cell])).collect();
    let touching = |cell| {
        edges
            .iter()
            .enumerate()
            .filter(|(_, edge)| edge.contains(&cell))
            .map(|(index, _)| 1 << index)
            .sum()
    };
    let edges_of_cell: Vec<u64> = cells.map(touching).collect();
    let rules = BoxesRules { side, edges, edges_of_cell, claimed_lead };
    against_all(&rules, State { undrawn: (1 << rules.edges.len()) - 1, lead: 0 }, |_, last| {
        let [one, other] = rules.edges[last].map(|cell| rules.edges_of_cell[image(cell, side)]);
        ones(one & other).collect()
    })
}

#[test]
fn a_wrong_margin_is_noticed() {
    let half_turn = |cell, side| side * side - 1 - cell;
    assert_eq!(mirror(3, half_turn, 1), Ok(()));
    assert_eq!(mirror(3, half_turn, 3).unwrap_err().reason, "the second player ends 1 ahead");
}
