//! Set games: the rules against a plain model, and each lemma against the rules.

mod model;
mod pairing;
mod text;

use fastrand::Rng;
use foldhash::{HashMap, HashSet};
use perebor_check::bytes::{Reader, write_number};
use perebor_check::games::colouring::Colouring;
use perebor_check::games::sets::{self, Position};
use perebor_check::{Fault, RuleFile, Rules, Scoring, Setup};
use serde_json::{Value, json};

use crate::cases::Watched;
use crate::common::{Values, children, encoded, same};
use model::Model;

type SetGame<const W: usize> = Watched<sets::SetGame<W>>;

fn with_file(setup: Setup, text: impl ToString) -> Setup {
    setup.with(|options| options.rule_file = Some(RuleFile::new(text.to_string())))
}

fn opening(board: &Value) -> Setup {
    with_file(Setup::size("game.json", "any"), json!({"boards": {"any": board}}))
}

fn setup_of(model: &Model, unused: usize) -> Setup {
    let setup = with_file(Setup::size("game.json", "any"), model.text(unused));
    setup.with(|options| options.misere = model.misere)
}

fn witness<const W: usize>(rules: &SetGame<W>, images: &[u16]) -> Vec<u8> {
    let mut bytes = Vec::new();
    rules.write_permutation(images, &mut bytes);
    bytes
}

/// Compares every position that arises in play, and counts them.
fn compare_with_model<const W: usize>(model: &Model, unused: usize) -> usize {
    let setup = setup_of(model, unused);
    let opened = setup.open::<SetGame<W>>();
    assert_eq!(opened.is_ok(), model.start().is_some(), "{model:?}");
    let (Ok((rules, start)), Some(state)) = (opened, model.start()) else { return 0 };
    assert_eq!(rules.scoring() == Scoring::Grundy, model.has_grundy_values());
    assert_eq!(rules.scoring() == Scoring::Race, model.draws);
    let (mut values, mut known) = (Values::new(&rules), HashMap::default());
    let (mut stack, mut seen) = (vec![(state, start)], HashSet::default());
    while let Some((state, position)) = stack.pop() {
        let least = if rules.scoring() == Scoring::WinLoss { 0 } else { -1 };
        assert_eq!(values.of(&position), model.value(&state, &mut known).max(least), "{model:?}");
        let marks = "any:".to_owned() + &".".repeat(unused) + &model.marks(&state);
        let typed = Setup { options: setup.options.clone(), ..Setup::position("game.json", marks) };
        let typed = typed.with(|options| options.next = Some(state.turn as u32));
        assert_eq!(typed.open::<SetGame<W>>().unwrap().1, position);
        assert_eq!(rules.read(&mut Reader::new(&encoded(&rules, &position))), Ok(position));

        let (expected, actual) = (model.children(&state), children(&rules, &position));
        assert!(rules.legal_moves(&position).eq(expected.iter().map(|(index, _)| *index)));
        assert_eq!(
            (actual.len(), rules.is_over(&position)),
            (expected.len(), Ok(actual.is_empty()))
        );
        let finishes = |child| children(&rules, child).is_empty() && rules.end_value(child) == 0;
        assert_eq!(
            rules.has_finish(&position),
            Ok(actual.iter().any(|(child, _)| finishes(child)))
        );
        for index in 0..40 {
            let mut name = Vec::new();
            write_number(&mut name, index as u64);
            let at = expected.iter().position(|(legal, _)| *legal == index);
            assert_eq!(
                rules.play(&position, &mut Reader::new(&name)).ok(),
                at.map(|at| actual[at])
            );
        }
        let pairs = expected.into_iter().zip(actual).map(|((_, state), (child, _))| (state, child));
        stack.extend(pairs.filter(|(state, _)| seen.insert(state.clone())));
    }
    seen.len()
}

#[test]
fn the_rules_are_those_of_a_model_that_forgets_nothing() {
    let rng = &mut Rng::with_seed(1);
    let narrow: usize = (0..1000).map(|_| compare_with_model::<1>(&Model::random(rng, 5), 0)).sum();
    let middle: usize =
        (0..100).map(|_| compare_with_model::<4>(&Model::random(rng, 5), 125)).sum();
    let wide: usize = (0..30).map(|_| compare_with_model::<16>(&Model::random(rng, 5), 1016)).sum();
    assert!(narrow > 4000 && middle > 300 && wide > 50, "{narrow} {middle} {wide}");
}

