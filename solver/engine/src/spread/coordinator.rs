//! Rank 0's part in a search: handing out the jobs of the tree, and keeping their answers.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use perebor_game::Known;

use super::gossip::Gossip;
use super::job::{Attempt, Job, NodeId, Report};
use super::letter::{JOBS, Letter, RECALLS, REPORTS, arrived, parse, wait};
use super::question::{Lesson, Question};
use super::tree::{Ledger, Tree};
use super::worker::thread_time;
use super::{Effort, Rank};
use crate::Control;
use crate::peers::{Message, PeerError, Peers};
use crate::search::write_fact;
use crate::table::entry::entries;
use crate::table::{Kind, Pen, Work};

/// The time that a job may take. It grows with the ranks, which bounds the coordinator's load.
const LEAST_SLICE: Duration = Duration::from_millis(40);
const SLICE_PER_RANK: Duration = Duration::from_micros(500);
/// Budgets start at this many nodes, so that all ranks soon have work.
const FIRST_BUDGET: u64 = 128;
/// What a node is taken to cost until one has been timed.
const FIRST_NODE_TIME: Duration = Duration::from_micros(10);
/// Until it reaches the slice, a budget is one part in this many of a thread's work so far.
const RAMP: u64 = 8;
/// A worker is given further jobs while those that it has should take under this share of a budget.
const QUEUED_SHARE: u64 = 4;
const MOST_QUEUED: usize = 32;
const MOST_LESSONS: usize = 16;
const LOOK_FOR_STOP: Duration = Duration::from_millis(20);
const SHOWN_LEVELS: usize = 3;

/// Keeps answers as facts: in rank 0's table, in its store, and for the other ranks.
pub(super) struct Clerk<'a> {
    pub(super) rank: &'a Rank<'a>,
    pub(super) pen: Option<Pen>,
    pub(super) gossip: &'a Gossip<'a>,
}

impl Clerk<'_> {
    fn known(&self, key: &[u64]) -> Known {
        self.rank.known(key)
    }

    /// Entries for what is known of a question's parts, which its worker may not have heard.
    fn notes(&self, question: &Question) -> Vec<u64> {
        let mut notes = Vec::new();
        for key in question.keys() {
            if let Some(work) = self.rank.facts.work(key) {
                write_fact(&mut notes, key, work, self.known(key));
            }
        }
        notes
    }

    fn keep(&mut self, facts: &[u64]) {
        self.gossip.absorb(facts);
        if let Some(pen) = &mut self.pen {
            entries(facts).for_each(|(header, key)| {
                pen.write(Kind::Facts, key, header.work(), header.payload())
            });
        }
    }
}

impl Ledger for Clerk<'_> {
    fn answer(&self, question: &Question) -> Option<bool> {
        self.known(question.only_key()?).decides(question.goal(), self.rank.scoring)
    }

    fn record(&mut self, question: &Question, won: bool, nodes: u64, is_derived: bool) {
        let Some(key) = question.only_key() else { return };
        let mut fact = Vec::new();
        write_fact(
            &mut fact,
            key,
            Work::of(nodes),
            self.known(key).with_answer(question.goal(), won, self.rank.scoring),
        );
        self.keep(&fact);
        if is_derived {
            self.gossip.tell(&fact);
        }
    }
}

#[derive(Default)]
struct Worker {
    /// Its unreported jobs, each with the nodes that it should take.
    jobs: Vec<(NodeId, u64)>,
    trail: Vec<NodeId>,
    /// What its next job will tell it, the latest last.
    lessons: VecDeque<Lesson>,
}

pub(super) struct Coordinator<'a> {
    peers: &'a dyn Peers,
    tree: Tree<Clerk<'a>>,
    workers: Vec<Worker>,
    /// The threads of all ranks.
    threads: u64,
    nodes: u64,
    cpu_time: Duration,
    effort: &'a mut Effort,
}

impl<'a> Coordinator<'a> {
    pub(super) fn new(peers: &'a dyn Peers, tree: Tree<Clerk<'a>>, effort: &'a mut Effort) -> Self {
        let workers = (0..peers.size()).map(|_| Worker::default()).collect();
        Self { peers, tree, workers, threads: 0, nodes: 0, cpu_time: Duration::ZERO, effort }
    }

