//! A rank's part in a search: it takes one job after another, and keeps its table.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use perebor_game::Game;
use rustix::time::{ClockId, clock_gettime};

use super::gossip::Gossip;
use super::job::{Attempt, Job, Report};
use super::letter::{CHIEF, JOBS, REPORTS, parse};
use super::question::{Lesson, Question};
use crate::peers::{PeerError, Peers};
use crate::search::Team;

/// How long facts may pile up in the mailbox of a worker that has no job.
const IDLE_LOOK: Duration = Duration::from_millis(50);

/// The threads of one rank, with the type of the game erased.
pub(crate) trait Hand {
    fn learn(&mut self, lesson: &Lesson);

    /// `budget` is in nodes for each thread.
    fn attempt(&mut self, question: &Question, budget: u64) -> Attempt;
}

impl<G: Game> Hand for Team<'_, G> {
    fn learn(&mut self, lesson: &Lesson) {
        self.searchers().for_each(|searcher| searcher.learn(lesson));
    }

    fn attempt(&mut self, question: &Question, budget: u64) -> Attempt {
        let (nodes, nanoseconds) = (AtomicU64::new(0), AtomicU64::new(0));
        let outcome = self.ask(Some(budget), |searcher| {
            let (nodes_before, time_before) = (searcher.nodes(), thread_time());
            let outcome = searcher.attempt(question);
            nodes.fetch_add(searcher.nodes() - nodes_before, Relaxed);
            nanoseconds.fetch_add((thread_time() - time_before).as_nanos() as u64, Relaxed);
            outcome
        });
        let (finding, notes) = outcome.ok().unzip();
        let cpu_time = Duration::from_nanos(nanoseconds.into_inner());
        Attempt { finding, notes: notes.unwrap_or_default(), nodes: nodes.into_inner(), cpu_time }
    }
}

/// Budgets go by processor time, so that ranks that share cores act as they would on their own.
pub(super) fn thread_time() -> Duration {
    Duration::try_from(clock_gettime(ClockId::ThreadCPUTime)).unwrap_or_default()
}

/// Works until the coordinator has no more use for this rank.
pub(super) fn work(
    peers: &dyn Peers,
    hand: &mut dyn Hand,
    gossip: &Gossip,
    threads: usize,
) -> Result<(), PeerError> {
    let report = |report: Report| report.write().send(peers, CHIEF, REPORTS);
    report(Report::Ready { threads: threads as u64 });
    loop {
        let Some(message) = peers.receive(JOBS, Some(CHIEF), IDLE_LOOK)? else {
            gossip.flush();
            let _no_job_to_recall = gossip.listen();
            continue;
        };
        let Some(job) = parse(&message, Job::read)? else { break };
        job.lessons.iter().for_each(|lesson| hand.learn(lesson));
        let attempt = if gossip.begin(&job) {
            hand.attempt(&job.question, job.budget)
        } else {
            Attempt::default()
        };
        report(Report::Attempt(job.id, attempt));
    }
    gossip.flush();
    report(Report::Left);
    Ok(())
}
