//! The rules of rectangles, tactix and cram. See `docs/lemmas/rectangles.md`.

mod cram;
mod field;
mod pairing;

use std::ops::ControlFlow;

pub use self::cram::{Cram, Graph};
pub use self::field::Field;
use self::pairing::{Pairing, ends};
use super::notation::{self, Grid, invalid};
use super::packing::ones;
use super::symmetry::Symmetry;
use crate::bytes::{Reader, write_number};
use crate::{Fault, Parts, Rules, Scoring, Setup, Start, Statement, spend};

/// The first byte of a witness that moves each piece by itself. Smaller bytes are symmetries.
const REARRANGE: u8 = 8;

/// A move takes a block of free cells. The three games differ in the shapes that it may have.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rectangles {
    shapes: Shapes,
    misere: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Shapes {
    Any,
    Runs,
    Dominoes,
}

impl Shapes {
    /// The least and the greatest width of a block of this height.
    /// `None` if no block is so tall, or taller.
    #[inline]
    fn widths(self, height: usize) -> Option<(u32, u32)> {
        match (self, height) {
            (Self::Any, _) | (Self::Runs, 1) => Some((1, u64::BITS)),
            (Self::Runs, _) | (Self::Dominoes, 2) => Some((1, 1)),
            (Self::Dominoes, 1) => Some((2, 2)),
            (Self::Dominoes, _) => None,
        }
    }
}

/// The cells that a move takes: a mask of columns in each row from `top` to `bottom`.
#[derive(Clone, Copy)]
struct Block {
    top: usize,
    bottom: usize,
    columns: u64,
}

impl Block {
    #[inline]
    fn taken_from(self, field: &Field) -> Field {
        let mut child = *field;
        for row in &mut child.rows[self.top..=self.bottom] {
            *row &= !self.columns;
        }
        child
    }
}

impl Rectangles {
    /// The pieces that have a move, each cropped, in the reading order of their first cells.
    pub fn live_pieces(&self, field: &Field) -> impl Iterator<Item = Field> {
        field.pieces().filter(|piece| self.has_move(piece))
    }

    /// Appends a witness for [`Rules::same`] that lays out the live pieces from left to right.
    /// `layout` names each of them once, by its index in [`Self::live_pieces`].
    pub fn write_rearrangement(layout: &[(usize, Symmetry)], out: &mut Vec<u8>) {
        out.push(REARRANGE);
        for &(piece, symmetry) in layout {
            write_number(out, 8 * piece as u64 + u64::from(symmetry.byte()));
        }
    }

    fn rearranged(&self, field: &Field, input: &mut Reader) -> Result<Field, Fault> {
        let mut unplaced: Vec<_> = self.live_pieces(field).map(Some).collect();
        let mut result = Field::default();
        for _ in 0..unplaced.len() {
            let entry = input.below(8 * unplaced.len())?;
            let piece =
                unplaced[entry / 8].take().ok_or(Fault::FalseWitness("a piece is placed twice"))?;
            result.append(&piece.turned(Symmetry::ALL[entry % 8])?)?;
        }
        Ok(result)
    }

    #[inline]
    fn has_move(&self, field: &Field) -> bool {
        self.blocks(field, |_| ControlFlow::Break(())).is_break()
    }

