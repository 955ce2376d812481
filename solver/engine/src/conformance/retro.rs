//! The share of retrograde analysis in the conformance test.

use std::time::Duration;

use perebor_game::{Board, Game, Value};

use crate::MaybeOwned::Borrowed;
use crate::peers::{InProcess, Peers};
use crate::retro::{Tablebases, merge, open_parts, solve};
use crate::search::Tablebase;
use crate::storage::MemoryStorage;
use crate::{Control, Resources};

/// Ranks, threads and memory.
const SETTINGS: [(usize, usize, u64); 4] =
    [(1, 1, 64 << 20), (1, 2, 256 << 10), (1, 8, 64 << 20), (3, 1, 256 << 10)];

/// Solves the last of the boards, as [`literal_values`](crate::conformance::literal_values) gives
/// them, and compares every value that the tablebases have.
///
/// # Panics
///
/// At the first disagreement, naming the position.
pub fn check<G: Game>(game: &G, solved: &[(G::Board, Value)]) {
    let (start, value) = solved.last().expect("the start is among the boards");
    let (root, setup) = (game.position(start), start.setup());
    let mut counts = Vec::new();
    for (ranks, threads, memory) in SETTINGS {
        let resources = Resources { threads, memory, checkpoint_every: Duration::from_secs(60) };
        let stores: Vec<_> = (0..ranks).map(|_| MemoryStorage::default()).collect();
        counts.extend(InProcess::run(ranks, |peers| {
            let (storage, control) = (&stores[peers.rank()], Control::default());
            let answer = solve(game, &root, storage, peers, &resources, &control);
            let answer = answer.unwrap_or_else(|error| panic!("{setup}: {error}"));
            assert_eq!(answer.value, *value, "{setup}: {ranks} ranks with {resources:?}");
            answer.positions
        }));
        for store in &stores[1..] {
            merge(store, &stores[0]).expect("the stores of one run agree");
        }
        let tablebases =
            Tablebases::open(game, Borrowed(&stores[0]), memory).expect("the manifests are sound");
        let Some(tablebases) = tablebases else { continue };
        for (board, value) in solved {
            let mut sum = Some(0);
            let plain = open_parts(game, &game.position(board), &mut |part| {
                sum = sum.zip(tablebases.value(game, part)).map(|(sum, part)| sum ^ part.0);
            });
            // A game's reductions may keep a board out of the tablebase, but never the start.
            let found = sum.map(|sum| Value(sum ^ plain.0));
            let is_right = found == Some(*value) || found.is_none() && board != start;
            assert!(is_right, "{}: the table has {found:?}, not {value:?}", board.setup());
        }
        assert_eq!(tablebases.failure(), None, "{setup}");
    }
    assert!(counts.iter().all(|&count| count == counts[0]), "{setup}: the counts {counts:?} agree");
}
