//! A position as a bipartite graph: lines are the vertices, and blank cells the edges.
//!
//! Each line has a 16-bit lane, so work on all rows or all columns compiles to vector
//! instructions. A line that drops out leaves its lane at zero, and nothing is ever compacted.

use std::array::from_fn;
use std::ops::ControlFlow;

use super::labelling::ones;

/// Indexes a pair of things, one for the rows and one for the columns.
pub(super) const ROWS: usize = 0;
pub(super) const COLUMNS: usize = 1;

/// All rows, or all columns.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Lines<const N: usize> {
    /// The crossing lines with which each line shares a blank cell, as a mask.
    pub(super) shared: [u16; N],
    /// All its blank cells. Those not shared are private: the line across them has dropped out.
    pub(super) blanks: [u16; N],
    /// No lane from here on is in use.
    extent: u8,
}

impl<const N: usize> Lines<N> {
    /// From the shared mask and the number of private cells of each line.
    pub(super) fn new(count: usize, line: impl Fn(usize) -> (u16, u16)) -> Self {
        let mut lines = Self { shared: [0; N], blanks: [0; N], extent: count as u8 };
        for index in 0..count {
            let (shared, private) = line(index);
            lines.shared[index] = shared;
            lines.blanks[index] = shared.count_ones() as u16 + private;
        }
        lines
    }

    /// How many lanes a loop must cover. Eight are quicker unrolled than counted.
    #[inline]
    pub(super) fn extent(&self) -> usize {
        if N <= 8 { N } else { usize::from(self.extent).min(N) }
    }

    #[inline]
    pub(super) fn present(&self) -> u16 {
        select::<N>(|line| self.blanks[line] > 0)
    }

    #[inline]
    pub(super) fn private(&self) -> [u16; N] {
        from_fn(|line| self.blanks[line] - self.shared[line].count_ones() as u16)
    }

    /// The lines that share a cell with any of these crossing lines.
    #[inline]
    fn meeting(&self, crossing: u16) -> u16 {
        select::<N>(|line| self.shared[line] & crossing != 0)
    }

    /// The lines that equal no earlier one. Exchanging two equal lines changes nothing.
    #[inline]
    pub(super) fn distinct(&self) -> u16 {
        let mut repeats = [0; N];
        for earlier in 0..self.extent() {
            let (shared, blanks) = (self.shared[earlier], self.blanks[earlier]);
            for (line, repeats) in repeats.iter_mut().enumerate() {
                let equal = (self.shared[line] == shared) & (self.blanks[line] == blanks);
                *repeats |= all_if(equal & (line as u16 > earlier as u16));
            }
        }
        select::<N>(|line| repeats[line] == 0)
    }

    #[inline]
    fn restricted(&self, kept: u16, crossing: u16) -> Self {
        let keep: [u16; N] = from_fn(|line| all_if(kept & 1 << line != 0));
        Self {
            shared: from_fn(|line| self.shared[line] & keep[line] & crossing),
            blanks: from_fn(|line| self.blanks[line] & keep[line]),
            extent: self.extent,
        }
    }

    /// Paints a cell in the lines of a mask: the one shared with `crossing`, or a private one if 0.
    #[inline]
    fn painted(&self, painted: u16, crossing: u16) -> Self {
        let hit: [u16; N] = from_fn(|line| all_if(painted & 1 << line != 0));
        Self {
            shared: from_fn(|line| self.shared[line] ^ hit[line] & crossing),
            blanks: from_fn(|line| self.blanks[line].wrapping_add(hit[line])),
            extent: self.extent,
        }
    }
}

/// The lanes that pass a test, as a mask.
#[inline]
pub(super) fn select<const N: usize>(test: impl Fn(usize) -> bool) -> u16 {
    (0..N).fold(0, |mask, line| mask | all_if(test(line)) & 1 << line)
}

#[inline]
pub(super) fn all_if(condition: bool) -> u16 {
    u16::from(condition).wrapping_neg()
}

#[inline]
pub(super) fn total<const N: usize>(term: impl Fn(usize) -> u16) -> u16 {
    (0..N).fold(0, |sum, line| sum.wrapping_add(term(line)))
}

