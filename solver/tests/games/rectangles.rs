//! Tests of rectangles, tactix and cram.

use perebor_solver::games::rectangles::{Cram, Rectangles, Tactix};
use perebor_solver::{Family, Setup, conformance};

use crate::solving::{assert_refused, misere, opened, value};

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
