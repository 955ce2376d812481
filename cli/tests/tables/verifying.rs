//! `perebor verify DIR` on folders that have been changed.

use std::fs;

use crate::sheet::{Sheet, sweep, text};
use crate::support::Folder;

fn nim_table() -> (Folder, Sheet) {
    let folder = Folder::new();
    sweep(&folder, "nim 3+5..6+7,3+3 --value --every-move --no-store").exits(0);
    let sheet = Sheet::of(&folder, "nim");
    (folder, sheet)
}

#[test]
fn any_edited_cell_fails() {
    let (folder, sheet) = nim_table();
    for column in &sheet.lines[0] {
        sheet.with("3+5+7", column, "7").save();
        folder.run("verify out").exits(1).complains("REJECTED");
    }
    let mut shorter = sheet.clone();
    shorter.lines.pop();
    shorter.save();
    folder.run("verify out").exits(1).complains("nim.json does not say");
}

#[test]
fn a_row_must_match_its_certificate_even_with_no_exports() {
    let (folder, sheet) = nim_table();
    for name in ["index.html", "nim.json", "nim.md", "nim.tex"] {
        fs::remove_file(folder.path("out").join(name)).unwrap();
    }
    folder.run("verify out").exits(0);
    let edited = |column, content| sheet.with("3+5+7", column, content);
    let other_move = if sheet.cell("3+5+7", "move") == "1:1" { "2:1" } else { "1:1" };
    let borrowed = ["certificate", "certificate_bytes", "sha256"]
        .iter()
        .fold(sheet.clone(), |edited, column| {
            edited.with("3+5+7", column, sheet.cell("3+6+7", column))
        });
    fs::copy(
        folder.path("out").join(sheet.cell("3+5+7", "certificate")),
        folder.path("moved.cert"),
    )
    .unwrap();
    std::os::unix::fs::symlink("../moved.cert", folder.path("out/link.cert")).unwrap();
    for (sheet, reason) in [
        (edited("winner", "second").with("3+5+7", "value", "0"), "claims something else"),
        (edited("value", "2"), "claims something else"),
        (edited("size", "3+5+8"), "claims something else"),
        (edited("options", "--misere"), "claims something else"),
        (borrowed, "claims something else"),
        (edited("winner", "second"), "do not make a result"),
        (edited("move", "1:2"), "does not prove that the move"),
        (edited("move", "1:4"), "not legal"),
        (edited("move", ""), "names no first move"),
        (edited("move", other_move), "begins with another move"),
        (edited("winning_moves", "1:1 2:1"), "are others"),
        (edited("move", "1:1").with("3+5+7", "sample_game", "1:1 1:2 2:5 3:7"), "another winner"),
        (edited("sha256", "00"), "another SHA-256"),
        (edited("certificate_bytes", "1"), "another size"),
        (edited("certificate", ""), "lacks the path"),
        (edited("certificate", "../moved.cert"), "leaves the folder"),
        (edited("certificate", "link.cert"), "leaves the folder"),
        (edited("size", "3+6+7"), "two rows"),
    ] {
        sheet.save();
        folder.run("verify out").exits(1).complains(reason);
    }
}

#[test]
fn a_cut_proof_fails_even_with_its_own_checksum() {
    use sha2::{Digest, Sha256};
    let (folder, sheet) = nim_table();
    let path = folder.path("out").join(sheet.cell("3+3", "certificate"));
    let mut proof = fs::read(&path).unwrap();
    proof.pop();
    fs::write(path, &proof).unwrap();
    let sha256 = format!("{:x}", Sha256::digest(&proof));
    sheet
        .with("3+3", "sha256", &sha256)
        .with("3+3", "certificate_bytes", &proof.len().to_string())
        .save();
    let report = folder.run("verify out --json").exits(1).complains("its certificate fails").json();
    assert_eq!([&report["verified"], &report["rejected"]], [2, 1]);
}

#[test]
fn an_edited_export_fails_until_it_is_written_again() {
    let folder = Folder::new();
    sweep(&folder, "nim 0..2").exits(0);
    for (name, old, new) in [
        ("nim.json", "second", "first"),
        ("nim.md", "second", "first"),
        ("nim.tex", "second", "first"),
        ("b-files/nim-n-winner.txt", "0 2", "0 1"),
        ("index.html", ">S</button>", ">F</button>"),
        ("index.html", "\"1:2\"", "\"1:1\""),
    ] {
        fs::write(folder.path("out").join(name), text(&folder, name).replace(old, new)).unwrap();
        folder.run("verify out").exits(1).complains(name);
        sweep(&folder, "nim 0 --time-limit 0").exits(0);
    }
    folder.run("verify out").exits(0);
}

#[test]
fn a_table_saved_by_a_spreadsheet_is_the_same_table() {
    let (folder, mut sheet) = nim_table();
    sheet.lines[1..].reverse();
    sheet.lines.push(vec![String::new(); sheet.lines[0].len()]);
    sheet.save();
    fs::write(folder.path("out/nim.md"), text(&folder, "nim.md").replace('\n', "\r\n")).unwrap();
    assert_eq!(folder.json("verify out")["verified"], 3);
}

#[test]
fn absent_and_large_certificates_are_counted_apart() {
    let (folder, sheet) = nim_table();
    let small = sheet.cell("3+3", "certificate_bytes");
    let report = folder.json(&format!("verify out --max-size {small}"));
    assert_eq!([&report["verified"], &report["unchecked"]], [1, 2]);
    fs::remove_file(folder.path("out").join(sheet.cell("3+3", "certificate"))).unwrap();
    folder
        .run("verify out")
        .exits(0)
        .prints("unchecked: nim 3+3")
        .prints("2 verified, 1 unchecked, 0 rejected");
}

#[test]
fn a_folder_without_tables_is_bad_usage() {
    Folder::new().run("verify .").exits(2).complains("holds no tables");
}
