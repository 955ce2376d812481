//! A solver that Python's threads share, one question at a time.

use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender};
use perebor_check::{Certificate, Claim, Counts, Limits};
use perebor_engine::session::MemoryPlan;
use perebor_solver::{Catalog, Control, Settings, SolveError, machine};
use pyo3::prelude::*;

use crate::errors::{self, catching_panics};
use crate::interrupt::{LOOK_FOR_SIGNALS_EVERY, check_signals, interruptible};
use crate::outcome;
use crate::position::Position;

type Inner = perebor_solver::Solver;

/// For this long the caller's own thread may search, and so be deaf to signals.
const QUICK_TRY: Duration = Duration::from_millis(10);

#[pyclass(frozen, module = "perebor._native")]
pub(crate) struct Solver {
    /// The solver lies in this channel while it is free, so a wait for it can time out.
    free: (Sender<Box<Inner>>, Receiver<Box<Inner>>),
    settings: Settings,
    check_limits: Limits,
    process: u32,
}

/// What is left of a time limit.
#[derive(Clone, Copy)]
pub(crate) struct Timer {
    started: Instant,
    limit: Duration,
}

impl Timer {
    /// In seconds. Python has refused a negative number.
    pub(crate) fn start(limit: Option<f64>) -> Self {
        let limit = limit.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        Self { started: Instant::now(), limit: limit.unwrap_or(Duration::MAX) }
    }

    pub(crate) fn left(self) -> Duration {
        self.limit.saturating_sub(self.started.elapsed())
    }
}

#[pymethods]
impl Solver {
    #[new]
    fn new(threads: Option<usize>, memory: Option<&str>) -> PyResult<Self> {
        let (mut settings, mut plan) = (Settings::default(), machine::fair_share(1, 1));
        if let Some(threads) = threads {
            (settings, plan.threads) = (settings.threads(threads), threads);
        }
        if let Some(memory) = memory {
            let bytes = perebor_check::parse_memory(memory).map_err(errors::input)?;
            (settings, plan) = (settings.memory(bytes), MemoryPlan { bytes, ..plan });
        }
        plan.resources(Duration::MAX).map_err(errors::input)?;
        let (free, process) = (crossbeam_channel::bounded(1), std::process::id());
        let solver = Self { free, settings, check_limits: plan.check_limits(false), process };
        solver.put_back(solver.fresh());
        Ok(solver)
    }

    fn solve(
        &self,
        python: Python,
        position: &Position,
        exact: bool,
        time_limit: Option<f64>,
    ) -> PyResult<outcome::Fields> {
        let (position, timer) = (&position.0, Timer::start(time_limit));
        self.borrow(python, timer, |solver| {
            let quick_try = timer.left().min(QUICK_TRY);
            let solution =
                match solver.within(quick_try, |solver| solver.quick_solution(position, exact)) {
                    Ok(Some(solution)) => solution,
                    Ok(None) | Err(SolveError::OutOfTime) => {
                        work(solver, timer, |solver| solver.solution(position, exact))?
                    }
                    Err(error) => return Err(errors::solving(error)),
                };
            Ok(outcome::fields(solution.outcome))
        })
    }

    fn best_move(
        &self,
        python: Python,
        position: &Position,
        time_limit: Option<f64>,
    ) -> PyResult<Option<String>> {
        let (position, timer) = (&position.0, Timer::start(time_limit));
        let best = self.ask(python, timer, |solver| {
            let outcome = solver.solve(position)?;
            solver.best_move(position, outcome)
        })?;
        Ok(best.map(|best| best.step.name))
    }

    fn certify(
        &self,
        python: Python,
        position: &Position,
        path: PathBuf,
        exact: bool,
        time_limit: Option<f64>,
    ) -> PyResult<outcome::Fields> {
        self.ask(python, Timer::start(time_limit), |solver| {
            let outcome = solver.solution(&position.0, exact)?.outcome;
            solver.certify(&position.0, outcome, path).map(|()| outcome::fields(outcome))
        })
    }

