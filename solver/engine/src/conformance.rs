//! One test for every game: the reduced rules and the engines must agree with the literal rules.
//!
//! Give it small starts, since it visits every position that can be reached from them.

use std::collections::HashMap;
use std::ops::ControlFlow;

use perebor_check::{Goal, Scoring, Setup};
use perebor_game::{Board, Certify, Family, Gain, Game, Value, Visitor};

use crate::Control;
use crate::search::{Method, Search, Searcher};
use crate::table::Facts;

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

/// Tests a game on every position that can be reached from a start.
///
/// # Panics
///
/// At the first disagreement, naming the position.
pub fn check<F: Family>(setup: &Setup) {
    F::open(setup, Conformance::<F>(std::marker::PhantomData))
        .unwrap_or_else(|error| panic!("{setup}: {error}"));
}

/// The values of a board and all that can be reached from it, by the literal rules alone.
/// Children come before their parents.
pub fn literal_values<B: Board>(board: &B, scoring: Scoring) -> Vec<(B, Value)> {
    fn solve<B: Board>(
        board: &B,
        scoring: Scoring,
        seen: &mut HashMap<B, Value>,
        all: &mut Vec<(B, Value)>,
    ) -> Value {
        if let Some(&value) = seen.get(board) {
            return value;
        }
        let moves: Vec<_> = board
            .all_moves()
            .iter()
            .map(|step| (solve(&step.next, scoring, seen, all), step.gain))
            .collect();
        let value = value_from_children(&moves, scoring).unwrap_or_else(|| board.end_value());
        seen.insert(board.clone(), value);
        all.push((board.clone(), value));
        value
    }
    let mut all = Vec::new();
    solve(board, scoring, &mut HashMap::new(), &mut all);
    all
}

fn value_from_children(children: &[(Value, Gain)], scoring: Scoring) -> Option<Value> {
    let occurs = |value| children.iter().any(|&(child, _)| child == Value(value));
    let best = children.iter().map(|(child, gain)| gain.0 - child.0).max()?;
    Some(Value(match scoring {
        Scoring::Grundy => (0..i16::MAX).find(|&value| !occurs(value))?,
        Scoring::WinLoss => occurs(0).into(),
        Scoring::Margin | Scoring::Race => best,
    }))
}

struct Conformance<F>(std::marker::PhantomData<F>);

impl<F: Family> Visitor for Conformance<F> {
    type Output = ();

    fn visit<G: Certify>(self, game: G, start: G::Board) {
        let solved = literal_values(&start, game.scoring());
        let mut plain = PlainSolver { game: &game, values: HashMap::new() };
        for (board, value) in &solved {
            check_text::<F, _>(board);
            check_reductions(&mut plain, board, *value);
        }
        for method in METHODS {
            with_search(&game, ROOMY_TABLE, method, |search| {
                let mut searcher = search.searcher();
                // Parents first, so that the search has to go deep.
                solved
                    .iter()
                    .rev()
                    .for_each(|(board, value)| check_search(&mut searcher, board, *value));
            });
        }
        for (board, value) in solved.iter().rev().step_by(solved.len().div_ceil(SAMPLED_POSITIONS))
        {
            check_teams(&game, board, *value);
        }
        crate::retro::check(&game, &solved);
        crate::proof::check(&game, &solved);
    }
}

fn check_text<F: Family, B: Board>(board: &B) {
    struct Reopen;
    impl Visitor for Reopen {
        type Output = (Setup, Vec<String>);
        fn visit<G: Certify>(self, _: G, board: G::Board) -> Self::Output {
            (board.setup(), move_names(&board))
        }
    }
    fn move_names(board: &impl Board) -> Vec<String> {
        board.all_moves().into_iter().map(|step| step.name).collect()
    }
    let (setup, mut names) = (board.setup(), move_names(board));
    assert_eq!(
        F::open(&setup, Reopen),
        Ok((setup.clone(), names.clone())),
        "{setup}: text round-trips"
    );
    names.sort();
    assert!(names.windows(2).all(|pair| pair[0] != pair[1]), "{setup}: moves have different names");
}

