//! How far a tablebase has got. A checkpoint is the manifest of an unfinished one.
//!
//! It names every blob that it relies on, or counts them, so a resume can tell that one is missing.

use std::collections::{BTreeMap, BTreeSet};

use super::layer::{Layer, MOST_BITS};
use crate::retro::lockstep::{Lockstep, SHARDS};
use crate::retro::varint::{Reader, Writer};
use crate::retro::{Result, blob};
use crate::storage::StorageError;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::retro) enum Stage {
    /// The keys found for the last layer are being made into blocks, slot by slot.
    Sealing,
    /// The children of the last layer are being found, block by block.
    Expanding,
    /// All layers are listed, and this many of the lowest have their values.
    Backward(usize),
}

/// The time from one checkpoint of an attempt to its next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Epoch {
    /// Drawn at random, so that attempts never write different runs under one name.
    pub attempt: u64,
    pub number: u32,
}

/// The parts of a manifest that each rank adds to on its own.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(super) struct Counts {
    /// The slots or blocks that the present stage has finished.
    pub done: BTreeSet<u32>,
    /// The positions in each shard.
    pub shards: Vec<u64>,
    /// The runs stored for each tier that is not sealed.
    pub runs: BTreeMap<u32, u64>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(in crate::retro) struct Manifest {
    /// From the highest tier down.
    pub(super) layers: Vec<Layer>,
    pub(super) stage: Stage,
    /// The last epoch of each attempt whose runs count.
    pub(super) epochs: Vec<Epoch>,
    pub(super) counts: Counts,
}

impl Default for Counts {
    fn default() -> Self {
        Self { done: BTreeSet::new(), shards: vec![0; SHARDS], runs: BTreeMap::new() }
    }
}

impl Counts {
    fn write(&self, out: &mut Vec<u8>) {
        out.count(self.done.len());
        self.done.iter().for_each(|&item| out.number(item));
        out.numbers(&self.shards);
        out.count(self.runs.len());
        for (&tier, &runs) in &self.runs {
            out.number(tier);
            out.number(runs);
        }
    }

    fn read(reader: &mut Reader) -> Option<Self> {
        let count = |reader: &mut Reader| reader.number().filter(|&count: &u64| count < 1 << 52);
        Some(Self {
            done: reader.list(Reader::number)?.into_iter().collect(),
            shards: reader.list(count).filter(|shards| shards.len() == SHARDS)?,
            runs: reader.list(|r| Some((r.number()?, count(r)?)))?.into_iter().collect(),
        })
    }
}

impl Manifest {
    pub(super) fn new() -> Self {
        Self {
            layers: Vec::new(),
            stage: Stage::Expanding,
            epochs: Vec::new(),
            counts: Counts::default(),
        }
    }

    /// Greater for a manifest that is further on.
    pub fn progress(&self) -> (usize, Stage, usize) {
        (self.layers.len(), self.stage, self.counts.done.len())
    }

    /// Whether the keys of a tier may still lie in runs.
    pub(super) fn is_unsealed(&self, tier: u32) -> bool {
        match (self.stage, self.layers.last()) {
            (Stage::Backward(_), _) => false,
            (_, None) => true,
            (Stage::Sealing, Some(last)) => tier <= last.tier,
            (Stage::Expanding, Some(last)) => tier < last.tier,
        }
    }

    pub(super) fn vouches_for(&self, epoch: Epoch) -> bool {
        self.epochs.iter().any(|last| last.attempt == epoch.attempt && epoch.number <= last.number)
    }

    /// Collective. Takes in the additions of every rank.
    pub(super) fn settle(&mut self, lockstep: &Lockstep, delta: Counts) -> Result<()> {
        let mut runs = std::mem::take(&mut self.counts.runs);
        for delta in lockstep.gather(delta)? {
            self.counts.done.extend(delta.done);
            self.counts
                .shards
                .iter_mut()
                .zip(delta.shards)
                .for_each(|(total, more)| *total += more);
            delta.runs.into_iter().for_each(|(tier, more)| *runs.entry(tier).or_default() += more);
        }
        runs.retain(|&tier, _| self.is_unsealed(tier));
        self.counts.runs = runs;
        Ok(())
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let mut out = Vec::new();
        out.count(self.layers.len());
        for layer in &self.layers {
            out.number(layer.tier);
            out.number(layer.bits);
        }
        out.count(match self.stage {
            Stage::Sealing => 0,
            Stage::Expanding => 1,
            Stage::Backward(layers) => 2 + layers,
        });
        out.count(self.epochs.len());
        for epoch in &self.epochs {
            out.number(epoch.attempt);
            out.number(epoch.number);
        }
        self.counts.write(&mut out);
        out
    }

    pub fn parse(name: &[u8], payload: &[u8]) -> Result<Self, StorageError> {
        blob::parse(name, payload, |reader| {
            let layers = reader.list(|reader| {
                Some(Layer {
                    tier: reader.number()?,
                    bits: reader.number().filter(|&b| b <= MOST_BITS)?,
                })
            })?;
            let stage = match reader.number()? {
                0 => Stage::Sealing,
                1 => Stage::Expanding,
                more => Stage::Backward(more - 2),
            };
            let epochs =
                reader.list(|r| Some(Epoch { attempt: r.number()?, number: r.number()? }))?;
            let is_sound = !layers.is_empty()
                && layers.is_sorted_by(|upper, lower| upper.tier > lower.tier)
                && stage <= Stage::Backward(layers.len());
            is_sound.then_some(Self { layers, stage, epochs, counts: Counts::read(reader)? })
        })
    }
}
