//! The command line of perebor, as a library, so that a game of your own can have it too.
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     perebor::main(perebor_catalog::GAMES)
//! }
//! ```

mod args;
mod commands;
mod drawing;
mod failure;
mod interrupt;
mod job;
mod machine;
mod monitor;
mod output;
mod registry;
mod table;
mod units;
mod words;
mod workshop;

use std::process::ExitCode;

use clap::Parser;
pub use perebor_solver::puzzle::Entry;

use crate::args::Cli;
use crate::workshop::Workshop;

/// Runs the command that the process was given, on these games.
pub fn main(games: &[Entry]) -> ExitCode {
    let cli = Cli::parse();
    match Workshop::new(games, cli.common)
        .and_then(|workshop| commands::run(&workshop, cli.command))
    {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}
