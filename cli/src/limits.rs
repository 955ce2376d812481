//! The threads, memory and files that this process gets, within what the system allows it.

use perebor_cluster::Neighbours;
use perebor_engine::session::MemoryPlan;
use perebor_solver::machine::{self, AddressSpace};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use crate::args::Common;
use crate::failure::Failure;
use crate::{output, units};

/// Enough to keep the stores of hundreds of ranks open.
const WANTED_FILES: u64 = 1 << 16;
/// What a process has reserved at its start varies a little.
const ADVICE_MARGIN: u64 = 8 << 20;
/// A rank also runs a coordinator, a job of the certificate and a server of its store.
const MORE_WORKERS_OF_A_RANK: u64 = 2;

/// The plan that the flags ask for, with the system's limits for what they leave open.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Limits {
    pub(crate) plan: MemoryPlan,
    address_space: Option<AddressSpace>,
}

impl Limits {
    /// By default the processes of a node share its cores and its memory evenly.
    pub(crate) fn new(flags: &Common, neighbours: Neighbours, is_rank: bool) -> Self {
        let fair = machine::fair_share(neighbours.on_node, neighbours.on_cores);
        let threads = flags.threads.map_or(fair.threads, usize::from);
        let plan = MemoryPlan { bytes: flags.memory.unwrap_or(fair.bytes), threads };
        let address_space = AddressSpace::limited(u64::from(is_rank) * MORE_WORKERS_OF_A_RANK);
        let plan = match (address_space, flags.memory) {
            (None, _) => plan,
            (Some(space), None) => space.fit(plan),
            (Some(space), Some(bytes)) => {
                MemoryPlan { bytes, threads: threads.min(space.most_threads(bytes)) }
            }
        };
        if !flags.quiet {
            if flags.threads.is_some() && plan.threads < threads {
                output::log(format!(
                    "warning: the limit on address space leaves room for {} of the {threads} threads",
                    plan.threads
                ));
            }
            let grant = machine::slurm_grant(neighbours.on_node);
            if let Some(grant) = grant.filter(|&grant| flags.memory > Some(grant)) {
                output::log(format!(
                    "warning: --memory is {}, but SLURM grants this process {}, and may kill it \
                     when it takes more",
                    units::bytes(plan.bytes),
                    units::bytes(grant)
                ));
            }
        }
        Self { plan, address_space }
    }

    /// A search reserves its memory at the start.
    pub(crate) fn require_address_space(self) -> Result<(), Failure> {
        match self.address_space.filter(|space| self.plan.bytes > space.most_memory()) {
            None => Ok(()),
            Some(space) => Err(Failure::usage(format!(
                "--memory is {}, but the limit on address space (`ulimit -v` or `-d`) is {}, which \
                 leaves room for {}M. Give at most that, leave --memory out, or raise the limit",
                units::bytes(self.plan.bytes),
                units::bytes(space.limit),
                (space.most_memory() - ADVICE_MARGIN).max(MemoryPlan::LEAST) >> 20
            ))),
        }
    }
}

/// Stores fit themselves to the limit, so a refusal costs only time.
pub(crate) fn raise_file_limit() {
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let wanted = maximum.unwrap_or(u64::MAX).min(WANTED_FILES);
    if current.is_some_and(|current| current < wanted) {
        let _ = setrlimit(Resource::Nofile, Rlimit { current: Some(wanted), maximum });
    }
}
