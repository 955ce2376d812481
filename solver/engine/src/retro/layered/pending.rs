//! The keys that have been found for layers still to come.
//!
//! They gather in sets, one for each tier and shard. At a checkpoint, and when memory is short,
//! the new ones go to the store as sorted runs, which may repeat each other.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, MutexGuard, PoisonError};

use perebor_game::key::hash;
use rayon::prelude::*;

use super::keys::{self, KeySet, records};
use super::layer::{SLOT_BITS, top_bits};
use super::manifest::Epoch;
use super::shuffle::ShardSlice;
use crate::retro::Result;
use crate::retro::blob::{self, SCRATCH, TablebaseId};
use crate::retro::lockstep::{Lockstep, Shard};

const RUN_WORDS: usize = 1 << 15;

/// One stored run of keys.
#[derive(Debug, Clone, Copy)]
pub(super) struct Run {
    pub tier: u32,
    pub epoch: Epoch,
    serial: u32,
    pub shard: Shard,
}

impl Run {
    pub fn prefix(id: TablebaseId) -> Vec<u8> {
        id.name(SCRATCH, &[b"p"])
    }

    pub fn tier_prefix(id: TablebaseId, tier: u32) -> Vec<u8> {
        id.name(SCRATCH, &[b"p", &tier.to_be_bytes()])
    }

    fn name(self, id: TablebaseId) -> Vec<u8> {
        let mut name = Self::tier_prefix(id, self.tier);
        name.extend(self.epoch.attempt.to_be_bytes());
        name.extend(self.epoch.number.to_be_bytes());
        name.extend(self.serial.to_be_bytes());
        name.push(self.shard.0);
        name
    }

    /// Reads a name, less its [`prefix`](Self::prefix).
    pub fn from_fields(fields: &[u8]) -> Option<Self> {
        let (&[tier, high, low, number, serial], &[shard]) = fields.as_chunks() else {
            return None;
        };
        let [tier, high, low, number, serial] =
            [tier, high, low, number, serial].map(u32::from_be_bytes);
        let epoch = Epoch { attempt: u64::from(high) << 32 | u64::from(low), number };
        Some(Self { tier, epoch, serial, shard: Shard(shard) })
    }
}

/// The keys of one slot of one tier.
#[derive(Default)]
struct Bucket {
    set: KeySet,
    /// How many words of the set's list are in runs.
    saved: usize,
    runs: Vec<Run>,
}

#[derive(Default)]
struct Buckets {
    by_tier: BTreeMap<u32, Bucket>,
    /// What the sets take.
    bytes: usize,
}

pub(super) struct Pending<'a> {
    lockstep: &'a Lockstep<'a>,
    id: TablebaseId,
    shards: Vec<Mutex<Buckets>>,
    /// The tiers that have runs in this rank's store, whoever owns them.
    pub stored_tiers: BTreeSet<u32>,
}

impl<'a> Pending<'a> {
    pub fn new(lockstep: &'a Lockstep, id: TablebaseId) -> Self {
        let shards = Shard::all().map(|_| Mutex::default()).collect();
        Self { lockstep, id, shards, stored_tiers: BTreeSet::new() }
    }

