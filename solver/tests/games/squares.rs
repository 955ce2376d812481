//! Growing squares.

use fastrand::Rng;
use perebor_check::games::squares::Squares as Rules;
use perebor_solver::games::squares::Squares;
use perebor_solver::{Family, Goal, Setup, Verdict, conformance};

use crate::growing::{
    FirstMoves, Witness, conforms, lemma_holds, padded, random_grid, refusal, wins, wins_plainly,
    with_next,
};

fn size(text: &str) -> Setup {
    Setup::size("squares", text)
}

fn position(grid: &str, next: u32) -> Setup {
    with_next(Setup::position("squares", grid), next)
}

#[test]
fn conforms_on_small_boards() {
    for setup in [size("1"), size("4x5"), with_next(size("6x7"), 2), with_next(size("3"), 200)] {
        conforms::<Squares>(setup);
    }
}

#[test]
fn conforms_at_the_edges_of_both_representations() {
    for side in [32, 40] {
        conforms::<Squares>(position(&padded("#...../....../....../....../.....#", side), 2));
    }
}

/// The reply to a1 wins only by leaving no room for a 3x3 square. The move d3 misses that reply,
/// but it blocks nothing that the reply needed blocked, and it wins.
#[test]
fn missing_the_refuting_square_is_not_enough() {
    conformance::check::<Squares>(&size("3x7"));
    assert!(!wins::<Squares>(&position("......./...##../#..##..", 3)));
    assert!(wins::<Squares>(&position("...#.../...##../...##..", 3)));
    assert!(!wins::<Squares>(&position("...#.../......./.......", 2)));
    assert!(wins::<Squares>(&size("3x7")));
}

#[test]
fn the_search_by_zones_agrees_with_a_plain_one() {
    let mut random = Rng::with_seed(3);
    for round in 0..120 {
        let next = random.u32(1..=4);
        let [rows, columns] = [(); 2].map(|()| 3 * next as usize + random.usize(1..=5));
        let grid = random_grid(rows, columns, 6 / next, &mut random);
        let setup = position(&if round % 4 == 0 { padded(&grid, 40) } else { grid }, next);
        let won = wins_plainly::<Rules>(&setup);
        assert_eq!(wins::<Squares>(&setup), won, "{setup}");
        let verdict = Verdict::from_won(won);
        let witness = Squares::open(&setup, Witness(verdict)).unwrap().unwrap();
        assert!(lemma_holds::<Rules>(&setup, Goal(0), verdict, &witness), "{setup}");
    }
}

/// A strategy for a board that differs in one cell is the likeliest forgery to get through.
#[test]
fn the_lemma_proves_nothing_false() {
    let mut random = Rng::with_seed(4);
    let mut forgeries = 0;
    for _ in 0..150 {
        let grid = random_grid(random.usize(5..=9), random.usize(5..=9), 4, &mut random);
        let setup = position(&grid, 2);
        let won = wins_plainly::<Rules>(&setup);
        let verdict = Verdict::from_won(won);
        let witness = Squares::open(&setup, Witness(verdict)).unwrap().unwrap();
        let misere = setup.clone().with(|options| options.misere = true);
        assert!(!lemma_holds::<Rules>(&misere, Goal(0), verdict, &witness));
        assert!(!lemma_holds::<Rules>(&setup, Goal(1), verdict, &witness));
        for (index, mark) in grid.match_indices(['.', '#']) {
            let mut changed = grid.clone();
            changed.replace_range(index..=index, if mark == "." { "#" } else { "." });
            let other = position(&changed, 2);
            if wins::<Squares>(&other) == won {
                continue;
            }
            forgeries += 1;
            let mut forged = witness.clone();
            for _ in 0..8 {
                assert!(!lemma_holds::<Rules>(&other, Goal(0), verdict, &forged), "{other}");
                forged.clone_from(&witness);
                forged[random.usize(..witness.len())] = random.u8(..10);
            }
        }
    }
    assert!(forgeries > 100, "only {forgeries} false statements were tried");
}

#[test]
fn finds_the_published_winners() {
    assert!(!wins::<Squares>(&size("16")));
    assert!(wins::<Squares>(&size("20")));
}

#[test]
fn a_written_strategy_needs_each_of_its_last_answers() {
    let setup = with_next(size("9x10"), 2);
    let verdict = Verdict::from_won(wins::<Squares>(&setup));
    let witness = Squares::open(&setup, Witness(verdict)).unwrap().unwrap();
    assert!(lemma_holds::<Rules>(&setup, Goal(0), verdict, &witness));
    let (mut at, mut depth, mut dropped) = (if verdict == Verdict::Won { 2 } else { 0 }, 0, 0);
    while let Some(&kind) = witness.get(at) {
        if (kind, depth) == (1, 0) {
            let shorter = [&witness[..at], &witness[at + 3..]].concat();
            assert!(!lemma_holds::<Rules>(&setup, Goal(0), verdict, &shorter), "byte {at}");
            dropped += 1;
        }
        at += [1, 3, 7][usize::from(kind)];
        depth += [-1, 0, 1][usize::from(kind)];
    }
    assert!(dropped > 1);
}

#[test]
fn a_move_is_named_by_its_bottom_left_cell() {
    assert_eq!(Squares::open(&position("#../.../...", 2), FirstMoves).unwrap(), ["b2", "a1", "b1"]);
}

#[test]
fn bad_input_is_refused() {
    assert!(refusal::<Squares>(size("41x2")).contains("limit of 40x40"));
    assert!(refusal::<Squares>(position("..\n.A", 1)).starts_with("line 2, column 2"));
    assert!(refusal::<Squares>(position("..", 0)).contains("at least 1"));
    assert!(refusal::<Squares>(position("..", u32::MAX)).contains("limit of 255"));
}
