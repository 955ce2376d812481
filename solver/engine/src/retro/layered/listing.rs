//! The forward pass: every position that can be reached, from the highest tier down.

use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use perebor_game::key::hash;
use rayon::prelude::*;

use super::brood::{Expansion, Questions, Rules};
use super::keys::{self, Record, records};
use super::lane::{Lane, Pass};
use super::layout::{Column, Layer, MOST_BITS, SLOT_BITS, shard_of_slot};
use super::ledger::{Epoch, Ledger, Stage, Tally};
use super::pending::{Pending, Run};
use super::post::{Delivery, Parcel};
use crate::Phase;
use crate::retro::blob::{self, Job};
use crate::retro::crew::{Crew, SHARDS, Shard};
use crate::retro::{Result, RetroError};

/// Larger broods save nothing here, and fall out of the processor's cache.
const MOST_BROOD_BYTES: usize = 4 << 20;

pub(super) struct Listing<'a> {
    crew: &'a Crew<'a>,
    job: Job,
    ledger: Ledger,
    /// What this rank has done since the ledger was last settled.
    news: Tally,
    pending: Pending<'a>,
    epoch: Epoch,
    /// The keys that this attempt has put in blocks on this rank, and the bytes that they took.
    sealed_keys: AtomicU64,
    sealed_bytes: AtomicU64,
}

fn pending_shard(record: Record) -> Shard {
    shard_of_slot(record.tag, record.slot)
}

impl<'a> Listing<'a> {
    /// Collective.
    pub fn new(crew: &'a Crew, job: Job, ledger: Ledger, pending: Pending<'a>) -> Result<Self> {
        let epoch = Epoch { attempt: crew.poll(random_number())?[0], number: 0 };
        let (news, sealed_keys, sealed_bytes) = Default::default();
        Ok(Self { crew, job, ledger, news, pending, epoch, sealed_keys, sealed_bytes })
    }

    /// Lists all that the seeds lead to, and returns the ledger, ready for valuing.
    pub fn run(mut self, rules: &dyn Rules, seeds: Questions) -> Result<Ledger> {
        let crew = self.crew;
        crew.control.begin(Phase::Listing);
        let mut lanes =
            Lane::for_threads(crew, (crew.memory / 32).min(MOST_BROOD_BYTES * crew.threads));
        if self.ledger.layers.is_empty() {
            self.sow(seeds, &mut lanes[0])?;
            self.open_layer()?;
        }
        while let (Stage::Sealing | Stage::Expanding, Some(&layer)) =
            (self.ledger.stage, self.ledger.layers.last())
        {
            let top = self.ledger.layers[0].tier;
            crew.control.report(0, (top - layer.tier).into(), u64::from(top) + 1);
            if self.ledger.stage == Stage::Sealing {
                self.seal_large(layer)?;
            }
            self.expand(layer, rules, &mut lanes)?;
            self.open_layer()?;
        }
        self.ledger.settle(crew, self.news)?;
        self.ledger.epochs.clear();
        Ok(self.ledger)
    }

    fn enter(&mut self, stage: Stage) {
        self.ledger.stage = stage;
        self.ledger.tally.done.clear();
        self.news.done.clear();
    }

    fn sow(&mut self, seeds: Questions, lane: &mut Lane) -> Result<()> {
        let mut skip = (self.crew.rank == 0).then_some(0);
        while self.crew.any(skip.is_some())? {
            self.crew.check_stop()?;
            lane.brood.clear();
            skip = match skip.map(|skip| seeds(skip, &mut lane.brood)) {
                Some(Expansion::Paused(done)) => Some(done),
                _ => None,
            };
            lane.parcel.fill(&lane.brood.list, pending_shard);
            self.absorb(vec![&lane.parcel])?;
        }
        Ok(())
    }

    fn absorb(&mut self, parcels: Vec<&Parcel>) -> Result<()> {
        Delivery::make(self.crew, parcels)?.for_each_shard(&|bundles| {
            self.pending.absorb(bundles);
            Ok(())
        })?;
        if self.pending.bytes() > self.crew.memory / 5 * 2 {
            self.pending.save(self.epoch, &mut self.news.runs)?;
            self.pending.forget();
        }
        Ok(())
    }

    fn expand(&mut self, layer: Layer, rules: &dyn Rules, lanes: &mut [Lane]) -> Result<()> {
        let (crew, done) = (self.crew, &self.ledger.tally.done);
        let pass = Pass::new(crew, self.job, rules, layer, |block| done.contains(&block));
        let lanes = &mut lanes[..pass.width()];
        loop {
            pass.advance(lanes, crew.round(), pending_shard)?;
            self.absorb(lanes.iter().map(|lane| &lane.parcel).collect())?;
            if self.pending.highest_tier() >= Some(layer.tier) {
                return Err(RetroError::Unfit("a move does not lower the tier"));
            }
            self.news.done.extend(lanes.iter().flat_map(|lane| &lane.finished));
            if !crew.end_round(pass.is_busy(lanes), || self.save())? {
                return Ok(());
            }
        }
    }

