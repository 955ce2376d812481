//! A position as a bipartite graph: lines are the vertices, and blank cells the edges.
//!
//! Each line has a lane of a vector. A line that drops out leaves its lane at zero, so nothing is
//! ever compacted.

use std::array::from_fn;
use std::ops::ControlFlow;

use super::lanes::{BITS, Lanes, MOST_LINES, ONE, ZERO, count_ones, meets, passing};
use crate::common::labelling::ones;

/// Indexes a pair of things, one for the rows and one for the columns.
pub(super) const ROWS: usize = 0;
pub(super) const COLUMNS: usize = 1;

/// All rows, or all columns.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Lines {
    /// The crossing lines with which each line shares a blank cell, as a mask.
    pub(super) shared: Lanes,
    /// All its blank cells. Those not shared are private: the line across them has dropped out.
    pub(super) blanks: Lanes,
}

impl Lines {
    #[inline]
    pub(super) fn present(&self) -> u16 {
        passing(self.blanks.simd_ne(ZERO))
    }

    #[inline]
    pub(super) fn private(&self) -> Lanes {
        self.blanks - count_ones(self.shared)
    }

    /// The lines that share a cell with any of these crossing lines.
    #[inline]
    fn meeting(&self, crossing: u16) -> u16 {
        passing(meets(self.shared, crossing))
    }

    /// The lines that equal no earlier one. Exchanging two equal lines changes nothing.
    #[inline]
    pub(super) fn distinct(&self) -> u16 {
        let present = self.present();
        ones(present).fold(present, |distinct, line| {
            let equal = |lanes: &Lanes| lanes.simd_eq(Lanes::splat(lanes.as_array()[line]));
            distinct & !(passing(equal(&self.shared) & equal(&self.blanks)) & !1 << line)
        })
    }

    #[inline]
    fn restricted(&self, kept: u16, crossing: u16) -> Self {
        let kept = meets(BITS, kept);
        Self { shared: self.shared & kept & Lanes::splat(crossing), blanks: self.blanks & kept }
    }

    /// Paints a cell in the lines of a mask: the one shared with `crossing`, or a private one if 0.
    #[inline]
    fn painted(&self, lines: u16, crossing: u16) -> Self {
        let hit = meets(BITS, lines);
        Self {
            shared: self.shared ^ hit & Lanes::splat(crossing),
            blanks: self.blanks - (hit & ONE),
        }
    }
}

/// The rows and the columns, at least one of each.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Graph(pub(super) [Lines; 2]);

impl Graph {
    /// From each row's shared mask, and the number of private cells in each row and each column.
    pub(super) fn new(rows: [u16; MOST_LINES], private: [[u16; MOST_LINES]; 2]) -> Self {
        let rows = Lanes::from_array(rows);
        let shared = [rows, Lanes::from_array(from_fn(|column| passing(meets(rows, 1 << column))))];
        Self(from_fn(|axis| Lines {
            shared: shared[axis],
            blanks: count_ones(shared[axis]) + Lanes::from_array(private[axis]),
        }))
    }

    #[inline]
    pub(super) fn blank_cells(&self) -> u16 {
        (self.0[ROWS].blanks + self.0[COLUMNS].private()).reduce_add()
    }

