//! The bytes of tasks and runs. This is the only module that knows bincode.
//!
//! A record is a map from a tag to the bincode of one field. A field that has its default value is
//! left out, and a reader passes over the tags of a run that it does not know. So a field can be
//! added under a new tag with no change of format, and without changing the key of any task.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::os::unix::ffi::{OsStrExt, OsStringExt};

use bincode::config::{self, Config};
use bincode::{Decode, Encode};
use perebor_check::{Options, Outcome, Setup, Start, Winner};

use crate::run::{Answer, Progress, Question, Run, State, Task};

/// The most that decoding may allocate, whatever the bytes claim.
const LIMIT: usize = 4 << 20;

/// The numbers are part of the format: add at the end, and never reuse one.
#[derive(Clone, Copy)]
enum Tag {
    Game = 0,
    SweepLabel = 1,
    Size = 2,
    Position = 3,
    Value = 4,
    Engine = 5,
    Misere = 6,
    Upright = 7,
    MaxTake = 8,
    Next = 9,
    Drawn = 10,
    Arguments = 11,
    Folder = 12,
    Solved = 13,
    CpuTime = 14,
    Nodes = 15,
    Attempts = 16,
    Positions = 17,
    Progress = 18,
    Space = 19,
    Outcome = 20,
    WinningMove = 21,
    NamedOptions = 22,
    Activity = 23,
}

/// The order of the variants is part of the format.
#[derive(PartialEq, Encode, Decode)]
enum StoredOutcome {
    First,
    Second,
    Draw,
    Grundy(u16),
    Margin(i16),
    WinInPlies(u16),
}

pub(crate) fn encode_task(task: &Task) -> Vec<u8> {
    let mut fields = Fields::default();
    fields.put(Tag::Game, task.game().to_owned());
    match task {
        Task::Sweep { label, .. } => fields.put(Tag::SweepLabel, Some(label.clone())),
        Task::Solve(Question { setup, value, engine }) => {
            match &setup.start {
                Start::Size(size) => fields.put(Tag::Size, size.clone()),
                Start::Position(position) => fields.put(Tag::Position, Some(position.clone())),
            }
            fields.put(Tag::Value, *value);
            fields.put(Tag::Engine, engine.clone());
            fields.put(Tag::Misere, setup.options.misere);
            fields.put(Tag::Upright, setup.options.upright);
            fields.put(Tag::MaxTake, setup.options.max_take);
            fields.put(Tag::Next, setup.options.next);
            fields.put(Tag::Drawn, setup.options.drawn.clone());
            fields.put(Tag::NamedOptions, setup.options.named.clone());
        }
    }
    encode(&fields.0)
}

/// Reads the fields that it knows: a task with others does not encode to `bytes` again.
pub(crate) fn decode_task(bytes: &[u8]) -> Option<Task> {
    let fields = Fields(decode(bytes)?);
    let game = fields.get(Tag::Game)?;
    if let Some(label) = fields.get(Tag::SweepLabel)? {
        return Some(Task::Sweep { game, label });
    }
    let start = match fields.get(Tag::Position)? {
        Some(position) => Start::Position(position),
        None => Start::Size(fields.get(Tag::Size)?),
    };
    let mut options = Options::default();
    options.misere = fields.get(Tag::Misere)?;
    options.upright = fields.get(Tag::Upright)?;
    options.max_take = fields.get(Tag::MaxTake)?;
    options.next = fields.get(Tag::Next)?;
    options.drawn = fields.get(Tag::Drawn)?;
    options.named = fields.get(Tag::NamedOptions)?;
    let (value, engine) = (fields.get(Tag::Value)?, fields.get(Tag::Engine)?);
    Some(Task::Solve(Question { setup: Setup { game, start, options }, value, engine }))
}

/// Everything but the task, which is in the key.
pub(crate) fn encode_run(run: &Run) -> Vec<u8> {
    let mut fields = Fields::default();
    let arguments = run.arguments.iter().map(|argument| argument.as_bytes().to_vec());
    fields.put(Tag::Arguments, arguments.collect::<Vec<_>>());
    fields.put(Tag::Folder, run.folder.as_os_str().as_bytes().to_vec());
    fields.put(Tag::Solved, run.state == State::Solved);
    fields.put(Tag::CpuTime, run.cpu_time);
    fields.put(Tag::Nodes, run.nodes);
    fields.put(Tag::Attempts, run.attempts);
    fields.put(Tag::Positions, run.positions);
    fields.put(Tag::Progress, (run.progress.phase.clone(), run.progress.done, run.progress.total));
    fields.put(Tag::Activity, run.activity.clone());
    fields.put(Tag::Space, run.space.clone());
    if let Some(answer) = &run.answer {
        fields.put(Tag::Outcome, Some(StoredOutcome::from(answer.outcome)));
        fields.put(Tag::WinningMove, answer.winning_move.clone());
    }
    encode(&fields.0)
}

