//! What the prover writes is accepted, and what is false is an error.

use std::fs;

use perebor_check::Statement;
use perebor_check::games::boxes::Boxes;
use perebor_check::games::nim::Nim;
use perebor_check::games::quad::Quad;
use perebor_check::games::rectangles::{Cram, Rectangles};
use perebor_engine::Resources;
use perebor_engine::proof::{Obligations, PartialFile, ProofError, ProofWriter, prove};
use perebor_game::{Known, Outcome, Setup, Winner};

use crate::mirror::{Mirror, ROOMY, SharedRules, assert_verifies, claim};

const FIRST: Outcome = Outcome::Winner(Winner::First);
const SECOND: Outcome = Outcome::Winner(Winner::Second);

fn certifies<R: SharedRules>(setup: Setup, outcome: Outcome) {
    let folder = tempfile::tempdir().unwrap();
    let (path, claims) = (folder.path().join("c.cert"), [claim(&setup, outcome)]);
    for (threads, memory, cites) in [
        (1, ROOMY.memory, true),
        (2, 256 << 10, true),
        (8, ROOMY.memory, true),
        (2, ROOMY.memory, false),
    ] {
        let game = Mirror::<R> { cites, ..Mirror::new(&setup) };
        let written = game.certify(&claims, &path, Resources { threads, memory, ..ROOMY }).unwrap();
        let counts = assert_verifies(&path, &claims);
        assert_eq!((written.bytes, written.chunks), (counts.bytes, counts.chunks));
        assert!(!PartialFile::path_for(&path).exists());
    }
}

fn misere(setup: Setup) -> Setup {
    setup.with(|options| options.misere = true)
}

#[test]
fn grundy_values_and_sums() {
    certifies::<Nim>(Setup::size("nim", "3+5+7"), Outcome::Grundy(1));
    certifies::<Cram>(Setup::size("cram", "4x5"), Outcome::Grundy(2));
    certifies::<Rectangles>(Setup::size("rectangles", "3x3+2x3"), FIRST);
}

#[test]
fn misere_play() {
    certifies::<Nim>(misere(Setup::size("nim", "1+1+1")), SECOND);
    certifies::<Nim>(misere(Setup::size("nim", "0")), FIRST);
    certifies::<Nim>(misere(Setup::size("nim", "2+4+6")), SECOND);
}

#[test]
fn margins_draws_and_races() {
    certifies::<Boxes>(Setup::size("boxes", "1x2"), Outcome::Margin(2));
    certifies::<Boxes>(Setup::size("boxes", "3x3"), SECOND);
    certifies::<Quad>(Setup::size("quad", "3x3"), Outcome::Winner(Winner::Draw));
    certifies::<Quad>(Setup::position("quad", "XX../X..O/..../.O.O"), Outcome::WinInPlies(1));
}

#[test]
fn equal_parts_cancel_without_being_solved() {
    certifies::<Rectangles>(Setup::size("rectangles", "9x12+12x9"), SECOND);
}

#[test]
fn a_line_far_longer_than_the_nesting_limit_spills_into_entries() {
    let setup = Setup::size("nim", "2001").with(|options| options.max_take = Some(1));
    certifies::<Nim>(misere(setup), SECOND);
}

#[test]
fn one_thread_writes_the_same_bytes_every_time() {
    let folder = tempfile::tempdir().unwrap();
    let setup = Setup::size("cram", "4x5");
    let [one, other] = ["one", "other"].map(|name| {
        let (path, forgetful) = (folder.path().join(name), Resources { memory: 64 << 10, ..ROOMY });
        Mirror::<Cram>::new(&setup).certify(&[claim(&setup, FIRST)], &path, forgetful).unwrap();
        fs::read(path).unwrap()
    });
    assert_eq!(one, other);
}

#[test]
fn a_false_claim_or_a_wrong_solver_is_an_error_and_leaves_no_certificate() {
    let folder = tempfile::tempdir().unwrap();
    let (path, setup) = (folder.path().join("c.cert"), misere(Setup::size("nim", "2+4+7")));
    for (outcome, believes) in [(SECOND, Known::NOTHING), (FIRST, Known::LOST), (FIRST, Known::WON)]
    {
        for threads in [1, 4] {
            let game = Mirror::<Nim> { believes, ..Mirror::new(&setup) };
            let result =
                game.certify(&[claim(&setup, outcome)], &path, Resources { threads, ..ROOMY });
            assert!(matches!(result, Err(ProofError::Disagreement { .. })), "{result:?}");
            assert!(!path.exists());
        }
    }
}

#[test]
fn claims_that_do_not_fit_the_rules_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let (path, setup) = (folder.path().join("c.cert"), Setup::size("nim", "1+2"));
    let certify = |claims: &[_]| Mirror::<Nim>::new(&setup).certify(claims, &path, ROOMY);
    assert!(matches!(certify(&[]), Err(ProofError::Claims)));
    let mixed = [claim(&setup, FIRST), claim(&misere(setup.clone()), FIRST)];
    assert!(matches!(certify(&mixed), Err(ProofError::Claims)));
    assert!(matches!(certify(&[claim(&setup, Outcome::Margin(1))]), Err(ProofError::Claim(_))));
}

#[test]
fn chunks_from_other_drafts_are_cited_and_not_proved_again() {
    let folder = tempfile::tempdir().unwrap();
    let (path, setup) = (folder.path().join("c.cert"), Setup::size("cram", "4x4"));
    let claims = [claim(&setup, SECOND)];
    let Obligations { rules, statements } = Obligations::<Cram>::of(&claims).unwrap();

    let owner = Mirror::<Cram>::new(&setup);
    let mut jobs = Vec::new();
    let _ = perebor_check::Rules::moves(&rules, &owner.start, &mut |position, _| {
        jobs.push(Statement { position, verdict: perebor_game::Verdict::Won, ..statements[0] });
        std::ops::ControlFlow::Continue(())
    });
    let writer = ProofWriter::resume(&rules, &claims, &path, ROOMY.memory, &owner.control).unwrap();
    let mut helpers_expanded = 0;
    for share in jobs.chunks(jobs.len() / 3) {
        let (helper, own) =
            (Mirror::<Cram>::new(&setup), ProofWriter::new(Vec::new(), ROOMY.memory));
        helper
            .with_search(ROOMY.memory, |search| prove(search, &rules, share, &own, &ROOMY))
            .unwrap();
        own.with_sink(std::mem::take)
            .into_iter()
            .for_each(|chunk| writer.append(&rules, chunk).unwrap());
        helpers_expanded += helper.expanded.into_inner();
    }
    owner
        .with_search(ROOMY.memory, |search| prove(search, &rules, &statements, &writer, &ROOMY))
        .unwrap();
    writer.finish().unwrap();

    assert_verifies(&path, &claims);
    // Each job is expanded by a helper, and only the root is left to the owner.
    assert_eq!(owner.expanded.into_inner(), 1);
    assert!(helpers_expanded >= jobs.len() as u64, "{helpers_expanded}");
}
