//! Entries whose proofs can be made again byte for byte.
//!
//! Which moves a proof takes depends on the facts at hand. Those depend on the race between
//! threads, on what earlier entries and runs have left, and on what a table of its size forgets.
//! So such an entry is solved alone: on one thread, from no facts, and in a stated memory.
//! Trimming then removes the traces of when checkpoints fell.

use std::sync::Arc;

use perebor_engine::session::MemoryPlan;
use perebor_solver::{Control, Engine, Settings, Solver, machine};

use super::row::{REBUILD, Row};
use crate::context::Context;
use crate::failure::Failure;
use crate::interrupt::Deadline;
use crate::monitor::Monitor;
use crate::recorder::Cost;

const FLAGS: &str = " --reproducible --memory ";
/// Not a share of the machine, since whoever rebuilds a proof needs as much.
const USUAL_MEBIBYTES: u64 = 1024;
const WEIGHTS_VARIABLE: &str = "PEREBOR_WEIGHTS_";

/// All that such a proof depends on, beyond the entry, the engine and the program.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Reproducible {
    mebibytes: u64,
}

impl Reproducible {
    pub(crate) fn new(context: &Context) -> Result<Self, Failure> {
        if context.ranks.peers.size() > 1 {
            return Err(Failure::usage(
                "--reproducible searches on one thread of one rank; for a task farm add --independent",
            ));
        }
        let mut variables = std::env::vars_os().map(|(name, _)| name.display().to_string());
        if let Some(name) = variables.find(|name| name.starts_with(WEIGHTS_VARIABLE)) {
            return Err(Failure::usage(format!(
                "--reproducible needs the built-in move orders; unset {name}"
            )));
        }
        let most = if context.flags.memory.is_some() { u64::MAX } else { USUAL_MEBIBYTES };
        Ok(Self { mebibytes: most.min(context.plan.bytes >> 20) })
    }

    /// Whether a row says that its `rebuild` command gives the very file that it names.
    pub(super) fn is_promised_by(row: &Row) -> bool {
        row.rebuild
            .as_deref()
            .and_then(|command| command.strip_suffix(REBUILD))
            .is_some_and(|command| Self::without_flags(command) != command)
    }

    /// What comes last in the `rebuild` command, but for [`REBUILD`].
    pub(super) fn flags(self) -> String {
        format!("{FLAGS}{}M", self.mebibytes)
    }

    /// The text without the [`flags`](Self::flags) that it may end with.
    pub(super) fn without_flags(text: &str) -> &str {
        let is_memory =
            |size: &str| size.strip_suffix('M').is_some_and(|count| count.parse::<u64>().is_ok());
        text.rsplit_once(FLAGS).filter(|(_, size)| is_memory(size)).map_or(text, |(rest, _)| rest)
    }

    /// What trims the proof when it is made must do so when it is rebuilt.
    pub(super) fn trim_limits(self, context: &Context) -> perebor_check::Limits {
        MemoryPlan { bytes: self.mebibytes << 20, ..context.plan }.check_limits(true)
    }

    /// Lends a solver that knows nothing and has no store, under a monitor.
    pub(super) fn solve_alone<T>(
        self,
        context: &Context,
        title: &str,
        engine: Engine,
        deadline: Deadline,
        work: impl FnOnce(&mut Solver) -> T,
    ) -> (T, Cost) {
        let (control, cpu_before) = (Arc::new(Control::default()), machine::cpu_time());
        let settings = Settings::within(MemoryPlan { bytes: self.mebibytes << 20, threads: 1 })
            .engine(engine)
            .checkpoint_every(context.flags.checkpoint_every)
            .control(Arc::clone(&control));
        let monitor = Monitor::start(context, title, &control, deadline, ());
        let result = work(&mut Solver::new(settings));
        monitor.stop();
        let cpu_time = machine::cpu_time().saturating_sub(cpu_before);
        (result, Cost { nodes: control.nodes(), cpu_time })
    }
}
