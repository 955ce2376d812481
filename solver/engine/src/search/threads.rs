//! Several threads on one question.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use perebor_game::{Game, Halt};

use super::line_memory::stack_address;
use super::{BusyTable, Search, Searcher};

/// The stack that a searcher's thread needs. It is address space, and mostly never touched.
pub const STACK_BYTES: usize = 64 << 20;

/// Searchers that keep their move statistics from one question to the next.
pub struct Team<'a, G: Game> {
    busy: Arc<BusyTable>,
    searchers: Vec<Searcher<'a, G>>,
    refusal: Option<NoThread>,
}

/// The system started none of a team's threads.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error(
    "cannot start a search thread: {0}. Raise the limit on address space (`ulimit -v`) or on \
     processes (`ulimit -u`), or ask for less memory"
)]
pub struct NoThread(String);

impl<'a, G: Game> Team<'a, G> {
    pub(super) fn new(search: &Search<'a, G>, threads: usize) -> Self {
        // Facts from other ranks overtake a thread just as those of other threads do.
        let in_team = threads > 1 || search.link.is_some();
        let member = |thread| {
            let mut searcher = Searcher::new(search, in_team);
            searcher.resume_as(thread);
            searcher
        };
        Self {
            busy: Arc::clone(&search.busy),
            searchers: (0..threads.max(1)).map(member).collect(),
            refusal: None,
        }
    }

    /// Makes the first thread tell the run's control how far it has got at the root.
    pub fn report_progress(&mut self, on: bool) {
        self.searchers[0].reports = on;
    }

    pub(crate) fn searchers(&mut self) -> impl Iterator<Item = &mut Searcher<'a, G>> {
        self.searchers.iter_mut()
    }

    /// Why a question ended with [`Halt::Stopped`] although nobody asked for a stop, if one did.
    pub(crate) fn take_refusal(&mut self) -> Option<NoThread> {
        self.refusal.take()
    }

    /// Runs `ask` on every thread, and gives the first answer. `budget` is in nodes per thread.
    pub fn ask<T: Send>(
        &mut self,
        budget: Option<u64>,
        ask: impl Fn(&mut Searcher<'a, G>) -> Result<T, Halt> + Sync,
    ) -> Result<T, Halt> {
        let finished = &self.busy.finished;
        finished.store(false, Relaxed);
        let work = |searcher: &mut Searcher<'a, G>| {
            searcher.set_budget(budget);
            searcher.stack_top = Some(stack_address());
            let answer = ask(searcher);
            // A thread that is out of budget ends the question too, so that none works on alone.
            finished.store(true, Relaxed);
            searcher.publish();
            if answer.is_err() && searcher.search.control.is_stopped() {
                searcher.save_memory();
            }
            answer
        };
        let answers: Vec<_> = std::thread::scope(|scope| {
            let spawn = |searcher| {
                std::thread::Builder::new()
                    .stack_size(STACK_BYTES)
                    .spawn_scoped(scope, || work(searcher))
            };
            // If the system refuses some threads, the others do the work.
            let threads: Vec<_> = self.searchers.iter_mut().map(spawn).collect();
            if let (Some(Err(error)), true) = (threads.first(), threads.iter().all(Result::is_err))
            {
                self.refusal = Some(NoThread(error.to_string()));
            }
            threads
                .into_iter()
                .flatten()
                .map(|thread| {
                    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                })
                .collect()
        });
        let rank = |answer: &Result<T, Halt>| match answer {
            Ok(_) => 0,
            Err(Halt::Stopped) => 1,
            Err(Halt::OutOfBudget) => 2,
            Err(_) => 3,
        };
        answers.into_iter().min_by_key(rank).unwrap_or(Err(Halt::Stopped))
    }
}
