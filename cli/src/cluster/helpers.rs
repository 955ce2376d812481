//! The other ranks of one session, as rank 0 sees them. In a single process there are none.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use perebor_cluster::Traffic;
use perebor_solver::peers::{Message, PeerError};
use perebor_solver::puzzle::{Plan, Puzzle, Sharing};
use perebor_solver::spread::wait;
use perebor_solver::{Board, Control};
use serde::Serialize;

use super::messages::{
    INSTRUCTIONS, Instruction, Opening, SEATS, STOPS, TALLIES, Tally, decode, send_to_helpers,
};
use super::{Ranks, roll};
use crate::failure::Failure;
use crate::interrupt::Signals;

pub(crate) struct Helpers<'a> {
    ranks: &'a Ranks,
    signals: &'a Signals,
    control: &'a Control,
    traffic_before: Traffic,
    /// The latest from each rank but 0.
    tallies: Mutex<Vec<Tally>>,
    know_of_stop: AtomicBool,
}

impl<'a> Helpers<'a> {
    /// Has the other ranks open the session, and warns if an earlier rank's store is missing.
    pub(crate) fn summon(
        ranks: &'a Ranks,
        signals: &'a Signals,
        control: &'a Control,
        puzzle: &dyn Puzzle,
        plan: &Plan,
    ) -> Result<Self, Failure> {
        let (peers, traffic_before) = (&*ranks.peers, ranks.traffic());
        let opening = Opening {
            setup: puzzle.board().setup().into(),
            key_space: puzzle.key_space(),
            engine: plan.engine.name().to_owned(),
            will_certify: plan.will_certify,
            has_store: plan.storage.is_some(),
        };
        send_to_helpers(peers, INSTRUCTIONS, &Instruction::Open(Box::new(opening)));
        let mut seats = Vec::new();
        for rank in 1..peers.size() {
            seats.extend(decode::<Vec<roll::Seat>>(&wait(peers, SEATS, Some(rank))?)?);
        }
        if let Some(storage) = plan.storage {
            seats.extend(roll::sign_in(&**storage, peers)?);
            roll::call(&**storage, &seats)?;
        }
        let tallies = Mutex::new(vec![Tally::default(); peers.size() - 1]);
        Ok(Self {
            ranks,
            signals,
            control,
            traffic_before,
            tallies,
            know_of_stop: AtomicBool::new(false),
        })
    }

    /// Takes in their counts, and passes on a stop in either direction.
    pub(crate) fn keep_in_touch(&self) {
        let peers = &*self.ranks.peers;
        while let Ok(Some(message)) = peers.receive(TALLIES, None, Duration::ZERO) {
            self.take(&message).unwrap_or_else(|error| self.ranks.abort(&error.into()));
        }
        if self.control.is_stopped() && !self.know_of_stop.swap(true, Relaxed) {
            send_to_helpers(peers, STOPS, &());
        }
    }

    /// Waits until all have saved their work. The session must have been closed.
    pub(crate) fn wait(&self) -> Result<(), Failure> {
        while self.tallies().iter().any(|tally| tally.closed.is_none()) {
            self.take(&wait(&*self.ranks.peers, TALLIES, None)?)?;
        }
        let failure = (1..).zip(self.tallies().iter()).find_map(|(rank, tally)| {
            Some(Failure::run(format!("on rank {rank}, {}", tally.closed.clone()?.err()?)))
        });
        failure.map_or(Ok(()), Err)
    }

    pub(crate) fn cpu_time(&self) -> Duration {
        self.tallies().iter().map(|tally| tally.cpu_time).sum()
    }

    /// `None` in a single process.
    pub(crate) fn report(&self, sharing: Sharing) -> Option<ClusterReport> {
        let (tallies, traffic, effort) = (self.tallies(), self.ranks.traffic(), sharing.effort);
        let total = |count: fn(&Tally) -> u64| tallies.iter().map(count).sum::<u64>();
        let own_nodes = self.control.nodes() - total(|tally| tally.nodes);
        (!tallies.is_empty()).then(|| ClusterReport {
            rank_nodes: std::iter::once(own_nodes)
                .chain(tallies.iter().map(|tally| tally.nodes))
                .collect(),
            messages: traffic.messages - self.traffic_before.messages
                + total(|tally| tally.messages),
            message_bytes: traffic.bytes - self.traffic_before.bytes
                + total(|tally| tally.message_bytes),
            jobs: effort.jobs,
            cancelled_jobs: effort.recalled_jobs,
            proof_jobs: effort.proof_jobs,
            coordinator_cpu_seconds: effort.coordinator_time.as_secs_f64(),
            idle_share: (!effort.rank_time.is_zero())
                .then(|| effort.idle_time.div_duration_f64(effort.rank_time)),
            retro: sharing.retro.map(|spread| RetroReport {
                shard_positions: spread.shards,
                rank_positions: spread.ranks,
                messages: spread.messages,
                message_bytes: spread.message_bytes,
                largest_message_bytes: spread.largest_message,
            }),
        })
    }

    fn take(&self, message: &Message) -> Result<(), PeerError> {
        let tally: Tally = decode(message)?;
        if tally.is_signalled {
            self.signals.raise();
        }
        if tally.is_stopped {
            self.control.stop();
        }
        let earlier = &mut self.tallies()[message.from - 1];
        self.control.add_nodes(tally.nodes - earlier.nodes);
        *earlier = tally;
        Ok(())
    }

    fn tallies(&self) -> MutexGuard<'_, Vec<Tally>> {
        self.tallies.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The `cluster` object of a JSON result. docs/clusters.md says what the fields mean.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct ClusterReport {
    rank_nodes: Vec<u64>,
    messages: u64,
    message_bytes: u64,
    jobs: u64,
    cancelled_jobs: u64,
    proof_jobs: u64,
    coordinator_cpu_seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    idle_share: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    retro: Option<RetroReport>,
}

#[derive(Debug, Clone, Serialize)]
struct RetroReport {
    shard_positions: Vec<u64>,
    rank_positions: Vec<u64>,
    messages: u64,
    message_bytes: u64,
    largest_message_bytes: u64,
}
