//! `solve colouring 4xN`

use serde_json::{Value, json};

use crate::support::Folder;

/// The winner of the one entry that covers a width.
fn winner_at(widths: &Value, width: u64) -> &Value {
    let covers = |entry: &&Value| {
        let [from, to, step] = ["from", "to", "step"].map(|field| entry[field].as_u64());
        (from.unwrap()..=to.unwrap_or(u64::MAX)).contains(&width)
            && (width - from.unwrap()).is_multiple_of(step.unwrap())
    };
    let [entry] = Vec::from_iter(widths.as_array().unwrap().iter().filter(covers))[..] else {
        panic!("{width} is not covered exactly once by {widths}");
    };
    &entry["winner"]
}

#[test]
fn every_width_agrees_with_the_boards_one_by_one() {
    let folder = Folder::new();
    for rows in 1..=5 {
        let all = folder.json(&format!("solve colouring {rows}xN --no-store --certificate c.cert"));
        assert_eq!((&all["size"], &all["status"]), (&json!(format!("{rows}xN")), &json!("solved")));
        folder.run("verify c.cert").exits(0).prints(",...: the second player");
        for width in [2, 3, 4, 5, 6, 7, 17, 40] {
            let one = folder.json(&format!("solve colouring {rows}x{width} --no-store"));
            assert_eq!(winner_at(&all["widths"], width), &one["winner"], "{rows}x{width}");
        }
    }
}

#[test]
fn the_widths_are_as_few_entries_as_can_be() {
    let folder = Folder::new();
    let expected = json!([
        { "from": 2, "step": 2, "winner": "second" },
        { "from": 3, "to": 3, "step": 1, "winner": "second" },
        { "from": 5, "step": 2, "winner": "first" },
    ]);
    for size in ["4xN", "4 × n", "Nx4"] {
        assert_eq!(folder.json(&format!("solve coloring {size}"))["widths"], expected);
    }
    folder.run("solve colouring 4xN").exits(0).prints("N = 5, 7, 9, ...: the first player wins");
    folder.run("status").exits(0).prints("colouring 4xN");
}

#[test]
fn a_stopped_run_is_resumed_as_the_same_question() {
    let folder = Folder::new();
    folder.run("solve colouring 5xN --certificate c.cert --time-limit 0").exits(75);
    folder.run("resume").exits(0).prints("colouring 5xN:");
    folder.run("verify c.cert").exits(0).prints("colouring 5x5");
}

#[test]
fn what_needs_one_board_is_refused() {
    let folder = Folder::new();
    for (line, cause) in [
        ("solve colouring 4xN --misere", "normal play"),
        ("solve colouring 4xN --value", "--value needs one board"),
        ("solve colouring 4xN --moves a1", "--moves needs one board"),
        ("solve colouring 4xN --engine retro", "needs one board"),
        ("solve colouring 17xN", "limit of 16xN"),
        ("solve colouring NxN", "such as 4xN"),
        ("solve colouring 4x7,9,...", "infinitely many boards"),
        ("solve cram 4xN", "cannot read the size"),
        ("explain colouring 4xN", "only `perebor solve`"),
    ] {
        folder.run(line).exits(2).complains(cause);
    }
}

#[test]
fn a_strategy_names_the_lines_of_a_wide_board() {
    let folder = Folder::new();
    folder.run("explain colouring 4x18 --no-store").exits(0).prints("pair 4 with 3, 2 with 1,");
    folder.run("explain colouring 18x4 --no-store").exits(0).prints("pair a with b, c with d,");
    folder.run("explain colouring 3x17 --no-store").exits(0).prints("the rows at risk: 3, 2, 1");
    folder.run("explain colouring 17x3 --no-store").exits(0).prints("the columns at risk: a, b, c");
}

#[test]
fn a_wide_board_has_moves_and_proofs_whichever_way_it_lies() {
    let folder = Folder::new();
    for (size, winner) in [("4x255", "first"), ("101x4", "first"), ("16x200", "second")] {
        let answer =
            folder.json(&format!("solve colouring {size} --no-store --certificate c.cert"));
        assert_eq!(
            (&answer["winner"], answer["move"].is_string()),
            (&json!(winner), winner == "first")
        );
        folder.run("verify c.cert").exits(0).prints(size);
    }
}
