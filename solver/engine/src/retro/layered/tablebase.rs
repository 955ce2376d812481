//! Looking up values in the finished blocks of a tablebase.

use std::sync::Arc;
use std::time::{Duration, Instant};

use foldhash::HashMap;
use perebor_game::Value;
use perebor_game::key::hash;

use super::batch::{Expansion, Op, Seeds};
use super::keys::{KeySet, Record, records};
use super::layer::{Column, Layer, shard_of_slot};
use super::manifest::Manifest;
use super::shuffle::{ShardSlice, ShardedKeys, Shuffle};
use super::worker::WorkerState;
use crate::retro::Result;
use crate::retro::blob::{self, TablebaseId};
use crate::retro::cache::{Address, Cache};
use crate::retro::lockstep::{Lockstep, Shard};
use crate::storage::{StorageError, StorageHandle};

/// How long a stop waits for the look-ups of a round, before it gives up the round.
const GRACE: Duration = Duration::from_millis(300);
const QUESTION_BYTES: usize = 1 << 20;

/// The keys of a block tagged with their values, or nothing if the store lacks it.
#[derive(Default)]
pub(in crate::retro) struct Block(KeySet);

pub(in crate::retro) struct LayeredTablebase<'a> {
    storage: StorageHandle<'a>,
    id: TablebaseId,
    layers: HashMap<u32, Layer>,
    cache: Arc<Cache<Block>>,
    /// Tells this tablebase's blocks from the others in the cache.
    number: usize,
}

impl Block {
    #[inline]
    fn value(&self, key: &[u64], key_hash: u64) -> Option<Value> {
        self.0.tag(key, key_hash).map(|tag| Value(tag as i16))
    }
}

impl<'a> LayeredTablebase<'a> {
    pub fn new(
        storage: StorageHandle<'a>,
        id: TablebaseId,
        manifest: &Manifest,
        cache: Arc<Cache<Block>>,
        number: usize,
    ) -> Self {
        let layers = manifest.layers.iter().map(|&layer| (layer.tier, layer)).collect();
        Self { storage, id, layers, cache, number }
    }

    pub fn has_tier(&self, tier: u32) -> bool {
        self.layers.contains_key(&tier)
    }

    /// The value of a canonical key, if this store has it.
    pub fn value(&self, tier: u32, key: &[u64]) -> Result<Option<Value>, StorageError> {
        let Some(&layer) = self.layers.get(&tier) else { return Ok(None) };
        let key_hash = hash(key);
        Ok(self.block(layer, layer.block_of(key_hash))?.value(key, key_hash))
    }

    fn block(&self, layer: Layer, index: u32) -> Result<Arc<Block>, StorageError> {
        let address =
            Address { table: self.number, block: u64::from(layer.tier) << 32 | u64::from(index) };
        if let Some(block) = self.cache.get(address) {
            return Ok(block);
        }
        let name = layer.name(self.id, Column::Values, index);
        let values = blob::load(&*self.storage, &name, |reader| reader.rest(|r| r.value()))?;
        let set = match values.zip(layer.read_keys(&*self.storage, self.id, index)?) {
            Some((values, list)) => KeySet::tagged(list, values.iter().map(|value| value.0 as u32))
                .ok_or_else(|| blob::damaged(&name, "does not have one value for each key"))?,
            None => KeySet::default(),
        };
        let bytes = set.bytes();
        Ok(self.cache.insert(address, Block(set), bytes))
    }

    #[inline]
    pub(super) fn shard_of(&self, record: Record) -> Shard {
        let layer = self.layers.get(&record.tag);
        layer.map_or(shard_of_slot(record.tag, record.slot), |layer| layer.home_of(record.slot))
    }

    /// Collective. Fills in the answers of some lists.
    pub(super) fn look_up(&self, lockstep: &Lockstep, lists: Vec<&ShardedKeys>) -> Result<()> {
        let shuffle = Shuffle::make(lockstep, lists)?;
        let started = Instant::now();
        shuffle.for_each_shard(&|slices| {
            if lockstep.control.is_stopped() && started.elapsed() > GRACE {
                lockstep.check_stop()?;
            }
            Ok(self.answer(slices)?)
        })?;
        shuffle.reply()
    }

    /// Answers the records of one shard, fetching each block once.
    fn answer(&self, slices: &[ShardSlice]) -> Result<(), StorageError> {
        let mut asked = Vec::with_capacity(slices.iter().map(|slice| slice.answers.len()).sum());
        for (record, answer) in slices.iter().flat_map(|b| records(b.list).zip(b.answers)) {
            if let Some(layer) = self.layers.get(&record.tag) {
                let key_hash = hash(record.key);
                asked.push(((layer.tier, layer.block_of(key_hash)), key_hash, record.key, answer));
            }
        }
        asked.sort_unstable_by_key(|&((tier, index), ..)| u64::from(tier) << 32 | u64::from(index));
        for group in asked.chunk_by(|one, other| one.0 == other.0) {
            let (tier, index) = group[0].0;
            let block = self.block(self.layers[&tier], index)?;
            for &(_, key_hash, key, answer) in group {
                if let Some(value) = block.value(key, key_hash) {
                    answer.give(value);
                }
            }
        }
        Ok(())
    }

    /// Collective. The value of each of this rank's questions, where the tablebase has all its
    /// parts.
    pub fn ask(&self, lockstep: &Lockstep, questions: Seeds) -> Result<Vec<Option<Value>>> {
        let worker =
            &mut WorkerState::for_threads(lockstep, QUESTION_BYTES.min(lockstep.memory / 16))[0];
        let (mut skip, mut values, mut sum) = (Some(0), Vec::new(), Some(Value(0)));
        while lockstep.any(skip.is_some())? {
            worker.batch.clear();
            skip = match skip.map(|skip| questions(skip, &mut worker.batch)) {
                Some(Expansion::Paused(done)) => lockstep.check_stop().map(|()| Some(done))?,
                _ => None,
            };
            worker.sharded.fill(&worker.batch.list, |record| self.shard_of(record));
            self.look_up(lockstep, vec![&worker.sharded])?;
            for &op in &worker.batch.ops {
                let add = |part: Option<Value>| Some(Value(sum?.0 ^ part?.0));
                match op {
                    Op::Part(record) => sum = add(worker.sharded.answer(record)),
                    Op::Child(known, _) => {
                        values.push(add(Some(known)));
                        sum = Some(Value(0));
                    }
                    Op::Position | Op::Stuck(_) | Op::Block(_) => {}
                }
            }
        }
        Ok(values)
    }
}
