//! Upper bounds on the number of steps that a head can take through free cells.

use super::degrees::most_edges;
use crate::games::board::{Board, Cell, Direction};

/// The cheap bound: a path stays among the reachable cells, and alternates their colours.
#[inline]
pub fn colour_bound(head: Cell, free: Board) -> usize {
    let start = Board::only(head);
    let counts = (start.flooded(free) - start).colour_counts();
    let (like, unlike) = (counts[head.colour()], counts[1 - head.colour()]);
    (2 * unlike).min(2 * like + 1)
}

/// The block bound, never above [`colour_bound`]: a path goes down one chain of biconnected
/// blocks, and alternates colours in each.
pub fn path_bound(head: Cell, free: Board) -> usize {
    through_blocks(head, free, |block, entry, _| {
        let counts = (block - Board::only(entry)).colour_counts();
        (2 * counts[1 - entry.colour()]).min(2 * counts[entry.colour()] + 1)
    })
}

/// The slowest bound, never above [`path_bound`]: within a block a path has two edges at a cell,
/// and one where it enters or leaves.
pub fn degree_bound(head: Cell, free: Board) -> usize {
    through_blocks(head, free, |block, entry, exit| {
        most_edges(block, [entry].into_iter().chain(exit).collect())
    })
}

/// Bounds the steps within a block from its entry: to the given exit, or else to anywhere.
/// It is at least 1, since the entry has a neighbour in the block.
type Within = fn(Board, Cell, Option<Cell>) -> usize;

fn through_blocks(head: Cell, free: Board, within: Within) -> usize {
    let cells = free | Board::only(head);
    let mut search = BlockSearch { cells, within, depths: [0; 256], beyond: [0; 256] };
    search.visit(head, 1);
    search.beyond[usize::from(head.byte())]
}

/// The depth-first search of Hopcroft and Tarjan, which meets the blocks from the leaves up.
struct BlockSearch {
    cells: Board,
    within: Within,
    /// The depth of each cell in the search tree, or 0 before it is visited.
    depths: [u8; 256],
    /// For each cell, a bound on the steps from it into lower blocks.
    beyond: [usize; 256],
}

/// The cells of a subtree that lie in one block with the parent of its root.
struct Branch {
    /// The least depth of any cell beside the subtree.
    highest: u8,
    cells: Board,
}

impl BlockSearch {
    fn visit(&mut self, cell: Cell, depth: u8) -> Branch {
        let index = usize::from(cell.byte());
        self.depths[index] = depth;
        let mut branch = Branch { highest: depth, cells: Board::only(cell) };
        for direction in Direction::ALL {
            let next = cell.step(direction);
            if !self.cells.contains(next) {
                continue;
            }
            match self.depths[usize::from(next.byte())] {
                0 => match self.visit(next, depth + 1) {
                    lower if lower.highest >= depth => {
                        self.beyond[index] = self.beyond[index].max(self.steps(cell, lower.cells));
                    }
                    lower => {
                        branch.highest = branch.highest.min(lower.highest);
                        branch.cells = branch.cells | lower.cells;
                    }
                },
                seen => branch.highest = branch.highest.min(seen),
            }
        }
        branch
    }

    /// A bound on a path from `entry` into the block that it forms with the other cells.
    fn steps(&self, entry: Cell, others: Board) -> usize {
        let block = others | Board::only(entry);
        let mut most = (self.within)(block, entry, None);
        for exit in others.cells() {
            let beyond = self.beyond[usize::from(exit.byte())];
            if beyond > 0 {
                let steps = (self.within)(block, entry, Some(exit));
                let is_possible = steps.is_multiple_of(2) == (exit.colour() == entry.colour());
                most = most.max(steps - usize::from(!is_possible) + beyond);
            }
        }
        most
    }
}
