//! Solving a root: the dense tables of its parts, a layered table for the rest, and the answers.

use std::sync::Arc;

use perebor_check::Scoring;
use perebor_game::{Gain, Value};

use super::blob::Job;
use super::cache::Cache;
use super::crew::{Crew, SHARDS};
use super::layered::{Brood, Expansion, Rules};
use super::{Result, RetroError, Solved, dense, layered};
use crate::peers::Peers;
use crate::storage::{Storage, StorageError};
use crate::{Control, Resources};

/// A game with a root, and with no type of its own.
pub(super) trait Subject: Rules {
    /// `None` if the run is stopped meanwhile.
    fn plan(&self) -> Option<Plan>;

    /// Adds the root and its children to a brood as [`Rules::expand`] does, less their parts that
    /// are in dense tables.
    fn seeds(&self, skip: u64, brood: &mut Brood) -> Expansion;
}

/// A part that lies in one of the plan's dense tables.
#[derive(Debug, Clone, Copy)]
pub(super) struct Subset {
    pub table: usize,
    pub index: u64,
}

pub(super) struct Plan {
    pub scoring: Scoring,
    pub dense: Vec<dense::Layout>,
    /// The table of the parts of the root and its children that no dense table holds, if any.
    pub layered: Option<Job>,
    /// For the root, and then for each child.
    pub gains: Vec<Gain>,
    /// The dense parts of those positions, each with the number of its position.
    pub subsets: Vec<(usize, Subset)>,
}

pub(super) fn run(
    subject: &dyn Subject,
    storage: &dyn Storage,
    peers: &dyn Peers,
    resources: &Resources,
    control: &Control,
) -> Result<Solved> {
    Crew::run(storage, peers, resources, control, |crew| answer(crew, subject))
}

fn answer(crew: &Crew, subject: &dyn Subject) -> Result<Solved> {
    let plan = subject.plan().ok_or(RetroError::Stopped)?;
    let mut shards = vec![0; SHARDS];
    let mut count =
        |more: Vec<u64>| shards.iter_mut().zip(more).for_each(|(all, more)| *all += more);
    let mut sums = vec![Some(Value(0)); plan.gains.len()];
    let mut add = |position: usize, part: Option<Value>| {
        sums[position] = sums[position].zip(part).map(|(sum, part)| Value(sum.0 ^ part.0));
    };
    for (number, layout) in plan.dense.into_iter().enumerate() {
        let cache = Arc::new(Cache::new(crew.memory / 3));
        let table = dense::Table { storage: crew.storage, layout, cache, number };
        count(dense::solve(crew, &table)?);
        let parts = plan.subsets.iter().filter(|(_, subset)| subset.table == number);
        let indices: Vec<_> = parts.clone().map(|(_, subset)| subset.index).collect();
        parts
            .zip(table.ask(crew, &indices)?)
            .for_each(|(&(position, _), value)| add(position, value));
    }
    let seeds = |skip, brood: &mut Brood| subject.seeds(skip, brood);
    let (table, positions) = layered::solve(crew, plan.layered, subject, plan.scoring, &seeds)?;
    count(positions);
    let values = table.ask(crew, &seeds)?;
    values.into_iter().enumerate().for_each(|(position, value)| add(position, value));
    let lacking = || StorageError::Damaged("a retrograde table lacks its root or a child".into());
    let children = sums.into_iter().zip(plan.gains).map(|(value, gain)| Some((value?, gain)));
    let mut children: Vec<_> = children.collect::<Option<_>>().ok_or_else(lacking)?;
    let (value, _) = children.remove(0);
    let (spread, recomputed) = crew.summary(shards)?;
    Ok(Solved { value, positions: spread.shards.iter().sum(), children, recomputed, spread })
}
