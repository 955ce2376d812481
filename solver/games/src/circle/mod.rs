//! Circle: write unused numbers in a ring of cells, so that neighbours differ by 1.

mod board;
mod form;
mod order;
mod pairing;
mod proof;
mod reduction;
mod structure;

use std::ops::ControlFlow;

use perebor_game::input::InputError;
use perebor_game::{About, Family, Flag, Gain, Game, Goal, Known, Scoring, Setup, Value, Visitor};

use self::board::CircleBoard;
use self::form::{Form, Naming};
use self::order::{Order, WEIGHTS};
use self::structure::Structure;
use crate::common::labelling::Partition;

/// The game of numbers on a circle.
#[derive(Debug, Clone, Copy)]
pub struct Circle;

impl Family for Circle {
    const ABOUT: About = About {
        name: "circle",
        aliases: &[],
        rules: "N cells stand in a ring. A move writes an unused number from 1 to N in an empty \
                cell. Filled neighbours must differ by exactly 1. The player with no move loses.",
        notation: "Size: 13. Position: 3,.,.,7,8,.,.,.,. with . empty. Move: 7@4 writes 7 in the \
                   fourth cell.",
        limit: "41",
        flags: &[Flag::Misere],
    };

    fn open<V: Visitor>(setup: &Setup, visitor: V) -> Result<V::Output, InputError> {
        let board = CircleBoard::parse(setup)?;
        let order = Order::new(WEIGHTS.get()?);
        Ok(visitor
            .visit(CircleGame { cells: board.cells.len(), misere: board.misere, order }, board))
    }
}

/// Circle on structures. A structure has the same game tree as its ring, so misere play may use it
/// too.
struct CircleGame {
    cells: usize,
    misere: bool,
    order: Order,
}

impl CircleGame {
    #[inline]
    fn is_paired(&self, structure: &Structure) -> bool {
        !self.misere && pairing::exists(structure)
    }
}

impl Game for CircleGame {
    type Board = CircleBoard;
    type Position = Structure;
    type Memory = ();

    #[inline]
    fn scoring(&self) -> Scoring {
        if self.misere { Scoring::WinLoss } else { Scoring::Grundy }
    }

    fn key_space(&self) -> String {
        format!("circle/v1{}", if self.misere { "/misere" } else { "" })
    }

    /// Version 0 cut no intervals, and kept every lone number.
    fn reductions_version(&self) -> u32 {
        1
    }

    fn position(&self, board: &CircleBoard) -> Structure {
        Structure::of(&board.cells)
    }

    #[inline]
    fn children(
        &self,
        structure: &Structure,
        visit: &mut impl FnMut(Structure, Gain) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        structure.children(|child| visit(child, Gain::NONE))
    }

    #[inline]
    fn write_key(&self, structure: &Structure, key: &mut Vec<u64>) {
        Naming::new(structure).quick_form().write(key);
    }

    fn write_canonical_key(&self, structure: &Structure, key: &mut Vec<u64>) {
        Naming::new(structure).settle_canonically().0.write(key);
    }

    fn read_key(&self, key: &[u64]) -> Structure {
        Form::read(key)
    }

    #[inline]
    fn tier(&self, structure: &Structure) -> u32 {
        structure.arcs.places()
    }

    fn end_value(&self, _layout: &Structure) -> Value {
        Value::stuck(self.misere)
    }

    fn key_words(&self) -> usize {
        self.cells.div_ceil(12)
    }

    /// With at most one cell that can be filled, the number of moves left is known.
    #[inline]
    fn bounds(&self, structure: &Structure) -> Known {
        match structure.arcs.places() {
            0 => Known::exactly(Value::stuck(self.misere)),
            1 => Known::exactly(Value::stuck(!self.misere)),
            _ => Known::NOTHING,
        }
    }

    #[inline]
    fn lemma_bounds(&self, structure: &Structure) -> Known {
        if self.is_paired(structure) { Known::LOST } else { Known::NOTHING }
    }

    /// The search never asks about a paired structure, but the prover does.
    #[inline]
    fn effort(&self, structure: &Structure, _goal: Goal) -> i64 {
        if self.is_paired(structure) { i32::MIN } else { self.order.effort(structure) }.into()
    }
}
