//! The published claims: two fail, and their losing lines are real games.

use perebor_catalog::GAMES;
use perebor_solver::{Board, Setup};

use crate::support::Folder;

#[test]
fn only_the_careless_strategy_and_the_advice_for_2x6_fail() {
    let verdicts = Folder::new().json("audit");
    let (failing, holding): (Vec<_>, Vec<_>) =
        verdicts.as_array().unwrap().iter().partition(|claim| claim["verdict"] == "fails");
    assert_eq!((failing.len(), holding.len()), (2, 14));
    // The strategy's player moves first in chocolate and second in colouring, and is left with no move.
    for (claim, (game, size, moves)) in
        failing.into_iter().zip([("chocolate", "2x6", 4), ("colouring", "3x4", 7)])
    {
        let example = &claim["counterexample"];
        assert_eq!((&claim["game"], &example["size"]), (&game.into(), &size.into()));
        let entry = GAMES.iter().find(|entry| entry.about.name == game).unwrap();
        let line = example["line"].as_array().unwrap();
        let end = line.iter().fold(
            entry.open(&Setup::size(game, size)).unwrap().board(),
            |board, name| {
                board.all_moves().into_iter().find(|step| *name == step.name).unwrap().next
            },
        );
        assert!(line.len() == moves && end.all_moves().is_empty(), "{example}");
    }
}
