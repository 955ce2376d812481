//! `perebor table`

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use perebor_store::{Run, State, Task};
use serde::Serialize;

use crate::args::{Approach, EngineChoice, RuleFlags};
use crate::failure::Failure;
use crate::output;
use crate::table::row::{Depth, Row, Tally};
use crate::table::sweep::{Shortfall, Sweep};
use crate::table::{self, range};
use crate::workshop::Workshop;

#[derive(Debug, clap::Args)]
#[command(
    after_help = "--time-limit is for each entry. With --time-limit 0 the sizes are only listed as open, and the exports are written again."
)]
pub(crate) struct Arguments {
    /// A name from `perebor games`
    game: String,
    /// Sizes, ends included: 3..19, 3..19:odd, 2..7x2..9, 0..7+0..7, or several with commas
    #[arg(required = true, num_args = 1.., allow_negative_numbers = true)]
    range: Vec<String>,
    /// The folder of tables, certificates and exports, which may hold earlier sweeps
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    approach: Approach,
    /// Settle for each first move whether it wins, counting symmetric moves once
    #[arg(long)]
    every_move: bool,
    /// Write no proofs, so that entries are only `computed`
    #[arg(long)]
    no_certificates: bool,
    /// Make again the certificates that the table names, if they are absent or altered
    #[arg(long)]
    rebuild: bool,
    /// Draw the first move of each entry, in DIR/pictures
    #[arg(long)]
    pictures: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    game: &'static str,
    folder: String,
    status: &'static str,
    #[serde(flatten)]
    tally: Tally,
    entries: &'a [Row],
}

pub(crate) fn run(workshop: &Workshop, arguments: &Arguments) -> Result<(), Failure> {
    let (game, options) = (workshop.games.find(&arguments.game)?, arguments.rules.options());
    game.about.check(&options)?;
    let depth = Depth {
        value: arguments.approach.value,
        every_move: arguments.every_move,
        certificate: !arguments.no_certificates,
    };
    let sweep = Sweep {
        workshop,
        game,
        out: &arguments.out,
        approach: arguments.approach,
        depth,
        rebuild: arguments.rebuild,
    };
    let range = range::tidy(&arguments.range.join(" "));
    let sizes = range::expand(&range)
        .map_err(|error| Failure::usage(format!("the range {range:?} is refused: {error}")))?;
    let listed = sweep.plan(&sizes, &options).map_err(|failure| match failure {
        Failure::Usage(cause) if sizes != [&*range] => {
            Failure::usage(format!("in the range {range:?}: {cause}"))
        }
        failure => failure,
    })?;
    workshop.resources()?;
    workshop.signals.catch()?;

    let only_lists = workshop.flags.time_limit == Some(Duration::ZERO);
    sweep.list(&listed)?;
    let shortfall = if only_lists {
        Shortfall::default()
    } else {
        let run =
            (!workshop.flags.no_store).then(|| open_run(&sweep, &range, arguments)).transpose()?;
        sweep.work(&listed, run)?
    };

    let results = sweep.results(&listed)?;
    if arguments.pictures {
        table::write_pictures(&arguments.out, game, &results)?;
    }
    let ending = ending(workshop, &shortfall);
    report(&sweep, &results, &ending)?;
    ending
}

/// The record by which `status` shows the sweep and `resume` goes on with it, from any folder.
fn open_run(sweep: &Sweep, range: &str, arguments: &Arguments) -> Result<Run, Failure> {
    let engine = match arguments.approach.engine {
        EngineChoice::Auto => None,
        EngineChoice::Retro => Some("--engine=retro"),
        EngineChoice::Pns => Some("--engine=pns"),
        EngineChoice::Dfs => Some("--engine=dfs"),
    };
    let options = arguments.rules.options();
    let drawn = options.drawn.as_ref().map(|edges| format!("--drawn={edges}"));
    let mut plain_options = options;
    plain_options.drawn = None;
    let plain_options = plain_options.to_string();
    let extras = [
        drawn.as_deref(),
        engine,
        arguments.rebuild.then_some("--rebuild"),
        arguments.pictures.then_some("--pictures"),
    ];
    let flags = plain_options
        .split_whitespace()
        .chain(sweep.depth.flags().map(|flag| -> &str { flag }))
        .chain(extras.into_iter().flatten());
    let words: Vec<&str> = std::iter::once(range).chain(flags).chain(["--out"]).collect();
    let out = sweep.out.canonicalize().unwrap_or_else(|_| sweep.out.to_owned());

    let game = sweep.game.about.name;
    let task = Task::Sweep {
        game: game.to_owned(),
        label: format!("{} {}", words.join(" "), out.display()),
    };
    let mut run = sweep.workshop.store()?.run(&task)?.unwrap_or_else(|| Run::new(task));
    run.arguments =
        ["table", game].iter().chain(&words).map(OsString::from).chain([out.into()]).collect();
    run.folder = std::env::current_dir().unwrap_or_default();
    (run.state, run.attempts) = (State::Open, run.attempts.saturating_add(1));
    Ok(run)
}

fn ending(workshop: &Workshop, shortfall: &Shortfall) -> Result<(), Failure> {
    if shortfall.refuted > 0 {
        let count = shortfall.refuted;
        return Err(Failure::run(format!(
            "the checker rejected {count} of the proofs, and their entries are left as they were"
        )));
    }
    if !shortfall.is_interrupted && shortfall.out_of_time == 0 {
        return Ok(());
    }
    Err(if workshop.flags.no_store {
        Failure::Stopped("the table keeps what is finished, but --no-store saved no work on the rest. To go on, run the same command again".to_owned())
    } else {
        workshop.stopped()
    })
}

fn report(sweep: &Sweep, results: &[Row], ending: &Result<(), Failure>) -> Result<(), Failure> {
    let (game, tally, flags) = (sweep.game.about.name, Tally::of(results), &sweep.workshop.flags);
    let absent = sweep.absent_certificates(results);
    if absent > 0 && !flags.quiet {
        output::log(format!(
            "the certificates of {absent} of these entries are not in the folder; --rebuild makes them again"
        ));
    }
    if !flags.json {
        return output::print(format!(
            "{game}: {tally}; see {}",
            sweep.out.join("index.html").display()
        ));
    }
    let status = match ending {
        Ok(()) => "done",
        Err(Failure::Stopped(_)) => "stopped",
        Err(_) => "failed",
    };
    output::print_json(&Report {
        game,
        folder: sweep.out.display().to_string(),
        status,
        tally,
        entries: results,
    })
}
