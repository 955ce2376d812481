//! The other ranks of one job, as rank 0 sees them. In a single process there are none.

use std::sync::Arc;
use std::time::Duration;

use perebor_cluster::Traffic;
use perebor_engine::session::Distribution;
use perebor_engine::storage::KeySpaces;
use perebor_solver::Control;
use serde::Serialize;

use super::membership;
use super::messages::{INSTRUCTIONS, Instruction, MEMBERS, Opening, STOPS, USAGES, Usage};
use super::ranks::Ranks;
use super::stores::StoreSet;
use crate::failure::Failure;
use crate::interrupt::Signals;

pub(crate) struct Helpers {
    ranks: Ranks,
    signals: Signals,
    control: Arc<Control>,
    traffic_before: Traffic,
    /// The latest from each rank but 0.
    usages: Vec<Usage>,
    know_of_stop: bool,
}

impl Helpers {
    /// Has the other ranks start the job, and warns if an earlier rank's store is missing.
    pub(crate) fn start(
        ranks: &Ranks,
        signals: &Signals,
        control: &Arc<Control>,
        opening: Opening,
        stores: Option<&StoreSet>,
    ) -> Result<Self, Failure> {
        let (peers, traffic_before) = (&*ranks.peers, ranks.traffic());
        let storage = stores.map(|stores| stores.storage(&opening.key_space)).transpose()?;
        INSTRUCTIONS.send_to_others(peers, &Instruction::Open(Box::new(opening)));
        let mut members = Vec::new();
        for rank in 1..peers.size() {
            members.extend(MEMBERS.wait(peers, Some(rank))?.1);
        }
        if let Some(storage) = storage {
            members.extend(membership::register(&*storage, peers)?);
            membership::warn_of_missing(&*storage, &members)?;
        }
        Ok(Self {
            ranks: ranks.clone(),
            signals: signals.clone(),
            control: Arc::clone(control),
            traffic_before,
            usages: vec![Usage::default(); peers.size() - 1],
            know_of_stop: false,
        })
    }

    /// Takes in their counts, and passes on a stop in either direction.
    pub(crate) fn poll(&mut self) {
        let peers = &*Arc::clone(&self.ranks.peers);
        for usage in USAGES.arrived(peers) {
            self.take(usage.unwrap_or_else(|error| self.ranks.abort(&error.into())));
        }
        if self.control.is_stopped() && !std::mem::replace(&mut self.know_of_stop, true) {
            STOPS.send_to_others(peers, &());
        }
    }

    /// Waits until all have saved their work. The solver must have been closed.
    pub(crate) fn wait(&mut self) -> Result<(), Failure> {
        while self.usages.iter().any(|usage| usage.closed.is_none()) {
            self.take(USAGES.wait(&*self.ranks.peers, None)?);
        }
        let failure = (1..).zip(&self.usages).find_map(|(rank, usage)| {
            Some(Failure::run(format!("on rank {rank}, {}", usage.closed.clone()?.err()?)))
        });
        failure.map_or(Ok(()), Err)
    }

    pub(crate) fn dropped_keys(&self) -> u64 {
        self.usages.iter().map(|usage| usage.dropped_keys).sum()
    }

    pub(crate) fn cpu_time(&self) -> Duration {
        self.usages.iter().map(|usage| usage.cpu_time).sum()
    }

    /// `None` in a single process.
    pub(crate) fn report(&self, distribution: Distribution) -> Option<ClusterReport> {
        let (usages, traffic, effort) = (&self.usages, self.ranks.traffic(), distribution.effort);
        let total = |count: fn(&Usage) -> u64| usages.iter().map(count).sum::<u64>();
        let own_nodes = self.control.nodes() - total(|usage| usage.nodes);
        (!usages.is_empty()).then(|| ClusterReport {
            rank_nodes: std::iter::once(own_nodes)
                .chain(usages.iter().map(|usage| usage.nodes))
                .collect(),
            messages: traffic.messages - self.traffic_before.messages
                + total(|usage| usage.messages),
            message_bytes: traffic.bytes - self.traffic_before.bytes
                + total(|usage| usage.message_bytes),
            jobs: effort.jobs,
            cancelled_jobs: effort.recalled_jobs,
            proof_jobs: effort.proof_jobs,
            coordinator_cpu_seconds: effort.coordinator_time.as_secs_f64(),
            idle_share: (!effort.rank_time.is_zero())
                .then(|| effort.idle_time.div_duration_f64(effort.rank_time)),
            retro: distribution.retro.map(|spread| RetroReport {
                shard_positions: spread.shards,
                rank_positions: spread.ranks,
                messages: spread.messages,
                message_bytes: spread.message_bytes,
                largest_message_bytes: spread.largest_message,
            }),
        })
    }

    fn take(&mut self, (rank, usage): (usize, Usage)) {
        if usage.is_signalled {
            self.signals.raise();
        }
        if usage.is_stopped {
            self.control.stop();
        }
        let earlier = &mut self.usages[rank - 1];
        self.control.add_nodes(usage.nodes - earlier.nodes);
        *earlier = usage;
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
