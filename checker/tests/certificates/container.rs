//! Damage to the frames, and files that ask for too much.

use std::ops::ControlFlow;

use perebor_check::format::{self, MAX_CHUNK_BYTES, MAX_CHUNK_ENTRIES, PackedChunk};
use perebor_check::games::squares::Squares;
use perebor_check::{
    Certificate, Claim, Error, Fault, Limits, NO_PROGRESS, Outcome, Reason, Rules, Setup, Start,
    Winner, WithRules, with_rules,
};

use crate::honest::honest;
use crate::proof::{LIMITS, Proof, file, pack, rejection, verify};

/// Of a game that the verified checker covers.
fn sample() -> Proof {
    honest::<Squares>(&Setup::size("squares", "2x2"))
}

fn reason(bytes: &[u8]) -> Reason {
    rejection(bytes, LIMITS).reason
}

/// A zstd frame of so many blocks, each 128 kB of zeros.
fn zeros(blocks: usize, window_log: u8) -> Vec<u8> {
    let mut frame = vec![0x28, 0xb5, 0x2f, 0xfd, 0, (window_log - 10) << 3];
    for block in 1..=blocks {
        frame.extend([2 | u8::from(block == blocks), 0, 0x10, 0]);
    }
    frame
}

#[test]
fn the_example_in_the_specification_is_a_certificate() {
    let page = include_str!("../../../docs/certificate-format.md");
    let listing = page.split("```hex").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    let digits =
        listing.lines().flat_map(|line| line.split(';').next().unwrap().split_whitespace());
    let bytes: Vec<u8> = digits.map(|pair| u8::from_str_radix(pair, 16).unwrap()).collect();
    let claim =
        Claim { setup: Setup::size("nim", "1+1"), outcome: Outcome::Winner(Winner::Second) };
    assert_eq!(verify(&bytes, LIMITS).unwrap().claims, [claim]);
}

#[test]
fn every_kind_of_claim_is_read_as_it_was_written() {
    let setup = Setup::position("a game", "..#/...").with(|options| {
        (options.misere, options.upright, options.drawn) = (true, true, Some("a1-b1".to_owned()));
        (options.max_take, options.next) = (Some(u32::MAX), Some(3));
    });
    let winners = [Winner::First, Winner::Second, Winner::Draw].map(Outcome::Winner);
    let values = [
        Outcome::Grundy(u16::MAX),
        Outcome::Margin(i16::MIN),
        Outcome::Margin(i16::MAX),
        Outcome::WinInPlies(300),
    ];
    let claims: Vec<_> = winners
        .into_iter()
        .chain(values)
        .map(|outcome| Claim { setup: setup.clone(), outcome })
        .collect();
    assert_eq!(Certificate::read(&file(&claims, &[])[..]).unwrap().claims(), claims);
    assert_eq!(reason(&file(&claims, &[])), Reason::UnknownGame("a game".to_owned()));
    assert_eq!(reason(&file(&[], &[])), Fault::Malformed("there is no claim").into());
}

#[test]
fn built_in_rules_prove_nothing_under_another_name() {
    struct Starts(Setup);

    impl WithRules for Starts {
        type Output = bool;

        fn run<R: Rules>(self) -> bool {
            R::start(&self.0).is_ok()
        }
    }

    let boards = "boxes chocolate colouring cram polylines quad rectangles snake squares tactix";
    let others = [("circle", "3"), ("nim", "3"), ("quad", "inf")];
    for (game, size) in boards.split(' ').map(|game| (game, "3x3")).chain(others) {
        let setup = Setup::size(game, size);
        assert_eq!(with_rules(&setup, Starts(setup.clone())), Some(true), "{game}");
        assert_eq!(with_rules(&setup, Starts(Setup::size("chess", size))), Some(false), "{game}");
    }

    let renamed = sample().changed(|proof| proof.claims[0].setup.game = "circle".to_owned());
    let bytes = renamed.bytes();
    let result = Certificate::read(&bytes[..]).unwrap().verify::<Squares>(&LIMITS, NO_PROGRESS);
    assert!(matches!(result, Err(Error::Rejected(_))));
}

