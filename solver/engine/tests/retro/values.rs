//! Uninterrupted runs against the literal rules.

use std::collections::HashMap;

use perebor_engine::MaybeOwned::Borrowed;
use perebor_engine::peers::Alone;
use perebor_engine::retro::{self, Tablebases};
use perebor_engine::search::Tablebase;
use perebor_engine::{Control, Resources};
use perebor_game::{Certify, Family, Scoring, Setup, Value, Visitor};
use perebor_games::nim::Nim;

use crate::flaky::Flaky;
use crate::run::{ROOMY, assert_complete, finish, merged};
use crate::toy::{FORMS, Form, Toy};

#[test]
fn every_scoring_is_right_on_any_ranks_threads_and_memory() {
    for scoring in [Scoring::Grundy, Scoring::WinLoss, Scoring::Margin, Scoring::Race] {
        for (form, items) in [(Form::Layered, 11), (Form::Dense, 3), (Form::Dense, 13)] {
            let toy = Toy::new(items, scoring, form);
            let truth = toy.literal_values();
            let by_set: HashMap<_, _> =
                truth.iter().map(|(board, value)| (board.set, *value)).collect();
            let children: Vec<_> =
                toy.moves(toy.root()).map(|(set, gain)| (by_set[&set], gain)).collect();
            for (ranks, threads, memory) in [
                (1, 1, 64 << 20),
                (1, 2, 96 << 10),
                (1, 8, 1 << 20),
                (2, 2, 1 << 20),
                (3, 1, 256 << 10),
                (5, 1, 1 << 20),
            ] {
                let stores = Flaky::several(ranks);
                let (solved, _) = finish(&toy, &stores, Resources { threads, memory, ..ROOMY });
                assert_eq!((solved.value, solved.positions), (by_set[&toy.root()], 1 << items));
                assert_eq!(solved.children, children);
                assert!(!solved.recomputed);
                assert_complete(&toy, &merged(&stores), &truth);
            }
        }
    }
}

#[test]
fn sums_are_solved_by_their_parts() {
    for (form, positions) in [(Form::Layered, 64 - 6 + 16 - 4 - 1), (Form::Dense, 64 + 16)] {
        let toy = Toy::heaps(6, 4, form);
        perebor_engine::conformance::check_retro(&toy, &toy.literal_values());
        let (solved, _) = finish(&toy, &Flaky::several(2), ROOMY);
        assert_eq!((solved.value, solved.positions), (Value(6 ^ 4), positions));
    }
}

#[test]
fn a_brood_larger_than_memory_comes_in_pieces() {
    let toy = Toy::heaps(9, 1, Form::Layered);
    let (solved, _) = finish(&toy, &Flaky::several(1), Resources { memory: 16 << 10, ..ROOMY });
    assert_eq!(solved.value, Value(9 ^ 1));
    let expected =
        (1..512u64).map(|taken| Value((9 - taken.count_ones() as i16) ^ 1)).chain([Value(9)]);
    assert!(solved.children.iter().map(|child| child.0).eq(expected));
}

#[test]
fn grundy_values_may_be_large() {
    struct Solve;
    impl Visitor for Solve {
        type Output = Value;
        fn visit<G: Certify>(self, game: G, board: G::Board) -> Value {
            let (root, store) = (game.position(&board), Flaky::default());
            let solved =
                retro::solve(&game, &root, &store, &Alone::default(), &ROOMY, &Control::default());
            solved.unwrap().value
        }
    }
    let value = Nim::open(&Setup::size("nim", "64+200+300"), Solve);
    assert_eq!(value, Ok(Value(64 ^ 200 ^ 300)));
}

#[test]
fn a_finished_root_costs_nothing_more() {
    for form in FORMS {
        let (toy, stores) = (Toy::new(10, Scoring::Grundy, form), Flaky::several(1));
        assert!(Tablebases::open(&toy, Borrowed(&stores[0]), 0).unwrap().is_none());
        let (first, _) = finish(&toy, &stores, ROOMY);
        let writes = stores[0].writes();
        assert!(writes < 50 && stores[0].syncs() == 1, "{writes}");
        assert_eq!(finish(&toy, &stores, ROOMY), (first, 0));
        assert_eq!(stores[0].writes(), writes);
    }
}

#[test]
fn the_store_of_one_rank_answers_for_its_share() {
    for form in FORMS {
        let (toy, stores) = (Toy::new(12, Scoring::Margin, form), Flaky::several(3));
        finish(&toy, &stores, ROOMY);
        let mut unanswered = 1 << 12;
        for store in &stores {
            let tables = Tablebases::open(&toy, Borrowed(store), 1 << 20).unwrap().unwrap();
            let held = (0..1 << 13).filter(|set| tables.value(&toy, set).is_some()).count();
            assert!((1..1 << 11).contains(&held) && tables.failure().is_none());
            unanswered -= held;
        }
        assert_eq!(unanswered, 0);
        assert_eq!(finish(&toy, &[merged(&stores)], ROOMY).1, 0);
    }
}

#[test]
fn sixteen_ranks_share_the_positions_evenly() {
    for form in FORMS {
        let toy = Toy::new(if form == Form::Dense { 23 } else { 19 }, Scoring::Grundy, form);
        let (solved, _) = finish(&toy, &Flaky::several(16), ROOMY);
        for counts in [solved.spread.shards, solved.spread.ranks] {
            let mean = solved.positions / counts.len() as u64;
            assert!(counts.iter().all(|&count| count * 100 <= mean * 115), "{counts:?}");
        }
        assert!((1..ROOMY.memory / 8).contains(&solved.spread.largest_message));
    }
}
