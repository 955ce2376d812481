//! Rank 0's part in a search: handing out the jobs of the tree, and keeping their answers.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::messages::{Attempt, CANCELLATIONS, JOBS, NodeId, REPORTS, RemoteJob, Report};
use super::table_sharing::TableSharing;
use super::tree::{Answers, Precedence, Tree};
use crate::context::{Context, Granularity, Ranks, Statistics};
use crate::distributed::thread_time;
use crate::lock;
use crate::peers::{PeerError, Peers};
use crate::search::{LINE_LEVELS, Method, Question, REPORT_LINE_EVERY, WinningMove, write_fact};
use crate::table::entry::entries;
use crate::table::{Journal, JournalBuffer, Kind, Work};

/// The time that a job may take. It grows with the ranks, which bounds the coordinator's load.
const LEAST_SLICE: Duration = Duration::from_millis(40);
const SLICE_PER_RANK: Duration = Duration::from_micros(500);
/// What a node is taken to cost until one has been timed.
const FIRST_NODE_TIME: Duration = Duration::from_micros(10);
/// Until it reaches the slice, a budget is one part in this many of a thread's work so far.
const RAMP: u64 = 8;
/// A worker is given further jobs while those that it has should take under this share of a budget.
const QUEUED_SHARE: u64 = 4;
const MOST_QUEUED: usize = 32;
const MOST_WINNING_MOVES: usize = 16;
const LOOK_FOR_STOP: Duration = Duration::from_millis(20);
const SHOWN_LEVELS: usize = 3;

/// Keeps answers as facts: in rank 0's table, in its store, and for the other ranks.
struct AnswerSink<'a> {
    context: Context<'a>,
    buffer: Option<JournalBuffer>,
    sharing: &'a TableSharing<'a>,
}

impl AnswerSink<'_> {
    /// Entries for what is known of a question's parts, which its worker may not have heard.
    fn facts(&self, question: &Question) -> Vec<u64> {
        let mut facts = Vec::new();
        for key in question.keys() {
            if let Some(work) = self.context.table.work(key) {
                write_fact(&mut facts, key, work, self.context.known(key));
            }
        }
        facts
    }

    fn keep(&mut self, facts: &[u64]) {
        self.sharing.absorb(facts);
        if let Some(buffer) = &mut self.buffer {
            entries(facts).for_each(|(header, key)| {
                buffer.write(Kind::Facts, key, header.work(), header.payload())
            });
        }
    }
}

impl Answers for AnswerSink<'_> {
    fn answer(&self, question: &Question) -> Option<bool> {
        self.context.known(question.only_key()?).decides(question.goal(), self.context.scoring)
    }

    fn record(&mut self, question: &Question, won: bool, nodes: u64, is_derived: bool) {
        let Some(key) = question.only_key() else { return };
        let mut fact = Vec::new();
        write_fact(
            &mut fact,
            key,
            Work::of(nodes),
            self.context.known(key).with_answer(question.goal(), won, self.context.scoring),
        );
        self.keep(&fact);
        if is_derived {
            self.sharing.tell(&fact);
        }
    }
}

#[derive(Default)]
struct RemoteWorker {
    /// Its unreported jobs, each with the nodes that it should take.
    jobs: Vec<(NodeId, u64)>,
    last_line: Vec<NodeId>,
    /// What its next job will tell it, the latest last.
    winning_moves: VecDeque<WinningMove>,
}

pub(super) struct Coordinator<'a> {
    peers: &'a dyn Peers,
    tree: Tree<AnswerSink<'a>>,
    workers: Vec<RemoteWorker>,
    /// The threads of all ranks.
    threads: u64,
    nodes: u64,
    cpu_time: Duration,
    granularity: Granularity,
    statistics: &'a Mutex<Statistics>,
}

impl<'a> Coordinator<'a> {
    pub(super) fn new(
        context: Context<'a>,
        Ranks { peers, granularity, statistics }: Ranks<'a>,
        sharing: &'a TableSharing<'a>,
        question: Question,
    ) -> Self {
        let sink = AnswerSink { context, buffer: context.journal.map(Journal::buffer), sharing };
        let precedence = match context.method {
            Method::DepthFirst => Precedence::Fixed,
            Method::ProofNumber { .. } => Precedence::Likeliest,
        };
        Self {
            peers,
            tree: Tree::new(question, precedence, sink),
            workers: (0..peers.size()).map(|_| RemoteWorker::default()).collect(),
            threads: 0,
            nodes: 0,
            cpu_time: Duration::ZERO,
            granularity,
            statistics,
        }
    }

