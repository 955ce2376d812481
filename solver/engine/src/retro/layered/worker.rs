//! Expanding the blocks of a layer, a bounded batch at a time.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::batch::{ChildBatch, Expander, Expansion, Op};
use super::keys::Record;
use super::layer::{Column, Layer};
use super::shuffle::ShardedKeys;
use crate::retro::Result;
use crate::retro::blob::{self, TablebaseId};
use crate::retro::lockstep::{Lockstep, Shard};

const OPS_BETWEEN_CLOCK_READS: usize = 256;

/// What one thread carries from round to round. Aligned so that workers share no cache line.
#[repr(align(128))]
pub(super) struct WorkerState {
    pub batch: ChildBatch,
    pub sharded: ShardedKeys,
    /// The blocks whose last children are in the batch.
    pub finished: Vec<u32>,
    open: Option<OpenBlock>,
}

struct OpenBlock {
    index: u32,
    list: Vec<u64>,
    /// Where the next position starts in the list, and how many of its children are done.
    at: usize,
    skip: u64,
}

/// This rank's share of a pass over one layer.
pub(super) struct Pass<'a> {
    lockstep: &'a Lockstep<'a>,
    id: TablebaseId,
    expander: &'a dyn Expander,
    layer: Layer,
    blocks: Vec<u32>,
    claimed: AtomicUsize,
}

impl WorkerState {
    /// One for each thread, with batches of this many bytes between them.
    pub fn for_threads(lockstep: &Lockstep, bytes: usize) -> Vec<Self> {
        let worker = |_| Self {
            batch: ChildBatch::new(bytes / lockstep.threads),
            sharded: ShardedKeys::default(),
            finished: Vec::new(),
            open: None,
        };
        (0..lockstep.threads).map(worker).collect()
    }

    /// Returns the number of positions expanded, which is as many as time and room allow.
    fn fill(&mut self, pass: &Pass, deadline: Instant) -> Result<u64> {
        self.batch.clear();
        self.finished.clear();
        let (mut positions, mut clock_read_at) = (0, 0);
        loop {
            if self.open.is_none() {
                self.open = pass.claim()?;
            }
            let Some(open) = &mut self.open else { break };
            let Some(record) = Record::first(&open.list[open.at..]) else {
                self.batch.ops.push(Op::Block(open.index));
                self.finished.push(open.index);
                self.open = None;
                continue;
            };
            if self.batch.is_full() {
                break;
            }
            if self.batch.ops.len() >= clock_read_at + OPS_BETWEEN_CLOCK_READS {
                if Instant::now() >= deadline || pass.lockstep.control.is_stopped() {
                    break;
                }
                clock_read_at = self.batch.ops.len();
            }
            let op = match pass.expander.expand(record.key, open.skip, &mut self.batch) {
                Expansion::Complete => Op::Position,
                Expansion::Stuck(value) => Op::Stuck(value),
                Expansion::Paused(done) => {
                    open.skip = done;
                    break;
                }
            };
            self.batch.ops.push(op);
            (open.at, open.skip) = (open.at + record.words(), 0);
            positions += 1;
        }
        Ok(positions)
    }
}

impl<'a> Pass<'a> {
    /// A pass over the blocks that this rank owns and that are not yet done.
    pub fn new(
        lockstep: &'a Lockstep,
        id: TablebaseId,
        expander: &'a dyn Expander,
        layer: Layer,
        is_done: impl Fn(u32) -> bool,
    ) -> Self {
        let is_due = |&block: &u32| lockstep.owns(layer.shard_of(block)) && !is_done(block);
        let blocks = layer.blocks().filter(is_due).collect();
        Self { lockstep, id, expander, layer, blocks, claimed: AtomicUsize::new(0) }
    }

    /// How many of the workers can have work.
    pub fn width(&self) -> usize {
        self.blocks.len().min(self.lockstep.threads)
    }

    /// Fills the workers' batches for about this long, and sorts each by shard.
    pub fn advance(
        &self,
        workers: &mut [WorkerState],
        round: Duration,
        shard_of: impl Fn(Record) -> Shard + Sync,
    ) -> Result<()> {
        let deadline = Instant::now() + round;
        workers.par_iter_mut().with_max_len(1).try_for_each(|worker| -> Result<()> {
            self.lockstep.control.add_nodes(worker.fill(self, deadline)?);
            worker.sharded.fill(&worker.batch.list, &shard_of);
            Ok(())
        })?;
        let claimed = self.claimed.load(Relaxed).min(self.blocks.len());
        self.lockstep.control.report(1, claimed as u64, self.blocks.len() as u64);
        Ok(())
    }

    pub fn is_busy(&self, workers: &[WorkerState]) -> bool {
        self.claimed.load(Relaxed) < self.blocks.len() || workers.iter().any(|l| l.open.is_some())
    }

    fn claim(&self) -> Result<Option<OpenBlock>> {
        let Some(&index) = self.blocks.get(self.claimed.fetch_add(1, Relaxed)) else {
            return Ok(None);
        };
        let list = self.layer.read_keys(self.lockstep.storage, self.id, index)?;
        let list =
            list.ok_or_else(|| blob::missing(&self.layer.name(self.id, Column::Keys, index)))?;
        Ok(Some(OpenBlock { index, list, at: 0, skip: 0 }))
    }
}