#[test]
fn every_lemma_keeps_the_value_also_after_other_lemmas() {
    let rng = &mut Rng::with_seed(2);
    // How often free cells, sets, owners and previous moves were dropped, and parts and bounds found.
    let mut uses = [0; 6];
    for _ in 0..8000 {
        let model = Model::random(rng, 7);
        let Ok((rules, start)) = setup_of(&model, 0).open::<SetGame<1>>() else { continue };
        let (mut values, symmetry) = (Values::new(&rules), witness(&rules, &model.symmetry));
        let (mut stack, mut seen) = (vec![start], HashSet::default());
        while let Some(position) = stack.pop() {
            let (value, reduced) = (values.of(&position), rules.reduced(&position));
            let image = same(&rules, &position, &symmetry).unwrap();
            assert_eq!(same(&rules, &position, &[0]), Ok(reduced));
            assert!(rules.legal_moves(&position).eq(rules.legal_moves(&reduced)), "{model:?}");
            for twin in [reduced, image] {
                assert_eq!(values.of(&twin), value, "{model:?} {position:?}");
                assert_eq!(rules.reduced(&twin), twin, "{model:?} {position:?}");
            }
            assert_eq!(values.of_parts(&position), value, "{model:?} {position:?}");
            let (parts, (least, greatest)) =
                (rules.parts(&position).parts, rules.bounds(&position));
            assert!((least..=greatest).contains(&value), "{model:?} {position:?}");
            assert!(parts == [position] || parts.iter().all(|part| rules.reduced(part) == *part));
            assert_eq!(rules.read(&mut Reader::new(&encoded(&rules, &position))), Ok(position));

            let used = [
                reduced.free != position.free,
                (0..4).any(|set| rules.binds(&position, set) && !rules.binds(&reduced, set)),
                reduced.owned != position.owned,
                reduced.previous != position.previous,
                parts.len() > 1,
                least.max(-greatest) == 0,
            ];
            if !children(&rules, &position).is_empty() {
                uses.iter_mut().zip(used).for_each(|(count, used)| *count += usize::from(used));
            }
            let next = children(&rules, &position).into_iter().map(|(child, _)| child);
            stack.extend(next.chain(parts).chain([reduced, image]).filter(|&it| seen.insert(it)));
        }
    }
    assert!(uses.iter().all(|&count| count > 500), "{uses:?}");
}

#[test]
fn a_permutation_is_accepted_exactly_if_it_keeps_the_rules() {
    let (rng, mut verdicts) = (&mut Rng::with_seed(3), [0; 2]);
    for _ in 0..2000 {
        let model = Model::random(rng, 7);
        let Ok((rules, start)) = setup_of(&model, 0).open::<SetGame<1>>() else { continue };
        for _ in 0..8 {
            let (mut images, [one, two]) =
                (model.symmetry.clone(), [(); 2].map(|()| rng.usize(..3)));
            if rng.bool() {
                images.swap(one, two)
            } else {
                images[one] = images[two]
            }
            let is_accepted = same(&rules, &start, &witness(&rules, &images)).is_ok();
            assert_eq!(is_accepted, model.is_symmetry(&images), "{model:?} {images:?}");
            verdicts[usize::from(is_accepted)] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count > 1000), "{verdicts:?}");
}

#[test]
fn any_bytes_are_a_position_that_the_lemmas_hold_of_or_are_refused() {
    let (rng, mut accepted) = (&mut Rng::with_seed(4), 0);
    for _ in 0..3000 {
        let model = Model::random(rng, 7);
        let Ok((rules, start)) = setup_of(&model, 0).open::<SetGame<1>>() else { continue };
        let (mut values, mut bytes) = (Values::new(&rules), encoded(&rules, &start));
        for _ in 0..40 {
            let (mut changed, at) = (bytes.clone(), rng.usize(..bytes.len()));
            changed[at] ^= 1 << rng.usize(..8);
            let Ok(position) = rules.read(&mut Reader::new(&changed)) else { continue };
            (bytes, accepted) = (changed, accepted + 1);
            let (value, (least, greatest)) = (values.of(&position), rules.bounds(&position));
            let noise: Vec<_> = (0..10).map(|_| rng.u8(..model.cells as u8)).collect();
            let twin = same(&rules, &position, &noise).unwrap_or_else(|_| rules.reduced(&position));
            assert_eq!([values.of(&twin), values.of_parts(&position)], [value; 2], "{model:?}");
            assert!((least..=greatest).contains(&value));
        }
    }
    assert!(accepted > 10_000, "{accepted}");
}

