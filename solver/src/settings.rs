//! What a solver may use.

use std::sync::Arc;
use std::time::Duration;

use perebor_engine::Control;
use perebor_engine::peers::{Alone, Peers};
use perebor_engine::session::MemoryPlan;
use perebor_engine::storage::KeySpaces;
use perebor_game::Engine;

use crate::machine;

/// How a [`Solver`](crate::Solver) works. The defaults are those of the command line, but for
/// the store: there is none.
///
/// ```
/// use perebor_solver::{Engine, Outcome, Settings, Solver, open};
///
/// let settings = Settings::default().threads(1).memory(256 << 20).engine(Engine::Retro);
/// assert_eq!(Solver::new(settings).value(&open("nim", "3+5")?)?, Outcome::Grundy(6));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Settings {
    pub(crate) plan: MemoryPlan,
    pub(crate) engine: Option<Engine>,
    pub(crate) store: Option<Arc<dyn KeySpaces>>,
    pub(crate) checkpoint_every: Duration,
    pub(crate) control: Option<Arc<Control>>,
    pub(crate) will_certify: bool,
    pub(crate) peers: Arc<dyn Peers>,
}

impl Default for Settings {
    fn default() -> Self {
        let plan = machine::fair_share(1, 1);
        Self::within(machine::AddressSpace::limited(0).map_or(plan, |space| space.fit(plan)))
    }
}

impl Settings {
    /// The defaults, but for the threads and the memory.
    #[doc(hidden)]
    pub fn within(plan: MemoryPlan) -> Self {
        Self {
            plan,
            engine: None,
            store: None,
            checkpoint_every: Duration::from_secs(30),
            control: None,
            will_certify: true,
            peers: Arc::new(Alone::default()),
        }
    }

    /// The most threads. By default, the cores that the process may use.
    pub fn threads(mut self, threads: usize) -> Self {
        self.plan.threads = threads;
        self
    }

    /// A bound in bytes on the solver, its store and a small program around them: at least
    /// 128 MiB. By default, three quarters of the machine, its cgroup or SLURM's grant, and no
    /// more than fits under `ulimit -v`. A small job touches only what it needs.
    pub fn memory(mut self, bytes: u64) -> Self {
        self.plan.bytes = bytes;
        self
    }

    /// One engine for every question, in place of the one measured fastest for each.
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine: Some(engine), ..self }
    }

    /// Where facts are kept for later runs, such as a `perebor_store::Store`. With none,
    /// retrograde analysis works in a temporary folder.
    pub fn store(self, store: impl KeySpaces + 'static) -> Self {
        Self { store: Some(Arc::new(store)), ..self }
    }

    /// About the most work that a kill may cost. By default 30 seconds.
    pub fn checkpoint_every(self, checkpoint_every: Duration) -> Self {
        Self { checkpoint_every, ..self }
    }

    /// A control that exists before the solver does.
    #[doc(hidden)]
    pub fn control(self, control: Arc<Control>) -> Self {
        Self { control: Some(control), ..self }
    }

    /// Whether a third of the memory is kept for writing certificates, and meanwhile for the
    /// tables of other key spaces. By default it is.
    pub fn will_certify(self, will_certify: bool) -> Self {
        Self { will_certify, ..self }
    }

    /// Makes the solver one rank of several. Each then calls `prepare` and `close`, and between
    /// them rank 0 asks while the others `help`.
    #[doc(hidden)]
    pub fn peers(self, peers: Arc<dyn Peers>) -> Self {
        Self { peers, ..self }
    }
}
