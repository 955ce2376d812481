//! Short runs on one thread, each on an empty table, that measure what a question costs.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use perebor_check::{Certificate, Limits};
use perebor_engine::storage::TemporaryStorage;
use perebor_solver::storage::{KeySpaces, Storage, StorageError};
use perebor_solver::{Control, Engine, Position, SolveError, Solver, machine};

use crate::context::Context;
use crate::failure::Failure;
use crate::interrupt::Deadline;

const WATCH_EVERY: Duration = Duration::from_millis(5);
/// The proof of a sample may take this many times its nodes, and a few more.
const NODES_OF_PROOF: u64 = 4;

pub(crate) struct Prober<'a> {
    pub(super) context: &'a Context<'a>,
    pub(super) engine: Engine,
    exact_value: bool,
    /// The samples end at the first, which leaves time for the try and the proof.
    deadlines: [Deadline; 3],
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Measure {
    pub(super) nodes: u64,
    pub(super) cpu_time: Duration,
    pub(super) stored_bytes: u64,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Probed {
    Solved(Measure),
    Unsolved(Measure),
}

impl Probed {
    pub(super) fn measure(self) -> Measure {
        let (Self::Solved(measure) | Self::Unsolved(measure)) = self;
        measure
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct ProofMeasure {
    pub(super) writing: Duration,
    pub(super) checking: Duration,
    pub(super) bytes: u64,
}

impl<'a> Prober<'a> {
    pub(crate) fn new(
        context: &'a Context<'a>,
        engine: Engine,
        exact_value: bool,
        time: Duration,
    ) -> Self {
        let deadlines = [time / 2, time / 5 * 3, time].map(|time| Deadline::after(Some(time)));
        Self { context, engine, exact_value, deadlines }
    }

    pub(super) fn is_late(&self) -> bool {
        self.deadlines[0].has_passed() || self.context.signals.arrived()
    }

    pub(super) fn solve(&self, position: &Position, budget: u64) -> Result<Probed, Failure> {
        self.solve_by(position, budget, self.deadlines[0])
    }

    /// The same, in the time that the samples leave.
    pub(super) fn last_solve(&self, position: &Position, budget: u64) -> Result<Probed, Failure> {
        self.solve_by(position, budget, self.deadlines[1])
    }

    fn solve_by(
        &self,
        position: &Position,
        budget: u64,
        deadline: Deadline,
    ) -> Result<Probed, Failure> {
        let (mut solver, storage) = self.solver()?;
        solver.prepare(position)?;
        let control = Arc::clone(solver.control());
        let (solved, cpu_time) = self
            .watched(&control, budget, deadline, || solver.solution(position, self.exact_value));
        solver.close()?;
        let measure = Measure {
            nodes: control.nodes(),
            cpu_time,
            stored_bytes: storage.written.load(Relaxed),
        };
        Ok(if finished(solved)?.is_some() {
            Probed::Solved(measure)
        } else {
            Probed::Unsolved(measure)
        })
    }

    /// `None` if it takes too long. `solved` is what solving the position took.
    pub(super) fn prove(
        &self,
        position: &Position,
        solved: Measure,
    ) -> Result<Option<ProofMeasure>, Failure> {
        let folder = tempfile::tempdir().map_err(Failure::run)?;
        let (path, (mut solver, _)) = (folder.path().join("sample.cert"), self.solver()?);
        let (control, deadline) = (Arc::clone(solver.control()), self.deadlines[2]);
        let budget = (1 + NODES_OF_PROOF) * solved.nodes.max(super::LEAST_NODES);
        let (solution, _) = self
            .watched(&control, budget, deadline, || solver.solution(position, self.exact_value));
        let Some(solution) = finished(solution)? else { return Ok(None) };
        // The proof of a tablebase takes no nodes, and may be far larger than the tablebase.
        let time = (10 * solved.cpu_time)
            .max(Duration::from_millis(if self.engine == Engine::Retro { 20 } else { 1000 }));
        let deadline = deadline.or_after(time);
        let (written, writing) = self.watched(&control, budget, deadline, || {
            solver.certify(position, solution.outcome, &path)
        });
        drop(solver);
        if finished(written)?.is_none() {
            return Ok(None);
        }
        let (limits, before) =
            (Limits { threads: 1, ..self.context.check_limits() }, machine::cpu_time());
        let verified = Certificate::open(&path)
            .and_then(|file| self.context.games.verify(file, &limits, perebor_check::NO_PROGRESS))
            .map_err(|error| Failure::run(format!("the proof of {position}: {error}")))?;
        let checking = machine::cpu_time().saturating_sub(before);
        Ok(Some(ProofMeasure { writing, checking, bytes: verified.counts.bytes }))
    }

    fn solver(&self) -> Result<(Solver, Arc<CountedStorage>), Failure> {
        let blobs = (self.engine == Engine::Retro).then(TemporaryStorage::new).transpose()?;
        let storage = Arc::new(CountedStorage { blobs, written: AtomicU64::new(0) });
        let settings = self.context.settings(self.engine, &Arc::default())?;
        Ok((Solver::new(settings.threads(1).store(OneSpace(Arc::clone(&storage)))), storage))
    }

    /// Stops the work when it has had its nodes or its time, and gives its CPU time.
    fn watched<T>(
        &self,
        control: &Control,
        budget: u64,
        deadline: Deadline,
        work: impl FnOnce() -> T,
    ) -> (T, Duration) {
        let ((done, waiting), signals) = (mpsc::channel::<()>(), &self.context.signals);
        control.stop_at(budget);
        std::thread::scope(|scope| {
            scope.spawn(move || {
                while waiting.recv_timeout(WATCH_EVERY) == Err(RecvTimeoutError::Timeout) {
                    if deadline.has_passed() || signals.arrived() {
                        return control.stop();
                    }
                }
            });
            let before = machine::cpu_time();
            let result = work();
            drop(done);
            (result, machine::cpu_time().saturating_sub(before))
        })
    }
}

fn finished<T>(result: Result<T, SolveError>) -> Result<Option<T>, Failure> {
    match result {
        Err(SolveError::Stopped) => Ok(None),
        result => Ok(Some(result?)),
    }
}

/// Counts what a run would save. Only retrograde analysis reads that back, so only it has blobs.
struct CountedStorage {
    blobs: Option<TemporaryStorage>,
    written: AtomicU64,
}

impl Storage for CountedStorage {
    fn get(&self, name: &[u8]) -> Result<Option<Vec<u8>>, StorageError> {
        self.blobs.as_ref().map_or(Ok(None), |blobs| blobs.get(name))
    }

    fn put(&self, name: &[u8], blob: &[u8]) -> Result<(), StorageError> {
        self.written.fetch_add(blob.len() as u64, Relaxed);
        self.blobs.as_ref().map_or(Ok(()), |blobs| blobs.put(name, blob))
    }

    fn names(&self, prefix: &[u8]) -> Result<Vec<Vec<u8>>, StorageError> {
        self.blobs.as_ref().map_or(Ok(Vec::new()), |blobs| blobs.names(prefix))
    }

    fn remove(&self, prefix: &[u8]) -> Result<(), StorageError> {
        self.blobs.as_ref().map_or(Ok(()), |blobs| blobs.remove(prefix))
    }

    fn sync(&self) -> Result<(), StorageError> {
        Ok(())
    }
}

struct OneSpace(Arc<CountedStorage>);

impl KeySpaces for OneSpace {
    fn storage(&self, _: &str) -> Result<Arc<dyn Storage>, StorageError> {
        Ok(self.0.clone())
    }
}
