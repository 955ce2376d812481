//! One piece of work on one position: a solver under a monitor, with its record in the store.

use std::sync::Arc;
use std::time::{Duration, Instant};

use perebor_engine::session::Solution;
use perebor_engine::table::Ending;
use perebor_solver::key::MAX_WORDS;
use perebor_solver::{
    BestMove, Board, Control, Engine, Position, Setup, SolveError, Solver, machine,
};
use perebor_store::Answer;

use crate::activity::{Activity, Watcher};
use crate::cluster::{ClusterReport, Helpers, Opening};
use crate::context::Context;
use crate::failure::Failure;
use crate::interrupt::Deadline;
use crate::monitor::{Monitor, Tick};
use crate::output;
use crate::recorder::{Cost, Recorded, Recorder, RunRequest};
use crate::watchdog::Watch;

pub(crate) struct Job<'a> {
    pub(crate) position: &'a Position,
    pub(crate) engine: Engine,
    pub(crate) will_certify: bool,
    pub(crate) deadline: Deadline,
    pub(crate) run: Option<RunRequest>,
}

/// After a job of more nodes, opening the table and the store again costs little by comparison.
const MOST_NODES_OF_QUICK_JOB: u64 = 10_000;

/// The solver of a quick job, left open for the next, with the engine and the `will_certify` that
/// it was made for. Its latest facts are saved at its next checkpoint, or when it is closed.
#[derive(Default)]
pub(crate) struct WarmSolver(Option<(Solver, (Engine, bool))>);

impl WarmSolver {
    pub(crate) fn close(&mut self) -> Result<(), SolveError> {
        self.0.take().map_or(Ok(()), |(solver, _)| solver.close_as(Ending::Done))
    }
}

/// Ask the solver, and then [`finish`](Self::finish) with whatever came of it.
#[must_use]
pub(crate) struct Running {
    pub(crate) solver: Solver,
    monitor: Monitor<Meter>,
    started: Instant,
    nodes_before: u64,
    /// What the solver was made for, if another job could go on with it.
    purpose: Option<(Engine, bool)>,
    watch: Watch,
}

pub(crate) struct Finished<T> {
    /// `None` if the job was stopped.
    pub(crate) result: Option<T>,
    pub(crate) cost: Cost,
    /// Over all attempts, the earlier ones as of their last checkpoints.
    pub(crate) total_cost: Cost,
    pub(crate) wall_time: Duration,
    pub(crate) dropped_keys: u64,
    /// `None` in a single process.
    pub(crate) cluster: Option<ClusterReport>,
}

/// A solved position with its best move.
pub(crate) struct Answered {
    pub(crate) solution: Solution,
    pub(crate) best: Option<BestMove>,
}

impl Recorded for Answered {
    fn answer(&self) -> Option<Answer> {
        let winning_move = self.best.as_ref().map(|best| best.step.name.clone());
        Some(Answer { outcome: self.solution.outcome, winning_move })
    }

    fn positions(&self) -> Option<u64> {
        self.solution.positions
    }
}

impl Job<'_> {
    pub(crate) fn start(self, context: &Context) -> Result<Running, Failure> {
        self.start_with(context, &mut WarmSolver::default(), |_| Ok(()))
    }

    /// The same for a question about more than the position, by which the job is shown and recorded.
    pub(crate) fn start_as(self, context: &Context, name: Setup) -> Result<Running, Failure> {
        self.begin(context, name, &mut WarmSolver::default(), |_| Ok(()))
    }

    /// `plan` is given the solver before that shares out its memory.
    pub(crate) fn start_with(
        self,
        context: &Context,
        warm: &mut WarmSolver,
        plan: impl FnOnce(&mut Solver) -> Result<(), SolveError>,
    ) -> Result<Running, Failure> {
        let name = self.position.setup();
        self.begin(context, name, warm, plan)
    }

    fn begin(
        self,
        context: &Context,
        name: Setup,
        warm: &mut WarmSolver,
        plan: impl FnOnce(&mut Solver) -> Result<(), SolveError>,
    ) -> Result<Running, Failure> {
        let Self { position, engine, will_certify, deadline, run } = self;
        check_engine(engine, position)?;
        let ranks = &context.ranks;
        let purpose =
            (ranks.peers.size() == 1 && engine != Engine::Retro).then_some((engine, will_certify));
        let warm_solver =
            warm.0.take_if(|(_, its)| Some(*its) == purpose).map(|(solver, _)| solver);
        warm.close()?;
        let control =
            warm_solver.as_ref().map_or_else(Arc::default, |solver| Arc::clone(solver.control()));
        control.resume();
        let nodes_before = control.nodes();
        let mut settings = context.settings(engine, &control)?;
        settings = settings.will_certify(will_certify).peers(Arc::clone(&ranks.peers));
        let (started, cpu_before) = (Instant::now(), machine::cpu_time());
        let watch = context.watchdog.watch(deadline);
        let uses_store = context.lasting_stores()?.is_some() || engine == Engine::Retro;
        let stores = uses_store.then(|| context.stores()).transpose()?;
        let mut recorder = None;
        if let Some(stores) = stores {
            settings = settings.store(stores.clone());
            let interval = context.flags.checkpoint_every;
            let record = |run| Recorder::open(&stores.own, position, &name, engine, run, interval);
            recorder = run.map(record).transpose()?;
        }
        let opening = Opening::new(position, engine, will_certify, uses_store, deadline);
        let helpers = Helpers::start(ranks, &context.signals, &control, opening, stores)
            .map_err(|failure| ranks.fatal(failure))?;
        let meter = Meter {
            control: Arc::clone(&control),
            helpers,
            recorder,
            watcher: Watcher::new(position),
            cpu_before,
            nodes_before,
        };
        let monitor = Monitor::start(context, &name.to_string(), &control, deadline, meter);
        let mut solver = warm_solver.unwrap_or_else(|| Solver::new(settings));
        if let Err(error) = plan(&mut solver).and_then(|()| solver.prepare(position)) {
            monitor.stop();
            return Err(ranks.fatal(error.into()));
        }
        Ok(Running { solver, monitor, started, nodes_before, purpose, watch })
    }
}

