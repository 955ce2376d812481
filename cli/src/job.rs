//! One piece of work on one puzzle: a session under watch, with its record in the store.

use std::ffi::OsString;
use std::sync::Arc;
use std::time::{Duration, Instant};

use perebor_solver::facts::Ending;
use perebor_solver::puzzle::{Plan, Puzzle, Session, SolveError};
use perebor_solver::{Board, Control, Engine};
use perebor_store::{Answer, Progress, Question, Run, State, Store, StoreError, Task};

use crate::cluster::{ClusterReport, Helpers};
use crate::failure::Failure;
use crate::interrupt::Deadline;
use crate::workshop::Workshop;
use crate::{machine, monitor};

pub(crate) struct Job<'a> {
    pub(crate) puzzle: &'a dyn Puzzle,
    pub(crate) engine: Engine,
    pub(crate) will_certify: bool,
    pub(crate) deadline: Deadline,
    /// With this, the job is a run that `status` lists.
    pub(crate) record: Option<Record>,
}

pub(crate) struct Record {
    pub(crate) exact_value: bool,
    /// The command line that `resume` runs to finish it. Empty if it is part of a larger run.
    pub(crate) arguments: Vec<OsString>,
}

/// What a job's work gives, as far as its record is concerned.
pub(crate) trait Finding {
    fn answer(&self) -> Option<Answer> {
        None
    }

    /// The canonical positions that retrograde analysis solved.
    fn positions(&self) -> Option<u64> {
        None
    }
}

impl Finding for () {}

impl<T> Finding for Vec<T> {}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Cost {
    pub(crate) nodes: u64,
    pub(crate) cpu_time: Duration,
}

pub(crate) struct Finished<T> {
    /// `None` if the job was stopped.
    pub(crate) finding: Option<T>,
    pub(crate) cost: Cost,
    /// Over all attempts, the earlier ones as of their last checkpoints.
    pub(crate) total_cost: Cost,
    pub(crate) wall_time: Duration,
    /// `None` in a single process.
    pub(crate) cluster: Option<ClusterReport>,
}

impl Job<'_> {
    pub(crate) fn run<T: Finding>(
        self,
        workshop: &Workshop,
        work: impl FnOnce(&mut Session) -> Result<T, SolveError>,
    ) -> Result<Finished<T>, Failure> {
        if self.engine == Engine::Retro && !self.puzzle.is_finite() {
            return Err(Failure::usage("retrograde analysis needs a finite board"));
        }
        let resources = workshop.resources()?;
        let started = Instant::now();
        let control = Arc::new(Control::default());
        let cpu_before = machine::cpu_time();
        let store = (!workshop.flags.no_store || self.engine == Engine::Retro)
            .then(|| workshop.store())
            .transpose()?;
        let mut book = store
            .map(|store| self.open_book(store, workshop.checkpoint_every()))
            .transpose()?
            .flatten();
        let storage = store.map(|_| workshop.storage(&self.puzzle.key_space())).transpose()?;
        let ranks = &workshop.ranks;
        let plan = Plan {
            engine: self.engine,
            resources,
            storage: storage.as_ref(),
            peers: &*ranks.peers,
            control: Arc::clone(&control),
            will_certify: self.will_certify,
        };
        let helpers = Helpers::summon(ranks, &workshop.signals, &control, self.puzzle, &plan)
            .map_err(|failure| ranks.fatal(failure))?;
        let meter = Meter { control: &control, helpers: &helpers, cpu_before };
        let title = self.puzzle.board().setup().to_string();
        let tick = || {
            helpers.keep_in_touch();
            book.iter_mut().for_each(|book| book.save_if_due(&meter));
        };
        let (outcome, sharing) =
            monitor::watch(workshop, &title, &control, self.deadline, tick, || {
                ranks.with_session(self.puzzle, plan, |mut session| {
                    let finding = work(&mut session);
                    let sharing = session.sharing().clone();
                    let closed =
                        session.close(if finding.is_ok() { Ending::Done } else { Ending::Stopped });
                    (closed.map_err(SolveError::from).and(finding), sharing)
                })
            })?;
        let helped = helpers.wait();
        let cost = meter.cost();
        let total_cost = book.as_ref().map_or(cost, |book| book.total(cost));
        let closed = book.map_or(Ok(()), |book| book.close(&meter, outcome.as_ref().ok()));
        let finding = match outcome {
            Ok(finding) => Some(finding),
            Err(SolveError::Stopped) => None,
            Err(error) => return Err(error.into()),
        };
        closed?;
        helped?;
        let cluster = helpers.report(sharing);
        Ok(Finished { finding, cost, total_cost, wall_time: started.elapsed(), cluster })
    }

    fn open_book<'s>(
        &self,
        store: &'s Store,
        interval: Duration,
    ) -> Result<Option<Book<'s>>, StoreError> {
        let Some(record) = &self.record else { return Ok(None) };
        let setup = self.puzzle.board().setup();
        let task = Task::Solve(Question {
            setup,
            value: record.exact_value,
            engine: self.engine.name().to_owned(),
        });
        let mut run = store.run(&task)?.unwrap_or_else(|| Run::new(task));
        if !record.arguments.is_empty() {
            run.arguments.clone_from(&record.arguments);
            run.folder = std::env::current_dir().unwrap_or_default();
        }
        (run.state, run.space) = (State::Open, self.puzzle.key_space());
        run.attempts = run.attempts.saturating_add(1);
        store.announce(Some(run.id()))?;
        let earlier = Cost { nodes: run.nodes, cpu_time: run.cpu_time };
        Ok(Some(Book { store, run, earlier, interval, last_saved: None, failure: None }))
    }
}

