//! Sizes and positions as people type and save them, and what is said when they are wrong.

use std::os::unix::fs::symlink;

use perebor_catalog::GAMES;
use perebor_solver::{Board, Setup};

use crate::support::{Folder, Ran};

#[test]
fn sizes_are_read_as_typed() {
    let folder = Folder::new();
    for size in ["4X5", "4×5", "4*5", "4х5", "4 x 5"] {
        assert_eq!(folder.json(&format!("solve COLOURING {size} --no-store"))["size"], "4x5");
    }
}

#[test]
fn position_files_are_read_as_saved() {
    let folder = Folder::new();
    let text = "\u{feff}; a saved game\r\n\r\na . #\r\n. . .\r\n\r\n. . b\r\n";
    let utf16 =
        |bytes_of: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes_of).collect::<Vec<u8>>();
    for bytes in [text.as_bytes().to_vec(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        std::fs::write(folder.path("p.txt"), bytes).unwrap();
        assert_eq!(
            folder.json("solve snake --position-file p.txt --no-store")["position"],
            "A.#/.../..B"
        );
    }
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let folder = Folder::new();
    std::fs::write(folder.path("ragged.txt"), "...\n..\n").unwrap();
    for (line, cause) in [
        ("colouring --position-file ragged.txt", "line 2, column 3"),
        ("colouring --position-file absent.txt", "absent.txt"),
        ("colouring --position ../.?", "line 1, column 5"),
        ("colouring --position .../###/...", "line 1, column"),
        ("snake --position A.A/..B", "line 1, column 3"),
        ("circle --position 1,3,.,.", "line 1, column"),
        ("colorng 4x5", "did you mean colouring?"),
        ("go 19", "the games are"),
        ("colouring 17x17", "limit of 16x255 or 255x16"),
        ("colouring 3x256", "limit of 16x255 or 255x16"),
        ("squares 100000000000000000000", "limit of 40x40"),
        ("colouring 4x", "cannot read the size"),
        ("colouring", "required"),
        ("colouring 3 --position ../..", "cannot be used"),
        ("boxes 3 --misere", "boxes does not take --misere"),
        ("nim 3 --memory 1M", "minimum is 128M"),
        ("nim 3 --threads 0", "--threads"),
        ("nim 3 --time-limit soon", "such as 90s"),
        ("nim 3 --certificate absent/c.cert", "cannot write absent/c.cert"),
    ] {
        folder.run(&format!("solve {line}")).exits(2).complains(cause);
    }
    assert!(!folder.path("perebor-store").exists());
}

#[test]
fn spreadsheets_and_lists_give_the_position_that_was_meant() {
    let folder = Folder::new();
    for (game, saved, typed) in [
        ("cram", ".;.;.;.\n.;.;.;.\n", "2x4"),
        ("cram", "\"#\",\".\"\r\n\".\",\".\"\r\n", "--position #./.."),
        ("cram", "....|....", "2x4"),
        ("colouring", "\t#\t\n\t\t\n\t\t\n", "--position .#./.../..."),
        ("snake", "\t\t\nA\t\tB\n", "--position .../A.B"),
        ("quad", "x;;\n;o;\n;;\n", "--position X../.O./..."),
        ("squares", ",,\n,,\n,,#\n", "--position .../.../..#"),
        ("polylines", "#;.\n.;.\n", "--position #./.."),
        ("boxes", ".;.\n.;#\n", "--position ../.#"),
        ("circle", "2;.;.;.;.\n", "--position 2,.,.,.,."),
        ("circle", "\t2\t\t\t\n", "--position .,2,.,.,."),
        ("nim", "2;4;6\n", "2+4+6"),
        ("nim", "2+4+6 ; three heaps\n", "2 4 6"),
        ("nim", "2\t4\t6\n", "2,4,6"),
        ("nim", "2 4 6", "2;4;6"),
        ("chocolate", "\"2x6\";\n", "2x6"),
        ("boxes --drawn a1-b1;b1-b2", "..\n..", "2x2"),
    ] {
        std::fs::write(folder.path("p.csv"), saved).unwrap();
        let [read, expected] = ["--position-file p.csv", typed]
            .map(|start| folder.json(&format!("solve {game} {start} --value --no-store")));
        for field in ["size", "position", "winner", "grundy"] {
            assert_eq!(read[field], expected[field], "{game} {saved:?}");
        }
    }
    assert_eq!(folder.json("solve nim 2;4;6 --no-store")["size"], "2+4+6");
    for drawn in ["a1-b1;b1-b2", "a1-b1; b1-b2", "a1-b1 b1-b2", "a1 - b1, b1-b2 ; two edges"] {
        let setup = Setup::size("boxes", "2").with(|options| options.drawn = Some(drawn.into()));
        let read = GAMES.iter().find(|entry| entry.about.name == "boxes").unwrap().position(&setup);
        assert_eq!(read.unwrap().to_string(), "boxes 2x2 --drawn a1-b1,b1-b2");
    }
}

