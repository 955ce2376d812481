//! `perebor verify DIR` on folders that have been changed.

use std::fs;

use crate::sheet::{Sheet, remove_exports, sweep, text};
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
    remove_exports(&folder);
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
        ("index.html", "</main>", "<!-- fixed -->\nAll are draws.\n<!-- /fixed -->\n</main>"),
        ("index.html", "</html>", "</html>\n<!-- fixed -->\nAll are draws."),
        ("index.html", "</style>", "h2::after { content: 'is a draw' }</style>"),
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
        .prints("2 verified, 1 unchecked, 0 rejected")
        .prints("incomplete");
}

#[test]
fn a_folder_without_tables_is_bad_usage() {
    Folder::new().run("verify .").exits(2).complains("holds no tables");
}

#[test]
fn a_folder_is_verified_only_if_every_result_has_a_checked_proof() {
    let folder = Folder::new();
    let status = |flags: &str| folder.json(&format!("verify out {flags}"))["status"].clone();
    sweep(&folder, "nim 1..2").exits(0);
    sweep(&folder, "nim 3 --time-limit 0").exits(0);
    assert_eq!(status("--strict"), "verified");
    assert_eq!(status("--max-size 1"), "incomplete");
    folder.run("verify out --strict --max-size 1").exits(1);

    let sheet = Sheet::of(&folder, "nim");
    let cells = [
        ("status", "certified"),
        ("winner", "second"),
        ("certificate", "x"),
        ("certificate_bytes", "1"),
        ("sha256", "0"),
    ];
    cells.iter().fold(sheet.clone(), |sheet, (column, cell)| sheet.with("3", column, cell)).save();
    sweep(&folder, "nim 1 --time-limit 0").exits(0);
    assert_eq!(status(""), "incomplete");
    let strict = folder.run("verify out --strict --json").exits(1).complains("not checked").json();
    assert_eq!([&strict["status"], &strict["entries"][2]["status"]], ["incomplete", "unchecked"]);

    sheet.save();
    sweep(&folder, "nim 3 --no-certificates").exits(0);
    assert_eq!(status("--strict"), "incomplete");
    folder.run("verify out").exits(0).prints("computed: nim 3");
}

#[test]
fn exports_mark_absent_proofs_and_stay_true_when_one_comes_back() {
    let folder = Folder::new();
    sweep(&folder, "nim 1..3").exits(0);
    let proof = |size| folder.path(format!("out/certificates/nim/{size}.cert"));
    fs::rename(proof(2), folder.path("aside")).unwrap();
    sweep(&folder, "nim 1 --time-limit 0").exits(0);
    for (name, mark) in [
        ("nim.json", "\"proof_absent\":true"),
        ("nim.md", "certified, no proof here"),
        ("nim.tex", "certified, no proof here"),
        ("b-files/nim-n-winner.txt", "the proof is not in this folder: n = 2."),
    ] {
        assert_eq!(text(&folder, name).matches(mark).count(), 1, "{name}");
    }
    assert!(!text(&folder, "b-files/nim-n-winner.txt").contains("Every term"));
    fs::remove_file(proof(3)).unwrap();
    assert_eq!(folder.json("verify out")["unchecked"], 2);
    fs::rename(folder.path("aside"), proof(2)).unwrap();
    assert_eq!(folder.json("verify out")["unchecked"], 1);
    sweep(&folder, "nim 3 --rebuild").exits(0);
    assert!(text(&folder, "b-files/nim-n-winner.txt").contains("Every term is certified"));
    assert_eq!(folder.json("verify out")["status"], "verified");
}

#[test]
fn a_file_that_no_table_backs_is_never_verified() {
    let folder = Folder::new();
    sweep(&folder, "colouring 2x2..3 --pictures").exits(0);
    let with_file = |name: &str, content: &str| {
        let path = folder.path("out").join(name);
        fs::write(&path, content).unwrap();
        let ran = folder.run("verify out --json").prints(name.rsplit('/').next().unwrap());
        fs::remove_file(path).unwrap();
        ran.json()["status"].clone()
    };
    let table = text(&folder, "colouring.csv");
    for name in [
        "nim.md",
        "nim.json",
        "nim.tex",
        "nim-grid.tex",
        "coloring.md",
        "coloring.csv",
        "Colouring.CSV",
        "b-files/nim-n-winner.txt",
        "b-files/b123456.txt",
    ] {
        assert_eq!(with_file(name, &table), "rejected", "{name}");
    }
    for name in ["colouring (copy).csv", "all.csv", "nim.txt", "index.htm", "pictures/nim-3.svg"] {
        assert_eq!(with_file(name, &table), "incomplete", "{name}");
    }
    assert_eq!(with_file("README.md", "Made on Friday."), "verified");
    let (name, picture) =
        ("pictures/colouring-2x3.svg", text(&folder, "pictures/colouring-2x3.svg"));
    assert_eq!(
        with_file(name, &picture.replace("</svg>", "<text>loses</text></svg>")),
        "incomplete"
    );
    assert_eq!(with_file(name, &picture.replace(" wins<", " loses<")), "rejected");
}

