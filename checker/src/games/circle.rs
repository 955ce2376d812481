//! The rules of circle: a move writes an unused number in an empty cell of a ring, and filled
//! neighbours must differ by exactly 1.
//!
//! `docs/lemmas/circle.md` gives the encodings and the proofs.

mod pairing;
mod structure;
mod trimming;

use std::ops::ControlFlow;

pub use self::structure::{Joint, Placement, Segment, Structure};
pub use self::trimming::{MOST_CUT_NUMBERS, TRIM};
use super::ending::Ending;
use super::notation::{self, invalid};
use crate::bytes::Reader;
use crate::{Fault, Goal, Rules, Scoring, Setup, Start, Statement, Verdict, spend};

/// The most cells in a ring.
pub const CELLS: usize = 41;

/// Added to the size of an unwritten ring, to tell it from the first byte of a structure.
const UNWRITTEN: u8 = 128;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Circle {
    ending: Ending,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Position {
    /// A ring of this many cells, from 1 to [`CELLS`], all of them empty.
    Unwritten(u8),
    Written(Structure),
}

impl Position {
    /// The position with these numbers round the ring, 0 for an empty cell. They must be legal.
    fn of(cells: &[u8]) -> Self {
        Structure::of(cells).map_or(Self::Unwritten(cells.len() as u8), Self::Written)
    }

    fn parse(text: &str) -> Result<Self, Fault> {
        let size = text.split(',').count();
        if size > CELLS {
            return Err(invalid(format!("the ring has more than {CELLS} cells")));
        }
        let mut cells = Vec::new();
        for cell in text.split(',') {
            let number = if cell == "." { 0 } else { notation::number(cell, 1..=size)? as u8 };
            if number != 0 && cells.contains(&number) {
                return Err(invalid(format!("{number} is written twice")));
            }
            cells.push(number);
        }
        for (&one, &other) in cells.iter().zip(cells.iter().cycle().skip(1)) {
            if one != 0 && other != 0 && one.abs_diff(other) > 1 {
                return Err(invalid(format!("{one} and {other} cannot be neighbours")));
            }
        }
        Ok(Self::of(&cells))
    }
}

impl Rules for Circle {
    type Position = Position;

    fn start(setup: &Setup) -> Result<(Self, Position), Fault> {
        notation::require_game(setup, "circle")?;
        let rules = Self { ending: Ending::of(setup)? };
        let position = match &setup.start {
            Start::Size(text) => Position::Unwritten(notation::number(text, 1..=CELLS)? as u8),
            Start::Position(text) => Position::parse(text)?,
        };
        Ok((rules, position))
    }

    #[inline]
    fn scoring(&self) -> Scoring {
        self.ending.impartial_scoring()
    }

    fn write(&self, position: &Position, out: &mut Vec<u8>) {
        match position {
            Position::Unwritten(size) => out.push(UNWRITTEN + size),
            Position::Written(structure) => structure.write(out),
        }
    }

    fn read(&self, input: &mut Reader) -> Result<Position, Fault> {
        if input.rest().first().is_none_or(|&first| first < UNWRITTEN) {
            return Structure::read(input).map(Position::Written);
        }
        match input.byte()? - UNWRITTEN {
            size if (1..=CELLS).contains(&size.into()) => Ok(Position::Unwritten(size)),
            _ => Err(Fault::Malformed("the size of the ring is out of range")),
        }
    }

    #[inline]
    fn moves(
        &self,
        position: &Position,
        visit: &mut impl FnMut(Position, i16) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        match position {
            // Every cell gives the same structure, so the first stands for all.
            Position::Unwritten(size) => (1..=*size).try_for_each(|number| {
                let mut cells = [0; CELLS];
                cells[0] = number;
                visit(Position::of(&cells[..usize::from(*size)]), 0)
            }),
            Position::Written(structure) => {
                structure.each_move(|chosen| visit(Position::Written(structure.after(chosen)), 0))
            }
        }
    }

    #[inline]
    fn end_value(&self, _position: &Position) -> i16 {
        self.ending.end_value()
    }

    /// An index into `moves`, as by default, but the children before it are not built.
    fn play(&self, position: &Position, input: &mut Reader) -> Result<(Position, i16), Fault> {
        let index = input.number()?;
        let mut indexes = 0..;
        let mut child = None;
        let mut keep_chosen = |build: &dyn Fn() -> Position| {
            if indexes.next() != Some(index) {
                return ControlFlow::Continue(());
            }
            child = Some((build(), 0));
            ControlFlow::Break(())
        };
        let _ = match position {
            Position::Unwritten(_) => self.moves(position, &mut |next, _| keep_chosen(&|| next)),
            Position::Written(structure) => structure
                .each_move(|chosen| keep_chosen(&|| Position::Written(structure.after(chosen)))),
        };
        spend(indexes.start as usize)?;
        child.ok_or(Fault::IllegalMove)
    }

    #[inline]
    fn is_over(&self, position: &Position) -> Result<bool, Fault> {
        Ok(match position {
            Position::Unwritten(_) => false,
            Position::Written(structure) => {
                structure.each_move(|_| ControlFlow::Break(())).is_continue()
            }
        })
    }

    fn same(&self, position: &Position, input: &mut Reader) -> Result<Position, Fault> {
        match position {
            Position::Unwritten(_) => Ok(*position),
            // The witness of an empty structure has no byte, so the next belongs to another step.
            Position::Written(structure)
                if !structure.arcs().is_empty() && input.rest().first() == Some(&TRIM) =>
            {
                input.byte()?;
                structure.trimmed().relabelled(input).map(Position::Written)
            }
            Position::Written(structure) => structure.relabelled(input).map(Position::Written),
        }
    }

    fn lemma(
        &self,
        statement: &Statement<Position>,
        input: &mut Reader,
    ) -> Result<Vec<Statement<Position>>, Fault> {
        let Statement { position, goal, verdict } = statement;
        if self.ending == Ending::Misere || (*goal, *verdict) != (Goal(0), Verdict::Lost) {
            return Err(Fault::NotAllowed("a pairing proves only a loss in normal play"));
        }
        match position {
            Position::Unwritten(size) if size % 2 == 0 => {}
            Position::Unwritten(_) => return Err(Fault::FalseWitness("the ring is odd")),
            Position::Written(structure) => pairing::check(&structure.trimmed(), input)?,
        }
        Ok(Vec::new())
    }
}
