//! The command line of perebor, as a library, so that a game of your own can have it too.
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     perebor::main(perebor_catalog::GAMES)
//! }
//! ```

mod activity;
mod args;
mod asked;
mod checking;
mod cluster;
mod commands;
mod context;
mod estimate;
mod failure;
mod files;
mod helper;
mod interrupt;
mod job;
mod limits;
mod monitor;
mod output;
mod recorder;
mod stored_rules;
mod subject;
mod table;
mod trimming;
mod units;
mod watchdog;
mod words;

use std::process::ExitCode;
use std::time::Duration;

use perebor_cluster::Launch;
use perebor_solver::Catalog;
pub use perebor_solver::Entry;

use crate::args::{Cli, Command};
use crate::cluster::Ranks;
use crate::cluster::launching::{self, Parsed, Refusal};
use crate::context::Context;
use crate::failure::Failure;
use crate::interrupt::{Deadline, Signals};
use crate::watchdog::Watchdog;

/// Runs the command that the process was given, on these games.
pub fn main(games: &[Entry]) -> ExitCode {
    perebor_check::cpu::exit_if_too_old();
    read_and_start(games)
}

#[inline(never)]
fn read_and_start(games: &[Entry]) -> ExitCode {
    limits::raise_file_limit();
    start(games, Cli::read()).unwrap_or_else(|refusal| refusal.report()).into()
}

/// Finds this process's place among the tasks of a launcher, if there is one, and runs the command.
fn start(games: &[Entry], mut parsed: Parsed) -> Result<u8, Refusal> {
    let (launch, is_independent) = (Launch::detect(), launching::is_independent(&parsed));
    if let (Ok(cli), Some(launch), true) = (&mut parsed, launch, is_independent) {
        launching::separate_store(cli, launch);
    }
    let job = launch.filter(|&launch| !is_independent && launching::should_join(&parsed, launch));
    if let Some(help) = parsed.as_ref().err().filter(|error| !error.use_stderr()) {
        return if job.is_some_and(|launch| launch.rank > 0) {
            Ok(0)
        } else {
            Ok(output::print_usage(help))
        };
    }
    let signals = Signals::default();
    let stop_limit = parsed.as_ref().map_or(Duration::MAX, |cli| cli.common.stop_limit);
    let watchdog = Watchdog::start(&signals, stop_limit)?;
    let mut ranks = None;
    if let Some(launch) = job {
        // A signal or the time limit may come while the ranks are still finding each other.
        signals.catch()?;
        let _watch =
            watchdog.watch(Deadline::after(parsed.as_ref().ok().and_then(Cli::whole_time_limit)));
        ranks = launching::join(&mut parsed, launch)?;
    }
    let ranks = ranks.unwrap_or_else(|| Ranks::alone(launch));
    let cli = match parsed {
        Ok(cli) => cli,
        Err(error) => {
            if !ranks.is_helper() {
                let _ = error.print();
            }
            ranks.part();
            return Ok(error.exit_code() as u8);
        }
    };
    watchdog.watch_ranks(&ranks, cli.common.silence_limit);
    Ok(run(games, cli, &ranks, signals, &watchdog))
}

fn run(games: &[Entry], mut cli: Cli, ranks: &Ranks, signals: Signals, watchdog: &Watchdog) -> u8 {
    // The answers of a batch are its progress, and it may wait for input for days.
    cli.common.quiet |= matches!(cli.command, Command::Batch);
    let deadline = Deadline::after(cli.whole_time_limit());
    // Rank 0 watches its own work. If it is frozen, the others must end the job.
    let _watch = ranks.is_helper().then(|| watchdog.watch(deadline));
    let context = Context::new(Catalog::new(games), cli.common, ranks.clone(), signals, watchdog)
        .map_err(|failure| ranks.fatal(failure));
    let ended = match &context {
        Err(failure) => Err(failure.clone()),
        Ok(context) if ranks.is_helper() => {
            helper::serve(context).map_err(|failure| ranks.fatal(failure))
        }
        Ok(context) => commands::run(context, cli.command).map(|()| 0),
    };
    // Closing the store and leaving the job are parts of a stop.
    let is_stopped = matches!(ended, Err(Failure::Stopped(_)));
    let _watch =
        watchdog.watch(if is_stopped { Deadline::after(Some(Duration::ZERO)) } else { deadline });
    drop(context);
    let code = ended.unwrap_or_else(|failure| output::report(&failure));
    ranks.leave(code);
    code
}