    /// Starts on the highest tier that has keys. A small layer is sealed at once.
    fn open_layer(&mut self) -> Result<()> {
        let highest = self.pending.highest_tier().map_or(0, |tier| u64::from(tier) + 1);
        let highest = self.crew.poll(highest)?.into_iter().max();
        let Some(tier) = highest.and_then(|highest| highest.checked_sub(1)) else {
            self.enter(Stage::Valuing(0));
            return Ok(());
        };
        let (tier, mut sample) = (tier as u32, 0);
        self.pending.visit_slot(tier, (0, shard_of_slot(tier, 0)), MOST_BITS, &mut |_, set| {
            sample += set.len() as u64;
            Ok(())
        })?;
        let sample = self.crew.poll(sample)?.into_iter().sum();
        let (layer, stage) = match Layer::large(tier, sample) {
            Some(layer) => {
                self.require_disk(sample * SHARDS as u64)?;
                (layer, Stage::Sealing)
            }
            None => (self.seal_small(tier)?, Stage::Expanding),
        };
        self.ledger.layers.push(layer);
        self.enter(stage);
        Ok(())
    }

    /// Requires room for the keys of the next layer, and a bit for each value still to come.
    fn require_disk(&self, layer: u64) -> Result<()> {
        let ranks = self.crew.size as u64;
        let key_bytes =
            (self.sealed_bytes.load(Relaxed) / self.sealed_keys.load(Relaxed).max(1)).max(1);
        let listed = self.ledger.tally.shards.iter().sum::<u64>() / ranks
            + self.news.shards.iter().sum::<u64>();
        self.crew.require_disk(layer / ranks * key_bytes + (listed + layer / ranks) / 8)
    }

    /// The blocks of a small layer span several slots, so its keys travel once more.
    fn seal_small(&mut self, tier: u32) -> Result<Layer> {
        let (crew, mut list, mut count) = (self.crew, Vec::new(), 0);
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
        let layer = Layer::small(tier, crew.poll(count)?.into_iter().sum());
        let mut parcel = Parcel::default();
        parcel.fill(&list, |record| layer.home_of(record.slot));
        let written = Mutex::new(Vec::new());
        Delivery::make(crew, vec![&parcel])?.for_each_shard(&|bundles| {
            let found = bundles.iter().flat_map(|bundle| records(bundle.list));
            let mut keys: Vec<_> = found.map(|record| record.key).collect();
            let block = layer.block_of(hash(keys[0]));
            self.write_block(layer, block, &mut keys)?;
            written.lock().expect("no thread panics with the lock").push((block, keys.len()));
            Ok(())
        })?;
        let written = written.into_inner().expect("no thread panics with the lock");
        for block in layer.blocks().filter(|&block| crew.owns(layer.shard_of(block))) {
            match written.iter().find(|(index, _)| *index == block) {
                Some(&(_, keys)) => self.news.shards[layer.shard_of(block).index()] += keys as u64,
                None => self.write_block(layer, block, &mut [])?,
            }
        }
        Ok(layer)
    }

    fn seal_large(&mut self, layer: Layer) -> Result<()> {
        let (crew, shard_of) = (self.crew, |slot| shard_of_slot(layer.tier, slot));
        let (done, mut slots): (Vec<u8>, Vec<u8>) = (0..=u8::MAX)
            .filter(|&slot| crew.owns(shard_of(slot)))
            .partition(|&slot| self.ledger.tally.done.contains(&slot.into()));
        done.into_iter().for_each(|slot| self.pending.discard(layer.tier, shard_of(slot)));
        loop {
            let deadline = Instant::now() + crew.round();
            let seal = |&slot: &u8| {
                let is_in_time = slot == slots[0] || Instant::now() < deadline;
                is_in_time.then(|| self.seal_slot(layer, slot).map(|keys| (slot, keys)))
            };
            let sealed = slots.par_iter().with_max_len(1).filter_map(seal);
            for (slot, keys) in sealed.collect::<Result<Vec<_>>>()? {
                self.news.shards[shard_of(slot).index()] += keys;
                self.news.done.insert(slot.into());
                slots.retain(|&other| other != slot);
            }
            if !crew.end_round(!slots.is_empty(), || self.save())? {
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
        let name = layer.name(self.job, Column::Keys, block);
        let bytes = blob::write(self.crew.storage, &name, keys::pack(keys))?;
        self.sealed_keys.fetch_add(keys.len() as u64, Relaxed);
        self.sealed_bytes.fetch_add(bytes as u64, Relaxed);
        Ok(())
    }

    /// Collective. Takes a checkpoint.
    fn save(&mut self) -> Result<()> {
        self.pending.save(self.epoch, &mut self.news.runs)?;
        self.ledger.settle(self.crew, std::mem::take(&mut self.news))?;
        self.ledger.epochs.retain(|epoch| epoch.attempt != self.epoch.attempt);
        self.ledger.epochs.push(self.epoch);
        self.epoch.number += 1;
        let sealed =
            self.pending.stored_tiers.extract_if(.., |&tier| !self.ledger.is_unsealed(tier));
        let obsolete: Vec<_> = sealed.map(|tier| Run::tier_prefix(self.job, tier)).collect();
        self.crew.commit(&self.job.checkpoint(), self.ledger.to_bytes(), &obsolete)
    }
}

/// From the operating system, so that processes started together differ.
fn random_number() -> u64 {
    use std::hash::{BuildHasher, RandomState};
    RandomState::new().hash_one(std::time::SystemTime::now())
}
