//! A position as its core and three counts, which together fix its value.

use super::edges::{Cell, Edge, Edges, SIDE};
use crate::Fault;
use crate::games::symmetry::Symmetry;

/// In a normal form each tree, and the lone edge, has so many cells of a row to itself.
const PLACE: usize = 3;

/// All that the value of a position depends on.
///
/// A *lone* edge is the last of both its cells. Lone edges count only in `lone`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reduced {
    /// The largest set of the edges in which no cell has exactly one, moved to the top left.
    pub core: Edges,
    /// Whether the edges outside the core are odd in number.
    pub spare: bool,
    /// The number of connected pieces that have no cycle.
    pub trees: i16,
    /// Whether the lone edges are odd in number.
    pub lone: bool,
}

impl Reduced {
    #[inline]
    pub fn of(edges: &Edges) -> Self {
        let (core, lone) = (edges.peeled(), edges.count_lone());
        let ((all_edges, all_cells), (core_edges, core_cells)) = (edges.counts(), core.counts());
        let (outer_edges, outer_cells) = (all_edges - core_edges, all_cells - core_cells);
        Self {
            core: core.cornered(),
            spare: (outer_edges - lone) % 2 == 1,
            // A tree has one cell more than edges, and what hangs on the core has as many.
            trees: outer_cells - outer_edges - lone,
            lone: lone % 2 == 1,
        }
    }

    /// The normal form, unless there is no core or the grid is too small.
    #[inline]
    pub(super) fn laid_out(&self, symmetry: Symmetry) -> Option<Edges> {
        let mut edges = self.core.turned(symmetry);
        let (bottom, column) = edges.last_cell()?;
        if self.spare {
            edges.insert(Edge::between((bottom, column), (bottom + 1, column))?);
        }
        let lengths = (0..self.trees).map(|_| 2).chain(self.lone.then_some(1));
        for (place, length) in lengths.enumerate() {
            let row = bottom + 2 + place / (SIDE / PLACE);
            let left = place % (SIDE / PLACE) * PLACE;
            for column in left..left + length {
                edges.insert(Edge::between((row, column), (row, column + 1))?);
            }
        }
        Some(edges)
    }

    /// The least and the greatest margin of the player to move. They are equal if there is no core.
    #[inline]
    pub(super) fn bounds(&self) -> (i16, i16) {
        let (edges, cells) = self.core.counts();
        let (mut pieces, mut chosen) = (0, 0);
        self.core.for_each_piece(|[dark, light]| {
            pieces += 1;
            chosen += dark.max(light);
        });
        let (cycles, excess) = (edges - cells + pieces, edges - 2 * chosen);
        let moves_last = (edges + i16::from(self.spare)) % 2 == 1;
        let lead = |cost: i16| cells - edges + self.trees + i16::from(moves_last) + 2 * cost;
        let (least, greatest) = (lead(cycles - (excess + 1) / 2), lead(cycles));
        let (least, greatest) = if moves_last { (least, greatest) } else { (-greatest, -least) };
        if self.lone { (2 - greatest, 2 - least) } else { (least, greatest) }
    }

    /// The greatest margin of the player to move, if the symmetry pairs off the core's edges.
    pub(super) fn paired_bound(&self, symmetry: Symmetry) -> Result<i16, Fault> {
        if self.spare || self.lone {
            return Err(Fault::FalseWitness("an edge outside the core has no partner"));
        }
        let size @ (rows, columns) = self.core.extent();
        if symmetry.size(size) != size {
            return Err(Fault::FalseWitness("the symmetry does not keep the core's box"));
        }
        let image = |cell: Cell| symmetry.cell(cell, size);
        let has_partner = |edge: Edge| {
            let cells @ [one, other] = edge.cells();
            let partner = Edge::between(image(one), image(other));
            partner.is_some_and(|partner| partner != edge && self.core.contains(partner))
                && cells.map(image).map(image) == cells
        };
        if !self.core.iter().all(has_partner) {
            return Err(Fault::FalseWitness("the symmetry does not pair off the core's edges"));
        }
        let cells = (0..rows * columns).map(|cell| (cell / columns, cell % columns));
        let fixed = cells.filter(|&cell| self.core.is_open(cell) && image(cell) == cell).count();
        Ok(-(fixed as i16) - self.trees)
    }
}
