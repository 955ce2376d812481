//! Certificates that carry a rule file, and folders that keep one.

use std::fs;

use perebor_check::format::{self, Step};
use perebor_check::games::nim::Nim;
use perebor_check::games::sets::SetGame;
use perebor_check::{
    Abort, Allowance, Certificate, Claim, Fault, Limits, NO_PROGRESS, Outcome, Reason, RuleFile,
    Setup, Winner,
};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::command::run_in;
use crate::honest::honest;
use crate::proof::{LIMITS, OwnedEntry, Proof, file, pack, rejection, verify};

const APART: &str = concat!(
    r#"{"name":"apart","boards":{"1x3":{"cells":["a1","b1","c1"],"moves":["#,
    r#"{"take":["a1"],"block":["b1"]},{"take":["b1"],"block":["a1","c1"]},"#,
    r#"{"take":["c1"],"block":["b1"]}]}}}"#,
);
/// The length of a frame before its payload.
const HEAD: usize = 13;

fn under(text: &str) -> Setup {
    Setup::size("apart.json", "1x3").with(|it| it.rule_file = Some(RuleFile::new(text.to_owned())))
}

fn proof() -> Proof {
    honest::<SetGame<1>>(&under(APART))
}

fn with_rules(proof: &Proof, text: Option<&str>) -> Proof {
    let file = text.map(|text| RuleFile::new(text.to_owned()));
    proof.changed(|proof| {
        proof.claims.iter_mut().for_each(|claim| claim.setup.options.rule_file = file.clone());
    })
}

/// Where the frame that begins at `start` ends.
fn frame_end(bytes: &[u8], start: usize) -> usize {
    start + HEAD + u32::from_le_bytes(bytes[start + 5..][..4].try_into().unwrap()) as usize
}

#[test]
fn a_file_of_version_3_stays_readable() {
    let verified = verify(include_bytes!("format-3.cert"), LIMITS).unwrap();
    assert_eq!(verified.claims, proof().claims);
    let digest = &format!("{:x}", Sha256::digest(APART))[..16];
    let expected = format!(
        "apart.json 1x3: the first player (the one to move) wins, and the Grundy value is 2, \
         under the rule file that the certificate carries (digest {digest})"
    );
    assert_eq!(verified.claims[1].to_string(), expected);
}

#[test]
fn version_4_is_written_only_where_the_game_has_its_lemmas() {
    let cram = Setup::size("cram", "2x2");
    let misere = |setup: Setup| setup.with(|options| options.misere = true);
    for (setup, version) in [
        (under(APART), 4),
        (misere(under(APART)), 3),
        (cram.clone(), 4),
        (misere(cram), 1),
        (misere(Setup::size("circle", "9")), 4),
        (misere(Setup::size("colouring", "2x16")), 1),
        (misere(Setup::size("colouring", "2x17")), 4),
        (Setup::size("hip", "2x2"), 1),
    ] {
        let claims = [Claim { setup, outcome: Outcome::Winner(Winner::First) }];
        let bytes = file(&claims, &[]);
        assert_eq!(bytes[8], version, "{}", claims[0]);
        assert_eq!(Certificate::read(&bytes[..]).unwrap().claims(), claims);
    }
}

