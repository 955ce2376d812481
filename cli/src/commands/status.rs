//! `perebor status`

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;

use perebor_store::{Run, State, Store, Task, Writer};
use serde::Serialize;

use super::damage::Findings;
use crate::activity::Activity;
use crate::args::StatusArgs;
use crate::context::Context;
use crate::failure::Failure;
use crate::{files, output, units, words};

#[derive(Serialize)]
struct Status {
    store: String,
    /// More than one after a job on several ranks.
    stores: usize,
    bytes_on_disk: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    writer_process: Option<u32>,
    runs: Vec<RunStatus>,
    spaces: Vec<SpaceStatus>,
}

#[derive(Serialize)]
struct RunStatus {
    id: String,
    game: String,
    /// The question, and once it is solved the answer.
    claim: String,
    state: &'static str,
    #[serde(flatten)]
    outcome: Option<words::OutcomeFields>,
    attempts: u32,
    cpu_seconds: f64,
    nodes: u64,
    /// Solved by retrograde analysis, or else expanded by search.
    positions: u64,
    /// Of the run's key space, which other runs may share.
    bytes_on_disk: u64,
    progress: String,
    /// Of an unsolved run that was searching when its record was last saved.
    #[serde(skip_serializing_if = "Option::is_none")]
    search: Option<Activity>,
}

#[derive(Serialize)]
struct SpaceStatus {
    name: String,
    bytes: u64,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    status: &'a Status,
    #[serde(flatten)]
    findings: &'a Findings,
}

pub(crate) fn run(context: &Context, arguments: &StatusArgs) -> Result<(), Failure> {
    let stores = context.inspect_stores()?;
    let status = read(&context.flags.store, &stores)?;
    let findings = Findings::of(context, &stores, arguments.check)?;
    if context.flags.json {
        output::print_json(&Report { status: &status, findings: &findings })?;
    } else {
        output::print(in_words(&status) + &findings.in_words())?;
    }
    findings.verdict(&context.flags.store)
}

/// A task as it would be typed.
pub(crate) fn describe(task: &Task) -> String {
    match task {
        Task::Solve(question) => format!(
            "{}{} --engine {}",
            question.setup,
            if question.value { " --value" } else { "" },
            question.engine
        ),
        Task::Sweep { game, label } => format!("table {game} {label}"),
    }
}

/// Adds up the stores of a job's ranks. Of several records of one run, the furthest on counts.
fn read(path: &Path, stores: &[Store]) -> Result<Status, Failure> {
    let writers: Vec<Writer> = stores.iter().filter_map(Store::writer).collect();
    let is_running = |run: &Run| writers.iter().any(|writer| writer.run == Some(run.id()));
    let (mut records, mut spaces, mut bytes_on_disk) = (Vec::new(), BTreeMap::new(), 0);
    for store in stores {
        records.extend(store.runs()?);
        for space in store.spaces()? {
            *spaces.entry(space.name).or_default() += space.bytes;
        }
        bytes_on_disk += store.bytes_on_disk()?;
    }
    records.sort_by_key(|run| (run.id(), Reverse((run.state, run.nodes, run.cpu_time))));
    records.dedup_by_key(|run| run.id());
    let mut runs: Vec<RunStatus> =
        records.iter().map(|run| run_status(run, is_running(run), &spaces)).collect();
    runs.sort_by(|one, other| one.claim.cmp(&other.claim));
    Ok(Status {
        store: files::absolute(path).display().to_string(),
        stores: stores.len(),
        bytes_on_disk,
        writer_process: writers.iter().find_map(|writer| writer.process),
        runs,
        spaces: spaces.into_iter().map(|(name, bytes)| SpaceStatus { name, bytes }).collect(),
    })
}

fn run_status(run: &Run, is_running: bool, spaces: &BTreeMap<String, u64>) -> RunStatus {
    let outcome = run.answer.as_ref().map(|answer| answer.outcome);
    let answer =
        outcome.map(|outcome| format!(": {}", words::outcome(outcome))).unwrap_or_default();
    let (state, progress) = match run.state {
        State::Solved => ("solved", "done"),
        State::Open if is_running => ("running", &*run.progress.phase),
        State::Open => ("open", &*run.progress.phase),
    };
    RunStatus {
        id: run.id().to_string(),
        game: run.task.game().to_owned(),
        claim: describe(&run.task) + &answer,
        state,
        outcome: outcome.map(Into::into),
        attempts: run.attempts,
        cpu_seconds: run.cpu_time.as_secs_f64(),
        nodes: run.nodes,
        positions: if run.positions > 0 { run.positions } else { run.nodes },
        bytes_on_disk: spaces.get(&run.space).copied().unwrap_or(0),
        progress: progress.to_owned(),
        search: serde_json::from_str(&run.activity).ok(),
    }
}

fn in_words(status: &Status) -> String {
    let writer = status
        .writer_process
        .map(|process| format!(", in use by process {process}"))
        .unwrap_or_default();
    let stores =
        if status.stores > 1 { format!(" in {} stores", status.stores) } else { String::new() };
    let heading =
        format!("{}: {}{stores}{writer}", status.store, units::bytes(status.bytes_on_disk));
    if status.runs.is_empty() {
        return format!("{heading}\nno runs");
    }
    let row = |run: &RunStatus| {
        [
            run.state.to_owned(),
            units::duration(std::time::Duration::from_secs_f64(run.cpu_seconds)),
            run.attempts.to_string(),
            units::count(run.positions),
            units::bytes(run.bytes_on_disk),
            run.progress.clone(),
            run.claim.clone(),
        ]
    };
    let rows: Vec<_> = status.runs.iter().map(row).collect();
    let table = output::columns(
        ["state", "CPU time", "attempts", "positions", "on disk", "progress", "claim"],
        &rows,
    );
    let searches: String = status.runs.iter().filter_map(search_in_words).collect();
    format!("{heading}\n{table}{searches}")
}

fn search_in_words(run: &RunStatus) -> Option<String> {
    let search = run.search.as_ref()?;
    let (rate, state, line) =
        (units::count(search.nodes_per_second), search.state(), search.line());
    Some(format!("\n\n{}, as last saved:\n  {rate} positions/s; {state}\n  {line}", run.claim))
}
