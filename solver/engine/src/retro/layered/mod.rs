//! The engine for any game: list the positions tier by tier, and then value them in reverse.

mod backward;
mod batch;
mod forward;
mod keys;
mod layer;
mod manifest;
mod pending;
mod shuffle;
mod tablebase;
mod worker;

use std::collections::BTreeMap;
use std::sync::Arc;

use backward::BackwardPass;
pub(super) use batch::{ChildBatch, Expander, Expansion, Seeds};
use forward::ForwardPass;
use layer::{Column, Layer};
pub(super) use manifest::Manifest;
use manifest::{Counts, Stage};
use pending::{Pending, Run};
use perebor_check::Scoring;
pub(super) use tablebase::LayeredTablebase;

use super::Result;
use super::blob::{self, BLOCKS, TablebaseId};
use super::cache::Cache;
use super::lockstep::Lockstep;
use super::transfer::{Names, send_to_owners};
use crate::MaybeOwned::Borrowed;

/// Collective. Finishes the tablebase of all that the seeds lead to, and returns it with the number
/// of positions in each shard. With no seed to look up, there is no `id` and the tablebase is
/// empty.
pub(super) fn solve<'a>(
    lockstep: &'a Lockstep,
    id: Option<TablebaseId>,
    expander: &dyn Expander,
    scoring: Scoring,
    seeds: Seeds,
) -> Result<(LayeredTablebase<'a>, Vec<u64>)> {
    let cache = Arc::new(Cache::new(lockstep.memory / 5 * 2));
    let Some(id) = id else {
        let table = LayeredTablebase::new(
            Borrowed(lockstep.storage),
            TablebaseId::new(blob::Scheme::Layered),
            &Manifest::new(),
            cache,
            0,
        );
        return Ok((table, Counts::default().shards));
    };
    let (mut manifest, pending, stored) = resume(lockstep, id)?;
    if manifest.stage < Stage::Backward(0) {
        manifest = ForwardPass::new(lockstep, id, manifest, pending)?.run(expander, seeds)?;
        // Not synced, but a stop that cuts a round short will sync it.
        blob::write(lockstep.storage, &id.checkpoint(), manifest.to_bytes())?;
    }
    let table = LayeredTablebase::new(Borrowed(lockstep.storage), id, &manifest, cache, 0);
    let Stage::Backward(valued) = manifest.stage else { unreachable!("the listing is complete") };
    let mut vouched_for = manifest.layers.iter().rev().take(valued);
    let is_intact = vouched_for
        .all(|&layer| has_blocks(lockstep, id, &stored, layer, Column::Values, |_| true));
    if !is_intact {
        lockstep.note_loss();
    }
    if lockstep.any(!is_intact || valued < manifest.layers.len())? {
        BackwardPass { lockstep, id, expander, scoring, table: &table, stored }
            .run(&mut manifest)?;
    }
    lockstep.finish(id, manifest.to_bytes())?;
    Ok((table, manifest.counts.shards))
}

/// Finds the furthest manifest on any rank whose keys are all still there, and brings each blob to
/// its owner. Also returns the runs that the manifest counts, and the names of this rank's blocks.
fn resume<'a>(lockstep: &'a Lockstep, id: TablebaseId) -> Result<(Manifest, Pending<'a>, Names)> {
    let mut manifests = Vec::new();
    for name in [id.checkpoint(), id.manifest()] {
        for payload in lockstep.versions(&name)? {
            manifests.push(Manifest::parse(&name, &payload)?);
        }
    }
    manifests.sort_by_key(Manifest::progress);
    let stored = send_to_owners(lockstep, &id.name(BLOCKS, &[]))?;
    let prefix = Run::prefix(id);
    let runs: Vec<_> = (send_to_owners(lockstep, &prefix)?.iter())
        .map(|name| {
            Run::from_fields(&name[prefix.len()..])
                .ok_or_else(|| blob::damaged(name, "has a malformed name"))
        })
        .collect::<Result<_, _>>()?;
    let mut pending = Pending::new(lockstep, id);
    pending.stored_tiers = runs.iter().map(|run| run.tier).collect();
    while let Some(manifest) = manifests.pop() {
        let counts = |run: &&Run| {
            lockstep.owns(run.shard)
                && manifest.is_unsealed(run.tier)
                && manifest.vouches_for(run.epoch)
        };
        let mut found = BTreeMap::new();
        runs.iter().filter(counts).for_each(|run| *found.entry(run.tier).or_default() += 1);
        let mut recount = Manifest { counts: Counts::default(), ..manifest.clone() };
        recount.settle(lockstep, Counts { runs: found, ..Counts::default() })?;
        let has_keys = manifest.layers.iter().all(|&layer| {
            let is_sealed = |block| {
                !manifest.is_unsealed(layer.tier)
                    || manifest.counts.done.contains(&layer.slot_of(block).into())
            };
            has_blocks(lockstep, id, &stored, layer, Column::Keys, is_sealed)
        });
        if !lockstep.any(!has_keys)? && recount.counts.runs == manifest.counts.runs {
            runs.iter().filter(counts).for_each(|&run| pending.adopt(run));
            return Ok((manifest, pending, stored));
        }
        lockstep.note_loss();
    }
    Ok((Manifest::new(), pending, stored))
}

/// Whether this rank has all of a layer's blocks that it owns and that `are_due`.
fn has_blocks(
    lockstep: &Lockstep,
    id: TablebaseId,
    stored: &Names,
    layer: Layer,
    column: Column,
    are_due: impl Fn(u32) -> bool,
) -> bool {
    let mut due =
        layer.blocks().filter(|&block| lockstep.owns(layer.shard_of(block)) && are_due(block));
    due.all(|block| stored.contains(&layer.name(id, column, block)))
}
