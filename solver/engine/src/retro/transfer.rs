//! Copying blobs between ranks and between stores.

use std::collections::BTreeSet;

use serde_bytes::ByteBuf;

use super::blob::{self, PREFIX, SCRATCH, TablebaseId};
use super::lockstep::{Lockstep, Shard};
use super::{Result, dense, layered};
use crate::storage::{Storage, StorageError};

/// How many names a rank offers at a time, over all its messages.
const OFFERS: usize = 1 << 14;
const MOST_BYTES_IN_FLIGHT: usize = 8 << 20;

pub(super) type Names = BTreeSet<Vec<u8>>;

/// Copies each blob under a prefix to the owner of the shard that ends its name, and returns the
/// names that this rank has then. The sender keeps its copy.
pub(super) fn send_to_owners(lockstep: &Lockstep, prefix: &[u8]) -> Result<Names> {
    let names = lockstep.storage.names(prefix)?;
    if lockstep.size == 1 {
        return Ok(names.into_iter().collect());
    }
    let mut held: Names = names.iter().cloned().collect();
    let mut offers = names
        .iter()
        .filter_map(|name| Some((lockstep.owner(Shard(*name.last()?)), name)))
        .filter(|&(rank, _)| rank != lockstep.rank)
        .peekable();
    while lockstep.any(offers.peek().is_some())? {
        let mut outgoing = lockstep.lists();
        offers.by_ref().take(OFFERS).for_each(|(rank, name)| outgoing[rank].push(name));
        let mut wanted: Vec<Vec<Vec<u8>>> = lockstep.exchange(outgoing)?;
        wanted.iter_mut().for_each(|offered| offered.retain(|name| held.insert(name.clone())));
        send_blobs(lockstep, lockstep.exchange(wanted)?)?;
    }
    Ok(held)
}

/// Sends each rank the blobs that it has asked for, and stores those that arrive.
fn send_blobs(lockstep: &Lockstep, mut wanted: Vec<Vec<Vec<u8>>>) -> Result<()> {
    let share = (lockstep.memory / 8).min(MOST_BYTES_IN_FLIGHT) / lockstep.size;
    while lockstep.any(wanted.iter().any(|names| !names.is_empty()))? {
        lockstep.check_stop()?;
        let mut outgoing = lockstep.lists();
        for (names, blobs) in wanted.iter_mut().zip(&mut outgoing) {
            let mut bytes = 0;
            while bytes <= share
                && let Some(name) = names.pop()
            {
                let blob = lockstep.storage.get(&name)?.ok_or_else(|| blob::missing(&name))?;
                bytes += name.len() + blob.len();
                blobs.push((name, ByteBuf::from(blob)));
            }
        }
        for (name, blob) in lockstep.exchange::<Vec<(Vec<u8>, ByteBuf)>>(outgoing)?.iter().flatten()
        {
            lockstep.storage.put(name, blob)?;
        }
    }
    Ok(())
}

/// Copies the retrograde blobs that `into` lacks, and counts them. Of two checkpoints of one
/// tablebase it keeps the later. Nothing is written if a blob that both have is damaged or differs.
pub fn merge(from: &dyn Storage, into: &dyn Storage) -> Result<u64, StorageError> {
    let present: Names = into.names(PREFIX)?.into_iter().collect();
    let mut wanted = Vec::new();
    for name in from.names(PREFIX)? {
        if present.contains(&name) {
            let (theirs, ours) = (read_payload(from, &name)?, read_payload(into, &name)?);
            if theirs == ours || !supersedes(&name, &theirs, &ours)? {
                continue;
            }
        }
        wanted.push(name);
    }
    for name in &wanted {
        into.put(name, &read_sealed(from, name)?)?;
    }
    into.sync()?;
    Ok(wanted.len() as u64)
}

/// Copies only the checkpoints that are later than those of `into`, and none of a finished
/// tablebase. This is all of [`merge`] that is needed when `into` reads through to the blobs of
/// `from`.
pub fn adopt_checkpoints(from: &dyn Storage, into: &dyn Storage) -> Result<(), StorageError> {
    for name in from.names(SCRATCH)? {
        let Some(id) = TablebaseId::of_checkpoint(&name) else { continue };
        if from.get(&id.manifest())?.is_some() || into.get(&id.manifest())?.is_some() {
            continue;
        }
        let theirs = read_payload(from, &name)?;
        let ours = blob::read(into, &name)?;
        if ours.map_or(Ok(true), |ours| supersedes(&name, &theirs, &ours))? {
            blob::write(into, &name, theirs)?;
        }
    }
    Ok(())
}

pub(crate) fn read_payload(storage: &dyn Storage, name: &[u8]) -> Result<Vec<u8>, StorageError> {
    blob::read(storage, name)?.ok_or_else(|| blob::missing(name))
}

/// A blob as it is stored, if it is sound.
pub(crate) fn read_sealed(storage: &dyn Storage, name: &[u8]) -> Result<Vec<u8>, StorageError> {
    let blob = storage.get(name)?.ok_or_else(|| blob::missing(name))?;
    blob::open(name, blob.clone()).map(|_| blob)
}

pub(crate) fn is_checkpoint(name: &[u8]) -> bool {
    TablebaseId::of_checkpoint(name).is_some()
}

pub(crate) fn vouches_for_others(name: &[u8]) -> bool {
    is_checkpoint(name) || TablebaseId::of_manifest(name).is_some()
}

/// Only a checkpoint may differ from another blob of its name.
pub(crate) fn supersedes(name: &[u8], theirs: &[u8], ours: &[u8]) -> Result<bool, StorageError> {
    match TablebaseId::of_checkpoint(name).map(|id| id.scheme) {
        Some(blob::Scheme::Dense) => {
            Ok(dense::levels_done(name, theirs)? > dense::levels_done(name, ours)?)
        }
        Some(blob::Scheme::Layered) => {
            let progress = |payload| layered::Manifest::parse(name, payload).map(|l| l.progress());
            Ok(progress(theirs)? > progress(ours)?)
        }
        None => Err(blob::damaged(name, "contradicts the blob of that name in the other store")),
    }
}
