//! The rules of snake: each player steps their head to a free cell beside it, which stays painted.
//!
//! `docs/lemmas/snake.md` gives the encodings and the proofs.

mod bound;
mod degrees;

use std::ops::ControlFlow;

pub use self::bound::{colour_bound, degree_bound, path_bound};
use super::bits::BitReader;
use super::board::{Board, Cell, Direction, SIDE};
use super::ending::Ending;
use super::frame::all_cells;
use super::notation::{self, Grid, invalid};
use super::symmetry::Symmetry;
use crate::bytes::{Reader, write_number};
use crate::{Fault, Goal, Rules, Scoring, Setup, Start, Statement, Verdict, spend};

/// A witness of a pairing begins with this number, and that of a safe path with a smaller one.
pub const PAIRING: usize = SIDE * SIDE;
/// The work of the degree bound, for each free cell.
const DEGREE_WORK: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Snake {
    ending: Ending,
}

/// The heads are on two different cells, neither of them free. The edge of the board is not
/// recorded, since it stops a head just as paint does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    pub free: Board,
    /// The head of the player to move.
    pub mover: Cell,
    pub other: Cell,
}

impl Position {
    /// What `same` gives: only the cells that a head can reach, turned and moved to the top left.
    pub fn image(&self, symmetry: Symmetry) -> Self {
        let live = (Board::only(self.mover) | Board::only(self.other)).flooded(self.free);
        live.frame().map_or(*self, |frame| Self {
            free: (live & self.free).image(symmetry, frame),
            mover: self.mover.image(symmetry, frame),
            other: self.other.image(symmetry, frame),
        })
    }

    fn from_grid(grid: &Grid) -> Result<Self, Fault> {
        let cells = |mark| grid.cells(mark).map(|(row, column)| Cell::new(row, column));
        let head = |mark| match cells(mark).collect::<Vec<_>>()[..] {
            [cell] => Ok(cell),
            _ => Err(invalid("a snake position has one A and one B")),
        };
        Ok(Self { free: cells(b'.').collect(), mover: head(b'A')?, other: head(b'B')? })
    }

    fn opening(height: usize, width: usize) -> Result<Self, Fault> {
        let (mover, other) = (Cell::new(height - 1, 0), Cell::new(0, width - 1));
        if mover == other {
            return Err(invalid("one cell has no room for two heads"));
        }
        let all = Board::of(all_cells(height, width));
        Ok(Self { free: all - Board::only(mover) - Board::only(other), mover, other })
    }

    /// Checks that the winner named by the verdict can follow the path in `input` whatever the
    /// loser does, and that the loser runs out of moves first.
    fn check_safe_path(
        &self,
        verdict: Verdict,
        length: usize,
        input: &mut Reader,
    ) -> Result<(), Fault> {
        let winner_starts = verdict == Verdict::Won;
        let (mut head, loser) =
            if winner_starts { (self.mover, self.other) } else { (self.other, self.mover) };
        let mut steps = BitReader::new(input);
        let mut free = self.free;
        // Every cell that the loser may have painted so far.
        let mut flood = Board::only(loser);
        for taken in 0..length {
            if taken > 0 || !winner_starts {
                flood = flood.grown(free);
            }
            head = head.step(Direction::read(&mut steps)?);
            if !free.contains(head) {
                return Err(Fault::FalseWitness("the path leaves the free cells"));
            }
            if flood.contains(head) {
                return Err(Fault::FalseWitness("the opponent can reach the path in time"));
            }
            free = free - Board::only(head);
        }
        steps.finish()?;
        let outlasts = |most: usize| length >= most + usize::from(winner_starts);
        if outlasts(colour_bound(loser, free)) || outlasts(path_bound(loser, free)) {
            return Ok(());
        }
        spend(DEGREE_WORK * free.len())?;
        if outlasts(degree_bound(loser, free)) {
            Ok(())
        } else {
            Err(Fault::FalseWitness("the path is too short"))
        }
    }

