//! From what a person typed to a position.

use std::io::Read;
use std::path::Path;

use perebor_solver::{Catalog, Position, Setup, Start, input};

use crate::args::Subject;
use crate::failure::Failure;

/// No position comes near this; a larger file was named by mistake.
const MOST_POSITION_BYTES: u64 = 1 << 20;

pub(crate) fn open(games: Catalog, subject: &Subject) -> Result<Position, Failure> {
    let (entry, options) = (games.find(&subject.game)?, subject.rules.options()?);
    let start = match (&subject.position, &subject.position_file) {
        (Some(text), _) => Start::Position(text.clone()),
        (None, Some(path)) => Start::Position(read_position(path)?),
        (None, None) => Start::Size(subject.size.join(" ")),
    };
    let setup = Setup { game: entry.about.name.to_owned(), start, options };
    entry.position(&setup).map_err(|error| match &subject.position_file {
        Some(path) => Failure::usage(format!("{}: {error}", path.display())),
        None => error.into(),
    })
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
