//! The lemma that a player who answers each move with its image makes the last move.

use super::Field;
use crate::bytes::Reader;
use crate::games::symmetry::Symmetry;
use crate::{Fault, Goal, Statement, Verdict, spend};

/// The work of mapping one set of cells.
const IMAGE_WORK: usize = 32;

/// A row and a column.
type Cell = (usize, usize);

/// A symmetry of a bounding box at the top left, which is its own inverse.
pub(super) struct Pairing {
    symmetry: Symmetry,
    size: (usize, usize),
}

impl Pairing {
    /// `layers` are cropped: the free cells, and then any subsets that must be kept too.
    pub(super) fn read<P>(
        statement: &Statement<P>,
        layers: &[Field],
        input: &mut Reader,
    ) -> Result<Self, Fault> {
        if (statement.goal, statement.verdict) != (Goal(0), Verdict::Lost) {
            return Err(Fault::NotAllowed("a pairing proves only a plain loss"));
        }
        let (symmetry, size) = (Symmetry::read(input)?, layers[0].extent());
        if matches!(symmetry.byte(), 5 | 6) {
            return Err(Fault::FalseWitness("a quarter turn is not its own inverse"));
        }
        for layer in layers {
            spend(IMAGE_WORK)?;
            if layer.image(symmetry, size)? != *layer {
                return Err(Fault::FalseWitness("the symmetry does not keep the position"));
            }
        }
        Ok(Self { symmetry, size })
    }

    /// Refuses a move that meets its image. It takes the block with these opposite corners.
    pub(super) fn require_apart(&self, corners: [Cell; 2]) -> Result<(), Fault> {
        spend(1)?;
        let images = corners.map(|corner| self.symmetry.cell(corner, self.size));
        let overlap = |line: fn(Cell) -> usize| {
            let ([a, b], [c, d]) = (corners.map(line), images.map(line));
            a.min(b) <= c.max(d) && c.min(d) <= a.max(b)
        };
        if overlap(|cell| cell.0) && overlap(|cell| cell.1) {
            return Err(Fault::FalseWitness("a move meets its image"));
        }
        Ok(())
    }
}

/// The first and the last column of a mask that is not empty.
pub(super) fn ends(columns: u64) -> [usize; 2] {
    [columns.trailing_zeros() as usize, columns.ilog2() as usize]
}
