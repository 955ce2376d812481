//! Options that a game declares for itself, from the command line to the store and the claim.

use crate::support::Folder;

#[test]
fn a_subtraction_game_is_certified_by_every_engine() {
    let folder = Folder::new();
    for engine in ["dfs", "pns", "retro"] {
        let line = format!("solve nim 11+12 --option take=4,1,3 --value --engine {engine}");
        let result = folder.json(&format!("{line} --no-store --certificate c.cert"));
        assert_eq!(
            (&result["grundy"], &result["options"]),
            (&1.into(), &"--option take=1,3,4".into())
        );
        folder.run("verify c.cert").exits(0).prints("nim 11+12 --option take=1,3,4: the first");
    }
    folder.run("play --certificate c.cert --side second").exits(0).prints("take=1,3,4");
}

#[test]
fn one_store_keeps_the_facts_and_runs_of_each_list_apart() {
    let folder = Folder::new();
    for round in 0..2 {
        for (option, value) in [("", 12), ("--option take=1,3,4", 3), ("--option take=2,3", 1)] {
            let result = folder.json(&format!("solve nim 12 --value {option}"));
            assert_eq!((&result["grundy"], result["nodes"] == 0), (&value.into(), round == 1));
        }
    }
    let status = folder.json("status");
    assert_eq!(status["runs"].as_array().unwrap().len(), 3);
    assert_eq!(status["spaces"][1]["name"], "nim/v1/take-4095/normal/take=1,3,4");
    assert_eq!(folder.json("drop nim")["spaces"], 3);
}

#[test]
fn a_stopped_run_resumes_under_its_option() {
    let folder = Folder::new();
    folder.run("solve nim 4000+4001 --option take=1,3,4 --value --time-limit 0").exits(75);
    let result = folder.json("resume");
    assert_eq!((&result["grundy"], &result["options"]), (&3.into(), &"--option take=1,3,4".into()));
}

#[test]
fn a_table_keeps_a_row_and_a_proof_for_each_list() {
    let folder = Folder::new();
    for option in ["", "--option take=3,1,4", "--option take=1,34", "--option take=13,4 --misere"] {
        folder.run(&format!("table nim 0..7 --value --pictures --out t {option}")).exits(0);
    }
    assert_eq!(folder.json("verify t")["verified"], 32);
    let entries =
        folder.json("table nim 0..7 --value --out t --option take=1,3,4")["entries"].clone();
    let values: Vec<_> = (0..8).map(|size| entries[size]["value"].clone()).collect();
    assert_eq!(values, [0, 1, 0, 1, 2, 3, 2, 0]);

    let (csv, rebuild) = (folder.path("t/nim.csv"), entries[7]["rebuild"].as_str().unwrap());
    let certificate = entries[7]["certificate"].as_str().unwrap();
    assert!(certificate.starts_with("certificates/nim/7_option-take-1-3-4_"), "{certificate}");
    assert!(rebuild.contains("nim 7 --option take=1,3,4 "), "{rebuild}");
    let changed = std::fs::read_to_string(&csv).unwrap().replace("take=1,34", "take=1,35");
    std::fs::write(&csv, changed).unwrap();
    folder.run("verify t").exits(1).complains("claims something else");
}

#[test]
fn a_bad_option_is_refused_with_its_cause() {
    let folder = Folder::new();
    for (line, cause) in [
        ("solve nim 3 --option tak=1", "it takes --misere, --max-take, --option take=LIST"),
        ("table nim 3 --out t --option tak=1", "--option take=LIST"),
        ("analyse cram 3 --option take=1", "cram has no option \"take\"; it takes --misere"),
        ("play nim 3 --option take", "NAME=VALUE"),
        ("solve nim 3 --option take=1 --option take=2", "given twice"),
        ("solve nim 3 --option take=1;3", "\"1;3\" is not one of them"),
        ("solve quad inf --option take=1", "no option"),
    ] {
        folder.run(line).exits(2).complains(cause);
    }
    assert!(!folder.path("t").exists());
}

#[test]
fn the_list_of_games_gives_the_options() {
    let folder = Folder::new();
    folder.run("games nim").exits(0).prints("--option take=LIST: a move takes");
    assert_eq!(folder.json("games nim")[0]["named_options"][0]["name"], "take");
}
