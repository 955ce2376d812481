//! A rank's part in a search: it takes one job after another, and keeps its table.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use perebor_game::Game;

use super::messages::{Attempt, JOBS, REPORTS, RemoteJob, Report};
use super::table_sharing::TableSharing;
use crate::context::Context;
use crate::distributed::thread_time;
use crate::peers::{LEADER, PeerError, Peers};
use crate::search::Team;

/// How long facts may pile up in the mailbox of a worker that has no job.
const IDLE_LOOK: Duration = Duration::from_millis(50);

/// Works until the coordinator has no more use for this rank.
pub(super) fn work<G: Game>(
    context: Context,
    peers: &dyn Peers,
    game: &G,
    sharing: &TableSharing,
) -> Result<(), PeerError> {
    let threads = context.resources.threads;
    let mut team = context.search(game).with_link(sharing).team(threads);
    let report = |report| REPORTS.send(peers, LEADER, &report);
    report(Report::Ready { threads: threads as u64 });
    let mut refusal = None;
    loop {
        let Some((_, job)) = JOBS.receive(peers, Some(LEADER), IDLE_LOOK)? else {
            sharing.flush();
            let _no_job_to_cancel = sharing.listen();
            continue;
        };
        let Some(job) = job else { break };
        for winning_move in &job.winning_moves {
            team.searchers().for_each(|searcher| searcher.learn(winning_move));
        }
        let attempt =
            if sharing.begin(&job) { attempt(&mut team, &job) } else { Attempt::default() };
        // The coordinator waits for this rank, so it fails only once that has ended the search.
        refusal = team.take_refusal().inspect(|_| context.control.stop()).or(refusal);
        report(Report::Attempt(job.id, attempt));
    }
    sharing.flush();
    report(Report::Left);
    refusal.map_or(Ok(()), |refusal| Err(refusal.into()))
}

fn attempt<G: Game>(team: &mut Team<G>, job: &RemoteJob) -> Attempt {
    let (nodes, nanoseconds) = (AtomicU64::new(0), AtomicU64::new(0));
    let outcome = team.ask(Some(job.budget), |searcher| {
        let (nodes_before, time_before) = (searcher.nodes(), thread_time());
        let outcome = searcher.attempt(&job.question);
        nodes.fetch_add(searcher.nodes() - nodes_before, Relaxed);
        nanoseconds.fetch_add((thread_time() - time_before).as_nanos() as u64, Relaxed);
        outcome
    });
    let (finding, facts) = outcome.ok().unzip();
    let cpu_time = Duration::from_nanos(nanoseconds.into_inner());
    Attempt { finding, facts: facts.unwrap_or_default(), nodes: nodes.into_inner(), cpu_time }
}
