//! The command line of perebor, as a library, so that a game of your own can have it too.
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     perebor::main(perebor_catalog::GAMES)
//! }
//! ```

mod activity;
mod args;
mod checking;
mod cluster;
mod commands;
mod context;
mod drawing;
mod failure;
mod files;
mod helper;
mod interrupt;
mod job;
mod monitor;
mod output;
mod recorder;
mod subject;
mod table;
mod units;
mod words;

use std::process::ExitCode;

use clap::Parser;
use perebor_cluster::{JoinError, Launch};
use perebor_solver::Catalog;
pub use perebor_solver::Entry;

use crate::args::Cli;
use crate::cluster::Ranks;
use crate::context::Context;
use crate::failure::Failure;
use crate::interrupt::Signals;

/// Runs the command that the process was given, on these games.
pub fn main(games: &[Entry]) -> ExitCode {
    let launch = Launch::detect();
    // A fault that every rank meets is rank 0's to report. A launcher might kill it first if
    // another failed sooner.
    let is_helper = launch.is_some_and(|launch| launch.rank > 0);
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(_) if is_helper => return ExitCode::SUCCESS,
        Err(error) => error.exit(),
    };
    // A signal may come while the ranks are still finding each other.
    let signals = Signals::default();
    if let Some(Err(failure)) = launch.map(|_| signals.catch()) {
        return output::report(&failure).into();
    }
    let ranks = match Ranks::join(launch) {
        Ok(ranks) => ranks,
        Err(error @ JoinError::Failed(_)) => return output::report(&Failure::run(error)).into(),
        Err(_) if is_helper => return ExitCode::SUCCESS,
        Err(error) => return output::report(&Failure::usage(error)).into(),
    };
    let code = run(games, cli, &ranks, signals).unwrap_or_else(|failure| output::report(&failure));
    ranks.leave(code);
    code.into()
}

/// The store is closed by the time this returns.
fn run(games: &[Entry], cli: Cli, ranks: &Ranks, signals: Signals) -> Result<u8, Failure> {
    let context = Context::new(Catalog::new(games), cli.common, ranks.clone(), signals)
        .map_err(|failure| ranks.fatal(failure))?;
    if ranks.is_helper() {
        helper::serve(&context).map_err(|failure| ranks.fatal(failure))
    } else {
        commands::run(&context, cli.command).map(|()| 0)
    }
}
