//! `perebor analyse`

use std::path::PathBuf;

use perebor_solver::puzzle::AnyBoard;
use perebor_solver::{Board, Layout, Move, Outcome, Picture, Winner};
use serde::Serialize;

use crate::appraisal::{Worth, list_moves};
use crate::args::{Approach, Subject};
use crate::drawing::svg::{self, Colour, Overlay};
use crate::drawing::text;
use crate::failure::Failure;
use crate::job::{Finding, Job};
use crate::workshop::Workshop;
use crate::{files, output, words};

const DRAW_COLOUR: Colour = Colour(0xb0, 0xb6, 0xc0);
const LINE_WIDTH: usize = 92;

#[derive(Debug, clap::Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    approach: Approach,
    /// Write the heat map to this file too
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

struct Analysis {
    outcome: Outcome,
    /// From the best to the worst.
    moves: Vec<(Move<AnyBoard>, Worth)>,
}

impl Finding for Analysis {}

pub(crate) fn run(workshop: &Workshop, arguments: &Arguments) -> Result<(), Failure> {
    let puzzle = workshop.games.open_finite(&arguments.subject)?;
    let (board, exact) = (puzzle.board(), arguments.approach.value);
    let (moves, picture) = (list_moves(&board)?, board.picture());
    if let Some(path) = &arguments.svg {
        picture.as_ref().ok_or_else(|| Failure::usage("this game has no picture"))?;
        files::check_writable(path)?;
    }
    workshop.signals.catch()?;

    let engine = arguments.approach.engine_for(&*puzzle);
    let job = Job {
        puzzle: &*puzzle,
        engine,
        will_certify: false,
        deadline: workshop.deadline,
        record: None,
    };
    let finished = job.run(workshop, |session| {
        let outcome = session.solve(&board, exact)?.outcome;
        let worths = session.ask(|oracle, budget| {
            moves
                .iter()
                .map(|step| Worth::of(&*puzzle, oracle, step, exact, budget))
                .collect::<Result<Vec<_>, _>>()
        })?;
        let mut moves: Vec<_> = moves.into_iter().zip(worths).collect();
        moves.sort_by_key(|(_, worth)| worth.rank());
        Ok(Analysis { outcome, moves })
    })?;
    let analysis = finished.finding.ok_or_else(|| workshop.stopped())?;

    let heading = format!("{}: {}", board.setup(), words::outcome(analysis.outcome));
    if let Some((path, picture)) = arguments.svg.as_ref().zip(picture.as_ref()) {
        files::write_file(
            path,
            svg::render(picture, &analysis.heat(picture), &heading).as_bytes(),
        )?;
    }
    if workshop.flags.json {
        return output::print_json(&Report::new(&board, &analysis, finished.cost.nodes));
    }
    output::print(heading)?;
    if let Some(picture) = &picture {
        output::print(format!("\n{}\n", text::render(picture, &analysis.heat(picture))))?;
    }
    for group in analysis.moves.chunk_by(|one, other| one.1 == other.1) {
        let names: Vec<&str> = group.iter().map(|(step, _)| &*step.name).collect();
        let line = format!("{} = {}: {}", group[0].1.label(), group[0].1, names.join(" "));
        let layout = textwrap::Options::new(LINE_WIDTH)
            .subsequent_indent("    ")
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        output::print(textwrap::fill(&line, layout.break_words(false)))?;
    }
    Ok(())
}

impl Analysis {
    /// The best move is drawn last. On a grid, a move shows only where it starts.
    fn heat(&self, picture: &Picture) -> Vec<Overlay> {
        let is_grid = matches!(picture.layout, Layout::Cells { .. } | Layout::Points { .. })
            && picture.walls.is_none();
        let overlay = |(step, worth): &(Move<AnyBoard>, Worth)| {
            let mut overlay =
                Overlay { label: worth.label(), ..Overlay::of_move(step, colour(*worth)) };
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
fn colour(worth: Worth) -> Colour {
    let Colour(red, green, blue) = match worth.winner() {
        Winner::First => Colour::MOVER,
        Winner::Draw => DRAW_COLOUR,
        Winner::Second => Colour::WAITER,
    };
    let paleness = match worth {
        Worth::Leaves(value @ 1..) => 0.6 / f32::from(value),
        Worth::Margin(margin) if margin != 0 => 0.6 / f32::from(margin.unsigned_abs()),
        Worth::Plies(plies) => 0.6 - 0.6 / f32::from(words::own_moves(plies)),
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
    fn new(board: &AnyBoard, analysis: &'a Analysis, nodes: u64) -> Self {
        let report = |(step, worth): &'a (Move<AnyBoard>, Worth)| {
            let (outcome, grundy) = match *worth {
                Worth::Winner(winner) => (Outcome::Winner(winner), None),
                Worth::Leaves(value) => (Outcome::Winner(worth.winner()), Some(value)),
                Worth::Margin(margin) => (Outcome::Margin(margin), None),
                Worth::Plies(plies) => (Outcome::WinInPlies(plies), None),
            };
            MoveReport { name: &step.name, result: worth.verb(), outcome: outcome.into(), grundy }
        };
        let setup = board.setup();
        Self {
            options: setup.options.to_string(),
            game: setup.game,
            size: board.size(),
            outcome: analysis.outcome.into(),
            nodes,
            moves: analysis.moves.iter().map(report).collect(),
        }
    }
}
