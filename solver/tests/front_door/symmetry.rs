//! Keys, classes of moves and the text of a position.

use std::collections::{HashMap, HashSet};

use perebor_solver::conformance::literal_values;
use perebor_solver::{Board, Catalog, Position, Setup, open};

use crate::{small_starts, typed};

fn reachable(start: &Position) -> impl Iterator<Item = Position> + use<> {
    literal_values(start, start.value_kind().scoring()).into_iter().map(|(position, _)| position)
}

fn least_text_in_orbit(position: &Position) -> (String, String) {
    let (mut orbit, mut unexplored) = (HashSet::new(), vec![position.clone()]);
    while let Some(image) = unexplored.pop() {
        if orbit.insert(image.clone()) {
            unexplored.extend(image.symmetries());
        }
    }
    orbit.iter().map(|image| (image.text(), image.setup().options.to_string())).min().unwrap()
}

#[test]
fn keys_are_equal_exactly_within_an_orbit() {
    let mut orbit_of = HashMap::new();
    for start in small_starts() {
        let mut key_of = HashMap::new();
        for position in reachable(&start) {
            let (key, orbit) = (position.key(), least_text_in_orbit(&position));
            assert_eq!(*key_of.entry(orbit.clone()).or_insert(key.clone()), key, "{position}");
            let orbit = (position.setup().game, orbit);
            assert_eq!(*orbit_of.entry(key).or_insert(orbit.clone()), orbit, "{position}");
        }
    }
}

#[test]
fn every_text_is_read_back() {
    let thin = [("circle", "1"), ("colouring", "1x1"), ("cram", "3x1"), ("polylines", "2x2")];
    for start in small_starts().chain(thin.map(|(game, size)| open(game, size).unwrap())) {
        for position in reachable(&start) {
            let Setup { game, options, .. } = position.setup();
            let setup = Setup { options, ..Setup::position(&game, position.text()) };
            let read = Catalog::BUILT_IN.open(&setup).unwrap();
            assert_eq!((read.text(), read.key()), (position.text(), position.key()));
        }
    }
    assert!(typed("polylines", &open("polylines", "1x4").unwrap().text()).is_over());
}

#[test]
fn a_key_does_not_depend_on_how_the_position_was_given() {
    let key = |game, size| open(game, size).unwrap().key();
    assert_eq!(key("rectangles", "1+2"), typed("rectangles", ".#../##..").key());
    assert_eq!(key("rectangles", "3+5"), key("rectangles", "5+3"));
    assert_eq!(key("cram", "20x2"), key("cram", "2x20"));
    assert_eq!(key("quad", "3x4"), key("quad", "4x3"));
    assert_eq!(key("nim", "1+2+3+4+5"), key("nim", "2+1+5+3+4"));
    assert_eq!(open("nim", "4+2").unwrap().play("1:3").unwrap().key(), key("nim", "2+1"));
    assert_ne!(key("nim", "0+3"), key("nim", "3"));
}

#[test]
fn the_largest_colouring_has_one_key_in_any_order() {
    let mut random = fastrand::Rng::with_seed(7);
    let cycles = |row: usize, column: usize| {
        let (first, length) = [(0, 2), (2, 3), (5, 3), (8, 4), (12, 4)]
            .into_iter()
            .rfind(|&(first, _)| first <= row)
            .unwrap();
        column == row || column == first + (row - first + 1) % length
    };
    let patterns: [&dyn Fn(usize, usize) -> bool; 3] = [
        &|row, column| row == column,
        &|row, column| (row & column).count_ones() % 2 == 1,
        &cycles,
    ];
    let mut keys = HashSet::new();
    for is_painted in patterns {
        for transposed in [false, true, false, true] {
            let [mut rows, mut columns] = [(); 2].map(|()| Vec::from_iter(0..16));
            random.shuffle(&mut rows);
            random.shuffle(&mut columns);
            let text = perebor_solver::input::Grid::render(
                perebor_solver::input::Size::square(16),
                |row, column| {
                    let (row, column) = if transposed { (column, row) } else { (row, column) };
                    if is_painted(rows[row], columns[column]) { '#' } else { '.' }
                },
            );
            keys.insert(typed("colouring", &text).key());
        }
    }
    assert_eq!(keys.len(), patterns.len());
}

#[test]
fn classes_hold_every_move_once_in_order() {
    let classes = |position: Position| {
        let names = |class: &Vec<perebor_solver::Move<_>>| {
            class.iter().map(|step| &*step.name).collect::<Vec<_>>().join(" ")
        };
        position.move_classes().unwrap().iter().map(names).collect::<Vec<_>>()
    };
    assert_eq!(classes(open("nim", "1+1+2+3").unwrap())[..2], ["1:1 2:1", "3:1"]);
    assert_eq!(classes(open("boxes", "1x4").unwrap()), ["a1-b1 c1-d1", "b1-c1"]);
    assert_eq!(classes(open("circle", "9").unwrap()).len(), 5);
    assert!(open("quad", "inf").unwrap().move_classes().is_err());
}