struct Meter<'a> {
    control: &'a Control,
    helpers: &'a Helpers<'a>,
    cpu_before: Duration,
}

impl Meter<'_> {
    fn cost(&self) -> Cost {
        Cost {
            nodes: self.control.nodes(),
            cpu_time: machine::cpu_time().saturating_sub(self.cpu_before) + self.helpers.cpu_time(),
        }
    }
}

/// Keeps a run's record up to date. A job that ends within the first tick is written only once.
struct Book<'a> {
    store: &'a Store,
    run: Run,
    earlier: Cost,
    interval: Duration,
    last_saved: Option<Instant>,
    failure: Option<StoreError>,
}

impl Book<'_> {
    fn total(&self, cost: Cost) -> Cost {
        Cost {
            nodes: self.earlier.nodes + cost.nodes,
            cpu_time: self.earlier.cpu_time + cost.cpu_time,
        }
    }

    fn save_if_due(&mut self, meter: &Meter) {
        if self.failure.is_none()
            && self.last_saved.is_none_or(|saved| saved.elapsed() >= self.interval)
        {
            self.last_saved = Some(Instant::now());
            self.failure = self.save(meter).inspect_err(|_| meter.control.stop()).err();
        }
    }

    fn save(&mut self, meter: &Meter) -> Result<(), StoreError> {
        let total = self.total(meter.cost());
        (self.run.nodes, self.run.cpu_time) = (total.nodes, total.cpu_time);
        let progress = meter.control.progress();
        let coarsest = progress.levels.first().copied().unwrap_or_default();
        self.run.progress =
            Progress { phase: progress.to_string(), done: coarsest.done, total: coarsest.total };
        self.store.put_run(&self.run)
    }

    fn close(mut self, meter: &Meter, finding: Option<&impl Finding>) -> Result<(), StoreError> {
        if let Some(failure) = self.failure.take() {
            return Err(failure);
        }
        if let Some(finding) = finding {
            (self.run.state, self.run.answer) = (State::Solved, finding.answer());
            self.run.positions = self.run.positions.max(finding.positions().unwrap_or(0));
        }
        self.save(meter)?;
        self.store.announce(None)
    }
}
