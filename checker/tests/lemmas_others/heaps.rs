//! Chocolate and nim.

use std::collections::HashMap;

use perebor_check::games::chocolate::{Bar, Chocolate};
use perebor_check::games::nim::Nim;
use perebor_check::{Fault, Rules, Setup};

use crate::common::{Values, check_encodings, children, impartial_value, same};

#[test]
fn every_small_bar_keeps_its_literal_value() {
    for misere in [false, true] {
        let start = |size: String| {
            Chocolate::start(&Setup::size("chocolate", size).with(|set| set.misere = misere))
        };
        let rules = start("1x1".into()).unwrap().0;
        let mut values = Values::new(&rules);
        let mut literal = HashMap::new();
        for rows in 1..=32usize {
            for columns in 1..=32 {
                let kept = |side: usize| (1..side).map(move |cut| cut.max(side - cut));
                let below: Vec<_> = kept(rows)
                    .map(|rows| literal[&(rows, columns)])
                    .chain(kept(columns).map(|columns| literal[&(rows, columns)]))
                    .collect();
                let value = impartial_value(&below, misere);
                literal.insert((rows, columns), value);

                let (own_rules, bar) = start(format!("{rows}x{columns}")).unwrap();
                assert_eq!(own_rules, rules);
                check_encodings(&rules, &bar);
                assert_eq!(values.of(&bar), value);
                assert_eq!(values.of_parts(&bar), value);
                assert_eq!(values.of(&same(&rules, &bar, &[]).unwrap()), value);
            }
        }
        check_encodings(&rules, &Bar { rows: 4096, columns: 4095 });
    }
}

#[test]
fn every_three_small_heaps_keep_their_literal_value() {
    for (misere, max_take) in [None, Some(1), Some(3)].into_iter().flat_map(both_conventions) {
        let start = |[first, second, third]: [u32; 3]| {
            let setup = Setup::size("nim", format!("{first}+{second}+{third}"));
            Nim::start(&setup.with(|set| (set.misere, set.max_take) = (misere, max_take))).unwrap()
        };
        let rules = start([0; 3]).0;
        let mut values = Values::new(&rules);
        let mut literal = HashMap::new();
        for sizes in (0..1000).map(|digits| [digits / 100, digits / 10 % 10, digits % 10]) {
            let mut below = Vec::new();
            for heap in 0..3 {
                let mut child = sizes;
                while child[heap] > 0 && Some(sizes[heap] - child[heap]) != max_take {
                    child[heap] -= 1;
                    below.push(literal[&child]);
                }
            }
            let value = impartial_value(&below, misere);
            literal.insert(sizes, value);

            let (own_rules, heaps) = start(sizes);
            assert_eq!(own_rules, rules);
            check_encodings(&rules, &heaps);
            assert_eq!(values.of(&heaps), value);
            assert_eq!(values.of_parts(&heaps), value);
            assert_eq!(values.of(&same(&rules, &heaps, &[]).unwrap()), value);
        }
    }
}

#[test]
fn the_largest_heaps_are_encoded() {
    let (rules, heaps) = Nim::start(&Setup::size("nim", ["4095"; 16].join("+"))).unwrap();
    check_encodings(&rules, &heaps);
}

fn subtraction(heaps: &str, list: &str, max_take: Option<u32>) -> Setup {
    Setup::size("nim", heaps).with_option("take", list).with(|set| set.max_take = max_take)
}

fn joined(numbers: &[u16], separator: &str) -> String {
    numbers.iter().map(u16::to_string).collect::<Vec<_>>().join(separator)
}

#[test]
fn every_three_small_heaps_keep_their_literal_value_under_a_list() {
    let lists: [&[u16]; 7] =
        [&[1], &[2], &[1, 2, 3], &[1, 3, 4], &[2, 5, 7], &[4, 9, 4095], &[4095]];
    for list in lists {
        for (misere, max_take) in [None, Some(1), Some(4)].into_iter().flat_map(both_conventions) {
            compare_with_naive_subtraction(list, max_take, misere);
        }
    }
}

