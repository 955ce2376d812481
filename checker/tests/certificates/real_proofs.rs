//! Seeded mutations of proofs that the solver wrote.

use std::path::{Path, PathBuf};
use std::{env, fs};

use fastrand::Rng;
use perebor_check::{Claim, Error, Outcome, RuleFile, Start, Winner};

use crate::mutation::mutant;
use crate::proof::{LIMITS, Proof, verify};

const LARGEST_FILE: u64 = 1500;

/// The small certificates in the folders of `parent` whose names end so.
fn proofs(parent: &str, ending: &str) -> Vec<Proof> {
    let list = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<PathBuf> = list(&Path::new(env!("CARGO_MANIFEST_DIR")).join(parent))
        .filter(|folder| folder.to_string_lossy().ends_with(ending))
        .flat_map(|folder| list(&folder))
        .filter(|file| fs::metadata(file).unwrap().len() <= LARGEST_FILE)
        .collect();
    files.sort();
    files.iter().map(|file| Proof::read(&fs::read(file).unwrap())).collect()
}

/// Puts one of the text's own characters in another place, which often leaves it well formed.
fn mistype(text: &mut String, random: &mut Rng) {
    let mut marks: Vec<_> = text.chars().collect();
    let at = random.usize(..marks.len());
    let is_alike = |mark: &&char| mark.is_ascii_digit() == marks[at].is_ascii_digit();
    marks[at] = *random.choice(Vec::from_iter(marks.iter().filter(is_alike))).unwrap();
    *text = marks.into_iter().collect();
}

fn change_claims(claims: &mut Vec<Claim>, random: &mut Rng) {
    if random.bool() {
        *claims = vec![random.choice(&*claims).unwrap().clone()];
    }
    let at = random.usize(..claims.len());
    let Claim { setup, outcome } = &mut claims[at];
    let winners = [Winner::First, Winner::Second, Winner::Draw];
    match (random.u8(..8), &mut setup.start, &setup.options.rule_file) {
        (0, ..) => *outcome = Outcome::Winner(random.choice(winners).unwrap()),
        (1, ..) => *outcome = Outcome::Grundy(random.u16(..3)),
        (2, ..) => setup.options.misere ^= true,
        (3, ..) => setup.options.next = Some(random.u32(..4)),
        (4..7, _, Some(file)) => {
            let mut text = file.text().to_owned();
            mistype(&mut text, random);
            let file = Some(RuleFile::new(text));
            claims.iter_mut().for_each(|claim| claim.setup.options.rule_file = file.clone());
        }
        (_, Start::Size(text) | Start::Position(text), _) => mistype(text, random),
    }
}

/// `PEREBOR_MUTATIONS` is the number of mutants of each family.
fn mutants_are_rejected_or_consistent(proofs: &[Proof]) {
    let rounds = env::var("PEREBOR_MUTATIONS").map_or(150, |count| count.parse().unwrap());
    let mut rejected = 0;
    for seed in 0..rounds {
        let random = &mut Rng::with_seed(seed);
        let proof = random.choice(proofs).unwrap();
        let bytes = match random.u8(..4) {
            0 => proof.changed(|proof| change_claims(&mut proof.claims, random)).bytes(),
            _ => mutant(proof, random),
        };
        let claims = match verify(&bytes, LIMITS) {
            Err(Error::Rejected(_)) => Vec::new(),
            result => result.unwrap().claims,
        };
        rejected += u64::from(claims.is_empty());
        for (claim, known) in claims.iter().flat_map(|it| proof.claims.iter().map(move |k| (it, k)))
        {
            let agrees = claim.outcome.winner() == known.outcome.winner();
            assert!(agrees || claim.setup != known.setup, "seed {seed}: {claim}");
        }
    }
    assert!(rejected >= rounds / 2, "only {rejected} mutants were rejected");
}

#[test]
fn published() {
    for family in ["circle", "colouring", "snake", "squares", ".set"] {
        mutants_are_rejected_or_consistent(&proofs("../results/certificates", family));
    }
}

/// Kinds of claims and steps that the small published proofs lack. These files are also the
/// fixtures of version 4, so never regenerate them.
#[test]
fn samples() {
    let proofs = proofs("tests/certificates", "samples");
    assert_eq!(proofs.len(), fs::read_dir("tests/certificates/samples").unwrap().count());
    proofs.iter().for_each(Proof::assert_accepted);
    mutants_are_rejected_or_consistent(&proofs);
}
