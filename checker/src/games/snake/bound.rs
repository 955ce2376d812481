//! Upper bounds on the number of steps that a head can take through free cells.

use crate::games::board::{Board, Cell, Direction};

/// The cheap bound: a path stays among the reachable cells, and alternates their colours.
#[inline]
pub fn colour_bound(head: Cell, free: Board) -> usize {
    let start = Board::only(head);
    let counts = (start.flooded(free) - start).colour_counts();
    let (like, unlike) = (counts[head.colour()], counts[1 - head.colour()]);
    (2 * unlike).min(2 * like + 1)
}

/// The strong bound, never above [`colour_bound`]: a path goes down one chain of biconnected
/// blocks, and alternates colours in each.
pub fn path_bound(head: Cell, free: Board) -> usize {
    let mut search = BlockSearch { cells: free | Board::only(head), depths: [0; 256] };
    search.visit(head, 1).1
}

/// The depth-first search of Hopcroft and Tarjan, which meets the blocks from the leaves up.
struct BlockSearch {
    cells: Board,
    /// The depth of each cell in the search tree, or 0 before it is visited.
    depths: [u8; 256],
}

/// The cells of a subtree that lie in one block with the parent of its root.
struct Branch {
    /// The least depth of any cell beside the subtree.
    highest: u8,
    /// How many of the cells have each colour.
    counts: [usize; 2],
    /// For each colour, a bound on the steps in lower blocks after leaving by a cell of it.
    beyond: [usize; 2],
}

impl BlockSearch {
    /// Gives the branch rooted at `cell`, and a bound on the steps from it into lower blocks.
    fn visit(&mut self, cell: Cell, depth: u8) -> (Branch, usize) {
        self.depths[usize::from(cell.byte())] = depth;
        let mut branch = Branch { highest: depth, counts: [0; 2], beyond: [0; 2] };
        let mut most = 0;
        for direction in Direction::ALL {
            let next = cell.step(direction);
            if !self.cells.contains(next) {
                continue;
            }
            match self.depths[usize::from(next.byte())] {
                0 => match self.visit(next, depth + 1).0 {
                    block if block.highest >= depth => most = most.max(block.steps_from(cell)),
                    lower => branch.absorb(&lower),
                },
                seen => branch.highest = branch.highest.min(seen),
            }
        }
        let colour = cell.colour();
        branch.counts[colour] += 1;
        branch.beyond[colour] = branch.beyond[colour].max(most);
        (branch, most)
    }
}

impl Branch {
    fn absorb(&mut self, lower: &Self) {
        self.highest = self.highest.min(lower.highest);
        for colour in 0..2 {
            self.counts[colour] += lower.counts[colour];
            self.beyond[colour] = self.beyond[colour].max(lower.beyond[colour]);
        }
    }

    /// A bound on a path from `entry` into the block that it forms with this branch.
    fn steps_from(&self, entry: Cell) -> usize {
        let (like, unlike) = (entry.colour(), 1 - entry.colour());
        // The root of the branch is beside the entry, so at least one cell is unlike it.
        let odd = 2 * self.counts[like].min(self.counts[unlike] - 1) + 1;
        let even = 2 * self.counts[like].min(self.counts[unlike]);
        (odd + self.beyond[unlike]).max(even + self.beyond[like])
    }
}
