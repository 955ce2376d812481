//! `--memory` bounds the whole process. `benches/` measures this on long runs.

use crate::support::Folder;

fn peak_megabytes(result: &serde_json::Value) -> u64 {
    result["peak_memory_bytes"].as_u64().unwrap() >> 20
}

#[test]
fn a_small_job_touches_little_of_a_large_allowance() {
    for engine in ["dfs", "pns", "retro"] {
        let result = Folder::new().json(&format!(
            "solve colouring 4x5 --engine {engine} --memory 64G --certificate c.cert"
        ));
        assert!(peak_megabytes(&result) < 100, "{result}");
    }
}

#[test]
fn a_table_that_cannot_fit_the_disk_is_refused_at_once() {
    Folder::new().run("solve rectangles 7x8 --engine retro").exits(1).complains("disk");
}

#[test]
#[ignore = "slow"]
fn retrograde_analysis_goes_out_of_core() {
    for (question, winner) in [("rectangles 5x6 --value", "first"), ("colouring 7x7", "first")] {
        let result = Folder::new().json(&format!("solve {question} --engine retro --memory 256M"));
        assert_eq!(result["winner"], winner);
        assert!(peak_megabytes(&result) <= 281, "{result}");
    }
}

#[test]
#[ignore = "slow"]
fn search_and_proof_stay_within_the_least_memory() {
    let folder = Folder::new();
    let result = folder.json("solve colouring 7x7 --memory 128M --certificate c.cert");
    assert!(peak_megabytes(&result) <= 140, "{result}");
    folder.run("verify c.cert --memory 64M").exits(0);
}

#[test]
#[ignore = "slow"]
fn long_lines_on_many_threads_stay_within_the_memory() {
    let heaps = format!("nim {} --misere", ["4095"; 16].join("+"));
    for question in ["cram 15x63", "rectangles 16x64 --misere", &heaps] {
        let line = format!("solve {question} --threads 32 --memory 128M --time-limit 10s --json");
        let result = Folder::new().run(&line).exits(75).json();
        assert!(peak_megabytes(&result) <= 128, "{result}");
    }
}
