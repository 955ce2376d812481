//! Crashes and stops at seeded points.

use std::sync::Arc;
use std::time::Duration;

use perebor_engine::retro::{self, RetroError};
use perebor_engine::storage::Storage;
use perebor_engine::{Control, Resources};
use perebor_game::Scoring;

use crate::flaky::{Fate, Flaky};
use crate::run::{ANXIOUS, ROOMY, assert_complete, finish, merged, on_ranks};
use crate::toy::{FORMS, Form, Toy};

/// The writes and the nodes of an uninterrupted run.
fn cost(toy: &Toy, ranks: usize, resources: Resources) -> (u64, u64) {
    let stores = Flaky::several(ranks);
    let (_, nodes) = finish(toy, &stores, resources);
    (stores.iter().map(Flaky::writes).sum(), nodes)
}

/// Runs until a crash after this many writes, and returns the nodes.
fn crash(
    toy: &Toy,
    stores: &[Flaky],
    resources: Resources,
    writes: u64,
    random: &mut fastrand::Rng,
) -> u64 {
    let control = Control::default();
    Flaky::doom(stores, writes, &Fate::Crash);
    let results = on_ranks(toy, stores, resources, &control);
    assert!(results.iter().all(|result| result.is_ok() == results[0].is_ok()), "{results:?}");
    for error in results.into_iter().filter_map(Result::err) {
        assert!(error.to_string().ends_with("crash"), "{error}");
    }
    stores.iter().for_each(|store| store.reboot(random));
    control.nodes()
}

/// Changes the number of ranks. The stores of those that go are merged into the others.
fn resize(stores: &mut Vec<Flaky>, ranks: usize, random: &mut fastrand::Rng) {
    for gone in stores.split_off(ranks.min(stores.len())) {
        retro::merge(&gone, &stores[random.usize(..ranks)]).unwrap();
    }
    stores.resize_with(ranks, Flaky::default);
    random.shuffle(stores);
}

/// Crashes again and again, on ever other ranks, threads and memory.
fn survives(
    toy: &Toy,
    seeds: u64,
    checkpoint_every: Duration,
    least_memory: u64,
    loses_stores: bool,
) {
    let reference = Flaky::several(1);
    let (expected, _) = finish(toy, &reference, ROOMY);
    assert_complete(toy, &reference[0], &toy.literal_values());
    let (writes, _) = cost(toy, 1, Resources { checkpoint_every, ..ROOMY });
    for seed in 0..seeds {
        let (random, mut stores) = (&mut fastrand::Rng::with_seed(seed), Flaky::several(1));
        for _ in 0..8 {
            resize(&mut stores, [1, 2, 3, 5][random.usize(..4)], random);
            let (threads, memory) = (random.usize(1..=3), least_memory << random.u32(..6));
            let resources = Resources { threads, memory, checkpoint_every };
            crash(toy, &stores, resources, random.u64(..writes / 3), random);
            if loses_stores && random.u8(..4) == 0 {
                stores[0] = Flaky::default();
            }
        }
        let (solved, _) = finish(toy, &stores, ROOMY);
        assert_eq!((solved.positions, &solved.children), (expected.positions, &expected.children));
        assert!(
            merged(&stores).blobs() == reference[0].blobs(),
            "seed {seed}: the same blobs, and no scratch"
        );
    }
}

#[test]
fn crashes_leave_the_same_table() {
    for (form, items) in [(Form::Layered, 9), (Form::Dense, 14)] {
        for loses_stores in [false, true] {
            survives(
                &Toy::new(items, Scoring::Margin, form),
                5,
                Duration::ZERO,
                32 << 10,
                loses_stores,
            );
        }
    }
}

#[test]
fn crashes_in_large_layers_leave_the_same_table() {
    survives(
        &Toy::new(16, Scoring::Grundy, Form::Layered),
        2,
        Duration::from_millis(8),
        1 << 20,
        false,
    );
}

