//! `perebor repair`

use std::collections::BTreeMap;
use std::path::Path;

use perebor_solver::Phase;
use perebor_store::{Repaired, Store, StoreError};
use serde::Serialize;
use serde_json::json;

use super::upkeep;
use crate::context::Context;
use crate::failure::Failure;
use crate::files::absolute;
use crate::output;

#[derive(Serialize)]
struct StoreReport {
    store: String,
    was_damaged: bool,
    kept_blocks: u64,
    kept_runs: u64,
    /// By key space.
    lost_blocks: BTreeMap<String, u64>,
    lost_runs: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    set_aside: Option<String>,
}

/// A store that cannot be repaired does not keep the others from their turn.
pub(crate) fn run(context: &Context) -> Result<(), Failure> {
    let folders = context.store_paths()?.folders();
    let (mut reports, mut failures, mut is_stopped) = (Vec::new(), Vec::new(), false);
    upkeep::monitored(context, "repair", |control| {
        control.begin(Phase::Checking);
        for (index, folder) in (0..).zip(&folders) {
            control.report(0, index, folders.len() as u64);
            match Store::repair(folder, context.plan.store_bytes(), control) {
                Ok(Some(repaired)) => reports.push(StoreReport::new(folder, repaired)),
                Ok(None) => {
                    is_stopped = true;
                    break;
                }
                Err(StoreError::Absent { .. }) => {}
                Err(error) => failures.push(Failure::from(error)),
            }
        }
    })?;
    if reports.is_empty() && failures.is_empty() && !is_stopped {
        return Err(StoreError::Absent { path: absolute(&context.flags.store) }.into());
    }
    if context.flags.json {
        output::print_json(&json!({ "stores": reports }))?;
    } else {
        reports.iter().try_for_each(|report| output::print(report.in_words()))?;
    }
    let last = failures.pop();
    failures.iter().for_each(output::log);
    let stop = "the stores that are not listed are as they were. To repair them, run the same \
                command again";
    last.or(is_stopped.then(|| Failure::Stopped(stop.to_owned()))).map_or(Ok(()), Err)
}

impl StoreReport {
    fn new(folder: &Path, repaired: Repaired) -> Self {
        Self {
            store: absolute(folder).display().to_string(),
            was_damaged: repaired.was_damaged,
            kept_blocks: repaired.kept_blobs,
            kept_runs: repaired.kept_runs,
            lost_blocks: repaired.lost_blobs,
            lost_runs: repaired.lost_runs,
            set_aside: repaired.set_aside.map(|path| path.display().to_string()),
        }
    }

    fn in_words(&self) -> String {
        let state = if self.was_damaged { "repaired, keeping" } else { "sound, with" };
        let (blocks, runs) = (self.kept_blocks, self.kept_runs);
        let mut lines = vec![format!("{}: {state} {blocks} blocks and {runs} runs", self.store)];
        for (space, count) in &self.lost_blocks {
            lines.push(format!(
                "lost: {count} blocks of {space}, to be computed again where needed"
            ));
        }
        if self.lost_runs > 0 {
            let count = self.lost_runs;
            lines.push(format!(
                "lost: the records of {count} runs; their own commands go on with them"
            ));
        }
        if let Some(path) = &self.set_aside {
            lines.push(format!("the old files are in {path}, which perebor does not need"));
        }
        lines.join("\n")
    }
}
