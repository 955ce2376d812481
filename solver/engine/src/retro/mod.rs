//! Retrograde analysis: the value of every position that can be reached from a root.
//!
//! The tablebases are made in a [`Storage`] and stay there. On several ranks, each calls [`solve`]
//! with the same game and root, and with a storage of its own.

mod blob;
mod cache;
mod dense;
mod layered;
mod lockstep;
mod parts;
mod plan;
mod tablebases;
mod transfer;
mod varint;

pub use blob::{PREFIX, is_malformed};
use parts::Parts;
pub(crate) use parts::open_parts;
use perebor_game::{Gain, Game, Value};
pub use tablebases::Tablebases;
pub use transfer::{adopt_checkpoints, merge};
pub(crate) use transfer::{
    is_checkpoint, read_payload, read_sealed, supersedes, vouches_for_others,
};

use crate::peers::{PeerError, Peers};
use crate::storage::{Storage, StorageError};
use crate::{Control, Resources};

type Result<T, E = RetroError> = std::result::Result<T, E>;

/// Why retrograde analysis gave no answer.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RetroError {
    /// The work is saved, and the same call goes on from it.
    #[error("the run was stopped")]
    Stopped,
    #[error(transparent)]
    Storage(#[from] StorageError),
    /// The bytes are those of one rank.
    #[error(
        "the retrograde table will not fit the disk: it needs at least {} more, and {} is free",
        size(*needed),
        size(*free)
    )]
    Disk { needed: u64, free: u64 },
    #[error("retrograde analysis cannot take this game: {0}")]
    Unfit(&'static str),
    #[error("cannot start the threads: {0}")]
    Threads(String),
    #[error(transparent)]
    Peer(#[from] PeerError),
    #[error("rank {rank} failed: {reason}")]
    Elsewhere { rank: usize, reason: String },
}

fn size(bytes: u64) -> String {
    let unit = bytes.max(1).ilog(1024);
    let name = ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"][unit as usize];
    format!("{:.1} {name}", bytes as f64 / 1024f64.powi(unit as i32))
}

/// What [`solve`] found. It is the same on every rank.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solved {
    pub value: Value,
    /// The canonical positions in the root's layered tablebase, and the subsets in its dense ones.
    pub positions: u64,
    /// The value of each child of the root and the gain of its move, as [`Game::children`] orders
    /// them.
    pub children: Vec<(Value, Gain)>,
    /// Whether some saved work was in none of the stores, and was done again.
    pub recomputed: bool,
    pub spread: Spread,
}

/// How the work was spread over the ranks.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spread {
    /// The positions in each shard.
    pub shards: Vec<u64>,
    /// The positions on each rank.
    pub ranks: Vec<u64>,
    /// The messages between ranks in this call.
    pub messages: u64,
    pub message_bytes: u64,
    pub largest_message: u64,
}

/// Solves a root, going on from whatever the storages hold. Collective.
///
/// The positions that this rank expands are counted in `control`. For a root that is finished
/// there are none.
pub fn solve<G: Game>(
    game: &G,
    root: &G::Position,
    storage: &dyn Storage,
    peers: &dyn Peers,
    resources: &Resources,
    control: &Control,
) -> Result<Solved, RetroError> {
    plan::run(&Parts::new(game, root, control), storage, peers, resources, control)
}