#[test]
fn a_doubtful_text_is_refused_with_the_form_to_use() {
    let folder = Folder::new();
    std::fs::write(folder.path("two.txt"), "../..\n../..\n").unwrap();
    for (line, cause, form) in [
        ("solve cram --position-file two.txt", "second position", ".../..."),
        ("solve cram --position ..;..", "several rows or one", ".../..."),
        ("solve cram --position 01/00", "unknown mark '0'", "'.' (free), '#'"),
        ("solve cram --position -X/--", "unknown mark '-'", "'.' (free), '#'"),
        ("solve cram 2x3;4x5", "or a comment", "such as 4x5"),
        ("solve circle 7;8", "or a comment", "a whole number"),
        ("solve nim 1,500", "one number or two", "1500 or 1+500"),
        ("solve nim 9 --option take=1,024", "\"024\"", "such as 1,3,4"),
        ("table nim 3 5 --out t", "one size or several", "commas between sizes"),
        ("table nim 1..3;5 --out t", "one size or several", "commas between sizes"),
        ("table cram 2x2;3x3 --out t", "one size or several", "commas between sizes"),
    ] {
        folder.run(line).exits(2).complains(cause).complains(form);
    }
}

#[test]
fn an_error_names_a_line_as_the_board_labels_it() {
    let folder = Folder::new();
    folder.run("solve colouring --position ##/../..").exits(2).complains("row 3 is fully");
    folder.run("solve colouring --position .#/.#").exits(2).complains("column b is fully");
    folder.run("solve cram --position ../../../.").exits(2).complains("row 1 has 1 cell,");
}

#[test]
fn a_tall_board_is_solved_and_certified_as_it_was_given() {
    let folder = Folder::new();
    let column = format!("--position .{}{}", "/#".repeat(17), "/.".repeat(2));
    let row = format!("--position .{}..", "#".repeat(17));
    for (game, tall, wide) in [
        ("cram", "17x2", "2x17"),
        ("cram --misere", "17x1", "1x17"),
        ("cram", "64x1", "1x64"),
        ("tactix", "17x1+2x2", "1x17+2x2"),
        ("rectangles", &column, &row),
    ] {
        let solve = |start: &str| folder.json(&format!("solve {game} {start} --value --no-store"));
        let solved = solve(&format!("{tall} --certificate c.cert"));
        let field = if tall.starts_with("--") { "position" } else { "size" };
        assert_eq!(solved[field], tall.trim_start_matches("--position "));
        folder.run("verify c.cert").exits(0).prints(solved[field].as_str().unwrap());
        let turned = solve(wide);
        for field in ["winner", "grundy"] {
            assert_eq!(solved[field], turned[field], "{game} {tall}");
        }
    }
    assert_eq!(folder.json(&format!("solve cram {column} --no-store"))["move"], "a1-a2");
    folder.run(&format!("analyse rectangles {column}")).exits(0).prints(" 20 ").prints("a20");
    for size in ["17x17", "65x1", "17x8+1x8"] {
        folder.run(&format!("solve cram {size}")).exits(2).complains("limit of 16x64 or 64x16");
    }
}

#[test]
fn asking_for_a_value_that_does_not_exist_says_so() {
    const REMARK: &str = "--value adds nothing";
    let folder = Folder::new();
    for command in ["solve", "analyse"] {
        for game in ["snake 3", "nim 1+2 --misere"] {
            let line = format!("{command} {game} --no-store");
            folder.run(&format!("{line} --value")).exits(0).prints(REMARK);
            let remark = folder.json(&format!("{line} --value"))["remarks"][0].to_string();
            assert!(remark.contains(REMARK), "{remark}");
            assert!(folder.json(&line)["remarks"].is_null());
        }
        assert!(folder.json(&format!("{command} nim 3 --value --no-store"))["remarks"].is_null());
    }
    folder.run("table snake 2 --value --out t --no-store").exits(0).complains(REMARK);
}

