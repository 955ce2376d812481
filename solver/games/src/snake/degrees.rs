//! The most edges that can be chosen in a block, with no more at a cell than a path has.
//!
//! That is two, or one at an end. Each edge joins the two colours, so this is a greatest flow.

use arrayvec::ArrayVec;

use crate::common::cells::{Cell, Cells};

/// The directions of [`Cells::shifts`]. Flipping the lowest bit reverses one.
const DIRECTIONS: [usize; 4] = [0, 1, 2, 3];
/// An augmenting path has a layer for each of its cells.
const MOST_LAYERS: usize = 15 * 15 + 1;

/// `block` holds the exit, and not the entry.
pub(super) fn most_edges(entry: Cell, exit: Option<Cell>, block: Cells) -> u8 {
    let mut flow = Flow {
        ends: [entry].into_iter().chain(exit).collect(),
        like: block.coloured(entry.colour()) | Cells::only(entry),
        unlike: block.coloured(1 - entry.colour()),
        edges: [Cells::NONE; 4],
    };
    for way in DIRECTIONS {
        flow.edges[way] = flow.sources() & flow.sinks().shifts()[way ^ 1];
    }
    while flow.augment() {}
    flow.edges.iter().map(|cells| cells.count() as u8).sum()
}

struct Flow {
    /// The cells that take only one edge.
    ends: Cells,
    /// The cells of the entry's colour, and those of the other.
    like: Cells,
    unlike: Cells,
    /// For each direction, the like cells whose edge that way is chosen.
    edges: [Cells; 4],
}

impl Flow {
    /// The like cells that can take another edge.
    #[inline]
    fn sources(&self) -> Cells {
        self.like - self.full(self.edges)
    }

    /// The unlike cells that can.
    #[inline]
    fn sinks(&self) -> Cells {
        self.unlike - self.full(DIRECTIONS.map(|way| self.edges[way].shifts()[way]))
    }

    /// The cells that can take no more edges than they have in the four directions.
    #[inline]
    fn full(&self, [a, b, c, d]: [Cells; 4]) -> Cells {
        (a & b) | (c & d) | ((a | b) & (c | d)) | (self.ends & (a | b | c | d))
    }

    /// Chooses one edge more, if there is a way.
    fn augment(&mut self) -> bool {
        let (mut front, sinks) = (self.sources(), self.sinks());
        let (mut layers, mut reached) = (ArrayVec::<_, MOST_LAYERS>::new(), front);
        while !front.is_empty() {
            let across =
                union(|way| (front - self.edges[way]).shifts()[way]) & (self.unlike - reached);
            layers.push(front);
            if let Some(sink) = (across & sinks).iter().next() {
                self.flip_path(Cells::only(sink), &layers);
                return true;
            }
            layers.push(across);
            front = union(|way| across.shifts()[way ^ 1] & self.edges[way]) - reached;
            reached = reached | across | front;
        }
        false
    }

    /// Walks back from a sink, choosing the edges that were not chosen and dropping the others.
    fn flip_path(&mut self, mut cell: Cells, layers: &[Cells]) {
        for (depth, &layer) in layers.iter().enumerate().rev() {
            for way in DIRECTIONS {
                let (like, earlier) = if depth % 2 == 0 {
                    let like = cell.shifts()[way ^ 1] - self.edges[way];
                    (like, like & layer)
                } else {
                    (cell, (cell & self.edges[way]).shifts()[way] & layer)
                };
                if !earlier.is_empty() {
                    self.edges[way] = (self.edges[way] - like) | (like - self.edges[way]);
                    cell = earlier;
                    break;
                }
            }
        }
    }
}

#[inline]
fn union(cells: impl Fn(usize) -> Cells) -> Cells {
    cells(0) | cells(1) | cells(2) | cells(3)
}
