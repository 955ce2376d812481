//! `perebor trim`

use std::path::Path;

use perebor_check::Error;
use perebor_engine::proof::{TrimError, Trimmed};
use perebor_engine::session::MemoryPlan;
use serde_json::json;

use crate::args::TrimArgs;
use crate::context::Context;
use crate::failure::Failure;
use crate::{checking, files, output, trimming, units};

pub(crate) fn run(context: &Context, arguments: &TrimArgs) -> Result<(), Failure> {
    context.require_memory(MemoryPlan::LEAST)?;
    context.signals.catch()?;
    files::for_each_path(&arguments.files, |path| {
        let trimmed = trim_file(context, path);
        if context.flags.json {
            output::print_json(&as_json(path, &trimmed))?;
        } else if let Ok(Trimmed { original, verified, is_changed, .. }) = &trimmed {
            let (before, after) =
                (units::bytes(original.bytes), units::bytes(verified.counts.bytes));
            output::print(if *is_changed {
                format!("{}: trimmed from {before} to {after}, and verified", path.display())
            } else {
                format!("{}: already trimmed ({after}), and verified", path.display())
            })?;
        }
        trimmed.map(drop).map_err(|untrimmed| untrimmed.failure)
    })
}

/// A file that was left as it is.
struct Untrimmed {
    is_rejected: bool,
    failure: Failure,
}

impl From<Failure> for Untrimmed {
    fn from(failure: Failure) -> Self {
        Self { is_rejected: false, failure }
    }
}

fn trim_file(context: &Context, path: &Path) -> Result<Trimmed, Untrimmed> {
    if path.exists() {
        files::check_writable(path)?;
    }
    let left = |cause: &TrimError| format!("{} is left as it is: {cause}", path.display());
    let trimmed = trimming::trim(context, path, context.check_limits(), context.deadline);
    let trimmed = trimmed.map_err(|error| match &error {
        TrimError::Original(Error::Stopped) => Failure::Stopped(left(&error)).into(),
        TrimError::Original(error) => Untrimmed {
            is_rejected: matches!(error, Error::Rejected(_)),
            failure: checking::failure(path, error),
        },
        _ => Failure::run(left(&error)).into(),
    })?;
    trimming::replace(path, &trimmed)?;
    Ok(trimmed)
}

/// Its fields are a promise to scripts: add to them, and change none.
fn as_json(path: &Path, trimmed: &Result<Trimmed, Untrimmed>) -> serde_json::Value {
    let path = path.display().to_string();
    match trimmed {
        Ok(Trimmed { original, verified, inlined_entries, is_changed, .. }) => json!({
            "path": path, "status": if *is_changed { "trimmed" } else { "unchanged" },
            "original_bytes": original.bytes, "bytes": verified.counts.bytes,
            "original_entries": original.entries, "entries": verified.counts.entries,
            "inlined_entries": inlined_entries,
        }),
        Err(Untrimmed { is_rejected, failure }) => {
            let status = if *is_rejected { "rejected" } else { "untrimmed" };
            json!({ "path": path, "status": status, "reason": failure.cause() })
        }
    }
}
