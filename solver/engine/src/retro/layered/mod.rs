//! The engine for any game: list the positions tier by tier, and then value them in reverse.

mod brood;
mod keys;
mod lane;
mod layout;
mod ledger;
mod listing;
mod pending;
mod post;
mod table;
mod valuing;

use std::collections::BTreeMap;
use std::sync::Arc;

pub(super) use brood::{Brood, Expansion, Questions, Rules};
use layout::{Column, Layer};
pub(super) use ledger::Ledger;
use ledger::{Stage, Tally};
use listing::Listing;
use pending::{Pending, Run};
use perebor_check::Scoring;
pub(super) use table::Table;
use valuing::Valuing;

use super::Result;
use super::blob::{self, BLOCKS, Job};
use super::cache::Cache;
use super::crew::Crew;
use super::transfer::{Names, hand_over};

/// Collective. Finishes the table of all that the seeds lead to, and returns it with the number
/// of positions in each shard. With no seed to look up, there is no `job` and the table is empty.
pub(super) fn solve<'a>(
    crew: &'a Crew,
    job: Option<Job>,
    rules: &dyn Rules,
    scoring: Scoring,
    seeds: Questions,
) -> Result<(Table<'a>, Vec<u64>)> {
    let cache = Arc::new(Cache::new(crew.memory / 5 * 2));
    let Some(job) = job else {
        let table =
            Table::new(crew.storage, Job::new(blob::Method::Layered), &Ledger::new(), cache, 0);
        return Ok((table, Tally::default().shards));
    };
    let (mut ledger, pending, stored) = resume(crew, job)?;
    if ledger.stage < Stage::Valuing(0) {
        ledger = Listing::new(crew, job, ledger, pending)?.run(rules, seeds)?;
        // Not synced, but a stop that cuts a round short will sync it.
        blob::write(crew.storage, &job.checkpoint(), ledger.to_bytes())?;
    }
    let table = Table::new(crew.storage, job, &ledger, cache, 0);
    let Stage::Valuing(valued) = ledger.stage else { unreachable!("the listing is complete") };
    let mut vouched_for = ledger.layers.iter().rev().take(valued);
    let is_intact =
        vouched_for.all(|&layer| has_blocks(crew, job, &stored, layer, Column::Values, |_| true));
    if !is_intact {
        crew.note_loss();
    }
    if crew.any(!is_intact || valued < ledger.layers.len())? {
        Valuing { crew, job, rules, scoring, table: &table, stored }.run(&mut ledger)?;
    }
    crew.finish(job, ledger.to_bytes())?;
    Ok((table, ledger.tally.shards))
}

/// Finds the furthest ledger on any rank whose keys are all still there, and brings each blob to
/// its owner. Also returns the runs that the ledger counts, and the names of this rank's blocks.
fn resume<'a>(crew: &'a Crew, job: Job) -> Result<(Ledger, Pending<'a>, Names)> {
    let mut ledgers = Vec::new();
    for name in [job.checkpoint(), job.manifest()] {
        for payload in crew.versions(&name)? {
            ledgers.push(Ledger::parse(&name, &payload)?);
        }
    }
    ledgers.sort_by_key(Ledger::progress);
    let stored = hand_over(crew, &job.name(BLOCKS, &[]))?;
    let prefix = Run::prefix(job);
    let runs: Vec<_> = (hand_over(crew, &prefix)?.iter())
        .map(|name| {
            Run::from_fields(&name[prefix.len()..])
                .ok_or_else(|| blob::damaged(name, "has a malformed name"))
        })
        .collect::<Result<_, _>>()?;
    let mut pending = Pending::new(crew, job);
    pending.stored_tiers = runs.iter().map(|run| run.tier).collect();
    while let Some(ledger) = ledgers.pop() {
        let counts = |run: &&Run| {
            crew.owns(run.shard) && ledger.is_unsealed(run.tier) && ledger.vouches_for(run.epoch)
        };
        let mut found = BTreeMap::new();
        runs.iter().filter(counts).for_each(|run| *found.entry(run.tier).or_default() += 1);
        let mut recount = Ledger { tally: Tally::default(), ..ledger.clone() };
        recount.settle(crew, Tally { runs: found, ..Tally::default() })?;
        let has_keys = ledger.layers.iter().all(|&layer| {
            let is_sealed = |block| {
                !ledger.is_unsealed(layer.tier)
                    || ledger.tally.done.contains(&layer.slot_of(block).into())
            };
            has_blocks(crew, job, &stored, layer, Column::Keys, is_sealed)
        });
        if !crew.any(!has_keys)? && recount.tally.runs == ledger.tally.runs {
            runs.iter().filter(counts).for_each(|&run| pending.adopt(run));
            return Ok((ledger, pending, stored));
        }
        crew.note_loss();
    }
    Ok((Ledger::new(), pending, stored))
}

/// Whether this rank has all of a layer's blocks that it owns and that `are_due`.
fn has_blocks(
    crew: &Crew,
    job: Job,
    stored: &Names,
    layer: Layer,
    column: Column,
    are_due: impl Fn(u32) -> bool,
) -> bool {
    let mut due =
        layer.blocks().filter(|&block| crew.owns(layer.shard_of(block)) && are_due(block));
    due.all(|block| stored.contains(&layer.name(job, column, block)))
}
