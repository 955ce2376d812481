//! Stopping `merge` and `compact`, and finding and repairing damage.

use std::fs;
use std::path::PathBuf;

use perebor_engine::storage::Storage;
use perebor_store::{MIN_MEMORY_BUDGET, Store};

use crate::support::Folder;

fn change_a_byte_of_a_blob(folder: &Folder, store: &str) {
    let files =
        fs::read_dir(folder.path(store).join("db")).unwrap().map(|file| file.unwrap().path());
    let is_blob_file = |path: &PathBuf| path.extension().is_some_and(|kind| kind == "blob");
    let file = files.filter(is_blob_file).min().unwrap();
    let mut bytes = fs::read(&file).unwrap();
    bytes[1000] ^= 1;
    fs::write(file, bytes).unwrap();
}

#[test]
fn a_merge_that_is_stopped_at_every_step_still_ends() {
    let folder = Folder::new();
    let questions = ["circle 11", "nim 2+3 --engine retro"];
    for (question, store) in questions.into_iter().zip(["one", "other"]) {
        folder.json(&format!("solve {question} --store {store}"));
    }
    let whole = folder.json("merge one other --store whole")["blocks"].as_u64().unwrap();
    let mut blocks = 0;
    loop {
        let ran = folder.run("merge one other --store both --time-limit 0 --json");
        blocks += ran.json()["blocks"].as_u64().unwrap();
        if ran.code == Some(0) {
            break;
        }
        assert_eq!(ran.exits(75).complains("same command").json()["status"], "stopped");
    }
    assert_eq!(blocks, whole);
    let content = |store| {
        let status = folder.json(&format!("status --store {store}"));
        (status["spaces"].clone(), status["runs"].clone())
    };
    assert_eq!(content("both"), content("whole"));
    folder.run("compact --store both --time-limit 0").exits(75).complains("same command");
    folder.run("compact --store both").exits(0);
    for question in questions {
        assert_eq!(folder.json(&format!("solve {question} --store both"))["nodes"], 0);
    }
}

#[test]
fn a_changed_byte_is_named_and_costs_one_block() {
    let (folder, store) = (Folder::new(), "perebor-store/rank-1");
    let line = "solve circle 13 --threads 1 --certificate c.cert";
    folder.json(&format!("solve circle 13 --threads 1 --store {store}"));
    folder.run("repair").exits(0).prints("sound");
    change_a_byte_of_a_blob(&folder, store);
    folder.run("status").exits(1).prints("a block of circle").complains("perebor repair");
    folder.run(line).exits(1).complains("a block of circle").complains("perebor repair");

    let repaired = folder.json("repair");
    let lost = repaired["stores"][1]["lost_blocks"].as_object().unwrap();
    assert_eq!(Vec::from_iter(lost.values()), [1]);
    assert_eq!(folder.json("status")["damage"], serde_json::json!([]));
    assert_eq!(folder.json("solve circle 13")["nodes"], 0);
    folder.json(line);
    folder.run("verify c.cert").exits(0);
}

#[test]
fn a_tablebase_with_a_lost_block_gives_the_same_values() {
    let mut random = fastrand::Rng::with_seed(1);
    for question in ["colouring 3x4", "rectangles 4x5"] {
        let (folder, line) = (Folder::new(), format!("analyse {question} --value --engine"));
        let expected = folder.json(&format!("{line} retro"))["moves"].clone();
        for _ in 0..3 {
            let store = Store::open(folder.path("perebor-store"), MIN_MEMORY_BUDGET).unwrap();
            let space = store.space(&store.spaces().unwrap()[0].name);
            let name = random.choice(space.names(b"retro/b/").unwrap()).unwrap();
            let mut blob = space.get(&name).unwrap().unwrap();
            blob[0] ^= 1;
            space.put(&name, &blob).unwrap();
            drop((space, store));
            folder.run("repair").exits(0).prints("lost: 1 blocks");
            for engine in ["dfs", "retro"] {
                assert_eq!(folder.json(&format!("{line} {engine}"))["moves"], expected);
            }
        }
    }
}
