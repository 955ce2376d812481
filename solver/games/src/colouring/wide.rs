//! A board with more than 16 columns, as counts of equal columns; or a family of such boards.

use std::ops::ControlFlow;

use perebor_game::Value;
use smallvec::SmallVec;

use super::graph::Graph;
use super::lanes::MOST_LINES;
use super::usual;
use crate::common::labelling::ones;

/// The untouched columns that make the moves of all boards of a family alike.
const LEAST_UNTOUCHED: u8 = 2;

/// So many equal columns.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Columns {
    /// The rows in which each has a blank cell.
    pub(super) shared: u16,
    /// Its blank cells in rows that have dropped out.
    pub(super) private: u8,
    pub(super) count: u8,
}

impl Columns {
    #[inline]
    pub(super) fn blanks(self) -> u32 {
        self.shared.count_ones() + u32::from(self.private)
    }
}

pub(super) type ColumnList = SmallVec<[Columns; 24]>;

#[derive(Debug, Clone)]
pub(super) struct Wide {
    pub(super) rows: u8,
    /// In a family, the blank cells of an untouched column.
    ///
    /// A family is searched as a game of its own, in which the usual winner loses unless a lemma
    /// applies before the untouched columns run out. Only their win says anything of real boards.
    pub(super) family: Option<u8>,
    /// No two differ in their counts alone.
    pub(super) columns: ColumnList,
}

impl Wide {
    /// From each column's shared mask and private count.
    pub(super) fn new(
        rows: u8,
        family: Option<u8>,
        columns: impl Iterator<Item = (u16, u8)>,
    ) -> Self {
        let mut wide = Self { rows, family, columns: ColumnList::new() };
        columns.for_each(|(shared, private)| wide.add(Columns { shared, private, count: 1 }));
        wide
    }

    #[inline]
    fn add(&mut self, new: Columns) {
        let is_equal = |old: &&mut Columns| (old.shared, old.private) == (new.shared, new.private);
        match self.columns.iter_mut().find(is_equal) {
            Some(old) => old.count += new.count,
            None => self.columns.push(new),
        }
    }

    #[inline]
    pub(super) fn all_rows(&self) -> u16 {
        u16::MAX >> (MOST_LINES - usize::from(self.rows))
    }

    #[inline]
    fn total(&self, of_one: impl Fn(Columns) -> u32) -> u32 {
        self.columns.iter().map(|&columns| u32::from(columns.count) * of_one(columns)).sum()
    }

    #[inline]
    pub(super) fn width(&self) -> u32 {
        self.total(|_| 1)
    }

    pub(super) fn blank_cells(&self) -> u32 {
        self.total(Columns::blanks)
    }

    /// The parity of the moves that are left if every column ends with one blank cell.
    #[inline]
    pub(super) fn usual_parity(&self) -> Value {
        Value((self.total(|columns| columns.blanks() - 1) % 2) as i16)
    }

    /// `None` unless this is a family.
    #[inline]
    pub(super) fn untouched(&self) -> Option<u8> {
        let height = u32::from(self.family?);
        Some(
            self.columns.iter().find(|columns| columns.blanks() == height).map_or(0, |it| it.count),
        )
    }

    /// Whether this is a family whose play has ended.
    #[inline]
    pub(super) fn has_run_out(&self) -> bool {
        self.untouched().is_some_and(|untouched| untouched < LEAST_UNTOUCHED)
    }

    /// Whether the lemma of the usual winner applies.
    #[inline]
    pub(super) fn ends_as_usual(&self) -> bool {
        let mut blanks = [0; usual::MOST_ROWS];
        blanks.get_mut(..self.rows.into()).is_some_and(|blanks| {
            for (row, blank) in blanks.iter_mut().enumerate() {
                *blank = self.total(|columns| (columns.shared >> row & 1).into()) as u16;
            }
            usual::suffices(blanks, 0)
        })
    }

    pub(super) fn children(
        &self,
        mut visit: impl FnMut(Self) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (mut crossed, mut open_rows) = (0, 0);
        for columns in &self.columns {
            open_rows |= columns.shared & if columns.count > 1 { u16::MAX } else { crossed };
            crossed |= columns.shared;
        }
        for (index, &columns) in self.columns.iter().enumerate() {
            if columns.blanks() == 1 {
                continue;
            }
            let one = Columns { count: 1, ..columns };
            let private = one.private.checked_sub(1).map(|private| Columns { private, ..one });
            let in_rows = ones(one.shared & open_rows)
                .map(|row| Columns { shared: one.shared ^ 1 << row, ..one });
            for painted in private.into_iter().chain(in_rows) {
                let mut child = Self { columns: ColumnList::from_slice(&self.columns), ..*self };
                child.columns[index].count -= 1;
                if columns.count == 1 {
                    child.columns.swap_remove(index);
                }
                child.add(painted);
                visit(child)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// What is left without the safe rows, if anything is, and whether an odd number of spare moves
    /// goes with it. `None` if there is nothing to drop. Sound only in normal play.
    #[inline]
    pub(super) fn reduced(&self) -> Option<(Option<Self>, bool)> {
        if self.columns.iter().all(|columns| columns.shared != 0 && columns.blanks() > 1) {
            return None;
        }
        let stuck = self.columns.iter().filter(|columns| columns.blanks() == 1);
        let at_risk = stuck.fold(self.all_rows(), |rows, columns| rows & !columns.shared);
        let rows = at_risk.count_ones() as u8;
        let (mut left, mut spare) = (Self::new(rows, self.family, std::iter::empty()), 0);
        for &columns in &self.columns {
            let bits =
                ones(at_risk).enumerate().map(|(new, old)| (columns.shared >> old & 1) << new);
            let shared: u16 = bits.sum();
            let private = (columns.blanks() - shared.count_ones()) as u8;
            if shared == 0 {
                spare += u32::from(columns.count) * (columns.blanks() - 1);
            } else {
                left.add(Columns { shared, private, ..columns });
            }
        }
        Some(((rows > 0).then_some(left), spare % 2 == 1))
    }

    /// The same position as a graph, if it is one board of at most 16 columns.
    pub(super) fn narrow(&self) -> Option<Graph> {
        if self.family.is_some() || self.width() as usize > MOST_LINES {
            return None;
        }
        let (mut rows, mut private) = ([0; MOST_LINES], [0; MOST_LINES]);
        let each = self.columns.iter().flat_map(|it| std::iter::repeat_n(it, it.count.into()));
        for (index, column) in each.enumerate() {
            private[index] = column.private.into();
            ones(column.shared).for_each(|row| rows[row] |= 1 << index);
        }
        Some(Graph::new(rows, [[0; MOST_LINES], private]))
    }
}
