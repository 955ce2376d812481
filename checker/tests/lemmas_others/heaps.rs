//! Chocolate and nim.

use std::collections::HashMap;

use perebor_check::games::chocolate::{Bar, Chocolate};
use perebor_check::games::nim::Nim;
use perebor_check::{Rules, Setup};

use crate::common::{Values, check_encodings, impartial_value, same};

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

fn both_conventions(max_take: Option<u32>) -> [(bool, Option<u32>); 2] {
    [(false, max_take), (true, max_take)]
}