#[test]
fn a_row_that_the_rules_contradict_is_neither_verified_nor_published() {
    let folder = Folder::new();
    sweep(&folder, "boxes 2x3,3x3 --value --no-certificates").exits(0);
    sweep(&folder, "nim 2,2+2 --no-certificates").exits(0);
    sweep(&folder, "quad inf").exits(0);
    remove_exports(&folder);
    let [boxes, nim, quad] = ["boxes", "nim", "quad"].map(|game| Sheet::of(&folder, game));
    let (boxes_row, nim_row) =
        (boxes.with("2x3", "sample_game", ""), nim.with("2", "sample_game", ""));
    for (sound, edited, reason) in [
        (&boxes, boxes_row.with("2x3", "value_kind", "grundy"), "no such result"),
        (&nim, nim_row.with("2", "winner", "draw"), "no such result"),
        (&nim, nim_row.with("2", "winner", "second"), "every move loses"),
        (&nim, nim.with("2", "winning_moves", "1:3"), "winning moves"),
        (&nim, nim.with("2+2", "winning_moves", "1:1"), "winning moves"),
        (&quad, quad.with("inf", "remarks", "Play anywhere."), "not the strategy"),
    ] {
        edited.save();
        folder.run("verify out").exits(1).complains(reason);
        sweep(&folder, "cram 1 --time-limit 0").exits(1).complains(reason);
        sound.save();
    }
    assert!(!folder.path("out/index.html").exists());
}

#[test]
fn a_row_that_its_certificate_contradicts_is_not_published() {
    let (folder, sheet) = nim_table();
    let before = text(&folder, "nim.md");
    let flipped = sheet.with("3+3", "winner", "first").with("3+3", "value", "1");
    for edited in [flipped.with("3+3", "sha256", "0"), flipped, sheet.with("3+5+7", "value", "2")] {
        edited.save();
        for what in ["nim 1", "cram 1 --time-limit 0"] {
            sweep(&folder, what).exits(1).complains("claims something else");
        }
        assert_eq!(text(&folder, "nim.md"), before);
    }
}

#[test]
fn words_that_cannot_be_checked_are_listed() {
    let (folder, sheet) = nim_table();
    assert_eq!(folder.json("verify out")["status"], "verified");
    for column in ["remarks", "rebuild"] {
        sheet.with("3+3", column, "echo the first player wins").save();
        sweep(&folder, "nim 3+3 --time-limit 0").exits(0);
        folder
            .run("verify out")
            .exits(0)
            .prints(&format!("its cell {column}"))
            .prints("incomplete");
    }
}

#[test]
fn a_table_saved_by_pandas_keeps_its_results_and_its_new_column() {
    let folder = Folder::new();
    sweep(&folder, "nim 1..2 --value").exits(0);
    let mut sheet = Sheet::of(&folder, "nim").with("2", "value", "2.0").with("2", "size", "2.0");
    for (line, [index, note]) in
        sheet.lines.iter_mut().zip([["", "note"], ["0", ""], ["1", "=1; mine"]])
    {
        line.insert(0, index.to_owned());
        line.push(note.to_owned());
    }
    sheet.save_with(b';');
    let report = folder.run("verify out --json").exits(0).prints("its column").json();
    assert_eq!((&report["verified"], &report["status"]), (&2.into(), &"incomplete".into()));
    sweep(&folder, "nim 3").exits(0);
    let sheet = Sheet::of(&folder, "nim");
    assert_eq!(sheet.column("note"), ["", "'=1; mine", ""]);
    for (column, cell) in [("status", "proved"), ("nodes", "-1"), ("value", "2.5")] {
        sheet.with("2", column, cell).save();
        folder.run("verify out").exits(1).complains(&format!("line 3, column {column}"));
    }
}

/// The folder in `data/first-folder` was written by release 7b7e193.
#[test]
fn a_folder_of_the_first_release_is_checked_whole() {
    let folder = Folder::new();
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/first-folder");
    let copied =
        std::process::Command::new("cp").arg("-R").arg(source).arg(folder.path("out")).status();
    assert!(copied.unwrap().success());
    let verified = || {
        let report = folder.json("verify out --strict");
        assert_eq!(report["status"], "verified", "{report}");
        report["verified"].clone()
    };
    let entries = verified();
    let page = text(&folder, "index.html");
    for (old, new) in [
        ("<p class=\"rules\">", "<p class=\"rules\">All are draws. "),
        ("</body>", "<!-- fixed -->\nAll are draws.\n</body>"),
        ("</body>", "<!-- fixed -->\nAll are draws.\n<!-- /fixed -->\n</body>"),
        ("\"use strict\";", "\"use strict\"; document.write('All are draws.');"),
        (">S</button>", ">F</button>"),
    ] {
        fs::write(folder.path("out/index.html"), page.replacen(old, new, 1)).unwrap();
        folder.run("verify out").exits(1).complains("index.html");
    }
    fs::write(folder.path("out/index.html"), page.replace('\n', "\r\n")).unwrap();
    verified();
    sweep(&folder, "nim 1 --time-limit 0").exits(0);
    assert_eq!(verified(), entries);
}
