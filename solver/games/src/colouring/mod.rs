//! Colouring: paint a cell, but never the last blank one of a row or a column.

mod board;
mod form;
mod graph;
mod lanes;
mod order;
mod pairing;
mod proof;
mod usual;
mod wide;
mod wide_form;

use std::ops::ControlFlow;

use perebor_game::input::{InputError, Size};
use perebor_game::{
    About, Board, Family, Flag, Gain, Game, Goal, Known, Scoring, Setup, Value, Visitor,
};

use self::board::ColouringBoard;
use self::form::{Arrangement, Form};
use self::graph::Graph;
use self::order::{WEIGHTS, Weights};
use self::pairing::Pairing;
use self::wide::Wide;
use self::wide_form::RowOrder;
use crate::common::labelling::Partition;

/// Enough for some twenty kinds of column on six rows.
const WIDE_KEY_WORDS: usize = 4;

/// The game of colouring.
#[derive(Debug, Clone, Copy)]
pub struct Colouring;

impl Family for Colouring {
    const ABOUT: About = About {
        name: "colouring",
        aliases: &["coloring"],
        rules: "A move paints one blank cell of a grid. No row and no column may become fully \
                painted. The player with no move loses.",
        notation: "Size: 4x5, or 4xN to solve every width. Position: rows parted by /, with . blank and # painted. Move: c3.",
        limit: board::LIMIT,
        flags: &[Flag::Misere],
    };

    fn open<V: Visitor>(setup: &Setup, visitor: V) -> Result<V::Output, InputError> {
        let board = ColouringBoard::parse(setup)?;
        let game =
            ColouringGame { size: board.size, misere: board.misere, weights: WEIGHTS.get()? };
        Ok(visitor.visit(game, board))
    }
}

/// A blank board in normal play, for a game that is open already.
#[doc(hidden)]
pub fn blank(size: Size) -> impl Board {
    ColouringBoard::blank(size, false)
}

/// The same for the family of this width and the later ones. No text opens it, since the solver's
/// answer holds of those boards only if it names the usual winner.
#[doc(hidden)]
pub fn family(size: Size) -> impl Board {
    ColouringBoard::blank(size, false).into_family()
}

/// A wide board becomes narrow once few enough of its columns matter.
#[derive(Debug, Clone)]
enum Position {
    Narrow(Graph),
    Wide(Wide),
}

/// Colouring on graphs. The work for a position follows the lines that it has, not the limit.
struct ColouringGame {
    size: Size,
    misere: bool,
    weights: &'static Weights,
}

impl Game for ColouringGame {
    type Board = ColouringBoard;
    type Position = Position;
    type Memory = ();

    #[inline]
    fn scoring(&self) -> Scoring {
        if self.misere { Scoring::WinLoss } else { Scoring::Grundy }
    }

    fn key_space(&self) -> String {
        format!("colouring/v1{}", if self.misere { "/misere" } else { "" })
    }

    fn position(&self, board: &ColouringBoard) -> Position {
        board.position()
    }

    #[inline]
    fn children(
        &self,
        position: &Position,
        visit: &mut impl FnMut(Position, Gain) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        match position {
            Position::Narrow(graph) => graph.children(|it| visit(Position::Narrow(it), Gain::NONE)),
            Position::Wide(wide) => wide.children(|it| visit(Position::Wide(it), Gain::NONE)),
        }
    }

    #[inline]
    fn write_key(&self, position: &Position, key: &mut Vec<u64>) {
        match position {
            Position::Narrow(graph) => Arrangement::quick_form(graph).write(key),
            Position::Wide(wide) => {
                wide_form::write_key(wide, &RowOrder::new(wide).quick_form(), key);
            }
        }
    }

    fn write_canonical_key(&self, position: &Position, key: &mut Vec<u64>) {
        match position {
            Position::Narrow(graph) => Arrangement::canonical(graph).0.write(key),
            Position::Wide(wide) => {
                wide_form::write_key(wide, &RowOrder::new(wide).settle_canonically().0, key);
            }
        }
    }

    fn read_key(&self, key: &[u64]) -> Position {
        wide_form::read_key(key).map_or_else(|| Position::Narrow(Form::read(key)), Position::Wide)
    }

    #[inline]
    fn tier(&self, position: &Position) -> u32 {
        match position {
            Position::Narrow(graph) => graph.blank_cells().into(),
            Position::Wide(wide) => wide.blank_cells(),
        }
    }

    fn end_value(&self, _position: &Position) -> Value {
        Value::stuck(self.misere)
    }

    fn key_words(&self) -> usize {
        let is_wide = self.size.rows.max(self.size.columns) > lanes::MOST_LINES;
        if is_wide { WIDE_KEY_WORDS } else { (8 + self.size.area()).div_ceil(64) }
    }

    #[inline]
    fn split(&self, position: &Position, visit: &mut impl FnMut(Position)) -> Option<Value> {
        let mut split_graph =
            |graph: &Graph| graph.split(&mut |part| visit(Position::Narrow(part)));
        let odd_spare = match position {
            Position::Narrow(graph) => split_graph(graph)?,
            Position::Wide(wide) => match wide.reduced()? {
                (Some(left), odd_spare) => {
                    let Some(graph) = left.narrow() else {
                        visit(Position::Wide(left));
                        return Some(Value(odd_spare.into()));
                    };
                    let more = split_graph(&graph);
                    if more.is_none() {
                        visit(Position::Narrow(graph));
                    }
                    odd_spare ^ more.unwrap_or(false)
                }
                (None, odd_spare) => odd_spare,
            },
        };
        Some(Value(odd_spare.into()))
    }

    #[inline]
    fn lemma_bounds(&self, position: &Position) -> Known {
        let value = match position {
            _ if self.misere => None,
            Position::Narrow(graph) => usual::value(graph)
                .map(|(_, value)| value)
                .or_else(|| Pairing::find(graph).map(|_| Value::LOSS)),
            Position::Wide(wide) if wide.ends_as_usual() => Some(wide.usual_parity()),
            Position::Wide(wide) if wide.has_run_out() => Some(Value(wide.usual_parity().0 ^ 1)),
            Position::Wide(wide) => pairing::of_rows(wide).map(|_| Value::LOSS),
        };
        value.map_or(Known::NOTHING, Known::exactly)
    }

    #[inline]
    fn effort(&self, position: &Position, goal: Goal) -> i64 {
        let goal = (!self.misere).then_some(goal);
        match position {
            Position::Narrow(graph) => self.weights.effort(graph, goal),
            Position::Wide(wide) => self.weights.wide_effort(wide, goal),
        }
    }

    #[inline]
    fn heap_bytes(&self, position: &Position) -> usize {
        match position {
            Position::Wide(wide) if wide.columns.spilled() => size_of_val(&*wide.columns),
            _ => 0,
        }
    }
}
