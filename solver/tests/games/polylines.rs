//! Growing polylines.

use fastrand::Rng;
use perebor_check::games::polylines::Polylines as Rules;
use perebor_solver::games::polylines::Polylines;
use perebor_solver::{Family, Goal, Halt, Setup, Verdict};

use crate::growing::{
    FirstMoves, Wins, Witness, conforms, lemma_holds, padded, random_grid, refusal, wins,
    wins_plainly, with_next,
};

fn size(text: &str) -> Setup {
    Setup::size("polylines", text)
}

fn position(grid: &str, next: u32) -> Setup {
    with_next(Setup::position("polylines", grid), next)
}

#[test]
fn conforms_on_small_fields() {
    for setup in [size("1x5"), size("2"), size("4x5"), position("..#..../..#.#.#/#..#...", 1)] {
        conforms::<Polylines>(setup);
    }
}

#[test]
fn conforms_at_the_edges_of_both_representations() {
    conforms::<Polylines>(position("..#####.../..######../#########.", 1));
    conforms::<Polylines>(position(&padded("../../#./../..", 10), 1));
    conforms::<Polylines>(position(&padded("../../#./../..", 15), 1));
}

#[test]
fn the_search_and_the_lemma_agree_with_a_plain_search() {
    let mut random = Rng::with_seed(5);
    for round in 0..200 {
        let grid = random_grid(5, 6, 35, &mut random);
        let next = random.u32(2..=6);
        let setup = position(&if round % 4 == 0 { padded(&grid, 11) } else { grid }, next);
        let won = wins_plainly::<Rules>(&setup);
        assert_eq!(wins::<Polylines>(&setup), won, "{setup}");
        let holds = lemma_holds::<Rules>(&setup, Goal(0), Verdict::Lost, &[]);
        if won {
            assert!(!holds, "{setup}");
        } else if Polylines::open(&setup, Witness(Verdict::Lost)).unwrap().is_some() {
            assert!(holds, "{setup}");
            assert!(!lemma_holds::<Rules>(&setup, Goal(1), Verdict::Lost, &[]));
            assert!(!lemma_holds::<Rules>(&setup, Goal(0), Verdict::Won, &[]));
            let misere = setup.with(|options| options.misere = true);
            assert!(!lemma_holds::<Rules>(&misere, Goal(0), Verdict::Lost, &[]));
        }
    }
}

#[test]
fn the_search_agrees_with_a_plain_one_on_fields_in_pieces() {
    let mut random = Rng::with_seed(6);
    for round in 0..300 {
        let [upper, lower] = [2, 3].map(|rows| random_grid(rows, 6, 20, &mut random));
        let grid = format!("{upper}/{}/{lower}", random_grid(1, 6, 90, &mut random));
        let grid = if round % 4 == 0 { padded(&grid, 10 + round % 8 / 4) } else { grid };
        let setup = position(&grid, random.u32(2..=5));
        assert_eq!(wins::<Polylines>(&setup), wins_plainly::<Rules>(&setup), "{setup}");
    }
}

/// The pieces have 24 and 10 points, and the larger has hundreds of paths.
#[test]
fn a_loss_by_pieces_takes_no_search() {
    let setup = position("......../......../......../########/.....###/.....###", 8);
    assert_eq!(Polylines::open(&setup, Wins(Some(2))).unwrap(), Ok(false));
    assert!(!wins_plainly::<Rules>(&setup));
}

#[test]
fn finds_the_known_winners() {
    let winners = ["3", "4", "5", "6", "7"].map(|side| wins::<Polylines>(&size(side)));
    assert_eq!(winners, [true, false, true, true, false]);
}

#[test]
fn long_paths_on_an_open_field_are_found_or_can_be_stopped() {
    for next in [150, 224] {
        assert!(wins::<Polylines>(&with_next(size("16"), next)));
        assert_eq!(Polylines::open(&with_next(size("16"), next), FirstMoves).unwrap().len(), 3);
    }
    assert!(!wins::<Polylines>(&with_next(size("16"), 225)));
    for next in [9, 20, 40] {
        let answer = Polylines::open(&with_next(size("16"), next), Wins(Some(5000))).unwrap();
        assert_eq!(answer, Err(Halt::OutOfBudget), "--next {next}");
    }
}

#[test]
fn a_move_is_named_by_its_points() {
    assert_eq!(Polylines::open(&position(".#/..", 2), FirstMoves).unwrap(), ["a2-a1-b1"]);
}

#[test]
fn bad_input_is_refused() {
    assert!(refusal::<Polylines>(size("17")).contains("limit of 16x16"));
    assert!(refusal::<Polylines>(position(&".".repeat(16), 1)).contains("limit of 15x15"));
    assert!(refusal::<Polylines>(position("../.", 1)).starts_with("line 1, column 5"));
}
