//! The container: frames with a checksum each.
//!
//! ```text
//! | kind: 1 | raw length: 4 | packed length: 4 | CRC-32: 4 | payload: packed length |
//! ```
//!
//! Integers are little-endian. The checksum covers the kind, both lengths and the payload.

use std::io::{self, Read, Write};

use ruzstd::decoding::StreamingDecoder;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use super::claims::{has_rules_frame, least_version, read_claims, write_claims};
use super::{MAGIC, MAX_CHUNK_BYTES, MAX_EXPANSION, MAX_HEADER_BYTES, MAX_WINDOW_LOG, VERSION};
use crate::{Claim, Error, Fault, Place, Reason, RuleFile};

const HEADER: u8 = b'H';
const RULES: u8 = b'R';
const CHUNK: u8 = b'C';
const END: u8 = b'E';
const END_BYTES: usize = size_of::<u64>();

/// Writes everything that comes before the first chunk. The claims must agree in their rule file.
pub fn write_start(out: &mut dyn Write, claims: &[Claim]) -> io::Result<()> {
    let rule_file = claims.first().and_then(|main| main.setup.options.rule_file.as_ref());
    if claims.iter().any(|claim| claim.setup.options.rule_file.as_ref() != rule_file) {
        return Err(io::Error::other("the claims differ in their rule file"));
    }
    let rules = rule_file.map(|file| file.text().as_bytes());
    if rules.is_some_and(|text| text.len() > RuleFile::MAX_BYTES) {
        return Err(io::Error::other("the rule file is too long for a certificate"));
    }
    out.write_all(&MAGIC)?;
    out.write_all(&least_version(claims).to_le_bytes())?;
    let payload = write_claims(claims);
    write_frame(out, HEADER, payload.len(), &payload)?;
    let Some(text) = rules else { return Ok(()) };
    let padded = PackedChunk::new(text.len(), compress_to_vec(text, CompressionLevel::Fastest));
    write_frame(out, RULES, text.len(), padded.packed())
}

/// Writes the frame that closes a certificate of so many chunks.
pub fn write_end(out: &mut dyn Write, chunks: u64) -> io::Result<()> {
    write_frame(out, END, END_BYTES, &chunks.to_le_bytes())
}

fn write_frame(out: &mut dyn Write, kind: u8, raw_len: usize, payload: &[u8]) -> io::Result<()> {
    let mut head = vec![kind];
    for length in [raw_len, payload.len()] {
        head.extend(u32::try_from(length).map_err(io::Error::other)?.to_le_bytes());
    }
    head.extend(checksum(&head, payload).to_le_bytes());
    out.write_all(&head)?;
    out.write_all(payload)
}

fn checksum(head: &[u8], payload: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(head);
    hasher.update(payload);
    hasher.finalize()
}

/// A chunk as it is stored: one zstd frame, and then any number of zeros.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PackedChunk {
    raw_len: usize,
    packed: Vec<u8>,
}

impl PackedChunk {
    /// Wraps the zstd frame of `raw_len` bytes, with as many zeros as [`MAX_EXPANSION`] asks for.
    pub fn new(raw_len: usize, mut packed: Vec<u8>) -> Self {
        packed.resize(packed.len().max(raw_len.div_ceil(MAX_EXPANSION)), 0);
        Self { raw_len, packed }
    }

    /// The length that the chunk should unpack to.
    pub fn raw_len(&self) -> usize {
        self.raw_len
    }

    pub fn packed(&self) -> &[u8] {
        &self.packed
    }

    /// Writes the chunk's frame.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        write_frame(out, CHUNK, self.raw_len, &self.packed)
    }

    /// The entries, as bytes. Unpacking stops as soon as it passes the stated length.
    pub fn unpack(&self) -> Result<Vec<u8>, Fault> {
        self.unpack_up_to(MAX_CHUNK_BYTES)
    }

    fn unpack_up_to(&self, most: usize) -> Result<Vec<u8>, Fault> {
        const BAD: Fault = Fault::Malformed("a chunk does not unpack to its stated length");
        let mut source = self.packed.as_slice();
        let mut raw = Vec::new();
        StreamingDecoder::new_with_max_window_size(&mut source, 1 << MAX_WINDOW_LOG)
            .map_err(|_| Fault::Malformed("a chunk is not a zstd frame with a small window"))?
            .take(self.raw_len.min(most) as u64 + 1)
            .read_to_end(&mut raw)
            .map_err(|_| BAD)?;
        if raw.len() != self.raw_len || source.iter().any(|&byte| byte != 0) {
            return Err(BAD);
        }
        Ok(raw)
    }
}

/// The part of a frame before its payload.
struct Head {
    kind: u8,
    raw_len: usize,
    packed_len: usize,
    bytes: Vec<u8>,
}

impl Head {
    /// Whether this begins a compressed frame of the kind, which unpacks to at most `most` bytes.
    fn is_packed(&self, kind: u8, most: usize) -> bool {
        // Data that does not compress grows a little.
        self.kind == kind
            && self.raw_len <= most
            && self.packed_len <= most + most / 16
            && self.raw_len.div_ceil(MAX_EXPANSION) <= self.packed_len
    }
}

