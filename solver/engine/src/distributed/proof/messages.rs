//! The messages between the coordinator of a proof, on rank 0, and the workers on all ranks.

use perebor_check::format::PackedChunk;
use serde::{Deserialize, Serialize};

use crate::distributed::channels;
use crate::peers::codec::TypedChannel;

pub(super) const INSTRUCTIONS: TypedChannel<Instruction> =
    TypedChannel::new(channels::PROOF_INSTRUCTIONS);
pub(super) const REPORTS: TypedChannel<Report> = TypedChannel::new(channels::PROOF_REPORTS);
/// Rank 0 has written a worker's chunk to the certificate.
pub(super) const RECEIPTS: TypedChannel<()> = TypedChannel::new(channels::RECEIPTS);

/// From the coordinator. Whatever one of these says is proved lies in the certificate already, and
/// so before any chunk that the worker sends afterwards.
#[derive(Serialize, Deserialize)]
pub(super) enum Instruction {
    /// A chunk from an earlier attempt, to be answered with [`Report::Ready`].
    Kept(#[serde(with = "chunk")] PackedChunk),
    /// Another worker's chunk. Reading it saves proving the same again.
    Relayed(#[serde(with = "chunk")] PackedChunk),
    Prove {
        statements: Vec<Vec<u8>>,
        given: Vec<Vec<u8>>,
    },
    /// Others are idle: stop, and say what is left.
    Yield,
    Dismiss,
}

/// From a worker.
#[derive(Serialize, Deserialize)]
pub(super) enum Report {
    Ready,
    Chunk(#[serde(with = "chunk")] PackedChunk),
    /// The end of a job, after its chunks. `premises` are what its first unproved statement rests
    /// on.
    Ended {
        proved: Vec<bool>,
        premises: Vec<Vec<u8>>,
    },
    Failed(String),
    Left,
}

/// The checker, which owns the type, does without serde.
mod chunk {
    use perebor_check::format::PackedChunk;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use serde_bytes::{ByteBuf, Bytes};

    pub(super) fn serialize<S: Serializer>(chunk: &PackedChunk, out: S) -> Result<S::Ok, S::Error> {
        (chunk.raw_len(), Bytes::new(chunk.packed())).serialize(out)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(
        input: D,
    ) -> Result<PackedChunk, D::Error> {
        let (raw_len, packed) = <(usize, ByteBuf)>::deserialize(input)?;
        Ok(PackedChunk::new(raw_len, packed.into_vec()))
    }
}
