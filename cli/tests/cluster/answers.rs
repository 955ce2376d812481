//! Any number of ranks gives the answer of one process, and a certificate that is accepted.

use serde_json::Value;

use crate::mpirun::{self, Job, assert_same_answer, numbers};
use crate::support::{Folder, rule_files};

#[track_caller]
fn certified(ranks: usize, question: &str) -> Value {
    let folder = Folder::new();
    let result = mpirun::json(&folder, ranks, &format!("solve {question} --certificate c.cert"));
    assert_eq!(result["ranks"], ranks);
    assert_eq!(folder.json("verify c.cert")["claims"][0]["winner"], result["winner"], "{question}");
    result
}

#[track_caller]
fn as_one_process(ranks: usize, question: &str) -> Value {
    let result = certified(ranks, question);
    assert_same_answer(&result, &Folder::new().json(&format!("solve {question} --no-store")));
    result
}

#[test]
fn the_headline_cases_are_certified_on_every_number_of_ranks() {
    let cases = [
        ("colouring 4x5", "first"),
        ("snake 8x8", "second"),
        ("circle 13", "second"),
        ("squares 20", "first"),
    ];
    for (question, winner) in cases {
        for (ranks, engine) in [(1, "auto"), (2, "dfs"), (3, "pns"), (5, "auto")] {
            assert_eq!(
                certified(ranks, &format!("{question} --engine {engine}"))["winner"],
                winner
            );
        }
    }
}

#[test]
fn every_other_game_is_solved_by_search_and_by_retrograde_analysis() {
    let questions = [
        "polylines 4",
        "sprouts 4",
        "rectangles 4x4",
        "tactix 3x4 --misere",
        "black 4x5",
        "slither 4x4 --misere",
        "cram 4x5",
        "hip 4",
        "hackenbush 3x3 --misere",
        "chocolate 10x15",
        "nim 9+14+21",
        "nim 40+61+75 --misere --option take=1,3,4",
        "boxes 3x3",
        "quad 4",
    ];
    for (question, ranks) in questions.into_iter().zip([2, 3, 5].into_iter().cycle()) {
        as_one_process(ranks, &format!("{question} --value --engine dfs"));
        as_one_process(ranks, &format!("{question} --value --engine retro"));
    }
    as_one_process(2, "quad inf");
}

#[test]
fn exact_values_sums_and_threads_go_together() {
    as_one_process(3, "cram 5x5 --value --engine pns --threads 2");
    as_one_process(2, "colouring 5x5 --value --engine dfs --threads 3");
    as_one_process(
        3,
        "cram --position ....#...../....#...../....#...../....#..... --value --engine dfs",
    );
    as_one_process(3, "quad 5 --value --engine dfs");
}

#[test]
fn all_ranks_share_a_search_and_its_proof() {
    let result = certified(3, "snake 13x13 --engine dfs");
    let (cluster, rank_nodes) = (&result["cluster"], numbers(&result["cluster"]["rank_nodes"]));
    assert!(rank_nodes.len() == 3 && !rank_nodes.contains(&0), "{result}");
    assert_eq!(result["nodes"], rank_nodes.iter().sum::<u64>());
    assert!(
        cluster["jobs"].as_u64() > Some(10) && cluster["proof_jobs"].as_u64() > Some(1),
        "{result}"
    );
}

#[test]
fn retrograde_positions_are_shared_evenly_and_counted_once() {
    for ranks in [1, 2, 3, 5] {
        as_one_process(ranks, "colouring 4x5 --engine retro --value");
    }
    let result = mpirun::json(&Folder::new(), 3, "solve colouring 5x6 --engine retro --no-store");
    let shares = numbers(&result["cluster"]["retro"]["rank_positions"]);
    let total: u64 = shares.iter().sum();
    assert_eq!(result["positions"], total);
    assert!(shares.iter().all(|share| share * 3 * 100 < total * 115), "{shares:?}");
}

#[test]
fn every_move_is_analysed_as_by_one_process() {
    let folder = Folder::new();
    for engine in ["dfs", "retro"] {
        let line = format!("analyse cram 4x5 --value --engine {engine} --no-store");
        let moves = &mpirun::json(&folder, 3, &line)["moves"];
        assert!(moves.is_array());
        assert_eq!(*moves, folder.json(&line)["moves"]);
    }
}

#[test]
fn a_table_is_swept_by_all_ranks_and_written_once() {
    let folder = Folder::new();
    mpirun::run(&folder, 3, "table circle 3..11:odd --out results").exits(0);
    folder.run("verify results").exits(0);
    let table = std::fs::read_to_string(folder.path("results/circle.csv")).unwrap();
    assert_eq!(table.matches("certified").count(), 5, "{table}");
}

#[test]
fn ranks_that_share_nothing_talk_over_tcp() {
    let folder = Folder::new();
    for question in ["circle 11 --engine dfs", "cram 4x5 --engine retro --value"] {
        let line =
            format!("solve {question} --store disk{{rank}}/store --certificate c.cert --json");
        let result = Job::start_over("self,tcp", &folder, 3, &line).finish().exits(0).json();
        assert_same_answer(&result, &folder.json(&format!("solve {question} --no-store")));
        folder.run("verify c.cert").exits(0);
    }
    assert!((0..3).all(|rank| folder.path(format!("disk{rank}/store/db")).is_dir()));
}

#[test]
fn other_commands_and_bad_input_are_answered_once() {
    let folder = Folder::new();
    assert_eq!(mpirun::run(&folder, 3, "games").exits(0).stdout, folder.run("games").stdout);
    for (line, complaint) in
        [("solve circel 5", "did you mean"), ("solve circle 5 --frob", "unexpected argument")]
    {
        assert_eq!(mpirun::run(&folder, 3, line).exits(2).stderr.matches(complaint).count(), 1);
    }
}

#[test]
fn the_ranks_of_a_node_share_its_cores_and_memory() {
    let folder = Folder::new();
    let (alone, shared) =
        (folder.json("solve nim 3 --no-store"), mpirun::json(&folder, 2, "solve nim 3 --no-store"));
    for field in ["threads", "memory_limit_bytes"] {
        assert_eq!(shared[field], (alone[field].as_u64().unwrap() / 2).max(1), "{field}");
    }
}

#[test]
fn a_set_game_is_solved_on_several_ranks() {
    let folder = Folder::new();
    let path = folder.path("apart.json");
    std::fs::write(&path, rule_files::apart("apart", 1, 26..=26).to_string()).unwrap();
    for question in ["--misere --engine pns", "--value --engine retro"] {
        as_one_process(3, &format!("{} {question}", path.display()));
    }
}
