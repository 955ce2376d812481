//! Where the positions of a layer are kept.
//!
//! A layer is cut into blocks by the top bits of the hash. How many bits depends on its positions
//! alone, so every run for one root makes the same blocks.

use super::keys;
use crate::retro::blob::{self, BLOCKS, TablebaseId};
use crate::retro::lockstep::Shard;
use crate::storage::{Storage, StorageError};

/// A slot is the keys of a tier with the same top byte of the hash. Each lies in one shard.
pub(super) const SLOT_BITS: u8 = 8;
pub(super) const MOST_BITS: u8 = 30;
/// A small layer gets no more blocks than will hold this many positions each.
const SMALL_BLOCK: u64 = 32;
/// A large layer gets enough blocks for them to hold about this many at most.
const LARGE_BLOCK: u64 = 4096;

/// The positions of one tier.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Layer {
    pub tier: u32,
    /// There are `2^bits` blocks.
    pub bits: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Column {
    Keys = b'k',
    Values = b'v',
}

#[inline]
pub(super) fn top_bits(hash: u64, bits: u8) -> u64 {
    hash.unbounded_shr(u64::BITS - u32::from(bits))
}

/// Each tier turns the ring of shards, so that small layers do not all fall to one rank.
#[inline]
pub(super) fn shard_of_slot(tier: u32, slot: u8) -> Shard {
    Shard(slot.wrapping_add((tier.wrapping_mul(0x9e37_79b9) >> 24) as u8))
}

impl Layer {
    /// The layer whose first slot has this many positions, if that makes it a large one.
    pub fn large(tier: u32, first_slot: u64) -> Option<Self> {
        let extra = first_slot.div_ceil(LARGE_BLOCK).next_power_of_two().ilog2() as u8;
        (first_slot >= SMALL_BLOCK).then_some(Self { tier, bits: MOST_BITS.min(SLOT_BITS + extra) })
    }

    pub fn small(tier: u32, positions: u64) -> Self {
        Self { tier, bits: SLOT_BITS.min((positions / SMALL_BLOCK).max(1).ilog2() as u8) }
    }

    pub fn blocks(self) -> std::ops::Range<u32> {
        0..1 << self.bits
    }

    #[inline]
    pub fn block_of(self, hash: u64) -> u32 {
        top_bits(hash, self.bits) as u32
    }

    /// The first slot that a block has keys of.
    #[inline]
    pub fn slot_of(self, block: u32) -> u8 {
        (u64::from(block) << SLOT_BITS >> self.bits) as u8
    }

    #[inline]
    pub fn shard_of(self, block: u32) -> Shard {
        shard_of_slot(self.tier, self.slot_of(block))
    }

    /// The shard of the blocks that hold the keys of a slot.
    #[inline]
    pub fn home_of(self, slot: u8) -> Shard {
        self.shard_of(self.block_of(u64::from(slot) << (64 - SLOT_BITS)))
    }

    pub fn name(self, id: TablebaseId, column: Column, block: u32) -> Vec<u8> {
        let (tier, index) = (self.tier.to_be_bytes(), block.to_be_bytes());
        id.name(BLOCKS, &[&[column as u8], &tier, &[self.bits], &index, &[self.shard_of(block).0]])
    }

    /// The keys of a block, as a list of records.
    pub fn read_keys(
        self,
        storage: &dyn Storage,
        id: TablebaseId,
        block: u32,
    ) -> Result<Option<Vec<u64>>, StorageError> {
        blob::load(storage, &self.name(id, Column::Keys, block), keys::unpack)
    }
}