pub(crate) fn decode_run(task: Task, bytes: &[u8]) -> Option<Run> {
    let fields = Fields(decode(bytes)?);
    let arguments: Vec<Vec<u8>> = fields.get(Tag::Arguments)?;
    let (phase, done, total) = fields.get(Tag::Progress)?;
    let outcome: Option<StoredOutcome> = fields.get(Tag::Outcome)?;
    let winning_move = fields.get(Tag::WinningMove)?;
    Some(Run {
        task,
        arguments: arguments.into_iter().map(OsString::from_vec).collect(),
        folder: OsString::from_vec(fields.get(Tag::Folder)?).into(),
        state: if fields.get(Tag::Solved)? { State::Solved } else { State::Open },
        cpu_time: fields.get(Tag::CpuTime)?,
        nodes: fields.get(Tag::Nodes)?,
        attempts: fields.get(Tag::Attempts)?,
        positions: fields.get(Tag::Positions)?,
        progress: Progress { phase, done, total },
        activity: fields.get(Tag::Activity)?,
        space: fields.get(Tag::Space)?,
        answer: outcome.map(|outcome| Answer { outcome: outcome.into(), winning_move }),
    })
}

#[derive(Default)]
struct Fields(BTreeMap<u16, Vec<u8>>);

impl Fields {
    fn put<T: Encode + Default + PartialEq>(&mut self, tag: Tag, value: T) {
        if value != T::default() {
            self.0.insert(tag as u16, encode(&value));
        }
    }

    /// `None` if the field is there and unreadable.
    fn get<T: Decode<()> + Default>(&self, tag: Tag) -> Option<T> {
        self.0.get(&(tag as u16)).map_or_else(|| Some(T::default()), |bytes| decode(bytes))
    }
}

fn format() -> impl Config {
    config::standard().with_limit::<LIMIT>()
}

fn encode(value: &impl Encode) -> Vec<u8> {
    bincode::encode_to_vec(value, format()).expect("plain data can always be written to memory")
}

fn decode<T: Decode<()>>(bytes: &[u8]) -> Option<T> {
    let (value, used) = bincode::decode_from_slice(bytes, format()).ok()?;
    (used == bytes.len()).then_some(value)
}

impl From<Outcome> for StoredOutcome {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Winner(Winner::First) => Self::First,
            Outcome::Winner(Winner::Second) => Self::Second,
            Outcome::Winner(Winner::Draw) => Self::Draw,
            Outcome::Grundy(value) => Self::Grundy(value),
            Outcome::Margin(margin) => Self::Margin(margin),
            Outcome::WinInPlies(plies) => Self::WinInPlies(plies),
        }
    }
}

impl From<StoredOutcome> for Outcome {
    fn from(outcome: StoredOutcome) -> Self {
        match outcome {
            StoredOutcome::First => Self::Winner(Winner::First),
            StoredOutcome::Second => Self::Winner(Winner::Second),
            StoredOutcome::Draw => Self::Winner(Winner::Draw),
            StoredOutcome::Grundy(value) => Self::Grundy(value),
            StoredOutcome::Margin(margin) => Self::Margin(margin),
            StoredOutcome::WinInPlies(plies) => Self::WinInPlies(plies),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sweep() -> Task {
        Task::Sweep { game: "nim".into(), label: "1..3".into() }
    }

    #[test]
    fn the_key_of_a_task_is_as_documented() {
        assert_eq!(encode_task(&sweep()), b"\x02\x00\x04\x03nim\x01\x06\x01\x041..3");
    }

    #[test]
    fn fields_from_a_later_version_are_passed_over() {
        let run = Run { nodes: 7, ..Run::new(sweep()) };
        let mut fields = Fields(decode(&encode_run(&run)).unwrap());
        fields.0.insert(999, vec![1, 2, 3]);
        assert_eq!(decode_run(sweep(), &encode(&fields.0)), Some(run));
    }

    #[test]
    fn huge_lengths_and_trailing_bytes_are_refused() {
        assert_eq!(decode_run(sweep(), b"\x01\x0b\xfd\xff\xff\xff\xff\xff\xff\xff\x0f"), None);
        assert_eq!(decode_task(&[encode_task(&sweep()), vec![0]].concat()), None);
    }
}
