//! Tests of rectangles, tactix and cram.

use perebor_solver::games::rectangles::{Cram, Rectangles, Tactix};
use perebor_solver::{Family, Setup, Winner, conformance};

use crate::solving::{assert_refused, assert_won_by_copying, misere, opened, value, values_agree};

/// Too tall for the narrow form until it is transposed.
const TALL_HOOK: &str = "../#./#./#./#./#./#./#./#.";
/// One piece that fits the narrow form neither way round.
const LONG_ARMS: &str =
    "........./.########/.########/.########/.########/.########/.########/.########/.########";

/// A few cells in the corners of the largest field.
fn far_corners() -> String {
    let row = |left: &str, right: &str| format!("{left:#<60}{right:#>4}");
    let mut rows = vec![row("", ""); 16];
    (rows[0], rows[1], rows[15]) = (row("..", ".."), row(".", ""), row("", ".."));
    rows.join("/")
}

/// Fits the limit only when it is turned.
fn eighteen_rows() -> String {
    format!("../{}#./../.#", "##/".repeat(14))
}

fn conforms<F: Family>(sizes: &[&str], positions: &[&str]) {
    let sizes = sizes.iter().map(|&size| Setup::size(F::ABOUT.name, size));
    for setup in sizes.chain(positions.iter().map(|&text| Setup::position(F::ABOUT.name, text))) {
        conformance::check::<F>(&setup);
        conformance::check::<F>(&misere(setup));
    }
}

#[test]
fn rectangles_conforms() {
    conforms::<Rectangles>(&["3", "1x3+2"], &[&far_corners()]);
}

#[test]
fn tactix_conforms() {
    conforms::<Tactix>(&["4x2"], &[TALL_HOOK, &eighteen_rows()]);
}

#[test]
fn cram_conforms() {
    conforms::<Cram>(&["4x3", "2x3+3x2"], &[LONG_ARMS, &far_corners(), &eighteen_rows()]);
}

#[test]
fn published_values_are_found() {
    // From Piotr Beling's table of cram values, and HAKMEM item 74.
    for (size, grundy) in [("3x6", 4), ("3x8", 3), ("4x5", 2), ("4x7", 3), ("5x6", 2)] {
        assert_eq!(value::<Cram>(&Setup::size("cram", size)), grundy, "{size}");
    }
    assert_eq!(value::<Tactix>(&misere(Setup::size("tactix", "4"))), 0);
}

#[test]
fn long_strips_have_the_values_of_kayles_and_nim() {
    // Dawson's Kayles (OEIS A002187): 1x34 has the value 4, and 1x35 has 0.
    assert_eq!(value::<Cram>(&Setup::size("cram", "1x34")), 4);
    assert_eq!(value::<Cram>(&Setup::size("cram", "1x35")), 0);
    assert_eq!(value::<Tactix>(&Setup::size("tactix", "1x19+13x1")), 19 ^ 13);
}

#[test]
fn a_key_too_long_for_one_word_keeps_the_value() {
    let frame = |gap: &str| format!("{}/{}", ".".repeat(9), [gap; 7].join("/"));
    let [left, right] = [".########", "########."].map(|gap| Setup::position("tactix", frame(gap)));
    assert_eq!(value::<Tactix>(&left), value::<Tactix>(&right));
    conformance::check::<Cram>(&Setup::position("cram", frame(".########")));
}

#[test]
fn equal_boards_cancel() {
    assert_eq!(value::<Rectangles>(&Setup::size("rectangles", "9x12+3+12x9")), 4);
    assert_eq!(value::<Cram>(&Setup::size("cram", "7x9+9x7")), 0);
}

#[test]
fn a_half_turn_settles_boards_of_any_size() {
    for (game, size) in [("cram", "8x8"), ("cram", "12x16"), ("tactix", "10x12")] {
        assert_won_by_copying(&Setup::size(game, size), Winner::Second);
    }
    for (game, size) in [("rectangles", "9x9"), ("rectangles", "10x11"), ("tactix", "9x10")] {
        assert_won_by_copying(&Setup::size(game, size), Winner::First);
    }
    assert_eq!(assert_won_by_copying(&Setup::size("cram", "8x9"), Winner::First).unwrap(), "e4-e5");
    let one_move_away = format!("##....../{}", ["........"; 7].join("/"));
    let best = assert_won_by_copying(&Setup::position("cram", one_move_away), Winner::First);
    assert_eq!(best.unwrap(), "g1-h1");
}

#[test]
fn a_free_centre_keeps_every_value() {
    values_agree::<Cram>(&Setup::size("cram", "3x5"));
    values_agree::<Tactix>(&Setup::size("tactix", "3x4"));
    values_agree::<Rectangles>(&Setup::size("rectangles", "3x4"));
}

#[test]
fn cram_has_one_value_in_every_form_of_a_board() {
    // Lone dominoes make the field as large as each form holds, or larger.
    for (rows, columns) in [(2, 32), (3, 21), (4, 16), (5, 12), (8, 8), (8, 16), (9, 17)] {
        let is_free = |row: usize, column: usize| {
            (row == 0 && column < 2)
                || (row == rows - 1 && column < 2 && rows > 2)
                || (row + 3 >= rows && column + 5 >= columns)
        };
        let mark = |row, column| if is_free(row, column) { '.' } else { '#' };
        let line = |row| String::from_iter((0..columns).map(|column| mark(row, column)));
        let setup = Setup::position("cram", Vec::from_iter((0..rows).map(line)).join("/"));
        values_agree::<Cram>(&setup);
    }
}

#[test]
fn input_is_read_or_refused_with_its_cause() {
    let normal = |setup| opened::<Cram>(&setup).unwrap().0;
    assert_eq!(normal(Setup::size("cram", "3 + 2X5")), "cram 3x3+2x5");
    assert_eq!(normal(Setup::position("cram", "...\n...")), "cram 2x3");
    assert_eq!(normal(Setup::position("cram", ".#.\n...")), "cram --position '.#./...'");
    let moves = opened::<Rectangles>(&Setup::size("rectangles", "2x1+1")).unwrap().1;
    assert_eq!(moves, ["a2", "a1-a2", "c2", "a1"]);
    assert!(opened::<Cram>(&Setup::size("cram", "1x32+1x31")).is_ok());
    assert_refused::<Cram>(&Setup::size("cram", "1x32+1x32"), "limit of 16x64");
    assert_refused::<Cram>(&Setup::size("cram", "17"), "limit of 16x64");
    assert_refused::<Cram>(&Setup::position("cram", "..\n.x"), "line 2, column 2");
}
