//! Solving a root: the dense tablebases of its parts, a layered tablebase for the rest, and the
//! answers.

use std::sync::Arc;

use perebor_check::Scoring;
use perebor_game::{Gain, Value};

use super::blob::TablebaseId;
use super::cache::Cache;
use super::layered::{ChildBatch, Expander, Expansion};
use super::lockstep::{Lockstep, SHARDS};
use super::{Result, RetroError, Solved, dense, layered};
use crate::MaybeOwned::Borrowed;
use crate::peers::Peers;
use crate::storage::{Storage, StorageError};
use crate::{Control, Resources};

/// A game with a root, and with no type of its own.
pub(super) trait Root: Expander {
    /// `None` if the run is stopped meanwhile.
    fn decompose(&self) -> Option<Decomposition>;

    /// Adds the root and its children to a batch as [`Expander::expand`] does, less their parts
    /// that are in dense tablebases.
    fn seeds(&self, skip: u64, batch: &mut ChildBatch) -> Expansion;
}

/// A part that lies in one of the plan's dense tablebases.
#[derive(Debug, Clone, Copy)]
pub(super) struct Subset {
    pub table: usize,
    pub index: u64,
}

pub(super) struct Decomposition {
    pub scoring: Scoring,
    pub dense: Vec<dense::DenseLayout>,
    /// The tablebase of the parts of the root and its children that no dense table holds, if any.
    pub layered: Option<TablebaseId>,
    /// For the root, and then for each child.
    pub gains: Vec<Gain>,
    /// The dense parts of those positions, each with the number of its position.
    pub subsets: Vec<(usize, Subset)>,
}

pub(super) fn run(
    root: &dyn Root,
    storage: &dyn Storage,
    peers: &dyn Peers,
    resources: &Resources,
    control: &Control,
) -> Result<Solved> {
    Lockstep::run(storage, peers, resources, control, |lockstep| answer(lockstep, root))
}

fn answer(lockstep: &Lockstep, root: &dyn Root) -> Result<Solved> {
    let decomposition = root.decompose().ok_or(RetroError::Stopped)?;
    let mut shards = vec![0; SHARDS];
    let mut count =
        |more: Vec<u64>| shards.iter_mut().zip(more).for_each(|(all, more)| *all += more);
    let mut sums = vec![Some(Value(0)); decomposition.gains.len()];
    let mut add = |position: usize, part: Option<Value>| {
        sums[position] = sums[position].zip(part).map(|(sum, part)| Value(sum.0 ^ part.0));
    };
    for (number, layout) in decomposition.dense.into_iter().enumerate() {
        let cache = Arc::new(Cache::new(lockstep.memory / 3));
        let table =
            dense::DenseTablebase { storage: Borrowed(lockstep.storage), layout, cache, number };
        count(dense::solve(lockstep, &table)?);
        let parts = decomposition.subsets.iter().filter(|(_, subset)| subset.table == number);
        let indices: Vec<_> = parts.clone().map(|(_, subset)| subset.index).collect();
        parts
            .zip(table.ask(lockstep, &indices)?)
            .for_each(|(&(position, _), value)| add(position, value));
    }
    let seeds = |skip, batch: &mut ChildBatch| root.seeds(skip, batch);
    let (table, positions) =
        layered::solve(lockstep, decomposition.layered, root, decomposition.scoring, &seeds)?;
    count(positions);
    let values = table.ask(lockstep, &seeds)?;
    values.into_iter().enumerate().for_each(|(position, value)| add(position, value));
    let lacking = || StorageError::Damaged("a retrograde table lacks its root or a child".into());
    let children =
        sums.into_iter().zip(decomposition.gains).map(|(value, gain)| Some((value?, gain)));
    let mut children: Vec<_> = children.collect::<Option<_>>().ok_or_else(lacking)?;
    let (value, _) = children.remove(0);
    let (spread, recomputed) = lockstep.summary(shards)?;
    Ok(Solved { value, positions: spread.shards.iter().sum(), children, recomputed, spread })
}
