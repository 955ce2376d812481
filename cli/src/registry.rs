//! From what a person typed to a game and a position.

use std::io::Read;
use std::path::Path;

use perebor_solver::puzzle::{Entry, Puzzle};
use perebor_solver::{Setup, Start, input};

use crate::args::Subject;
use crate::failure::Failure;

/// No position comes near this; a larger file was named by mistake.
const MOST_POSITION_BYTES: u64 = 1 << 20;
/// How alike a name and a typo must be for a suggestion, from 0 to 1.
const SUGGESTION_LIKENESS: f64 = 0.75;

#[derive(Clone, Copy)]
pub(crate) struct Registry<'a>(pub(crate) &'a [Entry]);

impl<'a> Registry<'a> {
    pub(crate) fn find(self, typed: &str) -> Result<&'a Entry, Failure> {
        let name = typed.trim().to_lowercase();
        let spellings = |entry: &'a Entry| {
            std::iter::once(entry.about.name).chain(entry.about.aliases.iter().copied())
        };
        if let Some(entry) =
            self.0.iter().find(|&entry| spellings(entry).any(|spelling| spelling == name))
        {
            return Ok(entry);
        }
        let likeness = |entry: &'a Entry| {
            spellings(entry)
                .map(|spelling| strsim::jaro_winkler(spelling, &name))
                .fold(0.0, f64::max)
        };
        let nearest = self.0.iter().max_by(|one, other| likeness(one).total_cmp(&likeness(other)));
        Err(Failure::usage(match nearest.filter(|&entry| likeness(entry) >= SUGGESTION_LIKENESS) {
            Some(entry) => {
                format!("there is no game {typed:?}; did you mean {}?", entry.about.name)
            }
            None => {
                let names: Vec<_> = self.0.iter().map(|entry| entry.about.name).collect();
                format!("there is no game {typed:?}; the games are {}", names.join(", "))
            }
        }))
    }

    /// The same for a command that lists moves.
    pub(crate) fn open_finite(self, subject: &Subject) -> Result<Box<dyn Puzzle>, Failure> {
        let puzzle = Some(self.open(subject)?).filter(|puzzle| puzzle.is_finite());
        puzzle.ok_or_else(|| {
            Failure::usage("an infinite board has too many moves; `solve` prints its strategy")
        })
    }

    pub(crate) fn open(self, subject: &Subject) -> Result<Box<dyn Puzzle>, Failure> {
        let entry = self.find(&subject.game)?;
        let start = match (&subject.position, &subject.position_file) {
            (Some(text), _) => Start::Position(text.clone()),
            (None, Some(path)) => Start::Position(read_position(path)?),
            (None, None) => Start::Size(subject.size.join(" ")),
        };
        let setup =
            Setup { game: entry.about.name.to_owned(), start, options: subject.rules.options() };
        entry.open(&setup).map_err(|error| match &subject.position_file {
            Some(path) => Failure::usage(format!("{}: {error}", path.display())),
            None => error.into(),
        })
    }
}

fn read_position(path: &Path) -> Result<String, Failure> {
    let refuse = |cause: &dyn std::fmt::Display| {
        Failure::usage(format!("cannot read {}: {cause}", path.display()))
    };
    let source: Box<dyn Read> = match path.to_str() {
        Some("-") => Box::new(std::io::stdin()),
        _ => Box::new(std::fs::File::open(path).map_err(|error| refuse(&error))?),
    };
    let mut bytes = Vec::new();
    source.take(MOST_POSITION_BYTES + 1).read_to_end(&mut bytes).map_err(|error| refuse(&error))?;
    if bytes.len() as u64 > MOST_POSITION_BYTES {
        return Err(refuse(&"it is over 1 MiB, far more than any position"));
    }
    input::decode(&bytes).map_err(|error| refuse(&error))
}
