//! Snake as the engines search it.

use std::ops::ControlFlow;

use perebor_game::{Engine, Gain, Game, Goal, Guide, Halt, Known, Reply, Scoring, Steering, Value};

use super::board::{Place, SnakeBoard};
use super::position::Position;
use super::safe_path::{self, Step, ranked_moves};
use super::{lookahead, pairing};
use crate::common::cells::{Cell, Cells};

#[derive(Debug)]
pub(super) struct SnakeGame {
    pub(super) misere: bool,
    key_words: usize,
}

impl SnakeGame {
    pub(super) fn new(board: &SnakeBoard) -> Self {
        let key_bits = Position::KEY_HEADER_BITS as usize + board.size.area();
        Self { misere: board.misere, key_words: key_bits.div_ceil(64) }
    }

    #[inline]
    fn is_paired(&self, position: &Position) -> bool {
        !self.misere && pairing::find(position).is_some()
    }
}

#[inline]
fn after(position: &Position, step: &Step) -> Position {
    let Position { free, mover, other } = step.taken(position);
    Position::orient(free, mover, other).0
}

impl Game for SnakeGame {
    type Board = SnakeBoard;
    type Position = Position;
    type Memory = ();

    #[inline]
    fn scoring(&self) -> Scoring {
        Scoring::WinLoss
    }

    fn key_space(&self) -> String {
        format!("snake/v1/{}", if self.misere { "misere" } else { "normal" })
    }

    fn position(&self, board: &SnakeBoard) -> Position {
        let cell = |(row, column): Place| Cell::new(row, column);
        let free = board.free_places().map(cell).collect();
        Position::reduce(free, cell(board.mover), cell(board.other)).0
    }

    fn children(
        &self,
        position: &Position,
        visit: &mut impl FnMut(Position, Gain) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        position.steps().try_for_each(|cell| {
            let free = position.free - Cells::only(cell);
            visit(Position::reduce(free, position.other, cell).0, Gain::NONE)
        })
    }

    #[inline]
    fn write_key(&self, position: &Position, key: &mut Vec<u64>) {
        position.write_key(key);
    }

    fn read_key(&self, key: &[u64]) -> Position {
        Position::read_key(key)
    }

    #[inline]
    fn tier(&self, position: &Position) -> u32 {
        position.free.count() as u32
    }

    #[inline]
    fn end_value(&self, _position: &Position) -> Value {
        Value::stuck(self.misere)
    }

    fn key_words(&self) -> usize {
        self.key_words
    }

    #[inline]
    fn bounds(&self, position: &Position) -> Known {
        match position.steps().next() {
            Some(_) => Known::NOTHING,
            None => Known::exactly(self.end_value(position)),
        }
    }

    #[inline]
    fn lemma_bounds(&self, position: &Position) -> Known {
        if self.is_paired(position) { Known::LOST } else { Known::NOTHING }
    }

    /// The less room the opponent has the better, and under misere play the reverse.
    fn effort(&self, position: &Position, _goal: Goal) -> i64 {
        if self.is_paired(position) {
            return i32::MIN.into();
        }
        let Position { free, mover, other } = *position;
        let score = Step::to(other, mover, Cells::only(mover), free).score;
        (if self.misere { score } else { -score }).into()
    }

    /// One bad move deep in a line can hold a depth-first search for minutes.
    fn best_engine(&self, _position: &Position, _exact_value: bool) -> Engine {
        if self.misere { Engine::Dfs } else { Engine::Pns }
    }

    fn steer(
        &self,
        position: &Position,
        _goal: Goal,
        guide: &mut impl Guide<Self>,
    ) -> Result<Steering, Halt> {
        if self.misere {
            return Ok(Steering::Declined);
        }
        let mut moves = ranked_moves(position);
        if moves.iter().any(|step| self.is_paired(&step.taken(position)))
            || safe_path::find(position, &moves).is_some()
        {
            return Ok(Steering::Won);
        }
        lookahead::rerank(position, &mut moves);
        for step in &moves {
            if guide.try_child(&after(position, step), Gain::NONE)? == Reply::Wins {
                return Ok(Steering::Won);
            }
        }
        Ok(Steering::Lost)
    }
}
