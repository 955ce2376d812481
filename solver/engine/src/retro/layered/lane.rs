//! Expanding the blocks of a layer, a bounded batch at a time.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::brood::{Brood, Expansion, Rules, Step};
use super::keys::Record;
use super::layout::{Column, Layer};
use super::post::Parcel;
use crate::retro::Result;
use crate::retro::blob::{self, Job};
use crate::retro::crew::{Crew, Shard};

const STEPS_BETWEEN_CLOCK_READS: usize = 256;

/// What one thread carries from round to round. Aligned so that lanes share no cache line.
#[repr(align(128))]
pub(super) struct Lane {
    pub brood: Brood,
    pub parcel: Parcel,
    /// The blocks whose last children are in the brood.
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
    crew: &'a Crew<'a>,
    job: Job,
    rules: &'a dyn Rules,
    layer: Layer,
    blocks: Vec<u32>,
    claimed: AtomicUsize,
}

impl Lane {
    /// A lane for each thread, with broods of this many bytes between them.
    pub fn for_threads(crew: &Crew, bytes: usize) -> Vec<Self> {
        let lane = |_| Self {
            brood: Brood::new(bytes / crew.threads),
            parcel: Parcel::default(),
            finished: Vec::new(),
            open: None,
        };
        (0..crew.threads).map(lane).collect()
    }

    /// Returns the number of positions expanded, which is as many as time and room allow.
    fn fill(&mut self, pass: &Pass, deadline: Instant) -> Result<u64> {
        self.brood.clear();
        self.finished.clear();
        let (mut positions, mut clock_read_at) = (0, 0);
        loop {
            if self.open.is_none() {
                self.open = pass.claim()?;
            }
            let Some(open) = &mut self.open else { break };
            let Some(record) = Record::first(&open.list[open.at..]) else {
                self.brood.steps.push(Step::Block(open.index));
                self.finished.push(open.index);
                self.open = None;
                continue;
            };
            if self.brood.is_full() {
                break;
            }
            if self.brood.steps.len() >= clock_read_at + STEPS_BETWEEN_CLOCK_READS {
                if Instant::now() >= deadline || pass.crew.control.is_stopped() {
                    break;
                }
                clock_read_at = self.brood.steps.len();
            }
            let step = match pass.rules.expand(record.key, open.skip, &mut self.brood) {
                Expansion::Complete => Step::Position,
                Expansion::Stuck(value) => Step::Stuck(value),
                Expansion::Paused(done) => {
                    open.skip = done;
                    break;
                }
            };
            self.brood.steps.push(step);
            (open.at, open.skip) = (open.at + record.words(), 0);
            positions += 1;
        }
        Ok(positions)
    }
}

impl<'a> Pass<'a> {
    /// A pass over the blocks that this rank owns and that are not yet done.
    pub fn new(
        crew: &'a Crew,
        job: Job,
        rules: &'a dyn Rules,
        layer: Layer,
        is_done: impl Fn(u32) -> bool,
    ) -> Self {
        let is_due = |&block: &u32| crew.owns(layer.shard_of(block)) && !is_done(block);
        let blocks = layer.blocks().filter(is_due).collect();
        Self { crew, job, rules, layer, blocks, claimed: AtomicUsize::new(0) }
    }

    /// How many of the lanes can have work.
    pub fn width(&self) -> usize {
        self.blocks.len().min(self.crew.threads)
    }

    /// Fills the lanes' broods for about this long, and sorts each into its parcel.
    pub fn advance(
        &self,
        lanes: &mut [Lane],
        round: Duration,
        shard_of: impl Fn(Record) -> Shard + Sync,
    ) -> Result<()> {
        let deadline = Instant::now() + round;
        lanes.par_iter_mut().with_max_len(1).try_for_each(|lane| -> Result<()> {
            self.crew.control.add_nodes(lane.fill(self, deadline)?);
            lane.parcel.fill(&lane.brood.list, &shard_of);
            Ok(())
        })?;
        let claimed = self.claimed.load(Relaxed).min(self.blocks.len());
        self.crew.control.report(1, claimed as u64, self.blocks.len() as u64);
        Ok(())
    }

    pub fn is_busy(&self, lanes: &[Lane]) -> bool {
        self.claimed.load(Relaxed) < self.blocks.len() || lanes.iter().any(|l| l.open.is_some())
    }

    fn claim(&self) -> Result<Option<OpenBlock>> {
        let Some(&index) = self.blocks.get(self.claimed.fetch_add(1, Relaxed)) else {
            return Ok(None);
        };
        let list = self.layer.read_keys(self.crew.storage, self.job, index)?;
        let list =
            list.ok_or_else(|| blob::missing(&self.layer.name(self.job, Column::Keys, index)))?;
        Ok(Some(OpenBlock { index, list, at: 0, skip: 0 }))
    }
}
