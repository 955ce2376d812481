//! The threads of a proof.
//!
//! Every thread walks the whole proof. It marks the statements that it is in the middle of, and
//! puts off the answers that run into another's mark until it has nothing else left, by when
//! they are mostly done. So threads spread out, and meet again only where the last work is.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread;
use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError};
use perebor_check::Statement;
use perebor_game::{Certify, Proved};

use super::value_moves::ValueMoves;
use super::walk::Walker;
use super::{ChunkSink, ProofError, ProofWriter};
use crate::search::Search;
use crate::{Control, Resources};

/// Address space for the walk. Only what is used becomes memory.
pub(super) const WALK_STACK_BYTES: usize = 128 << 20;
pub const STACK_BYTES: usize = WALK_STACK_BYTES + crate::search::STACK_BYTES;
const MARKS_PER_THREAD: usize = 1024;
const UNMARKED: u64 = 0;

pub(super) struct ProverThreads<'a> {
    pub(super) writer: &'a ProofWriter<dyn ChunkSink + 'a>,
    pub(super) control: &'a Control,
    pub(super) value_moves: Mutex<ValueMoves>,
    /// The hashes of keys being proved. They only steer, so a collision does no harm.
    marks: Box<[AtomicU64]>,
    /// Set once any thread has proved everything, or failed.
    is_over: AtomicBool,
}

/// A mark, which is lifted when this is dropped.
pub(super) struct BusyMark<'a>(Option<&'a AtomicU64>);

impl Drop for BusyMark<'_> {
    fn drop(&mut self) {
        if let Some(mark) = self.0 {
            mark.store(UNMARKED, Relaxed);
        }
    }
}

impl<'a> ProverThreads<'a> {
    pub(super) fn new(
        writer: &'a ProofWriter<dyn ChunkSink + 'a>,
        control: &'a Control,
        threads: usize,
    ) -> Self {
        let marks = if threads == 1 { 0 } else { (threads * MARKS_PER_THREAD).next_power_of_two() };
        let marks = (0..marks).map(|_| AtomicU64::new(UNMARKED)).collect();
        Self {
            writer,
            control,
            value_moves: Mutex::default(),
            marks,
            is_over: AtomicBool::new(false),
        }
    }

    #[inline]
    pub(super) fn go_on(&self) -> Result<(), ProofError> {
        if self.control.is_stopped() || self.is_over.load(Relaxed) {
            Err(ProofError::Stopped)
        } else {
            Ok(())
        }
    }

    /// Marks a key. `None` if another thread has.
    #[inline]
    pub(super) fn mark_busy(&self, hash: u64) -> Option<BusyMark<'_>> {
        let Some(mark) = self.mark(hash) else { return Some(BusyMark(None)) };
        match mark.compare_exchange(UNMARKED, hash, Relaxed, Relaxed) {
            Ok(_) => Some(BusyMark(Some(mark))),
            Err(other) => (other != hash).then_some(BusyMark(None)),
        }
    }

    #[inline]
    pub(super) fn is_busy(&self, hash: u64) -> bool {
        self.mark(hash).is_some_and(|mark| mark.load(Relaxed) == hash)
    }

    /// A thread on its own has no marks.
    #[inline]
    fn mark(&self, hash: u64) -> Option<&AtomicU64> {
        self.marks.get(hash as usize & self.marks.len().wrapping_sub(1))
    }

    /// Makes checkpoints until every thread has reported, and then a last one.
    fn supervise(
        &self,
        reports: &Receiver<Result<(), ProofError>>,
        every: Duration,
    ) -> Result<(), ProofError> {
        // A thread that is told to end reports `Stopped`, which any other report overrides.
        let mut outcome = Err(ProofError::Stopped);
        let mut note = |report: Result<(), ProofError>| {
            self.is_over.store(true, Relaxed);
            match (&outcome, &report) {
                (_, Err(ProofError::Stopped)) => {}
                (Ok(()) | Err(ProofError::Stopped), _) => outcome = report,
                _ => {}
            }
        };
        let save = |note: &mut dyn FnMut(_)| {
            self.writer.checkpoint().unwrap_or_else(|error| note(Err(error)))
        };
        loop {
            match reports.recv_timeout(every.max(Duration::from_millis(1))) {
                Ok(report) => note(report),
                Err(RecvTimeoutError::Timeout) => save(&mut note),
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        save(&mut note);
        outcome
    }
}

/// Adds to `writer` an entry for each of some true statements, with all that it needs.
///
/// The writer gets a checkpoint at the interval in `resources`, and one on return, also after a
/// stop. On one thread, the same facts in `search` always give the same entries.
pub fn prove<G: Certify>(
    search: &Search<G>,
    rules: &G::Rules,
    statements: &[Statement<Proved<G>>],
    writer: &ProofWriter<dyn ChunkSink + '_>,
    resources: &Resources,
) -> Result<(), ProofError> {
    let count = resources.threads.max(1);
    let threads = &ProverThreads::new(writer, search.control(), count);
    let (sender, reports) = crossbeam_channel::unbounded();
    thread::scope(|scope| {
        for index in 0..count {
            let (report, statements) = (sender.clone(), statements.to_vec());
            let work = move || {
                let _ = report
                    .send(Walker::new(search, rules, threads, index == 0).prove_all(&statements));
            };
            let builder = thread::Builder::new().stack_size(STACK_BYTES);
            if let Err(error) = builder.name(format!("prover {index}")).spawn_scoped(scope, work) {
                let _ = sender.send(Err(ProofError::Thread(error)));
            }
        }
        drop(sender);
        threads.supervise(&reports, resources.checkpoint_every)
    })
}
