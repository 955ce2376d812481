//! Both searches against the literal values, on threads and with a table that evicts.

use perebor_game::{Board, Game, Goal, Scoring, Value};

use crate::Control;
use crate::search::{Method, Search, Searcher};
use crate::table::TranspositionTable;

const ROOMY_TABLE: u64 = 32 << 20;
/// A few buckets, which evict all the time.
const TINY_TABLE: u64 = 4 << 10;
/// How many positions, spread over the game, every engine is run on from scratch.
const SAMPLED_POSITIONS: usize = 3;
/// Leaves of no nodes make even the smallest case a true proof-number search.
const METHODS: [Method; 3] = [
    Method::DepthFirst,
    Method::ProofNumber { leaf_nodes: 0 },
    Method::ProofNumber { leaf_nodes: 20 },
];

pub(super) fn check<G: Game>(game: &G, solved: &[(G::Board, Value)]) {
    for method in METHODS {
        with_search(game, ROOMY_TABLE, method, |search| {
            let mut searcher = search.searcher();
            // Parents first, so that the search has to go deep.
            solved
                .iter()
                .rev()
                .for_each(|(board, value)| check_search(&mut searcher, board, *value));
        });
    }
    for (board, value) in solved.iter().rev().step_by(solved.len().div_ceil(SAMPLED_POSITIONS)) {
        check_teams(game, board, *value);
    }
}

fn with_search<G: Game>(game: &G, table_bytes: u64, method: Method, work: impl FnOnce(&Search<G>)) {
    let table =
        TranspositionTable::new(table_bytes, game.key_words()).expect("the test's table is small");
    work(&Search::new(game, &table, &Control::default(), method));
    assert_eq!(table.dropped_keys(), 0, "the table takes every key");
}

fn goals_around(value: Value, scoring: Scoring) -> Vec<Goal> {
    match scoring {
        Scoring::WinLoss => vec![Goal(0)],
        Scoring::Grundy => vec![Goal(value.0 + 1), Goal(value.0), Goal(0)],
        Scoring::Margin | Scoring::Race => vec![Goal(1), Goal(value.0 + 1), Goal(value.0)],
    }
}

fn check_search<G: Game>(searcher: &mut Searcher<G>, board: &G::Board, value: Value) {
    let (game, scoring) = (searcher.game(), searcher.game().scoring());
    let position = game.position(board);
    for goal in goals_around(value, scoring) {
        assert_eq!(
            searcher.wins(&position, goal),
            Ok(value.reaches(goal, scoring)),
            "{}: {goal:?}",
            board.setup()
        );
    }
    assert_eq!(searcher.value(&position), Ok(value), "{}: the searched value", board.setup());
}

fn check_teams<G: Game>(game: &G, board: &G::Board, value: Value) {
    let position = game.position(board);
    for method in METHODS {
        for (threads, table_bytes) in
            [(1, TINY_TABLE), (2, ROOMY_TABLE), (2, TINY_TABLE), (8, ROOMY_TABLE), (8, TINY_TABLE)]
        {
            with_search(game, table_bytes, method, |search| {
                let found = search.team(threads).ask(None, |searcher| searcher.value(&position));
                assert_eq!(
                    found,
                    Ok(value),
                    "{}: {method:?} on {threads} threads in {table_bytes} bytes",
                    board.setup()
                );
            });
        }
    }
}
