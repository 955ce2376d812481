//! The ranks of a retrograde analysis, in lock step.
//!
//! Every message is a `Result`. A rank that fails sends its error as its part of the next
//! exchange, whichever that is, so all ranks leave after the same number of exchanges.

use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::blob::{self, SCRATCH, TablebaseId};
use super::{Result, RetroError, Spread};
use crate::peers::{self, Message, PeerError, Peers, codec};
use crate::search::STACK_BYTES;
use crate::storage::Storage;
use crate::{Control, Resources};

pub(super) const SHARDS: usize = 256;

/// Long enough to hide the cost of an exchange, short enough for a prompt stop.
const ROUND: Duration = Duration::from_millis(50);
/// Beyond a few threads, each needs this much memory for the blocks that it works on.
const THREAD_BYTES: u64 = 4 << 20;

/// The unit that ranks own. A block's shard does not depend on the number of ranks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Shard(pub u8);

impl Shard {
    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..=u8::MAX).map(Self)
    }
}

/// Why a rank leaves. A failure outranks a stop.
#[derive(PartialEq, Serialize, Deserialize)]
enum Departure {
    Stopped,
    Failed(String),
}

pub(super) struct Lockstep<'a> {
    pub storage: &'a dyn Storage,
    pub control: &'a Control,
    pub threads: usize,
    pub memory: usize,
    pub rank: usize,
    pub size: usize,
    peers: &'a dyn Peers,
    checkpoint_every: Duration,
    log: Mutex<Log>,
}

struct Log {
    saved_at: Instant,
    recomputed: bool,
    messages: u64,
    message_bytes: u64,
    largest_message: u64,
}

impl<'a> Lockstep<'a> {
    /// Runs `work` in a pool of threads. It succeeds on every rank or on none.
    pub fn run<T: Send>(
        storage: &'a dyn Storage,
        peers: &'a dyn Peers,
        resources: &Resources,
        control: &'a Control,
        work: impl FnOnce(&Lockstep) -> Result<T> + Send,
    ) -> Result<T> {
        let affordable = (resources.memory / THREAD_BYTES).max(8) as usize;
        let lockstep = Self {
            storage,
            control,
            threads: resources.threads.clamp(1, affordable),
            memory: resources.memory.try_into().unwrap_or(usize::MAX),
            rank: peers.rank(),
            size: peers.size(),
            peers,
            checkpoint_every: resources.checkpoint_every,
            log: Mutex::new(Log {
                saved_at: Instant::now(),
                recomputed: false,
                messages: 0,
                message_bytes: 0,
                largest_message: 0,
            }),
        };
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(lockstep.threads).stack_size(STACK_BYTES);
        let pool = pool.build().map_err(|error| RetroError::Threads(error.to_string()));
        let worked = pool.and_then(|pool| pool.install(|| work(&lockstep)));
        worked
            .and_then(|answer| lockstep.barrier().map(|()| answer))
            .map_err(|error| lockstep.leave(error))
    }

    fn leave(&self, error: RetroError) -> RetroError {
        let (error, is_news) = match error {
            RetroError::Elsewhere { reason, .. } if reason.is_empty() => {
                (RetroError::Stopped, false)
            }
            RetroError::Elsewhere { .. } | RetroError::Peer(PeerError::Gone(_)) => (error, false),
            _ => (error, true),
        };
        let error = match error {
            RetroError::Stopped => self.storage.sync().map_or_else(Into::into, |()| error),
            _ => error,
        };
        if !is_news {
            return error;
        }
        let departure = match error {
            RetroError::Stopped => Departure::Stopped,
            _ => Departure::Failed(error.to_string()),
        };
        let last_messages = peers::gather(self.peers, &codec::encode(&Err::<(), _>(departure)));
        match last_messages.map(|messages| check_departures(&messages)) {
            Ok(Err(RetroError::Elsewhere { rank, reason }))
                if error == RetroError::Stopped && !reason.is_empty() =>
            {
                RetroError::Elsewhere { rank, reason }
            }
            _ => error,
        }
    }

    pub fn owner(&self, shard: Shard) -> usize {
        shard.index() * self.size / SHARDS
    }

    pub fn owns(&self, shard: Shard) -> bool {
        self.owner(shard) == self.rank
    }

    /// An empty list for each rank.
    pub fn lists<T>(&self) -> Vec<Vec<T>> {
        (0..self.size).map(|_| Vec::new()).collect()
    }

    /// Sends each rank its message, and gives what each sent here: the same content, which may
    /// be borrowed on its way out.
    pub fn exchange<T: DeserializeOwned>(
        &self,
        outgoing: impl IntoIterator<Item = impl Serialize>,
    ) -> Result<Vec<T>> {
        let encode = |content| codec::encode(&Ok::<_, Departure>(content));
        let outgoing: Vec<_> = outgoing.into_iter().map(encode).collect();
        let mut log = self.log();
        for rank in peers::others(self.peers) {
            let bytes = outgoing[rank].len() as u64;
            log.messages += 1;
            log.message_bytes += bytes;
            log.largest_message = log.largest_message.max(bytes);
        }
        drop(log);
        let incoming = peers::exchange(self.peers, outgoing)?;
        check_departures(&incoming)?;
        let decode = |(from, bytes)| {
            let content: Result<T, Departure> = codec::decode(&Message { from, bytes })?;
            content.map_err(|_| PeerError::Malformed(from).into())
        };
        incoming.into_iter().enumerate().map(decode).collect()
    }

