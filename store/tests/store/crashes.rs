//! Writers that are killed, or run out of room. Each test starts itself again as the writer.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use perebor_engine::storage::{Storage, StorageError};
use perebor_store::{MIN_MEMORY_BUDGET, Store, StoreError};
use tempfile::tempdir;

use crate::{LARGE, noise, open};

const CHILD_FOLDER: &str = "PEREBOR_TEST_CHILD_FOLDER";

fn folder_if_child() -> Option<PathBuf> {
    env::var_os(CHILD_FOLDER).map(PathBuf::from)
}

/// Starts the calling test as a child, after the shell commands in `prelude`.
fn start_child(folder: &Path, prelude: &str) -> Child {
    let mut command = Command::new("sh");
    command.args(["-c", &format!("{prelude} exec \"$@\""), "sh"]).arg(env::current_exe().unwrap());
    command.args(["--exact", thread::current().name().unwrap(), "--no-capture"]);
    command.env(CHILD_FOLDER, folder).stderr(Stdio::piped()).stdout(Stdio::null());
    command.spawn().unwrap()
}

fn run_child(folder: &Path, prelude: &str) -> String {
    let output = start_child(folder, prelude).wait_with_output().unwrap();
    let log = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{log}");
    log
}

fn blob(index: u32) -> Vec<u8> {
    noise(index.into(), [10, 2000, LARGE][index as usize % 3])
}

/// Adds numbered blobs until an error, and reports each sync.
fn append(space: &dyn Storage, sync_every: u32) -> Result<(), StorageError> {
    for index in space.names(b"")?.len() as u32..20_000 {
        space.put(&index.to_be_bytes(), &blob(index))?;
        if index.is_multiple_of(sync_every) {
            space.sync()?;
            eprintln!("synced {}", index + 1);
        }
    }
    Ok(())
}

/// The store must hold the first so many blobs, and at least those that `log` calls synced.
fn check_survivors(store: &Store, log: &str) {
    let space = store.space("nim/v1");
    let names = space.names(b"").unwrap();
    for (index, name) in (0u32..).zip(&names) {
        assert_eq!(name, &index.to_be_bytes());
        assert!(space.get(name).unwrap() == Some(blob(index)));
    }
    let synced = log.lines().filter_map(|line| line.strip_prefix("synced ")?.parse().ok());
    assert!(names.len() >= synced.max().unwrap_or(0));
}

#[test]
fn a_killed_writer_leaves_all_that_it_synced() {
    if let Some(folder) = folder_if_child() {
        eprintln!("starting");
        return append(&open(&folder).space("nim/v1"), 4).unwrap();
    }
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..8 {
        let parent = tempdir().unwrap();
        let folder = parent.path().join("store");
        let mut log = String::new();
        // The first kills fall within creation, the later ones after that many syncs.
        for lines_to_wait in [1, 1, 3, 1, 8] {
            let mut child = start_child(&folder, "");
            let mut lines =
                BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
            log.extend(lines.by_ref().take(lines_to_wait).map(|line| line + "\n"));
            thread::sleep(Duration::from_micros(random.u64(..12_000)));
            child.kill().and(child.wait()).unwrap();
            log.extend(lines.map(|line| line + "\n"));
            assert!(!log.contains("panicked"), "{log}");
            match Store::inspect(&folder) {
                Err(StoreError::Absent { .. }) => assert!(!log.contains("synced")),
                reader => check_survivors(&reader.unwrap(), &log),
            }
        }
        check_survivors(&open(&folder), &log);
    }
}

#[test]
fn a_full_disk_is_reported_and_loses_nothing_synced() {
    if let Some(folder) = folder_if_child() {
        let store = Store::open(folder, MIN_MEMORY_BUDGET).map_err(StorageError::from);
        let result = store.and_then(|store| append(&store.space("nim/v1"), 300));
        return assert!(matches!(result, Err(StorageError::Full(_))), "{result:?}");
    }
    let folder = tempdir().unwrap();
    // Limits on a file's size, in blocks, that strike during creation, opening and writing.
    for blocks in [0, 1, 500, 0, 500] {
        let log = run_child(folder.path(), &format!("trap '' XFSZ; ulimit -f {blocks};"));
        if blocks == 500 {
            check_survivors(&open(folder.path()), &log);
        }
    }
    assert!(!open(folder.path()).spaces().unwrap().is_empty());
}

#[test]
#[cfg(target_os = "linux")]
fn streaming_stays_within_the_least_memory_budget() {
    let peak_bytes = || {
        let status = fs::read_to_string("/proc/self/status").unwrap();
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
        line.trim_end_matches("kB").trim().parse::<u64>().unwrap() << 10
    };
    let Some(folder) = folder_if_child() else {
        // Otherwise glibc keeps some megabytes of freed blobs, by the luck of the threads' timing.
        let return_freed_memory = "export MALLOC_MMAP_THRESHOLD_=131072;";
        return print!("{}", run_child(tempdir().unwrap().path(), return_freed_memory));
    };
    let bytes = noise(0, 3 << 20);
    let space = open(&folder).space("nim/v1");
    // The library's code is paged in by now, and is no part of the budget.
    space.put(b"first", b"").and(space.sync()).unwrap();
    let before = peak_bytes();
    for index in 0..400u32 {
        let length =
            if index.is_multiple_of(20) { bytes.len() } else { bytes.len() >> (index % 12 + 1) };
        space.put(&index.to_be_bytes(), &bytes[..length]).unwrap();
    }
    space.sync().unwrap();
    let growth = peak_bytes() - before;
    eprintln!("grew by {growth} bytes");
    assert!(growth < MIN_MEMORY_BUDGET);
}