#[test]
#[ignore = "slow"]
fn many_more_crashes_leave_the_same_table() {
    for loses_stores in [false, true] {
        for form in FORMS {
            survives(
                &Toy::new(10, Scoring::Grundy, form),
                60,
                Duration::ZERO,
                32 << 10,
                loses_stores,
            );
        }
        let large = Toy::new(16, Scoring::Grundy, Form::Layered);
        survives(&large, 10, Duration::from_millis(2), 1 << 20, loses_stores);
    }
}

#[test]
fn ten_crashes_add_little_work() {
    for (form, items) in [(Form::Layered, 12), (Form::Dense, 20)] {
        let (toy, stores) = (Toy::new(items, Scoring::Grundy, form), Flaky::several(1));
        let (writes, nodes) = cost(&toy, 1, ANXIOUS);
        let random = &mut fastrand::Rng::with_seed(6);
        let spent: u64 = (0..10).map(|_| crash(&toy, &stores, ANXIOUS, writes / 11, random)).sum();
        let (solved, last) = finish(&toy, &stores, ROOMY);
        assert!(last > 0 && (spent + last) * 4 <= nodes * 5, "{spent} + {last} against {nodes}");
        assert!(!solved.recomputed);
    }
}

#[test]
fn a_stop_on_one_rank_saves_and_ends_all() {
    for (form, items) in [(Form::Layered, 13), (Form::Dense, 18)] {
        let toy = Toy::new(items, Scoring::Grundy, form);
        let (truth, (writes, nodes)) = (toy.literal_values(), cost(&toy, 1, ROOMY));
        for (ranks, tenths) in [(1, 2), (3, 3), (1, 7), (2, 8)] {
            let (stores, control) = (Flaky::several(ranks), Arc::new(Control::default()));
            Flaky::doom(&stores, writes * tenths / 10, &Fate::Stop(control.clone()));
            let results = on_ranks(&toy, &stores, ROOMY, &control);
            assert_eq!(results, vec![Err(RetroError::Stopped); ranks]);
            stores.iter().for_each(|store| store.reboot(&mut fastrand::Rng::with_seed(tenths)));
            let (solved, more) = finish(&toy, &stores, ROOMY);
            assert!(
                (control.nodes() + more) * 20 <= nodes * 21 && more < nodes && !solved.recomputed
            );
            assert_complete(&toy, &merged(&stores), &truth);
        }
    }
}

#[test]
fn a_missing_store_is_reported_and_made_again() {
    for form in FORMS {
        let toy = Toy::new(11, Scoring::WinLoss, form);
        let (truth, (writes, _)) = (toy.literal_values(), cost(&toy, 3, ANXIOUS));
        for writes in [writes / 2, writes * 9 / 10, writes * 2] {
            let mut stores = Flaky::several(3);
            crash(&toy, &stores, ANXIOUS, writes, &mut fastrand::Rng::with_seed(7));
            stores.remove(0);
            assert!(finish(&toy, &stores, ROOMY).0.recomputed);
            assert_complete(&toy, &merged(&stores), &truth);
        }
    }
}

#[test]
fn the_loss_of_any_one_blob_is_made_good() {
    let toy = Toy::new(9, Scoring::Grundy, Form::Layered);
    let (truth, (writes, _)) = (toy.literal_values(), cost(&toy, 1, ANXIOUS));
    let random = &mut fastrand::Rng::with_seed(8);
    for writes in [writes / 2, writes * 2] {
        let stores = Flaky::several(1);
        crash(&toy, &stores, ANXIOUS, writes, random);
        for name in stores[0].names(retro::PREFIX).unwrap() {
            let copy = [Flaky::holding(stores[0].blobs())];
            copy[0].remove(&name).unwrap();
            finish(&toy, &copy, ROOMY);
            assert_complete(&toy, &copy[0], &truth);
        }
    }
}
