//! `perebor resume`

use std::ffi::OsString;

use clap::Parser;
use perebor_store::{Run, State};

use crate::args::{Cli, Command};
use crate::commands::status::describe;
use crate::failure::Failure;
use crate::output;
use crate::workshop::Workshop;

/// Finishes the open runs, with this command's own threads, memory and time limit.
/// One that fails does not keep the others from their turn.
pub(crate) fn run(workshop: &Workshop) -> Result<(), Failure> {
    let mut open = workshop.existing_store()?.runs()?;
    open.retain(|run| run.state == State::Open && !run.arguments.is_empty());
    open.sort_by_key(|run| run.cpu_time);
    if open.is_empty() {
        output::log("no run is open");
    }
    let mut failures = 0;
    for run in &open {
        match stored_command(run).and_then(|command| super::run(workshop, command)) {
            Ok(()) => {}
            Err(stop @ Failure::Stopped(_)) => return Err(stop),
            Err(failure) => {
                output::log(format!("{}: {failure}", describe(&run.task)));
                failures += 1;
            }
        }
    }
    if failures > 0 {
        Err(Failure::run(format!("{failures} of {} open runs failed", open.len())))
    } else {
        Ok(())
    }
}

/// A store may come from someone else, so only the commands that make runs are taken from it.
fn stored_command(run: &Run) -> Result<Command, Failure> {
    let words = std::iter::once(OsString::from("perebor")).chain(run.arguments.iter().cloned());
    match Cli::try_parse_from(words).map(|cli| cli.command) {
        Ok(command @ (Command::Solve(_) | Command::Table(_))) => Ok(command),
        _ => Err(Failure::run("its stored command is not one that this version can resume")),
    }
}
