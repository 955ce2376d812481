//! `perebor positions`

use std::io::IsTerminal;

use perebor_solver::{
    Board, Engine, LayerCount, Listing, Outcome, Position, Reached, SolveError, Solver, ValueKind,
};
use serde_json::{Map, Value, json};

use crate::args::{EngineChoice, PositionsArgs};
use crate::context::Context;
use crate::failure::Failure;
use crate::job::Job;
use crate::recorder::Recorded;
use crate::{output, subject, table, units, words};

const COUNT_COLUMNS: [&str; 5] = ["moves_made", "positions", "won", "drawn", "lost"];

/// How a listing ended, if the solver did not fail.
enum Ending {
    Whole,
    ReaderLeft,
    Failed(Failure),
}

impl Recorded for Ending {}

pub(crate) fn run(context: &Context, arguments: &PositionsArgs) -> Result<(), Failure> {
    let start = subject::open(context.games, &arguments.subject)?;
    start.require_finite()?;
    let (exact, moves_made) =
        (arguments.approach.value, arguments.moves_made.clone().unwrap_or(0..=usize::MAX));
    // The positions get the third of the memory that a job keeps for its prover.
    let (memory, will_certify) = (context.resources()?.memory / 3, true);
    let mut listing =
        Listing::new(start.reachable().memory(memory).within_moves(*moves_made.end()))
            .from_moves(*moves_made.start())
            .lost_only(arguments.lost)
            .exact(exact);
    words::lack_of_value(&start, exact).into_iter().for_each(output::log);
    context.signals.catch()?;
    context.streams_to_terminal.set(!arguments.counts && std::io::stdout().is_terminal());

    // The other engines gain only on one hard question.
    let engine = match arguments.approach.engine {
        EngineChoice::Auto => Engine::Dfs,
        _ => arguments.approach.engine_for(&start),
    };
    let job = Job { position: &start, engine, will_certify, deadline: context.deadline, run: None };
    let mut running = job.start(context)?;
    let rows = (!arguments.counts).then(|| Rows::new(context, columns(&start, exact)));
    let ending = list(&mut running.solver, &mut listing, rows.as_ref());
    let ending = running.finish(ending)?.result;
    if matches!(ending, Some(Ending::ReaderLeft)) {
        return Ok(());
    }
    report_counts(context, listing.layers(), arguments.counts)?;
    let extent = match listing.layers().last() {
        Some(layer) => format!("the list is whole only up to --moves-made {}", layer.moves_made),
        None => "no layer of the list is whole".to_owned(),
    };
    match ending {
        Some(Ending::Whole | Ending::ReaderLeft) => Ok(()),
        Some(Ending::Failed(Failure::Usage(cause))) => {
            Err(Failure::usage(format!("{cause}; {extent}")))
        }
        Some(Ending::Failed(Failure::Run(cause))) => {
            Err(Failure::run(format!("{cause}; {extent}")))
        }
        Some(Ending::Failed(Failure::Stopped(_))) | None => Err(Failure::Stopped(extent)),
    }
}

/// With no `rows`, the positions are only counted.
fn list(
    solver: &mut Solver,
    listing: &mut Listing,
    rows: Option<&Rows>,
) -> Result<Ending, SolveError> {
    let mut printed = rows.map_or(Ok(true), Rows::print_heading);
    let mut positions = solver.positions(listing);
    while printed == Ok(true) {
        match positions.next() {
            None => return Ok(Ending::Whole),
            Some(Ok((reached, outcome))) => {
                printed = rows.map_or(Ok(true), |rows| rows.print(fields(&reached, outcome)));
            }
            Some(Err(SolveError::TooManyPositions { positions, bytes })) => {
                return Ok(Ending::Failed(Failure::run(format!(
                    "{} positions fill the {} that --memory leaves for them",
                    units::count(positions),
                    units::bytes(bytes)
                ))));
            }
            Some(Err(SolveError::Input(error))) => return Ok(Ending::Failed(error.into())),
            Some(Err(error)) => return Err(error),
        }
    }
    Ok(printed.map_or_else(Ending::Failed, |_| Ending::ReaderLeft))
}

fn columns(start: &Position, exact: bool) -> Vec<&'static str> {
    let value = match start.value_kind() {
        ValueKind::Nimber => Some("grundy"),
        ValueKind::Margin => Some("margin"),
        ValueKind::Race => Some("moves_to_win"),
        _ => None,
    };
    ["position", "options", "moves_made", "winner"]
        .into_iter()
        .chain(value.filter(|_| exact))
        .collect()
}

fn fields(Reached { position, moves_made, .. }: &Reached, outcome: Outcome) -> Value {
    let mut fields = json!(words::OutcomeFields::from(outcome));
    fields["position"] = position.text().into();
    fields["options"] = position.setup().options.to_string().into();
    fields["moves_made"] = (*moves_made).into();
    fields
}

/// The counts are the result if they were asked for, and otherwise a remark after it.
fn report_counts(context: &Context, layers: &[LayerCount], asked: bool) -> Result<(), Failure> {
    let counts = layers.iter().map(|layer| {
        [layer.moves_made as u64, layer.positions(), layer.won, layer.drawn, layer.lost]
    });
    if asked {
        let rows = Rows::new(context, COUNT_COLUMNS.into());
        rows.print_heading()?;
        for row in counts {
            rows.print(COUNT_COLUMNS.into_iter().zip(row).collect())?;
        }
    }
    if !context.flags.quiet {
        let total = |count: fn(&LayerCount) -> u64| layers.iter().map(count).sum::<u64>();
        output::log(format!(
            "positions up to symmetry: {}; lost for the player to move: {}",
            total(LayerCount::positions),
            total(|layer| layer.lost)
        ));
    }
    Ok(())
}

/// Prints CSV or JSON lines. Each line goes out at once, since the next may take long.
struct Rows {
    columns: Vec<&'static str>,
    as_json: bool,
}

impl Rows {
    fn new(context: &Context, columns: Vec<&'static str>) -> Self {
        Self { columns, as_json: context.flags.json }
    }

    fn print_heading(&self) -> Result<bool, Failure> {
        if self.as_json { Ok(true) } else { print_csv(&self.columns) }
    }

    /// A column that `fields` lacks is an empty cell, or is left out of the object.
    fn print(&self, mut fields: Value) -> Result<bool, Failure> {
        let cells = self.columns.iter().map(|&column| (column, fields[column].take()));
        if !self.as_json {
            return print_csv(cells.map(|(_, value)| table::csv_cell(value)));
        }
        let present = cells.filter(|(_, value)| !value.is_null());
        let object: Map<_, _> = present.map(|(column, value)| (column.to_owned(), value)).collect();
        output::stream(format!("{}\n", Value::Object(object)).as_bytes())
    }
}

fn print_csv(cells: impl IntoIterator<Item: AsRef<[u8]>>) -> Result<bool, Failure> {
    let mut line = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    line.write_record(cells).map_err(Failure::run)?;
    output::stream(&line.into_inner().map_err(Failure::run)?)
}
