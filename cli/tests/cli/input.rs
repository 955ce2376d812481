//! Sizes and positions as people type and save them, and what is said when they are wrong.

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
        ("colouring 17x3", "limit of 16x16"),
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
