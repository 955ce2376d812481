use std::sync::atomic::{AtomicBool, Ordering};
use std::{fs, thread};

use perebor_engine::storage::{MemoryStorage, Storage};
use perebor_store::{MIN_MEMORY_BUDGET, Store};
use tempfile::tempdir;

use crate::{LARGE, noise, open, snapshot};

#[test]
fn spaces_behave_like_separate_maps_across_reopening() {
    let folder = tempdir().unwrap();
    let models = ["a", "a/v1", "b"].map(|name| (name, MemoryStorage::default()));
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..6 {
        let store = open(folder.path());
        for _ in 0..200 {
            let (space, model) = &models[random.usize(..models.len())];
            let space = store.space(space);
            let name: Vec<u8> =
                (0..random.usize(..4)).map(|_| [0, b'/', 0xff][random.usize(..3)]).collect();
            assert_eq!(space.get(&name), model.get(&name));
            assert_eq!(space.names(&name), model.names(&name));
            if random.u8(..8) == 0 {
                space.remove(&name).and(model.remove(&name)).unwrap();
            } else {
                let blob = noise(random.u64(..), [0, 10, 1000, LARGE][random.usize(..4)]);
                space.put(&name, &blob).and(model.put(&name, &blob)).unwrap();
            }
        }
        if round % 2 == 1 {
            store.compact().unwrap();
        }
    }
}

#[test]
fn removing_much_frees_the_disk_at_once() {
    let folder = tempdir().unwrap();
    let store = open(folder.path());
    let (space, blob) = (store.space("nim/v1"), noise(0, 3 << 20));
    for index in 0..6 {
        space.put(&[1, index], &blob).unwrap();
    }
    space.put(&[2], &blob).unwrap();
    assert!(store.bytes_on_disk().unwrap() > 21 << 20);
    space.remove(&[1]).unwrap();
    assert!(store.bytes_on_disk().unwrap() < 4 << 20);
    assert_eq!(space.get(&[2]).unwrap(), Some(blob));
    assert!(space.free_bytes().is_some());
}

#[test]
fn compacting_frees_what_was_overwritten() {
    let folder = tempdir().unwrap();
    let store = open(folder.path());
    let space = store.space("nim/v1");
    for round in 0..4 {
        space.put(&[round], &noise(round.into(), LARGE)).unwrap();
        space.put(b"hints", &noise(9, 10 * LARGE)).unwrap();
        space.sync().unwrap();
    }
    store.compact().unwrap();
    assert_eq!(store.spaces().unwrap()[0].bytes, 14 * LARGE as u64);
    assert!(store.bytes_on_disk().unwrap() < 15 * LARGE as u64);
    drop((space, store));
    assert_eq!(open(folder.path()).space("nim/v1").get(&[0]).unwrap(), Some(noise(0, LARGE)));
}

fn short_runs_leave_few_files(count: u32) {
    let folder = tempdir().unwrap();
    for run in 0..count {
        open(folder.path()).space("nim/v1").put(&run.to_be_bytes(), &noise(0, 500)).unwrap();
    }
    for _ in 0..20 {
        open(folder.path());
    }
    let files = snapshot(folder.path());
    assert!(files.len() < 25, "{:?}", files.keys());
    assert_eq!(open(folder.path()).space("nim/v1").names(b"").unwrap().len(), count as usize);
}

#[test]
fn dozens_of_short_runs_leave_few_files() {
    short_runs_leave_few_files(40);
}

#[test]
#[ignore = "slow"]
fn thousands_of_short_runs_leave_few_files() {
    short_runs_leave_few_files(2000);
}

#[test]
fn a_temporary_store_goes_with_its_last_handle() {
    let parent = tempdir().unwrap();
    let space = Store::temporary(parent.path(), MIN_MEMORY_BUDGET).unwrap().space("spill");
    space.put(b"layer", &noise(0, 3 << 20)).and(space.sync()).unwrap();
    assert_eq!(space.get(b"layer").unwrap(), Some(noise(0, 3 << 20)));
    drop(space);
    assert_eq!(fs::read_dir(parent.path()).unwrap().count(), 0);
}

#[test]
fn copying_takes_only_new_names_under_the_prefix() {
    let (from, to) = (tempdir().unwrap(), tempdir().unwrap());
    let source = open(from.path()).space("nim/v1");
    for name in [b"a1", b"a2", b"b1"] {
        source.put(name, b"theirs").unwrap();
    }
    source.sync().unwrap();
    let target = open(to.path()).space("nim/v1");
    target.put(b"a1", b"ours").unwrap();
    let source = Store::inspect(from.path()).unwrap().space("nim/v1");
    assert_eq!(target.copy_from(&source, b"a"), Ok(1));
    assert_eq!(target.names(b"").unwrap(), [b"a1", b"a2"]);
    assert_eq!(target.get(b"a1").unwrap().unwrap(), b"ours");
    assert!(source.put(b"c", b"").is_err());
}

#[test]
fn readers_see_whole_prefixes_beside_a_busy_writer() {
    let folder = tempdir().unwrap();
    let store = open(folder.path());
    let finished = AtomicBool::new(false);
    thread::scope(|scope| {
        scope.spawn(|| {
            while !finished.load(Ordering::Relaxed) {
                let space = Store::inspect(folder.path()).unwrap().space("nim/v1");
                for (index, name) in (0..).zip(space.names(b"").unwrap()) {
                    assert_eq!(name, [index]);
                    assert_eq!(space.get(&name).unwrap(), Some(noise(index.into(), LARGE)));
                }
            }
        });
        let space = store.space("nim/v1");
        let written = (0..60).try_for_each(|index| {
            space.put(&[index], &noise(index.into(), LARGE))?;
            space.sync()?;
            if index % 20 == 19 { Ok(store.compact()?) } else { space.sync() }
        });
        finished.store(true, Ordering::Relaxed);
        written.unwrap();
    });
}

#[test]
fn small_checkpoints_share_blob_files_and_compacting_joins_the_rest() {
    const COMMITS: u8 = 100;
    let folder = tempdir().unwrap();
    let blob_files = || {
        let names = crate::snapshot(folder.path()).into_keys();
        names.filter(|name| name.extension().is_some_and(|kind| kind == "blob")).count()
    };
    let store = open(folder.path());
    for index in 0..COMMITS {
        store.space("nim/v1").put(&[index], &noise(index.into(), 40_000)).unwrap();
        store.sync().unwrap();
    }
    drop(store);
    assert!(blob_files() <= 32, "{}", blob_files());
    open(folder.path()).compact().unwrap();
    assert_eq!(blob_files(), 1);
    let space = open(folder.path()).space("nim/v1");
    assert!((0..COMMITS).all(|at| space.get(&[at]) == Ok(Some(noise(at.into(), 40_000)))));
}

#[test]
fn an_unfinished_blob_file_goes_with_the_next_writer() {
    let folder = tempdir().unwrap();
    open(folder.path()).space("nim/v1").put(&[0], &noise(0, LARGE)).unwrap();
    let unfinished = folder.path().join("db/000999.blob");
    std::fs::write(&unfinished, noise(1, LARGE)).unwrap();
    assert_eq!(open(folder.path()).space("nim/v1").get(&[0]), Ok(Some(noise(0, LARGE))));
    assert!(!unfinished.exists());
}
