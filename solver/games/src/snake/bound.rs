//! Upper bounds on the steps that a head can take within a region.
//!
//! Neither is ever below the checker's degree bound, so what they decide can be certified.

use arrayvec::ArrayVec;

use super::degrees::most_edges;
use crate::common::cells::{Cell, Cells};

/// The quick bound. A path alternates colours, and only its last cell can be a dead end.
#[inline]
pub(super) fn quick_bound(head: Cell, region: Cells) -> i32 {
    let alternating = |cells: Cells| {
        let like = cells.coloured(head.colour()).count();
        (2 * (cells.count() - like)).min(2 * like + 1)
    };
    let passable = region & (region | Cells::only(head)).twice_beside();
    alternating(region).min(alternating(passable) + 1)
}

/// The strong bound. A path that leaves a biconnected block never returns to it, so it runs down
/// one chain of blocks. Within each it alternates colours, and has at most two edges at a cell.
pub(super) fn degree_bound(head: Cell, region: Cells) -> i32 {
    let mut search = BlockSearch { depths: [OUTSIDE; 256], open: ArrayVec::new() };
    for (lane, &row) in search.depths.chunks_exact_mut(16).zip(region.rows()) {
        for (column, depth) in lane.iter_mut().enumerate() {
            *depth = if row >> column & 1 == 1 { UNSEEN } else { OUTSIDE };
        }
    }
    search.descend(head, 1);
    search.open[0].onward.into()
}

const UNSEEN: u8 = 0;
/// Above every depth, so it never counts as a way back.
const OUTSIDE: u8 = u8::MAX;
/// In a smaller block the degrees hardly ever do better than the colours.
const LARGE_BLOCK: usize = 8;

#[derive(Clone, Copy)]
struct Member {
    cell: Cell,
    /// The most steps from it in later blocks.
    onward: u8,
}

struct BlockSearch {
    depths: [u8; 256],
    /// The cells seen whose block is not yet closed.
    open: ArrayVec<Member, 256>,
}

impl BlockSearch {
    /// Gives the least depth that an edge from the cell's subtree leads back to.
    fn descend(&mut self, cell: Cell, depth: u8) -> u8 {
        self.depths[usize::from(cell.0)] = depth;
        let (index, mut way_back) = (self.open.len(), depth);
        self.open.push(Member { cell, onward: 0 });
        for next in cell.neighbours() {
            let seen = self.depths[usize::from(next.0)];
            if seen != UNSEEN {
                way_back = way_back.min(seen);
                continue;
            }
            let start = self.open.len();
            let below = self.descend(next, depth + 1);
            way_back = way_back.min(below);
            if below >= depth {
                let steps = steps_into(cell, &self.open[start..]);
                self.open.truncate(start);
                self.open[index].onward = self.open[index].onward.max(steps);
            }
        }
        way_back
    }
}

/// The most steps from an entry through the other cells of its block, and on from there.
fn steps_into(entry: Cell, members: &[Member]) -> u8 {
    let is_like = |cell: Cell| cell.colour() == entry.colour();
    let like = members.iter().filter(|member| is_like(member.cell)).count();
    let by_colours = (2 * (members.len() - like)).min(2 * like + 1) as u8;
    let block = (members.len() >= LARGE_BLOCK)
        .then(|| members.iter().map(|member| member.cell).collect::<Cells>());
    let within = block.map_or(by_colours, |block| most_edges(entry, None, block));
    let mut most = within;
    for &Member { cell, onward } in members.iter().filter(|member| member.onward > 0) {
        // The number of steps to a like cell is even, and to an unlike one odd.
        let leaving = |edges: u8| onward + if is_like(cell) { edges & !1 } else { (edges - 1) | 1 };
        if leaving(within) > most {
            let edges = block.map_or(within, |block| most_edges(entry, Some(cell), block));
            most = most.max(leaving(edges));
        }
    }
    most
}
