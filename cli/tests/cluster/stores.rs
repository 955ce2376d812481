//! The stores of a job, after it.

use crate::mpirun::{self, assert_same_answer};
use crate::support::Folder;

const SEARCH: &str = "solve circle 11 --engine dfs";
const RETRO: &str = "solve colouring 5x5 --engine retro --value";

#[test]
fn finished_work_is_found_again_by_any_number_of_ranks() {
    for (line, store) in [(SEARCH, "store"), (RETRO, "store"), (RETRO, "store{rank}")] {
        let (folder, line) = (Folder::new(), format!("{line} --store {store}"));
        let first = mpirun::json(&folder, 3, &line);
        for again in
            [mpirun::json(&folder, 2, &line), folder.json(&line), mpirun::json(&folder, 5, &line)]
        {
            assert_same_answer(&again, &first);
            assert_eq!(
                (&again["nodes"], &again["total_nodes"]),
                (&0.into(), &first["nodes"]),
                "{line}"
            );
        }
    }
}

#[test]
fn work_passes_between_one_process_and_a_job() {
    for engine in ["dfs", "retro"] {
        let folder = Folder::new();
        let line = format!(
            "solve colouring 9x11 --engine {engine} --memory 256M --time-limit 300ms --json"
        );
        let first = folder.run(&line).exits(75).json();
        let second =
            mpirun::run(&folder, 2, "resume --memory 256M --time-limit 1s --json").exits(75).json();
        let third = folder.run("resume --memory 256M --time-limit 300ms --json").exits(75).json();
        let total: u64 =
            [first, second, third].iter().map(|result| result["nodes"].as_u64().unwrap()).sum();
        let status = folder.json("status");
        assert_eq!((&status["stores"], &status["runs"][0]["nodes"]), (&3.into(), &total.into()));
        assert_eq!(status["runs"][0]["attempts"], 3);
    }
}

#[test]
fn a_missing_store_is_reported_once_and_its_work_done_again() {
    let folder = Folder::new();
    let first = mpirun::json(&folder, 3, RETRO);
    std::fs::remove_dir_all(folder.path("perebor-store/rank-1")).unwrap();
    let line = format!("{RETRO} --json --certificate c.cert");
    let again = mpirun::run(&folder, 2, &line).exits(0).complains("1 of the 3 stores").json();
    assert_same_answer(&again, &first);
    assert_ne!(again["nodes"], 0);
    folder.run("verify c.cert").exits(0);
    assert!(!folder.run(RETRO).exits(0).stderr.contains("warning"));
}

#[test]
fn merge_joins_the_stores_of_ranks_with_their_tables() {
    let folder = Folder::new();
    let results = [
        mpirun::json(&folder, 3, &format!("{RETRO} --store one")),
        mpirun::json(&folder, 2, &format!("{SEARCH} --store two{{rank}}")),
    ];
    assert_eq!(folder.json("merge one two{rank} --store all")["stores"], 5);
    for (line, first) in [RETRO, SEARCH].into_iter().zip(results) {
        let again = folder.json(&format!("{line} --store all"));
        assert_same_answer(&again, &first);
        assert_eq!(again["nodes"], 0);
    }
}

#[test]
fn drop_and_compact_reach_the_store_of_every_rank() {
    let folder = Folder::new();
    mpirun::json(&folder, 3, SEARCH);
    assert_eq!(folder.json("drop circle")["runs"], 1);
    folder.run("compact").exits(0);
    let status = folder.json("status");
    assert!(
        status["stores"] == 3 && status["spaces"][0].is_null() && status["runs"][0].is_null(),
        "{status}"
    );
}
