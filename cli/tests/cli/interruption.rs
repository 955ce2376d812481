//! Signals, time limits and `kill -9`.

use std::process::{Child, Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::support::{Folder, PEREBOR, Ran, first_interrupted};

/// Far out of reach, so it is always still running.
const ENDLESS: &str = "solve colouring 9x11 --checkpoint-every 50ms --memory 256M";
const KILLS: u32 = 6;

fn spawn(command: &mut Command) -> Child {
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn finish(line: &str, child: Child) -> Ran {
    Ran::of(line, child.wait_with_output().unwrap())
}

/// Kills a run at seeded moments until it ends by itself, and compares it with one left alone.
fn survives_kills(question: &str, seed: u64) {
    let line = format!("solve {question} --checkpoint-every 20ms --certificate c.cert --json");
    let whole = Folder::new().run(&format!("{line} --threads 1")).exits(0).json();
    let slice = Duration::from_secs_f64(whole["seconds"].as_f64().unwrap()) / KILLS;
    let (folder, mut random) = (Folder::new(), fastrand::Rng::with_seed(seed));
    for _ in 0..KILLS {
        let mut child = folder.start(&format!(
            "{line} --threads {} --memory {}M",
            random.u8(1..4),
            random.u32(128..999)
        ));
        std::thread::sleep(slice.mul_f64(0.2 + random.f64()));
        child.kill().unwrap();
        let ran = finish(&line, child);
        assert!(matches!(ran.code, None | Some(0)), "{ran:#?}");
        if folder.path("c.cert").exists() {
            folder.run("verify c.cert").exits(0);
        }
    }
    let resumed = folder.run(&line).exits(0).json();
    for field in ["winner", "grundy", "margin", "positions"] {
        assert_eq!(resumed[field], whole[field], "{question}: {field}");
    }
    assert_eq!(folder.json("verify c.cert")["claims"][0]["winner"], whole["winner"]);
    assert!(!folder.path("c.cert.partial").exists());
}

#[test]
fn depth_first_search_survives_kills() {
    survives_kills("circle 13 --engine dfs", 1);
}

#[test]
fn proof_number_search_survives_kills() {
    survives_kills("colouring 5x7 --engine pns", 2);
}

#[test]
fn layered_retrograde_analysis_survives_kills() {
    survives_kills("colouring 5x6 --engine retro --value", 3);
}

#[test]
fn the_dense_sweep_survives_kills() {
    survives_kills("boxes 3x5 --engine retro --value", 4);
}

#[test]
fn a_killed_run_goes_on_from_its_checkpoint() {
    let searched = ["6x7", "7x7", "6x9"];
    for (engine, sizes) in [("dfs", searched), ("pns", searched), ("retro", ["6x6", "5x8", "6x7"])]
    {
        let (folder, line, whole) = first_interrupted(&sizes, |size| {
            let line = format!(
                "solve colouring {size} --engine {engine} --threads 1 --checkpoint-every 20ms"
            );
            let whole = Folder::new().json(&line)["nodes"].as_u64().unwrap();
            let folder = Folder::new();
            let mut child = folder.start(&line);
            folder.wait_for_run(whole / 2);
            child.kill().unwrap();
            child.wait().unwrap();
            folder.has_open_run().then_some((folder, line, whole))
        });
        let resumed = folder.json(&line);
        assert!(
            resumed["nodes"].as_u64().unwrap() < whole / 4 * 3,
            "{engine}: {resumed} of {whole}"
        );
        assert!(resumed["total_nodes"].as_u64() > resumed["nodes"].as_u64());
    }
}

#[test]
fn each_signal_saves_and_exits_75() {
    for (signal, engine) in [
        (Signal::INT, "dfs"),
        (Signal::TERM, "retro"),
        (Signal::USR1, "pns"),
        (Signal::HUP, "dfs"),
        (Signal::XCPU, "dfs"),
    ] {
        let (folder, line) = (Folder::new(), format!("{ENDLESS} --engine {engine} --json"));
        // The tests themselves may run under `nohup`.
        let mut command = Command::new("env");
        command.args(["--default-signal=HUP", PEREBOR]).args(line.split_whitespace());
        let child = spawn(command.current_dir(folder.path("")));
        folder.wait_for_run(1);
        kill_process(Pid::from_child(&child), signal).unwrap();
        let result = finish(&line, child).exits(75).complains("same command").json();
        assert_eq!((&result["status"], result.get("winner")), (&"stopped".into(), None));
        let run = &folder.json("status")["runs"][0];
        assert_eq!((&run["state"], &run["nodes"]), (&"open".into(), &result["total_nodes"]));
        if engine != "retro" {
            let search = &run["search"];
            assert!(search["line"][0]["total"].as_u64() > Some(0), "{run}");
            assert!(search["table_percent_full"].is_u64(), "{run}");
            folder.run("status").exits(0).prints("% full");
        }
    }
}

#[test]
fn a_hangup_that_was_ignored_at_the_start_stays_so() {
    let folder = Folder::new();
    let child = spawn(&mut folder.command_after("trap '' HUP", ENDLESS));
    folder.wait_for_run(1);
    kill_process(Pid::from_child(&child), Signal::HUP).unwrap();
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
    finish(ENDLESS, child).exits(75);
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:")).unwrap();
    assert_eq!(u64::from_str_radix(ignored.trim(), 16).unwrap() & 1, 1);
}

#[test]
fn a_limit_on_cpu_time_saves_before_it_kills() {
    let folder = Folder::new();
    folder.run_after("ulimit -t 2", &format!("{ENDLESS} --threads 1")).exits(75).complains("saved");
    assert!(folder.has_open_run());
}

#[test]
fn a_stop_does_not_wait_for_a_stalled_disk() {
    let folder = Folder::new();
    folder.json("solve nim 3");
    // Nobody writes to this pipe, so reading it never ends.
    let commits = folder.path("perebor-store/perebor.commits");
    std::fs::remove_file(&commits).unwrap();
    assert!(Command::new("mkfifo").arg(commits).status().unwrap().success());
    for command in ["solve nim 4", "compact"] {
        let line = format!("{command} --time-limit 0 --stop-limit 200ms");
        folder.run(&line).exits(75).complains("did not stop");
    }
}

#[test]
fn resume_finishes_the_open_runs_from_any_folder() {
    let (folder, elsewhere) = (Folder::new(), Folder::new());
    std::fs::write(folder.path("p.txt"), "A......\n.......\n...#...\n.......\n......B").unwrap();
    folder.run("solve snake --position-file p.txt --certificate c.cert --time-limit 0").exits(75);
    folder.run("solve circle 13 --value --time-limit 0").exits(75);
    assert!(!folder.path("c.cert").exists());
    std::fs::remove_file(folder.path("p.txt")).unwrap();

    let resumed = elsewhere
        .run(&format!("resume --json --store {}", folder.path("perebor-store").display()))
        .exits(0);
    let results: Vec<Value> =
        resumed.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(results.len() == 2 && results.iter().all(|result| result["winner"] == "second"));
    folder.run("verify c.cert").exits(0);
    let status = folder.json("status");
    assert!(
        status["runs"]
            .as_array()
            .unwrap()
            .iter()
            .all(|run| run["state"] == "solved" && run["attempts"] == 2)
    );
    folder.run("resume").exits(0).complains("no run is open");
}

#[test]
fn a_second_writer_is_turned_away_and_harms_nothing() {
    let folder = Folder::new();
    let child = folder.start(ENDLESS);
    folder.wait_for_run(1);
    for line in [
        "solve nim 3 --store perebor-store",
        "resume",
        "compact",
        "drop colouring",
        "repair",
        "table nim 1..2 --out t",
    ] {
        folder.run(line).exits(1).complains("in use");
    }
    for line in ["solve nim 3 --quiet", "solve nim 3 --engine retro", "analyse nim 3", "play nim 3"]
    {
        folder.run(line).exits(0).complains("nothing is saved");
    }
    let stopped = folder.run(&format!("{ENDLESS} --time-limit 0")).exits(75);
    stopped.complains("nothing is saved").complains("nothing was saved");
    assert_eq!(folder.json("status")["runs"].as_array().unwrap().len(), 1);
    folder.run("status").exits(0).prints("running");
    kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
    finish(ENDLESS, child).exits(75);
}
