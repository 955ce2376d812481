//! `perebor table`

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use perebor_solver::{RuleBook, Ruleset, Setup};
use perebor_store::{Run, State, Task};
use serde::Serialize;

use crate::args::TableArgs;
use crate::context::Context;
use crate::failure::Failure;
use crate::table::folder::Folder;
use crate::table::reproducible::Reproducible;
use crate::table::row::{Depth, Row, StatusCounts};
use crate::table::sweep::{Shortfall, Sweep};
use crate::table::{self, range};
use crate::{files, output, subject, words};

#[derive(Serialize)]
struct Report<'a> {
    game: &'a str,
    folder: String,
    status: &'static str,
    #[serde(flatten)]
    counts: StatusCounts,
    entries: &'a [Row],
}

pub(crate) fn run(context: &Context, arguments: &TableArgs) -> Result<(), Failure> {
    let (game, options) = (&context.games.ruleset(&arguments.game)?, arguments.rules.options()?);
    game.check(&options)?;
    let depth = Depth {
        value: arguments.approach.value,
        every_move: arguments.every_move,
        certificate: !arguments.no_certificates,
    };
    let sweep = Sweep {
        context,
        game,
        folder: Folder::new(&arguments.out, context.games),
        approach: arguments.approach,
        depth,
        rebuild: arguments.rebuild,
        reproducible: arguments.reproducible.then(|| Reproducible::new(context)).transpose()?,
    };
    let export = sweep.folder.csv_path(game).with_extension("json");
    if game.book().is_some() && subject::is_same_file(Path::new(&arguments.game), &export) {
        let export = export.display();
        return Err(Failure::usage(format!(
            "{export} is the name of an export; rename the rule file"
        )));
    }
    let (range, sizes) = sizes(game, &arguments.range.join(" "))?;
    let listed = sweep.plan(&sizes, &options).map_err(|failure| match failure {
        Failure::Usage(cause) if sizes != [&*range] && !range.is_empty() => {
            Failure::usage(format!("in the range {range:?}: {cause}"))
        }
        failure => failure,
    })?;
    let first = Setup { options, ..Setup::size(game.name(), &sizes[0]) };
    if let Some(remark) = words::lack_of_value(&game.position(&first)?, arguments.approach.value) {
        output::log(remark);
    }
    context.resources()?;
    context.reserve_for_tables(sweep.folder.memory_needed(Some((game, listed.len()))));
    context.signals.catch()?;

    let only_lists = context.flags.time_limit == Some(Duration::ZERO);
    sweep.list(&listed)?;
    let shortfall = if only_lists {
        Shortfall::default()
    } else {
        let run =
            (!context.flags.no_store).then(|| open_run(&sweep, &range, arguments)).transpose()?;
        sweep.work(&listed, run)?
    };

    let results = sweep.results(&listed)?;
    if arguments.pictures {
        table::write_pictures(&arguments.out, game, &results)?;
    }
    if arguments.strategies {
        sweep.folder.publish_strategies(game, &results)?;
    }
    let ending = ending(&sweep, &shortfall);
    report(&sweep, &results, &ending)?;
    ending
}

/// A range in normal form, and its sizes. A rule file's names for its boards come before any other
/// reading, and no range means them all.
fn sizes(game: &Ruleset, typed: &str) -> Result<(String, Vec<String>), Failure> {
    let boards = game.book().into_iter().flat_map(RuleBook::sizes);
    let named =
        Vec::from_iter(boards.filter(|&size| [size, ""].contains(&typed)).map(str::to_owned));
    if !named.is_empty() {
        return Ok((typed.to_owned(), named));
    }
    let range = range::tidy(typed);
    let sizes = range::expand(&range)
        .map_err(|error| Failure::usage(format!("the range {range:?} is refused: {error}")))?;
    if let Some(size) = sizes.iter().find(|size| has_loose_numbers(size)) {
        return Err(Failure::usage(format!(
            "in the range {range:?}: {size:?} could be one size or several; put commas between \
             sizes, and + or x within one"
        )));
    }
    Ok((range, sizes))
}

