//! `perebor merge`

use std::collections::BTreeSet;

use perebor_engine::storage::Storage;
use perebor_engine::{retro, table};
use perebor_store::{Space, Store};
use serde_json::json;

use crate::args::MergeArgs;
use crate::cluster::{StorePaths, StoreSet};
use crate::context::Context;
use crate::failure::Failure;
use crate::output;

/// Compares all facts and runs before it copies anything, so that a contradiction among them leaves
/// the target as it was. Retrograde tables are compared source by source.
pub(crate) fn run(context: &Context, arguments: &MergeArgs) -> Result<(), Failure> {
    if context.flags.no_store {
        return Err(Failure::usage(
            "merge needs a store to merge into, so it does not take --no-store",
        ));
    }
    let memory = context.resources()?.memory;
    let mut sources = Vec::new();
    for path in &arguments.sources {
        sources.extend(StorePaths::of(path).inspect()?);
    }
    let StoreSet { own: target, earlier } = context.stores()?;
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
        table::check_agreement(&storages, memory)
            .map_err(|error| Failure::run(format!("nothing was merged: in {name}, {error}")))?;
    }
    let (mut blocks, mut runs) = (0, 0);
    for source in &sources {
        for name in &names {
            let (from, into) = (source.space(name), target.space(name));
            blocks += retro::merge(&from, &into)? + table::copy_facts(&from, &into)?;
        }
        runs += target.merge_runs(source)?;
    }
    target.sync()?;
    if context.flags.json {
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
