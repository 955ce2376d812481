//! The forward pass: every position that can be reached, from the highest tier down.

use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use perebor_game::key::hash;
use rayon::prelude::*;

use super::batch::{Expander, Expansion, Seeds};
use super::keys::{self, Record, records};
use super::layer::{Column, Layer, MOST_BITS, SLOT_BITS, shard_of_slot};
use super::manifest::{Counts, Epoch, Manifest, Stage};
use super::pending::{Pending, Run};
use super::shuffle::{ShardedKeys, Shuffle};
use super::worker::{Pass, WorkerState};
use crate::Phase;
use crate::retro::blob::{self, TablebaseId};
use crate::retro::lockstep::{Lockstep, SHARDS, Shard};
use crate::retro::{Result, RetroError};

/// Larger batches save nothing here, and fall out of the processor's cache.
const MOST_BATCH_BYTES: usize = 4 << 20;

pub(super) struct ForwardPass<'a> {
    lockstep: &'a Lockstep<'a>,
    id: TablebaseId,
    manifest: Manifest,
    /// What this rank has done since the manifest was last settled.
    delta: Counts,
    pending: Pending<'a>,
    epoch: Epoch,
    /// The keys that this attempt has put in blocks on this rank, and the bytes that they took.
    sealed_keys: AtomicU64,
    sealed_bytes: AtomicU64,
}

fn pending_shard(record: Record) -> Shard {
    shard_of_slot(record.tag, record.slot)
}

impl<'a> ForwardPass<'a> {
    /// Collective.
    pub fn new(
        lockstep: &'a Lockstep,
        id: TablebaseId,
        manifest: Manifest,
        pending: Pending<'a>,
    ) -> Result<Self> {
        let epoch = Epoch { attempt: lockstep.gather(random_number())?[0], number: 0 };
        let (delta, sealed_keys, sealed_bytes) = Default::default();
        Ok(Self { lockstep, id, manifest, delta, pending, epoch, sealed_keys, sealed_bytes })
    }

    /// Lists all that the seeds lead to, and returns the manifest, ready for the backward pass.
    pub fn run(mut self, expander: &dyn Expander, seeds: Seeds) -> Result<Manifest> {
        let lockstep = self.lockstep;
        lockstep.control.begin(Phase::Listing);
        let mut workers = WorkerState::for_threads(
            lockstep,
            (lockstep.memory / 32).min(MOST_BATCH_BYTES * lockstep.threads),
        );
        if self.manifest.layers.is_empty() {
            self.add_seeds(seeds, &mut workers[0])?;
            self.open_layer()?;
        }
        while let (Stage::Sealing | Stage::Expanding, Some(&layer)) =
            (self.manifest.stage, self.manifest.layers.last())
        {
            let top = self.manifest.layers[0].tier;
            lockstep.control.report(0, (top - layer.tier).into(), u64::from(top) + 1);
            if self.manifest.stage == Stage::Sealing {
                self.seal_large(layer)?;
            }
            self.expand(layer, expander, &mut workers)?;
            self.open_layer()?;
        }
        self.manifest.settle(lockstep, self.delta)?;
        self.manifest.epochs.clear();
        Ok(self.manifest)
    }

    fn enter(&mut self, stage: Stage) {
        self.manifest.stage = stage;
        self.manifest.counts.done.clear();
        self.delta.done.clear();
    }

    fn add_seeds(&mut self, seeds: Seeds, worker: &mut WorkerState) -> Result<()> {
        let mut skip = (self.lockstep.rank == 0).then_some(0);
        while self.lockstep.any(skip.is_some())? {
            self.lockstep.check_stop()?;
            worker.batch.clear();
            skip = match skip.map(|skip| seeds(skip, &mut worker.batch)) {
                Some(Expansion::Paused(done)) => Some(done),
                _ => None,
            };
            worker.sharded.fill(&worker.batch.list, pending_shard);
            self.absorb(vec![&worker.sharded])?;
        }
        Ok(())
    }

