//! Finding a contradiction among more facts than fit in memory.
//!
//! Facts are split by their keys' hashes into partitions that do fit, which lie in a scratch
//! storage. Each level of splitting reads and writes a fact once, and makes up to 256 partitions of
//! one. A fact that is written twice does no harm, so any step can be done again after a crash.

use foldhash::HashMap;
use perebor_game::{Known, key};
use serde::{Deserialize, Serialize};

use super::LoadError;
use super::block::BlockName;
use super::entry::{entries, entries_from_bytes, words_to_bytes};
use super::loader::read_block;
use crate::Control;
use crate::storage::{Storage, StorageError};

/// Followed by the level (1), the partition (8) and a serial number (8).
const PARTITIONS: &[u8] = b"merge/p/";
/// Bytes of memory that the map needs for each stored byte, at the shortest keys.
const MAP_OVERHEAD: u64 = 8;
/// A stop waits for one partition to be compared.
const MOST_PARTITION_BYTES: u64 = 32 << 20;
const MOST_FANOUT: u64 = 256;

/// A block of facts, and where it is.
pub(crate) type StoredBlock<'a> = (&'a dyn Storage, BlockName);

/// How far the comparison of one list of blocks has got.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Comparison {
    partition_bytes: u64,
    fanout: u64,
    /// Level 0 has one partition, the blocks themselves. Those of this level are compared.
    last_level: u8,
    level: u8,
    partition: u64,
    /// How many blobs of the partition have been split.
    split: usize,
    serial: u64,
}

/// A blob of a partition.
enum Input<'a> {
    Block(StoredBlock<'a>),
    Scratch(Vec<u8>),
}

impl Comparison {
    pub(crate) fn new(blocks: &[StoredBlock], memory: u64) -> Self {
        let bytes: u64 = blocks.iter().map(|(_, name)| u64::from(name.bytes)).sum();
        let partition_bytes = partition_bytes(memory);
        let partitions = bytes.div_ceil(partition_bytes).max(1);
        let last_level = (partitions - 1).checked_ilog(MOST_FANOUT).map_or(0, |log| log + 1);
        let is_enough = |fanout: &u64| fanout.saturating_pow(last_level) >= partitions;
        Self {
            partition_bytes,
            fanout: (1..MOST_FANOUT).find(is_enough).unwrap_or(MOST_FANOUT),
            last_level: last_level as u8,
            level: 0,
            partition: 0,
            split: 0,
            serial: 0,
        }
    }

    /// Whether it can go on in this much memory.
    pub(crate) fn fits(&self, memory: u64) -> bool {
        self.is_done() || self.partition_bytes <= partition_bytes(memory)
    }

    pub(crate) fn is_done(&self) -> bool {
        self.level > self.last_level
    }

    /// Takes one step, and more until it is done or stopped. `save` follows each step's writes.
    pub(crate) fn run(
        &mut self,
        blocks: &[StoredBlock],
        scratch: &dyn Storage,
        control: &Control,
        save: &mut dyn FnMut(&Self) -> Result<(), StorageError>,
    ) -> Result<(), LoadError> {
        while !self.is_done() {
            let inputs: Vec<Input> = if self.level == 0 {
                blocks.iter().copied().map(Input::Block).collect()
            } else {
                let names = scratch.names(&partition_prefix(self.level, self.partition))?;
                names.into_iter().map(Input::Scratch).collect()
            };
            if self.level == self.last_level {
                compare(&inputs, scratch, control)?;
            } else {
                while self.split < inputs.len() {
                    self.split_some(&inputs, scratch, control)?;
                    save(self)?;
                    if control.is_stopped() {
                        return Ok(());
                    }
                }
            }
            let level = self.level;
            (self.partition, self.split) = (self.partition + 1, 0);
            if self.partition == self.partitions() {
                (self.level, self.partition) = (level + 1, 0);
            }
            save(self)?;
            if self.level > level {
                scratch.remove(&[PARTITIONS, &[level]].concat())?;
            }
            if control.is_stopped() {
                break;
            }
        }
        Ok(())
    }

    fn partitions(&self) -> u64 {
        self.fanout.pow(self.level.into())
    }

    /// Splits as many inputs as fit in memory.
    fn split_some(
        &mut self,
        inputs: &[Input],
        scratch: &dyn Storage,
        control: &Control,
    ) -> Result<(), StorageError> {
        let (stride, mut held) = (self.partitions(), 0);
        let mut parts = vec![Vec::new(); self.fanout as usize];
        for input in &inputs[self.split..] {
            let words = input.read(scratch, control)?;
            for (header, key) in entries(&words) {
                let part = &mut parts[(key::hash(key) / stride % self.fanout) as usize];
                part.push(header.0);
                part.extend_from_slice(key);
            }
            (self.split, held) = (self.split + 1, held + 8 * words.len() as u64);
            if held >= 2 * self.partition_bytes || control.is_stopped() {
                break;
            }
        }
        for (index, words) in (0..).zip(parts).filter(|(_, words)| !words.is_empty()) {
            let mut name = partition_prefix(self.level + 1, self.partition + index * stride);
            name.extend(self.serial.to_be_bytes());
            scratch.put(&name, &words_to_bytes(&words))?;
        }
        self.serial += 1;
        Ok(())
    }
}

impl Input<'_> {
    /// Counts the facts in `control`.
    fn read(&self, scratch: &dyn Storage, control: &Control) -> Result<Vec<u64>, StorageError> {
        let malformed = || StorageError::Damaged("a partition of a merge is malformed".to_owned());
        let words = match self {
            Self::Block((storage, name)) => read_block(*storage, *name)?,
            Self::Scratch(name) => scratch
                .get(name)?
                .and_then(|blob| entries_from_bytes(&blob))
                .ok_or_else(malformed)?,
        };
        control.add_nodes(entries(&words).count() as u64);
        Ok(words)
    }
}

fn partition_bytes(memory: u64) -> u64 {
    (memory / MAP_OVERHEAD).clamp(1, MOST_PARTITION_BYTES)
}

fn partition_prefix(level: u8, partition: u64) -> Vec<u8> {
    [PARTITIONS, &[level], &partition.to_be_bytes()].concat()
}

fn compare(inputs: &[Input], scratch: &dyn Storage, control: &Control) -> Result<(), LoadError> {
    let mut seen: HashMap<Box<[u64]>, Known> = HashMap::default();
    for input in inputs {
        for (header, key) in entries(&input.read(scratch, control)?) {
            let known = seen.entry(key.into()).or_insert(Known::NOTHING);
            *known = known.and(Known::unpack(header.payload()));
            if known.is_contradictory() {
                return Err(LoadError::Contradiction { key: key.to_vec() });
            }
        }
    }
    Ok(())
}
