//! The most edges that can be chosen among some cells, with no more at a cell than a path has.

use crate::games::board::{Board, Cell, Direction};

/// At most one edge may meet each of the `ends`, and two every other cell. Each edge joins the
/// two colours, so this is a greatest flow from one to the other, found by augmenting paths.
pub(super) fn most_edges(cells: Board, ends: Board) -> usize {
    let mut choice = Choice { cells, ends, edges: [0; 256] };
    let mut count = 0;
    for cell in cells.cells().filter(|cell| cell.colour() == 0) {
        while choice.has_room(cell) && choice.add_edge(cell, &mut Board::only(cell)) {
            count += 1;
        }
    }
    count
}

struct Choice {
    cells: Board,
    ends: Board,
    /// For each cell, a bit for each direction in which its edge is chosen.
    edges: [u8; 256],
}

impl Choice {
    fn has_room(&self, cell: Cell) -> bool {
        let most = if self.ends.contains(cell) { 1 } else { 2 };
        self.edges[usize::from(cell.byte())].count_ones() < most
    }

    fn is_chosen(&self, cell: Cell, direction: Direction) -> bool {
        self.edges[usize::from(cell.byte())] >> direction as u8 & 1 == 1
    }

    fn flip(&mut self, cell: Cell, direction: Direction) {
        self.edges[usize::from(cell.byte())] ^= 1 << direction as u8;
        self.edges[usize::from(cell.step(direction).byte())] ^= 1 << (direction as u8 ^ 2);
    }

    /// Gives a cell of colour 0 one edge more, and leaves the others of that colour as many.
    fn add_edge(&mut self, cell: Cell, seen: &mut Board) -> bool {
        Direction::ALL.into_iter().any(|direction| {
            let next = cell.step(direction);
            let is_added = self.cells.contains(next)
                && !self.is_chosen(cell, direction)
                && is_new(next, seen)
                && (self.has_room(next) || self.make_room(next, seen));
            if is_added {
                self.flip(cell, direction);
            }
            is_added
        })
    }

    /// Takes an edge from a cell of colour 1, whose neighbour gets another instead.
    fn make_room(&mut self, cell: Cell, seen: &mut Board) -> bool {
        Direction::ALL.into_iter().any(|direction| {
            let next = cell.step(direction);
            let is_replaced =
                self.is_chosen(cell, direction) && is_new(next, seen) && self.add_edge(next, seen);
            if is_replaced {
                self.flip(cell, direction);
            }
            is_replaced
        })
    }
}

/// Marks a cell as seen, and tells whether it was not before.
fn is_new(cell: Cell, seen: &mut Board) -> bool {
    let is_new = !seen.contains(cell);
    *seen = *seen | Board::only(cell);
    is_new
}
