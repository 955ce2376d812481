//! The messages between the editor of a certificate, on rank 0, and the scribes on all ranks.

use perebor_check::Fault;
use perebor_check::bytes::Reader;
use perebor_check::format::PackedChunk;

use super::letter::{Letter, UNKNOWN_KIND, read_list};

/// From the editor. Whatever one of these says is proved lies in the certificate already, and so
/// before any chunk that the scribe sends afterwards.
pub(super) enum Brief {
    /// A chunk from an earlier attempt, to be answered with [`Dispatch::Ready`].
    Kept(PackedChunk),
    /// Another scribe's chunk. Reading it saves proving the same again.
    Relayed(PackedChunk),
    Prove {
        statements: Vec<Vec<u8>>,
        given: Vec<Vec<u8>>,
    },
    /// Others are idle: stop, and say what is left.
    Yield,
    Dismiss,
}

/// From a scribe.
pub(super) enum Dispatch {
    Ready,
    Chunk(PackedChunk),
    /// The end of a job, after its chunks. `premises` are what its first unproved statement rests on.
    Ended {
        proved: Vec<bool>,
        premises: Vec<Vec<u8>>,
    },
    Failed(String),
    Left,
}

fn with_chunk(letter: Letter, chunk: &PackedChunk) -> Letter {
    letter.number(chunk.raw_len() as u64).bytes(chunk.packed())
}

fn read_chunk(input: &mut Reader) -> Result<PackedChunk, Fault> {
    Ok(PackedChunk::new(input.number()? as usize, input.block()?.to_vec()))
}

impl Brief {
    pub(super) fn write(&self) -> Letter {
        match self {
            Self::Kept(chunk) => with_chunk(Letter::of(0), chunk),
            Self::Relayed(chunk) => with_chunk(Letter::of(1), chunk),
            Self::Prove { statements, given } => Letter::of(2).list(statements).list(given),
            Self::Yield => Letter::of(3),
            Self::Dismiss => Letter::of(4),
        }
    }

    pub(super) fn read(input: &mut Reader) -> Result<Self, Fault> {
        Ok(match input.number()? {
            0 => Self::Kept(read_chunk(input)?),
            1 => Self::Relayed(read_chunk(input)?),
            2 => Self::Prove { statements: read_list(input)?, given: read_list(input)? },
            3 => Self::Yield,
            4 => Self::Dismiss,
            _ => return Err(UNKNOWN_KIND),
        })
    }
}

impl Dispatch {
    pub(super) fn write(&self) -> Letter {
        match self {
            Self::Ready => Letter::of(0),
            Self::Chunk(chunk) => with_chunk(Letter::of(1), chunk),
            Self::Ended { proved, premises } => {
                let flags: Vec<u8> = proved.iter().map(|&is_proved| is_proved.into()).collect();
                Letter::of(2).bytes(&flags).list(premises)
            }
            Self::Failed(reason) => Letter::of(3).bytes(reason.as_bytes()),
            Self::Left => Letter::of(4),
        }
    }

    pub(super) fn read(input: &mut Reader) -> Result<Self, Fault> {
        Ok(match input.number()? {
            0 => Self::Ready,
            1 => Self::Chunk(read_chunk(input)?),
            2 => Self::Ended {
                proved: input.block()?.iter().map(|&flag| flag == 1).collect(),
                premises: read_list(input)?,
            },
            3 => Self::Failed(String::from_utf8_lossy(input.block()?).into_owned()),
            4 => Self::Left,
            _ => return Err(UNKNOWN_KIND),
        })
    }
}
