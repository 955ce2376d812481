//! Small files that ask for much work or space are refused, and any check can be stopped.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};

use perebor_check::bytes::Reader;
use perebor_check::format::{MAX_CHUNK_ENTRIES, PackedChunk, Step, write_statement};
use perebor_check::games::nim::Nim;
use perebor_check::games::polylines::Polylines;
use perebor_check::games::rectangles::Rectangles;
use perebor_check::{
    Abort, Allowance, Certificate, Claim, Error, Fault, Goal, Limits, NO_PROGRESS, Outcome, Rules,
    Scoring, Setup, Statement, Verdict, Verified, Winner,
};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use crate::proof::{LIMITS, OwnedEntry, Proof, file};

/// One chunk with one entry, which proves the claim that the position has this verdict.
fn one_step<R: Rules>(setup: Setup, verdict: Verdict, step: Vec<u8>) -> Proof {
    let (rules, position) = setup.open::<R>().unwrap();
    let mut statement = Vec::new();
    write_statement(&rules, &Statement { position, goal: Goal(0), verdict }, &mut statement);
    let winner = if verdict == Verdict::Won { Winner::First } else { Winner::Second };
    let claims = vec![Claim { setup, outcome: Outcome::Winner(winner) }];
    Proof { claims, chunks: vec![vec![OwnedEntry { statement, step }]] }
}

fn repeated(proof: Proof, chunks: usize, entries: usize) -> Proof {
    Proof { chunks: vec![vec![proof.chunks[0][0].clone(); entries]; chunks], ..proof }
}

/// A valid proof, each entry of which has the checker try 4095 moves.
pub fn slow_finishes(chunks: usize, entries: usize) -> Proof {
    let finish =
        one_step::<Nim>(Setup::size("nim", "4095"), Verdict::Won, vec![Step::Finish as u8]);
    repeated(finish, chunks, entries)
}

/// A valid proof that would take hours: each entry is a long search for a path that is not there.
fn slow_searches() -> Vec<u8> {
    let setup = Setup::position("polylines", "#...../....../....../....../....#.")
        .with(|options| options.next = Some(27));
    let end = one_step::<Polylines>(setup, Verdict::Lost, vec![Step::End as u8]);
    compressed(&repeated(end, 1, MAX_CHUNK_ENTRIES))
}

fn compressed(proof: &Proof) -> Vec<u8> {
    let pack = |raw: &Vec<u8>| {
        let packed = compress_to_vec(&raw[..], CompressionLevel::Fastest);
        PackedChunk::new(raw.len(), packed)
    };
    file(&proof.claims, &proof.raw_chunks().iter().map(pack).collect::<Vec<_>>())
}

fn allowance(work: u64, temporary: u64) -> Allowance {
    let mut allowance = Allowance::default();
    (allowance.work, allowance.temporary) = (work, temporary);
    allowance
}

fn verify(bytes: &[u8], allowance: Allowance, threads: usize) -> Result<Verified, Error> {
    let limits = Limits { threads, ..LIMITS };
    Certificate::read(bytes)?.allowing(allowance).verify_built_in(&limits, NO_PROGRESS)
}

#[track_caller]
fn abort(checked: Result<Verified, Error>) -> Abort {
    let error = checked.unwrap_err();
    error.abort().unwrap_or_else(|| panic!("not given up: {error}")).clone()
}

#[test]
fn a_small_file_of_long_searches_passes_the_default_allowance() {
    let checked = verify(&slow_searches(), Allowance::default(), 1);
    assert_eq!(abort(checked), Abort::Work { chunk: 0, limit: Allowance::default().work });
}

#[test]
fn a_move_that_is_far_down_the_list_counts_as_work() {
    // The move's index is past the last of the 282,880 blocks.
    let step = vec![Step::Move as u8, 0xff, 0xff, 0x7f];
    let bytes =
        one_step::<Rectangles>(Setup::size("rectangles", "16x64"), Verdict::Won, step).bytes();
    assert!(matches!(abort(verify(&bytes, allowance(100, 100), 1)), Abort::Work { .. }));
    assert!(matches!(verify(&bytes, allowance(1000, 100), 1), Err(Error::Rejected(_))));
}

