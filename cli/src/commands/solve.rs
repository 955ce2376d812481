//! `perebor solve`

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use perebor_check::Claim;
use perebor_solver::puzzle::{Choice, Puzzle, Solution};
use perebor_solver::{Board, Engine, Outcome, Setup, Start, Winner};
use perebor_store::Answer;
use serde::Serialize;

use crate::args::{Approach, Subject};
use crate::cluster::ClusterReport;
use crate::failure::Failure;
use crate::job::{Finding, Finished, Job, Record};
use crate::workshop::Workshop;
use crate::{files, machine, output, units, words};

#[derive(Debug, clap::Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    approach: Approach,
    /// Write a proof of the result to this file
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
}

/// A solved position with its best move.
pub(crate) struct Solved {
    pub(crate) solution: Solution,
    pub(crate) choice: Option<Choice>,
}

impl Finding for Solved {
    fn answer(&self) -> Option<Answer> {
        let winning_move = self.choice.as_ref().map(|choice| choice.step.name.clone());
        Some(Answer { outcome: self.solution.outcome, winning_move })
    }

    fn positions(&self) -> Option<u64> {
        self.solution.positions
    }
}

pub(crate) fn run(workshop: &Workshop, arguments: &Arguments) -> Result<(), Failure> {
    let puzzle = workshop.games.open(&arguments.subject)?;
    let certificate = arguments.certificate.as_deref();
    certificate.map(files::check_writable).transpose()?;
    workshop.signals.catch()?;

    let (board, exact_value) = (puzzle.board(), arguments.approach.value);
    let engine = arguments.approach.engine_for(&*puzzle);
    let record = Record {
        exact_value,
        arguments: resuming_arguments(&board.setup(), engine, exact_value, certificate),
    };
    let job = Job {
        puzzle: &*puzzle,
        engine,
        will_certify: certificate.is_some(),
        deadline: workshop.deadline,
        record: Some(record),
    };
    let finished = job.run(workshop, |session| {
        let solution = session.solve(&board, exact_value)?;
        let choice = session.best_move(&board, solution.outcome)?;
        if let Some(path) = certificate {
            session.certify(&[Claim { setup: board.setup(), outcome: solution.outcome }], path)?;
        }
        Ok(Solved { solution, choice })
    })?;

    let report = Report::new(workshop, &*puzzle, engine, &finished, certificate)?;
    if workshop.flags.json {
        output::print_json(&report)?;
    } else if let Some(solved) = &finished.finding {
        output::print(report.in_words(&board.setup(), solved.solution.outcome))?;
    }
    finished.finding.map(drop).ok_or_else(|| workshop.stopped())
}

/// The same question in a form that needs neither the position's file nor the working folder.
fn resuming_arguments(
    setup: &Setup,
    engine: Engine,
    exact_value: bool,
    certificate: Option<&Path>,
) -> Vec<OsString> {
    let start = match &setup.start {
        Start::Size(size) => size.clone(),
        Start::Position(position) => format!("--position={position}"),
    };
    let options = setup.options.to_string();
    let words = ["solve", &setup.game, &start, "--engine", engine.name()].into_iter();
    let words = words.chain(options.split_whitespace()).chain(exact_value.then_some("--value"));
    let mut arguments: Vec<OsString> = words.map(OsString::from).collect();
    if let Some(path) = certificate {
        arguments.extend([
            "--certificate".into(),
            std::path::absolute(path).unwrap_or_else(|_| path.to_owned()).into(),
        ]);
    }
    arguments
}

/// The JSON object. Its fields are a promise to scripts: add to them, and change none.
#[derive(Serialize)]
struct Report {
    game: String,
    size: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<String>,
    options: String,
    status: &'static str,
    #[serde(flatten)]
    outcome: Option<words::OutcomeFields>,
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    best_move: Option<String>,
    engine: &'static str,
    nodes: u64,
    total_nodes: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    positions: Option<u64>,
    seconds: f64,
    cpu_seconds: f64,
    total_cpu_seconds: f64,
    ranks: usize,
    threads: usize,
    memory_limit_bytes: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    peak_memory_bytes: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    certificate: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    certificate_bytes: Option<u64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    remarks: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cluster: Option<ClusterReport>,
}

impl Report {
    fn new(
        workshop: &Workshop,
        puzzle: &dyn Puzzle,
        engine: Engine,
        finished: &Finished<Solved>,
        certificate: Option<&Path>,
    ) -> Result<Self, Failure> {
        let (setup, solved) = (puzzle.board().setup(), finished.finding.as_ref());
        let certificate = certificate.filter(|_| solved.is_some());
        Ok(Self {
            size: puzzle.board().size(),
            options: setup.options.to_string(),
            game: setup.game,
            position: match setup.start {
                Start::Position(position) => Some(position),
                Start::Size(_) => None,
            },
            status: if solved.is_some() { "solved" } else { "stopped" },
            outcome: solved.map(|solved| solved.solution.outcome.into()),
            best_move: solved.and_then(Solved::answer).and_then(|answer| answer.winning_move),
            engine: engine.name(),
            nodes: finished.cost.nodes,
            total_nodes: finished.total_cost.nodes,
            positions: solved.and_then(Solved::positions),
            seconds: finished.wall_time.as_secs_f64(),
            cpu_seconds: finished.cost.cpu_time.as_secs_f64(),
            total_cpu_seconds: finished.total_cost.cpu_time.as_secs_f64(),
            ranks: workshop.ranks.peers.size(),
            threads: workshop.resources()?.threads,
            memory_limit_bytes: workshop.memory,
            peak_memory_bytes: machine::peak_resident_bytes(),
            certificate: certificate.map(|path| path.display().to_string()),
            certificate_bytes: certificate
                .and_then(|path| path.metadata().ok())
                .map(|file| file.len()),
            cluster: finished.cluster.clone(),
            remarks: solved.map(|_| puzzle.remarks()).unwrap_or_default(),
        })
    }

    fn in_words(&self, setup: &Setup, outcome: Outcome) -> String {
        let mut lines = vec![format!("{setup}: {}", words::outcome(outcome))];
        let kind = if outcome.winner() == Winner::First { "winning" } else { "best" };
        lines.extend(self.best_move.iter().map(|name| format!("{kind} move: {name}")));
        lines.extend(self.remarks.iter().cloned());
        if let (Some(path), Some(bytes)) = (&self.certificate, self.certificate_bytes) {
            lines.push(format!("certificate: {path} ({})", units::bytes(bytes)));
        }
        let positions = self
            .positions
            .map(|count| format!(", {} positions", units::count(count)))
            .unwrap_or_default();
        let time = units::duration(std::time::Duration::from_secs_f64(self.seconds));
        lines.push(format!(
            "{}: {} nodes{positions}, {time}",
            self.engine,
            units::count(self.nodes)
        ));
        lines.join("\n")
    }
}
