//! A store and certificates of format version 1, which every release must open whole.
//! Never regenerate these files: a new format gets a folder of its own.

use std::fs;
use std::path::Path;

use crate::support::Folder;

const FORMAT_1: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/format-1");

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
