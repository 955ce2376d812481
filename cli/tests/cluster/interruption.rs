//! Killed ranks, signals and time limits.

use rustix::process::Signal;

use crate::mpirun::{self, Job, assert_same_answer};
use crate::support::{Folder, first_interrupted};

/// Far out of reach, so it is always still running.
const ENDLESS: &str = "solve colouring 9x11 --checkpoint-every 50ms --memory 256M --json";

#[test]
fn a_signal_to_the_launcher_or_to_one_rank_stops_them_all() {
    for (engine, rank) in [("dfs", None), ("retro", None), ("dfs", Some(2))] {
        let folder = Folder::new();
        let job = Job::start(&folder, 3, &format!("{ENDLESS} --engine {engine}"));
        folder.wait_for_run(1);
        rank.map_or_else(|| job.signal(Signal::USR1), |rank| job.signal_rank(rank, Signal::USR1));
        assert_eq!(job.finish().exits(75).complains("saved").json()["status"], "stopped");
        assert_eq!(folder.json("status")["runs"][0]["state"], "open");
    }
}

#[test]
fn a_time_limit_stops_every_rank_and_the_counts_add_up() {
    let (folder, line) = (Folder::new(), format!("{ENDLESS} --time-limit 1s"));
    let nodes = |result: &serde_json::Value| result["nodes"].as_u64().unwrap();
    let first = mpirun::run(&folder, 2, &line).exits(75).json();
    let second = mpirun::run(&folder, 3, &line).exits(75).json();
    assert_eq!(second["total_nodes"], nodes(&first) + nodes(&second));
}

#[test]
fn a_killed_rank_ends_the_job_and_the_work_goes_on_with_other_ranks() {
    for (question, sizes, victim, ranks_after) in [
        ("--engine dfs circle", ["13", "15", "17"], 1, 2),
        ("--engine retro --value colouring", ["5x6", "6x6", "6x7"], 0, 5),
    ] {
        let (folder, whole, killed) = first_interrupted(&sizes, |size| {
            let (folder, line) = (Folder::new(), format!("solve {question} {size}"));
            let whole = folder.json(&format!("{line} --no-store --threads 1"));
            let job = Job::start(&folder, 3, &format!("{line} --checkpoint-every 20ms"));
            folder.wait_for_run(whole["nodes"].as_u64().unwrap() / 4);
            job.signal_rank(victim, Signal::KILL);
            let killed = job.finish();
            folder.has_open_run().then_some((folder, whole, killed))
        });
        assert!(!matches!(killed.code, Some(0 | 75)) && killed.stdout.is_empty(), "{killed:#?}");

        let resumed = mpirun::run(&folder, ranks_after, "resume --json").exits(0);
        assert!(!resumed.stderr.contains("warning"), "{resumed:#?}");
        assert_same_answer(&resumed.json(), &whole);
        assert!(resumed.json()["total_nodes"].as_u64() > resumed.json()["nodes"].as_u64());
        if question.contains("retro") {
            assert!(resumed.json()["nodes"].as_u64() < whole["nodes"].as_u64());
        }
    }
}

#[test]
fn a_stopped_certificate_is_finished_by_other_ranks() {
    let (folder, line, stopped) = first_interrupted(&["13", "15", "17"], |size| {
        let folder = Folder::new();
        let line = format!("solve circle {size} --checkpoint-every 20ms --certificate c.cert");
        let job = Job::start(&folder, 3, &line);
        let written = || folder.path("c.cert.partial").metadata().map_or(0, |file| file.len());
        while written() < 10_000 && !folder.path("c.cert").exists() {
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
        job.signal_rank(0, Signal::USR1);
        let stopped = job.finish();
        (!folder.path("c.cert").exists()).then_some((folder, line, stopped))
    });
    stopped.exits(75);
    let kept = std::fs::read(folder.path("c.cert.partial")).unwrap();
    mpirun::run(&folder, 2, &line).exits(0);
    assert!(std::fs::read(folder.path("c.cert")).unwrap().starts_with(&kept));
    folder.run("verify c.cert").exits(0);
}

#[test]
fn an_error_on_one_rank_ends_the_job_and_names_the_rank() {
    let folder = Folder::new();
    std::fs::write(folder.path("store2"), "not a folder").unwrap();
    mpirun::run(&folder, 3, "solve circle 13 --store store{rank}")
        .exits(2)
        .complains("rank 2: error");
}

#[test]
fn a_frozen_rank_is_named_and_ends_the_job() {
    for frozen in [0, 2] {
        let folder = Folder::new();
        let job = Job::start(&folder, 3, &format!("{ENDLESS} --threads 1 --silence-limit 2s"));
        folder.wait_for_run(1);
        job.signal_rank(frozen, Signal::STOP);
        job.finish().exits(1).complains(&format!("error: rank {frozen} has been silent for"));
    }
}

#[test]
fn a_time_limit_ends_the_job_though_rank_0_is_frozen() {
    let ran = first_interrupted(&["2s", "10s", "60s"], |limit| {
        let folder = Folder::new();
        let limits = format!("--time-limit {limit} --stop-limit 1s --silence-limit 0");
        let mut job = Job::start(&folder, 2, &format!("{ENDLESS} --threads 1 {limits}"));
        while !folder.path("perebor-store/rank-1/perebor.format").exists() && !job.has_ended() {
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        job.signal_rank(0, Signal::STOP);
        Some(job.finish()).filter(|ran| ran.stderr.contains("rank 0 has been silent"))
    });
    ran.exits(75);
}

#[test]
fn a_rank_that_waits_for_its_disk_is_not_silent() {
    let folder = Folder::new();
    mpirun::json(&folder, 2, "solve nim 3");
    let commits = folder.path("perebor-store/rank-1/perebor.commits");
    std::fs::remove_file(&commits).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(commits).status().unwrap().success());
    let line = "solve nim 4 --silence-limit 2s --time-limit 2.5s --stop-limit 500ms";
    // Taken for silent, it would have ended the job with exit code 1.
    mpirun::run(&folder, 2, line).exits(75);
}
