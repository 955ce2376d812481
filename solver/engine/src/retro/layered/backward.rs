//! The backward pass: the value of every listed position, from the lowest tier up.

use std::time::Instant;

use perebor_check::Scoring;
use perebor_game::{Gain, Value};
use rayon::prelude::*;

use super::batch::{Expander, Op};
use super::layer::{Column, Layer};
use super::manifest::{Manifest, Stage};
use super::pending::Run;
use super::tablebase::LayeredTablebase;
use super::worker::{Pass, WorkerState};
use crate::Phase;
use crate::retro::Result;
use crate::retro::blob::{self, TablebaseId};
use crate::retro::lockstep::Lockstep;
use crate::retro::transfer::Names;
use crate::retro::varint::Writer;
use crate::storage::StorageError;

pub(super) struct BackwardPass<'a> {
    pub lockstep: &'a Lockstep<'a>,
    pub id: TablebaseId,
    pub expander: &'a dyn Expander,
    pub scoring: Scoring,
    pub table: &'a LayeredTablebase<'a>,
    /// The blocks that earlier attempts left.
    pub stored: Names,
}

impl BackwardPass<'_> {
    /// Collective. Leaves the manifest as that of a finished tablebase.
    pub fn run(&self, manifest: &mut Manifest) -> Result<()> {
        let Self { lockstep, id, .. } = *self;
        lockstep.control.begin(Phase::Valuing);
        // A batch is held twice, and up to three times more on its way to other ranks.
        let mut workers = WorkerState::for_threads(
            lockstep,
            lockstep.memory / if lockstep.size == 1 { 6 } else { 12 },
        );
        let mut backups: Vec<_> = workers.iter().map(|_| Backup::new(self.scoring)).collect();
        let layers = manifest.layers.clone();
        for (valued, &layer) in layers.iter().rev().enumerate() {
            lockstep.control.report(0, valued as u64, layers.len() as u64);
            manifest.stage = manifest.stage.max(Stage::Backward(valued));
            let save =
                || lockstep.commit(&id.checkpoint(), manifest.to_bytes(), &[Run::prefix(id)]);
            self.value_layer(layer, &mut workers, &mut backups, &save)?;
        }
        manifest.stage = Stage::Backward(layers.len());
        Ok(())
    }

    fn value_layer(
        &self,
        layer: Layer,
        workers: &mut [WorkerState],
        backups: &mut [Backup],
        save: &dyn Fn() -> Result<()>,
    ) -> Result<()> {
        let Self { lockstep, id, table, .. } = *self;
        let is_stored = |block| self.stored.contains(&layer.name(id, Column::Values, block));
        let pass = Pass::new(lockstep, id, self.expander, layer, is_stored);
        let workers = &mut workers[..pass.width()];
        let mut round = lockstep.round();
        loop {
            pass.advance(workers, round, |record| table.shard_of(record))?;
            let started = Instant::now();
            table.look_up(lockstep, workers.iter().map(|worker| &worker.sharded).collect())?;
            // When look-ups are slow, blocks are being read afresh, and larger batches read fewer.
            round = lockstep.round().max(lockstep.bounded(started.elapsed() * 4));
            let write = |block, values| {
                blob::write(lockstep.storage, &layer.name(id, Column::Values, block), values)
                    .map(drop)
            };
            let pairs = workers.par_iter().zip(&mut *backups).with_max_len(1);
            pairs.try_for_each(|(worker, backup)| backup.follow(worker, write))?;
            if !lockstep.end_round(pass.is_busy(workers), save)? {
                return Ok(());
            }
        }
    }
}

/// Backs up the values of a worker's positions from those of their children. A position's children
/// may come over several rounds.
#[repr(align(128))]
struct Backup {
    scoring: Scoring,
    /// Under Grundy scoring, a bit for each value among the children.
    seen: Vec<u64>,
    /// Otherwise, the best that a move gives.
    best: i16,
    /// The coded values of the block so far.
    values: Vec<u8>,
}

impl Backup {
    fn new(scoring: Scoring) -> Self {
        Self { scoring, seen: Vec::new(), best: i16::MIN, values: Vec::new() }
    }

    fn follow(
        &mut self,
        worker: &WorkerState,
        write: impl Fn(u32, Vec<u8>) -> Result<(), StorageError>,
    ) -> Result<(), StorageError> {
        let lacking = || StorageError::Damaged("a retrograde table lacks a position".into());
        let mut sum = 0;
        for &op in &worker.batch.ops {
            match op {
                Op::Part(record) => sum ^= worker.sharded.answer(record).ok_or_else(lacking)?.0,
                Op::Child(known, gain) => self.see(Value(std::mem::take(&mut sum) ^ known.0), gain),
                Op::Position => {
                    let value = self.value();
                    self.values.value(value);
                }
                Op::Stuck(value) => self.values.value(value),
                Op::Block(index) => write(index, std::mem::take(&mut self.values))?,
            }
        }
        Ok(())
    }

    #[inline]
    fn see(&mut self, child: Value, gain: Gain) {
        match self.scoring {
            Scoring::Grundy => {
                let word = usize::from(child.0 as u16 / 64);
                if word >= self.seen.len() {
                    self.seen.resize(word + 1, 0);
                }
                self.seen[word] |= 1 << (child.0 & 63);
            }
            Scoring::WinLoss => self.best = self.best.max((child == Value::LOSS).into()),
            Scoring::Margin | Scoring::Race => {
                self.best = self.best.max(gain.0.saturating_sub(child.0))
            }
        }
    }

    fn value(&mut self) -> Value {
        if self.scoring != Scoring::Grundy {
            return Value(std::mem::replace(&mut self.best, i16::MIN));
        }
        let full = self.seen.iter().take_while(|&&word| word == u64::MAX).count();
        let least = 64 * full as u32 + self.seen.get(full).map_or(0, |word| word.trailing_ones());
        self.seen.clear();
        Value(least as i16)
    }
}
