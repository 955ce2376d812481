//! The JSON fields and exit codes that scripts rely on.

use serde_json::json;

use crate::support::Folder;

#[test]
fn solve_prints_the_promised_fields() {
    let result = Folder::new().json("solve Coloring 4X5 --value --engine retro");
    for (field, expected) in
        [("game", "colouring"), ("size", "4x5"), ("status", "solved"), ("winner", "first")]
    {
        assert_eq!(result[field], expected);
    }
    for field in ["grundy", "nodes", "total_nodes", "positions"] {
        assert!(result[field].as_u64() > Some(0), "{field} in {result}");
    }
}

#[test]
fn only_the_value_that_a_game_has_is_given() {
    let folder = Folder::new();
    let cases = [
        ("squares 3 --value", json!(["3x3", 2, null, null])),
        ("squares 3", json!(["3x3", null, null, null])),
        ("squares 3 --value --misere", json!(["3x3", null, null, null])),
        ("snake --position A../..B --value", json!(["2x3", null, null, null])),
        ("boxes 2 --value", json!(["2x2", null, -2, null])),
        ("quad 5 --value", json!(["5x5", null, null, 5])),
        ("circle 5", json!(["5", null, null, null])),
    ];
    for (case, expected) in cases {
        let result = folder.json(&format!("solve {case}"));
        assert_eq!(
            json!(["size", "grundy", "margin", "moves_to_win"].map(|field| &result[field])),
            expected,
            "{case}"
        );
        assert!(result.get("positions").is_none() || result["engine"] == "retro");
    }
}

#[test]
fn the_winning_move_wins() {
    for engine in ["dfs", "pns", "retro"] {
        Folder::new()
            .run(&format!("solve chocolate 2x6 --engine {engine}"))
            .exits(0)
            .prints("winning move: 2x5");
    }
    assert!(Folder::new().json("solve chocolate 4x9").get("move").is_none());
}

#[test]
fn one_thread_and_an_empty_store_are_deterministic() {
    for question in [
        "circle 11 --engine dfs",
        "squares 14 --engine pns",
        "colouring 4x5 --engine retro",
        "snake 7x7",
    ] {
        let [one, other] = [(); 2].map(|()| {
            let folder = Folder::new();
            let result = folder.json(&format!("solve {question} --threads 1 --certificate c.cert"));
            (
                result["nodes"].clone(),
                result["move"].clone(),
                std::fs::read(folder.path("c.cert")).unwrap(),
            )
        });
        assert!(one == other, "{question}");
    }
}

#[test]
fn verify_tells_a_bad_file_from_a_missing_one() {
    let folder = Folder::new();
    folder.run("solve colouring 4x5 --certificate good.cert").exits(0);
    let mut bytes = std::fs::read(folder.path("good.cert")).unwrap();
    bytes.truncate(bytes.len() - 20);
    std::fs::write(folder.path("cut.cert"), bytes).unwrap();
    folder.run("verify good.cert").exits(0).prints("colouring 4x5").prints("first");
    folder
        .run("verify cut.cert good.cert")
        .exits(1)
        .complains("REJECTED")
        .prints("good.cert: verified");
    folder.run("verify absent.cert").exits(2).complains("absent.cert");
    folder
        .run("verify cut.cert absent.cert")
        .exits(1)
        .complains("REJECTED")
        .complains("absent.cert");
}

#[test]
fn games_lists_every_game() {
    let games = Folder::new().json("games");
    assert_eq!(games.as_array().unwrap().len(), 17);
    Folder::new().run("games nim").exits(0).prints("--max-take");
}

#[test]
fn progress_goes_to_standard_error_unless_quiet() {
    let folder = Folder::new();
    let ran = folder
        .run("solve squares 36 --no-store --time-limit 2.5s --threads 1")
        .exits(75)
        .complains("positions");
    assert_eq!(ran.stdout, "");
    let ran = folder.run("solve squares 36 --no-store --time-limit 0.1s --quiet").exits(75);
    assert_eq!(ran.stderr.lines().count(), 1);
}

#[test]
fn the_package_files_are_written() {
    let folder = Folder::new();
    folder.run("package-files .").exits(0);
    for file in [
        "man/man1/perebor.1",
        "man/man1/perebor-solve.1",
        "man/man1/perebor-trim.1",
        "zsh/site-functions/_perebor",
    ] {
        assert!(folder.path("share").join(file).is_file(), "{file}");
    }
}
