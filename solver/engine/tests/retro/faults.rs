//! Damaged blobs, small disks and stores that disagree.

use perebor_engine::Control;
use perebor_engine::MaybeOwned::Borrowed;
use perebor_engine::retro::{self, RetroError, Tablebases};
use perebor_engine::search::Tablebase;
use perebor_engine::storage::{Storage, StorageError};
use perebor_game::Scoring;

use crate::flaky::{Fate, Flaky};
use crate::run::{ANXIOUS, ROOMY, assert_complete, finish, on_ranks};
use crate::toy::{FORMS, Form, Toy};

#[test]
fn a_damaged_blob_is_an_error_and_never_a_wrong_value() {
    let mut random = fastrand::Rng::with_seed(9);
    for (form, writes) in
        [(Form::Layered, 150), (Form::Layered, 9999), (Form::Dense, 10), (Form::Dense, 9999)]
    {
        let (toy, stores) = (Toy::new(8, Scoring::Grundy, form), Flaky::several(1));
        let (truth, mut noticed) = (toy.literal_values(), 0);
        Flaky::doom(&stores, writes, &Fate::Crash);
        on_ranks(&toy, &stores, ANXIOUS, &Control::default());
        let blobs = stores[0].blobs();
        for name in blobs.keys() {
            let (copy, mut blob) = ([Flaky::holding(blobs.clone())], blobs[name].clone());
            let place = random.usize(..blob.len());
            match random.u8(..3) {
                0 => blob[place] ^= 1 << random.u8(..8),
                1 => blob.truncate(place),
                _ => blob = blobs.values().find(|&other| *other != blob).unwrap().clone(),
            }
            copy[0].put(name, &blob).unwrap();
            let failure = match on_ranks(&toy, &copy, ROOMY, &Control::default()).remove(0) {
                Ok(solved) => {
                    assert_eq!(Some(solved.value), truth.last().map(|(_, value)| *value));
                    let tables =
                        Tablebases::open(&toy, Borrowed(&copy[0]), 1 << 20).unwrap().unwrap();
                    for (board, value) in &truth {
                        let found = tables.value(&toy, &board.set);
                        assert!(
                            found == Some(*value) || found.is_none() && tables.failure().is_some()
                        );
                    }
                    tables.failure().map(RetroError::Storage)
                }
                Err(error) => Some(error),
            };
            assert!(matches!(failure, None | Some(RetroError::Storage(StorageError::Damaged(_)))));
            noticed += usize::from(failure.is_some());
        }
        assert!(noticed > 0 && (writes < 9999 || noticed == blobs.len()), "{noticed}");
    }
}

#[test]
fn a_table_too_large_for_the_disk_is_refused() {
    let small_disk = |bytes| {
        let mut stores = Flaky::several(2);
        stores[1].free_bytes = Some(bytes);
        stores
    };
    let (toy, stores) = (Toy::new(50, Scoring::Grundy, Form::Dense), small_disk(1 << 40));
    let results = on_ranks(&toy, &stores, ROOMY, &Control::default());
    let message = "it needs at least 512.1 TiB more, and 1.0 TiB is free";
    assert!(results[1].clone().unwrap_err().to_string().ends_with(message), "{results:?}");
    assert!(results[0].is_err() && stores.iter().all(|store| store.writes() == 0));

    let (toy, stores) = (Toy::new(50, Scoring::Grundy, Form::Layered), small_disk(5000));
    let results = on_ranks(&toy, &stores, ROOMY, &Control::default());
    assert!(matches!(results[0], Err(RetroError::Elsewhere { rank: 1, .. })), "{results:?}");
    assert!(matches!(results[1], Err(RetroError::Disk { free: 5000, .. })), "{results:?}");
}

#[test]
fn merging_stops_on_a_contradiction() {
    let toy = Toy::new(8, Scoring::WinLoss, Form::Layered);
    let mut impostor = toy.clone();
    impostor.rules.end_value.0 ^= 1;
    let stores = Flaky::several(2);
    finish(&toy, &stores[..1], ROOMY);
    finish(&impostor, &stores[1..], ROOMY);
    let before = stores[0].blobs();
    let error = retro::merge(&stores[1], &stores[0]).unwrap_err();
    assert!(error.to_string().contains("contradicts"), "{error}");
    assert!(stores[0].blobs() == before);
}

#[test]
fn merging_keeps_the_later_checkpoint() {
    for form in FORMS {
        let toy = Toy::new(10, Scoring::Grundy, form);
        let nodes_after = |crashes: &[u64]| {
            let all = Flaky::several(1);
            for &writes in crashes {
                let stores = Flaky::several(1);
                Flaky::doom(&stores, writes, &Fate::Crash);
                assert!(on_ranks(&toy, &stores, ANXIOUS, &Control::default())[0].is_err());
                retro::merge(&stores[0], &all[0]).unwrap();
            }
            let (_, nodes) = finish(&toy, &all, ROOMY);
            assert_complete(&toy, &all[0], &toy.literal_values());
            nodes
        };
        let (early, late) = if form == Form::Dense { (5, 15) } else { (100, 600) };
        assert!(nodes_after(&[late]) < nodes_after(&[early]));
        assert_eq!(nodes_after(&[early, late]), nodes_after(&[late]));
        assert_eq!(nodes_after(&[late, early]), nodes_after(&[late]));
    }
}

#[test]
fn only_checkpoints_of_open_jobs_are_adopted() {
    let (toy, stores) = (Toy::new(10, Scoring::Grundy, Form::Layered), Flaky::several(3));
    for (store, writes) in stores.chunks(1).zip([100, 600, 99_999]) {
        Flaky::doom(store, writes, &Fate::Crash);
        on_ranks(&toy, store, ANXIOUS, &Control::default());
    }
    let (heir, finished) = (Flaky::default(), stores[2].blobs());
    for store in [&stores[0], &stores[1], &stores[0], &stores[2]] {
        retro::adopt_checkpoints(store, &heir).unwrap();
        retro::adopt_checkpoints(store, &stores[2]).unwrap();
    }
    let adopted: Vec<_> = heir.blobs().into_iter().collect();
    assert!(matches!(&adopted[..], [(name, blob)] if stores[1].blobs()[name] == *blob));
    assert!(stores[2].blobs() == finished);
}
