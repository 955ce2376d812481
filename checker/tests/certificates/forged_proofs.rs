//! Whole proofs of real games, each forged in one way, with every checksum correct.

use std::sync::Mutex;

use perebor_check::format::{Step, read_statement};
use perebor_check::games::{
    boxes::Boxes, circle::Circle, colouring::Colouring, nim::Nim, quad::Quad, sets::SetGame,
    snake::Snake, squares::Squares,
};
use perebor_check::{
    Certificate, Claim, Fault, Limits, NO_PROGRESS, Outcome, Place, Reason, Rejection, Rules,
    Setup, Start, Winner,
};

use crate::forged_steps::stacks;
use crate::honest::{Honest, honest};
use crate::proof::{LIMITS, OwnedEntry, Proof, rejection, verify};

const CITE: u8 = Step::Cite as u8;

fn first_of(proof: &mut Proof, step: Step) -> &mut OwnedEntry {
    proof.entries().find(|entry| entry.step[0] == step as u8).unwrap()
}

fn flip(claim: &mut Claim) {
    let other =
        if claim.outcome.winner() == Winner::First { Winner::Second } else { Winner::First };
    claim.outcome = Outcome::Winner(other);
}

fn every_forgery_fails<R: Rules>(game: &str, size: &str, other_size: &str) {
    let setup = Setup::size(game, size);
    let proof = honest::<R>(&setup);
    proof.assert_accepted();
    forged_claims_fail(&proof, other_size);
    forged_order_fails(&proof);

    let missing_answer = proof.changed(|proof| _ = first_of(proof, Step::Strategy).step.pop());
    assert_eq!(missing_answer.reason(), Fault::Truncated.into());

    let illegal_answer = proof.changed(|proof| first_of(proof, Step::Move).step[1] = 100);
    assert_eq!(illegal_answer.reason(), Fault::IllegalMove.into());

    let mut prover = Honest::<R>::new(&setup);
    let losing_answer = proof.changed(|proof| {
        let mut answers = proof.entries().rev().filter(|entry| entry.step[0] == Step::Move as u8);
        let spoiled = answers.find_map(|entry| {
            let moves =
                prover.named_moves(&read_statement(&prover.rules, &entry.statement).unwrap());
            let (name, _) =
                moves.into_iter().find(|(_, loss)| prover.holds(loss) == Some(false))?;
            Some((entry, name))
        });
        let (entry, name) = spoiled.unwrap();
        entry.step = [&[Step::Move as u8], &name[..], &[CITE]].concat();
    });
    assert_eq!(losing_answer.reason(), Reason::UnprovedImport);
}

fn forged_claims_fail(proof: &Proof, other_size: &str) {
    let flipped = proof.changed(|proof| flip(&mut proof.claims[0]));
    let unproved = Rejection { place: Place::Claim(0), reason: Reason::UnprovedClaim };
    assert_eq!(rejection(&flipped.bytes(), LIMITS), unproved);

    let all_flipped = flipped.changed(|proof| {
        proof.entries().for_each(|entry| *entry.statement.last_mut().unwrap() ^= 1)
    });
    assert_eq!(
        all_flipped.reason(),
        Fault::FalseWitness("the game has ended the other way").into()
    );

    let resized =
        proof.changed(|proof| proof.claims[0].setup.start = Start::Size(other_size.to_owned()));
    assert_eq!(rejection(&resized.bytes(), LIMITS), unproved);

    let misere = proof.changed(|proof| {
        proof.claims.truncate(1);
        proof.claims[0].setup.options.misere = true;
    });
    assert_eq!(misere.reason(), Fault::FalseWitness("the game has ended the other way").into());

    let mut side_claim = proof.claims[0].clone();
    side_claim.setup.options.misere = true;
    assert_eq!(proof.changed(|proof| proof.claims.push(side_claim)).reason(), Reason::OtherRules);
}

fn forged_order_fails(proof: &Proof) {
    let missing_position = proof.changed(|proof| _ = proof.chunks[0].remove(0));
    assert_eq!(missing_position.reason(), Reason::UnprovedImport);

    let dropped_chunk = proof.changed(|proof| _ = proof.chunks.remove(1));
    assert_eq!(dropped_chunk.reason(), Reason::UnprovedImport);

    assert_eq!(proof.changed(|proof| proof.chunks.reverse()).reason(), Reason::UnprovedImport);
    assert_eq!(proof.changed(|proof| proof.chunks[0].swap(0, 1)).reason(), Reason::UnprovedImport);

    let circular = proof.changed(|proof| first_of(proof, Step::Strategy).step = vec![CITE]);
    assert_eq!(circular.reason(), Reason::UnprovedImport);

    // Two chunks that prove a statement each from the other. After a real proof that is harmless.
    let echo =
        vec![OwnedEntry { statement: proof.chunks[0][0].statement.clone(), step: vec![CITE] }];
    let mutual = missing_position
        .changed(|proof| _ = proof.chunks.splice(..0, [echo.clone(), echo.clone()]));
    assert_eq!(
        rejection(&mutual.bytes(), LIMITS),
        Rejection { place: Place::Chunk(0), reason: Reason::UnprovedImport }
    );
    proof.changed(|proof| proof.chunks.extend([echo.clone(), echo])).assert_accepted();
}

