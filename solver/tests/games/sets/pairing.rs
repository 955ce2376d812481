//! Pairings by an involution, under small groups and large ones.

use fastrand::Rng;
use perebor_solver::games::sets::Sets;
use perebor_solver::input::{Size, cell_name};
use perebor_solver::{Catalog, Settings, Solver, Winner, verify};
use serde_json::{Value, json};

use super::{files, setup};
use crate::solving::{assert_won_by_copying, misere, values_agree};

fn cram(rows: usize, columns: usize) -> Value {
    let name = |at: usize| cell_name(Size::new(rows, columns), at / columns, at % columns);
    let cells = 0..rows * columns;
    let across = cells.clone().filter(|at| at % columns > 0).map(|at| [at - 1, at]);
    let down = cells.clone().skip(columns).map(|at| [at - columns, at]);
    let moves = Vec::from_iter(across.chain(down).map(|take| json!({ "take": take.map(name) })));
    json!({ "cells": Vec::from_iter(cells.map(name)), "moves": moves })
}

/// Snake on a torus, whose shifts make its group large.
fn torus_snake(side: usize) -> Value {
    let name = |row, column| cell_name(Size::square(side), row % side, column % side);
    let cells = (0..side * side).map(|at| (at / side, at % side));
    let step = |(row, column)| {
        let beside = [(0, 1), (1, 0), (0, side - 1), (side - 1, 0)];
        json!({ "take": [name(row, column)], "after": beside.map(|(r, c)| name(row + r, column + c)) })
    };
    json!({
        "cells": Vec::from_iter(cells.clone().map(|(row, column)| name(row, column))),
        "moves": Vec::from_iter(cells.map(step)),
        "heads": { "first": [name(0, 0)], "second": [name(side / 2, side / 2)] },
    })
}

/// Random rules on `2 * half` cells, with their images under the exchange of the halves.
fn mirrored(seed: u64) -> Value {
    let random = &mut Rng::with_seed(seed);
    let half = random.usize(2..5);
    let [block, player, after, turn, keep, lose, win] =
        [2, 3, 3, 6, 2, 4, 8].map(|odds| random.u8(..odds) == 0);
    let name = |cell: usize| format!("cell {}", cell % (2 * half));
    let mut pair = |least, most| {
        let size = random.usize(least..=most);
        let cells = random.choose_multiple(0..2 * half, size);
        [0, half].map(|shift| Vec::from_iter(cells.iter().map(|cell| name(cell + shift))))
    };
    let mut moves = Vec::new();
    for index in 0..4 {
        let (take, blocked, previous) = (pair(1, 2), pair(0, 2), pair(2, 4));
        moves.extend([0, 1].map(|side| {
            json!({
                "take": take[side], "block": block.then_some(&blocked[side]),
                "player": (player && index > 0).then_some(["first", "second"][side]),
                "after": (after && index < 3).then_some(&previous[side]),
                "turn": (turn && index == 3).then_some(2),
            })
        }));
    }
    json!({
        "cells": Vec::from_iter((0..2 * half).map(name)), "moves": moves,
        "heads": after.then(|| json!({ "first": [name(0)], "second": [name(half)] })),
        "keep_free": keep.then(|| pair(3, 3)), "own_to_lose": lose.then(|| pair(2, 3)),
        "own_to_win": win.then(|| pair(2, 3)),
    })
}

#[test]
fn boards_with_an_involution_keep_every_value_and_are_proved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("c.cert");
    let mut solver = Solver::new(Settings::default().threads(1).memory(256 << 20));
    for seed in 0..600 {
        let setup =
            if seed % 8 == 7 { misere(setup(&mirrored(seed))) } else { setup(&mirrored(seed)) };
        values_agree::<Sets>(&setup);
        if seed % 5 == 0 {
            let start = Catalog::BUILT_IN.open(&setup).unwrap();
            let outcome = solver.value(&start).unwrap();
            solver.certify(&start, outcome, &path).unwrap();
            assert_eq!(verify(&path).unwrap().claims[0].outcome, outcome, "seed {seed}");
        }
    }
}

#[test]
fn a_large_group_keeps_every_value() {
    values_agree::<Sets>(&setup(&files::colouring(2, 7)));
    values_agree::<Sets>(&setup(&torus_snake(4)));
}

#[test]
fn large_boards_are_won_by_copying() {
    let mut sides_apart = files::colouring(6, 8);
    for (index, step) in sides_apart["moves"].as_array_mut().unwrap().iter_mut().enumerate() {
        step["player"] = json!(["first", "second"][index % 2]);
    }
    for board in [cram(8, 8), files::colouring(8, 8), torus_snake(10), sides_apart] {
        assert_won_by_copying(&setup(&board), Winner::Second);
    }
    assert_eq!(assert_won_by_copying(&setup(&cram(8, 9)), Winner::First).unwrap(), "e4-e5");
}
