//! Colouring: paint a cell, but never the last blank one of a row or a column.

mod board;
mod form;
mod graph;
pub(super) mod labelling;
mod order;
mod proof;

use std::ops::ControlFlow;

use self::board::Canvas;
use self::form::{Arrangement, Form};
use self::graph::Graph;
use crate::input::{InputError, Size};
use crate::{About, Family, Flag, Gain, Game, Goal, Scoring, Setup, Value, Visitor};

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
        let canvas = Canvas::parse(setup)?;
        let (size, misere) = (canvas.size, canvas.misere);
        Ok(if size.rows.max(size.columns) <= 8 {
            visitor.visit(GraphGame::<8> { size, misere }, canvas)
        } else {
            visitor.visit(GraphGame::<16> { size, misere }, canvas)
        })
    }
}

/// Colouring on boards with no side longer than `N`. Keys do not depend on `N`.
struct GraphGame<const N: usize> {
    size: Size,
    misere: bool,
}

impl<const N: usize> Game for GraphGame<N> {
    type Board = Canvas;
    type Position = Graph<N>;
    type Memory = ();

    #[inline]
    fn scoring(&self) -> Scoring {
        if self.misere { Scoring::WinLoss } else { Scoring::Grundy }
    }

    fn key_space(&self) -> String {
        format!("colouring/v1{}", if self.misere { "/misere" } else { "" })
    }

    fn position(&self, canvas: &Canvas) -> Graph<N> {
        let Size { rows, columns } = canvas.size;
        let blank_in = |row| {
            (0..columns).map(move |column| u16::from(!canvas.is_painted(row, column)) << column)
        };
        Graph::new([rows, columns], |row| blank_in(row).sum(), |_, _| 0)
    }

    #[inline]
    fn children(
        &self,
        graph: &Graph<N>,
        visit: &mut impl FnMut(Graph<N>, Gain) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        graph.children(|child| visit(child, Gain::NONE))
    }

    #[inline]
    fn write_key(&self, graph: &Graph<N>, key: &mut Vec<u64>) {
        Arrangement::quick_form(graph).write(key);
    }

    fn write_canonical_key(&self, graph: &Graph<N>, key: &mut Vec<u64>) {
        Arrangement::canonical(graph).0.write(key);
    }

    fn read_key(&self, key: &[u64]) -> Graph<N> {
        Form::read(key)
    }

    #[inline]
    fn tier(&self, graph: &Graph<N>) -> u32 {
        graph.blank_cells().into()
    }

    fn end_value(&self, _graph: &Graph<N>) -> Value {
        Value::stuck(self.misere)
    }

    fn key_words(&self) -> usize {
        (8 + self.size.area()).div_ceil(64)
    }

    #[inline]
    fn split(&self, graph: &Graph<N>, visit: &mut impl FnMut(Graph<N>)) -> Option<Value> {
        graph.split(visit).map(|odd_spare| Value(odd_spare.into()))
    }

    #[inline]
    fn effort(&self, graph: &Graph<N>, goal: Goal) -> i64 {
        order::effort(graph, goal)
    }
}
