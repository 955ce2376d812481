//! The reduced rules against the literal ones: keys, tiers, parts, bounds and symmetries.

use std::collections::HashMap;
use std::ops::ControlFlow;

use perebor_game::key::MAX_WORDS;
use perebor_game::{Board, Game, Scoring, Value};

use super::literal::value_from_children;

pub(super) fn check<G: Game>(game: &G, solved: &[(G::Board, Value)]) {
    assert_eq!(game.value_kind().scoring(), game.scoring(), "the kind of value has that scoring");
    let mut plain = PlainSolver { game, values: HashMap::new() };
    solved.iter().for_each(|(board, value)| check_reductions(&mut plain, board, *value));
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
    let words = key.len();
    assert!(words <= MAX_WORDS, "a key of {words} words is dropped: the most is {MAX_WORDS}");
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
                game.bounds(part).allows(value) && game.lemma_bounds(part).allows(value),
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
