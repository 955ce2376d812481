//! The command line as it is parsed.

mod commands;
mod positions;
mod shared;

use clap::{Parser, Subcommand};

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

const EXIT_CODES: &str = "Exit codes: 0 done; 1 a certificate was rejected or the run failed; \
2 bad usage or input; 75 stopped, and the same command resumes it.";

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// List the games, with their rules, options and size limits
    Games(GamesArgs),
    /// Find who wins, and a winning move
    Solve(SolveArgs),
    /// Say what solving and certifying will probably cost
    Estimate(EstimateArgs),
    /// Solve, prove and check a range of sizes, and publish them as a table
    Table(TableArgs),
    /// Find the value of every move, and draw a heat map
    #[command(alias = "analyze")]
    Analyse(AnalyseArgs),
    /// List every reachable position up to symmetry, with who wins it
    Positions(PositionsArgs),
    /// Play against the perfect strategy
    Play(PlayArgs),
    /// Check certificates, or a results folder against its tables
    Verify(VerifyArgs),
    /// Test each published claim about the games
    Audit,
    /// Show what a store holds and how far each run is
    Status,
    /// Finish the open runs of a store
    Resume,
    /// Add the facts and runs of other stores to a store
    Merge(MergeArgs),
    /// Free the room that a store no longer needs
    Compact,
    /// Remove the facts and runs of a game from a store
    Drop(DropArgs),
    /// Write the man pages and shell completions
    #[command(hide = true)]
    PackageFiles(PackageArgs),
}