/// At most `N` rows and `N` columns, and at least one of each.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Graph<const N: usize>(pub(super) [Lines<N>; 2]);

impl<const N: usize> Graph<N> {
    /// From the shared cells, and the number of private cells of each line of each axis.
    pub(super) fn new(
        counts: [usize; 2],
        row_mask: impl Fn(usize) -> u16,
        private: impl Fn(usize, usize) -> u16,
    ) -> Self {
        let rows = Lines::new(counts[ROWS], |row| (row_mask(row), private(ROWS, row)));
        let columns = Lines::new(counts[COLUMNS], |column| {
            (rows.meeting(1 << column), private(COLUMNS, column))
        });
        Self([rows, columns])
    }

    #[inline]
    pub(super) fn blank_cells(&self) -> u16 {
        let private = self.0[COLUMNS].private();
        total::<N>(|line| self.0[ROWS].blanks[line] + private[line])
    }

    /// Visits the result of every move, using only the first of equal lines.
    #[inline]
    pub(super) fn children(
        &self,
        mut visit: impl FnMut(Self) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let [rows, columns] = &self.0;
        let open = |lines: &Lines<N>| lines.distinct() & select::<N>(|line| lines.blanks[line] > 1);
        let (open_rows, open_columns) = (open(rows), open(columns));
        let mut paint =
            |row, column| visit(Self([rows.painted(row, column), columns.painted(column, row)]));
        for row in ones(open_rows) {
            ones(rows.shared[row] & open_columns)
                .try_for_each(|column| paint(1 << row, 1 << column))?;
        }
        let with_private = |lines: &Lines<N>| {
            let private = lines.private();
            select::<N>(|line| private[line] > 0)
        };
        ones(open_rows & with_private(rows)).try_for_each(|row| paint(1 << row, 0))?;
        ones(open_columns & with_private(columns)).try_for_each(|column| paint(0, 1 << column))
    }

    /// Visits the independent parts, and tells whether an odd number of spare moves is left over.
    /// `None` if the graph is one part as it stands. Sound only in normal play.
    #[inline]
    pub(super) fn split(&self, visit: &mut impl FnMut(Self)) -> Option<bool> {
        let [rows, columns] = &self.0;
        let present = [rows.present(), columns.present()];
        let stuck = |lines: &Lines<N>| select::<N>(|line| lines.blanks[line] == 1);
        let stuck = [stuck(rows), stuck(columns)];
        if stuck == [0, 0] && present[ROWS] != 0 && self.component(present) == present {
            return None;
        }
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
        let spare_in = |axis: usize, also_spare: u16| {
            let (lines, lone) = (&self.0[axis], at_risk[axis] & !joined[axis]);
            total::<N>(|line| {
                let held = (lines.shared[line] & !also_spare).count_ones() as u16;
                all_if(safe[axis] & 1 << line != 0) & (lines.blanks[line] - held)
                    | all_if(lone & 1 << line != 0) & lines.blanks[line].wrapping_sub(1)
            })
        };
        let spare = spare_in(ROWS, safe[COLUMNS]) + spare_in(COLUMNS, 0);
        while joined[ROWS] != 0 {
            let part = self.component(joined);
            visit(Self([
                rows.restricted(part[ROWS], part[COLUMNS]),
                columns.restricted(part[COLUMNS], part[ROWS]),
            ]));
            joined = from_fn(|axis| joined[axis] & !part[axis]);
        }
        Some(spare % 2 == 1)
    }

    /// The lines among `within` that shared cells join to the first of its rows.
    #[inline]
    fn component(&self, within: [u16; 2]) -> [u16; 2] {
        let mut rows = within[ROWS] & within[ROWS].wrapping_neg();
        loop {
            let columns = self.0[COLUMNS].meeting(rows) & within[COLUMNS];
            let grown = rows | self.0[ROWS].meeting(columns) & within[ROWS];
            if grown == rows {
                return [rows, columns];
            }
            rows = grown;
        }
    }
}
