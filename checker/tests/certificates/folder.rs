//! `perebor-check DIR`

use std::fs;
use std::path::PathBuf;

use perebor_check::Setup;
use perebor_check::games::nim::Nim;
use sha2::{Digest, Sha256};
use tempfile::TempDir;

use crate::command::run_in;
use crate::honest::honest;
use crate::proof::Proof;

/// A folder `tables` with one certified row of nim, one computed and one open.
struct Tables(TempDir);

fn proof() -> Proof {
    honest::<Nim>(&Setup::size("nim", "1+2")).changed(|proof| proof.claims.reverse())
}

impl Tables {
    fn new() -> Self {
        Self::with(&proof())
    }

    fn with(proof: &Proof) -> Self {
        let (tables, bytes) = (Self(tempfile::tempdir().unwrap()), proof.bytes());
        let (length, sha256) = (bytes.len(), Sha256::digest(&bytes));
        let table = format!(
            "size,options,winner,status,value,value_kind,move,certificate,\
             certificate_bytes,sha256\n\
             1+2,,first,certified,3,grundy,2:1,1+2.cert,{length},{sha256:x}\n\
             2+2,,second,computed,,,,,,\n\
             9+9,--misere,,open,,,,,,\n"
        );
        fs::create_dir(tables.path("")).unwrap();
        fs::write(tables.path("1+2.cert"), bytes).unwrap();
        fs::write(tables.path("nim.csv"), table).unwrap();
        tables
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("tables").join(name)
    }

    fn edited(self, old: &str, new: &str) -> Self {
        let table = fs::read_to_string(self.path("nim.csv")).unwrap();
        assert!(table.contains(old), "{old}");
        fs::write(self.path("nim.csv"), table.replace(old, new)).unwrap();
        self
    }

    fn check(&self) -> (i32, String, String) {
        run_in(self.0.path(), "tables")
    }

    #[track_caller]
    fn assert_fails(&self, cause: &str) {
        let (code, out, errors) = self.check();
        assert!(code == 1 && out.contains("NOT VERIFIED"), "{cause}: {code} {out}{errors}");
        assert!(errors.contains(cause), "{cause}: {errors}");
    }
}

#[test]
fn a_sound_folder_passes_however_its_table_was_saved() {
    for tables in [Tables::new(), Tables::new().edited(",3,", ",3.0,").edited(",", ";")] {
        fs::write(tables.path("notes.csv"), "size,remark\n3,nice\n").unwrap();
        let (code, out, errors) = tables.check();
        assert_eq!((code, errors.as_str()), (0, ""));
        for part in [
            "every certified row is proved (verified: 1,",
            "1 computed and 1 open have no proof",
            "not checked: the exports",
            "not checked: the columns move\n",
            "not checked: tables/notes.csv",
        ] {
            assert!(out.contains(part), "{part}: {out}");
        }
    }
}

#[test]
fn a_row_that_its_certificate_does_not_bear_out_is_a_fault() {
    const OTHER: &str = "its certificate claims something else";
    let length = format!(",{},", proof().bytes().len());
    for (old, new, cause) in [
        ("first,certified,3", "second,certified,0", OTHER),
        ("first,certified,3", "first,certified,2", OTHER),
        ("3,grundy", "3,margin", OTHER),
        ("1+2,,", "1+3,,", OTHER),
        ("1+2,,", "1+2,--misere,", OTHER),
        ("first,certified", "second,certified", "line 2: nim 1+2: its winner and value"),
        (&length, ",7,", "another size"),
        ("\n2+2", "0\n2+2", "another SHA-256"),
        ("1+2.cert", "../tables/1+2.cert", "leaves the folder"),
        ("1+2.cert", ".", "not a regular file"),
        ("computed", "certified", "lacks the path"),
        ("computed", "Certified", "its status"),
        ("computed,,,,", "computed,,,,x", "yet names a certificate"),
        (",,open", ",first,open", "yet has a result"),
        ("--misere", "#NAME?", "its options"),
        ("2+2", "1+2", "the same size and options"),
        ("open,", "open", "line 4 has 9 cells"),
    ] {
        Tables::new().edited(old, new).assert_fails(cause);
    }
    Tables::with(&proof().changed(|proof| proof.chunks.clear())).assert_fails("no entry proves it");
}

#[test]
fn every_absent_proof_is_listed_and_a_link_out_of_the_folder_is_no_proof() {
    let tables = Tables::new().edited(",,open,,,,,,", ",first,certified,,,,x,1,0");
    let outside = tables.0.path().join("outside");
    fs::rename(tables.path("1+2.cert"), &outside).unwrap();
    tables.assert_fails("ABSENT: tables/nim.csv, line 2: nim 1+2: its certificate 1+2.cert");
    tables.assert_fails("ABSENT: tables/nim.csv, line 4: nim 9+9 --misere: its certificate x");
    std::os::unix::fs::symlink(outside, tables.path("1+2.cert")).unwrap();
    tables.assert_fails("leaves the folder");
}

#[test]
fn a_table_under_another_name_is_a_fault() {
    let tables = Tables::new();
    for (name, cause) in [
        ("coloring.csv", "a table's columns"),
        ("nim (1).CSV", "a table's columns"),
        ("chess.csv", "a table's columns"),
        ("chocolate.csv", "claims something else"),
    ] {
        fs::copy(tables.path("nim.csv"), tables.path(name)).unwrap();
        tables.assert_fails(cause);
        fs::remove_file(tables.path(name)).unwrap();
    }
}

#[test]
fn a_folder_with_no_table_is_bad_input() {
    let tables = Tables::new();
    fs::remove_file(tables.path("nim.csv")).unwrap();
    let (code, _, errors) = tables.check();
    assert!(code == 2 && errors.contains("holds no tables"), "{errors}");
}
