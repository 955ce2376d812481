//! The names of blobs, and the envelope around each.
//!
//! ```text
//! retro/b/ ID ... SHARD    blocks of a tablebase
//! retro/s/ ID ...          scratch: keys on their way to a layer, and the last checkpoint
//! retro/t/ ID              the manifest of a finished tablebase
//!
//! blob = body, packing:8, CRC-32 of the name and all before:32
//! ```
//!
//! Blobs sort before those that vouch for them, so a copy in order of name may be cut short.

use std::cell::RefCell;

use perebor_game::key::hash;
use zstd::bulk::{Compressor, Decompressor};

use super::varint::Reader;
use crate::storage::{Storage, StorageError};

/// What the name of every blob of retrograde analysis starts with.
pub const PREFIX: &[u8] = b"retro/";
pub(super) const BLOCKS: &[u8] = b"retro/b/";
pub(super) const SCRATCH: &[u8] = b"retro/s/";
pub(super) const MANIFESTS: &[u8] = b"retro/t/";

pub(super) const TRAILER_BYTES: usize = 5;
const PLAIN: u8 = 0;
const ZSTD: u8 = 1;
/// Shorter payloads gain nothing from compression.
const LEAST_TO_PACK: usize = 128;
/// Far above any block that is written.
const MOST_UNPACKED: u64 = 256 << 20;

thread_local! {
    // A context costs more to make than a small block does to pack.
    static COMPRESSOR: RefCell<Compressor<'static>> =
        RefCell::new(Compressor::new(1).expect("1 is a level of zstd"));
    static DECOMPRESSOR: RefCell<Decompressor<'static>> = RefCell::default();
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Scheme {
    Dense = b'D',
    Layered = b'L',
}

/// Names one tablebase, by its scheme and a 128-bit digest of all that decides its contents.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct TablebaseId {
    pub scheme: Scheme,
    digest: [u64; 2],
}

impl TablebaseId {
    pub fn new(scheme: Scheme) -> Self {
        Self { scheme, digest: [0; 2] }
    }

    /// Adds to the digest. The order of the calls does not matter.
    pub fn include(&mut self, tag: u32, words: &[u64]) {
        let mut input = [&[0, tag.into(), words.len() as u64], words].concat();
        for half in &mut self.digest {
            *half = half.wrapping_add(hash(&input));
            input[0] = u64::MAX;
        }
    }

    pub fn of_manifest(name: &[u8]) -> Option<Self> {
        Self::from_bytes(name.strip_prefix(MANIFESTS)?)
    }

    pub fn of_checkpoint(name: &[u8]) -> Option<Self> {
        Self::from_bytes(name.strip_prefix(SCRATCH)?.strip_suffix(b"s")?)
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (&letter, digest) = bytes.split_first()?;
        let scheme = [Scheme::Dense, Scheme::Layered].into_iter().find(|&m| m as u8 == letter)?;
        let ([first, second], []) = digest.as_chunks() else { return None };
        Some(Self { scheme, digest: [*first, *second].map(u64::from_be_bytes) })
    }

    pub fn name(self, area: &[u8], fields: &[&[u8]]) -> Vec<u8> {
        let [first, second] = self.digest.map(u64::to_be_bytes);
        let mut name = Vec::with_capacity(48);
        for field in [area, &[self.scheme as u8], &first, &second].iter().chain(fields) {
            name.extend_from_slice(field);
        }
        name
    }

    pub fn checkpoint(self) -> Vec<u8> {
        self.name(SCRATCH, &[b"s"])
    }

    pub fn manifest(self) -> Vec<u8> {
        self.name(MANIFESTS, &[])
    }
}

pub(super) fn damaged(name: &[u8], fault: &str) -> StorageError {
    let (area, rest) = name.split_at(BLOCKS.len().min(name.len()));
    let rest: String = rest.iter().map(|byte| format!("{byte:02x}")).collect();
    StorageError::Damaged(format!("the blob {}{rest} {fault}", area.escape_ascii()))
}

fn checksum(name: &[u8], body: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(name);
    hasher.update(body);
    hasher.finalize().to_le_bytes()
}

fn seal(name: &[u8], body: &mut Vec<u8>, packing: u8) {
    body.push(packing);
    body.extend(checksum(name, body));
}

/// Stores a payload, compressed if that helps, and returns the bytes that it takes.
pub(super) fn write(
    storage: &dyn Storage,
    name: &[u8],
    payload: Vec<u8>,
) -> Result<usize, StorageError> {
    let packed = (payload.len() >= LEAST_TO_PACK)
        .then(|| COMPRESSOR.with_borrow_mut(|compressor| compressor.compress(&payload).ok()))
        .flatten()
        .filter(|packed| packed.len() < payload.len());
    let (mut blob, packing) = packed.map_or((payload, PLAIN), |packed| (packed, ZSTD));
    seal(name, &mut blob, packing);
    storage.put(name, &blob)?;
    Ok(blob.len())
}

/// Stores a payload as it is, and hands it back.
pub(super) fn write_plain(
    storage: &dyn Storage,
    name: &[u8],
    mut payload: Vec<u8>,
) -> Result<Vec<u8>, StorageError> {
    seal(name, &mut payload, PLAIN);
    storage.put(name, &payload)?;
    payload.truncate(payload.len() - TRAILER_BYTES);
    Ok(payload)
}

fn fails_checksum(name: &[u8], blob: &[u8]) -> bool {
    blob.split_last_chunk().is_none_or(|(body, sum)| checksum(name, body) != *sum)
}

/// Whether a blob has a retrograde name, and is not as it was written.
pub fn is_malformed(name: &[u8], blob: &[u8]) -> bool {
    name.starts_with(PREFIX) && fails_checksum(name, blob)
}

/// The payload of a blob.
pub(super) fn open(name: &[u8], mut blob: Vec<u8>) -> Result<Vec<u8>, StorageError> {
    if fails_checksum(name, &blob) {
        return Err(damaged(name, "fails its checksum"));
    }
    blob.truncate(blob.len() - 4);
    let payload = match blob.pop() {
        Some(PLAIN) => Some(blob),
        Some(ZSTD) => unpack(&blob),
        _ => None,
    };
    payload.ok_or_else(|| damaged(name, "cannot be unpacked"))
}

fn unpack(packed: &[u8]) -> Option<Vec<u8>> {
    let length = zstd::zstd_safe::get_frame_content_size(packed).ok()??;
    let length = (length <= MOST_UNPACKED).then_some(length as usize)?;
    DECOMPRESSOR.with_borrow_mut(|decompressor| decompressor.decompress(packed, length).ok())
}

pub(super) fn read(storage: &dyn Storage, name: &[u8]) -> Result<Option<Vec<u8>>, StorageError> {
    storage.get(name)?.map(|blob| open(name, blob)).transpose()
}

pub(super) fn parse<T>(
    name: &[u8],
    payload: &[u8],
    read: impl FnOnce(&mut Reader) -> Option<T>,
) -> Result<T, StorageError> {
    Reader::parse(payload, read).ok_or_else(|| damaged(name, "is malformed"))
}

/// Reads and parses a blob, if it is there.
pub(super) fn load<T>(
    storage: &dyn Storage,
    name: &[u8],
    read_payload: impl FnOnce(&mut Reader) -> Option<T>,
) -> Result<Option<T>, StorageError> {
    read(storage, name)?.map(|payload| parse(name, &payload, read_payload)).transpose()
}

pub(super) fn missing(name: &[u8]) -> StorageError {
    damaged(name, "is missing")
}
