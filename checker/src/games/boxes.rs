//! The rules of boxes. See `docs/lemmas/boxes.md`.

mod edges;
mod reduced;

use std::ops::ControlFlow;

use self::edges::SIDE;
pub use self::edges::{Cell, Edge, Edges};
pub use self::reduced::Reduced;
use super::notation::{self, Grid, invalid};
use super::symmetry::Symmetry;
use crate::bytes::Reader;
use crate::{Fault, Rules, Scoring, Setup, Start, Statement, Verdict, spend};

/// Added to a symmetry, it makes the witness that reduces a position to its normal form.
pub const REDUCE: u8 = 8;

/// A move draws one edge and scores the cells that it closes. The turn always passes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Boxes;

impl Rules for Boxes {
    type Position = Edges;

    fn start(setup: &Setup) -> Result<(Self, Edges), Fault> {
        notation::require_game(setup, "boxes")?;
        notation::allow_options(setup, &["--drawn"])?;
        let (rows, cells): (usize, Vec<Cell>) = match &setup.start {
            Start::Size(size) => {
                let (rows, columns) = notation::size(size, SIDE, SIDE)?;
                (rows, (0..rows * columns).map(|cell| (cell / columns, cell % columns)).collect())
            }
            Start::Position(grid) => {
                let grid = Grid::parse(grid, ".#", SIDE, SIDE)?;
                (grid.rows, grid.cells(b'.').collect())
            }
        };
        let mut edges = Edges::default();
        for &cell in &cells {
            for edge in cells.iter().filter_map(|&other| Edge::between(cell, other)) {
                edges.insert(edge);
            }
        }
        if cells.is_empty() || !cells.iter().all(|&cell| edges.is_open(cell)) {
            return Err(invalid("a board needs cells, each with an inner edge"));
        }
        for name in setup.options.drawn.iter().flat_map(|names| names.split(',')) {
            let edge = named_edge(name, rows)
                .filter(|&edge| edges.contains(edge))
                .ok_or_else(|| invalid(format!("{name:?} is not an undrawn inner edge")))?;
            edges = edges.draw(edge).0;
        }
        Ok((Self, edges))
    }

    fn scoring(&self) -> Scoring {
        Scoring::Margin
    }

    #[inline]
    fn write(&self, edges: &Edges, out: &mut Vec<u8>) {
        edges.write(out);
    }

    fn read(&self, input: &mut Reader) -> Result<Edges, Fault> {
        Edges::read(input)
    }

    #[inline]
    fn moves(
        &self,
        edges: &Edges,
        visit: &mut impl FnMut(Edges, i16) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        edges.iter().try_for_each(|edge| {
            let (child, closed) = edges.draw(edge);
            visit(child, closed)
        })
    }

    /// The same as the default, but builds no position for the moves that it passes over.
    #[inline]
    fn play(&self, edges: &Edges, input: &mut Reader) -> Result<(Edges, i16), Fault> {
        let edge = usize::try_from(input.number()?).ok().and_then(|index| edges.iter().nth(index));
        Ok(edges.draw(edge.ok_or(Fault::IllegalMove)?))
    }

    #[inline]
    fn same(&self, edges: &Edges, input: &mut Reader) -> Result<Edges, Fault> {
        let witness = input.byte()?;
        let symmetry = Symmetry::from_byte(witness & !REDUCE)?;
        if witness & REDUCE == 0 {
            return Ok(edges.turned(symmetry));
        }
        let normal = Reduced::of(edges).laid_out(symmetry);
        normal.ok_or(Fault::FalseWitness("the position has no normal form on the grid"))
    }

    #[inline]
    fn bounds(&self, edges: &Edges) -> (i16, i16) {
        let (by_moves, by_core) = (bounds_by_moves(edges), Reduced::of(edges).bounds());
        (by_moves.0.max(by_core.0), by_moves.1.min(by_core.1))
    }

    /// The other player answers each edge of the core with its image.
    fn lemma(
        &self,
        statement: &Statement<Edges>,
        input: &mut Reader,
    ) -> Result<Vec<Statement<Edges>>, Fault> {
        if statement.verdict != Verdict::Lost {
            return Err(Fault::NotAllowed("a pairing proves only a loss"));
        }
        spend(statement.position.counts().0 as usize)?;
        let greatest = Reduced::of(&statement.position).paired_bound(Symmetry::read(input)?)?;
        if greatest < statement.goal.0 {
            Ok(Vec::new())
        } else {
            Err(Fault::FalseWitness("the pairing leaves the goal within reach"))
        }
    }
}

/// Every open cell goes to somebody. A move scores at most two, and the last scores two.
#[inline]
fn bounds_by_moves(edges: &Edges) -> (i16, i16) {
    let (moves, cells) = edges.counts();
    if moves == 0 {
        return (0, 0);
    }
    let most_cells = |own_moves: i16, moves_last: bool| {
        (2 * own_moves).min(if moves_last { cells } else { cells - 2 })
    };
    let mover = most_cells(moves - moves / 2, moves % 2 == 1);
    let other = most_cells(moves / 2, moves % 2 == 0);
    (cells - 2 * other, 2 * mover - cells)
}

/// Reads `a1-b1` on a board with this many rows, where `a1` is the bottom left cell.
fn named_edge(name: &str, rows: usize) -> Option<Edge> {
    let cell = |name: &str| {
        let column = name.bytes().next().filter(u8::is_ascii_lowercase)? - b'a';
        let rank = notation::number(name.get(1..)?, 1..=rows).ok()?;
        Some((rows - rank, usize::from(column)))
    };
    let (one, other) = name.split_once('-')?;
    Edge::between(cell(one)?, cell(other)?)
}