    fn lock(&self, shard: Shard) -> MutexGuard<'_, Buckets> {
        self.shards[shard.index()].lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn each_shard(&mut self) -> impl Iterator<Item = &mut Buckets> {
        self.shards.iter_mut().map(|shard| shard.get_mut().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn adopt(&mut self, run: Run) {
        self.lock(run.shard).by_tier.entry(run.tier).or_default().runs.push(run);
    }

    /// Takes in the slices of one shard.
    pub fn absorb(&self, slices: &[ShardSlice]) {
        let buckets = &mut *self.lock(slices[0].shard);
        for record in slices.iter().flat_map(|slice| records(slice.list)) {
            buckets.by_tier.entry(record.tag).or_default().set.insert(record.key, hash(record.key));
        }
        buckets.bytes = buckets.by_tier.values().map(|bucket| bucket.set.bytes()).sum();
    }

    pub fn bytes(&mut self) -> usize {
        self.each_shard().map(|buckets| buckets.bytes).sum()
    }

    pub fn highest_tier(&mut self) -> Option<u32> {
        self.each_shard().filter_map(|buckets| buckets.by_tier.keys().next_back().copied()).max()
    }

    /// The shards that have keys of a tier.
    pub fn shards_with(&mut self, tier: u32) -> Vec<Shard> {
        let shards = Shard::all().zip(self.each_shard());
        shards.filter(|(_, buckets)| buckets.by_tier.contains_key(&tier)).map(|(s, _)| s).collect()
    }

    pub fn discard(&self, tier: u32, shard: Shard) {
        let buckets = &mut *self.lock(shard);
        buckets.bytes -= buckets.by_tier.remove(&tier).map_or(0, |bucket| bucket.set.bytes());
    }

    /// Stores the keys that are in no run yet, and adds the new runs of each tier to `counts`.
    pub fn save(&mut self, epoch: Epoch, counts: &mut BTreeMap<u32, u64>) -> Result<()> {
        let save_shard = |shard: u8| -> Result<Vec<u32>> {
            let mut tiers = Vec::new();
            for (&tier, bucket) in &mut self.lock(Shard(shard)).by_tier {
                while bucket.saved < bucket.set.list().len() {
                    let (mut keys, mut words) = (Vec::new(), 0);
                    for record in records(&bucket.set.list()[bucket.saved..]) {
                        keys.push(record.key);
                        words += record.words();
                        if words >= RUN_WORDS {
                            break;
                        }
                    }
                    let run =
                        Run { tier, epoch, serial: bucket.runs.len() as u32, shard: Shard(shard) };
                    blob::write(self.lockstep.storage, &run.name(self.id), keys::pack(&mut keys))?;
                    bucket.saved += words;
                    bucket.runs.push(run);
                    tiers.push(tier);
                }
            }
            Ok(tiers)
        };
        let tiers: Vec<_> = (0..=u8::MAX).into_par_iter().map(save_shard).collect::<Result<_>>()?;
        for tier in tiers.into_iter().flatten() {
            *counts.entry(tier).or_default() += 1;
            self.stored_tiers.insert(tier);
        }
        Ok(())
    }

    /// Frees the sets, which must have just been saved.
    pub fn forget(&mut self) {
        for buckets in self.each_shard() {
            buckets.bytes = 0;
            for bucket in buckets.by_tier.values_mut() {
                (bucket.set, bucket.saved) = (KeySet::default(), 0);
            }
        }
    }

    /// Visits the different keys of a slot, as sets that each hold a range of hashes. A range is
    /// halved when its set outgrows a thread's memory, but never beyond `finest` bits.
    pub fn visit_slot(
        &self,
        tier: u32,
        (slot, shard): (u8, Shard),
        finest: u8,
        visit: &mut dyn FnMut(HashRange, &KeySet) -> Result<()>,
    ) -> Result<()> {
        let whole = HashRange { bits: SLOT_BITS, top: slot.into() };
        let buckets = self.lock(shard);
        let Some(bucket) = buckets.by_tier.get(&tier) else {
            return visit(whole, &KeySet::default());
        };
        if bucket.runs.is_empty() {
            return visit(whole, &bucket.set);
        }
        let mut ranges = vec![whole];
        while let Some(range) = ranges.pop() {
            let room = self.lockstep.memory / 8 / self.lockstep.threads;
            match self.collect(
                bucket,
                range,
                if range.bits < finest { room } else { usize::MAX },
            )? {
                Some(set) => visit(range, &set)?,
                None => ranges.extend(
                    [0, 1]
                        .map(|half| HashRange { bits: range.bits + 1, top: range.top << 1 | half }),
                ),
            }
        }
        Ok(())
    }

    fn collect(&self, bucket: &Bucket, range: HashRange, room: usize) -> Result<Option<KeySet>> {
        let mut set = KeySet::default();
        let mut fits = |list: &[u64]| {
            records(list).all(|record| {
                let key_hash = hash(record.key);
                if top_bits(key_hash, range.bits) == range.top {
                    set.insert(record.key, key_hash);
                }
                set.len() < 2 || set.bytes() <= room
            })
        };
        for run in &bucket.runs {
            let name = run.name(self.id);
            let list = blob::load(self.lockstep.storage, &name, keys::unpack)?;
            if !fits(&list.ok_or_else(|| blob::missing(&name))?) {
                return Ok(None);
            }
        }
        Ok(fits(&bucket.set.list()[bucket.saved..]).then_some(set))
    }
}

/// The hashes whose top `bits` are `top`.
#[derive(Debug, Clone, Copy)]
pub(super) struct HashRange {
    pub bits: u8,
    pub top: u64,
}
