//! `perebor verify`

use std::path::Path;

use perebor_check::{Error, Verified};
use serde::Serialize;
use serde_json::json;

use crate::args::VerifyArgs;
use crate::checking::{check, failure, open};
use crate::context::Context;
use crate::failure::Failure;
use crate::{files, output, table, words};

/// The checker's own least memory, and room for the rest of this program.
const MIN_MEMORY: u64 = 64 << 20;

pub(crate) fn run(context: &Context, arguments: &VerifyArgs) -> Result<(), Failure> {
    context.require_memory(MIN_MEMORY)?;
    context.signals.catch()?;
    files::for_each_path(&arguments.paths, |path| {
        if arguments.rules {
            print_rules(context, path)
        } else if path.is_dir() {
            table::verify::run(context, path, arguments)
        } else {
            verify_file(context, path)
        }
    })
}

fn print_rules(context: &Context, path: &Path) -> Result<(), Failure> {
    let certificate = open(context, path).map_err(|error| failure(path, &error))?;
    let file = certificate.rule_file().ok_or_else(|| {
        Failure::usage(format!("{} is not of a set game, and carries no rules", path.display()))
    })?;
    let text =
        file.printable().map_err(|fault| Failure::run(format!("{}: {fault}", path.display())))?;
    output::print(text.trim_end())
}

fn verify_file(context: &Context, path: &Path) -> Result<(), Failure> {
    let checked = check(context, path, context.deadline);
    if context.flags.json {
        output::print_json(&as_json(path, &checked))?;
    } else if let Ok(verified) = &checked {
        output::print(format!("{}: verified ({})", path.display(), verified.counts))?;
        verified.claims.iter().try_for_each(|claim| output::print(format!("  {claim}")))?;
    }
    checked.map(drop).map_err(|error| failure(path, &error))
}

fn as_json(path: &Path, checked: &Result<Verified, Error>) -> serde_json::Value {
    #[derive(Serialize)]
    struct ClaimFields {
        setup: String,
        #[serde(flatten)]
        outcome: words::OutcomeFields,
        text: String,
    }
    let path = path.display().to_string();
    match checked {
        Ok(Verified { claims, counts }) => {
            let claims: Vec<_> = claims
                .iter()
                .map(|claim| ClaimFields {
                    setup: claim.setup.to_string(),
                    outcome: claim.outcome.into(),
                    text: claim.to_string(),
                })
                .collect();
            json!({
                "path": path, "status": "verified", "claims": claims,
                "chunks": counts.chunks, "entries": counts.entries, "steps": counts.steps, "bytes": counts.bytes,
            })
        }
        Err(error) => {
            let status = if matches!(error, Error::Rejected(_)) { "rejected" } else { "unchecked" };
            json!({ "path": path, "status": status, "reason": error.to_string() })
        }
    }
}
