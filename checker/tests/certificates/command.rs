//! The `perebor-check` program.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use perebor_check::Setup;
use perebor_check::games::nim::Nim;
use tempfile::TempDir;

use crate::allowance::slow_finishes;
use crate::honest::honest;

fn good_and_forged() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let proof = honest::<Nim>(&Setup::size("nim", "1+2"));
    fs::write(folder.path().join("good"), proof.bytes()).unwrap();
    fs::write(folder.path().join("forged"), proof.changed(|proof| proof.chunks.clear()).bytes())
        .unwrap();
    folder
}

fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_perebor-check"));
    command.args(arguments.split_whitespace()).current_dir(folder);
    command
}

/// Gives the exit code and both outputs.
pub fn run_in(folder: &Path, arguments: &str) -> (i32, String, String) {
    let output = command(folder, arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn run(arguments: &str) -> (i32, String, String) {
    run_in(good_and_forged().path(), arguments)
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
        "good --max-work 0",
        "good --max-temp plenty",
        "good --threads 0",
        "good --threads",
        "good --memory 1M",
        "good --memory lots",
        "good --fast",
        "--unpack absent",
        "--unpack good good",
        "--unpack --rules good",
    ] {
        let (code, out, errors) = run(arguments);
        assert_eq!((code, out.as_str(), errors.is_empty()), (2, "", false), "{arguments}");
    }
}

#[test]
fn a_check_past_its_allowance_exits_with_1_and_names_the_flag() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("slow"), slow_finishes(1, 8).bytes()).unwrap();
    let (code, out, errors) = run_in(folder.path(), "slow --max-work 100");
    assert_eq!((code, out.as_str()), (1, ""));
    assert!(errors.contains("limit of 100 units") && errors.contains("--max-work"), "{errors}");
    assert_eq!(run_in(folder.path(), "slow --max-work=unlimited --max-temp 4M").0, 0);
}

#[test]
fn a_full_output_is_a_failure_and_never_a_panic() {
    let folder = good_and_forged();
    let full = || File::options().write(true).open("/dev/full").unwrap();
    for arguments in ["good", "--help", "--version"] {
        let output = command(folder.path(), arguments).stdout(full()).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{arguments}");
        assert!(output.stderr.starts_with(b"error: cannot write the result"), "{output:?}");
    }
    for (arguments, code) in [("good", 1), ("forged", 1), ("absent", 2), (".", 2), ("--fast", 2)] {
        let status = command(folder.path(), arguments).stdout(full()).stderr(full()).status();
        assert_eq!(status.unwrap().code(), Some(code), "{arguments}");
    }
}