    /// The answer at the root, or `None` after a stop. Either way every worker has left by then.
    pub(super) fn run(mut self) -> Result<Option<bool>, PeerError> {
        let time_before = thread_time();
        let searched = self.search();
        for (rank, worker) in self.workers.iter().enumerate() {
            worker.jobs.iter().for_each(|(id, _)| CANCELLATIONS.send(self.peers, rank, id));
            JOBS.send(self.peers, rank, &None);
        }
        searched?;
        for rank in 0..self.peers.size() {
            while !self.take(REPORTS.wait(self.peers, Some(rank))?) {}
        }
        lock(self.statistics).coordinator_time += thread_time() - time_before;
        Ok(self.tree.answer)
    }

    fn search(&mut self) -> Result<(), PeerError> {
        let control = self.tree.answers.context.control;
        // A rank that is still loading would let the others' facts pile up.
        for rank in 0..self.peers.size() {
            self.take(REPORTS.wait(self.peers, Some(rank))?);
        }
        let mut reported = Instant::now();
        while self.tree.answer.is_none() && !control.is_stopped() {
            for (rank, id) in self.tree.abandoned.drain(..) {
                CANCELLATIONS.send(self.peers, rank, &id);
                lock(self.statistics).recalled_jobs += 1;
            }
            self.pass_on_winning_moves();
            self.hand_out();
            if self.tree.answer.is_some() {
                break;
            }
            for (level, step) in self.tree.line().take(SHOWN_LEVELS).enumerate() {
                control.report(level, step.moves.done, step.moves.total);
            }
            if reported.elapsed() >= REPORT_LINE_EVERY {
                let fill = self.tree.answers.context.table.fill();
                control.report_line(self.tree.line().take(LINE_LEVELS).collect(), fill);
                reported = Instant::now();
            }
            self.tree.answers.buffer.iter_mut().for_each(JournalBuffer::keep_up);

            let (idle, since) = (
                self.workers.iter().filter(|worker| worker.jobs.is_empty()).count(),
                Instant::now(),
            );
            let first = REPORTS.receive(self.peers, None, LOOK_FOR_STOP)?;
            let mut statistics = lock(self.statistics);
            statistics.rank_time += since.elapsed() * self.workers.len() as u32;
            statistics.idle_time += since.elapsed() * idle as u32;
            drop(statistics);
            for report in first.map(Ok).into_iter().chain(REPORTS.arrived(self.peers)) {
                self.take(report?);
            }
        }
        Ok(())
    }

    /// Acts on a worker's report, and says whether it was the last.
    fn take(&mut self, (rank, report): (usize, Report)) -> bool {
        match report {
            Report::Ready { threads } => self.threads += threads,
            Report::Attempt(id, Attempt { finding, facts, nodes, cpu_time }) => {
                self.workers[rank].jobs.retain(|&(job, _)| job != id);
                (self.nodes, self.cpu_time) = (self.nodes + nodes, self.cpu_time + cpu_time);
                self.tree.answers.keep(&facts);
                self.tree.report(id, finding, nodes);
            }
            Report::Left => return true,
        }
        false
    }

    fn pass_on_winning_moves(&mut self) {
        for winning_move in self.tree.winning_moves.drain(..) {
            for worker in &mut self.workers {
                if worker.winning_moves.len() == MOST_WINNING_MOVES {
                    worker.winning_moves.pop_front();
                }
                worker.winning_moves.push_back(winning_move.clone());
            }
        }
    }

    /// Serves the workers that have nothing first. Short jobs then queue up behind each other,
    /// or their workers would spend their time waiting for messages.
    fn hand_out(&mut self) {
        let node_time = (self.cpu_time + FIRST_NODE_TIME)
            .div_f64(self.nodes as f64 + 1.0)
            .max(Duration::from_nanos(1));
        let slice = LEAST_SLICE.max(SLICE_PER_RANK * self.workers.len() as u32);
        let full_budget = slice.div_duration_f64(node_time) as u64;
        let budget = full_budget
            .min(self.nodes / self.threads.max(1) / RAMP)
            .max(self.granularity.first_budget);
        let rank_budget = budget * (self.threads / self.workers.len() as u64).max(1);
        for most_jobs in [1, MOST_QUEUED] {
            for (rank, worker) in self.workers.iter_mut().enumerate() {
                while worker.jobs.len() < most_jobs
                    && QUEUED_SHARE * worker.jobs.iter().map(|(_, nodes)| nodes).sum::<u64>()
                        < rank_budget
                {
                    let Some(pick) = self.tree.pick(rank, &mut worker.last_line) else {
                        return;
                    };
                    let facts = self.tree.answers.facts(&pick.question);
                    let budget = budget.saturating_mul(2_u64.saturating_pow(pick.retries));
                    let (question, winning_moves) =
                        (pick.question, worker.winning_moves.drain(..).collect());
                    let job = RemoteJob {
                        id: pick.id,
                        question,
                        budget,
                        node_time,
                        facts,
                        winning_moves,
                    };
                    JOBS.send(self.peers, rank, &Some(job));
                    worker.jobs.push((pick.id, pick.expected_nodes.unwrap_or(rank_budget)));
                    lock(self.statistics).jobs += 1;
                }
            }
        }
    }
}