#[test]
fn no_prefix_and_no_changed_byte_is_accepted() {
    let bytes = sample().bytes();
    for at in 0..bytes.len() {
        let expected = if at < 8 { Reason::NotACertificate } else { Reason::Unfinished };
        assert_eq!(reason(&bytes[..at]), expected);
        let mut damaged = bytes.clone();
        damaged[at] ^= 1 << (at % 8);
        rejection(&damaged, LIMITS);
    }
    assert_eq!(reason(&[&bytes[..], &[0]].concat()), Reason::TrailingBytes);
    for version in [0, 5] {
        let changed = [&bytes[..8], &[version], &bytes[9..]].concat();
        assert_eq!(reason(&changed), Reason::Version(version.into()));
    }
}

#[test]
fn the_end_frame_counts_the_chunks() {
    let proof = sample();
    let mut bytes = proof.bytes();
    bytes.truncate(bytes.len() - 21);
    format::write_end(&mut bytes, proof.chunks.len() as u64 + 1).unwrap();
    assert_eq!(reason(&bytes), Reason::ChunkCount);
}

#[test]
fn a_chunk_cannot_unpack_to_more_than_it_states() {
    let unpacks = |raw_len, frame| PackedChunk::new(raw_len, frame).unpack().is_ok();
    assert!(unpacks(2 << 17, zeros(2, 21)));
    assert!(!unpacks(2 << 17, zeros(2, 22)), "the window is too large");
    assert!(!unpacks(2 << 17, zeros(1, 21)));
    assert!(!unpacks(2 << 17, zeros(1 << 20, 21)), "128 GB");
    assert!(!unpacks(2 << 17, [zeros(2, 21), vec![1]].concat()));
}

#[test]
fn lengths_are_bounded() {
    let claims = sample().claims;
    let oversized = PackedChunk::new(MAX_CHUNK_BYTES + 1, zeros(129, 21));
    assert_eq!(reason(&file(&claims, &[oversized])), Reason::BadFrame);

    // A chunk frame that states 16 MB, packed into 10 bytes.
    let mut bytes = Vec::new();
    format::write_start(&mut bytes, &claims).unwrap();
    bytes.extend(b"C\0\0\0\x01\x0a\0\0\0\0\0\0\0");
    assert_eq!(reason(&bytes), Reason::BadFrame);

    let with_copies = |count| {
        sample().changed(|proof| proof.chunks.push(vec![proof.chunks[0][0].clone(); count]))
    };
    with_copies(MAX_CHUNK_ENTRIES).assert_accepted();
    assert_eq!(
        with_copies(MAX_CHUNK_ENTRIES + 1).reason(),
        Fault::Malformed("too many entries").into()
    );
}

#[test]
fn a_statement_has_one_encoding() {
    // The goal 0 as two bytes.
    let padded = sample().changed(|proof| {
        let statement = &mut proof.chunks[0][0].statement;
        statement.insert(statement.len() - 2, 0x80);
    });
    assert_eq!(padded.reason(), Fault::Malformed("a statement is not in its one encoding").into());
}

#[test]
fn a_lack_of_memory_or_a_stop_is_no_rejection() {
    let large = file(&sample().claims, &[pack(&vec![0; 5 << 20])]);
    assert!(matches!(
        verify(&large, Limits { threads: 1, memory: 32 << 20 }),
        Err(Error::Memory { chunk: 0 })
    ));

    let bytes = sample().bytes();
    let stopped = Certificate::read(&bytes[..])
        .unwrap()
        .verify_built_in(&LIMITS, &|_| ControlFlow::Break(()));
    assert!(matches!(stopped, Err(Error::Stopped)));
}

#[test]
fn text_from_the_file_is_escaped() {
    const HOSTILE: &str = "\x1b[2J\n\u{202e}1";
    let is_plain = |text: String| text.bytes().all(|byte| (b' '..=b'~').contains(&byte));
    let changes: [fn(&mut Setup); 4] = [
        |setup| setup.game = HOSTILE.to_owned(),
        |setup| setup.start = Start::Size(HOSTILE.to_owned()),
        |setup| setup.start = Start::Position(HOSTILE.to_owned()),
        |setup| setup.options.drawn = Some(HOSTILE.to_owned()),
    ];
    for change in changes {
        let proof = sample().changed(|proof| change(&mut proof.claims[0].setup));
        assert!(is_plain(proof.claims[0].to_string()));
        assert!(is_plain(proof.reason().to_string()));
    }
}
