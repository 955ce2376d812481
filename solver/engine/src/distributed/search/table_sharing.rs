//! Table sharing, all to all: facts on their way between the transposition tables of the ranks.
//!
//! Every rank takes in what all the others send, so each may send only its share of what one can
//! absorb cheaply. The costliest facts go first. Where nodes are costly, that is all of them.

use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use foldhash::HashSet;
use perebor_game::Halt;

use super::messages::{CANCELLATIONS, FACTS, NodeId, RemoteJob, SharedFacts};
use crate::context::Context;
use crate::lock;
use crate::peers::Peers;
use crate::search::{Link, Outbox};
use crate::table::entry::entries;
use crate::table::{Kind, TranspositionTable, Work};

/// What a rank takes in for each second of search, in words.
const WORDS_PER_SECOND: f32 = 4e6;
/// A rank sends a batch for each so much search and each other rank, which bounds the messages.
const BATCH_TIME_PER_RANK: Duration = Duration::from_micros(250);
const LEAST_BATCH_TIME: Duration = Duration::from_millis(2);
/// How much search passes between a thread's looks at its messages.
const EXCHANGE_TIME: Duration = Duration::from_micros(500);

#[derive(Default)]
struct Batch {
    entries: Vec<u64>,
    /// The time of search that it stands for.
    time: Duration,
    least_work: u8,
}

#[derive(Default)]
struct Cancellations {
    current: Option<NodeId>,
    cancelled: HashSet<NodeId>,
}

pub(super) struct TableSharing<'a> {
    peers: &'a dyn Peers,
    table: &'a TranspositionTable,
    key_space: &'a str,
    threads: u64,
    node_nanoseconds: AtomicU64,
    batch: Mutex<Batch>,
    cancellations: Mutex<Cancellations>,
}

impl<'a> TableSharing<'a> {
    pub(super) fn new(context: Context<'a>, peers: &'a dyn Peers) -> Self {
        CANCELLATIONS.arrived(peers).for_each(drop);
        Self {
            peers,
            table: context.table,
            key_space: context.key_space,
            threads: context.resources.threads.max(1) as u64,
            node_nanoseconds: AtomicU64::new(1),
            batch: Mutex::default(),
            cancellations: Mutex::default(),
        }
    }

    /// Turns to a job, and says whether it is still wanted.
    pub(super) fn begin(&self, job: &RemoteJob) -> bool {
        self.node_nanoseconds.store((job.node_time.as_nanos() as u64).max(1), Relaxed);
        let mut cancellations = lock(&self.cancellations);
        if let Some(earlier) = cancellations.current.replace(job.id) {
            cancellations.cancelled.remove(&earlier);
        }
        drop(cancellations);
        self.absorb(&job.facts);
        self.listen().is_ok()
    }

    /// Adds entries to the next batch.
    pub(super) fn tell(&self, entries: &[u64]) {
        lock(&self.batch).entries.extend_from_slice(entries);
    }

    /// Takes in the facts and the cancellations that have arrived.
    pub(super) fn listen(&self) -> Result<(), Halt> {
        for (_, batch) in FACTS.arrived(self.peers).flatten() {
            if batch.key_space == self.key_space {
                self.absorb(&batch.entries);
            }
        }
        let cancellations = &mut *lock(&self.cancellations);
        let ids = CANCELLATIONS.arrived(self.peers).flatten().map(|(_, id)| id);
        cancellations.cancelled.extend(ids);
        if cancellations.current.is_some_and(|job| cancellations.cancelled.contains(&job)) {
            Err(Halt::Stopped)
        } else {
            Ok(())
        }
    }

    pub(super) fn absorb(&self, entries: &[u64]) {
        if let Err(contradiction) = self.table.absorb(Kind::Facts, entries) {
            panic!("between the ranks, {contradiction}");
        }
    }

    /// Sends the costliest of the waiting facts that the time so far pays for.
    pub(super) fn flush(&self) {
        let mut batch = lock(&self.batch);
        let (waiting, time) = (std::mem::take(&mut batch.entries), std::mem::take(&mut batch.time));
        let seconds = time.max(LEAST_BATCH_TIME).as_secs_f32();
        let mut room = (seconds * WORDS_PER_SECOND) as usize / (self.peers.size() - 1).max(1);
        let mut words_by_work = [0; u64::BITS as usize + 1];
        entries(&waiting)
            .for_each(|(header, key)| words_by_work[usize::from(header.work().0)] += 1 + key.len());
        // Facts of this work get the room that the costlier ones leave.
        let overflows =
            |&work: &usize| room.checked_sub(words_by_work[work]).map(|left| room = left).is_none();
        let edge = (0..words_by_work.len()).rev().find(overflows).map(|work| work as u8);
        batch.least_work = edge.unwrap_or(batch.least_work.saturating_sub(1));
        drop(batch);

        let mut chosen = Vec::new();
        for (header, key) in entries(&waiting) {
            let work = Some(header.work().0);
            if work == edge && room > key.len() {
                room -= 1 + key.len();
            } else if work <= edge {
                continue;
            }
            chosen.push(header.0);
            chosen.extend_from_slice(key);
        }
        if !chosen.is_empty() {
            let batch = SharedFacts { key_space: self.key_space.to_owned(), entries: chosen };
            FACTS.send_to_others(self.peers, &batch);
        }
    }
}

impl Link for TableSharing<'_> {
    fn exchange(&self, outbox: &mut Outbox, nodes: u64) -> Result<(), Halt> {
        let node_nanoseconds = self.node_nanoseconds.load(Relaxed);
        let mut batch = lock(&self.batch);
        batch.entries.append(&mut outbox.entries);
        batch.time += Duration::from_nanos(nodes * node_nanoseconds / self.threads);
        outbox.least_work = Work(batch.least_work);
        outbox.interval = EXCHANGE_TIME.as_nanos() as u64 / node_nanoseconds;
        let is_due =
            batch.time >= LEAST_BATCH_TIME.max(BATCH_TIME_PER_RANK * self.peers.size() as u32);
        drop(batch);
        if is_due {
            self.flush();
        }
        self.listen()
    }
}
