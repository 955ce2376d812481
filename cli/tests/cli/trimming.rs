//! `perebor trim`

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use perebor_check::format::{self, Entry, Frames, PackedChunk, Step};
use perebor_check::games::nim::{Heaps, Nim};
use perebor_check::{Claim, Goal, Outcome, Setup, Statement, Verdict, Winner};

use crate::support::Folder;

const SOLVE: &str = "solve sprouts 12 --threads 1 --no-store --certificate";

/// A zstd frame of stored blocks.
fn stored(raw: &[u8]) -> PackedChunk {
    const BLOCK_BYTES: usize = 1 << 17;
    let mut packed = vec![0x28, 0xb5, 0x2f, 0xfd, 0, 7 << 3];
    for (index, block) in raw.chunks(BLOCK_BYTES).enumerate() {
        let is_last = (index + 1) * BLOCK_BYTES >= raw.len();
        packed.extend(&((block.len() as u32) << 3 | u32::from(is_last)).to_le_bytes()[..3]);
        packed.extend(block);
    }
    PackedChunk::new(raw.len(), packed)
}

fn certificate(claims: &[Claim], chunks: &[Vec<u8>]) -> Vec<u8> {
    let mut bytes = Vec::new();
    format::write_start(&mut bytes, claims).unwrap();
    chunks.iter().for_each(|raw| stored(raw).write(&mut bytes).unwrap());
    format::write_end(&mut bytes, chunks.len() as u64).unwrap();
    bytes
}

/// The claims, and each entry as its bytes.
fn taken_apart(bytes: &[u8]) -> (Vec<Claim>, Vec<Vec<u8>>) {
    let ((mut frames, claims), mut entries) = (Frames::start(bytes).unwrap(), Vec::new());
    while let Some(chunk) = frames.next_chunk().unwrap() {
        let raw = chunk.unpack().unwrap();
        let input = &mut perebor_check::bytes::Reader::new(&raw);
        while !input.rest().is_empty() {
            let mut entry = Vec::new();
            Entry::read(input).unwrap().write(&mut entry);
            entries.push(entry);
        }
    }
    (claims, entries)
}

/// Misere nim in which a move takes one counter. Each heap has an entry, which cites the next.
fn chain(claimed: u16, longest: u16) -> Vec<u8> {
    let setup = Setup::size("nim", claimed.to_string())
        .with(|options| (options.misere, options.max_take) = (true, Some(1)));
    let (rules, _) = setup.open::<Nim>().unwrap();
    let mut raw = Vec::new();
    for heap in 0..=longest {
        let (position, is_won) = (Heaps::single(heap), heap % 2 == 0);
        let proved = Statement { position, goal: Goal(0), verdict: Verdict::from_won(is_won) };
        let mut statement = Vec::new();
        format::write_statement(&rules, &proved, &mut statement);
        let step: &[u8] = match heap {
            0 => &[Step::End as u8],
            _ if is_won => &[Step::Move as u8, 0, Step::Cite as u8],
            _ => &[Step::Strategy as u8, Step::Cite as u8],
        };
        Entry { statement: &statement, step }.write(&mut raw);
    }
    let winner = if claimed.is_multiple_of(2) { Winner::First } else { Winner::Second };
    certificate(&[Claim { setup, outcome: Outcome::Winner(winner) }], &[raw])
}

#[test]
fn a_trimmed_proof_is_smaller_and_depends_only_on_the_entries() {
    let folder = Folder::new();
    folder.run(&format!("{SOLVE} a.cert")).exits(0);
    let (claims, entries) = taken_apart(&fs::read(folder.path("a.cert")).unwrap());
    let chunks = Vec::from_iter(entries.chunks(7).map(<[_]>::concat));
    fs::write(folder.path("b.cert"), certificate(&claims, &[&chunks[..], &chunks].concat()))
        .unwrap();

    let proved = folder.json("verify a.cert")["claims"].clone();
    let report = folder.json("trim a.cert --threads 1");
    assert!(report["bytes"].as_u64() < report["original_bytes"].as_u64(), "{report}");
    assert!(report["inlined_entries"].as_u64() > Some(0), "{report}");
    assert_eq!(folder.json("verify a.cert")["claims"], proved);
    folder.run("trim b.cert --threads 3 --memory 256M").exits(0).prints("trimmed from");
    assert_eq!(fs::read(folder.path("a.cert")).unwrap(), fs::read(folder.path("b.cert")).unwrap());
    assert_eq!(folder.json("trim a.cert")["status"], "unchanged");
    folder.run("explain --certificate a.cert --max-diagrams 2").exits(0);
}

#[test]
fn entries_nest_as_deep_as_the_format_allows_and_unused_ones_go() {
    let folder = Folder::new();
    for (claimed, entries) in [(127, 1), (128, 2), (300, 3)] {
        fs::write(folder.path("c.cert"), chain(claimed, 400)).unwrap();
        let report = folder.json("trim c.cert");
        assert_eq!(report["entries"], entries, "{report}");
        assert_eq!(report["inlined_entries"], claimed + 1 - entries);
        folder.run("verify c.cert").exits(0);
    }
}

#[test]
fn the_version_the_permissions_a_link_and_a_partial_file_are_kept() {
    let folder = Folder::new();
    let mut bytes = chain(9, 20);
    bytes[8] = 2;
    fs::write(folder.path("c.cert"), &bytes).unwrap();
    fs::set_permissions(folder.path("c.cert"), fs::Permissions::from_mode(0o640)).unwrap();
    fs::write(folder.path("c.cert.partial"), "work").unwrap();
    symlink("c.cert", folder.path("link")).unwrap();
    assert_eq!(folder.json("trim link")["status"], "trimmed");
    assert!(folder.path("link").is_symlink());
    assert_eq!(fs::read(folder.path("c.cert")).unwrap()[8], 2);
    assert_eq!(folder.path("c.cert").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(fs::read(folder.path("c.cert.partial")).unwrap(), b"work");
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 3);
}

#[test]
fn a_file_that_cannot_be_trimmed_is_left_as_it_is() {
    let folder = Folder::new();
    let (claims, entries) = taken_apart(&chain(4000, 4000));
    let repeated = certificate(&claims, &vec![entries.concat(); 200]);
    for (bytes, flags, status, cause) in [
        (chain(9, 8), "", "rejected", "REJECTED"),
        (certificate(&claims, &[entries[1..].concat()]), "", "rejected", "REJECTED"),
        (b"text".to_vec(), "", "rejected", "not a perebor certificate"),
        (repeated, "--memory 128M", "untrimmed", "--memory"),
        (chain(4000, 4000), "--max-work 5", "untrimmed", "the check of the trimmed proof"),
    ] {
        fs::write(folder.path("c.cert"), &bytes).unwrap();
        let ran = folder.run(&format!("trim c.cert --json {flags}")).exits(1).complains(cause);
        assert_eq!(ran.json()["status"], status);
        assert!(fs::read(folder.path("c.cert")).unwrap() == bytes);
    }
    folder.run("trim absent . c.cert").exits(2).complains("absent").prints("c.cert: trimmed");
}
