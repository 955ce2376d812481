//! `perebor merge`

use std::collections::BTreeSet;
use std::path::PathBuf;

use perebor_solver::storage::Storage;
use perebor_solver::{facts, retro};
use perebor_store::{Space, Store};
use serde_json::json;

use crate::cluster::{Layout, StoreSet};
use crate::failure::Failure;
use crate::output;
use crate::workshop::Workshop;

#[derive(Debug, clap::Args)]
pub(crate) struct Arguments {
    /// The stores to add to the one that --store names. They are only read, each with the stores of its ranks
    #[arg(required = true, value_name = "SOURCE")]
    sources: Vec<PathBuf>,
}

/// Compares all facts and runs before it copies anything, so that a contradiction among them leaves
/// the target as it was. Retrograde tables are compared source by source.
pub(crate) fn run(workshop: &Workshop, arguments: &Arguments) -> Result<(), Failure> {
    if workshop.flags.no_store {
        return Err(Failure::usage(
            "merge needs a store to merge into, so it does not take --no-store",
        ));
    }
    let memory = workshop.resources()?.memory;
    let mut sources = Vec::new();
    for path in &arguments.sources {
        sources.extend(Layout::of(path).inspect()?);
    }
    let StoreSet { own: target, earlier } = workshop.stores()?;
    sources.retain(|source| source.path() != target.path());
    let all: Vec<&Store> = sources.iter().chain([target]).chain(earlier).collect();
    let mut names = BTreeSet::new();
    for (index, source) in sources.iter().enumerate() {
        all[index + 1..].iter().try_for_each(|other| other.check_runs_agree(source))?;
        names.extend(source.spaces()?.into_iter().map(|space| space.name));
    }
    for name in &names {
        let spaces: Vec<Space> = all.iter().map(|store| store.space(name)).collect();
        let storages: Vec<&dyn Storage> =
            spaces.iter().map(|space| space as &dyn Storage).collect();
        facts::check_agreement(&storages, memory)
            .map_err(|error| Failure::run(format!("nothing was merged: in {name}, {error}")))?;
    }
    let (mut blocks, mut runs) = (0, 0);
    for source in &sources {
        for name in &names {
            let (from, into) = (source.space(name), target.space(name));
            blocks += retro::merge(&from, &into)? + facts::copy_facts(&from, &into)?;
        }
        runs += target.merge_runs(source)?;
    }
    target.sync()?;
    if workshop.flags.json {
        return output::print_json(
            &json!({ "stores": sources.len(), "blocks": blocks, "runs": runs }),
        );
    }
    output::print(format!(
        "merged {} stores into {}: {blocks} new blocks, {runs} runs",
        sources.len(),
        target.path().display()
    ))
}
