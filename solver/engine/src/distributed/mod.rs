//! Search and proof writing on several ranks.
//!
//! Rank 0 coordinates, on a thread of its own, and every rank works, rank 0 included. The
//! coordinators know no game: questions are keys, and statements are bytes.

mod channels;
mod command;
pub(crate) mod proof;
mod remote_stores;
pub(crate) mod search;

use std::time::Duration;

pub(crate) use command::{Command, PackedClaims};
pub use remote_stores::RemoteStores;
use rustix::time::{ClockId, clock_gettime};

use crate::peers::PeerError;
use crate::proof::ProofError;
use crate::search::STACK_BYTES;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DistributedError {
    #[error(transparent)]
    Peer(#[from] PeerError),
    #[error(transparent)]
    Proof(#[from] ProofError),
    #[error("on rank {rank}, {reason}")]
    Elsewhere { rank: usize, reason: String },
}

/// Runs a coordinator on a new thread while this one works.
fn beside<C: Send, W>(coordinate: impl FnOnce() -> C + Send, work: impl FnOnce() -> W) -> (C, W) {
    std::thread::scope(|scope| {
        let builder =
            std::thread::Builder::new().name("coordinator".to_owned()).stack_size(STACK_BYTES);
        let coordinator =
            builder.spawn_scoped(scope, coordinate).expect("a thread for the coordinator");
        let worked = work();
        (coordinator.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), worked)
    })
}

/// Budgets go by processor time, so that ranks that share cores act as they would on their own.
fn thread_time() -> Duration {
    Duration::try_from(clock_gettime(ClockId::ThreadCPUTime)).unwrap_or_default()
}
