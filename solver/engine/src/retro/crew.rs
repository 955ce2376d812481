//! The ranks of a run, moving in step.
//!
//! Every message ends in a status byte. A rank that fails sends its error as its part of the next
//! exchange, whichever that is, so all ranks leave after the same number of exchanges.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::blob::{self, Job, SCRATCH};
use super::wire::{Reader, Writer};
use super::{Result, RetroError, Spread};
use crate::peers::{self, PeerError, Peers};
use crate::search::STACK_BYTES;
use crate::storage::Storage;
use crate::{Control, Resources};

pub(super) const SHARDS: usize = 256;

const WELL: u8 = 0;
const STOPPED: u8 = 1;
const FAILED: u8 = 2;

/// Long enough to hide the cost of an exchange, short enough for a prompt stop.
const ROUND: Duration = Duration::from_millis(50);
/// Beyond a few threads, each needs this much memory for the blocks that it works on.
const THREAD_BYTES: u64 = 4 << 20;

/// The unit that ranks own. A block's shard does not depend on the number of ranks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shard(pub u8);

impl Shard {
    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..=u8::MAX).map(Self)
    }
}

pub(super) struct Crew<'a> {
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

impl<'a> Crew<'a> {
    /// Runs `work` in a pool of threads. It succeeds on every rank or on none.
    pub fn run<T: Send>(
        storage: &'a dyn Storage,
        peers: &'a dyn Peers,
        resources: &Resources,
        control: &'a Control,
        work: impl FnOnce(&Crew) -> Result<T> + Send,
    ) -> Result<T> {
        let affordable = (resources.memory / THREAD_BYTES).max(8) as usize;
        let crew = Self {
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
            rayon::ThreadPoolBuilder::new().num_threads(crew.threads).stack_size(STACK_BYTES);
        let pool = pool.build().map_err(|error| RetroError::Threads(error.to_string()));
        let worked = pool.and_then(|pool| pool.install(|| work(&crew)));
        worked.and_then(|answer| crew.barrier().map(|()| answer)).map_err(|error| crew.leave(error))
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
        let farewell = match error {
            RetroError::Stopped => vec![STOPPED],
            _ => [error.to_string().as_bytes(), &[FAILED]].concat(),
        };
        // A failure elsewhere outranks a stop here.
        match peers::gather(self.peers, &farewell).map(check_statuses) {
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

    /// One empty message for each rank.
    pub fn envelopes(&self) -> Vec<Vec<u8>> {
        vec![Vec::new(); self.size]
    }

    pub fn exchange(&self, mut outgoing: Vec<Vec<u8>>) -> Result<Vec<Vec<u8>>> {
        if self.size == 1 {
            return Ok(outgoing);
        }
        let mut log = self.log();
        for (rank, message) in outgoing.iter_mut().enumerate() {
            message.reserve_exact(1);
            message.push(WELL);
            if rank != self.rank {
                log.messages += 1;
                log.message_bytes += message.len() as u64;
                log.largest_message = log.largest_message.max(message.len() as u64);
            }
        }
        drop(log);
        check_statuses(peers::exchange(self.peers, outgoing)?)
    }

    /// Exchanges messages, and parses those that arrive.
    pub fn trade<T>(
        &self,
        outgoing: Vec<Vec<u8>>,
        mut read: impl FnMut(&mut Reader) -> Option<T>,
    ) -> Result<Vec<T>> {
        let incoming = self.exchange(outgoing)?.into_iter().enumerate();
        let parsed = incoming.map(|(rank, message)| {
            Reader::parse(&message, &mut read).ok_or(PeerError::Malformed(rank).into())
        });
        parsed.collect()
    }

    pub fn gather<T>(
        &self,
        message: Vec<u8>,
        read: impl FnMut(&mut Reader) -> Option<T>,
    ) -> Result<Vec<T>> {
        self.trade(vec![message; self.size], read)
    }

    /// The number that each rank gives.
    pub fn poll(&self, number: u64) -> Result<Vec<u64>> {
        let mut message = Vec::new();
        message.number(number);
        self.gather(message, |reader| reader.number())
    }

    pub fn any(&self, flag: bool) -> Result<bool> {
        Ok(self.poll(flag.into())?.contains(&1))
    }

    fn barrier(&self) -> Result<()> {
        self.exchange(self.envelopes()).map(drop)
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
        let flags =
            u64::from(busy) | u64::from(due) << 1 | u64::from(self.control.is_stopped()) << 2;
        let flags = self.poll(flags)?.into_iter().fold(0, |all, flags| all | flags);
        let [busy, due, stop] = [1, 2, 4].map(|flag| flags & flag != 0);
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

    /// Marks a table as finished, unless all ranks find it so.
    pub fn finish(&self, job: Job, manifest: Vec<u8>) -> Result<()> {
        let scratch = job.name(SCRATCH, &[]);
        let is_marked = self.storage.get(&job.manifest())?.is_some();
        if self.any(!is_marked || !self.storage.names(&scratch)?.is_empty())? {
            self.commit(&job.manifest(), manifest, &[scratch])?;
        }
        Ok(())
    }

    /// The different payloads that the ranks have under one name.
    pub fn versions(&self, name: &[u8]) -> Result<Vec<Vec<u8>>> {
        let own = blob::read(self.storage, name)?.unwrap_or_default();
        let mut versions = self.exchange(vec![own; self.size])?;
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
        let mut message = Vec::new();
        let log = self.log();
        message.numbers(&[log.messages, log.message_bytes, log.largest_message]);
        let recomputed = log.recomputed;
        drop(log);
        let mut spread = Spread { ranks: vec![0; self.size], shards, ..Spread::default() };
        for shard in Shard::all() {
            spread.ranks[self.owner(shard)] += spread.shards[shard.index()];
        }
        let read = |reader: &mut Reader| <[u64; 3]>::try_from(reader.list(Reader::number)?).ok();
        for [messages, bytes, largest] in self.gather(message, read)? {
            spread.messages += messages;
            spread.message_bytes += bytes;
            spread.largest_message = spread.largest_message.max(largest);
        }
        Ok((spread, self.any(recomputed)?))
    }

    fn log(&self) -> MutexGuard<'_, Log> {
        self.log.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Strips the status bytes. Until [`Crew::leave`], a stop elsewhere is a failure with no reason.
fn check_statuses(mut messages: Vec<Vec<u8>>) -> Result<Vec<Vec<u8>>> {
    let statuses = messages.iter_mut().map(|message| message.pop().unwrap_or(FAILED));
    match statuses.enumerate().max_by_key(|&(rank, status)| (status, std::cmp::Reverse(rank))) {
        None | Some((_, WELL)) => Ok(messages),
        Some((rank, _)) => {
            let reason = String::from_utf8_lossy(&messages[rank]).into_owned();
            Err(RetroError::Elsewhere { rank, reason })
        }
    }
}
