//! What a chunk holds.

use crate::bytes::{Reader, write_block, write_signed};
use crate::{Fault, Goal, Rules, Statement, Verdict};

/// The first byte of a step. What follows it is given in brackets.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub enum Step {
    /// Won, by a move that ends the game.
    Finish = 0,
    /// There is no move, and the end value decides.
    End = 1,
    /// An earlier entry proves the same statement.
    Cite = 2,
    /// Won, since one move leaves a loss. (The move, a step.)
    Move = 3,
    /// Lost, since every move leaves a win. (A step for each move, then for each smaller heap.)
    Strategy = 4,
    /// The position is a sum. (One part's index, a value and a step for each other, its own step.)
    Sum = 5,
    /// Another position has the same value. (The witness, a step.)
    Same = 6,
    /// A statement about the same position implies this one. (Its goal, a step.)
    OtherGoal = 7,
    /// The game's bounds on the value decide.
    Bound = 8,
    /// A step of the game's own. (Its bytes, a step for each statement that it leaves.)
    Lemma = 9,
    /// A sum in which equal parts cancel. (A count, that many pairs of parts, the rest as `Sum`.)
    Pairs = 10,
}

impl Step {
    #[inline]
    pub fn read(input: &mut Reader) -> Result<Self, Fault> {
        use Step::*;
        const ALL: [Step; 11] =
            [Finish, End, Cite, Move, Strategy, Sum, Same, OtherGoal, Bound, Lemma, Pairs];
        ALL.get(usize::from(input.byte()?)).copied().ok_or(Fault::Malformed("an unknown step"))
    }
}

/// A statement and the step that proves it, both still as bytes.
#[derive(Debug, Clone, Copy)]
pub struct Entry<'a> {
    pub statement: &'a [u8],
    pub step: &'a [u8],
}

impl<'a> Entry<'a> {
    #[inline]
    pub fn read(input: &mut Reader<'a>) -> Result<Self, Fault> {
        Ok(Self { statement: input.block()?, step: input.block()? })
    }

    #[inline]
    pub fn write(&self, out: &mut Vec<u8>) {
        write_block(out, self.statement);
        write_block(out, self.step);
    }
}

/// Appends a statement. Two statements are the same exactly when these bytes are.
#[inline]
pub fn write_statement<R: Rules>(rules: &R, statement: &Statement<R::Position>, out: &mut Vec<u8>) {
    rules.write(&statement.position, out);
    write_signed(out, statement.goal.0);
    out.push(u8::from(statement.verdict == Verdict::Won));
}

/// The statement that is made of all of `bytes`.
pub fn read_statement<R: Rules>(rules: &R, bytes: &[u8]) -> Result<Statement<R::Position>, Fault> {
    let input = &mut Reader::new(bytes);
    let position = rules.read(input)?;
    let goal = Goal(input.signed()?);
    let verdict = match input.byte()? {
        0 => Verdict::Lost,
        1 => Verdict::Won,
        _ => return Err(Fault::Malformed("an unknown verdict")),
    };
    input.finish()?;
    Ok(Statement { position, goal, verdict })
}
