//! The rules of cram under normal play. See `docs/lemmas/cram.md`.

use std::array::from_fn;
use std::ops::ControlFlow;

use super::pairing::{Pairing, ends};
use super::{Field, Rectangles};
use crate::bytes::Reader;
use crate::games::notation::invalid;
use crate::games::packing::ones;
use crate::games::symmetry::Symmetry;
use crate::{Fault, Parts, Rules, Scoring, Setup, Statement, spend};

/// A move takes two free cells that share a side, or one that has a loop.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Cram;

/// The free cells, and those of them that have a loop. A claim's position has no loops.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Graph {
    pub cells: Field,
    pub loops: Field,
}

/// The cells that a move takes from a row and from the row below it.
#[derive(Clone, Copy)]
struct Taken {
    row: usize,
    masks: [u64; 2],
}

/// The field whose rows are given by `row`.
#[inline]
fn field(row: impl Fn(usize) -> u64) -> Field {
    Field { rows: from_fn(row) }
}

/// The cells, free or not, that have a cell of `set` to their right, left, below and above.
#[inline]
fn beside(set: &Field) -> [Field; 4] {
    let row = |index: usize| set.rows.get(index).copied().unwrap_or(0);
    [
        field(|at| row(at) >> 1),
        field(|at| row(at) << 1),
        field(|at| row(at + 1)),
        field(|at| row(at.wrapping_sub(1))),
    ]
}

#[inline]
fn touching(set: &Field) -> Field {
    let [right, left, below, above] = beside(set).map(|side| side.rows);
    field(|at| right[at] | left[at] | below[at] | above[at])
}

#[inline]
fn count(set: &Field) -> u32 {
    set.rows.iter().map(|row| row.count_ones()).sum()
}

impl Graph {
    #[inline]
    fn within(&self, kept: &Field) -> Self {
        let keep = |set: &Field| field(|at| set.rows[at] & kept.rows[at]);
        Self { cells: keep(&self.cells), loops: keep(&self.loops) }
    }

    #[inline]
    fn plain(&self) -> Field {
        field(|at| self.cells.rows[at] & !self.loops.rows[at])
    }

    /// The plain cells with one neighbour, and those that have the same two neighbours as another.
    #[inline]
    fn leaves_and_twins(&self) -> (Field, Field) {
        let (plain, sides) = (self.plain(), beside(&self.cells));
        // The plain cells of a row whose neighbours lie on exactly these sides.
        let exactly = |at: usize, wanted: [u64; 4]| {
            let differs = |side: usize| sides[side].rows[at] ^ wanted[side];
            plain.rows[at] & !(differs(0) | differs(1) | differs(2) | differs(3))
        };
        const ON: u64 = u64::MAX;
        let leaves = field(|at| {
            let horizontal = exactly(at, [ON, 0, 0, 0]) | exactly(at, [0, ON, 0, 0]);
            horizontal | exactly(at, [0, 0, ON, 0]) | exactly(at, [0, 0, 0, ON])
        });
        let mut twins = Field::default();
        for at in 1..Field::ROWS {
            let top_left = exactly(at - 1, [ON, 0, ON, 0]) & exactly(at, [0, ON, 0, ON]) >> 1;
            let top_right = exactly(at - 1, [0, ON, ON, 0]) & exactly(at, [ON, 0, 0, ON]) << 1;
            twins.rows[at - 1] |= top_left | top_right;
            twins.rows[at] |= top_left << 1 | top_right >> 1;
        }
        (leaves, twins)
    }

    /// A smaller graph, and a nim heap that makes up the difference in value.
    fn reduced(&self) -> (Self, u16) {
        let (leaves, twins) = self.leaves_and_twins();
        let by_leaves = touching(&leaves);
        let lone_dominoes = count(&field(|at| leaves.rows[at] & by_leaves.rows[at])) / 2;

        let gone = field(|at| leaves.rows[at] | twins.rows[at]);
        let by_gone = touching(&gone);
        let cells = field(|at| self.cells.rows[at] & !gone.rows[at]);
        let loops = field(|at| cells.rows[at] & (self.loops.rows[at] | by_gone.rows[at]));

        let by_plain = touching(&Self { cells, loops }.plain());
        let cells = field(|at| loops.rows[at] | cells.rows[at] & by_plain.rows[at]);
        let linked = Self { cells, loops }.within(&touching(&cells));
        let lone_loops = count(&loops) - count(&linked.loops);
        (linked, ((lone_dominoes + lone_loops) % 2) as u16)
    }

