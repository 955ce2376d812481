//! `perebor merge`

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use perebor_engine::merge::{Merge, MergeError};
use perebor_engine::storage::Storage;
use perebor_solver::{Control, Phase};
use perebor_store::Store;
use serde_json::json;

use super::upkeep;
use crate::args::MergeArgs;
use crate::cluster::{StorePaths, StoreSet};
use crate::context::Context;
use crate::failure::Failure;
use crate::output;

#[derive(Default)]
struct Copied {
    blocks: u64,
    runs: u64,
}

pub(crate) fn run(context: &Context, arguments: &MergeArgs) -> Result<(), Failure> {
    if context.flags.no_store {
        return Err(Failure::usage(
            "merge needs a store to merge into, so it does not take --no-store",
        ));
    }
    context.resources()?;
    let (mut sources, mut copied) = (Vec::new(), Copied::default());
    let merged = upkeep::monitored(context, "merge", |control| {
        for path in &arguments.sources {
            sources.extend(StorePaths::of(path).inspect()?);
        }
        let mut seen = HashSet::from([context.store()?.path().to_owned()]);
        sources.retain(|source| seen.insert(source.path().to_owned()));
        let merged = merge(context, &sources, control, &mut copied);
        context.store()?.sync()?;
        merged
    })?;
    let is_stopped = matches!(merged, Err(Failure::Stopped(_)));
    if merged.is_err() && !is_stopped {
        return merged;
    }
    let Copied { blocks, runs } = copied;
    if context.flags.json {
        let status = if is_stopped { "stopped" } else { "merged" };
        output::print_json(
            &json!({ "status": status, "stores": sources.len(), "blocks": blocks, "runs": runs }),
        )?;
    } else if !is_stopped {
        output::print(format!(
            "merged {} stores into {}: {blocks} new blocks, {runs} runs",
            sources.len(),
            context.store()?.path().display()
        ))?;
    }
    merged
}

/// Compares everything before it copies anything, so that a contradiction leaves the target as it
/// was.
fn merge(
    context: &Context,
    sources: &[Store],
    control: &Control,
    copied: &mut Copied,
) -> Result<(), Failure> {
    let StoreSet { own: target, earlier } = context.stores()?;
    Store::check_all_runs_agree(&Vec::from_iter(sources.iter().chain([target]).chain(earlier)))?;
    let mut names = BTreeSet::new();
    for source in sources {
        names.extend(source.spaces()?.into_iter().map(|space| space.name));
    }
    let label: Vec<_> = sources.iter().map(Store::path).collect();
    let mut merges = Vec::new();
    for name in &names {
        let space = |store: &Store| Arc::new(store.space(name)) as Arc<dyn Storage>;
        let spaces = |stores: &[Store]| stores.iter().map(space).collect();
        merges.push(Merge::new(space(target), spaces(sources), spaces(earlier), &label)?);
    }
    let forget = || merges.iter().try_for_each(Merge::forget);
    let each = |phase, step: &mut dyn FnMut(&Merge) -> Result<(), MergeError>| {
        control.begin(phase);
        for (index, (name, merge)) in (0..).zip(names.iter().zip(&merges)) {
            control.report(0, index, names.len() as u64);
            match step(merge) {
                Ok(()) => {}
                Err(MergeError::Stopped) => return Err(upkeep::stopped("merge")),
                Err(MergeError::Storage(error)) => return Err(error.into()),
                Err(MergeError::Contradiction(fault)) => {
                    forget()?;
                    return Err(Failure::run(format!("nothing was merged: in {name}, {fault}")));
                }
            }
        }
        Ok(())
    };
    let resources = context.resources()?;
    each(Phase::Checking, &mut |merge| merge.compare(&resources, control))?;
    each(Phase::Copying, &mut |merge| merge.copy(control, &mut copied.blocks))?;
    for source in sources {
        if !source.runs()?.is_empty() {
            copied.runs += target.merge_runs(source)?;
        }
    }
    Ok(forget()?)
}
