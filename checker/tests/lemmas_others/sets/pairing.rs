//! The lemma that an involution pairs off the moves.

use fastrand::Rng;
use foldhash::HashSet;
use perebor_check::{Goal, Rules, Scoring, Verdict};
use serde_json::{Value, json};

use super::model::Model;
use super::{SetGame, colouring, opening, setup_of, witness};
use crate::common::{Values, accepts, children};

#[test]
fn every_accepted_witness_names_a_loss() {
    let rng = &mut Rng::with_seed(5);
    // Of the accepted positions that have a move: all, and those whose game has each feature.
    let mut uses = [0; 5];
    for _ in 0..12_000 {
        let model = Model::mirrored(rng, 8);
        let Ok((rules, start)) = setup_of(&model, 0).open::<SetGame<1>>() else { continue };
        let mut shuffled = model.symmetry.clone();
        rng.shuffle(&mut shuffled);
        let witnesses = [witness(&rules, &model.symmetry), witness(&rules, &shuffled), vec![0]];
        let mut values = Values::new(&rules);
        let (mut stack, mut seen) = (vec![start], HashSet::default());
        while let Some(position) = stack.pop() {
            let next = children(&rules, &position);
            for witness in &witnesses {
                let proves =
                    |goal, verdict| accepts(&rules, &position, Goal(goal), verdict, witness);
                if proves(0, Verdict::Lost) {
                    assert!(!model.misere && !model.draws, "{model:?}");
                    assert_eq!(values.of(&position), 0, "{model:?} {position:?}");
                    assert!(!proves(0, Verdict::Won) && !proves(1, Verdict::Lost));
                    let used = [
                        true,
                        rules.scoring() == Scoring::WinLoss,
                        (0..4).any(|set| rules.binds(&position, set)),
                        !position.previous[0].is_empty(),
                        !position.owned[0].is_empty(),
                    ];
                    let used = used.map(|used| usize::from(used && !next.is_empty()));
                    uses.iter_mut().zip(used).for_each(|(count, used)| *count += used);
                }
            }
            let others = rules.parts(&position).parts.into_iter().chain([rules.reduced(&position)]);
            let next = next.into_iter().map(|(child, _)| child).chain(others);
            stack.extend(next.filter(|&it| seen.insert(it)));
        }
    }
    assert!(uses.iter().all(|&count| count > 10), "{uses:?}");
}

fn is_paired(board: &Value, images: &[u16]) -> bool {
    let (rules, start) = opening(board).open::<SetGame<1>>().unwrap();
    accepts(&rules, &start, Goal(0), Verdict::Lost, &witness(&rules, images))
}

#[test]
fn each_condition_is_needed() {
    let with = |field: &str, value: Value| {
        let mut board = json!({"cells": ["p", "q"], "moves": [{"take": ["p"]}, {"take": ["q"]}]});
        board[field] = value;
        is_paired(&board, &[1, 0])
    };
    let moves = |field: &str, [one, other]: [Value; 2]| {
        with("moves", json!([{"take": ["p"], field: one}, {"take": ["q"], field: other}]))
    };
    assert!(with("own_to_lose", json!([["p"], ["q"]])));
    assert!(moves("player", [json!("first"), json!("second")]));
    assert!(!moves("player", [json!("first"), json!("first")]));
    assert!(!moves("block", [json!(["q"]), json!(["p"])]));
    assert!(!moves("turn", [json!(1), json!(1)]));
    assert!(!with("keep_free", json!([["p", "q"]])));
    assert!(!with("own_to_win", json!([["p"], ["q"]])));
    assert!(!with("no_move", json!("draws")));
    assert!(!with("heads", json!({"first": ["q"]})));

    let singles = json!([{"take": ["p"]}, {"take": ["q"]}, {"take": ["r"]}]);
    assert!(!is_paired(&json!({"cells": ["p", "q", "r"], "moves": singles}), &[1, 2, 0]));
}

#[test]
fn a_half_turn_pairs_colouring_only_with_even_sides() {
    for (rows, columns, expected) in [(2, 4, true), (6, 6, true), (2, 3, false), (3, 3, false)] {
        let half_turn = Vec::from_iter((0..(rows * columns) as u16).rev());
        assert_eq!(is_paired(&colouring(rows, columns), &half_turn), expected);
    }
}
