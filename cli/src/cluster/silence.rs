//! Noticing that a rank's process does not run. Rank 0 listens to all others, and they to rank 0.
//!
//! Heartbeats come from the thread that owns MPI, so no amount of work or of waiting for a disk
//! makes a rank silent.

use std::sync::Arc;
use std::time::Duration;

use perebor_cluster::Cluster;
use perebor_engine::peers::{LEADER, Peers};

use super::ranks::Ranks;
use crate::units;

const FIRST_WARNING: Duration = Duration::from_secs(30);
/// Fewer missed heartbeats than this mean nothing, whatever the limit.
const LEAST_MISSED: u32 = 5;
const MOST_NAMED: usize = 8;

pub(crate) struct Silence {
    cluster: Arc<Cluster>,
    listened: Vec<Listened>,
    least: Duration,
    limit: Duration,
    /// Of the ranks that listen to rank 0, one is enough to warn.
    warns: bool,
    /// The silence of which it has last warned.
    warned: Option<Duration>,
}

struct Listened {
    rank: usize,
    heard: u64,
    silent: Duration,
}

impl Silence {
    /// `None` in a single process. A limit of zero is none.
    pub(crate) fn of(ranks: &Ranks, limit: Duration) -> Option<Self> {
        let cluster = Arc::clone(ranks.cluster.as_ref()?);
        let (own, least) = (cluster.rank(), LEAST_MISSED * cluster.heartbeat_interval());
        let listened = (0..cluster.size()).filter(|&rank| (rank == LEADER) != (own == LEADER));
        let listened = listened.map(|rank| Listened { rank, heard: 0, silent: Duration::ZERO });
        let limit = if limit.is_zero() { Duration::MAX } else { limit.max(least) };
        // A frozen rank can hold up rank 0's heartbeats, and only rank 0 can name it. So the
        // others wait longer.
        let limit = limit.saturating_add(least * own.min(2) as u32);
        Some(Self {
            listened: listened.collect(),
            cluster,
            least,
            limit,
            warns: own <= 1,
            warned: None,
        })
    }

    /// Takes in that some time has passed, and gives a line for the log if there is news.
    pub(crate) fn listen(&mut self, time: Duration) -> Option<String> {
        for listened in &mut self.listened {
            let heard = self.cluster.heard_from(listened.rank);
            let is_silent = std::mem::replace(&mut listened.heard, heard) == heard;
            listened.silent = if is_silent { listened.silent + time } else { Duration::ZERO };
        }
        let longest = self.longest();
        if longest < self.least {
            return self.warned.take().map(|_| "every rank is heard again".to_owned());
        }
        let due = self.warned.map_or(FIRST_WARNING.min(self.limit / 2), |warned| 2 * warned);
        if !self.warns || longest < due || self.is_past_limit() {
            return None;
        }
        self.warned = Some(longest);
        Some(format!("warning: {}", self.describe()?))
    }

    pub(crate) fn is_past_limit(&self) -> bool {
        self.longest() >= self.limit
    }

    /// Which ranks are silent and for how long, if any is.
    pub(crate) fn describe(&self) -> Option<String> {
        let mut silent: Vec<_> =
            self.listened.iter().filter(|it| it.silent >= self.least).collect();
        silent.sort_by_key(|it| std::cmp::Reverse(it.silent));
        let (first, others) = silent.split_first()?;
        let mut text =
            format!("rank {} has been silent for {}", first.rank, units::duration(first.silent));
        for other in others.iter().take(MOST_NAMED) {
            text += &format!(", rank {} for {}", other.rank, units::duration(other.silent));
        }
        if others.len() > MOST_NAMED {
            text += &format!(" and {} more", others.len() - MOST_NAMED);
        }
        Some(text)
    }

    fn longest(&self) -> Duration {
        self.listened.iter().map(|listened| listened.silent).max().unwrap_or_default()
    }
}
