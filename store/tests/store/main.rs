//! Tests of the store through its public interface, in one binary to keep builds short.

mod blobs;
mod crashes;
mod damage;
mod fixture;
mod health;
mod refusals;
mod repair;
mod runs;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use perebor_store::{MIN_MEMORY_BUDGET, Store};

/// Large enough to go to a blob file.
const LARGE: usize = 100_000;

fn open(folder: &Path) -> Store {
    Store::open(folder, MIN_MEMORY_BUDGET).unwrap()
}

/// Bytes that do not compress.
fn noise(seed: u64, length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    fastrand::Rng::with_seed(seed).fill(&mut bytes);
    bytes
}

/// Every file under a folder, by its relative path, with its content and time of change.
type Snapshot = BTreeMap<PathBuf, (Vec<u8>, SystemTime)>;

fn snapshot(root: &Path) -> Snapshot {
    let mut files = Snapshot::new();
    let mut folders = vec![root.to_owned()];
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            if path.is_dir() {
                folders.push(path);
            } else {
                let file = (fs::read(&path).unwrap(), path.metadata().unwrap().modified().unwrap());
                files.insert(path.strip_prefix(root).unwrap().to_owned(), file);
            }
        }
    }
    files
}

fn restore(files: &Snapshot, root: &Path) {
    fs::create_dir(root.join("db")).unwrap();
    for (name, (bytes, _)) in files {
        fs::write(root.join(name), bytes).unwrap();
    }
}
