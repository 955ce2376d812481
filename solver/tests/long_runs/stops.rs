//! Ten stops add at most a quarter to the nodes of a search.

use std::sync::Arc;

use perebor_solver::Engine;
use perebor_solver::storage::{MemoryStorage, Storage};

use crate::attempt::Case;

const STOPS: u64 = 10;
/// A search notices its count of nodes about this often.
const NODES_BETWEEN_LOOKS: u64 = 1100;

/// The nodes with stops, over those of a search with none.
fn cost_of_stops(case: Case) -> f64 {
    let (whole, storage) = (case.whole(), Arc::new(MemoryStorage::default()) as Arc<dyn Storage>);
    let slice = (whole.nodes / (STOPS + 1)).saturating_sub(NODES_BETWEEN_LOOKS);
    let (mut nodes, mut stops) = (0, 0);
    let outcome = loop {
        let attempt = case.attempt(Some(&storage), if stops < STOPS { slice } else { u64::MAX });
        nodes += attempt.nodes;
        match attempt.outcome {
            None => stops += 1,
            outcome => break outcome,
        }
    };
    let cost = nodes as f64 / whole.nodes as f64;
    println!("{case:?}: {} nodes, and {cost:.3} times that with {stops} stops", whole.nodes);
    assert_eq!(outcome, whole.outcome, "{case:?}");
    assert!(stops >= STOPS / 2 || case.threads > 1, "{case:?} is too small");
    assert_eq!(storage.names(b"bookmark"), Ok(Vec::new()), "{case:?}");
    cost
}

fn check(cases: impl IntoIterator<Item = Case>) {
    let costly: Vec<_> = cases.into_iter().filter(|&case| cost_of_stops(case) > 1.25).collect();
    assert!(costly.is_empty(), "{costly:#?}");
}

fn both_searches(questions: &[&'static str]) -> Vec<Case> {
    let cases = |&question| [Engine::Dfs, Engine::Pns].map(|engine| Case::new(question, engine));
    questions.iter().flat_map(cases).collect()
}

#[test]
fn in_games_that_steer_their_own_search() {
    check(both_searches(&[
        "squares 22",
        "squares 14 value",
        "squares 18 misere",
        "polylines 7",
        "polylines 7x8 value",
        "snake 11x13",
        "quad 5 upright",
    ]));
}

#[test]
fn in_games_that_the_engine_orders() {
    check(both_searches(&[
        "colouring 6x13",
        "circle 13 value",
        "rectangles 3x7 value",
        "tactix 4x5 value",
        "cram 3x11 value",
        "chocolate 200x350 misere",
        "nim 20+25+30+15 misere",
        "boxes 3x7 value",
    ]));
}

/// Any change of order moves such a search's work by a third either way, so the bound is looser.
#[test]
fn in_a_game_with_proof_numbers_of_its_own() {
    for question in ["sprouts 14", "sprouts 8 misere"] {
        assert!(cost_of_stops(Case::new(question, Engine::Pns)) < 2.0, "{question}");
    }
}

#[test]
fn with_a_table_that_forgets() {
    check(
        both_searches(&["circle 13", "squares 22"])
            .into_iter()
            .map(|case| case.with_table(100_000)),
    );
}

/// Nodes on several threads depend on timing, so only the answers are compared.
#[test]
fn on_several_threads_the_answers_stay() {
    for mut case in both_searches(&["squares 22", "squares 14 value", "polylines 7", "circle 13"]) {
        case.threads = 3;
        cost_of_stops(case);
    }
}

#[test]
#[ignore = "slow"]
fn in_larger_cases() {
    check(both_searches(&[
        "squares 24",
        "squares 19 value",
        "polylines 7x10",
        "snake 13x13",
        "quad 5x6 upright",
        "colouring 6x7",
        "colouring 6x9",
        "circle 15",
        "rectangles 4x6 value",
        "tactix 3x9 value",
        "cram 5x8 value",
        "chocolate 400x700 misere",
        "nim 30+40+50+20 misere",
        "boxes 3x8 value",
    ]));
}