    fn absorb(&mut self, lists: Vec<&ShardedKeys>) -> Result<()> {
        Shuffle::make(self.lockstep, lists)?.for_each_shard(&|slices| {
            self.pending.absorb(slices);
            Ok(())
        })?;
        if self.pending.bytes() > self.lockstep.memory / 5 * 2 {
            self.pending.save(self.epoch, &mut self.delta.runs)?;
            self.pending.forget();
        }
        Ok(())
    }

    fn expand(
        &mut self,
        layer: Layer,
        expander: &dyn Expander,
        workers: &mut [WorkerState],
    ) -> Result<()> {
        let (lockstep, done) = (self.lockstep, &self.manifest.counts.done);
        let pass = Pass::new(lockstep, self.id, expander, layer, |block| done.contains(&block));
        let workers = &mut workers[..pass.width()];
        loop {
            pass.advance(workers, lockstep.round(), pending_shard)?;
            self.absorb(workers.iter().map(|worker| &worker.sharded).collect())?;
            if self.pending.highest_tier() >= Some(layer.tier) {
                return Err(RetroError::Unfit("a move does not lower the tier"));
            }
            self.delta.done.extend(workers.iter().flat_map(|worker| &worker.finished));
            if !lockstep.end_round(pass.is_busy(workers), || self.save())? {
                return Ok(());
            }
        }
    }

    /// Starts on the highest tier that has keys. A small layer is sealed at once.
    fn open_layer(&mut self) -> Result<()> {
        let highest = self.pending.highest_tier().map_or(0, |tier| u64::from(tier) + 1);
        let highest = self.lockstep.gather(highest)?.into_iter().max();
        let Some(tier) = highest.and_then(|highest| highest.checked_sub(1)) else {
            self.enter(Stage::Backward(0));
            return Ok(());
        };
        let (tier, mut sample) = (tier as u32, 0);
        self.pending.visit_slot(tier, (0, shard_of_slot(tier, 0)), MOST_BITS, &mut |_, set| {
            sample += set.len() as u64;
            Ok(())
        })?;
        let sample = self.lockstep.gather(sample)?.into_iter().sum();
        let (layer, stage) = match Layer::large(tier, sample) {
            Some(layer) => {
                self.require_disk(sample * SHARDS as u64)?;
                (layer, Stage::Sealing)
            }
            None => (self.seal_small(tier)?, Stage::Expanding),
        };
        self.manifest.layers.push(layer);
        self.enter(stage);
        Ok(())
    }

    /// Requires room for the keys of the next layer, and a bit for each value still to come.
    fn require_disk(&self, layer: u64) -> Result<()> {
        let lockstep = self.lockstep.size as u64;
        let key_bytes =
            (self.sealed_bytes.load(Relaxed) / self.sealed_keys.load(Relaxed).max(1)).max(1);
        let listed = self.manifest.counts.shards.iter().sum::<u64>() / lockstep
            + self.delta.shards.iter().sum::<u64>();
        self.lockstep.require_disk(layer / lockstep * key_bytes + (listed + layer / lockstep) / 8)
    }

    /// The blocks of a small layer span several slots, so its keys travel once more.
    fn seal_small(&mut self, tier: u32) -> Result<Layer> {
        let (lockstep, mut list, mut count) = (self.lockstep, Vec::new(), 0);
        for shard in self.pending.shards_with(tier) {
            let slot = shard.0.wrapping_sub(shard_of_slot(tier, 0).0);
            self.pending.visit_slot(tier, (slot, shard), SLOT_BITS, &mut |_, set| {
                records(set.list())
                    .for_each(|record| Record { slot, ..record }.append_to(&mut list));
                count += set.len() as u64;
                Ok(())
            })?;
            self.pending.discard(tier, shard);
        }
        let layer = Layer::small(tier, lockstep.gather(count)?.into_iter().sum());
        let mut sharded = ShardedKeys::default();
        sharded.fill(&list, |record| layer.home_of(record.slot));
        let written = Mutex::new(Vec::new());
        Shuffle::make(lockstep, vec![&sharded])?.for_each_shard(&|slices| {
            let found = slices.iter().flat_map(|slice| records(slice.list));
            let mut keys: Vec<_> = found.map(|record| record.key).collect();
            let block = layer.block_of(hash(keys[0]));
            self.write_block(layer, block, &mut keys)?;
            written.lock().expect("no thread panics with the lock").push((block, keys.len()));
            Ok(())
        })?;
        let written = written.into_inner().expect("no thread panics with the lock");
        for block in layer.blocks().filter(|&block| lockstep.owns(layer.shard_of(block))) {
            match written.iter().find(|(index, _)| *index == block) {
                Some(&(_, keys)) => self.delta.shards[layer.shard_of(block).index()] += keys as u64,
                None => self.write_block(layer, block, &mut [])?,
            }
        }
        Ok(layer)
    }

