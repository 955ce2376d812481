//! The share of retrograde analysis in the conformance test.

use std::time::Duration;

use super::{Tables, merge, solve, values};
use crate::peers::{InProcess, Peers};
use crate::search::Tablebase;
use crate::storage::MemoryStorage;
use crate::{Board, Control, Game, Resources, Value};

/// Ranks, threads and memory.
const SETTINGS: [(usize, usize, u64); 4] =
    [(1, 1, 64 << 20), (1, 2, 256 << 10), (1, 8, 64 << 20), (3, 1, 256 << 10)];

/// Solves the last of the boards, as [`literal_values`](crate::conformance::literal_values) gives
/// them, and compares every value that the tables have.
///
/// # Panics
///
/// At the first disagreement, naming the position.
pub fn check<G: Game>(game: &G, solved: &[(G::Board, Value)]) {
    let (start, value) = solved.last().expect("the start is among the boards");
    let (root, setup) = (game.position(start), start.setup());
    let positions: Vec<_> = solved.iter().map(|(board, _)| game.position(board)).collect();
    let agrees = |found: Option<Value>, (board, value): &(G::Board, Value)| {
        assert!(
            found.is_none_or(|found| found == *value),
            "{}: {found:?}, not {value:?}",
            board.setup()
        );
    };
    let mut counts = Vec::new();
    for (ranks, threads, memory) in SETTINGS {
        let resources = Resources { threads, memory, checkpoint_every: Duration::from_secs(60) };
        let stores: Vec<_> = (0..ranks).map(|_| MemoryStorage::default()).collect();
        counts.extend(InProcess::run(ranks, |peers| {
            let (storage, control) = (&stores[peers.rank()], Control::default());
            let answer = solve(game, &root, storage, peers, &resources, &control);
            let answer = answer.unwrap_or_else(|error| panic!("{setup}: {error}"));
            assert_eq!(answer.value, *value, "{setup}: {ranks} ranks with {resources:?}");
            let found = values(game, &root, &positions, storage, peers, &resources, &control);
            let found = found.unwrap_or_else(|error| panic!("{setup}: {error}"));
            found.into_iter().zip(solved).for_each(|(found, truth)| agrees(found, truth));
            answer.positions
        }));
        for store in &stores[1..] {
            merge(store, &stores[0]).expect("the stores of one run agree");
        }
        if let Some(tables) =
            Tables::open(game, &stores[0], memory).expect("the manifests are sound")
        {
            positions
                .iter()
                .zip(solved)
                .for_each(|(at, truth)| agrees(tables.value(game, at), truth));
            assert_eq!(tables.failure(), None, "{setup}");
        }
    }
    assert!(counts.iter().all(|&count| count == counts[0]), "{setup}: the counts {counts:?} agree");
}
