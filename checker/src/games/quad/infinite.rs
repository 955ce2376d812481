//! The rules of quad on the infinite grid, where only a lemma can prove anything.

use std::ops::ControlFlow;

use super::depth::POINTS_TO_FORCE_A_WIN;
use super::forcing::Plan;
use crate::bytes::Reader;
use crate::games::notation::{self, invalid};
use crate::{Fault, Rules, Scoring, Setup, Start, Statement, Verdict};

/// A win is worth this, less its length in plies.
const HORIZON: i16 = 1000;

/// Quad with tilted squares on the whole lattice.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct InfiniteQuad;

/// The moves cannot be listed, so they all lead to one stand-in.
///
/// With no move at all, a strategy step would prove any loss. So would a move from `Empty` to
/// itself, once the lemma has shown that the player to move there wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Plane {
    /// The start.
    Empty,
    /// Any later position. It is never over and has no lemma, so no proof can decide it.
    Opened,
}

impl Rules for InfiniteQuad {
    type Position = Plane;

    fn start(setup: &Setup) -> Result<(Self, Plane), Fault> {
        notation::require_game(setup, "quad")?;
        notation::allow_options(setup, &[])?;
        match &setup.start {
            Start::Size(size) if size == "inf" => Ok((Self, Plane::Empty)),
            _ => Err(invalid("the infinite grid starts empty, and its size is inf")),
        }
    }

    fn scoring(&self) -> Scoring {
        Scoring::Race
    }

    fn write(&self, plane: &Plane, out: &mut Vec<u8>) {
        out.push(u8::from(*plane == Plane::Opened));
    }

    fn read(&self, input: &mut Reader) -> Result<Plane, Fault> {
        Ok([Plane::Empty, Plane::Opened][input.below(2)?])
    }

    fn moves(
        &self,
        _plane: &Plane,
        visit: &mut impl FnMut(Plane, i16) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        visit(Plane::Opened, 0)
    }

    fn play(&self, _plane: &Plane, _input: &mut Reader) -> Result<(Plane, i16), Fault> {
        Err(Fault::NotAllowed("moves on the infinite grid have no names"))
    }

    /// The witness of `Won` is a [`Plan`], and that of `Lost` is empty.
    fn lemma(
        &self,
        statement: &Statement<Plane>,
        input: &mut Reader,
    ) -> Result<Vec<Statement<Plane>>, Fault> {
        if statement.position != Plane::Empty {
            return Err(Fault::NotAllowed("the lemma holds only for the empty grid"));
        }
        let goal = statement.goal.0;
        match statement.verdict {
            Verdict::Won => {
                let plies = Plan::read(input)?.check()?;
                if self.win_value(&Plane::Empty, plies).is_none_or(|value| value < goal) {
                    return Err(Fault::FalseWitness("a line is too slow for the goal"));
                }
            }
            Verdict::Lost => {
                if goal <= HORIZON - (2 * POINTS_TO_FORCE_A_WIN - 1) {
                    return Err(Fault::FalseWitness("only wins before ply 9 are ruled out"));
                }
            }
        }
        Ok(Vec::new())
    }

    fn win_value(&self, _plane: &Plane, plies: u16) -> Option<i16> {
        Some(HORIZON - i16::try_from(plies).ok()?).filter(|&value| value > 0)
    }
}
