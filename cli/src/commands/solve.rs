//! `perebor solve`

use std::ffi::OsString;
use std::path::Path;

use perebor_solver::every_width::Widths;
use perebor_solver::{Engine, Setup, Start, Winner, machine};
use serde::Serialize;

use crate::args::SolveArgs;
use crate::asked::{Asked, Found};
use crate::cluster::ClusterReport;
use crate::context::Context;
use crate::failure::Failure;
use crate::job::{Finished, Job};
use crate::recorder::{Recorded, RunRequest};
use crate::{files, output, subject, units, words};

pub(crate) fn run(context: &Context, arguments: &SolveArgs) -> Result<(), Failure> {
    let asked = Asked::open(context.games, arguments)?;
    let (position, setup) = (asked.position(), asked.setup());
    let certificate = arguments.certificate.as_deref();
    certificate
        .map(|path| subject::check_output(context.games, &arguments.subject, path))
        .transpose()?;
    context.signals.catch()?;

    let (engine, exact_value) = (arguments.approach.engine_for(position), arguments.approach.value);
    let resuming = resuming_arguments(&setup, engine, exact_value, certificate);
    let job = Job {
        position,
        engine,
        will_certify: certificate.is_some(),
        deadline: context.deadline,
        run: Some(RunRequest { exact_value, arguments: resuming }),
    };
    let mut running = job.start_as(context, setup.clone())?;
    let solved = asked.solve(&mut running.solver, arguments);
    let finished = running.finish(solved)?;

    let peak_memory = machine::peak_resident_bytes();
    let report = Report::new(context, &asked, arguments, engine, &finished, peak_memory)?;
    if context.flags.json {
        output::print_json(&report)?;
    } else if let Some(solved) = &finished.result {
        output::print(report.in_words(&setup, solved))?;
    }
    finished.result.map(drop).ok_or_else(|| context.stopped())
}

/// The same question in a form that needs neither the position's file nor the working folder.
fn resuming_arguments(
    setup: &Setup,
    engine: Engine,
    exact_value: bool,
    certificate: Option<&Path>,
) -> Vec<OsString> {
    let start = match &setup.start {
        // What the store keeps of a rule file has one board, whose name may look like a flag.
        Start::Size(_) if setup.options.rule_file.is_some() => String::new(),
        Start::Size(size) => size.clone(),
        Start::Position(position) => format!("--position={position}"),
    };
    let options = setup.options.arguments();
    let words = ["solve", &setup.game, &start, "--engine", engine.name()].into_iter();
    let words =
        words.chain(options.iter().map(String::as_str)).chain(exact_value.then_some("--value"));
    let mut arguments: Vec<OsString> = words.map(OsString::from).collect();
    if let Some(path) = certificate {
        arguments.extend(["--certificate".into(), files::absolute(path).into()]);
    }
    arguments
}

/// The JSON object. Its fields are a promise to scripts: add to them, and change none.
#[derive(Serialize)]
pub(super) struct Report {
    #[serde(flatten)]
    setup: words::SetupFields,
    status: &'static str,
    #[serde(flatten)]
    outcome: Option<words::OutcomeFields>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    widths: Vec<WidthFields>,
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    best_move: Option<String>,
    engine: &'static str,
    nodes: u64,
    total_nodes: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    positions: Option<u64>,
    dropped_keys: u64,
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

#[derive(Serialize)]
struct WidthFields {
    from: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<usize>,
    step: usize,
    winner: String,
}

impl From<&Widths> for WidthFields {
    fn from(&Widths { from, to, step, winner }: &Widths) -> Self {
        Self { from, to, step, winner: winner.to_string() }
    }
}

impl Report {
    pub(super) fn new(
        context: &Context,
        asked: &Asked,
        arguments: &SolveArgs,
        engine: Engine,
        finished: &Finished<Found>,
        peak_memory_bytes: Option<u64>,
    ) -> Result<Self, Failure> {
        let (position, solved) = (asked.position(), finished.result.as_ref());
        let certificate = arguments.certificate.as_deref().filter(|_| solved.is_some());
        let mut remarks = solved.map(|_| position.remarks()).unwrap_or_default();
        remarks.extend(words::lack_of_value(position, arguments.approach.value));
        Ok(Self {
            setup: asked.into(),
            status: if solved.is_some() { "solved" } else { "stopped" },
            outcome: solved.and_then(Found::answered).map(|it| it.solution.outcome.into()),
            widths: match solved {
                Some(Found::EveryWidth(theorem)) => theorem.widths.iter().map(Into::into).collect(),
                _ => Vec::new(),
            },
            best_move: solved.and_then(Found::answer).and_then(|answer| answer.winning_move),
            engine: engine.name(),
            nodes: finished.cost.nodes,
            total_nodes: finished.total_cost.nodes,
            positions: solved.and_then(Found::positions),
            dropped_keys: finished.dropped_keys,
            seconds: finished.wall_time.as_secs_f64(),
            cpu_seconds: finished.cost.cpu_time.as_secs_f64(),
            total_cpu_seconds: finished.total_cost.cpu_time.as_secs_f64(),
            ranks: context.ranks.peers.size(),
            threads: context.resources()?.threads,
            memory_limit_bytes: context.plan.bytes,
            peak_memory_bytes,
            certificate: certificate.map(|path| path.display().to_string()),
            certificate_bytes: certificate
                .and_then(|path| path.metadata().ok())
                .map(|file| file.len()),
            cluster: finished.cluster.clone(),
            remarks,
        })
    }

    pub(super) fn is_solved(&self) -> bool {
        self.outcome.is_some() || !self.widths.is_empty()
    }

    fn in_words(&self, setup: &Setup, found: &Found) -> String {
        let mut lines = Vec::new();
        match found {
            Found::Position(answered) => {
                let outcome = answered.solution.outcome;
                lines.push(format!("{setup}: {}", words::outcome(outcome)));
                let kind = if outcome.winner() == Winner::First { "winning" } else { "best" };
                lines.extend(self.best_move.iter().map(|name| format!("{kind} move: {name}")));
            }
            Found::EveryWidth(theorem) => {
                lines.push(format!("{setup}:"));
                lines.extend(theorem.widths.iter().map(|widths| format!("  {widths}")));
            }
        }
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
