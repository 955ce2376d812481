//! This process's place in a job: joining it, and leaving it in good order or at once.

use std::sync::Arc;

use perebor_cluster::{Cluster, JoinError, Launch, Neighbours, Traffic};
use perebor_engine::peers::{Alone, Peers};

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
    cluster: Option<Arc<Cluster>>,
    pub(super) is_launched: bool,
}

impl Ranks {
    /// MPI is started only where there may be another rank to talk to.
    pub(crate) fn join(launch: Option<Launch>) -> Result<Self, JoinError> {
        let Some(launch) = launch.filter(|launch| launch.size != Some(1)) else {
            return Ok(Self {
                peers: Arc::new(Alone::default()),
                cluster: None,
                is_launched: launch.is_some(),
            });
        };
        let cluster = Arc::new(Cluster::join(launch)?);
        // A rank that unwound would leave the others waiting for it.
        let (doomed, report) = (Arc::clone(&cluster), std::panic::take_hook());
        std::panic::set_hook(Box::new(move |panic| {
            report(panic);
            doomed.abort(PANIC_CODE);
        }));
        Ok(Self { peers: cluster.clone(), cluster: Some(cluster), is_launched: true })
    }

    pub(crate) fn is_helper(&self) -> bool {
        self.peers.rank() > 0
    }

    pub(crate) fn neighbours(&self) -> Neighbours {
        self.cluster.as_ref().map_or(Neighbours::NONE, |cluster| cluster.neighbours())
    }

    /// For a failure that would leave other ranks waiting: ends the job if there are any.
    pub(crate) fn fatal(&self, failure: Failure) -> Failure {
        if self.cluster.is_some() { self.abort(&failure) } else { failure }
    }

    pub(crate) fn abort(&self, failure: &Failure) -> ! {
        output::log(format!("rank {}: {failure}", self.peers.rank()));
        match &self.cluster {
            Some(cluster) => cluster.abort(failure.code()),
            None => std::process::exit(failure.code().into()),
        }
    }

    /// Ends the job in good order. Every rank calls this, with its store closed.
    pub(crate) fn leave(&self, code: u8) {
        if let Some(cluster) = &self.cluster {
            if !self.is_helper() {
                INSTRUCTIONS.send_to_others(&**cluster, &Instruction::Exit(code));
            }
            cluster.leave();
        }
    }

    pub(crate) fn traffic(&self) -> Traffic {
        self.cluster.as_ref().map(|cluster| cluster.traffic()).unwrap_or_default()
    }
}
