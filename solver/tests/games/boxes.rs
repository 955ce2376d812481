//! Tests of boxes.

use perebor_solver::games::boxes::Boxes;
use perebor_solver::{Certify, Family, Setup, Visitor, conformance};

use crate::solving::{assert_refused, opened, value, values_agree};

fn drawn(setup: Setup, edges: &str) -> Setup {
    setup.with(|options| options.drawn = Some(edges.to_owned()))
}

fn size(text: &str) -> Setup {
    Setup::size("boxes", text)
}

#[test]
fn conforms() {
    let corners = "..####../.######./########/########/########/########/.######./.#####..";
    for setup in [
        size("1x2"),
        size("4x2"),
        drawn(size("3"), "a1-b1,c2-c3"),
        Setup::position("boxes", "#.#/.../#../#.#/#.#"),
        Setup::position("boxes", corners),
        Setup::position("boxes", "..#../....."),
        Setup::position("boxes", ".../.#./..."),
    ] {
        conformance::check::<Boxes>(&setup);
    }
}

#[test]
fn small_boards_have_their_margins() {
    for (board, margin) in
        [("2x2", -2), ("2x3", 2), ("3x3", -3), ("3x5", -3), ("4x4", -4), ("4x5", 4)]
    {
        assert_eq!(value::<Boxes>(&size(board)), margin, "{board}");
    }
}

#[test]
fn every_position_of_a_board_with_six_rings_has_its_literal_margin() {
    values_agree::<Boxes>(&size("3x4"));
}

/// No search could answer these. The second has a tail, which the mirror must look past.
#[test]
fn a_mirror_bounds_the_margin_without_search() {
    struct Greatest;
    impl Visitor for Greatest {
        type Output = i16;
        fn visit<G: Certify>(self, game: G, board: G::Board) -> i16 {
            game.bounds(&game.position(&board)).high()
        }
    }
    let greatest = |setup: Setup| Boxes::open(&setup, Greatest).unwrap();
    assert_eq!(greatest(size("8x8")), -8);
    let tailed = format!("{}/{}", [".......#"; 5].join("/"), "......../........");
    assert_eq!(greatest(drawn(Setup::position("boxes", tailed), "g2-h2")), -7);
}

#[test]
fn closed_cells_do_not_count() {
    assert_eq!(value::<Boxes>(&drawn(size("1x3"), "a1-b1")), 2);
    assert_eq!(value::<Boxes>(&drawn(size("1x2"), "a1-b1")), 0);
}

#[test]
fn input_is_read_or_refused_with_its_cause() {
    let typed = drawn(Setup::position("boxes", "..\n.."), " B2 - b1, b1-a1");
    let (normal, moves) = opened::<Boxes>(&typed).unwrap();
    assert_eq!(normal, "boxes 2x2 --drawn a1-b1,b1-b2");
    assert_eq!(moves, ["a2-b2", "a1-a2"]);
    assert_refused::<Boxes>(&size("9x2"), "limit of 8x8");
    assert_refused::<Boxes>(&size("1"), "at least two cells");
    assert_refused::<Boxes>(&Setup::position("boxes", "..#\n##."), "line 2, column 3");
    assert_refused::<Boxes>(&drawn(size("2"), "a1-b2"), "\"a1-b2\" is not an inner edge");
    assert_refused::<Boxes>(&drawn(Setup::position("boxes", "../.#"), "a1-b1"), "not an inner");
    assert_refused::<Boxes>(&drawn(size("2"), "a1-b1,b1-a1"), "listed twice");
}