impl Running {
    pub(crate) fn finish<T: Recorded>(
        self,
        result: Result<T, SolveError>,
    ) -> Result<Finished<T>, Failure> {
        Self { purpose: None, ..self }.finish_into(result, &mut WarmSolver::default())
    }

    /// The same, but the solver of a quick job is left in `warm`.
    pub(crate) fn finish_into<T: Recorded>(
        self,
        result: Result<T, SolveError>,
        warm: &mut WarmSolver,
    ) -> Result<Finished<T>, Failure> {
        let Self { solver, monitor, started, purpose, nodes_before, watch: _watch } = self;
        let (distribution, own_dropped_keys) = (solver.distribution(), solver.dropped_keys());
        let ending = if result.is_ok() { Ending::Done } else { Ending::Stopped };
        let is_quick = result.is_ok() && solver.nodes() - nodes_before <= MOST_NODES_OF_QUICK_JOB;
        let result = match purpose.filter(|_| is_quick) {
            Some(purpose) => {
                warm.0 = Some((solver, purpose));
                result
            }
            None => solver.close_as(ending).and(result),
        };
        let mut meter = monitor.stop();
        let helped = meter.helpers.wait();
        let cost = meter.cost();
        let Meter { control, helpers, recorder, mut watcher, .. } = meter;
        let total_cost = recorder.as_ref().map_or(cost, |recorder| recorder.total(cost));
        let recorded = recorder
            .map(|recorder| recorder.close(cost, &control, &mut watcher, result.as_ref().ok()));
        let result = match result {
            Err(SolveError::Stopped) => None,
            result => Some(result?),
        };
        recorded.transpose()?;
        helped?;
        let dropped_keys = own_dropped_keys + helpers.dropped_keys();
        if dropped_keys > 0 {
            output::log(format!(
                "warning: {dropped_keys} facts were not stored, because the table takes keys of at \
                 most {MAX_WORDS} words; the search was slower for it"
            ));
        }
        let cluster = helpers.report(distribution);
        Ok(Finished {
            result,
            cost,
            total_cost,
            wall_time: started.elapsed(),
            dropped_keys,
            cluster,
        })
    }
}

pub(crate) fn check_engine(engine: Engine, position: &Position) -> Result<(), Failure> {
    if engine == Engine::Retro && !position.is_finite() {
        return Err(Failure::usage("retrograde analysis needs a finite board"));
    }
    Ok(())
}

/// Adds up the cost on all ranks, and records it.
struct Meter {
    control: Arc<Control>,
    helpers: Helpers,
    recorder: Option<Recorder>,
    watcher: Watcher,
    cpu_before: Duration,
    nodes_before: u64,
}

impl Meter {
    fn cost(&self) -> Cost {
        Cost {
            nodes: self.control.nodes() - self.nodes_before,
            cpu_time: machine::cpu_time().saturating_sub(self.cpu_before) + self.helpers.cpu_time(),
        }
    }
}

impl Tick for Meter {
    fn tick(&mut self) {
        self.helpers.poll();
        let cost = self.cost();
        if let Some(recorder) = &mut self.recorder {
            recorder.save_if_due(cost, &self.control, &mut self.watcher);
        }
    }

    fn activity(&mut self) -> Option<Activity> {
        self.watcher.look(&self.control)
    }
}
