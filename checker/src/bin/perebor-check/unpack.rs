//! Takes the container off a certificate, for the verified checker in `checker/lean`.
//!
//! ```text
//! stream = V  H  [R  D]  C ...  E
//! record = kind: byte  length: u32  payload
//! ```
//!
//! `V` is the version as a u32, `H` the header, `R` the rule file, `D` its digest and `C` a chunk.
//! The empty `E` comes only if the whole container is well formed.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;

use perebor_check::format::{Frames, MAGIC, MAX_HEADER_BYTES};
use perebor_check::{Error, Place, Rejection};

const VERSION_AT: usize = MAGIC.len();
const HEADER_LENGTH_AT: usize = VERSION_AT + 5;
const HEADER_AT: usize = HEADER_LENGTH_AT + 12;

pub(crate) enum Failure {
    Certificate(Error),
    Output(io::Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Certificate(error)
    }
}

pub(crate) fn unpack(path: &Path, out: &mut impl Write) -> Result<(), Failure> {
    let mut file = BufReader::new(File::open(path).map_err(Error::Read)?);
    // The header goes out as it came in, so that the other checker reads the claims for itself.
    let mut start = Vec::new();
    let most = (HEADER_AT + MAX_HEADER_BYTES) as u64;
    file.by_ref().take(most).read_to_end(&mut start).map_err(Error::Read)?;
    let (mut frames, claims) = Frames::start(start.as_slice().chain(file))?;
    let word = |at: usize| [start[at], start[at + 1], start[at + 2], start[at + 3]];
    record(out, b'V', &word(VERSION_AT))?;
    let length = u32::from_le_bytes(word(HEADER_LENGTH_AT)) as usize;
    record(out, b'H', &start[HEADER_AT..][..length])?;
    if let Some(rules) = &claims[0].setup.options.rule_file {
        record(out, b'R', rules.text().as_bytes())?;
        record(out, b'D', rules.short_digest().as_bytes())?;
    }
    while let Some(chunk) = frames.next_chunk()? {
        let place = Place::Chunk(frames.chunks() - 1);
        let raw = chunk
            .unpack()
            .map_err(|fault| Error::Rejected(Rejection { place, reason: fault.into() }))?;
        record(out, b'C', &raw)?;
    }
    record(out, b'E', &[])?;
    out.flush().map_err(Failure::Output)
}

/// The container allows no payload of more than 2^26 bytes.
fn record(out: &mut impl Write, kind: u8, payload: &[u8]) -> Result<(), Failure> {
    [&[kind][..], &(payload.len() as u32).to_le_bytes(), payload]
        .into_iter()
        .try_for_each(|bytes| out.write_all(bytes))
        .map_err(Failure::Output)
}
