//! The three games as the engines search them.

use std::ops::ControlFlow;

use super::board::FieldBoard;
use super::cells::Cells;
use super::field::Field;
use super::position::{Position, with_cells};
use super::{Shapes, keys, order, subsets};
use crate::{Gain, Game, Goal, Scoring, Subsets, Value};

/// Smaller twins are quicker to look up than to notice.
const SMALLEST_TWIN: u32 = 10;

pub(super) struct BlockGame {
    pub(super) shapes: Shapes,
    pub(super) misere: bool,
}

impl BlockGame {
    pub(super) fn new(shapes: Shapes, misere: bool) -> Self {
        Self { shapes, misere }
    }

    #[inline]
    pub(super) fn reduced(&self, cells: impl Cells) -> Position {
        cells.live(self.shapes).into()
    }

    #[inline]
    fn split_cells<C: Cells>(&self, cells: C, visit: &mut impl FnMut(Position)) -> Option<Value> {
        let mut rest = cells;
        while !rest.is_empty() {
            let piece = rest.first_piece();
            if piece == cells {
                return None;
            }
            rest = rest ^ piece;
            match find_twin(piece, rest) {
                Some(twin) => rest = rest ^ twin,
                None => visit(piece.into()),
            }
        }
        Some(Value(0))
    }
}

/// A piece among the rest that has the same shape. The two cancel.
#[inline]
fn find_twin<C: Cells>(piece: C, rest: C) -> Option<C> {
    let count = piece.count();
    if count < SMALLEST_TWIN || rest.count() < count {
        return None;
    }
    rest.pieces().find(|other| other.count() == count && other.canonical().0 == piece.canonical().0)
}

impl Game for BlockGame {
    type Board = FieldBoard;
    type Position = Position;
    type Memory = ();

    #[inline]
    fn scoring(&self) -> Scoring {
        if self.misere { Scoring::WinLoss } else { Scoring::Grundy }
    }

    fn key_space(&self) -> String {
        format!("{}/v1/{}", self.shapes.name(), if self.misere { "misere" } else { "normal" })
    }

    fn position(&self, board: &FieldBoard) -> Position {
        self.reduced(Field(board.free))
    }

    #[inline]
    fn children(
        &self,
        position: &Position,
        visit: &mut impl FnMut(Position, Gain) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        with_cells!(position, |cells| {
            cells.blocks(self.shapes, |block| visit(self.reduced(cells ^ block), Gain::NONE))
        })
    }

    #[inline]
    fn write_key(&self, position: &Position, key: &mut Vec<u64>) {
        if self.misere {
            with_cells!(position, |cells| keys::write_pieces(cells, key));
        } else {
            with_cells!(position, |cells| keys::write_whole(cells, key));
        }
    }

    fn read_key(&self, key: &[u64]) -> Position {
        keys::read(key).into()
    }

    #[inline]
    fn tier(&self, position: &Position) -> u32 {
        with_cells!(position, |cells| cells.count())
    }

    fn end_value(&self, _position: &Position) -> Value {
        Value::stuck(self.misere)
    }

    #[inline]
    fn split(&self, position: &Position, visit: &mut impl FnMut(Position)) -> Option<Value> {
        with_cells!(position, |cells| self.split_cells(cells, visit))
    }

    #[inline]
    fn effort(&self, position: &Position, goal: Goal) -> i64 {
        with_cells!(position, |cells| order::effort(self, cells, goal))
    }

    fn subsets(&self, whole: &Position) -> Option<Subsets> {
        with_cells!(whole, |cells| subsets::of(self, cells))
    }

    fn subset_index(&self, whole: &Position, position: &Position) -> Option<u64> {
        match (whole, position) {
            (Position::Small(whole), Position::Small(tile)) => subsets::index(*whole, *tile),
            _ => subsets::index(whole.field(), position.field()),
        }
    }
}
