//! Seeded mutations under correct checksums. Nothing may panic, and whatever is still accepted
//! must be true: not just the claims, but the statement of every step.

use std::sync::Mutex;

use fastrand::Rng;
use perebor_check::format::PackedChunk;
use perebor_check::games::{
    boxes::Boxes, circle::Circle, colouring::Colouring, nim::Nim, snake::Snake, squares::Squares,
};
use perebor_check::{Certificate, Error, NO_PROGRESS, Rules, Setup};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use crate::forged_steps::samples;
use crate::honest::{Honest, honest};
use crate::proof::{LIMITS, Proof, file, pack};

const ROUNDS: u64 = 1000;
const FRAME_HEAD: usize = 13;
const HEADER_AT: usize = 12;

fn mutate(bytes: &mut Vec<u8>, random: &mut Rng) {
    let at = random.usize(..bytes.len().max(1));
    // Small values are the steps, the goals and the indices.
    let byte = if random.bool() { random.u8(..12) } else { random.u8(..) };
    match random.u8(..6) {
        _ if bytes.is_empty() => bytes.push(byte),
        0 => bytes.insert(at, byte),
        1 => _ = bytes.remove(at),
        2 => bytes[at] ^= 1 << random.u8(..8),
        _ => bytes[at] = byte,
    }
}

/// The file with one of its layers changed, and every layer around that one made consistent.
pub fn mutant(proof: &Proof, random: &mut Rng) -> Vec<u8> {
    let chunk = random.usize(..proof.chunks.len());
    let with_chunk = |changed: PackedChunk| {
        let mut chunks = proof.packed_chunks();
        chunks[chunk] = changed;
        file(&proof.claims, &chunks)
    };
    match random.u8(..8) {
        0 => with_mutated_header(&proof.bytes(), random),
        1 => {
            let raw = &proof.raw_chunks()[chunk];
            let mut packed = compress_to_vec(&raw[..], CompressionLevel::Fastest);
            mutate(&mut packed, random);
            with_chunk(PackedChunk::new(raw.len(), packed))
        }
        2 => {
            let mut raw = proof.raw_chunks().swap_remove(chunk);
            mutate(&mut raw, random);
            with_chunk(pack(&raw))
        }
        // A changed copy at the end, where it can cite the rest and nothing depends on it.
        _ => {
            let mut entry = random.choice(&proof.chunks[chunk]).unwrap().clone();
            for _ in 0..random.u8(1..=3) {
                mutate(if random.bool() { &mut entry.statement } else { &mut entry.step }, random);
            }
            proof.changed(|proof| proof.chunks.push(vec![entry])).bytes()
        }
    }
}

fn with_mutated_header(bytes: &[u8], random: &mut Rng) -> Vec<u8> {
    let length = u32::from_le_bytes(bytes[HEADER_AT + 1..][..4].try_into().unwrap());
    let (payload, rest) = bytes[HEADER_AT + FRAME_HEAD..].split_at(length as usize);
    let mut payload = payload.to_vec();
    mutate(&mut payload, random);
    let length = (payload.len() as u32).to_le_bytes();
    let head = [&b"H"[..], &length, &length].concat();
    let checksum = crc32fast::hash(&[&head[..], &payload].concat()).to_le_bytes();
    [&bytes[..HEADER_AT], &head, &checksum, &payload, rest].concat()
}

fn mutants_are_rejected_or_true<R: Rules>(proof: &Proof) {
    let mut judge = Honest::<R>::new(&proof.claims[0].setup);
    let mut accepted = 0;
    for seed in 0..ROUNDS {
        let (bytes, seen) = (mutant(proof, &mut Rng::with_seed(seed)), Mutex::new(Vec::new()));
        let result = Certificate::read(&bytes[..]).and_then(|certificate| {
            certificate.visit::<R>(&LIMITS, NO_PROGRESS, &|_, statement| {
                seen.lock().unwrap().push(statement.clone())
            })
        });
        let verified = match result {
            Err(Error::Rejected(_)) => continue,
            result => result.unwrap(),
        };
        accepted += 1;
        let mut statements = seen.into_inner().unwrap();
        let mut own_judge = Honest::<R>::new(&verified.claims[0].setup);
        let judge = if own_judge.rules == judge.rules { &mut judge } else { &mut own_judge };
        for claim in verified.claims {
            let (rules, position) = R::start(&claim.setup).unwrap();
            statements.extend(claim.outcome.statements(&rules, &position).unwrap());
        }
        assert!(
            statements.iter().all(|statement| judge.holds(statement) != Some(false)),
            "seed {seed}"
        );
    }
    assert!((1..ROUNDS / 2).contains(&accepted), "{accepted} mutants were accepted");
}

#[test]
fn proofs_by_moves() {
    mutants_are_rejected_or_true::<Colouring>(&honest::<Colouring>(&Setup::size(
        "colouring",
        "2x3",
    )));
    mutants_are_rejected_or_true::<Circle>(&honest::<Circle>(&Setup::size("circle", "5")));
    mutants_are_rejected_or_true::<Squares>(&honest::<Squares>(&Setup::size("squares", "4x4")));
    mutants_are_rejected_or_true::<Boxes>(&honest::<Boxes>(&Setup::size("boxes", "2x2")));
    mutants_are_rejected_or_true::<Nim>(&honest::<Nim>(
        &Setup::size("nim", "2+2").with(|options| options.misere = true),
    ));
}

#[test]
fn proofs_by_sums_witnesses_and_lemmas() {
    let [nim @ .., snake] = samples();
    nim.iter().for_each(mutants_are_rejected_or_true::<Nim>);
    mutants_are_rejected_or_true::<Snake>(&snake);
}
