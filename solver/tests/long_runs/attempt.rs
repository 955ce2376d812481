//! One run of a question, with a table of any size.

use std::sync::Arc;
use std::time::Duration;

use perebor_solver::facts::Ending;
use perebor_solver::peers::Alone;
use perebor_solver::puzzle::{Plan, Session};
use perebor_solver::storage::Storage;
use perebor_solver::{Catalog, Control, Engine, Outcome, Resources, SolveError};

#[derive(Debug, Clone, Copy)]
pub struct Case {
    /// As for `setup_of`. With the word `value`, the exact value is asked for.
    pub question: &'static str,
    pub engine: Engine,
    pub threads: usize,
    memory: u64,
}

pub struct Attempt {
    /// `None` if it was stopped.
    pub outcome: Option<Outcome>,
    pub nodes: u64,
}

impl Case {
    pub fn new(question: &'static str, engine: Engine) -> Self {
        Self { question, engine, threads: 1, memory: 1 << 30 }
    }

    /// A memory of a few megabytes leaves the table its least share, which is a sixteenth.
    pub fn with_table(self, bytes: u64) -> Self {
        assert!(bytes <= 200_000);
        Self { memory: 16 * bytes, ..self }
    }

    pub fn whole(self) -> Attempt {
        self.attempt(None, u64::MAX)
    }

    pub fn attempt(self, storage: Option<&Arc<dyn Storage>>, stop_at: u64) -> Attempt {
        let Self { question, engine, threads, memory } = self;
        let setup = crate::setup_of(question);
        let puzzle = Catalog::BUILT_IN.find(&setup.game).unwrap().open(&setup).unwrap();
        let (control, peers) = (Arc::new(Control::default()), Alone::default());
        control.stop_at(stop_at);
        let plan = Plan {
            engine,
            resources: Resources { threads, memory, checkpoint_every: Duration::from_secs(3600) },
            storage,
            peers: &peers,
            control: Arc::clone(&control),
            will_certify: false,
        };
        let mut session = Session::open(&*puzzle, plan).unwrap();
        let outcome = match session.solve(&puzzle.board(), question.contains("value")) {
            Err(SolveError::Stopped) => None,
            solution => Some(solution.unwrap().outcome),
        };
        session.close(if outcome.is_some() { Ending::Done } else { Ending::Stopped }).unwrap();
        Attempt { outcome, nodes: control.nodes() }
    }
}
