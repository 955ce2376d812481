//! Rectangles, tactix and misere cram as the engines search them.

use std::ops::{ControlFlow, RangeInclusive};

use perebor_game::{Engine, Gain, Game, Goal, Known, Scoring, Subsets, Value};

use super::board::RectanglesBoard;
use super::cells::Cells;
use super::field::Field;
use super::figure::Figure;
use super::position::{Position, with_figure};
use super::{Shapes, keys, order, pairing, subsets};

/// The pieces whose values a dense sweep finds sooner than a search, in a table of at most 1 GiB.
const SWEPT_CELLS: RangeInclusive<u32> = 20..=30;

pub(super) struct BlockGame {
    pub(super) shapes: Shapes,
    pub(super) misere: bool,
}

impl BlockGame {
    /// The position keeps only the cells that some move can take.
    #[inline]
    pub(super) fn reduced(&self, cells: impl Cells) -> Position<1> {
        Figure([cells.live(self.shapes)]).into()
    }
}

#[inline]
fn piece_effort(piece: impl Cells, goal: Goal) -> i64 {
    order::effort(piece.count() + piece.links(), goal, || Figure([piece]).has_a_centre())
}

impl Game for BlockGame {
    type Board = RectanglesBoard;
    type Position = Position<1>;
    type Memory = ();

    #[inline]
    fn scoring(&self) -> Scoring {
        if self.misere { Scoring::WinLoss } else { Scoring::Grundy }
    }

    fn key_space(&self) -> String {
        format!("{}/v2/{}", self.shapes.name(), if self.misere { "misere" } else { "normal" })
    }

    fn position(&self, board: &RectanglesBoard) -> Position<1> {
        self.reduced(Field(board.free))
    }

    #[inline]
    fn children(
        &self,
        position: &Position<1>,
        visit: &mut impl FnMut(Position<1>, Gain) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        with_figure!(position, |Figure([cells])| {
            cells.blocks(self.shapes, |block| visit(self.reduced(cells ^ block), Gain::NONE))
        })
    }

    #[inline]
    fn write_key(&self, position: &Position<1>, key: &mut Vec<u64>) {
        if self.misere {
            with_figure!(position, |Figure([cells])| keys::write_pieces(cells, key));
        } else {
            with_figure!(position, |figure| keys::write_whole(figure, key));
        }
    }

    fn read_key(&self, key: &[u64]) -> Position<1> {
        keys::read(key).into()
    }

    #[inline]
    fn tier(&self, position: &Position<1>) -> u32 {
        with_figure!(position, |figure| figure.cells().count())
    }

    fn end_value(&self, _position: &Position<1>) -> Value {
        Value::stuck(self.misere)
    }

    #[inline]
    fn split(&self, position: &Position<1>, visit: &mut impl FnMut(Position<1>)) -> Option<Value> {
        with_figure!(position, |figure| figure.unpaired_pieces(|piece| visit(piece.into())));
        Some(Value(0))
    }

    #[inline]
    fn lemma_bounds(&self, position: &Position<1>) -> Known {
        if self.misere {
            return Known::NOTHING;
        }
        with_figure!(position, |figure| pairing::bounds(figure, self.shapes))
    }

    #[inline]
    fn effort(&self, position: &Position<1>, goal: Goal) -> i64 {
        with_figure!(position, |Figure([cells])| if self.misere {
            cells.pieces().map(|piece| piece_effort(piece, goal)).sum()
        } else {
            piece_effort(cells, goal)
        })
    }

    fn best_engine(&self, position: &Position<1>, exact_value: bool) -> Engine {
        let mut largest_piece = 0;
        self.split(position, &mut |piece| {
            if self.lemma_bounds(&piece).value().is_none() {
                largest_piece = largest_piece.max(self.tier(&piece));
            }
        });
        let is_swept = exact_value && !self.misere && SWEPT_CELLS.contains(&largest_piece);
        if is_swept { Engine::Retro } else { Engine::Dfs }
    }

    #[inline]
    fn heap_bytes(&self, position: &Position<1>) -> usize {
        position.heap_bytes()
    }

    fn subsets(&self, whole: &Position<1>) -> Option<Subsets> {
        let end_value = Value::stuck(self.misere);
        with_figure!(whole, |Figure([cells])| subsets::of(
            cells,
            self.shapes,
            Cells::EMPTY,
            end_value
        ))
    }

    fn subset_index(&self, whole: &Position<1>, position: &Position<1>) -> Option<u64> {
        subsets::index(whole, position)
    }
}
