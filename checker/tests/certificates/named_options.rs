//! Named options in a claim, and version 2 of the format, which can state them.

use perebor_check::bytes::{write_block, write_number};
use perebor_check::format::{self, MAGIC};
use perebor_check::games::{circle::Circle, nim::Nim};
use perebor_check::{Certificate, Fault, Outcome, Place, Reason, Rejection, Setup, Winner};

use crate::honest::honest;
use crate::proof::{LIMITS, Proof, file, rejection, verify};

const VERSION_AT: usize = MAGIC.len();
const NAMED: u8 = 32;

fn plain(heaps: &str) -> Setup {
    Setup::size("nim", heaps)
}

fn listed(heaps: &str, list: &str) -> Setup {
    plain(heaps).with_option("take", list)
}

fn version(bytes: &[u8]) -> u32 {
    u32::from_le_bytes(bytes[VERSION_AT..][..4].try_into().unwrap())
}

fn relabelled(bytes: &[u8], version: u32) -> Vec<u8> {
    [&MAGIC, &version.to_le_bytes()[..], &bytes[VERSION_AT + 4..]].concat()
}

/// The proof with only its claim of who wins, made of another setup.
fn claimed_of(proof: &Proof, setup: &Setup) -> Proof {
    proof.changed(|proof| {
        proof.claims.truncate(1);
        proof.claims[0].setup = setup.clone();
    })
}

/// The options of a claim, with the pairs just as they are given.
fn named(pairs: &[(&str, &str)]) -> Vec<u8> {
    let mut options = vec![NAMED];
    write_number(&mut options, pairs.len() as u64);
    for (name, value) in pairs {
        write_block(&mut options, name.as_bytes());
        write_block(&mut options, value.as_bytes());
    }
    options
}

/// A file of version 2 which proves that the first player wins `nim 1`, under any options that
/// allow the move. The crate's writer would sort the names and drop those that repeat.
fn file_with_options(options: &[u8]) -> Vec<u8> {
    let payload = [b"\x01\x03nim\x00\x011", options, &[0]].concat();
    let length = (payload.len() as u32).to_le_bytes();
    let head = [&b"H"[..], &length, &length].concat();
    let checksum = crc32fast::hash(&[&head[..], &payload].concat()).to_le_bytes();
    let mut bytes = [&MAGIC[..], &2u32.to_le_bytes(), &head, &checksum, &payload].concat();
    let chunks = honest::<Nim>(&plain("1")).packed_chunks();
    chunks.iter().for_each(|chunk| chunk.write(&mut bytes).unwrap());
    format::write_end(&mut bytes, chunks.len() as u64).unwrap();
    bytes
}

fn in_header(fault: Fault) -> Rejection {
    Rejection { place: Place::Header, reason: fault.into() }
}

#[track_caller]
fn assert_not_normal(pairs: &[(&str, &str)]) {
    assert_eq!(
        rejection(&file_with_options(&named(pairs)), LIMITS),
        in_header(Fault::Malformed("the named options are not in normal form")),
        "{pairs:?}"
    );
}

#[test]
fn claims_with_no_named_option_are_written_as_version_1() {
    let flagged = plain("2+3").with(|set| (set.misere, set.max_take) = (true, Some(2)));
    for setup in [plain("2+3"), flagged] {
        let proof = honest::<Nim>(&setup);
        assert_eq!(version(&proof.bytes()), 1);
        proof.assert_accepted();
    }
}

#[test]
fn claims_with_a_named_option_are_written_as_version_2_and_accepted() {
    for list in ["1,3,4", "2,5", "7"] {
        for (misere, max_take) in [(false, None), (false, Some(3)), (true, None), (true, Some(3))] {
            let setup =
                listed("5+6", list).with(|set| (set.misere, set.max_take) = (misere, max_take));
            let proof = honest::<Nim>(&setup);
            assert_eq!(version(&proof.bytes()), 2);
            proof.assert_accepted();
        }
    }
}

#[test]
fn a_named_option_in_a_side_claim_alone_needs_version_2() {
    let capped = honest::<Nim>(&plain("5").with(|set| set.max_take = Some(2)));
    let proof = capped.changed(|proof| proof.claims[1].setup = listed("5", "1,2"));
    assert_eq!(version(&proof.bytes()), 2);
    proof.assert_accepted();
}

#[test]
fn version_1_cannot_state_a_named_option() {
    let bytes = honest::<Nim>(&listed("5+6", "1,3,4")).bytes();
    assert_eq!(
        rejection(&relabelled(&bytes, 1), LIMITS),
        in_header(Fault::Malformed("an unknown option"))
    );
}

#[test]
fn version_2_need_not_state_a_named_option() {
    let proof = claimed_of(&honest::<Nim>(&plain("1")), &plain("1"));
    for bytes in [relabelled(&proof.bytes(), 2), file_with_options(&named(&[]))] {
        assert_eq!(verify(&bytes, LIMITS).unwrap().claims, proof.claims);
    }
}

#[test]
fn version_2_has_no_flag_above_32() {
    assert_eq!(
        rejection(&file_with_options(&[64]), LIMITS),
        in_header(Fault::Malformed("an unknown option"))
    );
}

#[test]
fn the_options_in_the_specification_are_what_is_written() {
    let options = named(&[("take", "1,3,4")]);
    let digits: Vec<_> = options.iter().map(|byte| format!("{byte:02x}")).collect();
    assert!(include_str!("../../../docs/certificate-format.md").contains(&digits.join(" ")));

    let proof = claimed_of(&honest::<Nim>(&plain("1")), &listed("1", "1,3,4"));
    assert_eq!(proof.bytes(), file_with_options(&options));
    proof.assert_accepted();
}

