//! Rows whose `rebuild` command gives the very file that they name.

use std::fs;

use crate::sheet::{Sheet, sweep};
use crate::support::{Folder, PEREBOR, rule_files};

/// Removes a proof, and runs its row's command in the folder with more flags, on the first core.
#[track_caller]
fn assert_rebuilds(folder: &Folder, table: &str, size: &str, flags: &str) {
    let sheet = Sheet::of(folder, table);
    let path = folder.path("out").join(sheet.cell(size, "certificate"));
    let proof = fs::read(&path).unwrap();
    fs::remove_file(&path).unwrap();

    let line = sheet.cell(size, "rebuild").strip_prefix("perebor ").unwrap();
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let cores = status.split_once("Cpus_allowed_list:").unwrap().1.trim_start();
    let core = cores.split(|mark: char| !mark.is_ascii_digit()).next().unwrap();
    let mut command = std::process::Command::new("taskset");
    command.args(["-c", core, PEREBOR]).args(line.split(' ')).args(flags.split_whitespace());
    let output = command.current_dir(folder.path("out")).output().unwrap();
    assert!(output.status.success(), "{output:?}");

    assert!(fs::read(&path).unwrap() == proof, "{line}");
    let rebuilt = Sheet::of(folder, table);
    for column in ["sha256", "certificate_bytes", "rebuild", "nodes"] {
        assert_eq!(rebuilt.cell(size, column), sheet.cell(size, column), "{column} of {line}");
    }
}

#[test]
fn the_command_gives_the_same_bytes_whatever_the_store_checkpoints_and_cores() {
    let folder = Folder::new();
    fs::write(folder.path("a.json"), rule_files::apart("a", 1, 8..=12).to_string()).unwrap();
    for (what, table, size) in [
        ("colouring 5x4..6 --every-move", "colouring", "5x6"),
        ("sprouts 11..12", "sprouts", "12"),
        ("nim 8..9+11+13 --misere --engine retro", "nim", "9+11+13"),
        ("hip 3..4x4 --engine pns", "hip", "4x4"),
        ("a.json --value", "a.set", "1x12"),
    ] {
        folder.run(&format!("table {what} --out other")).exits(0);
        folder.run(&format!("table {what} --reproducible --threads 3 --out out")).exits(0);
        assert_rebuilds(&folder, table, size, "--checkpoint-every 10ms --store ../perebor-store");
    }
    assert_rebuilds(&folder, "colouring", "5x6", "");
    assert_eq!(folder.json("verify out --strict")["status"], "verified");
}

#[test]
fn only_a_proof_that_was_made_alone_and_in_one_run_is_called_reproducible() {
    let folder = Folder::new();
    let rebuild = || Sheet::of(&folder, "colouring").cell("5x6", "rebuild").to_owned();
    sweep(&folder, "colouring 5x4..6").exits(0);
    assert!(!rebuild().contains("--reproducible"));

    // What a stopped sweep leaves is not taken up.
    let path = folder.path("out/certificates/colouring/5x6.cert");
    fs::copy(&path, path.with_added_extension("unchecked")).unwrap();
    fs::copy(&path, path.with_added_extension("unchecked.partial")).unwrap();
    sweep(&folder, "colouring 5x6 --reproducible").exits(0).prints("; certified");
    assert!(rebuild().contains(" --reproducible --memory 128M "));
    assert_rebuilds(&folder, "colouring", "5x6", "");
    assert!(
        !sweep(&folder, "colouring 5x6 --reproducible").exits(0).stdout.contains("; certified")
    );

    fs::remove_file(&path).unwrap();
    sweep(&folder, "colouring 5x6 --rebuild").exits(0);
    assert!(!rebuild().contains("--reproducible"));
}

#[test]
fn a_checksum_that_is_not_met_and_trial_weights_are_named() {
    let folder = Folder::new();
    sweep(&folder, "nim 3+5 --reproducible").exits(0);
    Sheet::of(&folder, "nim").with("3+5", "sha256", &"a".repeat(64)).save();
    sweep(&folder, "nim 3+5 --reproducible --rebuild").exits(0).complains("recorded SHA-256");
    let trial = [("PEREBOR_WEIGHTS_SPROUTS", "{}")];
    folder.run_with(&trial, "table nim 1 --reproducible --out out").exits(2).complains("unset");
}

#[test]
fn a_published_proof_is_trimmed() {
    let folder = Folder::new();
    sweep(&folder, "sprouts 11").exits(0);
    assert_eq!(folder.json("trim out/certificates/sprouts/11.cert")["status"], "unchanged");
}
