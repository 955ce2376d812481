//! The `perebor-check` program.

use std::fs;
use std::process::Command;

use perebor_check::Setup;
use perebor_check::games::nim::Nim;

use crate::honest::honest;

/// Runs in a folder with `good` and `forged`. Gives the exit code and both outputs.
fn run(arguments: &str) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    let proof = honest::<Nim>(&Setup::size("nim", "1+2"));
    fs::write(folder.path().join("good"), proof.bytes()).unwrap();
    fs::write(folder.path().join("forged"), proof.changed(|proof| proof.chunks.clear()).bytes())
        .unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_perebor-check"));
    let output = command.args(arguments.split_whitespace()).current_dir(&folder).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn it_prints_each_claim_that_it_verified() {
    let (code, out, errors) = run("--threads 2 good --memory=64M");
    assert_eq!((code, errors.as_str()), (0, ""));
    let claims: Vec<_> = out.lines().skip(1).collect();
    let wins = "  nim 1+2: the first player (the one to move) wins";
    assert_eq!(claims, [wins, &format!("{wins}, and the Grundy value is 3")]);
}

#[test]
fn one_rejection_fails_the_run_and_its_claim_is_not_printed() {
    let (code, out, errors) = run("forged good");
    assert_eq!((code, errors.as_str()), (1, "forged: REJECTED: main claim: no entry proves it\n"));
    assert!(out.starts_with("good: verified") && out.lines().count() == 3, "{out}");
}

#[test]
fn bad_usage_and_unreadable_paths_exit_with_2() {
    for arguments in [
        "",
        "absent",
        ".",
        "good --threads 0",
        "good --threads",
        "good --memory 1M",
        "good --memory lots",
        "good --fast",
    ] {
        let (code, out, errors) = run(arguments);
        assert_eq!((code, out.as_str(), errors.is_empty()), (2, "", false), "{arguments}");
    }
}
