//! The command line as it is parsed.

mod commands;
mod positions;
mod shared;

use std::time::Duration;

use clap::parser::ValueSource;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

pub(crate) use self::commands::*;
pub(crate) use self::positions::PositionsArgs;
pub(crate) use self::shared::{Approach, Common, EngineChoice, Subject};

/// Solves two-player games exactly, and writes proofs that a small separate program can check.
#[derive(Debug, Parser)]
#[command(name = "perebor", version, after_help = EXIT_CODES)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
    #[command(flatten)]
    pub(crate) common: Common,
}

impl Cli {
    /// The command line of this process.
    pub(crate) fn read() -> Result<Self, clap::Error> {
        let matches = Self::command().try_get_matches()?;
        let mut cli = Self::from_arg_matches(&matches)?;
        cli.common.is_default_store =
            matches.value_source("store") == Some(ValueSource::DefaultValue);
        Ok(cli)
    }

    /// `--time-limit`, where it bounds the whole of a job on several ranks. In a sweep, which
    /// `resume` may take up too, it is for each entry.
    pub(crate) fn whole_time_limit(&self) -> Option<Duration> {
        let is_whole = matches!(self.command, Command::Solve(_) | Command::Analyse(_));
        self.common.time_limit.filter(|_| is_whole)
    }
}

const EXIT_CODES: &str = "Exit codes: 0 done; 1 a certificate was rejected or the run failed; \
2 bad usage or input; 75 stopped, and the same command resumes it.";

const BATCH_LINES: &str = "A line is quoted as in a shell, with no comments, such as: cram \
--position ..#/... --value. It may have a --time-limit of its own; here that is for the whole batch.";

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// List the games, with their rules, options and size limits
    Games(GamesArgs),
    /// Find who wins, and a winning move
    Solve(SolveArgs),
    /// Answer many questions: the arguments of `solve` on each line in, its JSON on each line out
    #[command(after_help = BATCH_LINES)]
    Batch,
    /// Say what solving and certifying will probably cost
    Estimate(EstimateArgs),
    /// Solve, prove and check a range of sizes, and publish them as a table
    Table(TableArgs),
    /// Find the value of every move, and draw a heat map
    #[command(alias = "analyze")]
    Analyse(AnalyseArgs),
    /// List every reachable position up to symmetry, with who wins it
    Positions(PositionsArgs),
    /// Print a winning strategy that a person can follow, checked as a proof
    Explain(ExplainArgs),
    /// Play against the perfect strategy
    Play(PlayArgs),
    /// Check certificates, or a results folder against its tables
    Verify(VerifyArgs),
    /// Make certificates smaller, in their place, and check them
    Trim(TrimArgs),
    /// Test each published claim about the games
    Audit,
    /// Show what a store holds and how far each run is
    Status(StatusArgs),
    /// Finish the open runs of a store
    Resume,
    /// Add the facts and runs of other stores to a store
    Merge(MergeArgs),
    /// Free the room that a store no longer needs
    Compact,
    /// Make a damaged store sound, keeping all of it that is
    Repair,
    /// Remove the facts and runs of a game from a store
    Drop(DropArgs),
    /// Write the man pages and shell completions
    #[command(hide = true)]
    PackageFiles(PackageArgs),
}

/// What becomes of a command that a launcher has started several times.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum UnderLauncher {
    /// The ranks share its work.
    Shared,
    /// It changes whole stores, so only one of the tasks that were given it may run it.
    Once,
    /// It needs no other task, and harms none.
    Anywhere,
}

impl Command {
    pub(crate) fn under_launcher(&self) -> UnderLauncher {
        match self {
            Self::Solve(_) | Self::Table(_) | Self::Analyse(_) | Self::Resume => {
                UnderLauncher::Shared
            }
            Self::Merge(_) | Self::Compact | Self::Repair | Self::Drop(_) => UnderLauncher::Once,
            _ => UnderLauncher::Anywhere,
        }
    }
}
