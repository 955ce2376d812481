//! Set games, against their literal rules.

mod files;
mod pairing;
mod reading;
mod symmetry;

use perebor_solver::conformance::{check, literal_values};
use perebor_solver::games::sets::Sets;
use perebor_solver::{Board, Catalog, Position, RuleBook, Settings, Setup, Solver, Start, verify};
use serde_json::{Value, json};

use crate::solving::misere;

fn setup(board: &Value) -> Setup {
    let book = RuleBook::parse(&json!({ "boards": { "one": board } }).to_string(), "test");
    book.unwrap().setup(Start::Size(String::new()), Default::default()).unwrap()
}

fn open(board: &Value) -> Position {
    Catalog::BUILT_IN.open(&setup(board)).unwrap()
}

/// Normal play for even seeds, and where the board allows it misere play for odd ones.
fn random_setup(seed: u64) -> Setup {
    let board = files::random(seed);
    if seed % 2 == 1 && board["no_move"].is_null() { misere(setup(&board)) } else { setup(&board) }
}

#[test]
fn random_rule_files_conform() {
    (0..24).for_each(|seed| check::<Sets>(&random_setup(seed)));
}

#[test]
fn boards_of_every_width_conform() {
    check::<Sets>(&setup(&files::colouring(3, 3)));
    for cells in [65, 1024] {
        let mut board = files::colouring(2, 3);
        let unused = (6..cells).map(|cell| json!(format!("unused {cell}")));
        board["cells"].as_array_mut().unwrap().splice(..0, unused);
        check::<Sets>(&setup(&board));
    }
}

#[test]
fn the_reductions_keep_every_value_and_are_proved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("c.cert");
    let mut solver = Solver::new(Settings::default().threads(1).memory(256 << 20));
    for seed in 100..700 {
        let start = Catalog::BUILT_IN.open(&random_setup(seed)).unwrap();
        let kind = start.value_kind();
        for (position, value) in literal_values(&start, kind.scoring()) {
            let outcome = kind.outcome(value, || None);
            assert_eq!(solver.value(&position).unwrap(), outcome, "seed {seed}: {position}");
        }
        if seed % 5 == 0 {
            let later = start.all_moves().pop().map_or(start, |step| step.next);
            let outcome = solver.value(&later).unwrap();
            solver.certify(&later, outcome, &path).unwrap();
            assert_eq!(verify(&path).unwrap().claims[0].outcome, outcome, "seed {seed}");
        }
    }
}

/// Taking `x` would block the last cell of a set. That must hold though no move can take the cell.
#[test]
fn a_move_that_would_empty_a_set_stays_illegal() {
    let board = json!({
        "cells": ["x", "y", "kept"],
        "moves": [{"take": ["x"], "block": ["kept"]}, {"take": ["x", "y"]}],
        "keep_free": [["kept"]],
    });
    check::<Sets>(&setup(&board));
    assert_eq!(open(&board).all_moves().len(), 1);
}

#[test]
fn facts_are_filed_under_the_board_alone() {
    let space = |file: Value| {
        let book = RuleBook::parse(&file.to_string(), "test").unwrap();
        let setup = book.setup(Start::Size("2x2".into()), Default::default()).unwrap();
        Catalog::BUILT_IN.open(&setup).unwrap().key_space()
    };
    let (board, mut edited) = (files::colouring(2, 2), files::colouring(2, 2));
    edited["keep_free"].as_array_mut().unwrap().pop();
    let plain = space(json!({ "boards": { "2x2": board } }));
    assert_eq!(space(json!({ "rules": "Paint.", "boards": { "3": edited, "2x2": board } })), plain);
    assert_ne!(space(json!({ "boards": { "2x2": edited } })), plain);
}
