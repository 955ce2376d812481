//! Listing and sampling positions.

use std::collections::{HashMap, HashSet, VecDeque};

use perebor_solver::conformance::literal_values;
use perebor_solver::{Board, Listing, Position, Reachable, SolveError, Solver, open};

use crate::{one_thread, small_starts};

fn fewest_moves(start: &Position) -> HashMap<Position, usize> {
    let (mut fewest, mut waiting) = (HashMap::new(), VecDeque::from([(start.clone(), 0)]));
    while let Some((position, made)) = waiting.pop_front() {
        fewest.entry(position).or_insert_with_key(|position: &Position| {
            waiting.extend(position.all_moves().into_iter().map(|step| (step.next, made + 1)));
            made
        });
    }
    fewest
}

fn depths(reachable: Reachable) -> Vec<usize> {
    reachable.map(|reached| reached.unwrap().moves_made).collect()
}

#[test]
fn each_key_is_listed_once_with_its_fewest_moves_and_its_literal_value() {
    let mut solver = Solver::new(one_thread());
    for start in small_starts() {
        let (kind, fewest) = (start.value_kind(), fewest_moves(&start));
        let values: HashMap<_, _> = literal_values(&start, kind.scoring()).into_iter().collect();
        let mut unlisted = HashMap::new();
        for (position, &made) in &fewest {
            let least = unlisted.entry(position.key()).or_insert(made);
            *least = made.min(*least);
        }
        let (total, mut listing) = (unlisted.len(), Listing::new(start.reachable()).exact(true));
        for (reached, outcome) in solver.positions(&mut listing).map(Result::unwrap) {
            let position = reached.position;
            assert_eq!(unlisted.remove(&position.key()), Some(reached.moves_made), "{position}");
            let literal = kind.outcome(values[&position], || None);
            assert!(outcome == literal || position.setup().game == "quad", "{position}");
            assert_eq!(outcome.winner(), literal.winner(), "{position}");
        }
        assert!(unlisted.is_empty(), "{start}");
        let layers = listing.layers();
        assert_eq!(layers.iter().map(|layer| layer.positions()).sum::<u64>(), total as u64);
        assert!(layers.iter().map(|layer| layer.moves_made).eq(0..layers.len()));
    }
}

/// OEIS A056152 counts them, where the sides differ.
#[test]
fn colouring_has_as_many_positions_as_there_are_bipartite_graphs() {
    let count = |size| open("colouring", size).unwrap().reachable().count();
    assert_eq!(["4x5", "5x4", "5x6"].map(count), [633, 633, 20_755]);
}

#[test]
fn a_listing_is_lazy_and_owns_its_state() {
    let reachable = open("colouring", "16x16").unwrap().reachable();
    let first = std::thread::spawn(|| reachable.take(5).map(|it| it.unwrap().moves_made).collect());
    assert_eq!(first.join().ok(), Some(vec![0, 1, 2, 2, 3]));
    let shallow = open("colouring", "15x16").unwrap().reachable().within_moves(2);
    assert_eq!(depths(shallow), [0, 1, 2, 2, 2]);
}

#[test]
fn too_little_memory_ends_a_listing_after_a_whole_layer() {
    let start = open("colouring", "4x5").unwrap();
    let mut items: Vec<_> = start.reachable().memory(30_000).collect();
    assert!(matches!(items.pop(), Some(Err(SolveError::TooManyPositions { bytes: 30_000, .. }))));
    let listed: Vec<_> = items.into_iter().map(|reached| reached.unwrap().moves_made).collect();
    let deepest = listed[listed.len() - 1];
    assert!(deepest > 2);
    assert_eq!(listed, depths(start.reachable().within_moves(deepest)));

    let mut infinite = open("quad", "inf").unwrap().reachable();
    assert!(
        matches!(infinite.next(), Some(Err(SolveError::Input(_)))) && infinite.next().is_none()
    );
}

#[test]
fn a_stopped_listing_goes_on() {
    let mut solver = Solver::new(one_thread());
    let reachable = open("colouring", "4x5").unwrap().reachable();
    let mut listing = Listing::new(reachable).lost_only(true);
    assert_eq!(solver.positions(&mut listing).take(100).count(), 100);
    solver.control().stop();
    let stopped: Vec<_> = solver.positions(&mut listing).collect();
    assert!(matches!(stopped[..], [Err(SolveError::Stopped)]));
    solver.control().resume();
    assert_eq!(solver.positions(&mut listing).map(Result::unwrap).count(), 168);
}

#[test]
fn samples_are_reachable_and_depend_on_the_seed_alone() {
    for start in small_starts() {
        let fewest = fewest_moves(&start);
        let sample = |seed| start.sample(2, seed).unwrap();
        let samples: HashSet<_> = (0..20).map(sample).collect();
        assert!(samples.len() > 1 && samples.contains(&sample(7)), "{start}");
        assert!(samples.iter().all(|position| (1..=2).contains(&fewest[position])), "{start}");
        assert_eq!(start.sample(0, 1).unwrap(), start);
    }
    let error = open("nim", "1+1").unwrap().sample(usize::MAX, 0).unwrap_err();
    assert!(error.to_string().ends_with("the longest had 2"));
}