    /// Visits every move: by its top left cell in reading order, then by height, then by width.
    #[inline]
    fn blocks<Found>(
        &self,
        field: &Field,
        mut visit: impl FnMut(Block) -> ControlFlow<Found>,
    ) -> ControlFlow<Found> {
        for top in 0..Field::ROWS {
            for left in ones(field.rows[top]) {
                // The longest run that starts at `left` in every row from `top` to `bottom`.
                let mut room = u64::BITS;
                for bottom in top..Field::ROWS {
                    room = room.min((field.rows[bottom] >> left).trailing_ones());
                    let widths = self.shapes.widths(bottom - top + 1);
                    let Some((least, greatest)) = widths.filter(|_| room > 0) else { break };
                    for width in least..greatest.min(room) + 1 {
                        let columns = u64::MAX >> (u64::BITS - width) << left;
                        visit(Block { top, bottom, columns })?;
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }
}

/// The free cells of a claim. A grid with too many rows is transposed, which keeps the game tree.
fn claimed_field(start: &Start) -> Result<Field, Fault> {
    const SIDE: usize = Field::COLUMNS;
    let (mut rows, mut columns, mut cells) = (0, 0, Vec::new());
    match start {
        Start::Size(sum) => {
            for size in sum.split('+') {
                let (height, width) = notation::size(size, SIDE, SIDE)?;
                let left = if columns == 0 { 0 } else { columns + 1 };
                (rows, columns) = (rows.max(height), left + width);
                if columns > SIDE {
                    return Err(invalid("the boards need over 64 columns"));
                }
                cells.extend((0..height).flat_map(|row| (left..columns).map(move |at| (row, at))));
            }
        }
        Start::Position(grid) => {
            let grid = Grid::parse(grid, ".#", SIDE, SIDE)?;
            (rows, columns, cells) = (grid.rows, grid.columns, grid.cells(b'.').collect());
        }
    }
    if rows.min(columns) > Field::ROWS {
        return Err(invalid("the grid has over 16 rows and over 16 columns"));
    }
    let mut field = Field::default();
    for (row, column) in cells {
        let (row, column) = if rows > Field::ROWS { (column, row) } else { (row, column) };
        field.rows[row] |= 1 << column;
    }
    Ok(field)
}

impl Rules for Rectangles {
    type Position = Field;

    fn start(setup: &Setup) -> Result<(Self, Field), Fault> {
        notation::allow_options(setup, &["--misere"])?;
        let shapes = match setup.game.as_str() {
            "rectangles" => Shapes::Any,
            "tactix" => Shapes::Runs,
            "cram" => Shapes::Dominoes,
            other => return Err(invalid(format!("{other:?} is not a game of rectangles"))),
        };
        let field = claimed_field(&setup.start)?;
        Ok((Self { shapes, misere: setup.options.misere }, field))
    }

    fn scoring(&self) -> Scoring {
        if self.misere { Scoring::WinLoss } else { Scoring::Grundy }
    }

    #[inline]
    fn write(&self, field: &Field, out: &mut Vec<u8>) {
        field.write(out);
    }

    #[inline]
    fn read(&self, input: &mut Reader) -> Result<Field, Fault> {
        Field::read(input)
    }

    #[inline]
    fn moves(
        &self,
        field: &Field,
        visit: &mut impl FnMut(Field, i16) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.blocks(field, |block| visit(block.taken_from(field), 0))
    }

    fn end_value(&self, _field: &Field) -> i16 {
        i16::from(self.misere)
    }

    /// The same as the default, but builds no position for the moves that it passes over.
    fn play(&self, field: &Field, input: &mut Reader) -> Result<(Field, i16), Fault> {
        let (wanted, mut passed) = (input.number()?, 0);
        let found = self.blocks(field, |block| {
            passed += 1;
            if passed > wanted { ControlFlow::Break(block) } else { ControlFlow::Continue(()) }
        });
        spend(passed as usize)?;
        found.break_value().map(|block| (block.taken_from(field), 0)).ok_or(Fault::IllegalMove)
    }

    /// Both kinds of witness keep the game tree, so they hold under misere play too.
    fn same(&self, field: &Field, input: &mut Reader) -> Result<Field, Fault> {
        match input.byte()? {
            REARRANGE => self.rearranged(field, input),
            symmetry => field.turned(Symmetry::from_byte(symmetry)?),
        }
    }

    fn parts(&self, field: &Field) -> Parts<Field> {
        let parts = if self.misere { vec![*field] } else { self.live_pieces(field).collect() };
        Parts { parts, heap: 0 }
    }

    fn lemma(
        &self,
        statement: &Statement<Field>,
        input: &mut Reader,
    ) -> Result<Vec<Statement<Field>>, Fault> {
        if self.misere {
            return Err(Fault::NotAllowed("a pairing proves nothing under misere play"));
        }
        let field = statement.position.cropped();
        let pairing = Pairing::read(statement, &[field], input)?;
        let refused = self.blocks(&field, |Block { top, bottom, columns }| {
            let [left, right] = ends(columns);
            let checked = pairing.require_apart([(top, left), (bottom, right)]);
            checked.map_or_else(ControlFlow::Break, ControlFlow::Continue)
        });
        refused.break_value().map_or(Ok(Vec::new()), Err)
    }
}
