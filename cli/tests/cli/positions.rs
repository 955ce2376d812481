//! `perebor positions`, and `--moves`.

use std::io::{BufRead, BufReader};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::support::{Folder, Ran};

/// Its positions are solved at once, and are far too many to list.
const ENDLESS: &str = "positions nim 9+9+9+9+9+9+9+9+9+9+9+9+9+9+9+9 --no-store";

fn objects(line: &str) -> Vec<Value> {
    let ran = Folder::new().run(&format!("positions {line} --json --no-store")).exits(0);
    ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn colouring_4x5_has_633_positions_of_which_268_are_lost() {
    let ran = Folder::new().run("positions colouring 4x5").exits(0).complains("633; lost");
    let lines: Vec<_> = ran.stdout.lines().collect();
    assert_eq!(
        lines[..2],
        ["position,options,moves_made,winner", "...../...../...../.....,,0,first"]
    );
    assert_eq!(lines.len(), 1 + 633);
    let lost = objects("colouring 4x5 --lost --value");
    assert!(lost.len() == 268 && lost.iter().all(|row| row["grundy"] == 0));
    let layers = objects("colouring 4x5 --counts");
    let total = |field| layers.iter().map(|layer| layer[field].as_u64().unwrap()).sum::<u64>();
    assert_eq!((total("positions"), total("lost")), (633, 268));
    assert_eq!(
        layers[1],
        json!({"moves_made": 1, "positions": 1, "won": 0, "drawn": 0, "lost": 1})
    );
}

#[test]
fn a_row_is_read_back_by_solve() {
    let folder = Folder::new();
    for question in ["boxes 2x2", "squares 3x4", "circle 4", "quad 2x2", "rectangles 1+2"] {
        let rows = objects(&format!("{question} --value --moves-made 2"));
        let row = rows[rows.len() - 1].as_object().unwrap();
        let [position, options] = ["position", "options"].map(|field| row[field].as_str().unwrap());
        let game = question.split(' ').next().unwrap();
        let solved = folder
            .json(&format!("solve {game} --position {position} {options} --value --no-store"));
        for field in ["winner", "grundy", "margin", "moves_to_win"] {
            assert_eq!(row.get(field), solved.get(field), "{question}: {field}");
        }
    }
}

#[test]
fn layers_are_chosen_by_a_range() {
    for (range, layers) in
        [("2", 2..=2), ("1..2", 1..=2), ("1-2", 1..=2), ("..1", 0..=1), ("2..", 2..=3)]
    {
        let rows = objects(&format!("nim 1+1+1 --moves-made {range}"));
        assert!(rows.iter().map(|row| row["moves_made"].as_u64().unwrap()).eq(layers), "{range}");
    }
    let folder = Folder::new();
    folder.run("positions nim 3 --moves-made 2..1").exits(2).complains("backwards");
    folder.run("positions nim 3 --moves-made two").exits(2).complains("such as 3");
    folder.run("positions quad inf").exits(2).complains("infinite");
}

#[test]
fn cells_are_quoted_and_are_no_formulas() {
    let folder = Folder::new();
    folder.run("positions nim 1 --option take=1,3").prints("\n1,\"'--option take=1,3\",0,first\n");
    folder.run("positions circle 2 --misere").prints("\n\".,.\",--misere,0,first\n");
}

#[test]
fn a_closed_pipe_a_signal_and_a_time_limit_end_the_list() {
    let folder = Folder::new();
    let mut child = folder.start(ENDLESS);
    assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().take(3).count(), 3);
    Ran::of(ENDLESS, child.wait_with_output().unwrap()).exits(0);

    let mut child = folder.start(ENDLESS);
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    Ran::of(ENDLESS, child.wait_with_output().unwrap()).exits(75).complains("whole");

    folder.run(&format!("{ENDLESS} --time-limit 100ms")).exits(75).complains("whole");
}

#[test]
fn a_list_that_does_not_fit_says_how_far_it_is_whole() {
    let ran = Folder::new().run("positions squares 40x40 --moves-made 5 --memory 128M --no-store");
    ran.exits(1).complains("that --memory leaves for them");
}

#[test]
fn moves_set_a_position_up() {
    let folder = Folder::new();
    let solved = folder.json("solve colouring 4x5 --moves A4,b2 --certificate c.cert");
    assert_eq!(solved["position"], "#..../...../.#.../.....");
    folder.run("verify c.cert").exits(0).prints("#..../...../.#.../.....");
    let solved = folder.json("solve squares --position .../.../... --moves c3,a1");
    assert_eq!(
        (&solved["position"], &solved["options"]),
        (&json!("..#/##./##."), &json!("--next 3"))
    );
    assert_eq!(objects("nim 2+3 --moves 2:1,1:2")[0]["position"], "0+2");
    folder
        .run("analyse colouring 2x3 --moves a1,b1,c1")
        .exits(2)
        .complains("--moves: move 3: \"c1\" is not a legal move")
        .complains("row 1 would be fully painted");
}
