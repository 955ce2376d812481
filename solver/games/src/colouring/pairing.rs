//! Finding a symmetry that pairs off all lines, so that the player to move loses to copying.

use super::graph::{COLUMNS, Graph, Lines, ROWS};
use super::lanes::{MOST_LINES, ONE, ZERO};
use super::wide::{Columns, Wide};
use super::wide_form::RowOrder;
use crate::common::labelling::ones;

/// The pairs that a search may try. A pairing that it misses only costs time.
const BUDGET: u32 = 200;

/// The partner of each line. Rows are the lines from 0, and columns those from 16.
pub(super) struct Pairing {
    pub(super) transposes: bool,
    pub(super) partners: [u8; 2 * MOST_LINES],
}

impl Pairing {
    #[inline]
    pub(super) fn find(graph: &Graph) -> Option<Self> {
        // A bit for each count of blank cells that an odd number of lines have.
        let unpaired = |lines: &Lines| {
            let bits = ONE << (lines.blanks - ONE) & lines.blanks.simd_ne(ZERO);
            bits.as_array().iter().fold(0, |odd, bit| odd ^ bit)
        };
        let counts = graph.0.map(|lines| lines.present().count_ones());
        let may_transpose = counts[ROWS] == counts[COLUMNS];
        if (counts[ROWS] | counts[COLUMNS]) % 2 == 1 && !may_transpose {
            return None;
        }
        let odd = unpaired(&graph.0[ROWS]);
        if odd != unpaired(&graph.0[COLUMNS]) {
            return None;
        }
        let within_axes = (odd == 0).then(|| Search::run(graph, false)).flatten();
        within_axes.or_else(|| may_transpose.then(|| Search::run(graph, true)).flatten())
    }
}

struct Search {
    /// The lines that each line shares a cell with.
    crossing: [u32; 2 * MOST_LINES],
    /// Partners have equal labels.
    labels: [u32; 2 * MOST_LINES],
    pairing: Pairing,
    budget: u32,
}

impl Search {
    #[inline(never)]
    fn run(graph: &Graph, transposes: bool) -> Option<Pairing> {
        let mut search = Self {
            crossing: [0; _],
            labels: [0; _],
            pairing: Pairing { transposes, partners: [0; _] },
            budget: BUDGET,
        };
        let (mut lines, mut odd) = (0, 0);
        for (axis, across) in [(ROWS, COLUMNS), (COLUMNS, ROWS)] {
            for line in ones(graph.0[axis].present()) {
                let shared = graph.0[axis].shared.as_array()[line];
                let blanks =
                    |axis: usize, line: usize| u32::from(graph.0[axis].blanks.as_array()[line]);
                let around: u32 = ones(shared).map(|other| blanks(across, other).pow(3)).sum();
                let line_number = axis * MOST_LINES + line;
                let label = (around << 5 | blanks(axis, line)) << 5 | shared.count_ones();
                search.crossing[line_number] = u32::from(shared) << (across * MOST_LINES);
                search.labels[line_number] = label;
                (lines, odd) = (lines | 1 << line_number, odd ^ label);
            }
        }
        (odd == 0 && search.pair(lines, 0)).then_some(search.pairing)
    }

    /// Pairs the `open` lines so that they agree with the pairs so far.
    fn pair(&mut self, open: u32, paired: u32) -> bool {
        let most_bound = |&line: &usize| (self.crossing[line] & paired).count_ones();
        let Some(line) = ones(open).max_by_key(most_bound) else { return true };
        let crossed = ones(self.crossing[line] & paired);
        let image = crossed.fold(0, |image, other| image | 1 << self.pairing.partners[other]);
        for partner in ones(open & !(1 << line) & !self.crossing[line]) {
            let is_across = (partner < MOST_LINES) != (line < MOST_LINES);
            if is_across != self.pairing.transposes
                || self.labels[partner] != self.labels[line]
                || self.crossing[partner] & paired != image
            {
                continue;
            }
            let Some(left) = self.budget.checked_sub(1) else { return false };
            self.budget = left;
            self.pairing.partners[line] = partner as u8;
            self.pairing.partners[partner] = line as u8;
            let both = 1 << line | 1 << partner;
            if self.pair(open & !both, paired | both) {
                return true;
            }
        }
        false
    }
}

/// Partners for the rows of a wide board, under which its columns pair off too.
pub(super) fn of_rows(wide: &Wide) -> Option<[u8; MOST_LINES]> {
    if wide.family.is_some() || wide.rows % 2 == 1 || wide.width() % 2 == 1 {
        return None;
    }
    let colours = RowOrder::new(wide).colours;
    let (mut partners, mut budget) = ([0; MOST_LINES], BUDGET);
    let is_balanced = colours.iter().fold(0, |odd, colour| odd ^ colour) == 0;
    (is_balanced && pair_rows(wide, &colours, wide.all_rows(), &mut partners, &mut budget))
        .then_some(partners)
}

fn pair_rows(
    wide: &Wide,
    colours: &[u64; MOST_LINES],
    open: u16,
    partners: &mut [u8; MOST_LINES],
    budget: &mut u32,
) -> bool {
    let Some(row) = ones(open).next() else {
        let image = |shared: u16| ones(shared).map(|row| 1 << partners[row]).sum::<u16>();
        return wide.columns.iter().all(|&columns| {
            let mirrored = Columns { shared: image(columns.shared), ..columns };
            if mirrored == columns {
                columns.count % 2 == 0
            } else {
                wide.columns.contains(&mirrored)
            }
        });
    };
    for partner in ones(open & !(1 << row)).filter(|&partner| colours[partner] == colours[row]) {
        let Some(left) = budget.checked_sub(1) else { return false };
        *budget = left;
        (partners[row], partners[partner]) = (partner as u8, row as u8);
        if pair_rows(wide, colours, open & !(1 << row | 1 << partner), partners, budget) {
            return true;
        }
    }
    false
}