    /// Each claim as its setup, its words and its outcome; and the steps of the proof.
    #[allow(clippy::type_complexity, reason = "Python makes classes of them")]
    fn verify(
        &self,
        python: Python,
        path: PathBuf,
        time_limit: Option<f64>,
    ) -> PyResult<(Vec<(String, String, outcome::Fields)>, u64)> {
        let (timer, control) = (Timer::start(time_limit), Control::default());
        let progress = |_: &Counts| match control.is_stopped() || timer.left().is_zero() {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        };
        let check =
            || Catalog::BUILT_IN.verify(Certificate::open(&path)?, &self.check_limits, &progress);
        let checked =
            python.detach(|| catching_panics(|| interruptible(|| control.stop(), check)))?;
        let verified = checked.map_err(|error| errors::checking(&path, error))?;
        let fields = |claim: &Claim| {
            (claim.setup.to_string(), claim.to_string(), outcome::fields(claim.outcome))
        };
        Ok((verified.claims.iter().map(fields).collect(), verified.counts.steps))
    }

    /// Frees the tables and their temporary files, unless a thread is using them.
    fn clear(&self) {
        if let Ok(_used) = self.free.1.try_recv() {
            self.put_back(self.fresh());
        }
    }
}

impl Solver {
    /// For what a listing, a test or an explanation holds.
    pub(crate) fn limits_beside_tables(&self) -> Limits {
        Limits { memory: self.check_limits.memory / 3, ..self.check_limits }
    }

    /// Puts questions that may take long.
    pub(crate) fn ask<T: Send>(
        &self,
        python: Python,
        timer: Timer,
        questions: impl FnOnce(&mut Inner) -> Result<T, SolveError> + Send,
    ) -> PyResult<T> {
        self.borrow(python, timer, |solver| work(solver, timer, questions))
    }

    /// Releases the GIL, and waits for the solver. One that has panicked is replaced.
    fn borrow<T: Send>(
        &self,
        python: Python,
        timer: Timer,
        using: impl FnOnce(&mut Inner) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        let borrow = || {
            let mut solver = self.wait_for_turn(timer)?;
            match panic::catch_unwind(AssertUnwindSafe(|| using(&mut solver))) {
                Ok(result) => {
                    self.put_back(solver);
                    result
                }
                Err(panic) => {
                    self.put_back(self.fresh());
                    panic::resume_unwind(panic)
                }
            }
        };
        python.detach(|| catching_panics(borrow))
    }

    fn wait_for_turn(&self, timer: Timer) -> PyResult<Box<Inner>> {
        loop {
            if let Ok(solver) = self.free.1.recv_timeout(LOOK_FOR_SIGNALS_EVERY) {
                return Ok(solver);
            }
            check_signals()?;
            if timer.left().is_zero() {
                return Err(errors::out_of_time());
            }
        }
    }

    fn fresh(&self) -> Box<Inner> {
        Box::new(Inner::new(self.settings.clone()))
    }

    fn put_back(&self, solver: Box<Inner>) {
        self.free.0.try_send(solver).expect("there is one solver, and room for it");
    }
}

/// After a fork the solver's threads and files are the parent's, and its locks may be held.
impl Drop for Solver {
    fn drop(&mut self) {
        if self.process != std::process::id() {
            std::mem::forget(std::mem::replace(&mut self.free, crossbeam_channel::bounded(1)));
        }
    }
}

fn work<T: Send>(
    solver: &mut Inner,
    timer: Timer,
    questions: impl FnOnce(&mut Inner) -> Result<T, SolveError> + Send,
) -> PyResult<T> {
    let control = Arc::clone(solver.control());
    let answer = interruptible(|| control.stop(), || solver.within(timer.left(), questions));
    control.resume();
    answer?.map_err(errors::solving)
}
