//! Pairings in snake and circle: found at any position, proved in one step, and put into words.

use std::collections::HashMap;

use perebor_solver::explain::{Explainer, Next};
use perebor_solver::{Board, Position, Solver, Winner, open};

use crate::one_thread;

fn after(game: &str, size: &str, moves: &str) -> Position {
    let start = open(game, size).unwrap();
    moves.split_whitespace().fold(start, |position, name| position.play(name).unwrap())
}

#[test]
fn a_pairing_or_a_move_to_one_is_found_and_proved_at_once() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof");
    for (game, size, moves, winner) in [
        ("snake", "12x12", "", Winner::Second),
        ("snake", "14x15", "", Winner::Second),
        ("snake", "14x15", "a2 o13", Winner::Second),
        ("snake", "14x15", "a2 o13 b2", Winner::First),
        ("circle", "18", "", Winner::Second),
        ("circle", "40", "", Winner::Second),
        ("circle", "40", "7@3", Winner::First),
        ("circle", "40", "7@3 34@23 12@9", Winner::First),
        // An odd ring that is its own mirror image.
        ("circle", "41", "21@1 1@20 41@23 2@19 40@24", Winner::Second),
    ] {
        let (position, mut solver) = (after(game, size, moves), Solver::new(one_thread()));
        solver.control().stop_at(100);
        let outcome = solver.solve(&position).unwrap();
        assert_eq!(outcome.winner(), winner, "{position}");
        solver.certify(&position, outcome, &path).unwrap();
        assert!(path.metadata().unwrap().len() < 600, "{position}");
    }
}

/// Whether the printed pairs answer every move to the end of the game.
fn partners_win(position: &Position, pairs: &[HashMap<&str, &str>; 2], spare: &[&str]) -> bool {
    position.all_moves().iter().all(|step| {
        let (number, cell) = step.name.split_once('@').unwrap();
        let numbers = pairs[1].get(number).map_or(spare, std::slice::from_ref);
        let answer = |number| step.next.play(&format!("{number}@{}", pairs[0][cell])).ok();
        numbers.iter().find_map(answer).is_some_and(|next| partners_win(&next, pairs, spare))
    })
}

#[test]
fn the_partners_of_circle_as_they_are_printed_beat_every_opponent() {
    let mut explainer = Explainer::default();
    explainer.limits.threads = 1;
    let whole =
        explainer.position(&mut Solver::new(one_thread()), &after("circle", "11", "")).unwrap();
    let (mut uses, mut with_spare_numbers) = (0, 0);
    for answer in whole.diagrams.iter().flat_map(|diagram| &diagram.answers) {
        let Next::Lemma(_, lines) = &answer.next else { continue };
        let pairs = [&lines[0], &lines[1]].map(|line| {
            let words: Vec<_> = line.split([' ', ',']).collect();
            let pairs = words.windows(3).filter(|words| words[1] == "with");
            pairs.flat_map(|words| [(words[0], words[2]), (words[2], words[0])]).collect()
        });
        let spare = lines[1].split_once("any two of ").map(|(_, list)| list.split(' ').collect());
        with_spare_numbers += usize::from(spare.is_some());
        let (position, spare): (_, Vec<_>) = (&answer.replies[0].next, spare.unwrap_or_default());
        assert!(partners_win(position, &pairs, &spare), "{position}: {lines:?}");
        uses += 1;
    }
    assert!(uses > 10 && with_spare_numbers > 0, "{uses} {with_spare_numbers}");
}