#[test]
fn an_output_never_replaces_the_position_file() {
    let folder = Folder::new();
    let input = folder.path("p.partial");
    std::fs::write(&input, "..\n..\n").unwrap();
    symlink("p.partial", folder.path("soft")).unwrap();
    symlink("p", folder.path("to-p")).unwrap();
    std::fs::hard_link(&input, folder.path("hard")).unwrap();
    for command in ["solve cram --certificate", "analyse cram --svg"] {
        for output in ["p.partial", "./p.partial", "soft", "hard", "p", "to-p"] {
            for file in ["p.partial", "soft", "-"] {
                let line = format!("{command} {output} --position-file {file} --no-store");
                let stdin = std::fs::File::open(&input).unwrap();
                Ran::of(&line, folder.command(&line).stdin(stdin).output().unwrap())
                    .exits(2)
                    .complains("the position's own file");
            }
        }
    }
    assert_eq!(std::fs::read_to_string(input).unwrap(), "..\n..\n");
}

#[test]
fn an_output_is_written_through_a_symbolic_link() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("kept")).unwrap();
    symlink("kept/link", folder.path("link")).unwrap();
    symlink("file", folder.path("kept/link")).unwrap();
    // First the file is absent, and then it is replaced.
    for size in ["2x2", "2x3"] {
        folder.run(&format!("solve cram {size} --no-store --certificate link")).exits(0);
        folder.run("verify kept/file").exits(0).prints(size);
    }
    folder.run("analyse cram 2x2 --no-store --svg link").exits(0);
    assert!(std::fs::read_to_string(folder.path("kept/file")).unwrap().starts_with("<svg"));
    assert!(folder.path("link").is_symlink() && folder.path("kept/link").is_symlink());

    symlink("loop", folder.path("loop")).unwrap();
    symlink("absent/file", folder.path("astray")).unwrap();
    for link in ["loop", "astray"] {
        folder.run(&format!("solve nim 1 --certificate {link}")).exits(2).complains("cannot write");
    }
}

#[test]
fn a_position_comes_through_standard_input() {
    let folder = Folder::new();
    std::fs::write(folder.path("p.txt"), "...\n#..\n").unwrap();
    let mut command = folder.command("solve cram --position-file - --no-store --json");
    let output =
        command.stdin(std::fs::File::open(folder.path("p.txt")).unwrap()).output().unwrap();
    assert_eq!(Ran::of("stdin", output).exits(0).json()["position"], ".../#..");
}

/// Whatever is accepted must print as something that is read back the same.
#[test]
fn no_text_makes_a_parser_panic() {
    const PIECES: &[&str] = &[
        ".",
        ".",
        ".",
        "..",
        "#",
        "/",
        "/",
        "\n",
        "\r",
        "A",
        "b",
        "X",
        "o",
        "x",
        "×",
        "+",
        ",",
        ",.",
        "0",
        "1",
        "2",
        "3",
        "17",
        "99999999999999999999",
        "-",
        " ",
        ";",
        "; note",
        "\t",
        "|",
        "\"",
        "…",
        "\u{feff}",
        "é",
        "\0",
        "inf",
        "a1-b1",
    ];
    let mut random = fastrand::Rng::with_seed(4);
    let text = |random: &mut fastrand::Rng| {
        (0..random.usize(..9)).map(|_| PIECES[random.usize(..PIECES.len())]).collect::<String>()
    };
    for entry in GAMES {
        let mut accepted = 0;
        for _ in 0..20_000 {
            let (name, typed) = (entry.about.name, text(&mut random));
            let mut setup =
                if random.bool() { Setup::size(name, typed) } else { Setup::position(name, typed) };
            let number = [0, 1, 2, 5, 300, u32::MAX][random.usize(..6)];
            match random.u8(..12) {
                0 => setup.options.next = Some(number),
                1 => setup.options.max_take = Some(number),
                2 => setup.options.drawn = Some(text(&mut random)),
                _ => {}
            }
            let Ok(position) = entry.position(&setup) else { continue };
            accepted += 1;
            let normal = position.setup();
            assert_eq!(entry.position(&normal).map(|again| again.setup()), Ok(normal), "{setup:?}");
            position.best_engine(true);
        }
        assert!(accepted > 0, "{}", entry.about.name);
    }
}
