//! Options, long keys, a kind of value and a geometry, all from outside perebor.

use perebor_check::{Certificate, Limits, NO_PROGRESS};
use perebor_solver::key::MAX_WORDS;
use perebor_solver::storage::KeySpaces;
use perebor_solver::{
    Board, Catalog, Engine, Entry, Geometry, Outcome, Position, Setup, Solver, Winner, conformance,
};

use crate::ring::{Ring, RingRules};
use crate::{MemoryStore, one_thread};

fn setup(vertices: usize, row: usize, words: usize) -> Setup {
    let setup = Setup::size("ring", vertices.to_string());
    setup.with_option("row", row.to_string()).with_option("words", words.to_string())
}

fn ring(vertices: usize, row: usize, words: usize) -> Position {
    Position::of::<Ring>(&setup(vertices, row, words)).unwrap()
}

#[test]
fn it_conforms_with_keys_of_any_length_up_to_the_limit() {
    for (row, words) in [(2, 1), (3, 15), (3, 300), (3, MAX_WORDS)] {
        conformance::check::<Ring>(&setup(5, row, words));
    }
}

#[test]
#[should_panic(expected = "a key of 1001 words is dropped")]
fn the_conformance_test_fails_on_a_longer_key() {
    conformance::check::<Ring>(&setup(3, 3, MAX_WORDS + 1));
}

#[test]
fn a_long_key_costs_no_nodes_and_one_past_the_limit_is_counted() {
    let solve = |words| {
        let mut solver = Solver::new(one_thread());
        assert_eq!(solver.value(&ring(7, 3, words)).unwrap(), Outcome::Winner(Winner::Draw));
        (solver.nodes(), solver.dropped_keys())
    };
    let (nodes, _) = solve(1);
    for words in [1, 15, 255, 256, MAX_WORDS] {
        let (long_nodes, dropped) = solve(words);
        assert!(
            long_nodes <= nodes + nodes / 20 && dropped == 0,
            "{words}: {long_nodes} of {nodes}"
        );
    }
    let (unstored_nodes, dropped) = solve(MAX_WORDS + 1);
    assert!(unstored_nodes > nodes && dropped == unstored_nodes);
}

#[test]
fn long_keys_come_back_from_a_store_and_from_one_that_it_was_merged_into() {
    for (words, engine) in [
        (15, Engine::Dfs),
        (256, Engine::Pns),
        (MAX_WORDS, Engine::Dfs),
        (MAX_WORDS, Engine::Retro),
    ] {
        let (position, store, merged) =
            (ring(6, 3, words), MemoryStore::default(), MemoryStore::default());
        let nodes_with = |store: &MemoryStore| {
            let mut solver = Solver::new(one_thread().engine(engine).store(store.clone()));
            assert_eq!(solver.solve(&position).unwrap().winner(), Winner::Draw);
            solver.nodes()
        };
        assert!(nodes_with(&store) > 0);
        let [from, into] =
            [&store, &merged].map(|store| store.storage(&position.key_space()).unwrap());
        perebor_engine::table::copy_facts(&*from, &*into).unwrap();
        perebor_engine::retro::merge(&*from, &*into).unwrap();
        assert_eq!((nodes_with(&store), nodes_with(&merged)), (0, 0), "{words} words, {engine:?}");
        assert!(from.names(b"f").unwrap().is_empty(), "older versions find no block to misread");
    }
}

#[test]
fn options_part_the_key_spaces_even_of_a_game_that_leaves_them_out() {
    assert_eq!(ring(6, 2, 1).key_space(), "ring/v1/row=2/words=1");
    let mut solver = Solver::new(one_thread().store(MemoryStore::default()));
    let winners = [2, 3, 2].map(|row| solver.solve(&ring(6, row, 1)).unwrap().winner());
    assert_eq!(winners, [Winner::First, Winner::Draw, Winner::First]);
}

#[test]
fn an_unknown_option_and_a_board_that_loses_one_are_refused() {
    let unknown = Position::of::<Ring>(&setup(6, 2, 1).with_option("rows", "2")).unwrap_err();
    assert_eq!(
        unknown.to_string(),
        "ring has no option \"rows\"; it takes --option row=K, --option words=N"
    );
    let lost = Position::of::<Ring<true>>(&setup(6, 2, 1)).unwrap_err();
    assert!(lost.to_string().contains("does not give the option row"), "{lost}");
}

#[test]
fn its_catalog_opens_and_verifies_it() {
    const GAMES: Catalog = Catalog::new(&[Entry::new::<Ring, RingRules>()]);
    let (position, file) =
        (GAMES.open(&setup(6, 2, 1)).unwrap(), tempfile::NamedTempFile::new().unwrap());
    let mut solver = Solver::new(one_thread());
    let outcome = solver.value(&position).unwrap();
    solver.certify(&position, outcome, &file).unwrap();
    let verified =
        GAMES.verify(Certificate::open(&file).unwrap(), &Limits::default(), NO_PROGRESS).unwrap();
    assert_eq!(
        (&verified.claims[0].setup, outcome),
        (&position.setup(), Outcome::Winner(Winner::First))
    );
    assert!(perebor_solver::verify(&file).is_err(), "the built-in rules do not know it");
    assert!(matches!(position.drawing().unwrap().geometry, Geometry::Graph { .. }));
}

#[test]
fn its_wins_and_draws_are_explained() {
    const GAMES: Catalog = Catalog::new(&[Entry::new::<Ring, RingRules>()]);
    let mut explainer = perebor_solver::explain::Explainer::default();
    explainer.catalog = GAMES;
    for (row, strategies) in [(2, 1), (3, 2)] {
        let position = GAMES.open(&setup(6, row, 1)).unwrap();
        let whole = explainer.position(&mut Solver::new(one_thread()), &position).unwrap();
        assert_eq!((whole.strategies.len(), whole.omitted()), (strategies, 0));
        assert!(!whole.diagrams.is_empty());
    }
}