#[test]
fn a_move_that_only_its_block_forbids_stays_dead() {
    let moves = json!([{"take": ["p"], "block": ["kept"]}, {"take": ["p", "q"]}, {"take": ["q"]}]);
    let board = json!({"cells": ["p", "q", "kept"], "moves": moves, "keep_free": [["kept"]]});
    let (rules, start) = opening(&board).open::<SetGame<1>>().unwrap();
    assert_eq!(rules.parts(&start).parts, [start]);
    assert!(rules.binds(&rules.reduced(&start), 0));
}

fn name(column: usize, row: usize) -> String {
    format!("{}{}", char::from(b'a' + column as u8), row + 1)
}

/// Colouring, with the cells row by row from `a1`.
fn colouring(rows: usize, columns: usize) -> Value {
    let row = |row| Vec::from_iter((0..columns).map(|column| name(column, row)));
    let column = |column| Vec::from_iter((0..rows).map(|row| name(column, row)));
    let cells: Vec<_> = (0..rows).flat_map(row).collect();
    let moves = Value::from_iter(cells.iter().map(|cell| json!({"take": [cell]})));
    let lines = Value::from_iter((0..rows).map(row).chain((0..columns).map(column)));
    json!({"cells": cells, "moves": moves, "keep_free": lines})
}

fn position_on(board: &Value, marks: &str) -> Result<(SetGame<1>, Position<1>), Fault> {
    Setup { options: opening(board).options, ..Setup::position("game.json", marks) }.open()
}

#[test]
fn a_part_has_the_same_bytes_whatever_surrounds_it() {
    let first_part = |marks| {
        let (rules, position) = position_on(&colouring(4, 4), marks).unwrap();
        encoded(&rules, &rules.parts(&position).parts[0])
    };
    assert_eq!(first_part("##../##../..##/..##"), first_part("##.#/###./..##/..##"));
    assert_eq!(first_part("##../##../..##/..##"), first_part("##../##.#/..##/..##"));
    assert_ne!(first_part("##../##../..##/..##"), first_part("##../##../..#./..##"));
}

#[test]
fn a_symmetry_of_a_grid_has_a_short_witness() {
    // No move or set tells these cells apart, so every permutation is a symmetry.
    let mut board = colouring(3, 3);
    board.as_object_mut().unwrap().remove("keep_free");
    let (rules, position) = position_on(&board, "#../..#/.##").unwrap();
    for (images, bytes) in [
        ([0, 1, 2, 3, 4, 5, 6, 7, 8], &[0][..]),
        ([2, 1, 0, 5, 4, 3, 8, 7, 6], &[3]),
        ([6, 7, 8, 3, 4, 5, 0, 1, 2], &[4]),
        ([0, 3, 6, 1, 4, 7, 2, 5, 8], &[6]),
        ([6, 3, 0, 7, 4, 1, 8, 5, 2], &[7]),
        ([1, 2, 0, 7, 8, 6, 4, 5, 3], &[10, 1, 2, 0, 0, 2, 1]),
        ([3, 6, 0, 5, 8, 2, 4, 7, 1], &[11, 1, 2, 0, 0, 2, 1]),
        ([1, 0, 2, 3, 4, 5, 6, 7, 8], &[1, 1, 0, 2, 3, 4, 5, 6, 7, 8]),
    ] {
        assert_eq!(witness(&rules, &images), bytes);
        let free = same(&rules, &position, bytes).unwrap().free;
        assert!((0..9).all(|at| free.contains(images[at].into()) == position.free.contains(at)));
    }
    let (rules, start) = opening(&colouring(2, 3)).open::<SetGame<1>>().unwrap();
    for bytes in [&[6][..], &[10, 0, 0, 1, 0, 1], &[10, 0, 1, 3, 0, 1], &[12], &[1, 0], &[]] {
        assert!(same(&rules, &start, bytes).is_err(), "{bytes:?}");
    }
}

#[test]
fn a_rule_file_of_colouring_has_the_values_of_the_built_in_game() {
    for (rows, columns) in [(2, 3), (2, 5), (3, 3), (3, 4)] {
        let (rules, start) = opening(&colouring(rows, columns)).open::<SetGame<1>>().unwrap();
        let setup = Setup::size("colouring", format!("{rows}x{columns}"));
        let (built_in, its_start) = setup.open::<Colouring>().unwrap();
        assert_eq!(Values::new(&rules).of(&start), Values::new(&built_in).of(&its_start));
    }
}
