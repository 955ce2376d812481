//! `perebor batch`

mod input;
mod question;

use std::sync::Arc;
use std::time::{Duration, Instant};

use perebor_engine::search::STACK_BYTES;
use perebor_engine::table::Ending;
use perebor_solver::{Engine, SolveError, Solver, machine};
use serde_json::json;

use self::input::Lines;
use self::question::{Parser, Question};
use super::solve::Report;
use crate::context::Context;
use crate::failure::Failure;
use crate::job::Finished;
use crate::monitor::Monitor;
use crate::output;
use crate::recorder::Cost;

/// Reading the peak of memory costs more than a warm question, so it is done only this often.
const READ_PEAK_EVERY: Duration = Duration::from_millis(5);

pub(crate) fn run(context: &Context) -> Result<(), Failure> {
    if context.ranks.peers.size() > 1 {
        return Err(Failure::usage("a batch runs in one process; start it without a launcher"));
    }
    context.signals.catch()?;
    let control = Arc::default();
    let mut settings = context.settings(Engine::Dfs, &control)?;
    if !context.flags.no_store {
        settings = settings.store(context.stores()?.clone());
    }
    let monitor = Monitor::start(context, "batch", &control, context.deadline, ());
    let mut batch = Batch {
        context,
        solver: Solver::new(settings),
        tally: Tally::default(),
        peak_memory: (Instant::now(), machine::peak_resident_bytes()),
    };
    // On a large stack a tiny search needs none of its own.
    let ended = stacker::grow(STACK_BYTES, || batch.answer_all());
    let Batch { solver, tally, .. } = batch;
    let is_done = ended.is_ok() && tally.out_of_time == 0;
    let saved = solver.close_as(if is_done { Ending::Done } else { Ending::Stopped });
    monitor.stop();
    saved?;
    ended.and_then(|()| tally.verdict())
}

struct Batch<'a> {
    context: &'a Context<'a>,
    solver: Solver,
    tally: Tally,
    /// With the time at which it was read.
    peak_memory: (Instant, Option<u64>),
}

impl Batch<'_> {
    fn answer_all(&mut self) -> Result<(), Failure> {
        let context = self.context;
        let must_stop = || context.signals.arrived() || context.deadline.has_passed();
        let (mut lines, mut parser) = (Lines::new(must_stop), Parser::new(context.games));
        loop {
            let line = lines.next();
            if must_stop() {
                return Err(self.stopped());
            }
            let unreadable = |error| Failure::usage(format!("cannot read the questions: {error}"));
            let Some(line) = line.map_err(unreadable)? else { return Ok(()) };
            let question = line.map_err(Failure::usage).and_then(|line| parser.parse(&line));
            let answer = match question.and_then(|question| self.answer(&question)) {
                Ok(report) if !report.is_solved() && must_stop() => {
                    return output::print_json(&report).and(Err(self.stopped()));
                }
                Ok(report) => {
                    self.tally.out_of_time += u64::from(!report.is_solved());
                    serde_json::to_string(&report).map_err(Failure::run)?
                }
                Err(failure) => {
                    self.tally.count(&failure);
                    json!({ "status": "error", "error": failure.cause() }).to_string()
                }
            };
            self.tally.lines += 1;
            if !output::stream((answer + "\n").as_bytes())? {
                return Ok(());
            }
            // Only a store that fails stops the solver by itself. Closing it gives the cause.
            if self.solver.control().is_stopped() && !must_stop() {
                return Err(Failure::run("the store has failed"));
            }
        }
    }

    fn answer(&mut self, question: &Question) -> Result<Report, Failure> {
        let Question { asked, arguments, time_limit } = question;
        let approach = arguments.approach;
        let (started, cpu_before) = (Instant::now(), machine::cpu_time());
        let (nodes_before, dropped_before) = (self.solver.nodes(), self.solver.dropped_keys());
        self.solver.set_engine(approach.engine.fixed());
        let solved = self
            .solver
            .within(time_limit.unwrap_or(Duration::MAX), |solver| asked.solve(solver, arguments));
        let cost = Cost {
            nodes: self.solver.nodes() - nodes_before,
            cpu_time: machine::cpu_time().saturating_sub(cpu_before),
        };
        let finished = Finished {
            result: match solved {
                Err(SolveError::Stopped | SolveError::OutOfTime) => None,
                solved => Some(solved?),
            },
            cost,
            total_cost: cost,
            wall_time: started.elapsed(),
            dropped_keys: self.solver.dropped_keys() - dropped_before,
            cluster: None,
        };
        if self.peak_memory.0.elapsed() > READ_PEAK_EVERY {
            self.peak_memory = (Instant::now(), machine::peak_resident_bytes());
        }
        let engine = self.solver.engine().unwrap_or_else(|| approach.engine_for(asked.position()));
        Report::new(self.context, asked, arguments, engine, &finished, self.peak_memory.1)
    }

    fn stopped(&self) -> Failure {
        let saved = if self.context.flags.no_store {
            "nothing was saved, because of --no-store"
        } else {
            "the work so far is saved"
        };
        Failure::Stopped(format!("line {} is the one to go on from; {saved}", self.tally.lines + 1))
    }
}

/// What became of the lines so far.
#[derive(Default)]
struct Tally {
    lines: u64,
    bad: u64,
    failed: u64,
    out_of_time: u64,
    first_error: Option<String>,
}

impl Tally {
    fn count(&mut self, failure: &Failure) {
        *if matches!(failure, Failure::Usage(_)) { &mut self.bad } else { &mut self.failed } += 1;
        let line = self.lines + 1;
        self.first_error.get_or_insert_with(|| format!("line {line}: {}", failure.cause()));
    }

    fn verdict(self) -> Result<(), Failure> {
        let Self { lines, bad, failed, out_of_time, first_error } = self;
        match first_error {
            Some(first) => {
                let text = format!("{} of {lines} lines got an error, first {first}", bad + failed);
                Err(if bad > 0 { Failure::Usage(text) } else { Failure::Run(text) })
            }
            None if out_of_time > 0 => {
                Err(Failure::Stopped(format!("{out_of_time} of {lines} lines ran out of time")))
            }
            None => Ok(()),
        }
    }
}
