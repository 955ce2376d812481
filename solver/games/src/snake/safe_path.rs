//! The search for a safe path: a walk that wins whatever the opponent does.
//!
//! The opponent is taken to be everywhere that they could be by now, as a flood. The walker first
//! walls the flood off along the border of the territories, and then fills what the wall encloses.
//! The search has a budget, so a failure proves nothing.

use arrayvec::ArrayVec;

use super::bound::{degree_bound, quick_bound};
use super::position::Position;
use super::territory::Territory;
use crate::common::cells::{Cell, Cells};

/// How many steps of walls a search may try, and how many steps of filling it may take back.
const WALL_BUDGET: i32 = 100;
const FILL_BUDGET: i32 = 2000;
/// Once so many steps from a cell are taken back, the degree bound is asked whether any can do.
/// That counts as so many steps too.
const DOUBT: i32 = 10;
/// A walk is given up when it trails by more than this, since the degree bound will hardly take so
/// much off the rival's quick bound.
const OPEN_SLACK: i32 = 2;
const SEALED_SLACK: i32 = 6;
/// With such a lead the degree bound is not worth its cost.
const AMPLE_LEAD: i32 = 8;

/// One step of the walker, and how it leaves the territories.
#[derive(Debug, Clone, Copy)]
pub(super) struct Step {
    pub(super) cell: Cell,
    pub(super) territory: Territory,
    pub(super) lead: i32,
    /// Higher is more promising.
    pub(super) score: i32,
}

impl Step {
    #[inline]
    pub(super) fn to(cell: Cell, rival: Cell, flood: Cells, free: Cells) -> Self {
        let territory = Territory::divide(cell, flood, free - Cells::only(cell));
        let lead = territory.lead(cell, rival);
        Self { cell, territory, lead, score: 4 * lead + territory.lead_in_edges() }
    }

    /// The result of this move from a position, neither moved nor turned.
    #[inline]
    pub(super) fn taken(&self, position: &Position) -> Position {
        let free = self.territory.own | self.territory.rival;
        Position { free, mover: position.other, other: self.cell }
    }
}

pub(super) type Steps = ArrayVec<Step, 4>;

/// The moves of a position, the most promising first.
#[inline]
pub(super) fn ranked_moves(position: &Position) -> Steps {
    ranked_steps(position.mover, position.other, Cells::only(position.other), position.free)
}

fn ranked_steps(head: Cell, rival: Cell, flood: Cells, free: Cells) -> Steps {
    let dry = free - flood;
    let mut steps = Steps::new();
    for cell in head.neighbours() {
        if dry.contains(cell) {
            steps.push(Step::to(cell, rival, flood, free));
        }
    }
    steps.sort_unstable_by_key(|step| -step.score);
    steps
}

/// More steps than the largest board has room for.
pub(super) const LONGEST_PATH: usize = 15 * 15;

pub(super) type Path = ArrayVec<Cell, LONGEST_PATH>;

/// A safe path for the player to move, whose ranked moves are given.
#[inline]
pub(super) fn find(position: &Position, moves: &Steps) -> Option<Path> {
    let mut walk = Walk {
        rival: position.other,
        path: Path::new(),
        wall_budget: WALL_BUDGET,
        fill_budget: FILL_BUDGET,
        last_bound: None,
    };
    walk.wall(moves, Cells::only(position.other), position.free).then_some(walk.path)
}

struct Walk {
    rival: Cell,
    path: Path,
    /// The steps of walls that may still be tried, and the steps of filling that may be undone.
    wall_budget: i32,
    fill_budget: i32,
    /// The rival's last region with its degree bound. Many walls enclose the same one.
    last_bound: Option<(Cells, i32)>,
}

