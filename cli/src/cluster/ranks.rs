//! This process's place in a job: joining it, and leaving it in good order or at once.

use std::sync::Arc;

use perebor_cluster::{Cluster, JoinError, Launch, Neighbours, Traffic};
use perebor_engine::peers::{Alone, Peers};
use perebor_solver::machine;

use super::messages::{INSTRUCTIONS, Instruction};
use crate::failure::Failure;
use crate::output;

/// The exit code of a Rust program that panics.
const PANIC_CODE: u8 = 101;

/// This process's place in a job.
#[derive(Clone)]
pub(crate) struct Ranks {
    pub(crate) peers: Arc<dyn Peers>,
    /// `None` unless there is more than one rank.
    pub(super) cluster: Option<Arc<Cluster>>,
    /// Whether it is a rank of a job, if only of a job of one.
    pub(super) is_launched: bool,
    pub(crate) neighbours: Neighbours,
}

impl Ranks {
    /// A process of its own. If it is one of a launcher's tasks, it shares its node with the others.
    pub(crate) fn alone(launch: Option<Launch>) -> Self {
        let on_node = launch.and_then(Launch::tasks_on_node).unwrap_or(1);
        let on_cores = if on_node > 1 && !is_bound_to_some_cores() { on_node } else { 1 };
        let neighbours = Neighbours { on_node, on_cores };
        Self { peers: Arc::new(Alone::default()), cluster: None, is_launched: false, neighbours }
    }

    /// MPI is started only where there may be another rank to talk to.
    pub(super) fn join(launch: Launch) -> Result<Self, JoinError> {
        if launch.size == Some(1) {
            return Ok(Self { is_launched: true, ..Self::alone(None) });
        }
        let cluster = Arc::new(Cluster::join(launch)?);
        // A rank that unwound would leave the others waiting for it.
        let (doomed, report) = (Arc::clone(&cluster), std::panic::take_hook());
        std::panic::set_hook(Box::new(move |panic| {
            report(panic);
            doomed.abort(PANIC_CODE);
        }));
        let neighbours = cluster.neighbours();
        Ok(Self { peers: cluster.clone(), cluster: Some(cluster), is_launched: true, neighbours })
    }

    pub(crate) fn is_helper(&self) -> bool {
        self.peers.rank() > 0
    }

    /// For a failure that would leave other ranks waiting: ends the job if there are any.
    pub(crate) fn fatal(&self, failure: Failure) -> Failure {
        if self.cluster.is_some() { self.abort(&failure) } else { failure }
    }

    pub(crate) fn abort(&self, failure: &Failure) -> ! {
        output::log(format!("rank {}: {failure}", self.peers.rank()));
        self.end_job(failure.code())
    }

    /// Ends every rank at once, and waits for nothing.
    pub(crate) fn end_job(&self, code: u8) -> ! {
        match &self.cluster {
            Some(cluster) => cluster.abort(code),
            None => signal_hook::low_level::exit(code.into()),
        }
    }

    /// Ends the job in good order. Every rank calls this, with its store closed.
    pub(crate) fn leave(&self, code: u8) {
        if !self.is_helper() {
            INSTRUCTIONS.send_to_others(&*self.peers, &Instruction::Exit(code));
        }
        self.part();
    }

    /// Collective. Ends MPI, where no rank waits for instructions.
    pub(crate) fn part(&self) {
        if let Some(cluster) = &self.cluster {
            cluster.leave();
        }
    }

    pub(crate) fn traffic(&self) -> Traffic {
        self.cluster.as_ref().map(|cluster| cluster.traffic()).unwrap_or_default()
    }
}

/// Whether the launcher has given this task only a part of the cores that its node has for the job.
fn is_bound_to_some_cores() -> bool {
    let granted = std::env::var("SLURM_CPUS_ON_NODE").ok().and_then(|count| count.parse().ok());
    let installed = || {
        let text = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
        text.lines().filter(|line| line.starts_with("processor")).count()
    };
    machine::cores() < granted.unwrap_or_else(installed)
}
