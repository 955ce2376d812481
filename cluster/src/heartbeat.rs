//! Signs of life between rank 0 and each other rank.

use std::time::{Duration, Instant};

use mpi::request::{Request, StaticScope};
use mpi::topology::SimpleCommunicator;
use mpi::traits::{Communicator, Destination};
use perebor_engine::peers::LEADER;

use crate::cluster::heartbeat_interval;

/// Above the tags of messages.
pub(crate) const TAG: i32 = 1 << 9;

pub(crate) struct Heartbeat {
    /// Each receiver, with the beat that it has not taken yet. So none pile up for a frozen one.
    receivers: Vec<(usize, Option<Request<'static, [u8]>>)>,
    /// `None` once it is stopped.
    interval: Option<Duration>,
    last: Instant,
}

impl Heartbeat {
    pub(crate) fn new(rank: usize, size: usize) -> Self {
        let receivers = (0..size).filter(|&other| (other == LEADER) != (rank == LEADER));
        Self {
            receivers: receivers.map(|rank| (rank, None)).collect(),
            interval: Some(heartbeat_interval(size)),
            last: Instant::now(),
        }
    }

    pub(crate) fn send_if_due(&mut self, world: &SimpleCommunicator) {
        if self.interval.is_none_or(|interval| self.last.elapsed() < interval) {
            return;
        }
        self.last = Instant::now();
        self.forget_taken();
        for (rank, beat) in &mut self.receivers {
            beat.get_or_insert_with(|| {
                let (receiver, nothing): (_, &[u8]) = (world.process_at_rank(*rank as i32), &[]);
                receiver.immediate_synchronous_send_with_tag(StaticScope, nothing, TAG)
            });
        }
    }

    /// Sends no more, and says whether all beats have been taken.
    pub(crate) fn stop(&mut self) -> bool {
        self.interval = None;
        self.forget_taken();
        self.receivers.iter().all(|(_, beat)| beat.is_none())
    }

    fn forget_taken(&mut self) {
        for (_, beat) in &mut self.receivers {
            *beat = beat.take().and_then(|beat| beat.test().err());
        }
    }
}