#[test]
fn colouring() {
    every_forgery_fails::<Colouring>("colouring", "3x4", "4x4");
}

#[test]
fn snake() {
    every_forgery_fails::<Snake>("snake", "4x4", "4x5");
}

#[test]
fn circle() {
    every_forgery_fails::<Circle>("circle", "8", "10");
}

#[test]
fn squares() {
    every_forgery_fails::<Squares>("squares", "6x6", "7x7");
}

#[test]
fn exact_values_need_both_their_bounds() {
    let claimed = |proof: &Proof, outcome| proof.changed(|proof| proof.claims[0].outcome = outcome);
    let nim = honest::<Nim>(&Setup::size("nim", "1+2"));
    let stacks = honest::<SetGame<1>>(&stacks("1+2"));
    for proof in [&nim, &stacks] {
        claimed(proof, Outcome::Grundy(3)).assert_accepted();
        assert_eq!(claimed(proof, Outcome::Grundy(2)).reason(), Reason::UnprovedClaim);
    }

    let boxes = honest::<Boxes>(&Setup::size("boxes", "1x2"));
    claimed(&boxes, Outcome::Margin(2)).assert_accepted();
    for margin in [1, 3] {
        assert_eq!(claimed(&boxes, Outcome::Margin(margin)).reason(), Reason::UnprovedClaim);
    }

    let quad = honest::<Quad>(&Setup::size("quad", "2x2"));
    claimed(&quad, Outcome::Winner(Winner::Draw)).assert_accepted();
    assert_eq!(claimed(&quad, Outcome::WinInPlies(3)).reason(), Reason::UnprovedClaim);

    let wrong_kind = Reason::from(Fault::NotAllowed("the game has no outcome of that kind"));
    for (proof, outcome) in [
        (&nim, Outcome::Winner(Winner::Draw)),
        (&nim, Outcome::Margin(0)),
        (&stacks, Outcome::Winner(Winner::Draw)),
        (&stacks, Outcome::Margin(0)),
        (&stacks, Outcome::WinInPlies(1)),
        (&boxes, Outcome::Grundy(3)),
        (&boxes, Outcome::WinInPlies(1)),
        (&quad, Outcome::Margin(0)),
    ] {
        assert_eq!(claimed(proof, outcome).reason(), wrong_kind);
    }
}

/// With 4 kB, the cover pass of this proof splits its files, and those again.
#[test]
fn the_cover_pass_gives_the_same_results_out_of_core_and_on_threads() {
    let proof = honest::<Nim>(&Setup::size("nim", "7+9+11"));
    let all_limits =
        [LIMITS, Limits { threads: 1, memory: 4 << 10 }, Limits { threads: 8, ..LIMITS }];
    let counts = all_limits.map(|limits| verify(&proof.bytes(), limits).unwrap().counts);
    assert_eq!(counts, [counts[0]; 3]);
    assert!(counts[0].entries > 1500, "{}", counts[0]);

    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..3 {
        let chunk = random.usize(..proof.chunks.len() - 1);
        let late = proof.changed(|proof| {
            let entry = proof.chunks[chunk].remove(0);
            proof.chunks.push(vec![entry]);
        });
        let rejections = all_limits.map(|limits| rejection(&late.bytes(), limits));
        assert_eq!(rejections[0].reason, Reason::UnprovedImport);
        assert!(rejections.iter().all(|rejection| *rejection == rejections[0]));
    }
}

#[test]
fn a_visitor_sees_the_statements_of_nested_steps() {
    let mut proof = honest::<Nim>(&Setup::size("nim", "1+1"));
    let root = proof.entries().last().unwrap().statement.clone();
    let step = [Step::Strategy, Step::Finish, Step::Finish].map(|step| step as u8).to_vec();
    proof.chunks = vec![vec![OwnedEntry { statement: root, step }]];

    let (bytes, seen) = (proof.bytes(), Mutex::new(Vec::new()));
    let certificate = Certificate::read(&bytes[..]).unwrap();
    certificate
        .visit::<Nim>(&LIMITS, NO_PROGRESS, &|_, statement| {
            seen.lock().unwrap().push(statement.position.sizes[..2].to_vec())
        })
        .unwrap();
    assert_eq!(seen.into_inner().unwrap(), [[0, 1], [1, 0], [1, 1]]);
}
