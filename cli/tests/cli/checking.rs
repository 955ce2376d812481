//! The limits of a check in every command that makes one, and outputs that cannot be written.

use std::fs::File;

use crate::support::{Folder, Ran};

/// A long search proves that no path fits, so the proof needs much work for its few bytes.
const SEARCHED: &str = "polylines --position #...../....../....../....../....#. --next 27";

#[test]
fn a_proof_past_its_allowance_is_unchecked_and_not_rejected() {
    let folder = Folder::new();
    folder.run(&format!("solve {SEARCHED} --no-store --certificate c.cert")).exits(0);
    let refused = folder.run("verify c.cert --max-work 100 --json").exits(1);
    assert_eq!(refused.complains("limit of 100 units").json()["status"], "unchecked");
    folder.run("play --certificate c.cert --max-work 100").exits(1).complains("--max-work");
    folder.run("verify c.cert --max-work unlimited").exits(0);
    folder.run("verify c.cert --max-work 0").exits(2);
}

#[test]
fn a_table_keeps_a_proof_that_passes_the_allowance_for_a_later_check() {
    let folder = Folder::new();
    let sweep = "table nim 900 --max-take 3 --value --no-store --out t";
    folder.run(&format!("{sweep} --max-temp 1")).exits(1).complains("--max-temp");
    assert!(folder.path("t/certificates/nim/900_max-take-3.cert.unchecked").exists());
    folder.run(sweep).exits(0);
    let refused = folder.run("verify t --max-temp 1 --json").exits(1).json();
    assert_eq!((&refused["unchecked"], &refused["rejected"]), (&1.into(), &0.into()));
}

#[test]
fn a_full_output_is_a_failure_and_never_a_panic() {
    let folder = Folder::new();
    folder.run("solve nim 1+2 --no-store --certificate c.cert").exits(0);
    let full = || File::options().write(true).open("/dev/full").unwrap();
    for line in ["verify c.cert", "verify c.cert --json", "games", "--help", "--version"] {
        let output = folder.command(line).stdout(full()).output().unwrap();
        Ran::of(line, output).exits(1).complains("cannot write the result");
    }
    for (line, code) in [("verify c.cert", 1), ("verify absent", 2), ("--fast", 2)] {
        let status = folder.command(line).stdout(full()).stderr(full()).status().unwrap();
        assert_eq!(status.code(), Some(code), "{line}");
    }
}