/// Reads the frames of a certificate in order, and checks all that the container promises.
pub struct Frames<'a> {
    input: Box<dyn Read + Send + 'a>,
    offset: u64,
    chunks: u64,
    frame_limit: usize,
    ended: bool,
}

impl<'a> Frames<'a> {
    /// Reads up to the first chunk.
    pub fn start(input: impl Read + Send + 'a) -> Result<(Self, Vec<Claim>), Error> {
        let input = Box::new(input);
        let mut frames =
            Self { input, offset: 0, chunks: 0, frame_limit: usize::MAX, ended: false };
        let claims = frames.header()?;
        Ok((frames, claims))
    }

    /// How many bytes have been read.
    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// How many chunks have been read.
    pub fn chunks(&self) -> u64 {
        self.chunks
    }

    /// Makes a chunk whose two lengths add up to more than `bytes` an [`Error::Memory`].
    pub(crate) fn limit_frames(&mut self, bytes: usize) {
        self.frame_limit = bytes;
    }

    /// The next chunk, or `None` after a correct end frame with nothing behind it.
    pub fn next_chunk(&mut self) -> Result<Option<PackedChunk>, Error> {
        if self.ended {
            return Ok(None);
        }
        let place = Place::Chunk(self.chunks);
        let head = self.head(place)?;
        let Head { kind, raw_len, packed_len, .. } = head;
        if kind == END && raw_len == END_BYTES && packed_len == END_BYTES {
            return self.end(&head).map(|()| None);
        }
        if !head.is_packed(CHUNK, MAX_CHUNK_BYTES) {
            return Err(place.reject(Reason::BadFrame));
        }
        if raw_len + packed_len > self.frame_limit {
            return Err(Error::Memory { chunk: self.chunks });
        }
        let packed = self.payload(&head, place)?;
        self.chunks += 1;
        Ok(Some(PackedChunk { raw_len, packed }))
    }

    fn header(&mut self) -> Result<Vec<Claim>, Error> {
        let place = Place::Header;
        if self.up_to(MAGIC.len())? != MAGIC {
            return Err(place.reject(Reason::NotACertificate));
        }
        let version = word(&self.exactly(4, place)?);
        if !(1..=VERSION).contains(&version) {
            return Err(place.reject(Reason::Version(version)));
        }
        let head = self.head(place)?;
        if head.kind != HEADER || head.raw_len != head.packed_len || head.raw_len > MAX_HEADER_BYTES
        {
            return Err(place.reject(Reason::BadFrame));
        }
        let claims = read_claims(&self.payload(&head, place)?, version);
        let mut claims = claims.map_err(|fault| place.reject(fault))?;
        if has_rules_frame(version, &claims[0]) {
            let file = self.rule_file()?;
            claims.iter_mut().for_each(|claim| claim.setup.options.rule_file = Some(file.clone()));
        }
        Ok(claims)
    }

    fn rule_file(&mut self) -> Result<RuleFile, Error> {
        const BAD: Fault = Fault::Malformed("the rule file does not unpack to UTF-8 of its length");
        let place = Place::Header;
        let head = self.head(place)?;
        if !head.is_packed(RULES, RuleFile::MAX_BYTES) {
            return Err(place.reject(Reason::BadFrame));
        }
        let frame = PackedChunk { raw_len: head.raw_len, packed: self.payload(&head, place)? };
        let raw = frame.unpack_up_to(RuleFile::MAX_BYTES).ok();
        let text = raw.and_then(|raw| String::from_utf8(raw).ok());
        text.map(RuleFile::new).ok_or_else(|| place.reject(BAD))
    }

    fn end(&mut self, head: &Head) -> Result<(), Error> {
        if self.payload(head, Place::End)? != self.chunks.to_le_bytes() {
            return Err(Place::End.reject(Reason::ChunkCount));
        }
        if !self.up_to(1)?.is_empty() {
            return Err(Place::End.reject(Reason::TrailingBytes));
        }
        self.ended = true;
        Ok(())
    }

    fn head(&mut self, place: Place) -> Result<Head, Error> {
        let bytes = self.exactly(13, place)?;
        let (raw_len, packed_len) = (word(&bytes[1..]) as usize, word(&bytes[5..]) as usize);
        Ok(Head { kind: bytes[0], raw_len, packed_len, bytes })
    }

    fn payload(&mut self, head: &Head, place: Place) -> Result<Vec<u8>, Error> {
        let payload = self.exactly(head.packed_len, place)?;
        let (covered, stated) = head.bytes.split_at(9);
        if checksum(covered, &payload) != word(stated) {
            return Err(place.reject(Reason::Checksum));
        }
        Ok(payload)
    }

    fn exactly(&mut self, count: usize, place: Place) -> Result<Vec<u8>, Error> {
        let bytes = self.up_to(count)?;
        if bytes.len() < count { Err(place.reject(Reason::Unfinished)) } else { Ok(bytes) }
    }

    /// The buffer grows with the bytes that arrive, not with the count that the file states.
    fn up_to(&mut self, count: usize) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        self.input.by_ref().take(count as u64).read_to_end(&mut bytes).map_err(Error::Read)?;
        self.offset += bytes.len() as u64;
        Ok(bytes)
    }
}

fn word(bytes: &[u8]) -> u32 {
    u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]])
}
