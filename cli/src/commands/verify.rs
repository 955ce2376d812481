//! `perebor verify`

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use perebor_check::{Certificate, Counts, Error, Verified};
use perebor_solver::{Control, Phase};
use serde::Serialize;
use serde_json::json;

use crate::failure::Failure;
use crate::interrupt::Deadline;
use crate::workshop::Workshop;
use crate::{monitor, output, table, words};

/// The checker's own least memory, and room for the rest of this program.
const MIN_MEMORY: u64 = 64 << 20;

#[derive(Debug, clap::Args)]
pub(crate) struct Arguments {
    /// Certificates, or folders written by `perebor table`
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// In a folder, count certificates larger than this as unchecked, such as 200K
    #[arg(long, value_name = "SIZE", value_parser = perebor_check::parse_memory)]
    max_size: Option<u64>,
}

pub(crate) fn run(workshop: &Workshop, arguments: &Arguments) -> Result<(), Failure> {
    workshop.require_memory(MIN_MEMORY)?;
    workshop.signals.catch()?;
    let mut worst: Option<Failure> = None;
    for path in &arguments.paths {
        let checked = if path.is_dir() {
            table::verify::run(workshop, path, arguments.max_size)
        } else {
            verify_file(workshop, path)
        };
        match checked {
            Ok(()) => {}
            Err(stop @ Failure::Stopped(_)) => return Err(worst.unwrap_or(stop)),
            Err(failure) => {
                // A rejection matters more than a path that cannot be read; the last is printed on exit.
                let (kept, told) = match worst.take() {
                    Some(earlier) if earlier.code() < failure.code() => (earlier, Some(failure)),
                    earlier => (failure, earlier),
                };
                told.inspect(|failure| output::log(failure));
                worst = Some(kept);
            }
        }
    }
    worst.map_or(Ok(()), Err)
}

/// Checks one certificate under watch, by the rules that the registry has for its game.
pub(crate) fn check(
    workshop: &Workshop,
    path: &Path,
    deadline: Deadline,
) -> Result<Verified, Error> {
    let certificate = Certificate::open(path)?;
    let total_bytes = path.metadata().map_or(0, |file| file.len());
    let control = Control::default();
    control.begin(Phase::Checking);
    let progress = |counts: &Counts| {
        control.add_nodes(counts.steps.saturating_sub(control.nodes()));
        control.report(0, 100 * counts.bytes / total_bytes.max(1), 100);
        if control.is_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let game = &certificate.claims()[0].setup.game;
    let entry = workshop.games.0.iter().find(|entry| entry.about.name == game);
    let limits = workshop.check_limits();
    let verify = || match entry {
        Some(entry) => entry.verify(certificate, &limits, &progress),
        None => certificate.verify_built_in(&limits, &progress),
    };
    monitor::watch(workshop, &path.display().to_string(), &control, deadline, || {}, verify)
}

/// The failure that a check's error is to the command.
pub(crate) fn failure(path: &Path, error: &Error) -> Failure {
    match error {
        Error::Rejected(rejection) => {
            Failure::run(format!("{}: REJECTED: {rejection}", path.display()))
        }
        Error::Read(_) => Failure::usage(format!("{}: {error}", path.display())),
        Error::Stopped => {
            Failure::Stopped(format!("{} was not checked to its end", path.display()))
        }
        Error::Temporary(_) | Error::Memory { .. } => {
            Failure::run(format!("{}: {error}", path.display()))
        }
    }
}

fn verify_file(workshop: &Workshop, path: &Path) -> Result<(), Failure> {
    let checked = check(workshop, path, workshop.deadline);
    if workshop.flags.json {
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