/// Whether only spaces or semicolons part two numbers, which `solve` would read as heaps.
fn has_loose_numbers(size: &str) -> bool {
    let parts: Vec<&str> = size.split([' ', ';']).filter(|part| !part.is_empty()).collect();
    parts
        .windows(2)
        .any(|pair| pair[0].ends_with(char::is_numeric) && pair[1].starts_with(char::is_numeric))
}

/// The record by which `status` shows the sweep and `resume` goes on with it, from any folder.
fn open_run(sweep: &Sweep, range: &str, arguments: &TableArgs) -> Result<Run, Failure> {
    let engine =
        arguments.approach.engine.fixed().map(|engine| format!("--engine={}", engine.name()));
    let mut options = arguments.rules.options()?;
    // The label names the run in the store, so its words keep their released order.
    let drawn = options.drawn.take().map(|edges| format!("--drawn={edges}"));
    let options = options.arguments();
    let extras = [
        drawn.as_deref(),
        engine.as_deref(),
        arguments.rebuild.then_some("--rebuild"),
        arguments.reproducible.then_some("--reproducible"),
        arguments.pictures.then_some("--pictures"),
        arguments.strategies.then_some("--strategies"),
    ];
    let flags = options
        .iter()
        .map(String::as_str)
        .chain(sweep.depth.flags().map(|flag| -> &str { flag }))
        .chain(extras.into_iter().flatten());
    let words: Vec<&str> = std::iter::once(range).chain(flags).chain(["--out"]).collect();
    let out = sweep.folder.path.canonicalize().unwrap_or_else(|_| sweep.folder.path.to_owned());

    let game = sweep.game.name();
    let task = Task::Sweep {
        game: game.to_owned(),
        label: format!("{} {}", words.join(" "), out.display()),
    };
    let mut run = sweep.context.store()?.run(&task)?.unwrap_or_else(|| Run::new(task));
    let kept = sweep.game.book().map(|_| files::absolute(&sweep.folder.rules_path(game)));
    let opening = ["table".into(), kept.map_or(game.into(), OsString::from)];
    run.arguments =
        opening.into_iter().chain(words.iter().map(OsString::from)).chain([out.into()]).collect();
    run.folder = std::env::current_dir().unwrap_or_default();
    (run.state, run.attempts) = (State::Open, run.attempts.saturating_add(1));
    Ok(run)
}

fn ending(sweep: &Sweep, shortfall: &Shortfall) -> Result<(), Failure> {
    if shortfall.refuted > 0 {
        let count = shortfall.refuted;
        return Err(Failure::run(format!(
            "the checker rejected {count} of the proofs, and their entries are left as they were"
        )));
    }
    if !shortfall.is_interrupted && shortfall.out_of_time == 0 {
        return Ok(());
    }
    let flag = match sweep.reproducible {
        Some(_) => "--reproducible",
        None if sweep.context.flags.no_store => "--no-store",
        None => return Err(sweep.context.stopped()),
    };
    Err(Failure::Stopped(format!(
        "the table keeps what is finished, but {flag} saved no work on the rest. To go on, run the \
         same command again"
    )))
}

fn report(sweep: &Sweep, results: &[Row], ending: &Result<(), Failure>) -> Result<(), Failure> {
    let (game, counts, flags) =
        (sweep.game.name(), StatusCounts::of(results), &sweep.context.flags);
    let absent = sweep.absent_certificates(results);
    if absent > 0 && !flags.quiet {
        output::log(format!(
            "the certificates of {absent} of these entries are not in the folder; --rebuild makes them again"
        ));
    }
    if !flags.json {
        return output::print(format!(
            "{game}: {counts}; see {}",
            sweep.folder.path.join("index.html").display()
        ));
    }
    let status = match ending {
        Ok(()) => "done",
        Err(Failure::Stopped(_)) => "stopped",
        Err(_) => "failed",
    };
    output::print_json(&Report {
        game,
        folder: sweep.folder.path.display().to_string(),
        status,
        counts,
        entries: results,
    })
}
