//! `perebor analyse`

use perebor_solver::{
    Board, Drawing, Geometry, Layout, Move, MoveValue, Outcome, Position, SolveError, Solver,
    Winner,
};
use serde::Serialize;

use crate::args::AnalyseArgs;
use crate::context::Context;
use crate::drawing::svg::{self, Colour, Overlay};
use crate::drawing::text;
use crate::failure::Failure;
use crate::job::Job;
use crate::recorder::Recorded;
use crate::{files, output, subject, words};

const DRAW_COLOUR: Colour = Colour(0xb0, 0xb6, 0xc0);
const LINE_WIDTH: usize = 92;

struct Analysis {
    outcome: Outcome,
    /// From the best to the worst.
    moves: Vec<(Move<Position>, MoveValue)>,
}

impl Recorded for Analysis {}

pub(crate) fn run(context: &Context, arguments: &AnalyseArgs) -> Result<(), Failure> {
    let (position, exact) =
        (subject::open(context.games, &arguments.subject)?, arguments.approach.value);
    // Too many moves are refused before any work.
    position.move_list_bytes()?;
    let drawing = position.drawing();
    if let Some(path) = &arguments.svg {
        drawing.as_ref().ok_or_else(|| Failure::usage("this game has no picture"))?;
        files::check_writable(path)?;
    }
    context.signals.catch()?;

    let engine = arguments.approach.engine_for(&position);
    let job = Job {
        position: &position,
        engine,
        will_certify: false,
        deadline: context.deadline,
        run: None,
    };
    let mut running = job.start_with(context, |solver| solver.make_room_for_moves(&position))?;
    let analysis = Analysis::of(&mut running.solver, &position, exact);
    let finished = running.finish(analysis)?;
    let analysis = finished.result.ok_or_else(|| context.stopped())?;

    let heading = format!("{}: {}", position, words::outcome(analysis.outcome));
    if let Some((path, drawing)) = arguments.svg.as_ref().zip(drawing.as_ref()) {
        files::write_file(
            path,
            svg::render(drawing, &analysis.heat(drawing), &heading).as_bytes(),
        )?;
    }
    if context.flags.json {
        return output::print_json(&Report::new(&position, &analysis, finished.cost.nodes));
    }
    output::print(heading)?;
    if let Some(drawing) = &drawing {
        output::print(format!("\n{}\n", text::render(drawing, &analysis.heat(drawing))))?;
    }
    for group in analysis.moves.chunk_by(|one, other| one.1 == other.1) {
        let names: Vec<&str> = group.iter().map(|(step, _)| &*step.name).collect();
        let (label, meaning) = (words::move_label(group[0].1), words::move_value(group[0].1));
        let line = format!("{label} = {meaning}: {}", names.join(" "));
        let layout = textwrap::Options::new(LINE_WIDTH)
            .subsequent_indent("    ")
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        output::print(textwrap::fill(&line, layout.break_words(false)))?;
    }
    Ok(())
}

impl Analysis {
    fn of(solver: &mut Solver, position: &Position, exact: bool) -> Result<Self, SolveError> {
        let outcome = solver.solution(position, exact)?.outcome;
        Ok(Self { outcome, moves: solver.move_values(position, exact)? })
    }

    /// The best move is drawn last. On a grid, a move shows only where it starts.
    fn heat(&self, drawing: &Drawing) -> Vec<Overlay> {
        let is_grid = matches!(
            drawing.geometry,
            Geometry::Basic(Layout::Cells { .. } | Layout::Points { .. })
        ) && drawing.walls.is_none();
        let overlay = |(step, value): &(Move<Position>, MoveValue)| {
            let mut overlay = Overlay {
                label: words::move_label(*value),
                ..Overlay::of_move(step, colour(*value))
            };
            if is_grid {
                overlay.spots.truncate(1);
            }
            overlay
        };
        let mut overlays: Vec<Overlay> = self.moves.iter().map(overlay).collect();
        let mut places = std::collections::HashSet::new();
        overlays.retain(|overlay| places.insert((overlay.spots.clone(), overlay.leaves)));
        overlays.reverse();
        overlays
    }
}

/// The winner's colour, and paler the nearer that the game is to going the other way.
fn colour(value: MoveValue) -> Colour {
    let Colour(red, green, blue) = match value.outcome.winner() {
        Winner::First => Colour::MOVER,
        Winner::Draw => DRAW_COLOUR,
        Winner::Second => Colour::WAITER,
    };
    let paleness = match (value.outcome, value.nimber_left) {
        (_, Some(nimber @ 1..)) => 0.6 / f32::from(nimber),
        (Outcome::Margin(margin), _) if margin != 0 => 0.6 / f32::from(margin.unsigned_abs()),
        (Outcome::WinInPlies(plies), _) => 0.6 - 0.6 / f32::from(words::own_moves(plies)),
        _ => 0.0,
    };
    let pale = |part: u8| part + (f32::from(255 - part) * paleness) as u8;
    Colour(pale(red), pale(green), pale(blue))
}

#[derive(Serialize)]
struct Report<'a> {
    game: String,
    size: String,
    options: String,
    #[serde(flatten)]
    outcome: words::OutcomeFields,
    nodes: u64,
    moves: Vec<MoveReport<'a>>,
}

#[derive(Serialize)]
struct MoveReport<'a> {
    #[serde(rename = "move")]
    name: &'a str,
    result: &'static str,
    /// `winner` and the value, as `solve` would give them if this were the only move.
    /// `grundy` is that of the position left.
    #[serde(flatten)]
    outcome: words::OutcomeFields,
    #[serde(skip_serializing_if = "Option::is_none")]
    grundy: Option<u16>,
}

impl<'a> Report<'a> {
    fn new(position: &Position, analysis: &'a Analysis, nodes: u64) -> Self {
        let report = |(step, value): &'a (Move<Position>, MoveValue)| MoveReport {
            name: &step.name,
            result: words::move_verb(*value),
            outcome: value.outcome.into(),
            grundy: value.nimber_left,
        };
        let setup = position.setup();
        Self {
            options: setup.options.to_string(),
            game: setup.game,
            size: position.size(),
            outcome: analysis.outcome.into(),
            nodes,
            moves: analysis.moves.iter().map(report).collect(),
        }
    }
}