    /// Checks that the other player can answer every move with its image.
    fn check_pairing(&self, verdict: Verdict, symmetry: Symmetry) -> Result<(), Fault> {
        if verdict != Verdict::Lost {
            return Err(Fault::NotAllowed("a pairing proves only a loss"));
        }
        let Self { free, mover, other } = self.image(Symmetry::IDENTITY);
        // No quarter turn swaps two cells, so this leaves only involutions.
        if self.image(symmetry) != (Self { free, mover: other, other: mover }) {
            return Err(Fault::FalseWitness("the symmetry does not just swap the heads"));
        }
        let frame = (free | Board::only(mover) | Board::only(other)).frame();
        if frame.is_some_and(|frame| free.cells().any(|cell| cell.image(symmetry, frame) == cell)) {
            return Err(Fault::FalseWitness("a free cell is its own image"));
        }
        Ok(())
    }
}

/// Appends the witness of the pairing lemma: the symmetry that swaps the heads.
pub fn write_pairing(symmetry: Symmetry, out: &mut Vec<u8>) {
    write_number(out, PAIRING as u64);
    out.push(symmetry.byte());
}

/// Appends the witness of the safe-path lemma: the winner's steps from their head.
pub fn write_safe_path(steps: &[Direction], out: &mut Vec<u8>) {
    write_number(out, steps.len() as u64);
    Direction::write_all(steps, out);
}

impl Rules for Snake {
    type Position = Position;

    fn start(setup: &Setup) -> Result<(Self, Position), Fault> {
        notation::require_game(setup, "snake")?;
        let rules = Self { ending: Ending::of(setup)? };
        let position = match &setup.start {
            Start::Size(text) => {
                let (height, width) = notation::size(text, SIDE, SIDE)?;
                Position::opening(height, width)?
            }
            Start::Position(text) => Position::from_grid(&Grid::parse(text, ".#AB", SIDE, SIDE)?)?,
        };
        Ok((rules, position))
    }

    #[inline]
    fn scoring(&self) -> Scoring {
        Scoring::WinLoss
    }

    fn write(&self, position: &Position, out: &mut Vec<u8>) {
        out.extend([position.mover.byte(), position.other.byte()]);
        position.free.write(out);
    }

    fn read(&self, input: &mut Reader) -> Result<Position, Fault> {
        let (mover, other, free) = (Cell::read(input)?, Cell::read(input)?, Board::read(input)?);
        if mover == other || free.contains(mover) || free.contains(other) {
            return Err(Fault::Malformed("each head needs a painted cell of its own"));
        }
        Ok(Position { free, mover, other })
    }

    #[inline]
    fn moves(
        &self,
        position: &Position,
        visit: &mut impl FnMut(Position, i16) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for direction in Direction::ALL {
            let head = position.mover.step(direction);
            if position.free.contains(head) {
                let free = position.free - Board::only(head);
                visit(Position { free, mover: position.other, other: head }, 0)?;
            }
        }
        ControlFlow::Continue(())
    }

    #[inline]
    fn end_value(&self, _position: &Position) -> i16 {
        self.ending.end_value()
    }

    fn same(&self, position: &Position, input: &mut Reader) -> Result<Position, Fault> {
        Ok(position.image(Symmetry::read(input)?))
    }

    fn lemma(
        &self,
        statement: &Statement<Position>,
        input: &mut Reader,
    ) -> Result<Vec<Statement<Position>>, Fault> {
        if self.ending == Ending::Misere || statement.goal != Goal(0) {
            return Err(Fault::NotAllowed("the lemmas only name the winner of normal play"));
        }
        let Statement { position, verdict, .. } = statement;
        match input.below(PAIRING + 1)? {
            PAIRING => position.check_pairing(*verdict, Symmetry::read(input)?)?,
            length => position.check_safe_path(*verdict, length, input)?,
        }
        Ok(Vec::new())
    }
}
