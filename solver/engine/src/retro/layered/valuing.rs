//! The backward pass: the value of every listed position, from the lowest tier up.

use std::time::Instant;

use perebor_check::Scoring;
use perebor_game::{Gain, Value};
use rayon::prelude::*;

use super::brood::{Rules, Step};
use super::lane::{Lane, Pass};
use super::layout::{Column, Layer};
use super::ledger::{Ledger, Stage};
use super::pending::Run;
use super::table::Table;
use crate::Phase;
use crate::retro::Result;
use crate::retro::blob::{self, Job};
use crate::retro::crew::Crew;
use crate::retro::transfer::Names;
use crate::retro::wire::Writer;
use crate::storage::StorageError;

pub(super) struct Valuing<'a> {
    pub crew: &'a Crew<'a>,
    pub job: Job,
    pub rules: &'a dyn Rules,
    pub scoring: Scoring,
    pub table: &'a Table<'a>,
    /// The blocks that earlier attempts left.
    pub stored: Names,
}

impl Valuing<'_> {
    /// Collective. Leaves the ledger as a manifest.
    pub fn run(&self, ledger: &mut Ledger) -> Result<()> {
        let Self { crew, job, .. } = *self;
        crew.control.begin(Phase::Valuing);
        // A brood is held twice, and up to three times more on its way to other ranks.
        let mut lanes = Lane::for_threads(crew, crew.memory / if crew.size == 1 { 6 } else { 12 });
        let mut judges: Vec<_> = lanes.iter().map(|_| Judge::new(self.scoring)).collect();
        let layers = ledger.layers.clone();
        for (valued, &layer) in layers.iter().rev().enumerate() {
            crew.control.report(0, valued as u64, layers.len() as u64);
            ledger.stage = ledger.stage.max(Stage::Valuing(valued));
            let save = || crew.commit(&job.checkpoint(), ledger.to_bytes(), &[Run::prefix(job)]);
            self.value_layer(layer, &mut lanes, &mut judges, &save)?;
        }
        ledger.stage = Stage::Valuing(layers.len());
        Ok(())
    }

    fn value_layer(
        &self,
        layer: Layer,
        lanes: &mut [Lane],
        judges: &mut [Judge],
        save: &dyn Fn() -> Result<()>,
    ) -> Result<()> {
        let Self { crew, job, table, .. } = *self;
        let is_stored = |block| self.stored.contains(&layer.name(job, Column::Values, block));
        let pass = Pass::new(crew, job, self.rules, layer, is_stored);
        let lanes = &mut lanes[..pass.width()];
        let mut round = crew.round();
        loop {
            pass.advance(lanes, round, |record| table.shard_of(record))?;
            let started = Instant::now();
            table.look_up(crew, lanes.iter().map(|lane| &lane.parcel).collect())?;
            // When look-ups are slow, blocks are being read afresh, and larger batches read fewer.
            round = crew.round().max(crew.bounded(started.elapsed() * 4));
            let write = |block, values| {
                blob::write(crew.storage, &layer.name(job, Column::Values, block), values).map(drop)
            };
            let pairs = lanes.par_iter().zip(&mut *judges).with_max_len(1);
            pairs.try_for_each(|(lane, judge)| judge.follow(lane, write))?;
            if !crew.end_round(pass.is_busy(lanes), save)? {
                return Ok(());
            }
        }
    }
}

/// Makes the values of a lane's positions from those of their children. A position's children
/// may come over several rounds.
#[repr(align(128))]
struct Judge {
    scoring: Scoring,
    /// Under Grundy scoring, a bit for each value among the children.
    seen: Vec<u64>,
    /// Otherwise, the best that a move gives.
    best: i16,
    /// The coded values of the block so far.
    values: Vec<u8>,
}

impl Judge {
    fn new(scoring: Scoring) -> Self {
        Self { scoring, seen: Vec::new(), best: i16::MIN, values: Vec::new() }
    }

    fn follow(
        &mut self,
        lane: &Lane,
        write: impl Fn(u32, Vec<u8>) -> Result<(), StorageError>,
    ) -> Result<(), StorageError> {
        let lacking = || StorageError::Damaged("a retrograde table lacks a position".into());
        let mut sum = 0;
        for &step in &lane.brood.steps {
            match step {
                Step::Part(record) => sum ^= lane.parcel.answer(record).ok_or_else(lacking)?.0,
                Step::Child(known, gain) => {
                    self.see(Value(std::mem::take(&mut sum) ^ known.0), gain)
                }
                Step::Position => {
                    let value = self.verdict();
                    self.values.value(value);
                }
                Step::Stuck(value) => self.values.value(value),
                Step::Block(index) => write(index, std::mem::take(&mut self.values))?,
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

    fn verdict(&mut self) -> Value {
        if self.scoring != Scoring::Grundy {
            return Value(std::mem::replace(&mut self.best, i16::MIN));
        }
        let full = self.seen.iter().take_while(|&&word| word == u64::MAX).count();
        let least = 64 * full as u32 + self.seen.get(full).map_or(0, |word| word.trailing_ones());
        self.seen.clear();
        Value(least as i16)
    }
}
