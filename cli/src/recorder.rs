//! Keeps the record of a run in the store up to date.

use std::ffi::OsString;
use std::time::{Duration, Instant};

use perebor_solver::{Control, Engine, Position, Setup};
use perebor_store::{Answer, Progress, Question, Run, State, Store, StoreError, Task};

use crate::activity::Watcher;
use crate::failure::Failure;
use crate::stored_rules;

/// Until the interval is reached, the time between saves doubles from this, so that `status` soon
/// has something to show.
const FIRST_INTERVAL: Duration = Duration::from_secs(2);

/// What makes a job a run that `status` lists.
pub(crate) struct RunRequest {
    pub(crate) exact_value: bool,
    /// The command line that `resume` runs to finish it. Empty if it is part of a larger run.
    pub(crate) arguments: Vec<OsString>,
}

/// What a job's work gives, as far as its record is concerned.
pub(crate) trait Recorded {
    fn answer(&self) -> Option<Answer> {
        None
    }

    /// The canonical positions that retrograde analysis solved.
    fn positions(&self) -> Option<u64> {
        None
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Cost {
    pub(crate) nodes: u64,
    pub(crate) cpu_time: Duration,
}

/// A job that ends within the monitor's first tick is written only once.
pub(crate) struct Recorder {
    store: Store,
    run: Run,
    earlier: Cost,
    interval: Duration,
    opened: Instant,
    last_saved: Option<Instant>,
    /// The larger run syncs the store, so a part of it need not when it is solved.
    is_part: bool,
    failure: Option<StoreError>,
}

impl Recorder {
    pub(crate) fn open(
        store: &Store,
        position: &Position,
        name: &Setup,
        engine: Engine,
        RunRequest { exact_value, arguments }: RunRequest,
        interval: Duration,
    ) -> Result<Self, Failure> {
        let (setup, engine) =
            (stored_rules::recorded_setup(name.clone()), engine.name().to_owned());
        let task = Task::Solve(Question { setup, value: exact_value, engine });
        let mut run = store.run(&task)?.unwrap_or_else(|| Run::new(task));
        let is_part = arguments.is_empty();
        if !is_part {
            stored_rules::keep(store, position)?;
            run.arguments = arguments;
            run.folder = std::env::current_dir().unwrap_or_default();
        }
        (run.state, run.space) = (State::Open, position.key_space());
        run.attempts = run.attempts.saturating_add(1);
        store.announce(Some(run.id()))?;
        let earlier = Cost { nodes: run.nodes, cpu_time: run.cpu_time };
        Ok(Self {
            store: store.clone(),
            run,
            earlier,
            interval,
            opened: Instant::now(),
            last_saved: is_part.then(Instant::now),
            is_part,
            failure: None,
        })
    }

    /// With the earlier attempts, as of their last checkpoints.
    pub(crate) fn total(&self, cost: Cost) -> Cost {
        Cost {
            nodes: self.earlier.nodes + cost.nodes,
            cpu_time: self.earlier.cpu_time + cost.cpu_time,
        }
    }

    pub(crate) fn save_if_due(&mut self, cost: Cost, control: &Control, watcher: &mut Watcher) {
        let is_due = |saved: Instant| {
            saved.elapsed() >= self.interval.min(FIRST_INTERVAL.max(saved - self.opened))
        };
        if self.failure.is_none() && self.last_saved.is_none_or(is_due) {
            self.last_saved = Some(Instant::now());
            self.failure = self.save(cost, control, watcher).inspect_err(|_| control.stop()).err();
        }
    }

    pub(crate) fn close(
        mut self,
        cost: Cost,
        control: &Control,
        watcher: &mut Watcher,
        result: Option<&impl Recorded>,
    ) -> Result<(), StoreError> {
        if let Some(failure) = self.failure.take() {
            return Err(failure);
        }
        if let Some(result) = result {
            (self.run.state, self.run.answer) = (State::Solved, result.answer());
            self.run.positions = self.run.positions.max(result.positions().unwrap_or(0));
        }
        self.save(cost, control, watcher)?;
        self.store.announce(None)
    }

    fn save(
        &mut self,
        cost: Cost,
        control: &Control,
        watcher: &mut Watcher,
    ) -> Result<(), StoreError> {
        let total = self.total(cost);
        (self.run.nodes, self.run.cpu_time) = (total.nodes, total.cpu_time);
        let progress = control.progress();
        let coarsest = progress.levels.first().copied().unwrap_or_default();
        self.run.progress =
            Progress { phase: progress.to_string(), done: coarsest.done, total: coarsest.total };
        let activity = (self.run.state == State::Open).then(|| watcher.look(control)).flatten();
        self.run.activity =
            activity.and_then(|activity| serde_json::to_string(&activity).ok()).unwrap_or_default();
        if self.is_part && self.run.state == State::Solved {
            return self.store.write_run(&self.run);
        }
        self.store.put_run(&self.run)
    }
}
