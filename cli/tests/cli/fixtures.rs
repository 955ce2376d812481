//! Stores and certificates that releases wrote, which every later one must open whole.
//! Never regenerate these files: a new format gets a folder of its own.

use std::fs;
use std::path::Path;

use crate::support::Folder;

const FORMAT_1: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/format-1");
/// Certificate format 2, and a store with named options in its runs and key spaces.
const NAMED_OPTIONS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/named-options");

fn copy_tree(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_tree(&entry.path(), &target);
        } else {
            fs::copy(entry.path(), target).unwrap();
        }
    }
}

/// The questions that the fixtures answer, with their winners.
fn questions() -> Vec<(String, String)> {
    let list = fs::read_to_string(Path::new(FORMAT_1).join("questions.txt")).unwrap();
    list.lines()
        .map(|line| line.split_once(' ').unwrap())
        .map(|(winner, question)| (question.into(), winner.into()))
        .collect()
}

#[test]
fn the_certificates_verify() {
    for (number, (question, winner)) in questions().into_iter().enumerate() {
        let verified = Folder::new().json(&format!("verify {FORMAT_1}/{number:02}.cert"));
        assert_eq!(verified["claims"][0]["winner"], *winner, "{question}");
    }
}

#[test]
fn the_store_still_holds_its_facts_and_runs() {
    let folder = Folder::new();
    copy_tree(&Path::new(FORMAT_1).join("store"), &folder.path("perebor-store"));
    assert_eq!(folder.json("status")["runs"].as_array().unwrap().len(), questions().len() + 1);
    for (question, winner) in questions() {
        let result = folder.json(&format!("solve {question}"));
        assert_eq!(result["winner"], *winner, "{question}");
        assert!(result["nodes"] == 0 || question.contains("inf"), "{question}: {result}");
    }
    assert_eq!(folder.json("resume")["size"], "13");
}

#[test]
fn named_options_are_still_read() {
    const QUESTION: &str = "nim 11+12 --option take=1,3,4";
    let folder = Folder::new();
    let claim = &folder.json(&format!("verify {NAMED_OPTIONS}/format-2.cert"))["claims"][0];
    assert_eq!((&claim["setup"], &claim["grundy"]), (&QUESTION.into(), &1.into()));
    copy_tree(&Path::new(NAMED_OPTIONS).join("store"), &folder.path("perebor-store"));
    folder.run("status").exits(0).prints(QUESTION);
    let result = folder.json(&format!("solve {QUESTION} --value"));
    assert_eq!((&result["grundy"], &result["nodes"]), (&1.into(), &0.into()));
}
