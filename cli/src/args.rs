//! The commands and the flags that they share.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, ValueEnum};
use perebor_solver::{Engine, Options};

use crate::commands::{analyse, games, merge, package, play, solve, table, upkeep, verify};
use crate::units;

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
    Games(games::Arguments),
    /// Find who wins, and a winning move
    Solve(solve::Arguments),
    /// Solve, prove and check a range of sizes, and publish them as a table
    Table(table::Arguments),
    /// Find the value of every move, and draw a heat map
    #[command(alias = "analyze")]
    Analyse(analyse::Arguments),
    /// Play against the perfect strategy
    Play(play::Arguments),
    /// Check certificates, or a results folder against its tables
    Verify(verify::Arguments),
    /// Test each published claim about the games
    Audit,
    /// Show what a store holds and how far each run is
    Status,
    /// Finish the open runs of a store
    Resume,
    /// Add the facts and runs of other stores to a store
    Merge(merge::Arguments),
    /// Free the room that a store no longer needs
    Compact,
    /// Remove the facts and runs of a game from a store
    Drop(upkeep::DropArguments),
    /// Write the man pages and shell completions
    #[command(hide = true)]
    PackageFiles(package::Arguments),
}

/// Flags that every command accepts.
#[derive(Debug, Clone, Args)]
#[command(next_help_heading = "Resources and output")]
pub(crate) struct Common {
    /// Threads for each process [default: the cores that it may use]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub(crate) threads: Option<u16>,
    /// Bound on the memory of each process, at least 128M [default: 3/4 of the machine or cgroup]
    #[arg(long, global = true, value_name = "SIZE", value_parser = perebor_check::parse_memory)]
    pub(crate) memory: Option<u64>,
    /// Save and stop after this long, such as 90s, 10m or 48h; for a table, the time for each entry
    #[arg(long, global = true, value_name = "TIME", value_parser = units::parse_duration)]
    pub(crate) time_limit: Option<Duration>,
    /// The most work that a kill may cost
    #[arg(long, global = true, value_name = "TIME", default_value = "30s", value_parser = units::parse_interval)]
    pub(crate) checkpoint_every: Duration,
    /// The folder that keeps facts and runs; under MPI each rank gets a subfolder, unless the name has {rank} in it
    #[arg(long, global = true, value_name = "DIR", default_value = "perebor-store")]
    pub(crate) store: PathBuf,
    /// Keep nothing; what does not fit in memory goes to a temporary folder
    #[arg(long, global = true, conflicts_with = "store")]
    pub(crate) no_store: bool,
    /// Print results as JSON
    #[arg(long, global = true)]
    pub(crate) json: bool,
    /// Show no progress
    #[arg(long, short, global = true)]
    pub(crate) quiet: bool,
}

/// A game and a position in it.
#[derive(Debug, Clone, Args)]
#[command(group = clap::ArgGroup::new("start").required(true))]
pub(crate) struct Subject {
    /// A name from `perebor games`
    pub(crate) game: String,
    /// Such as 4x5, 13 or 3+5+7
    #[arg(group = "start", num_args = 1.., allow_negative_numbers = true)]
    pub(crate) size: Vec<String>,
    /// A position in place of SIZE, such as '..#/.../#..'
    #[arg(long, group = "start", value_name = "TEXT", allow_hyphen_values = true)]
    pub(crate) position: Option<String>,
    /// The same from a file, or from standard input for -
    #[arg(long, group = "start", value_name = "FILE")]
    pub(crate) position_file: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) rules: RuleFlags,
}

#[derive(Debug, Clone, Args)]
pub(crate) struct RuleFlags {
    /// The player with no move wins
    #[arg(long, alias = "misère")]
    misere: bool,
    /// squares, polylines: the size of the next move
    #[arg(long, value_name = "K")]
    next: Option<u32>,
    /// nim: the most that a move may take
    #[arg(long, value_name = "K")]
    max_take: Option<u32>,
    /// quad: only axis-parallel squares count
    #[arg(long)]
    upright: bool,
    /// boxes: the edges drawn so far, such as a1-b1,b1-b2
    #[arg(long, value_name = "EDGES")]
    drawn: Option<String>,
}

impl RuleFlags {
    pub(crate) fn options(&self) -> Options {
        let mut options = Options::default();
        (options.misere, options.upright) = (self.misere, self.upright);
        (options.next, options.max_take) = (self.next, self.max_take);
        options.drawn.clone_from(&self.drawn);
        options
    }
}

/// What to find, and how.
#[derive(Debug, Clone, Copy, Args)]
pub(crate) struct Approach {
    /// `auto` is the one measured fastest for the game and the question
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub(crate) engine: EngineChoice,
    /// Find the Grundy value, the margin or the fewest moves, and not just the winner
    #[arg(long)]
    pub(crate) value: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum EngineChoice {
    #[default]
    Auto,
    /// Retrograde analysis of every position
    Retro,
    /// Proof-number search
    Pns,
    /// Ordered depth-first search
    Dfs,
}

impl Approach {
    pub(crate) fn engine_for(self, puzzle: &dyn perebor_solver::puzzle::Puzzle) -> Engine {
        match self.engine {
            EngineChoice::Auto => puzzle.best_engine(self.value),
            EngineChoice::Retro => Engine::Retro,
            EngineChoice::Pns => Engine::Pns,
            EngineChoice::Dfs => Engine::Dfs,
        }
    }
}
