//! Search and proof writing on several ranks.
//!
//! Rank 0 coordinates, on a thread of its own, and every rank works, rank 0 included. The
//! coordinators know no game: questions are keys, and statements are bytes.

mod agenda;
mod coordinator;
mod editor;
mod gossip;
mod job;
mod letter;
mod odds;
mod order;
mod passage;
mod pool;
mod prover;
mod question;
mod scribe;
mod tree;
mod worker;

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use coordinator::{Clerk, Coordinator};
use gossip::Gossip;
pub(crate) use job::{Finding, Moves};
pub use letter::{FIRST_FREE_CHANNEL, wait};
pub(crate) use order::Order;
use perebor_check::Scoring;
use perebor_game::{Known, key};
pub use pool::with_pool;
pub(crate) use prover::{GameProver, Prover};
pub(crate) use question::{Lesson, Question};
use tree::{Precedence, Tree};
pub(crate) use worker::Hand;

use crate::peers::{PeerError, Peers};
use crate::proof::{ProofError, Written};
use crate::search::{Link, Method, STACK_BYTES};
use crate::table::{Facts, Journal};
use crate::{Control, Resources};

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SpreadError {
    #[error(transparent)]
    Peer(#[from] PeerError),
    #[error(transparent)]
    Proof(#[from] ProofError),
    #[error("on rank {rank}, {reason}")]
    Elsewhere { rank: usize, reason: String },
}

/// What the coordinators of a session have done.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effort {
    pub jobs: u64,
    /// Those that were cancelled because they no longer mattered.
    pub recalled_jobs: u64,
    pub proof_jobs: u64,
    /// The processor time that coordinating the search took.
    pub coordinator_time: Duration,
    /// The time of the search, summed over the ranks.
    pub rank_time: Duration,
    /// The part of that in which a rank had no job.
    pub idle_time: Duration,
}

/// Lends the threads of this rank, joined to the other ranks by a link.
pub(crate) type LendHand<'a> = &'a dyn Fn(&dyn Link, &mut dyn FnMut(&mut dyn Hand));

/// One rank, and what it works with.
pub(crate) struct Rank<'a> {
    pub(crate) peers: &'a dyn Peers,
    pub(crate) facts: &'a Facts,
    pub(crate) journal: Option<&'a Journal>,
    pub(crate) control: &'a Control,
    pub(crate) key_space: String,
    pub(crate) scoring: Scoring,
    pub(crate) method: Method,
    /// The memory is what is left for writing a proof.
    pub(crate) resources: Resources,
}

impl Rank<'_> {
    /// On rank 0, answers a question with the others' [help](Self::help_search). `None` after a stop.
    pub(crate) fn lead_search(
        &self,
        question: Question,
        lend: LendHand,
        effort: &mut Effort,
    ) -> Result<Option<bool>, PeerError> {
        let gossip = self.gossip();
        let clerk = Clerk { rank: self, pen: self.journal.map(Journal::pen), gossip: &gossip };
        let precedence = if self.method == Method::DepthFirst {
            Precedence::Fixed
        } else {
            Precedence::Likeliest
        };
        let coordinator =
            Coordinator::new(self.peers, Tree::new(question, precedence, clerk), effort);
        let (answer, helped) =
            beside(|| coordinator.run(self.control), || self.work(&gossip, lend));
        helped.and(answer)
    }

    pub(crate) fn help_search(&self, lend: LendHand) -> Result<(), PeerError> {
        self.work(&self.gossip(), lend)
    }

    /// On rank 0, writes a certificate with the others' [help](Self::help_prove).
    pub(crate) fn lead_proof(
        &self,
        prover: &dyn Prover,
        path: &Path,
        effort: &mut Effort,
    ) -> Result<Written, SpreadError> {
        let (written, helped) =
            beside(|| editor::edit(self, prover, path, effort), || self.help_prove(prover));
        helped.and(written)
    }

    pub(crate) fn help_prove(&self, prover: &dyn Prover) -> Result<(), SpreadError> {
        scribe::write(self, prover)
    }

    /// What this rank's table says of a key.
    pub(crate) fn known(&self, key: &[u64]) -> Known {
        Known::anything(self.scoring)
            .and(self.facts.known(key::hash(key), key).unwrap_or(Known::NOTHING))
    }

    fn gossip(&self) -> Gossip<'_> {
        Gossip::new(self.peers, self.facts, &self.key_space, self.resources.threads)
    }

    fn work(&self, gossip: &Gossip, lend: LendHand) -> Result<(), PeerError> {
        let mut outcome = Ok(());
        lend(gossip, &mut |hand| {
            outcome = worker::work(self.peers, hand, gossip, self.resources.threads)
        });
        outcome
    }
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

/// A panic in one thread ends the job, so the others need not panic too.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