#[test]
fn a_proof_does_not_carry_over_to_rules_under_which_its_claim_is_false() {
    let misere = |setup: Setup| setup.with(|set| set.misere = true);
    for (one, other) in [
        (plain("2"), listed("2", "1,3,4")),
        (plain("1+3"), listed("1+3", "1,3,4")),
        (plain("1"), listed("1", "2")),
        (misere(plain("1")), misere(listed("1", "2"))),
        (listed("4", "1,3"), listed("4", "1,3,4")),
    ] {
        let proofs = [honest::<Nim>(&one), honest::<Nim>(&other)];
        assert_ne!(proofs[0].claims[0].outcome, proofs[1].claims[0].outcome, "{other}");
        for (proof, setup) in proofs.iter().zip([&other, &one]) {
            proof.assert_accepted();
            let Rejection { place, .. } = rejection(&claimed_of(proof, setup).bytes(), LIMITS);
            assert!(matches!(place, Place::Entry { .. } | Place::Chunk(_)), "{setup}: {place}");
        }
    }
}

#[test]
fn a_position_with_counters_and_no_move_is_over() {
    for (misere, winner) in [(false, Winner::Second), (true, Winner::First)] {
        let proof = honest::<Nim>(&listed("1+2", "3").with(|set| set.misere = misere));
        assert_eq!(proof.claims[0].outcome, Outcome::Winner(winner));
        proof.assert_accepted();
    }
}

#[test]
fn an_option_that_the_game_does_not_declare_is_rejected() {
    let nim = honest::<Nim>(&plain("1+2"));
    let subtraction = honest::<Nim>(&listed("1+2", "1,3,4"));
    let circle = honest::<Circle>(&Setup::size("circle", "5"));
    for (proof, name) in [(&nim, "give"), (&subtraction, "takes"), (&circle, "take")] {
        proof.assert_accepted();
        for claim in [0, 1] {
            let setup = proof.claims[claim].setup.clone().with_option(name, "1");
            let fault = Fault::Setup(format!("{:?} has no option {name:?}", setup.game));
            let changed = proof.changed(|proof| proof.claims[claim].setup = setup);
            assert_eq!(
                rejection(&changed.bytes(), LIMITS),
                Rejection { place: Place::Claim(claim), reason: fault.into() }
            );
        }
    }
}

#[test]
fn a_side_claim_with_another_list_is_rejected() {
    let list = || listed("5", "1,3,4");
    for (main, side) in [
        (list(), listed("5", "1,3")),
        (list(), listed("5", "1,3,4,4095")),
        (list(), list().with(|set| set.max_take = Some(3))),
        (list(), plain("5")),
        (plain("5"), list()),
    ] {
        let proof = honest::<Nim>(&main).changed(|proof| proof.claims[1].setup = side);
        assert_eq!(
            rejection(&proof.bytes(), LIMITS),
            Rejection { place: Place::Claim(1), reason: Reason::OtherRules }
        );
    }
}

#[test]
fn names_must_increase() {
    let pairs = [("a", "1"), ("a-2", "Zz09+,-./:_"), ("a2", "1"), ("take", "1")];
    let bytes = file_with_options(&named(&pairs));
    let certificate = Certificate::read(&bytes[..]).unwrap();
    let read = &certificate.claims()[0].setup.options.named;
    assert_eq!(*read, pairs.map(|(name, value)| (name.to_owned(), value.to_owned())).into());

    assert_not_normal(&[("take", "1"), ("take", "1")]);
    assert_not_normal(&[("take", "2"), ("take", "1")]);
    assert_not_normal(&[("take", "1"), ("a", "1")]);
    assert_not_normal(&[("a2", "1"), ("a", "1")]);
    assert_not_normal(&[("a", "1"), ("c", "1"), ("b", "1")]);
}

#[test]
fn odd_characters_are_rejected() {
    for name in ["", "Take", "tAke", "2a", "-take", "ta ke", "ta_ke", "take=1", "také", "take\n"] {
        assert_not_normal(&[(name, "1")]);
    }
    let spaces = ["", " ", "1, 3", "1 ", "1 --misere", "1\t", "1\n", "1\u{a0}"];
    let marks = ["1=3", "1;3", "'1'", "\"1\"", "$1", "1\\", "1\0", "\x1b[2J", "\u{202e}1", "é"];
    for value in spaces.into_iter().chain(marks) {
        assert_not_normal(&[("take", value)]);
    }
}

#[test]
fn a_list_that_only_the_format_allows_is_rejected() {
    let claim = honest::<Nim>(&plain("1")).claims.remove(0);
    for list in ["3,1", "1,1", "01", "+1", "1,", "0,1", "1,4096", "all"] {
        let mut claim = claim.clone();
        claim.setup = listed("1", list);
        let Rejection { place, reason } = rejection(&file(&[claim], &[]), LIMITS);
        assert_eq!(place, Place::Claim(0));
        assert!(matches!(reason, Reason::Fault(Fault::Setup(_))), "{list}: {reason}");
    }
}

#[test]
fn a_count_beyond_the_header_is_rejected() {
    let mut options = vec![NAMED];
    write_number(&mut options, u64::MAX >> 1);
    assert_eq!(rejection(&file_with_options(&options), LIMITS), in_header(Fault::Truncated));
}