#[test]
fn each_scoring_has_certificates_at_each_width() {
    for more in [r#""own_to_lose":[["b1"]]"#, r#""no_move":"draws""#, r#""heads":{}"#] {
        for unused in [0, 61, 62, 253, 254, 1021] {
            let cells: String = (0..unused).map(|cell| format!(r#""{cell}","#)).collect();
            let text = APART.replace(r#""cells":["#, &format!(r#"{more},"cells":[{cells}"#));
            honest::<SetGame<16>>(&under(&text)).assert_accepted();
        }
    }
}

#[test]
fn a_long_rule_file_is_carried_once_and_compressed() {
    let rng = &mut fastrand::Rng::with_seed(1);
    let words = |_| format!("слово{} ", rng.u16(..300));
    for rules in [(0..40_000).map(words).collect(), "x".repeat(1 << 20)] {
        let text = APART.replace("apart", &rules);
        let proof = with_rules(&proof(), Some(&text));
        assert!(proof.bytes().len() < text.len() / 2);
        proof.assert_accepted();
        let error = verify(&proof.bytes(), Limits { memory: 32 << 20, ..LIMITS }).unwrap_err();
        let Some(&Abort::RuleFile { mebibytes }) = error.abort() else { panic!("{error}") };
        verify(&proof.bytes(), Limits { memory: mebibytes << 20, ..LIMITS }).unwrap();
    }
}

#[test]
fn a_proof_does_not_hold_under_changed_rules() {
    let changed = APART.replace(r#""block":["a1","c1"]"#, r#""block":["a1"]"#);
    assert!(matches!(
        with_rules(&proof(), Some(&changed)).reason(),
        Reason::Fault(_) | Reason::UnprovedImport
    ));
    let misere = proof().changed(|proof| proof.claims[1].setup.options.misere = true);
    assert_eq!(misere.reason(), Reason::OtherRules);
    let mixed = proof().changed(|proof| proof.claims[1].setup = under(&changed));
    assert!(format::write_start(&mut Vec::new(), &mixed.claims).is_err());
}

#[test]
fn a_rule_file_goes_with_the_name_of_a_set_game_and_no_other() {
    let is_setup = |reason| matches!(reason, Reason::Fault(Fault::Setup(_)));
    assert!(is_setup(with_rules(&proof(), None).reason()));
    assert!(is_setup(with_rules(&honest::<Nim>(&Setup::size("nim", "1+2")), Some(APART)).reason()));
    assert!(under(APART).open::<Nim>().is_err_and(|it| it.to_string().contains("no rule file")));
    let too_long = "a".repeat(65) + ".json";
    for game in ["colouring", "apart", "Apart.json", ".json", "../a.json", "a.b.json", &too_long] {
        let renamed = proof().changed(|proof| {
            proof.claims.iter_mut().for_each(|claim| claim.setup.game = game.to_owned());
        });
        assert!(matches!(
            renamed.reason(),
            Reason::UnknownGame(_) | Reason::Fault(Fault::Setup(_))
        ));
        assert!(renamed.claims[0].setup.open::<SetGame<1>>().is_err(), "{game}");
    }
}

#[test]
fn a_set_game_has_exactly_one_rule_file_and_no_other_game_has_any() {
    let (bytes, reason) = (proof().bytes(), |bytes: &[u8]| rejection(bytes, LIMITS).reason);
    let start = frame_end(&bytes, 12);
    let end = frame_end(&bytes, start);
    assert_eq!((bytes[8], bytes[start]), (4, b'R'));
    assert_eq!(reason(&[&bytes[..start], &bytes[end..]].concat()), Reason::BadFrame);
    assert_eq!(reason(&[&bytes[..end], &bytes[start..]].concat()), Reason::BadFrame);
    let mut older = bytes.clone();
    older[8] = 2;
    assert!(reason(&older).to_string().contains("needs its rule file"));
    let mut nim = honest::<Nim>(&Setup::size("nim", "1+2")).bytes();
    let at = frame_end(&nim, 12);
    for version in [2, 4] {
        nim[8] = version;
        verify(&nim, LIMITS).unwrap();
        let with_rules = [&nim[..at], &bytes[start..end], &nim[at..]].concat();
        assert_eq!(reason(&with_rules), Reason::BadFrame);
    }
    for at in 0..bytes.len() {
        rejection(&bytes[..at], LIMITS);
        let mut damaged = bytes.clone();
        damaged[at] ^= 1 << (at % 8);
        rejection(&damaged, LIMITS);
    }
}

#[test]
fn a_frame_of_rules_that_is_too_long_or_no_text_is_refused() {
    let bytes = proof().bytes();
    let reason = |raw: usize, packed: usize, payload: &[u8]| {
        let head =
            [&b"R"[..], &(raw as u32).to_le_bytes(), &(packed as u32).to_le_bytes()].concat();
        let checksum = crc32fast::hash(&[&head, payload].concat()).to_le_bytes();
        let start = &bytes[..frame_end(&bytes, 12)];
        rejection(&[start, &head, &checksum, payload].concat(), LIMITS).reason
    };
    // The lengths alone decide: there is no payload to read.
    assert_eq!(reason(RuleFile::MAX_BYTES + 1, 1 << 20, &[]), Reason::BadFrame);
    assert_eq!(reason(RuleFile::MAX_BYTES, 1000, &[]), Reason::BadFrame);
    assert_eq!(reason(1, 2 * RuleFile::MAX_BYTES, &[]), Reason::BadFrame);
    for (text, stated) in [(&b"\xff"[..], 1), (b"{}", 1), (b"{}", 3)] {
        let packed = pack(text).packed().to_vec();
        assert!(reason(stated, packed.len(), &packed).to_string().contains("UTF-8 of its length"));
    }
}

#[test]
fn a_false_permutation_is_rejected_also_after_it_held_under_other_rules() {
    let through = |proof: Proof, witness: &[u8]| {
        proof.changed(|proof| {
            let statement = proof.entries().next_back().unwrap().statement.clone();
            let step = [&[Step::Same as u8], witness, &[Step::Cite as u8]].concat();
            proof.chunks.push(vec![OwnedEntry { statement, step }]);
        })
    };
    let is_false = |reason| matches!(reason, Reason::Fault(Fault::FalseWitness(_)));
    through(proof(), &[3]).assert_accepted();
    through(proof(), &[1, 2, 1, 0]).assert_accepted();
    for witness in [&[1, 1, 0, 2][..], &[1, 0, 1, 0], &[6]] {
        assert!(is_false(through(proof(), witness).reason()), "{witness:?}");
    }
    let lopsided = under(&APART.replacen(r#","block":["b1"]"#, "", 1));
    assert!(is_false(through(honest::<SetGame<1>>(&lopsided), &[3]).reason()));
}

#[test]
fn a_step_that_looks_at_every_set_for_every_move_is_metered() {
    let moves = vec![json!({"take": ["a1"]}); 20_000];
    let sets: Vec<_> = vec![["b1"]; 20_000].into_iter().chain([["a1"]]).collect();
    let board = json!({"cells": ["a1", "b1"], "moves": moves, "keep_free": sets});
    let setup = under(&json!({"boards": {"1x3": board}}).to_string());
    let claims = [Claim { setup, outcome: Outcome::Winner(Winner::Second) }];
    let [end, same, sum] = [Step::End, Step::Same, Step::Sum].map(|step| step as u8);
    for step in [vec![end], vec![Step::Strategy as u8], vec![same, 0, end], vec![sum, 0, end]] {
        let chunks = vec![vec![OwnedEntry { statement: vec![3, 0, 0, 0], step }]];
        let bytes = file(&claims, &Proof { claims: Vec::new(), chunks }.packed_chunks());
        let mut allowance = Allowance::default();
        allowance.work = 16;
        let certificate = Certificate::read(&bytes[..]).unwrap().allowing(allowance);
        let error = certificate.verify_built_in(&LIMITS, NO_PROGRESS).unwrap_err();
        assert!(matches!(error.abort(), Some(Abort::Work { .. })), "{error}");
    }
}

#[test]
fn the_program_prints_the_rules_that_a_certificate_carries() {
    let folder = tempfile::tempdir().unwrap();
    let text = APART.replace("apart", "врозь \u{9b}2J\u{202e}\u{7f}\\\"[{\u{e0001}");
    for (name, proof) in [
        ("set", with_rules(&proof(), Some(&text))),
        ("bad", with_rules(&proof(), Some("\u{1b}[2J"))),
        ("nim", honest::<Nim>(&Setup::size("nim", "1+2"))),
    ] {
        fs::write(folder.path().join(name), proof.bytes()).unwrap();
    }
    let (code, out, errors) = run_in(folder.path(), "--rules set");
    assert_eq!((code, errors.as_str()), (0, ""));
    assert_eq!(out.parse::<Value>().unwrap(), text.parse::<Value>().unwrap());
    assert!(out.contains(r#""врозь \u009b2J\u202e\u007f\"[{\udb40\udc01""#), "{out}");
    assert!(out.contains("\n    {\"take\":[\"a1\"],\"block\":[\"b1\"]},\n"), "{out}");
    for (arguments, expected) in [("bad", 1), ("nim", 2), ("absent", 2), ("set nim", 2), ("", 2)] {
        let (code, out, errors) = run_in(folder.path(), &format!("--rules {arguments}"));
        assert_eq!((code, out.as_str()), (expected, ""), "{arguments}");
        assert!(!errors.is_empty() && !errors.contains('\u{1b}'));
    }
}

#[test]
fn a_folder_passes_only_with_the_board_that_each_certificate_carries() {
    let (folder, bytes) = (tempfile::tempdir().unwrap(), proof().bytes());
    let path = |name: &str| folder.path().join(name);
    let table = format!(
        "size,options,winner,status,certificate,certificate_bytes,sha256\n\
         1x3,,first,certified,c,{},{:x}\n",
        bytes.len(),
        Sha256::digest(&bytes)
    );
    fs::write(path("c"), bytes).unwrap();
    fs::write(path("apart.set.csv"), &table).unwrap();
    let fails = |cause: &str| {
        let (code, _, errors) = run_in(folder.path(), ".");
        assert!(code == 1 && errors.contains("FAULT") && errors.contains(cause), "{errors}");
    };
    fails("rules/apart.json cannot be read");
    fs::create_dir(path("rules")).unwrap();
    let kept = APART
        .replace(r#""boards":{"#, "\"rules\":\"Words.\",\r\n\"boards\": {\"1x1\":{\"cells\":[]},")
        .replace(r#""take":["a1"],"block":["b1"]"#, r#""block": ["b1"], "take": ["\u00611"]"#);
    for (old, new, cause) in [
        (r#"["a1","c1"]"#, r#"["c1","a1"]"#, "is not in the folder's rules/apart.json"),
        ("1x3", "1x4", "is not in the folder's"),
        ("1x1", "1x3", "a key comes twice"),
        (r#""moves""#, r#""cells":[],"moves""#, "a key comes twice"),
        (r#"{"name"#, "\u{feff}{\"name", "cannot be read"),
        ("[]", &"[".repeat(100_000), "recursion limit"),
    ] {
        fs::write(path("rules/apart.json"), kept.replace(old, new)).unwrap();
        fails(cause);
    }
    fs::write(path("rules/apart.json"), &kept).unwrap();
    let (code, out, errors) = run_in(folder.path(), ".");
    assert!(code == 0 && out.contains("(verified: 1,"), "{out}{errors}");
    for (name, cause) in [
        ("apart.csv", "a table's columns"),
        ("apart.json.csv", "a table's columns"),
        ("other.set.csv", "claims something else"),
        ("colouring.csv", "claims something else"),
    ] {
        fs::write(path(name), &table).unwrap();
        fails(cause);
        fs::remove_file(path(name)).unwrap();
    }
}