    /// Moves the cells up and left as far as they go, and the loops with them.
    #[inline]
    fn cropped(&self) -> Self {
        let corner = self.cells.corner();
        Self { cells: self.cells.moved_from(corner), loops: self.loops.moved_from(corner) }
    }

    /// Visits every move: by its first cell in reading order, then alone, across and down.
    #[inline]
    fn moves<Found>(
        &self,
        mut visit: impl FnMut(Taken) -> ControlFlow<Found>,
    ) -> ControlFlow<Found> {
        for (row, &free) in self.cells.rows.iter().enumerate() {
            let below = self.cells.rows.get(row + 1).copied().unwrap_or(0);
            for cell in ones(free).map(|column| 1_u64 << column) {
                let choices = [
                    (self.loops.rows[row], [cell, 0]),
                    (free >> 1, [cell | cell << 1, 0]),
                    (below, [cell, cell]),
                ];
                for (allowed, masks) in choices {
                    if allowed & cell != 0 {
                        visit(Taken { row, masks })?;
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }

    #[inline]
    fn after(mut self, Taken { row, masks }: Taken) -> Self {
        for (at, mask) in (row..Field::ROWS).zip(masks) {
            self.cells.rows[at] &= !mask;
            self.loops.rows[at] &= !mask;
        }
        self
    }
}

impl Rules for Cram {
    type Position = Graph;

    fn start(setup: &Setup) -> Result<(Self, Graph), Fault> {
        if setup.game != "cram" || setup.options.misere {
            return Err(invalid("these are the rules of cram under normal play"));
        }
        Ok((Self, Graph { cells: Rectangles::start(setup)?.1, loops: Field::default() }))
    }

    fn scoring(&self) -> Scoring {
        Scoring::Grundy
    }

    #[inline]
    fn write(&self, graph: &Graph, out: &mut Vec<u8>) {
        graph.cells.write(out);
        graph.loops.write(out);
    }

    fn read(&self, input: &mut Reader) -> Result<Graph, Fault> {
        let graph = Graph { cells: Field::read(input)?, loops: Field::read(input)? };
        if graph.within(&graph.cells) != graph {
            return Err(Fault::Malformed("a taken cell has a loop"));
        }
        Ok(graph)
    }

    #[inline]
    fn moves(
        &self,
        graph: &Graph,
        visit: &mut impl FnMut(Graph, i16) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        graph.moves(|taken| visit(graph.after(taken), 0))
    }

    /// The same as the default, but builds no position for the moves that it passes over.
    fn play(&self, graph: &Graph, input: &mut Reader) -> Result<(Graph, i16), Fault> {
        let (wanted, mut passed) = (input.number()?, 0);
        let found = graph.moves(|taken| {
            passed += 1;
            if passed > wanted { ControlFlow::Break(taken) } else { ControlFlow::Continue(()) }
        });
        spend(passed as usize)?;
        found.break_value().map(|taken| (graph.after(taken), 0)).ok_or(Fault::IllegalMove)
    }

    fn same(&self, graph: &Graph, input: &mut Reader) -> Result<Graph, Fault> {
        let (symmetry, Graph { cells, loops }) = (Symmetry::read(input)?, graph.cropped());
        let size = cells.extent();
        Ok(Graph { cells: cells.image(symmetry, size)?, loops: loops.image(symmetry, size)? })
    }

    fn parts(&self, graph: &Graph) -> Parts<Graph> {
        let (reduced, heap) = graph.reduced();
        let mut rest = reduced.cells;
        let pieces = std::iter::from_fn(|| rest.remove_first_piece());
        Parts { parts: pieces.map(|piece| reduced.within(&piece).cropped()).collect(), heap }
    }

    fn lemma(
        &self,
        statement: &Statement<Graph>,
        input: &mut Reader,
    ) -> Result<Vec<Statement<Graph>>, Fault> {
        let graph = statement.position.cropped();
        let pairing = Pairing::read(statement, &[graph.cells, graph.loops], input)?;
        let refused = graph.moves(|Taken { row, masks }| {
            let ([left, right], bottom) = (ends(masks[0]), row + usize::from(masks[1] != 0));
            let checked = pairing.require_apart([(row, left), (bottom, right)]);
            checked.map_or_else(ControlFlow::Break, ControlFlow::Continue)
        });
        refused.break_value().map_or(Ok(Vec::new()), Err)
    }
}
