//! The arguments of each command.

use std::path::PathBuf;

use perebor_solver::explain::Explainer;

use super::shared::{Approach, RuleFlags, Subject};

#[derive(Debug, clap::Args)]
pub(crate) struct GamesArgs {
    /// Describe only this game, or this rule file
    pub(crate) game: Option<String>,
}

#[derive(Debug, clap::Args)]
pub(crate) struct SolveArgs {
    #[command(flatten)]
    pub(crate) subject: Subject,
    #[command(flatten)]
    pub(crate) approach: Approach,
    /// Write a proof of the result to this file
    #[arg(long, value_name = "FILE")]
    pub(crate) certificate: Option<PathBuf>,
}

#[derive(Debug, clap::Args)]
#[command(
    after_help = "--time-limit bounds the probe, by default to 20s. No store is read or written."
)]
pub(crate) struct EstimateArgs {
    #[command(flatten)]
    pub(crate) subject: Subject,
    #[command(flatten)]
    pub(crate) approach: Approach,
}

#[derive(Debug, clap::Args)]
#[command(
    after_help = "--time-limit is for each entry. With --time-limit 0 the sizes are only listed as open, and the exports are written again."
)]
pub(crate) struct TableArgs {
    /// A name from `perebor games`, or a rule file such as apart.json
    pub(crate) game: String,
    /// Sizes, ends included: 3..19, 3..19:odd, 2..7x2..9, 0..7+0..7, or several with commas
    /// [default for a rule file: all its boards]
    #[arg(num_args = 1.., allow_negative_numbers = true)]
    pub(crate) range: Vec<String>,
    /// The folder of tables, certificates and exports, which may hold earlier sweeps
    #[arg(long, value_name = "DIR")]
    pub(crate) out: PathBuf,
    #[command(flatten)]
    pub(crate) rules: RuleFlags,
    #[command(flatten)]
    pub(crate) approach: Approach,
    /// Settle for each first move whether it wins, counting symmetric moves once
    #[arg(long)]
    pub(crate) every_move: bool,
    /// Write no proofs, so that entries are only `computed`
    #[arg(long)]
    pub(crate) no_certificates: bool,
    /// Make again the certificates that the table names, if they are absent or altered
    #[arg(long)]
    pub(crate) rebuild: bool,
    /// Make proofs that their `rebuild` command gives again byte for byte: each in one run, on one
    /// thread, from no stored facts, and by default in 1G of memory
    #[arg(long, conflicts_with = "no_certificates")]
    pub(crate) reproducible: bool,
    /// Draw the first move of each entry, in DIR/pictures
    #[arg(long)]
    pub(crate) pictures: bool,
    /// Write the strategies of small entries as pages, in DIR/strategies, and link to them
    #[arg(long)]
    pub(crate) strategies: bool,
}

#[derive(Debug, clap::Args)]
pub(crate) struct AnalyseArgs {
    #[command(flatten)]
    pub(crate) subject: Subject,
    #[command(flatten)]
    pub(crate) approach: Approach,
    /// Write the heat map to this file too
    #[arg(long, value_name = "FILE")]
    pub(crate) svg: Option<PathBuf>,
}

#[derive(Debug, clap::Args)]
#[command(
    mut_arg("game", |game| game.index(1).required(false).default_value("").hide_default_value(true)),
    mut_arg("size", |size| size.index(2))
)]
pub(crate) struct PlayArgs {
    #[command(flatten)]
    pub(crate) subject: Subject,
    /// Your side
    #[arg(long, alias = "as", value_enum, default_value_t, ignore_case = true)]
    pub(crate) side: Side,
    /// Play from this certificate, with no store. GAME and SIZE may then be left out
    #[arg(long, value_name = "FILE")]
    pub(crate) certificate: Option<PathBuf>,
}

#[derive(Debug, clap::Args)]
#[command(
    mut_arg("game", |game| game.index(1).required(false).default_value("").hide_default_value(true)),
    mut_arg("size", |size| size.index(2))
)]
pub(crate) struct ExplainArgs {
    #[command(flatten)]
    pub(crate) subject: Subject,
    #[command(flatten)]
    pub(crate) approach: Approach,
    /// Check this certificate and read its strategy. GAME and SIZE may then be left out
    #[arg(long, value_name = "FILE")]
    pub(crate) certificate: Option<PathBuf>,
    /// Keep the certificate of the strategy that is found in this file
    #[arg(long, value_name = "FILE", conflicts_with = "certificate")]
    pub(crate) keep: Option<PathBuf>,
    /// Show at most this many diagrams, which are the top of a larger strategy
    #[arg(long, value_name = "N", default_value_t = Explainer::USUAL_DIAGRAMS as u16, value_parser = clap::value_parser!(u16).range(1..=10_000))]
    pub(crate) max_diagrams: u16,
    /// Write the strategy to this file too, as LaTeX
    #[arg(long, value_name = "FILE")]
    pub(crate) latex: Option<PathBuf>,
    /// Write the strategy to this file too, as one page of HTML
    #[arg(long, value_name = "FILE")]
    pub(crate) html: Option<PathBuf>,
}

#[derive(Debug, clap::Args)]
pub(crate) struct VerifyArgs {
    /// Certificates, or folders written by `perebor table`
    #[arg(required = true, value_name = "PATH")]
    pub(crate) paths: Vec<PathBuf>,
    /// In a folder, count certificates larger than this as unchecked, such as 200K
    #[arg(long, value_name = "SIZE", value_parser = perebor_check::parse_memory)]
    pub(crate) max_size: Option<u64>,
    /// In a folder, exit with 1 unless the proof of every certified entry was checked
    #[arg(long)]
    pub(crate) strict: bool,
    /// Check nothing, and print the rule file that a set game's certificate carries
    #[arg(long, conflicts_with_all = ["max_size", "strict"])]
    pub(crate) rules: bool,
}

#[derive(Debug, clap::Args)]
#[command(
    after_help = "A file is replaced only by one that was verified. `perebor table` trims its own proofs."
)]
pub(crate) struct TrimArgs {
    /// Finished certificates
    #[arg(required = true, value_name = "FILE")]
    pub(crate) files: Vec<PathBuf>,
}

#[derive(Debug, clap::Args)]
pub(crate) struct StatusArgs {
    /// Read every block to look for damage, even in a store that is large or in use
    #[arg(long)]
    pub(crate) check: bool,
}

#[derive(Debug, clap::Args)]
pub(crate) struct MergeArgs {
    /// The stores to add to the one that --store names. They are only read, each with the stores of
    /// its ranks
    #[arg(required = true, value_name = "SOURCE")]
    pub(crate) sources: Vec<PathBuf>,
}

#[derive(Debug, clap::Args)]
pub(crate) struct DropArgs {
    /// The game, under all its options
    pub(crate) game: String,
}

#[derive(Debug, clap::Args)]
pub(crate) struct PackageArgs {
    /// The files go under its share/
    pub(crate) prefix: PathBuf,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Side {
    #[default]
    First,
    Second,
}
