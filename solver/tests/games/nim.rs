//! Tests of nim. The formulas are Bouton's (1901), and the solver knows none of them.

use perebor_solver::games::nim::Nim;
use perebor_solver::{Setup, conformance};

use crate::solving::{assert_refused, misere, opened, value};

fn heaps(sizes: &[i16]) -> Setup {
    Setup::size("nim", sizes.iter().map(i16::to_string).collect::<Vec<_>>().join("+"))
}

fn capped(setup: Setup, most: u32) -> Setup {
    setup.with(|options| options.max_take = Some(most))
}

#[test]
fn conforms() {
    for setup in [heaps(&[3, 4, 5]), heaps(&[0]), capped(heaps(&[20, 0, 2]), 3)] {
        conformance::check::<Nim>(&setup);
        conformance::check::<Nim>(&misere(setup));
    }
    conformance::check::<Nim>(&misere(heaps(&[1, 1, 2, 1, 1, 1, 1])));
}

#[test]
fn values_follow_the_formulas() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..40 {
        let largest = random.i16(1..9);
        let sizes: Vec<i16> = (0..random.u8(1..6)).map(|_| random.i16(0..=largest)).collect();
        let sum = sizes.iter().fold(0, |sum, size| sum ^ size);
        assert_eq!(value::<Nim>(&heaps(&sizes)), sum);
        let capped_sum = sizes.iter().fold(0, |sum, size| sum ^ (size % 4));
        assert_eq!(value::<Nim>(&capped(heaps(&sizes), 3)), capped_sum);
        let wins = (sum != 0) != sizes.iter().all(|&size| size <= 1);
        assert_eq!(value::<Nim>(&misere(heaps(&sizes))), i16::from(wins));
    }
}

#[test]
fn large_heaps_are_solved() {
    assert_eq!(value::<Nim>(&heaps(&[100, 200, 300])), 100 ^ 200 ^ 300);
    assert_eq!(value::<Nim>(&capped(heaps(&[4095; 15]), 1)), 1);
    assert_eq!(value::<Nim>(&misere(capped(heaps(&[4095]), 1))), 0);
}

#[test]
fn input_is_read_or_refused_with_its_cause() {
    let (normal, moves) = opened::<Nim>(&Setup::position("nim", " 2 + 0+01")).unwrap();
    assert_eq!((normal.as_str(), moves.join(" ").as_str()), ("nim 2+0+1", "1:1 1:2 3:1"));
    assert_refused::<Nim>(&heaps(&[4096]), "limit of 4095");
    assert_refused::<Nim>(&heaps(&[1; 17]), "limit of 16 heaps");
    assert_refused::<Nim>(&heaps(&[-1]), "a whole number");
    assert_refused::<Nim>(&capped(heaps(&[3]), 0), "at least 1");
}

fn taking(setup: Setup, list: &str) -> Setup {
    setup.with_option("take", list)
}

#[test]
fn subtraction_games_conform() {
    // Under the second list, heaps are left that allow no move.
    for setup in [taking(heaps(&[9, 5]), "1,3,4"), taking(capped(heaps(&[11, 4, 1]), 5), "2,5,7")] {
        conformance::check::<Nim>(&setup);
        conformance::check::<Nim>(&misere(setup));
    }
    conformance::check::<Nim>(&misere(taking(capped(heaps(&[3]), 1), "2")));
}

/// Both periods follow by induction from the definition of the Grundy value.
#[test]
fn subtraction_games_have_their_periods() {
    for (list, period) in [("1,3,4", &[0, 1, 0, 1, 2, 3, 2][..]), ("2", &[0, 0, 1, 1])] {
        for size in (0..30).chain([4095]) {
            let expected = period[size as usize % period.len()];
            assert_eq!(value::<Nim>(&taking(heaps(&[size]), list)), expected, "{list}: {size}");
        }
    }
}

#[test]
fn a_list_of_takes_is_brought_to_normal_form_or_refused() {
    for typed in ["4,1,3", " 1, 3 ,04", "{1,3,4}", "1,1,3,4"] {
        let (normal, moves) = opened::<Nim>(&taking(heaps(&[3]), typed)).unwrap();
        assert_eq!((&*normal, &*moves.join(" ")), ("nim 3 --option take=1,3,4", "1:1 1:3"));
    }
    for typed in ["", "0,1", "1,,2", "1 3", "1;3", "1..3", "-1", "4096", "one"] {
        assert_refused::<Nim>(&taking(heaps(&[3]), typed), "such as 1,3,4");
    }
}
