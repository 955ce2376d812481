//! The marks of the entries that the checker in Lean has accepted.

use std::fs;

use crate::sheet::{Sheet, sweep, text};
use crate::support::Folder;

fn marked_sizes(folder: &Folder) -> Vec<String> {
    let table: serde_json::Value = serde_json::from_str(&text(folder, "circle.json")).unwrap();
    let entries = table["entries"].as_array().unwrap().iter();
    let marked = entries.filter(|entry| entry["checked_in_lean"] == true);
    marked.map(|entry| entry["size"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn the_exports_mark_just_the_proofs_whose_checksums_are_listed() {
    let folder = Folder::new();
    sweep(&folder, "circle 5..7").exits(0);
    let (sheet, list) = (Sheet::of(&folder, "circle"), folder.path("out/verified.sha256"));
    let line =
        |size| format!("{}  {}", sheet.cell(size, "sha256"), sheet.cell(size, "certificate"));
    let outdated = format!("{}  {}", "0".repeat(64), sheet.cell("6", "certificate"));
    fs::write(&list, format!("\u{feff}{}\r\n{outdated}\r\n{}", line("5"), line("7"))).unwrap();
    assert_eq!(folder.json("verify out --strict")["status"], "verified");

    sweep(&folder, "circle 5 --time-limit 0").exits(0);
    assert_eq!(marked_sizes(&folder), ["5", "7"]);
    assert_eq!(text(&folder, "circle.md").matches("| certified | yes |").count(), 2);
    assert!(text(&folder, "index.html").contains("2 checked in Lean too"));
    assert_eq!(folder.json("verify out --strict")["status"], "verified");

    sweep(&folder, "circle 7 --value").exits(0);
    assert_eq!(marked_sizes(&folder), ["5"]);
    fs::remove_file(&list).unwrap();
    folder.run("verify out").exits(1).complains("circle.json does not say");
}
