//! Copying blobs between ranks and between stores.

use std::collections::BTreeSet;

use super::blob::{self, Job, PREFIX, SCRATCH};
use super::crew::{Crew, Shard};
use super::wire::{Reader, Writer};
use super::{Result, dense, layered};
use crate::storage::{Storage, StorageError};

/// How many names a rank offers at a time, over all its messages.
const OFFERS: usize = 1 << 14;
const MOST_BYTES_IN_FLIGHT: usize = 8 << 20;

pub(super) type Names = BTreeSet<Vec<u8>>;

/// Copies each blob under a prefix to the owner of the shard that ends its name, and returns the
/// names that this rank has then. The sender keeps its copy.
pub(super) fn hand_over(crew: &Crew, prefix: &[u8]) -> Result<Names> {
    let names = crew.storage.names(prefix)?;
    if crew.size == 1 {
        return Ok(names.into_iter().collect());
    }
    let mut held: Names = names.iter().cloned().collect();
    let mut offers = names
        .iter()
        .filter_map(|name| Some((crew.owner(Shard(*name.last()?)), name)))
        .filter(|&(rank, _)| rank != crew.rank)
        .peekable();
    let read_names = |reader: &mut Reader| reader.rest(|reader| Some(reader.string()?.to_vec()));
    while crew.any(offers.peek().is_some())? {
        let mut outgoing = crew.envelopes();
        offers.by_ref().take(OFFERS).for_each(|(rank, name)| outgoing[rank].string(name));
        let mut wanted = crew.envelopes();
        for (offered, wanted) in crew.trade(outgoing, read_names)?.into_iter().zip(&mut wanted) {
            let lacking = offered.iter().filter(|&name| held.insert(name.clone()));
            lacking.for_each(|name| wanted.string(name));
        }
        send_blobs(crew, crew.trade(wanted, read_names)?)?;
    }
    Ok(held)
}

/// Sends each rank the blobs that it has asked for, and stores those that arrive.
fn send_blobs(crew: &Crew, mut wanted: Vec<Vec<Vec<u8>>>) -> Result<()> {
    let share = (crew.memory / 8).min(MOST_BYTES_IN_FLIGHT) / crew.size;
    while crew.any(wanted.iter().any(|names| !names.is_empty()))? {
        crew.check_stop()?;
        let mut outgoing = crew.envelopes();
        for (names, message) in wanted.iter_mut().zip(&mut outgoing) {
            while message.len() <= share
                && let Some(name) = names.pop()
            {
                message.string(&name);
                message.string(&crew.storage.get(&name)?.ok_or_else(|| blob::missing(&name))?);
            }
        }
        let read_blob =
            |reader: &mut Reader| Some((reader.string()?.to_vec(), reader.string()?.to_vec()));
        for (name, blob) in crew.trade(outgoing, |reader| reader.rest(read_blob))?.iter().flatten()
        {
            crew.storage.put(name, blob)?;
        }
    }
    Ok(())
}

/// Copies the retrograde blobs that `into` lacks, and counts them. Of two checkpoints of one job
/// it keeps the later. Nothing is written if a blob that both have is damaged or differs.
pub fn merge(from: &dyn Storage, into: &dyn Storage) -> Result<u64, StorageError> {
    let present: Names = into.names(PREFIX)?.into_iter().collect();
    let read = |storage, name: &[u8]| blob::read(storage, name)?.ok_or_else(|| blob::missing(name));
    let mut wanted = Vec::new();
    for name in from.names(PREFIX)? {
        if present.contains(&name) {
            let (theirs, ours) = (read(from, &name)?, read(into, &name)?);
            if theirs == ours || !supersedes(&name, &theirs, &ours)? {
                continue;
            }
        }
        wanted.push(name);
    }
    for name in &wanted {
        let blob = from.get(name)?.ok_or_else(|| blob::missing(name))?;
        blob::open(name, blob.clone())?;
        into.put(name, &blob)?;
    }
    into.sync()?;
    Ok(wanted.len() as u64)
}

/// Copies only the checkpoints that are later than those of `into`, and none of a finished job.
/// This is all of [`merge`] that is needed when `into` reads through to the blobs of `from`.
pub fn adopt_checkpoints(from: &dyn Storage, into: &dyn Storage) -> Result<(), StorageError> {
    for name in from.names(SCRATCH)? {
        let Some(job) = Job::of_checkpoint(&name) else { continue };
        if from.get(&job.manifest())?.is_some() || into.get(&job.manifest())?.is_some() {
            continue;
        }
        let theirs = blob::read(from, &name)?.ok_or_else(|| blob::missing(&name))?;
        let ours = blob::read(into, &name)?;
        if ours.map_or(Ok(true), |ours| supersedes(&name, &theirs, &ours))? {
            blob::write(into, &name, theirs)?;
        }
    }
    Ok(())
}

/// Only a checkpoint may differ from another blob of its name.
fn supersedes(name: &[u8], theirs: &[u8], ours: &[u8]) -> Result<bool, StorageError> {
    match Job::of_checkpoint(name).map(|job| job.method) {
        Some(blob::Method::Dense) => {
            Ok(dense::levels_done(name, theirs)? > dense::levels_done(name, ours)?)
        }
        Some(blob::Method::Layered) => {
            let progress = |payload| layered::Ledger::parse(name, payload).map(|l| l.progress());
            Ok(progress(theirs)? > progress(ours)?)
        }
        None => Err(blob::damaged(name, "contradicts the blob of that name in the other store")),
    }
}
