//! A certificate taken apart, so that a test can change any piece and have correct checksums.

use perebor_check::bytes::Reader;
use perebor_check::format::{self, Entry, Frames, PackedChunk};
use perebor_check::{Certificate, Claim, Error, Limits, NO_PROGRESS, Reason, Rejection, Verified};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use sha2::{Digest, Sha256};

use crate::cases;

pub const LIMITS: Limits = Limits { threads: 1, memory: 256 << 20 };

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct OwnedEntry {
    pub statement: Vec<u8>,
    pub step: Vec<u8>,
}

#[derive(Debug, Clone)]
pub struct Proof {
    pub claims: Vec<Claim>,
    pub chunks: Vec<Vec<OwnedEntry>>,
}

impl Proof {
    pub fn read(bytes: &[u8]) -> Self {
        let ((mut frames, claims), mut chunks) = (Frames::start(bytes).unwrap(), Vec::new());
        while let Some(chunk) = frames.next_chunk().unwrap() {
            let raw = chunk.unpack().unwrap();
            let (input, mut entries) = (&mut Reader::new(&raw), Vec::new());
            while !input.rest().is_empty() {
                let Entry { statement, step } = Entry::read(input).unwrap();
                entries.push(OwnedEntry { statement: statement.to_vec(), step: step.to_vec() });
            }
            chunks.push(entries);
        }
        Self { claims, chunks }
    }

    pub fn entries(&mut self) -> impl DoubleEndedIterator<Item = &mut OwnedEntry> {
        self.chunks.iter_mut().flatten()
    }

    pub fn raw_chunks(&self) -> Vec<Vec<u8>> {
        let raw = |entries: &Vec<OwnedEntry>| {
            let mut raw = Vec::new();
            entries.iter().for_each(|OwnedEntry { statement, step }| {
                Entry { statement, step }.write(&mut raw)
            });
            raw
        };
        self.chunks.iter().map(raw).collect()
    }

    pub fn packed_chunks(&self) -> Vec<PackedChunk> {
        self.raw_chunks().iter().map(|raw| pack(raw)).collect()
    }

    pub fn bytes(&self) -> Vec<u8> {
        file(&self.claims, &self.packed_chunks())
    }

    #[must_use]
    pub fn changed(&self, change: impl FnOnce(&mut Self)) -> Self {
        let mut changed = self.clone();
        change(&mut changed);
        changed
    }

    #[track_caller]
    pub fn assert_accepted(&self) {
        assert_eq!(verify(&self.bytes(), LIMITS).unwrap().claims, self.claims);
    }

    #[track_caller]
    pub fn reason(&self) -> Reason {
        rejection(&self.bytes(), LIMITS).reason
    }
}

pub fn pack(raw: &[u8]) -> PackedChunk {
    PackedChunk::new(raw.len(), compress_to_vec(raw, CompressionLevel::Uncompressed))
}

pub fn file(claims: &[Claim], chunks: &[PackedChunk]) -> Vec<u8> {
    let mut bytes = Vec::new();
    format::write_start(&mut bytes, claims).unwrap();
    chunks.iter().for_each(|chunk| chunk.write(&mut bytes).unwrap());
    format::write_end(&mut bytes, chunks.len() as u64).unwrap();
    bytes
}

pub fn verify(bytes: &[u8], limits: Limits) -> Result<Verified, Error> {
    cases::keep(&format!("{:.16x}.cert", Sha256::digest(bytes)), bytes);
    Certificate::read(bytes)?.verify_built_in(&limits, NO_PROGRESS)
}

#[track_caller]
pub fn rejection(bytes: &[u8], limits: Limits) -> Rejection {
    match verify(bytes, limits) {
        Err(Error::Rejected(rejection)) => rejection,
        other => panic!("not rejected: {other:?}"),
    }
}
