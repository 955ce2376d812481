//! Tests of chocolate. The formula and the table are those of the Lomonosov Tournament's booklet.

use perebor_solver::games::chocolate::Chocolate;
use perebor_solver::{Setup, conformance};

use crate::solving::{assert_refused, misere, opened, value};

/// For each number of rows from 1, the numbers of columns up to 15 with which the mover loses.
const PRINTED_LOSSES: [&[usize]; 14] = [
    &[1, 3, 7, 15],
    &[2, 5, 11],
    &[1, 3, 7, 15],
    &[4, 9],
    &[2, 5, 11],
    &[6, 13],
    &[1, 3, 7, 15],
    &[8],
    &[4, 9],
    &[10],
    &[2, 5, 11],
    &[12],
    &[6, 13],
    &[14],
];

fn bar(rows: usize, columns: usize) -> Setup {
    Setup::size("chocolate", format!("{rows}x{columns}"))
}

fn is_lost(rows: usize, columns: usize) -> bool {
    value::<Chocolate>(&bar(rows, columns)) == 0
}

#[test]
fn conforms() {
    for setup in [bar(1, 1), bar(9, 12), bar(2, 45)] {
        conformance::check::<Chocolate>(&setup);
        conformance::check::<Chocolate>(&misere(setup));
    }
}

#[test]
fn the_printed_table_is_right() {
    for (rows, losses) in (1..).zip(PRINTED_LOSSES) {
        assert_eq!(Vec::from_iter((1..=15).filter(|&columns| is_lost(rows, columns))), losses);
    }
}

#[test]
fn large_bars_follow_the_formula() {
    for (short, long) in [(1000, 1000), (999, 1000), (61, 495), (61, 496), (99, 799), (100, 799)] {
        let by_formula = (0..12).any(|doublings| long + 1 == (short + 1) << doublings);
        assert_eq!(is_lost(long, short), by_formula, "{short}x{long}");
    }
}

#[test]
fn input_is_read_or_refused_with_its_cause() {
    assert_eq!(opened::<Chocolate>(&bar(2, 6)).unwrap().1, ["1x6", "2x5", "2x4", "2x3"]);
    assert_refused::<Chocolate>(&bar(4097, 1), "limit of 4096x4096");
    assert_refused::<Chocolate>(&bar(0, 1), "at least 1");
}