fn check_reductions<G: Game>(plain: &mut PlainSolver<G>, board: &G::Board, value: Value) {
    let (game, setup) = (plain.game, board.setup());
    let position = game.position(board);
    assert_eq!(plain.value(&position), value, "{setup}: the reduced rules give the literal value");
    let canonical_parts = |board: &G::Board| {
        let mut keys: Vec<_> = parts(game, &game.position(board))
            .0
            .iter()
            .map(|part| key_of(game, part, G::write_canonical_key))
            .collect();
        keys.sort();
        keys
    };
    for image in board.symmetries() {
        assert_eq!(
            canonical_parts(&image),
            canonical_parts(board),
            "{setup} and {}: one canonical key",
            image.setup()
        );
    }
}

fn parts<G: Game>(game: &G, position: &G::Position) -> (Vec<G::Position>, Value) {
    let mut parts = Vec::new();
    let heap = (game.scoring() == Scoring::Grundy)
        .then(|| game.split(position, &mut |part| parts.push(part)));
    heap.flatten().map_or_else(|| (vec![position.clone()], Value(0)), |heap| (parts, heap))
}

fn key_of<G: Game>(
    game: &G,
    position: &G::Position,
    write: fn(&G, &G::Position, &mut Vec<u64>),
) -> Vec<u64> {
    let mut key = Vec::new();
    write(game, position, &mut key);
    assert!(!key.is_empty(), "a key has at least one word");
    key
}

/// Solves by `children` and `split` alone, always from decoded keys, and tests the rest on the way.
struct PlainSolver<'a, G> {
    game: &'a G,
    values: HashMap<Vec<u64>, Value>,
}

impl<G: Game> PlainSolver<'_, G> {
    fn value(&mut self, position: &G::Position) -> Value {
        let game = self.game;
        let (parts, heap) = parts(game, position);
        parts.iter().fold(heap, |total, part| {
            assert!(game.tier(part) <= game.tier(position), "a part's tier is at most the whole's");
            let value = self.keyed_value(part, G::write_key);
            assert_eq!(
                self.keyed_value(part, G::write_canonical_key),
                value,
                "both keys keep the value"
            );
            self.check_placed_key(part, value);
            assert!(
                game.bounds(part).allows(value),
                "the bounds hold for the key {:x?}",
                key_of(game, part, G::write_key)
            );
            Value(total.0 ^ value.0)
        })
    }

    fn check_placed_key(&mut self, part: &G::Position, value: Value) {
        let mut key = Vec::new();
        self.game.write_placed_key(part, &mut key);
        if !key.is_empty() {
            let placed = self.game.read_key(&key);
            let placed_value = self.keyed_value(&placed, G::write_key);
            assert_eq!(placed_value, value, "the placed key {key:x?} keeps the value");
        }
    }

    fn keyed_value(
        &mut self,
        part: &G::Position,
        write: fn(&G, &G::Position, &mut Vec<u64>),
    ) -> Value {
        let game = self.game;
        let key = key_of(game, part, write);
        let decoded = game.read_key(&key);
        assert_eq!(game.tier(&decoded), game.tier(part), "the key {key:x?} keeps the tier");
        if let Some(&value) = self.values.get(&key) {
            return value;
        }
        let mut children = Vec::new();
        let _ = game.children(&decoded, &mut |child, gain| {
            assert!(
                game.tier(&child) < game.tier(&decoded),
                "every move from {key:x?} lowers the tier"
            );
            children.push((self.value(&child), gain));
            ControlFlow::Continue(())
        });
        let value = value_from_children(&children, game.scoring())
            .unwrap_or_else(|| game.end_value(&decoded));
        self.values.insert(key, value);
        value
    }
}

fn with_search<G: Game>(game: &G, table_bytes: u64, method: Method, work: impl FnOnce(&Search<G>)) {
    let facts = Facts::new(table_bytes, game.key_words()).expect("the test's table is small");
    work(&Search::new(game, &facts, &Control::default(), method));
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
