//! The engine for games of removing items from a set: a byte for every subset, and no keys.
//!
//! A block's contents follow from its name, so any block in any store is work done. The record of
//! a checkpoint serves only to notice that some have gone missing.

mod kernel;
mod layout;
mod tablebase;

use std::collections::BTreeSet;

use kernel::Kernel;
pub(super) use layout::DenseLayout;
use rayon::prelude::*;
pub(super) use tablebase::DenseTablebase;

use super::blob::{self, BLOCKS};
use super::lockstep::{Lockstep, SHARDS};
use super::transfer::send_to_owners;
use super::varint::Writer;
use super::{Result, RetroError};
use crate::Phase;
use crate::storage::StorageError;

/// Beyond this, the names of the blocks alone would fill a machine's memory.
const MOST_ITEMS: u32 = 44;
/// About what a thread sweeps in the time of a round.
const SUBSETS_IN_ROUND: u64 = 1 << 22;

/// What a checkpoint says: the number of levels that are finished.
pub(super) fn levels_done(name: &[u8], payload: &[u8]) -> Result<u32, StorageError> {
    blob::parse(name, payload, |reader| reader.number())
}

/// What a manifest says: the key of the position that the full set stands for.
pub(super) fn whole_key(name: &[u8], payload: &[u8]) -> Result<Vec<u64>, StorageError> {
    blob::parse(name, payload, |reader| reader.list(|r| r.number()).filter(|key| !key.is_empty()))
}

/// Collective. Finishes a tablebase, and returns the number of subsets in each shard.
pub(super) fn solve(lockstep: &Lockstep, table: &DenseTablebase) -> Result<Vec<u64>> {
    let (layout, id) = (&table.layout, table.layout.id);
    let mut vouched_for = 0;
    for payload in lockstep.versions(&id.checkpoint())? {
        vouched_for = vouched_for.max(levels_done(&id.checkpoint(), &payload)?);
    }
    if !lockstep.versions(&id.manifest())?.is_empty() {
        vouched_for = u32::MAX;
    }
    let stored = send_to_owners(lockstep, &id.name(BLOCKS, &[]))?;
    let share = (1u64 << layout.high_bits).div_ceil(lockstep.size as u64);
    // Rounding may leave a rank that has all its blocks a little short of the mean.
    if vouched_for != u32::MAX {
        let lacking = share.saturating_sub(stored.len() as u64);
        lockstep.require_disk(lacking.saturating_mul(layout.block_bytes() as u64))?;
    }
    if layout.subsets.items > MOST_ITEMS {
        return Err(RetroError::Unfit("a dense table has at most 2^44 subsets"));
    }

    lockstep.control.begin(Phase::Valuing);
    let (kernel, mut shards) = (Kernel::new(layout), vec![0; SHARDS]);
    for level in 0..=layout.high_bits {
        lockstep.control.report(0, level.into(), (layout.high_bits + 1).into());
        let mut blocks = Vec::new();
        for block in layout.level(level) {
            let shard = layout.shard_of(block);
            shards[shard.index()] += layout.subsets_in_block();
            if lockstep.owns(shard) && !stored.contains(&layout.name(block)) {
                blocks.push(block);
            }
        }
        if level < vouched_for && !blocks.is_empty() {
            lockstep.note_loss();
        }
        if lockstep.any(!blocks.is_empty())? {
            sweep_level(lockstep, table, &kernel, level, &blocks)?;
        }
    }
    let mut manifest = Vec::new();
    manifest.numbers(&layout.whole);
    lockstep.finish(id, manifest)?;
    Ok(shards)
}

fn sweep_level(
    lockstep: &Lockstep,
    table: &DenseTablebase,
    kernel: &Kernel,
    level: u32,
    blocks: &[u64],
) -> Result<()> {
    let layout = &table.layout;
    let high_moves = layout.high_moves();
    let save = || {
        let mut record = Vec::new();
        record.number(level);
        lockstep.commit(&layout.id.checkpoint(), record, &[])
    };
    let mut rest = blocks;
    loop {
        let (batch, sources) = next_batch(lockstep, layout, &high_moves, &mut rest);
        let sources = table.fetch(lockstep, sources)?;
        batch.par_iter().with_max_len(1).try_for_each(|&block| -> Result<()> {
            let bytes = kernel.sweep(block, &|source| &sources[&source]);
            table.keep(block, blob::write_plain(lockstep.storage, &layout.name(block), bytes)?);
            lockstep.control.add_nodes(layout.subsets_in_block());
            Ok(())
        })?;
        lockstep.control.report(1, (blocks.len() - rest.len()) as u64, blocks.len() as u64);
        if !lockstep.end_round(!rest.is_empty(), save)? {
            return Ok(());
        }
    }
}

/// Takes as many blocks as fit in a round, and in memory with the blocks that they lead to.
/// Neighbours in a level lead to many of the same.
fn next_batch<'a>(
    lockstep: &Lockstep,
    layout: &DenseLayout,
    high_moves: &[u64],
    rest: &mut &'a [u64],
) -> (&'a [u64], Vec<u64>) {
    // Blocks that go between ranks are held twice more on the way.
    let room = lockstep.memory / if lockstep.size == 1 { 3 } else { 8 } / layout.block_bytes();
    let each = (lockstep.part_of_round(SUBSETS_IN_ROUND) >> layout.low_bits).max(1) as usize;
    let (mut sources, mut taken) = (BTreeSet::new(), 0);
    for &block in rest.iter().take(each * lockstep.threads) {
        let children =
            high_moves.iter().filter(|&&part| part & !block == 0).map(|part| block ^ part);
        let more: Vec<_> = children.filter(|source| !sources.contains(source)).collect();
        if taken > 0 && sources.len() + more.len() + taken >= room {
            break;
        }
        sources.extend(more);
        taken += 1;
    }
    (rest.split_off(..taken).unwrap_or_default(), sources.into_iter().collect())
}