    /// The answer at the root, or `None` after a stop. Either way every worker has left by then.
    pub(super) fn run(mut self, control: &Control) -> Result<Option<bool>, PeerError> {
        let time_before = thread_time();
        let searched = self.search(control);
        for (rank, worker) in self.workers.iter().enumerate() {
            worker.jobs.iter().for_each(|(id, _)| Letter::of(id.0).send(self.peers, rank, RECALLS));
            Job::write(None).send(self.peers, rank, JOBS);
        }
        searched?;
        for rank in 0..self.peers.size() {
            while !matches!(self.take(&wait(self.peers, REPORTS, Some(rank))?)?, Some(Report::Left))
            {
            }
        }
        self.effort.coordinator_time += thread_time() - time_before;
        Ok(self.tree.answer)
    }

    fn search(&mut self, control: &Control) -> Result<(), PeerError> {
        // A rank that is still loading would let the others' facts pile up.
        for rank in 0..self.peers.size() {
            self.take(&wait(self.peers, REPORTS, Some(rank))?)?;
        }
        while self.tree.answer.is_none() && !control.is_stopped() {
            for (rank, id) in self.tree.abandoned.drain(..) {
                Letter::of(id.0).send(self.peers, rank, RECALLS);
                self.effort.recalled_jobs += 1;
            }
            self.pass_on_lessons();
            self.hand_out();
            if self.tree.answer.is_some() {
                break;
            }
            for (level, moves) in self.tree.progress().take(SHOWN_LEVELS).enumerate() {
                control.report(level, moves.done, moves.total);
            }
            self.tree.ledger.pen.iter_mut().for_each(Pen::keep_up);

            let (idle, since) = (
                self.workers.iter().filter(|worker| worker.jobs.is_empty()).count(),
                Instant::now(),
            );
            let first = self.peers.receive(REPORTS, None, LOOK_FOR_STOP)?;
            self.effort.rank_time += since.elapsed() * self.workers.len() as u32;
            self.effort.idle_time += since.elapsed() * idle as u32;
            for message in first.into_iter().chain(arrived(self.peers, REPORTS)) {
                self.take(&message)?;
            }
        }
        Ok(())
    }

    /// Acts on a report, and gives it back unless it is of a job.
    fn take(&mut self, message: &Message) -> Result<Option<Report>, PeerError> {
        let report = parse(message, Report::read)?;
        if let Report::Ready { threads } = report {
            self.threads += threads;
        }
        let Report::Attempt(id, Attempt { finding, notes, nodes, cpu_time }) = report else {
            return Ok(Some(report));
        };
        self.workers[message.from].jobs.retain(|&(job, _)| job != id);
        (self.nodes, self.cpu_time) = (self.nodes + nodes, self.cpu_time + cpu_time);
        self.tree.ledger.keep(&notes);
        self.tree.report(id, finding, nodes);
        Ok(None)
    }

    fn pass_on_lessons(&mut self) {
        for lesson in self.tree.lessons.drain(..) {
            for worker in &mut self.workers {
                if worker.lessons.len() == MOST_LESSONS {
                    worker.lessons.pop_front();
                }
                worker.lessons.push_back(lesson.clone());
            }
        }
    }

    /// Serves the workers that have nothing first. Short jobs then queue up behind each other,
    /// or their workers would spend their time waiting for the post.
    fn hand_out(&mut self) {
        let node_time = (self.cpu_time + FIRST_NODE_TIME)
            .div_f64(self.nodes as f64 + 1.0)
            .max(Duration::from_nanos(1));
        let slice = LEAST_SLICE.max(SLICE_PER_RANK * self.workers.len() as u32);
        let full_budget = slice.div_duration_f64(node_time) as u64;
        let budget = full_budget.min(self.nodes / self.threads.max(1) / RAMP).max(FIRST_BUDGET);
        let rank_budget = budget * (self.threads / self.workers.len() as u64).max(1);
        for most_jobs in [1, MOST_QUEUED] {
            for (rank, worker) in self.workers.iter_mut().enumerate() {
                while worker.jobs.len() < most_jobs
                    && QUEUED_SHARE * worker.jobs.iter().map(|(_, nodes)| nodes).sum::<u64>()
                        < rank_budget
                {
                    let Some(pick) = self.tree.pick(rank, &mut worker.trail) else {
                        return;
                    };
                    let notes = self.tree.ledger.notes(&pick.question);
                    let budget = budget.saturating_mul(2_u64.saturating_pow(pick.retries));
                    let (question, lessons) = (pick.question, worker.lessons.drain(..).collect());
                    let job = Job { id: pick.id, question, budget, node_time, notes, lessons };
                    Job::write(Some(&job)).send(self.peers, rank, JOBS);
                    worker.jobs.push((pick.id, pick.expected_nodes.unwrap_or(rank_budget)));
                    self.effort.jobs += 1;
                }
            }
        }
    }
}