#[test]
fn unpacking_counts_as_work() {
    let zeros = OwnedEntry { statement: vec![0; 1 << 20], step: Vec::new() };
    let bytes = compressed(&slow_finishes(1, 1).changed(|proof| proof.chunks = vec![vec![zeros]]));
    assert!(matches!(abort(verify(&bytes, allowance(100, 100), 1)), Abort::Work { .. }));
}

#[test]
fn a_flood_of_imports_passes_the_default_temporary_space() {
    // Every child of the board is cited, at one byte for each position of 130.
    let step = [vec![Step::Strategy as u8], vec![Step::Cite as u8; 282_880]].concat();
    let proof = one_step::<Rectangles>(Setup::size("rectangles", "16x64"), Verdict::Lost, step);
    let error = verify(&compressed(&proof), Allowance::default(), 1).unwrap_err();
    let limit = Allowance::default().temporary;
    assert_eq!(error.abort(), Some(&Abort::Temporary { chunk: 0, limit }));
    assert!(error.to_string().contains("--max-temp"), "{error}");
}

#[test]
fn the_verdict_does_not_depend_on_the_threads() {
    let valid = slow_finishes(24, 3);
    let forged = valid.changed(|proof| proof.chunks[12][1].step = vec![Step::End as u8]);
    let mut verdicts = Vec::new();
    for bytes in [valid.bytes(), forged.bytes()] {
        for work in (100..800).step_by(100) {
            let verdict = |threads| match verify(&bytes, allowance(work, 100), threads) {
                Ok(verified) => format!("verified {}", verified.counts),
                Err(error) => error.to_string(),
            };
            assert_eq!([verdict(2), verdict(8)], [verdict(1), verdict(1)]);
            verdicts.push(verdict(1));
        }
    }
    for kind in ["verified", "not checked", "chunk 12, entry 1"] {
        assert!(verdicts.iter().any(|verdict| verdict.starts_with(kind)), "{verdicts:#?}");
    }
}

#[test]
fn a_stop_takes_effect_inside_a_chunk() {
    let (bytes, chunks_heard_of) = (slow_searches(), AtomicU64::new(0));
    let certificate = Certificate::read(&bytes[..]).unwrap().allowing(allowance(u64::MAX, 100));
    let stopped = certificate.verify_built_in(&LIMITS, &|counts| {
        chunks_heard_of.fetch_max(counts.chunks, Ordering::Relaxed);
        ControlFlow::Break(())
    });
    assert!(matches!(stopped, Err(Error::Stopped)));
    assert_eq!(chunks_heard_of.into_inner(), 0);
}

/// Rules whose arithmetic overflows on a position of 255, in the claim or in a step.
#[derive(PartialEq)]
struct Overflowing;

impl Rules for Overflowing {
    type Position = u8;

    fn start(setup: &Setup) -> Result<(Self, u8), Fault> {
        Ok((Self, setup.game.parse::<u8>().unwrap() + 1))
    }

    fn scoring(&self) -> Scoring {
        Scoring::WinLoss
    }

    fn write(&self, position: &u8, out: &mut Vec<u8>) {
        out.push(*position);
    }

    fn read(&self, input: &mut Reader) -> Result<u8, Fault> {
        input.byte()
    }

    fn moves(
        &self,
        position: &u8,
        visit: &mut impl FnMut(u8, i16) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if position + 1 > 0 { visit(0, 0) } else { ControlFlow::Continue(()) }
    }
}

#[test]
fn an_overflow_ends_the_check_without_acceptance() {
    let in_step =
        one_step::<Overflowing>(Setup::size("254", ""), Verdict::Lost, vec![Step::End as u8]);
    let in_claim = in_step.changed(|proof| proof.claims[0].setup.game = "255".to_owned());
    for bytes in [repeated(in_step, 4, 1).bytes(), in_claim.bytes()] {
        let limits = Limits { threads: 2, ..LIMITS };
        let checked =
            Certificate::read(&bytes[..]).unwrap().verify::<Overflowing>(&limits, NO_PROGRESS);
        assert!(matches!(abort(checked), Abort::Panic(text) if text.contains("overflow")));
    }
}
