//! Stops, crashes and disks that fail.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use perebor_check::format::PackedChunk;
use perebor_check::games::rectangles;
use perebor_check::{Certificate, Claim, Limits, NO_PROGRESS};
use perebor_engine::proof::{
    ChunkSink, Obligations, PartialFile, ProofError, ProofWriter, Written, prove,
};
use perebor_engine::{Control, Resources};
use perebor_game::{Outcome, Setup};

use crate::mirror::{Mirror, ROOMY, assert_verifies, claim};

type Cram = Mirror<rectangles::Cram>;

fn claims() -> [Claim; 1] {
    [claim(&Setup::size("cram", "4x5"), Outcome::Grundy(2))]
}

/// One attempt with an empty table of facts. Also gives how many statements it expanded.
fn attempt(path: &Path, stop_after: u64, threads: usize) -> (Result<Written, ProofError>, u64) {
    let game = Cram { stop_after, ..Cram::new(&claims()[0].setup) };
    (game.certify(&claims(), path, Resources { threads, ..ROOMY }), game.expanded.into_inner())
}

fn paths(folder: &tempfile::TempDir) -> (PathBuf, PathBuf) {
    let path = folder.path().join("c.cert");
    (PartialFile::path_for(&path), path)
}

#[test]
fn stopped_attempts_add_up_to_a_certificate() {
    let folder = tempfile::tempdir().unwrap();
    let (partial, path) = paths(&folder);
    let (_, whole) = attempt(&folder.path().join("whole"), u64::MAX, 1);
    let finished = (1..=8).find_map(|round| match attempt(&path, whole / 3, 1 + round % 2).0 {
        Err(ProofError::Stopped) => {
            assert!(!path.exists());
            let unfinished = Certificate::open(&partial).unwrap();
            assert!(unfinished.verify_built_in(&Limits::default(), NO_PROGRESS).is_err());
            None
        }
        result => Some(result.unwrap()),
    });
    assert!(finished.expect("each attempt keeps its work").kept_chunks >= 2);
    assert_verifies(&path, &claims());
}

#[test]
fn a_partial_file_cut_or_damaged_anywhere_is_resumed() {
    let folder = tempfile::tempdir().unwrap();
    let (partial, path) = paths(&folder);
    let often = Resources { checkpoint_every: Duration::ZERO, ..ROOMY };
    let chunks = Cram::new(&claims()[0].setup).certify(&claims(), &path, often).unwrap().chunks;
    let whole = fs::read(&path).unwrap();

    let mut random = fastrand::Rng::with_seed(4);
    let mut remains = vec![Vec::new(), whole[..20].to_vec(), whole.clone()];
    for _ in 0..3 {
        let at = random.usize(..whole.len());
        remains.push(whole[..at].to_vec());
        remains.push([&whole[..at], &[!whole[at]], &whole[at + 1..]].concat());
    }
    for remain in remains {
        fs::write(&partial, &remain).unwrap();
        let (written, expanded) = attempt(&path, u64::MAX, 1);
        let kept_chunks = written.unwrap().kept_chunks;
        assert_verifies(&path, &claims());
        if remain == whole {
            assert_eq!((kept_chunks, expanded), (chunks, 0));
        }
    }
}

#[test]
fn a_partial_file_of_an_older_version_goes_on_under_the_present_one() {
    let folder = tempfile::tempdir().unwrap();
    let (partial, path) = paths(&folder);
    let (_, whole) = attempt(&folder.path().join("whole"), u64::MAX, 1);
    assert!(matches!(attempt(&path, whole / 2, 1).0, Err(ProofError::Stopped)));
    let mut bytes = fs::read(&partial).unwrap();
    bytes[8] = 1;
    fs::write(&partial, bytes).unwrap();
    assert!(attempt(&path, u64::MAX, 1).0.unwrap().kept_chunks > 0);
    assert_eq!(fs::read(&path).unwrap()[8], 4);
    assert_verifies(&path, &claims());
}

#[test]
fn a_partial_file_of_other_claims_is_not_used() {
    let folder = tempfile::tempdir().unwrap();
    let (partial, path) = paths(&folder);
    let setup = Setup::size("tactix", "3x3");
    Mirror::<rectangles::Rectangles>::new(&setup)
        .certify(&[claim(&setup, Outcome::Winner(perebor_game::Winner::First))], &partial, ROOMY)
        .unwrap();
    assert_eq!(attempt(&path, u64::MAX, 1).0.unwrap().kept_chunks, 0);
    assert_verifies(&path, &claims());
}

#[test]
fn a_path_that_cannot_be_written_is_named() {
    let folder = tempfile::tempdir().unwrap();
    for path in [folder.path().join("absent/c.cert"), folder.path().to_owned()] {
        let (result, expanded) = attempt(&path, u64::MAX, 1);
        let message = result.unwrap_err().to_string();
        assert!(message.starts_with(&format!("cannot write {}", path.display())), "{message}");
        assert_eq!(expanded, 0);
    }
}

#[test]
fn a_second_writer_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let (_, path) = paths(&folder);
    let rules = Cram::new(&claims()[0].setup).rules;
    let _first =
        ProofWriter::resume(&rules, &claims(), &path, ROOMY.memory, &Control::default()).unwrap();
    assert!(matches!(attempt(&path, u64::MAX, 1).0, Err(ProofError::InUse(_))));
}

#[test]
fn a_full_disk_is_reported_and_no_chunk_follows_the_lost_one() {
    struct FullDisk(usize);

    impl ChunkSink for FullDisk {
        fn append(&mut self, _: PackedChunk) -> Result<(), ProofError> {
            self.0 += 1;
            Err(ProofError::Chunk(io::ErrorKind::StorageFull.into()))
        }
    }

    let Obligations { rules, statements } = Obligations::of(&claims()).unwrap();
    let resources = Resources { threads: 3, checkpoint_every: Duration::ZERO, ..ROOMY };
    let writer = ProofWriter::new(FullDisk(0), resources.memory);
    let result = Cram::new(&claims()[0].setup).with_search(ROOMY.memory, |search| {
        prove(search, &rules, &statements, &writer, &resources)
    });
    assert!(matches!(result, Err(ProofError::Chunk(_))), "{result:?}");
    assert_eq!(writer.with_sink(|disk| disk.0), 1);
}
