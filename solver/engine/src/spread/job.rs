//! What the coordinator of a search asks, and what a worker answers.

use std::time::Duration;

use perebor_check::Fault;
use perebor_check::bytes::Reader;

use super::letter::{Letter, UNKNOWN_KIND, read_words};
use super::question::{Lesson, Question};

/// What came of a question.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Finding {
    Answer(bool),
    /// It has the same answer as this one.
    Same(Question),
    /// It is best asked again once this one is answered.
    First(Question),
    Moves(Moves),
}

/// The questions that the opponent faces after each move. The mover wins if they lose any.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Moves {
    /// The most promising first.
    pub(crate) open: Vec<Question>,
    /// How many moves that were more promising still have failed.
    pub(crate) refuted: usize,
    /// Whether no other move is open.
    pub(crate) is_complete: bool,
}

/// Names a node of the coordinator's tree, and the job for it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct NodeId(pub(super) u64);

pub(super) struct Job {
    pub(super) id: NodeId,
    pub(super) question: Question,
    /// In nodes for each thread.
    pub(super) budget: u64,
    /// What a node has cost so far, over all ranks.
    pub(super) node_time: Duration,
    /// Entries for what the coordinator knows of the parts.
    pub(super) notes: Vec<u64>,
    /// The last counts most.
    pub(super) lessons: Vec<Lesson>,
}

impl Job {
    /// `None` dismisses the worker.
    pub(super) fn write(job: Option<&Self>) -> Letter {
        job.map_or_else(Letter::default, |job| {
            let nanoseconds = job.node_time.as_nanos() as u64;
            let letter = job.question.write(Letter::of(job.id.0));
            let letter = letter.number(job.budget).number(nanoseconds).words(&job.notes);
            let letter = letter.number(job.lessons.len() as u64);
            job.lessons.iter().fold(letter, |letter, lesson| lesson.write(letter))
        })
    }

    pub(super) fn read(input: &mut Reader) -> Result<Option<Self>, Fault> {
        if input.rest().is_empty() {
            return Ok(None);
        }
        Ok(Some(Self {
            id: NodeId(input.number()?),
            question: Question::read(input)?,
            budget: input.number()?,
            node_time: Duration::from_nanos(input.number()?),
            notes: read_words(input)?,
            lessons: (0..input.number()?).map(|_| Lesson::read(input)).collect::<Result<_, _>>()?,
        }))
    }
}

/// The work of all the threads of a rank on one job.
#[derive(Debug, Default)]
pub(crate) struct Attempt {
    /// `None` if the job was recalled, or the run stopped.
    pub(crate) finding: Option<Finding>,
    /// Entries for what the worker knows of the parts.
    pub(crate) notes: Vec<u64>,
    pub(crate) nodes: u64,
    pub(crate) cpu_time: Duration,
}

/// A worker begins with `Ready`, makes one attempt at each job, and ends with `Left`.
pub(super) enum Report {
    Ready { threads: u64 },
    Attempt(NodeId, Attempt),
    Left,
}

impl Report {
    pub(super) fn write(&self) -> Letter {
        let (id, attempt) = match self {
            Self::Ready { threads } => return Letter::of(0).number(*threads),
            Self::Left => return Letter::of(1),
            Self::Attempt(id, attempt) => (id, attempt),
        };
        let nanoseconds = attempt.cpu_time.as_nanos() as u64;
        let letter = Letter::of(2)
            .number(id.0)
            .number(attempt.nodes)
            .number(nanoseconds)
            .words(&attempt.notes);
        match &attempt.finding {
            None => letter.number(0),
            Some(Finding::Answer(won)) => letter.number(1).number((*won).into()),
            Some(Finding::Same(question)) => question.write(letter.number(2)),
            Some(Finding::First(question)) => question.write(letter.number(3)),
            Some(Finding::Moves(Moves { open, refuted, is_complete })) => {
                let letter = letter.number(4).number(*refuted as u64).number((*is_complete).into());
                open.iter().fold(letter.number(open.len() as u64), |letter, question| {
                    question.write(letter)
                })
            }
        }
    }

    pub(super) fn read(input: &mut Reader) -> Result<Self, Fault> {
        match input.number()? {
            0 => return Ok(Self::Ready { threads: input.number()? }),
            1 => return Ok(Self::Left),
            2 => {}
            _ => return Err(UNKNOWN_KIND),
        }
        let (id, nodes) = (NodeId(input.number()?), input.number()?);
        let (cpu_time, notes) = (Duration::from_nanos(input.number()?), read_words(input)?);
        let finding = match input.number()? {
            0 => None,
            1 => Some(Finding::Answer(input.number()? == 1)),
            2 => Some(Finding::Same(Question::read(input)?)),
            3 => Some(Finding::First(Question::read(input)?)),
            4 => Some(Finding::Moves(Moves {
                refuted: input.number()? as usize,
                is_complete: input.number()? == 1,
                open: (0..input.number()?)
                    .map(|_| Question::read(input))
                    .collect::<Result<_, _>>()?,
            })),
            _ => return Err(UNKNOWN_KIND),
        };
        Ok(Self::Attempt(id, Attempt { finding, notes, nodes, cpu_time }))
    }
}