impl Walk {
    /// Extends the path to a win by one of the steps, or leaves it as it was.
    fn wall(&mut self, steps: &Steps, flood: Cells, free: Cells) -> bool {
        // The walker moves first, so the path must be longer than the rival's: the first step
        // pays for that, and the others add to the lead.
        let banked = self.path.len() as i32;
        for step in steps {
            // The walker's part only shrinks along a walk, and the rival's only grows.
            let spare = banked + step.lead;
            let sealed = step.territory.is_sealed();
            if spare < -(if sealed { SEALED_SLACK } else { OPEN_SLACK }) {
                continue;
            }
            self.path.push(step.cell);
            let wins = if sealed {
                self.outlast(step, spare)
            } else if self.wall_budget > 0 {
                self.wall_budget -= 1;
                let free = free - Cells::only(step.cell);
                let flood = flood | (flood.beside() & free);
                self.wall(&ranked_steps(step.cell, self.rival, flood, free), flood, free)
            } else {
                false
            };
            if wins {
                return true;
            }
            self.path.pop();
        }
        false
    }

    /// Finishes a walk whose last step sealed the wall.
    fn outlast(&mut self, step: &Step, spare: i32) -> bool {
        let Territory { own, rival } = step.territory;
        let bound = match self.last_bound {
            Some((region, bound)) if region == rival => bound,
            _ if spare >= AMPLE_LEAD => quick_bound(self.rival, rival),
            _ => self.last_bound.insert((rival, degree_bound(self.rival, rival))).1,
        };
        self.fill(step.cell, own, bound + 1 - self.path.len() as i32)
    }

    /// Extends the path by `needed` steps within a region, hugging its walls.
    fn fill(&mut self, head: Cell, region: Cells, needed: i32) -> bool {
        if needed <= 0 {
            return true;
        }
        if quick_bound(head, region) < needed {
            return false;
        }
        let mut doubt_below = Some(self.fill_budget - DOUBT);
        let may_split = MAY_SPLIT[region.window(head)];
        for cell in by_fewest_exits(head, &region) {
            let rest = region - Cells::only(cell);
            let rest = if may_split { Cells::only(cell).reached(rest) } else { rest };
            self.path.push(cell);
            if self.fill(cell, rest, needed - 1) {
                return true;
            }
            self.path.pop();
            self.fill_budget -= 1;
            if self.fill_budget < 0 {
                break;
            }
            if doubt_below.take_if(|&mut level| self.fill_budget < level).is_some() {
                self.fill_budget -= DOUBT;
                if degree_bound(head, region) < needed {
                    break;
                }
            }
        }
        false
    }
}

/// The steps from a head, those with the fewest ways on first (Warnsdorff's rule).
#[inline]
fn by_fewest_exits(head: Cell, region: &Cells) -> impl Iterator<Item = Cell> {
    const BLOCKED: u32 = u32::MAX;
    let mut ranks = head.neighbours().map(|cell| {
        let exits = (region.window(cell) & SIDES).count_ones();
        if region.contains(cell) { exits << 8 | u32::from(cell.0) } else { BLOCKED }
    });
    // A sorting network has no branches to mispredict.
    for (low, high) in [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)] {
        (ranks[low], ranks[high]) = (ranks[low].min(ranks[high]), ranks[low].max(ranks[high]));
    }
    ranks.into_iter().take_while(|&rank| rank != BLOCKED).map(|rank| Cell(rank as u8))
}

/// The cells of a window that are beside its centre.
const SIDES: usize = 0b010_101_010;

/// For each window, whether the free cells beside its centre fail to join up within it.
static MAY_SPLIT: [bool; 512] = {
    const CORNERS_WITH_THEIR_SIDES: [usize; 4] =
        [0b000_001_011, 0b000_100_110, 0b011_001_000, 0b110_100_000];
    let mut table = [false; 512];
    let mut window = 0;
    while window < table.len() {
        let (mut joins, mut corner) = (0, 0);
        while corner < 4 {
            joins += (CORNERS_WITH_THEIR_SIDES[corner] & !window == 0) as u32;
            corner += 1;
        }
        table[window] = (window & SIDES).count_ones() > joins + 1;
        window += 1;
    }
    table
};
