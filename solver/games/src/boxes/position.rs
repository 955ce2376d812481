//! A position as its core and three counts. `docs/lemmas/boxes.md` proves that they fix its value.

use std::ops::ControlFlow;

use perebor_game::{Gain, Known, Value};

use super::edges::Edges;

/// The dark cells of a chessboard.
const DARK: u64 = 0xaa55_aa55_aa55_aa55;
/// The last row has no edge down, which leaves these bits of a key for the counts.
const COUNTS_SHIFT: u32 = 56;

/// A *lone* edge is the last of both its cells. Lone edges count only in `lone`.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Position {
    /// The largest set of the edges in which no cell has exactly one.
    pub(super) core: Edges,
    /// Whether the edges outside the core are odd in number.
    pub(super) spare: bool,
    /// The number of connected pieces that have no cycle.
    pub(super) trees: i16,
    /// Whether the lone edges are odd in number.
    pub(super) lone: bool,
    /// All the edges, if the position was made from them. They are the items of a dense sweep.
    pub(super) literal: Option<Edges>,
}

/// The least and the greatest margin of the player who moves last, lone edges apart.
#[derive(Debug, Clone, Copy)]
pub(super) struct Lead {
    pub(super) least: i16,
    pub(super) greatest: i16,
}

/// Cells less edges. What hangs on a piece does not change it, and a tree adds 1.
#[inline]
fn euler_characteristic(edges: Edges) -> i16 {
    edges.open_cells().count_ones() as i16 - edges.count() as i16
}

impl Position {
    pub(super) fn of(edges: Edges) -> Self {
        let lone = edges.between(edges.leaves());
        let (rest, core) = (edges.without(lone), edges.core());
        Self {
            core,
            spare: rest.without(core).count() % 2 == 1,
            trees: euler_characteristic(rest) - euler_characteristic(core),
            lone: lone.count() % 2 == 1,
            literal: Some(edges),
        }
    }

    /// Whether the player to move draws the last edge, lone edges apart.
    #[inline]
    pub(super) fn moves_last(&self) -> bool {
        (self.core.count() % 2 == 1) != self.spare
    }

    /// The edges of the normal form.
    #[inline]
    pub(super) fn tier(&self) -> u32 {
        self.core.count() + u32::from(self.spare) + 2 * self.trees as u32 + u32::from(self.lone)
    }

    /// With no core there is no move, since [`bounds`](Self::bounds) is then exact.
    #[inline]
    pub(super) fn children(
        &self,
        visit: &mut impl FnMut(Self, Gain) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let this = Self { literal: None, ..*self };
        if this.core == Edges::default() {
            return ControlFlow::Continue(());
        }
        if this.lone {
            return visit(Self { lone: false, ..this }, Gain(2));
        }
        if this.spare {
            visit(Self { spare: false, ..this }, Gain(1))?;
        }
        let characteristic = euler_characteristic(this.core) + this.trees + 1;
        this.core.one_of_each_chain().try_for_each(|edge| {
            let rest = this.core.without(edge);
            let core = rest.core();
            let spare = this.spare != (rest.without(core).count() % 2 == 1);
            let trees = characteristic - euler_characteristic(core);
            visit(Self { core, spare, trees, ..this }, Gain::NONE)
        })
    }

    /// The bounds by cycles and by colours.
    #[inline]
    pub(super) fn lead(&self) -> Lead {
        let (mut pieces, mut chosen) = (0, 0);
        for cells in self.core.pieces() {
            pieces += 1;
            chosen += (cells & DARK).count_ones().max((cells & !DARK).count_ones()) as i16;
        }
        let excess = self.core.count() as i16 - 2 * chosen;
        let greatest = 2 * pieces - euler_characteristic(self.core)
            + self.trees
            + i16::from(self.moves_last());
        Lead { least: greatest - (excess + excess % 2), greatest }
    }

    /// The greatest margin of the player to move if the other answers by a reflection, and the
    /// checker's number for that. A half turn never gives more than the colours do.
    #[inline]
    pub(super) fn paired_bound(&self) -> Option<(i16, u8)> {
        if self.spare || self.lone || self.moves_last() {
            return None;
        }
        let (fixed, symmetry) = self.core.cropped().best_mirror()?;
        Some((-(fixed as i16) - self.trees, symmetry))
    }

    #[inline]
    pub(super) fn bounds(&self) -> Known {
        let Lead { least, greatest } = self.lead();
        let (low, high) = if self.moves_last() { (least, greatest) } else { (-greatest, -least) };
        let (low, high) = if self.lone { (2 - high, 2 - low) } else { (low, high) };
        let high = self.paired_bound().map_or(high, |(paired, _)| high.min(paired));
        // Margins go in steps of two, and saying so saves asking each question twice.
        let between = (low + 1..high).step_by(2).map(Value);
        between.fold(Known::between(low, high), Known::without)
    }

    /// The two bitboards, which share one word if four rows hold them and the counts are zero.
    #[inline]
    pub(super) fn write_key(&self, key: &mut Vec<u64>) {
        let (Edges { across, down }, _) = self.core.canonical();
        let counts = (self.trees as u64) << 2 | u64::from(self.lone) << 1 | u64::from(self.spare);
        let down = down | counts << COUNTS_SHIFT;
        if (across | down) >> 32 == 0 {
            key.push(down << 32 | across);
        } else {
            key.extend([across, down]);
        }
    }

    /// A key with no counts may spell out any edges, not only a core. Stores hold such keys.
    pub(super) fn read_key(key: &[u64]) -> Self {
        let (across, down) = match *key {
            [across, down] => (across, down),
            _ => (key[0] & 0xffff_ffff, key[0] >> 32),
        };
        let counts = down >> COUNTS_SHIFT;
        let edges = Edges { across, down: down ^ counts << COUNTS_SHIFT };
        if counts == 0 {
            return Self::of(edges);
        }
        let (spare, lone, trees) = (counts & 1 != 0, counts & 2 != 0, (counts >> 2) as i16);
        Self { core: edges, spare, trees, lone, literal: None }
    }

    /// Some of the edges of `whole` that have this value, if they are found.
    pub(super) fn find_in(&self, whole: Edges) -> Option<Edges> {
        let copy_of = |edges: Edges| whole.cropped().find_copy(edges.cropped());
        let by_core = || {
            let core = copy_of(self.core).filter(|_| self.trees == 0 && !self.lone)?;
            if !self.spare {
                return Some(core);
            }
            let (whole, cells) = (whole.cropped().edges, core.open_cells());
            Some(core.with(whole.around(cells).without(whole.between(cells)).singles().next()?))
        };
        by_core().or_else(|| copy_of(self.literal?))
    }
}
