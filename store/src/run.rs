//! What a store remembers of each run.

use std::ffi::OsString;
use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use perebor_check::{Outcome, Setup};

use crate::record;

/// A short name for a task, the same in every store. Records are found by the task itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RunId(pub(crate) u64);

impl fmt::Display for RunId {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:016x}", self.0)
    }
}

/// What is asked of one position.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Question {
    pub setup: Setup,
    /// Whether the value is asked for, and not just the winner.
    pub value: bool,
    pub engine: String,
}

/// What a run is for. The same task is the same run.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Task {
    Solve(Question),
    /// A sweep over sizes. The label tells it from others: its range, options and output folder.
    Sweep {
        game: String,
        label: String,
    },
}

impl Task {
    pub fn id(&self) -> RunId {
        // FNV-1a, since the name must not change with the version of a library.
        let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        RunId(record::encode_task(self).iter().fold(0xcbf2_9ce4_8422_2325, mix))
    }

    pub fn game(&self) -> &str {
        match self {
            Self::Solve(question) => &question.setup.game,
            Self::Sweep { game, .. } => game,
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum State {
    #[default]
    Open,
    Solved,
}

/// How far a run had got at its last checkpoint.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Progress {
    pub phase: String,
    pub done: u64,
    pub total: u64,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Answer {
    pub outcome: Outcome,
    pub winning_move: Option<String>,
}

/// A task, how to go on with it, and what it has cost over all attempts.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Run {
    pub task: Task,
    /// The command line that resumes the run, when given in `folder`.
    pub arguments: Vec<OsString>,
    pub folder: PathBuf,
    pub state: State,
    pub cpu_time: Duration,
    pub nodes: u64,
    pub attempts: u32,
    pub positions: u64,
    pub progress: Progress,
    /// Where its search was then, as the JSON that `perebor status` shows. Empty if it had none.
    pub activity: String,
    /// The key space of its facts; empty for a sweep.
    pub space: String,
    pub answer: Option<Answer>,
}

impl Run {
    /// An open run on which nothing has been spent.
    pub fn new(task: Task) -> Self {
        Self {
            task,
            arguments: Vec::new(),
            folder: PathBuf::new(),
            state: State::Open,
            cpu_time: Duration::ZERO,
            nodes: 0,
            attempts: 0,
            positions: 0,
            progress: Progress::default(),
            activity: String::new(),
            space: String::new(),
            answer: None,
        }
    }

    pub fn id(&self) -> RunId {
        self.task.id()
    }

    /// The position on which the two runs cannot both be right, if there is one.
    pub(crate) fn contradiction(&self, other: &Self) -> Option<&Setup> {
        let (Task::Solve(ours), Task::Solve(theirs)) = (&self.task, &other.task) else {
            return None;
        };
        let (one, another) = (self.answer.as_ref()?.outcome, other.answer.as_ref()?.outcome);
        let same_kind = std::mem::discriminant(&one) == std::mem::discriminant(&another);
        let differ = one.winner() != another.winner() || (same_kind && one != another);
        (differ && ours.setup == theirs.setup).then_some(&ours.setup)
    }
}
