//! What a store gives back, its upkeep, and what is said when it cannot be used.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::support::{Folder, PEREBOR, Ran};

#[test]
fn a_solved_question_is_not_searched_again() {
    let folder = Folder::new();
    for question in ["colouring 5x6", "snake 7x7", "circle 11", "squares 16"] {
        let [first, again] = [(); 2].map(|()| folder.json(&format!("solve {question}")));
        assert_eq!(
            (&again["winner"], &again["nodes"]),
            (&first["winner"], &0.into()),
            "{question}"
        );
    }
}

#[test]
fn facts_of_other_rules_are_not_used() {
    let folder = Folder::new();
    for (options, winner) in [("", "second"), ("--misere", "first"), ("--max-take 1", "second")] {
        assert_eq!(folder.json(&format!("solve nim 1+1 {options}"))["winner"], winner, "{options}");
    }
    for (options, value) in [("", 9), ("--max-take 3", 1), ("--max-take 2", 0)] {
        assert_eq!(
            folder.json(&format!("solve nim 9 --value {options}"))["grundy"],
            value,
            "{options}"
        );
    }
}

#[test]
fn a_retrograde_table_answers_positions_with_no_search() {
    let folder = Folder::new();
    for (game, size, position) in [
        ("colouring", "4x5", "#..#./.#.../...../..##."),
        ("rectangles", "4", "#.../..#./..../.#.."),
    ] {
        folder.json(&format!("solve {game} {size} --engine retro"));
        let query = format!("solve {game} --position {position} --value");
        let fresh = folder.json(&format!("{query} --engine dfs --no-store"));
        for engine in ["auto", "retro", "dfs"] {
            let stored = folder.json(&format!("{query} --engine {engine}"));
            assert_eq!(
                (&stored["grundy"], &stored["nodes"]),
                (&fresh["grundy"], &0.into()),
                "{game} {engine}"
            );
        }
    }
}

#[test]
fn dropping_a_game_leaves_the_others() {
    let folder = Folder::new();
    folder.json("solve circle 11");
    folder.json("solve colouring 5x6");
    folder.run("drop Coloring").exits(0);
    folder.run("compact").exits(0);
    assert_eq!(folder.json("status")["runs"].as_array().unwrap().len(), 1);
    assert_eq!(folder.json("solve circle 11")["nodes"], 0);
    assert_ne!(folder.json("solve colouring 5x6")["nodes"], 0);
}

#[test]
fn merged_stores_know_what_each_did() {
    let folder = Folder::new();
    folder.json("solve circle 11 --store one");
    folder.json("solve colouring 5x6 --store other");
    folder.run("merge one other --store both").exits(0);
    for question in ["circle 11", "colouring 5x6"] {
        assert_eq!(folder.json(&format!("solve {question} --store both"))["nodes"], 0);
    }
}

#[test]
fn what_is_no_store_is_left_alone() {
    let folder = Folder::new();
    fs::create_dir(folder.path("thesis")).unwrap();
    fs::write(folder.path("thesis/draft.tex"), "text").unwrap();
    folder.run("solve nim 3 --store thesis").exits(2).complains("not a perebor store");
    folder.run("solve nim 3 --store thesis/draft.tex").exits(2);
    assert_eq!(fs::read_dir(folder.path("thesis")).unwrap().count(), 1);
    for command in ["status", "resume", "compact", "drop nim"] {
        folder.run(command).exits(2).complains("perebor-store");
    }
    assert!(!folder.path("perebor-store").exists());
}

#[test]
fn an_unusable_store_names_the_cause() {
    let folder = Folder::new();
    for store in ["newer", "locked", "cut"] {
        folder.json(&format!("solve circle 11 --store {store}"));
    }
    fs::write(folder.path("newer/perebor.format"), "perebor store, format 99\n").unwrap();
    folder.run("solve circle 11 --store newer").exits(1).complains("99");

    fs::set_permissions(folder.path("locked"), fs::Permissions::from_mode(0o555)).unwrap();
    folder.run("solve circle 11 --store locked").exits(1).complains("read-only");
    folder.run("status --store locked").exits(0).prints("circle 11");
    fs::set_permissions(folder.path("locked"), fs::Permissions::from_mode(0o755)).unwrap();

    let files = fs::read_dir(folder.path("cut/db")).unwrap().map(|entry| entry.unwrap().path());
    let table =
        files.filter(|path| path.extension().is_some_and(|ending| ending == "sst")).max().unwrap();
    fs::File::options().write(true).open(table).unwrap().set_len(100).unwrap();
    folder.run("solve circle 11 --store cut").exits(1).complains("damaged");
}

#[test]
fn a_full_disk_stops_the_run_and_loses_nothing() {
    let folder = Folder::new();
    folder.json("solve circle 11");
    let line =
        "ulimit -f 200; exec \"$0\" solve colouring 9x11 --checkpoint-every 500ms --time-limit 60s";
    let output = Command::new("sh")
        .current_dir(folder.path(""))
        .args(["-c", line, PEREBOR])
        .output()
        .unwrap();
    Ran::of(line, output).exits(1).complains("full");
    assert_eq!(folder.json("solve circle 11")["nodes"], 0);
}