    /// Visits the result of every move, using only the first of equal lines.
    ///
    /// The lines with the fewest blank cells come first. Most positions are won by a move to a
    /// known loss, which is usually there, and then the other children need not be made.
    #[inline]
    pub(super) fn children(
        &self,
        mut visit: impl FnMut(Self) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let [rows, columns] = &self.0;
        let open = |lines: &Lines| lines.distinct() & passing(lines.blanks.simd_ne(ONE));
        let mut open = [open(rows), open(columns)];
        let with_private = |lines: &Lines| passing(lines.private().simd_ne(ZERO));
        let with_private = [with_private(rows), with_private(columns)];
        let more_numerous =
            usize::from(rows.present().count_ones() <= columns.present().count_ones());
        let mut blanks = ONE;
        while open != [0, 0] {
            blanks += ONE;
            for (axis, across) in
                [(more_numerous, 1 - more_numerous), (1 - more_numerous, more_numerous)]
            {
                let due = open[axis] & passing(self.0[axis].blanks.simd_eq(blanks));
                open[axis] &= !due;
                for line in ones(due) {
                    // The bit past the last lane stands for a private cell.
                    let private = u32::from(with_private[axis] >> line & 1) << MOST_LINES;
                    let shared = self.0[axis].shared.as_array()[line] & open[across];
                    for crossing in ones(u32::from(shared) | private) {
                        let (own, other) = (1 << line, (1_u32 << crossing) as u16);
                        let (row, column) = if axis == ROWS { (own, other) } else { (other, own) };
                        visit(Self([rows.painted(row, column), columns.painted(column, row)]))?;
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Visits the independent parts, and tells whether an odd number of spare moves is left over.
    /// `None` if the graph is one part as it stands. Sound only in normal play.
    #[inline]
    pub(super) fn split(&self, visit: &mut impl FnMut(Self)) -> Option<bool> {
        let [rows, columns] = &self.0;
        let none_stuck = (rows.blanks.simd_eq(ONE) | columns.blanks.simd_eq(ONE)).none();
        if none_stuck && self.is_connected() { None } else { Some(self.split_up(visit)) }
    }

    #[inline]
    fn is_connected(&self) -> bool {
        let present = [self.0[ROWS].present(), self.0[COLUMNS].present()];
        self.component(present) == present
    }

    #[inline]
    fn split_up(&self, visit: &mut impl FnMut(Self)) -> bool {
        let [rows, columns] = &self.0;
        let present = [rows.present(), columns.present()];
        let stuck = [passing(rows.blanks.simd_eq(ONE)), passing(columns.blanks.simd_eq(ONE))];
        // A line's last blank cell stays blank, so the line across it can never fill.
        let safe = [
            rows.meeting(stuck[COLUMNS]) & !stuck[ROWS],
            columns.meeting(stuck[ROWS]) & !stuck[COLUMNS],
        ];
        let at_risk: [u16; 2] = from_fn(|axis| present[axis] & !stuck[axis] & !safe[axis]);
        let mut joined = [
            at_risk[ROWS] & rows.meeting(at_risk[COLUMNS]),
            at_risk[COLUMNS] & columns.meeting(at_risk[ROWS]),
        ];
        // Spare are the cells in no line but safe ones, and all but one in a line at risk alone.
        let spare_in = |axis: usize, also_spare: u16| {
            let (lines, lone) = (&self.0[axis], at_risk[axis] & !joined[axis]);
            let held = count_ones(lines.shared & Lanes::splat(!also_spare));
            meets(BITS, safe[axis]) & (lines.blanks - held)
                | meets(BITS, lone) & (lines.blanks - ONE)
        };
        let spare = (spare_in(ROWS, safe[COLUMNS]) + spare_in(COLUMNS, 0)).reduce_add();
        while joined[ROWS] != 0 {
            let part = self.component(joined);
            visit(Self([
                rows.restricted(part[ROWS], part[COLUMNS]),
                columns.restricted(part[COLUMNS], part[ROWS]),
            ]));
            joined = from_fn(|axis| joined[axis] & !part[axis]);
        }
        spare % 2 == 1
    }

    /// The lines among `within` that shared cells join to the first of its rows.
    #[inline]
    fn component(&self, within: [u16; 2]) -> [u16; 2] {
        let grow = |rows: u16| {
            let columns = self.0[COLUMNS].meeting(rows) & within[COLUMNS];
            [rows | self.0[ROWS].meeting(columns) & within[ROWS], columns]
        };
        // Two steps nearly always reach everything, and cost less than a mispredicted branch.
        let first = within[ROWS].trailing_zeros() as usize % MOST_LINES;
        let columns = self.0[ROWS].shared.as_array()[first] & within[COLUMNS];
        let mut part = grow(1 << first | self.0[ROWS].meeting(columns) & within[ROWS]);
        while part != within {
            let grown = grow(part[ROWS]);
            if grown == part {
                break;
            }
            part = grown;
        }
        part
    }
}