fn compare_with_naive_subtraction(list: &[u16], max_take: Option<u32>, misere: bool) {
    let setup = |sizes: [u16; 3]| {
        subtraction(&joined(&sizes, "+"), &joined(list, ","), max_take)
            .with(|set| set.misere = misere)
    };
    let allowed =
        |taken: &u16| list.contains(taken) && max_take.is_none_or(|cap| u32::from(*taken) <= cap);
    let rules = setup([0; 3]).open::<Nim>().unwrap().0;
    let mut values = Values::new(&rules);
    let mut literal = HashMap::new();
    for sizes in (0..1000).map(|digits| [digits / 100, digits / 10 % 10, digits % 10]) {
        let mut naive = Vec::new();
        for heap in 0..3 {
            for taken in (1..=sizes[heap]).filter(allowed) {
                let mut child = sizes;
                child[heap] -= taken;
                naive.push(child);
            }
        }
        let below: Vec<_> = naive.iter().map(|child| literal[child]).collect();
        let value = impartial_value(&below, misere);
        literal.insert(sizes, value);

        let setup = setup(sizes);
        let (own_rules, heaps) = setup.open::<Nim>().unwrap();
        assert_eq!(own_rules, rules);
        let moves = children(&rules, &heaps);
        let listed: Vec<_> = moves.iter().map(|(child, _)| &child.sizes[..3]).collect();
        assert_eq!(listed, naive, "{setup}");
        check_encodings(&rules, &heaps);
        assert_eq!(values.of(&heaps), value, "{setup}");
        assert_eq!(values.of_parts(&heaps), value, "{setup}");
        assert_eq!(values.of(&same(&rules, &heaps, &[]).unwrap()), value, "{setup}");
    }
}

#[test]
fn with_no_list_moves_go_by_heap_and_then_from_one_counter_up() {
    let (rules, heaps) = Setup::size("nim", "2+0+3").open::<Nim>().unwrap();
    let moves = children(&rules, &heaps);
    let listed: Vec<_> = moves.iter().map(|(child, _)| &child.sizes[..3]).collect();
    assert_eq!(listed, [[1, 0, 3], [0, 0, 3], [2, 0, 2], [2, 0, 1], [2, 0, 0]]);
}

#[test]
fn a_list_reaches_the_largest_heaps() {
    let every: Vec<_> = (1..=4095).collect();
    for list in [&[4095][..], &[1, 200, 4094], &every] {
        let setup = subtraction(&["4095"; 16].join("+"), &joined(list, ","), None);
        let (rules, heaps) = setup.open::<Nim>().unwrap();
        assert_eq!(children(&rules, &heaps).len(), 16 * list.len());
        check_encodings(&rules, &heaps);
    }
}

#[test]
fn rules_are_equal_when_they_allow_the_same_moves() {
    let rules = |setup: Setup| setup.open::<Nim>().unwrap().0;
    let capped = |cap| rules(Setup::size("nim", "5").with(|set| set.max_take = cap));
    let listed = |list, cap| rules(subtraction("5", list, cap));
    assert_eq!(capped(None), capped(Some(4095)));
    assert_eq!(capped(None), capped(Some(u32::MAX)));
    assert_ne!(capped(None), capped(Some(4094)));
    assert_eq!(listed("1,2,3", None), capped(Some(3)));
    assert_eq!(listed("1,3,4", Some(3)), listed("1,3", None));
    assert_eq!(listed("1,3", Some(1 << 16)), listed("1,3", None));
    assert_ne!(listed("1,3", None), capped(Some(3)));
    assert_ne!(listed("1,3", None), listed("1,3,4095", None));
}

#[test]
fn only_a_list_in_normal_form_is_read() {
    let numbers = ["0", "0,1", "4096", "1,65538", "99999999999999999999", "01", "1,03", "+1", "-1"];
    let orders = ["1,1", "3,1", "1,4,3", "1,3,3"];
    let commas = ["", ",", "1,", ",1", "1,,3", "1, 3", " 1", "1 3", "1\n", "1;3", "1+3", "1-3"];
    let words = ["1.0", "0x1", "1_0", "one", "\u{661}"];
    for list in [&numbers[..], &orders, &commas, &words].concat() {
        // A cap must not hide a fault in the part of the list that it cuts off.
        for max_take in [None, Some(1)] {
            let started = Nim::start(&subtraction("5", list, max_take));
            assert!(matches!(started, Err(Fault::Setup(_))), "{list:?}");
        }
    }
    assert!(Nim::start(&subtraction("5", "1", Some(0))).is_err());
}

fn both_conventions(max_take: Option<u32>) -> [(bool, Option<u32>); 2] {
    [(false, max_take), (true, max_take)]
}