    fn seal_large(&mut self, layer: Layer) -> Result<()> {
        let (lockstep, shard_of) = (self.lockstep, |slot| shard_of_slot(layer.tier, slot));
        let (done, mut slots): (Vec<u8>, Vec<u8>) = (0..=u8::MAX)
            .filter(|&slot| lockstep.owns(shard_of(slot)))
            .partition(|&slot| self.manifest.counts.done.contains(&slot.into()));
        done.into_iter().for_each(|slot| self.pending.discard(layer.tier, shard_of(slot)));
        loop {
            let deadline = Instant::now() + lockstep.round();
            let seal = |&slot: &u8| {
                let is_in_time = slot == slots[0] || Instant::now() < deadline;
                is_in_time.then(|| self.seal_slot(layer, slot).map(|keys| (slot, keys)))
            };
            let sealed = slots.par_iter().with_max_len(1).filter_map(seal);
            for (slot, keys) in sealed.collect::<Result<Vec<_>>>()? {
                self.delta.shards[shard_of(slot).index()] += keys;
                self.delta.done.insert(slot.into());
                slots.retain(|&other| other != slot);
            }
            if !lockstep.end_round(!slots.is_empty(), || self.save())? {
                self.enter(Stage::Expanding);
                return Ok(());
            }
        }
    }

    /// Writes the blocks of one slot, and counts their keys.
    fn seal_slot(&self, layer: Layer, slot: u8) -> Result<u64> {
        let (shard, mut count) = (shard_of_slot(layer.tier, slot), 0);
        self.pending.visit_slot(layer.tier, (slot, shard), layer.bits, &mut |range, set| {
            let finer_bits = layer.bits - range.bits;
            let first = (range.top << finer_bits) as u32;
            let mut blocks = vec![Vec::new(); 1 << finer_bits];
            for record in records(set.list()) {
                blocks[(layer.block_of(hash(record.key)) - first) as usize].push(record.key);
            }
            count += set.len() as u64;
            (first..)
                .zip(&mut blocks)
                .try_for_each(|(block, keys)| self.write_block(layer, block, keys))
        })?;
        self.pending.discard(layer.tier, shard);
        Ok(count)
    }

    fn write_block(&self, layer: Layer, block: u32, keys: &mut [&[u64]]) -> Result<()> {
        let name = layer.name(self.id, Column::Keys, block);
        let bytes = blob::write(self.lockstep.storage, &name, keys::pack(keys))?;
        self.sealed_keys.fetch_add(keys.len() as u64, Relaxed);
        self.sealed_bytes.fetch_add(bytes as u64, Relaxed);
        Ok(())
    }

    /// Collective. Takes a checkpoint.
    fn save(&mut self) -> Result<()> {
        self.pending.save(self.epoch, &mut self.delta.runs)?;
        self.manifest.settle(self.lockstep, std::mem::take(&mut self.delta))?;
        self.manifest.epochs.retain(|epoch| epoch.attempt != self.epoch.attempt);
        self.manifest.epochs.push(self.epoch);
        self.epoch.number += 1;
        let sealed =
            self.pending.stored_tiers.extract_if(.., |&tier| !self.manifest.is_unsealed(tier));
        let obsolete: Vec<_> = sealed.map(|tier| Run::tier_prefix(self.id, tier)).collect();
        self.lockstep.commit(&self.id.checkpoint(), self.manifest.to_bytes(), &obsolete)
    }
}

/// From the operating system, so that processes started together differ.
fn random_number() -> u64 {
    use std::hash::{BuildHasher, RandomState};
    RandomState::new().hash_one(std::time::SystemTime::now())
}
