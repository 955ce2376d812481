//! A healthy store is never called damaged, whichever of its files have been deleted.

use std::collections::BTreeMap;
use std::thread;

use perebor_engine::storage::Storage;
use perebor_store::Store;
use tempfile::tempdir;

use crate::{LARGE, noise, open, snapshot};

const GAMES: [&str; 3] = ["chomp", "circle", "nim"];

/// The blobs by their space and name.
type Model = BTreeMap<(String, Vec<u8>), Vec<u8>>;

fn content(store: &Store) -> Model {
    let mut blobs = Model::new();
    for usage in store.spaces().unwrap() {
        let space = store.space(&usage.name);
        for name in space.names(b"").unwrap() {
            let blob = space.get(&name).unwrap().unwrap();
            blobs.insert((usage.name.clone(), name), blob);
        }
    }
    blobs
}

/// Gives the game a blob file of its own.
fn add_blob_file(store: &Store, game: &str) {
    store.space(game).put(b"facts", &noise(0, LARGE)).unwrap();
    store.sync().unwrap();
}

#[test]
fn any_blob_file_can_go_be_it_the_oldest_the_newest_or_the_only_one() {
    for count in 1..=GAMES.len() {
        for dropped in &GAMES[..count] {
            let folder = tempdir().unwrap();
            let store = open(folder.path());
            GAMES[..count].iter().for_each(|game| add_blob_file(&store, game));
            store.drop_game(dropped).unwrap();
            let expected = content(&store);
            assert_eq!(expected.len(), count - 1);
            assert!(content(&Store::inspect(folder.path()).unwrap()) == expected);
            drop(store);
            assert!(content(&Store::inspect(folder.path()).unwrap()) == expected);
            assert!(content(&open(folder.path())) == expected);
        }
    }
}

#[test]
fn a_reader_that_falls_behind_moves_on_and_deletes_nothing() {
    let folder = tempdir().unwrap();
    let store = open(folder.path());
    add_blob_file(&store, "nim");
    let [moving, idle] = [(); 2].map(|()| Store::inspect(folder.path()).unwrap());
    store.drop_game("nim").unwrap();
    add_blob_file(&store, "chomp");
    drop(store);
    let before = snapshot(folder.path());
    assert_eq!(moving.space("nim").get(b"facts"), Ok(None));
    assert!(moving.space("chomp").get(b"facts") == Ok(Some(noise(0, LARGE))));
    drop((moving, idle));
    assert!(snapshot(folder.path()) == before, "a reader changed the store");
}

#[test]
fn readers_and_writers_agree_with_a_model_through_random_steps() {
    for seed in 0..4 {
        let mut random = fastrand::Rng::with_seed(seed);
        let folder = tempdir().unwrap();
        let mut store = open(folder.path());
        let mut model = Model::new();
        for step in 0..150 {
            let game = GAMES[random.usize(..GAMES.len())];
            let name = [random.u8(..2), random.u8(..2)];
            let action = random.u8(..12);
            println!("seed {seed}, step {step}: action {action} on {game} {name:?}");
            match action {
                0..5 => {
                    let blob = noise(random.u64(..), [100, 40_000, LARGE][random.usize(..3)]);
                    store.space(game).put(&name, &blob).unwrap();
                    model.insert((game.into(), name.into()), blob);
                    continue;
                }
                5..7 => {
                    let prefix = &name[..random.usize(..=name.len())];
                    store.space(game).remove(prefix).unwrap();
                    model.retain(|(space, name), _| space != game || !name.starts_with(prefix));
                    continue;
                }
                7..9 => store.sync().unwrap(),
                9 => {
                    store.drop_game(game).unwrap();
                    model.retain(|(space, _), _| space != game);
                }
                10 => store.compact().unwrap(),
                _ => {
                    drop(store);
                    assert!(content(&Store::inspect(folder.path()).unwrap()) == model);
                    store = open(folder.path());
                }
            }
            assert!(content(&store) == model);
            assert!(content(&Store::inspect(folder.path()).unwrap()) == model);
        }
    }
}

#[test]
fn readers_meet_no_damage_while_writers_come_and_go_and_delete_files() {
    let folder = tempdir().unwrap();
    add_blob_file(&open(folder.path()), "nim");
    let blob = Some(noise(0, LARGE));
    thread::scope(|scope| {
        let writer = scope.spawn(|| {
            for _ in 0..15 {
                let store = open(folder.path());
                for _ in 0..3 {
                    add_blob_file(&store, "chomp");
                    store.drop_game("chomp").unwrap();
                }
                add_blob_file(&store, "nim");
                store.compact().unwrap();
            }
        });
        while !writer.is_finished() {
            let reader = Store::inspect(folder.path()).unwrap();
            let scratch = reader.space("chomp").get(b"facts").unwrap();
            assert!(scratch.is_none() || scratch == blob);
            assert!(reader.space("nim").get(b"facts").unwrap() == blob);
        }
    });
}

#[test]
fn removing_large_scratch_leaves_the_store_readable() {
    let folder = tempdir().unwrap();
    let store = open(folder.path());
    add_blob_file(&store, "nim");
    let expected = content(&store);
    let (space, blob) = (store.space("nim"), noise(1, 3 << 20));
    for index in 0..6 {
        space.put(&[b's', index], &blob).unwrap();
    }
    space.remove(b"s").unwrap();
    assert!(store.bytes_on_disk().unwrap() < 1 << 20);
    assert!(content(&Store::inspect(folder.path()).unwrap()) == expected);
}
