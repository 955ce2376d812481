//! A layer so large that each shard has several blocks, in far less memory than it takes.

use std::ops::ControlFlow;

use perebor_engine::MaybeOwned::Borrowed;
use perebor_engine::peers::{InProcess, Peers};
use perebor_engine::retro::{self, Tablebases};
use perebor_engine::search::Tablebase;
use perebor_engine::{Control, Resources};
use perebor_game::{Gain, Game, Scoring, Value};

use crate::flaky::Flaky;
use crate::run::{ROOMY, merged};
use crate::toy::Items;

const BRANCHES: u64 = 1100;
const LEAVES: u64 = BRANCHES * BRANCHES;
const ROOT: u64 = LEAVES + BRANCHES;

/// A tree of two levels. The leaves come first, then the branches, and then the root.
struct Tree;

fn children(node: u64) -> std::ops::Range<u64> {
    match node {
        ROOT => LEAVES..ROOT,
        LEAVES.. => (node - LEAVES) * BRANCHES..(node - LEAVES + 1) * BRANCHES,
        _ => 0..0,
    }
}

fn value(node: u64) -> Value {
    let best = children(node).map(|child| -value(child).0).max();
    Value(best.unwrap_or((node * node % 30_011) as i16))
}

impl Game for Tree {
    type Board = Items;
    type Position = u64;
    type Memory = ();

    fn scoring(&self) -> Scoring {
        Scoring::Margin
    }

    fn key_space(&self) -> String {
        "tree/v1".into()
    }

    fn position(&self, board: &Items) -> u64 {
        board.set
    }

    fn children(
        &self,
        &node: &u64,
        visit: &mut impl FnMut(u64, Gain) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        children(node).try_for_each(|child| visit(child, Gain::NONE))
    }

    fn write_key(&self, &node: &u64, key: &mut Vec<u64>) {
        key.push(node);
    }

    fn read_key(&self, key: &[u64]) -> u64 {
        key[0]
    }

    fn tier(&self, &node: &u64) -> u32 {
        u32::from(node >= LEAVES) + u32::from(node == ROOT)
    }

    fn end_value(&self, &leaf: &u64) -> Value {
        value(leaf)
    }
}

#[test]
#[ignore = "slow"]
fn a_layer_of_a_million_positions_is_solved_out_of_core() {
    let (stores, resources) =
        (Flaky::several(2), Resources { memory: 2 << 20, threads: 2, ..ROOMY });
    InProcess::run(2, |peers| {
        let (store, control) = (&stores[peers.rank()], Control::default());
        let solved = retro::solve(&Tree, &ROOT, store, peers, &resources, &control).unwrap();
        assert_eq!((solved.value, solved.positions), (value(ROOT), ROOT + 1));
    });
    let store = merged(&stores);
    assert!(store.blobs().len() > 2 * 512);
    let tables = Tablebases::open(&Tree, Borrowed(&store), 1 << 30).unwrap().unwrap();
    assert!((0..ROOT).all(|node| tables.value(&Tree, &node) == Some(value(node))));
}