    /// What each rank gives.
    pub fn gather<T: Serialize + DeserializeOwned>(&self, content: T) -> Result<Vec<T>> {
        self.exchange(std::iter::repeat_n(&content, self.size))
    }

    pub fn any(&self, flag: bool) -> Result<bool> {
        Ok(self.gather(flag)?.contains(&true))
    }

    fn barrier(&self) -> Result<()> {
        self.gather(()).map(drop)
    }

    /// How long ranks work between exchanges.
    pub fn round(&self) -> Duration {
        self.bounded(ROUND)
    }

    /// The work for a round, given the work for one of the usual length.
    pub fn part_of_round(&self, work: u64) -> u64 {
        (work as f64 * self.round().div_duration_f64(ROUND)) as u64
    }

    /// A round of this length, or less if that would put off a checkpoint.
    pub fn bounded(&self, round: Duration) -> Duration {
        round.min(self.checkpoint_every / 4)
    }

    /// Ends a round, and tells whether any rank is still `busy`. All ranks `save` if a checkpoint
    /// is due on one, and all save and stop if one was asked to.
    pub fn end_round(&self, busy: bool, save: impl FnOnce() -> Result<()>) -> Result<bool> {
        let due = self.log().saved_at.elapsed() >= self.checkpoint_every;
        let all = self.gather([busy, due, self.control.is_stopped()])?;
        let [busy, due, stop] = [0, 1, 2].map(|flag| all.iter().any(|flags| flags[flag]));
        if due || stop {
            save()?;
        }
        if stop { Err(RetroError::Stopped) } else { Ok(busy) }
    }

    pub fn check_stop(&self) -> Result<()> {
        if self.control.is_stopped() { Err(RetroError::Stopped) } else { Ok(()) }
    }

    /// Makes a record durable after all that any rank wrote before, and removes the blobs under
    /// the prefixes that it makes `obsolete`.
    pub fn commit(&self, name: &[u8], record: Vec<u8>, obsolete: &[Vec<u8>]) -> Result<()> {
        // Within one store, the order of the writes is enough.
        if self.size > 1 {
            self.storage.sync()?;
            self.barrier()?;
        }
        blob::write(self.storage, name, record)?;
        obsolete.iter().try_for_each(|prefix| self.storage.remove(prefix))?;
        self.storage.sync()?;
        self.log().saved_at = Instant::now();
        Ok(())
    }

    /// Marks a tablebase as finished, unless all ranks find it so.
    pub fn finish(&self, id: TablebaseId, manifest: Vec<u8>) -> Result<()> {
        let scratch = id.name(SCRATCH, &[]);
        let is_marked = self.storage.get(&id.manifest())?.is_some();
        if self.any(!is_marked || !self.storage.names(&scratch)?.is_empty())? {
            self.commit(&id.manifest(), manifest, &[scratch])?;
        }
        Ok(())
    }

    /// The different payloads that the ranks have under one name.
    pub fn versions(&self, name: &[u8]) -> Result<Vec<Vec<u8>>> {
        let own = blob::read(self.storage, name)?.unwrap_or_default();
        let mut versions = self.gather(own)?;
        versions.retain(|payload| !payload.is_empty());
        versions.sort();
        versions.dedup();
        Ok(versions)
    }

    /// Refuses to go on when this rank's disk lacks room for `needed` more bytes.
    pub fn require_disk(&self, needed: u64) -> Result<()> {
        match self.storage.free_bytes() {
            Some(free) if free < needed => Err(RetroError::Disk { needed, free }),
            _ => Ok(()),
        }
    }

    /// Notes that saved work has gone missing.
    pub fn note_loss(&self) {
        self.log().recomputed = true;
    }

    /// How the work was spread, and whether any rank missed saved work.
    pub fn summary(&self, shards: Vec<u64>) -> Result<(Spread, bool)> {
        let log = self.log();
        let traffic = [log.messages, log.message_bytes, log.largest_message];
        let recomputed = log.recomputed;
        drop(log);
        let mut spread = Spread { ranks: vec![0; self.size], shards, ..Spread::default() };
        for shard in Shard::all() {
            spread.ranks[self.owner(shard)] += spread.shards[shard.index()];
        }
        for [messages, bytes, largest] in self.gather(traffic)? {
            spread.messages += messages;
            spread.message_bytes += bytes;
            spread.largest_message = spread.largest_message.max(largest);
        }
        Ok((spread, self.any(recomputed)?))
    }

    fn log(&self) -> MutexGuard<'_, Log> {
        crate::lock(&self.log)
    }
}

/// Until [`Lockstep::leave`], a stop elsewhere is a failure with no reason.
fn check_departures(messages: &[Vec<u8>]) -> Result<()> {
    // An `Err` reads alike whatever the type of the exchange, which a rank that leaves cannot know.
    let departure = |(rank, bytes): (usize, &Vec<u8>)| {
        Some((rank, postcard::from_bytes::<Result<(), Departure>>(bytes).ok()?.err()?))
    };
    let departures = messages.iter().enumerate().filter_map(departure);
    match departures.min_by_key(|(_, departure)| *departure == Departure::Stopped) {
        None => Ok(()),
        Some((rank, Departure::Stopped)) => {
            Err(RetroError::Elsewhere { rank, reason: String::new() })
        }
        Some((rank, Departure::Failed(reason))) => Err(RetroError::Elsewhere { rank, reason }),
    }
}
