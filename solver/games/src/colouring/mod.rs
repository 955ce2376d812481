//! Colouring: paint a cell, but never the last blank one of a row or a column.

mod board;
mod form;
mod graph;
mod lanes;
mod order;
mod proof;

use std::ops::ControlFlow;

use perebor_game::input::{InputError, Size};
use perebor_game::{About, Engine, Family, Flag, Gain, Game, Goal, Scoring, Setup, Value, Visitor};

use self::board::ColouringBoard;
use self::form::{Arrangement, Form};
use self::graph::Graph;

/// The game of colouring.
#[derive(Debug, Clone, Copy)]
pub struct Colouring;

impl Family for Colouring {
    const ABOUT: About = About {
        name: "colouring",
        aliases: &["coloring"],
        rules: "A move paints one blank cell of a grid. No row and no column may become fully \
                painted. The player with no move loses.",
        notation: "Size: 4x5. Position: rows parted by /, with . blank and # painted. Move: c3.",
        limit: "16x16",
        flags: &[Flag::Misere],
    };

    fn open<V: Visitor>(setup: &Setup, visitor: V) -> Result<V::Output, InputError> {
        let board = ColouringBoard::parse(setup)?;
        Ok(visitor.visit(ColouringGame { size: board.size, misere: board.misere }, board))
    }
}

/// Colouring on graphs. The work for a position follows the lines that it has, not the limit.
struct ColouringGame {
    size: Size,
    misere: bool,
}

impl Game for ColouringGame {
    type Board = ColouringBoard;
    type Position = Graph;
    type Memory = ();

    #[inline]
    fn scoring(&self) -> Scoring {
        if self.misere { Scoring::WinLoss } else { Scoring::Grundy }
    }

    fn key_space(&self) -> String {
        format!("colouring/v1{}", if self.misere { "/misere" } else { "" })
    }

    fn position(&self, board: &ColouringBoard) -> Graph {
        board.graph()
    }

    #[inline]
    fn children(
        &self,
        graph: &Graph,
        visit: &mut impl FnMut(Graph, Gain) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        graph.children(|child| visit(child, Gain::NONE))
    }

    #[inline]
    fn write_key(&self, graph: &Graph, key: &mut Vec<u64>) {
        Arrangement::quick_form(graph).write(key);
    }

    fn write_canonical_key(&self, graph: &Graph, key: &mut Vec<u64>) {
        Arrangement::canonical(graph).0.write(key);
    }

    fn read_key(&self, key: &[u64]) -> Graph {
        Form::read(key)
    }

    #[inline]
    fn tier(&self, graph: &Graph) -> u32 {
        graph.blank_cells().into()
    }

    fn end_value(&self, _graph: &Graph) -> Value {
        Value::stuck(self.misere)
    }

    fn key_words(&self) -> usize {
        (8 + self.size.area()).div_ceil(64)
    }

    #[inline]
    fn split(&self, graph: &Graph, visit: &mut impl FnMut(Graph)) -> Option<Value> {
        graph.split(visit).map(|odd_spare| Value(odd_spare.into()))
    }

    #[inline]
    fn effort(&self, graph: &Graph, goal: Goal) -> i64 {
        order::effort(graph, (!self.misere).then_some(goal))
    }

    /// As fast as depth-first search where the first move tried wins, and far faster where not.
    fn best_engine(&self, _graph: &Graph, exact_value: bool) -> Engine {
        if exact_value || self.misere { Engine::Dfs } else { Engine::Pns }
    }
}
