//! What the coordinator of a search asks, what a worker answers, and what the workers share.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::distributed::channels;
use crate::peers::codec::{TypedChannel, words};
use crate::search::{Finding, Question, WinningMove};

/// `None` dismisses the worker.
pub(super) const JOBS: TypedChannel<Option<RemoteJob>> = TypedChannel::new(channels::SEARCH_JOBS);
/// Apart from the jobs, so that a busy worker can look at these alone.
pub(super) const CANCELLATIONS: TypedChannel<NodeId> = TypedChannel::new(channels::CANCELLATIONS);
pub(super) const REPORTS: TypedChannel<Report> = TypedChannel::new(channels::SEARCH_REPORTS);
pub(super) const FACTS: TypedChannel<SharedFacts> = TypedChannel::new(channels::FACTS);

/// Names a node of the coordinator's tree, and the job for it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct NodeId(pub(super) u64);

#[derive(Serialize, Deserialize)]
pub(super) struct RemoteJob {
    pub(super) id: NodeId,
    pub(super) question: Question,
    /// In nodes for each thread.
    pub(super) budget: u64,
    /// What a node has cost so far, over all ranks.
    pub(super) node_time: Duration,
    /// Entries for what the coordinator knows of the parts.
    #[serde(with = "words")]
    pub(super) facts: Vec<u64>,
    /// The last counts most.
    pub(super) winning_moves: Vec<WinningMove>,
}

/// The work of all the threads of a rank on one job.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Attempt {
    /// `None` if the job was cancelled, or the run stopped.
    pub(super) finding: Option<Finding>,
    /// Entries for what the worker knows of the parts.
    #[serde(with = "words")]
    pub(super) facts: Vec<u64>,
    pub(super) nodes: u64,
    pub(super) cpu_time: Duration,
}

/// A worker begins with `Ready`, makes one attempt at each job, and ends with `Left`.
#[derive(Serialize, Deserialize)]
pub(super) enum Report {
    Ready { threads: u64 },
    Attempt(NodeId, Attempt),
    Left,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SharedFacts {
    /// A batch may arrive after its search has ended and another has begun.
    pub(super) key_space: String,
    #[serde(with = "words")]
    pub(super) entries: Vec<u64>,
}
