//! Putting the rows of a wide board in a standard order, and the key that results.

use std::array::from_fn;

use perebor_game::key::{self, KeyReader, KeyWriter};

use super::lanes::MOST_LINES;
use super::wide::{ColumnList, Columns, Wide};
use crate::common::labelling::{Ones, Partition, ones};

/// So many zeros begin a wide key. In the key of a graph they would be a row with no blank cell.
const MARK_BITS: u32 = 19;
/// A colour is `class:8 hash:56`. Refining changes only the hash, so classes keep their order.
const HASH_BITS: u32 = 56;

/// After the mark, from the low bits up:
///
/// ```text
/// | rows - 1: 4 | family: 5 | kinds of column: 8 | for each: shared, private: 4, 0 or 1 and count: 8 |
/// ```
pub(super) fn write_key(wide: &Wide, sorted: &ColumnList, key: &mut Vec<u64>) {
    let mut writer = KeyWriter::new(key);
    writer.push(0, MARK_BITS);
    writer.push((wide.rows - 1).into(), 4);
    writer.push(wide.family.unwrap_or(0).into(), 5);
    writer.push(sorted.len() as u64, 8);
    for columns in sorted {
        writer.push(columns.shared.into(), wide.rows.into());
        writer.push(columns.private.into(), 4);
        writer.push((columns.count > 1).into(), 1);
        if columns.count > 1 {
            writer.push(columns.count.into(), 8);
        }
    }
    writer.finish();
}

/// `None` for the key of a graph.
pub(super) fn read_key(key: &[u64]) -> Option<Wide> {
    let mut reader = KeyReader::new(key);
    if reader.take(MARK_BITS) != 0 {
        return None;
    }
    let (rows, height) = (reader.take(4) as u8 + 1, reader.take(5) as u8);
    let columns = (0..reader.take(8)).map(|_| Columns {
        shared: reader.take(rows.into()) as u16,
        private: reader.take(4) as u8,
        count: if reader.take(1) == 1 { reader.take(8) as u8 } else { 1 },
    });
    Some(Wide { rows, family: (height != 0).then_some(height), columns: columns.collect() })
}

/// The rows in classes of equal colour.
#[derive(Clone)]
pub(super) struct RowOrder<'a> {
    wide: &'a Wide,
    pub(super) colours: [u64; MOST_LINES],
}

impl<'a> RowOrder<'a> {
    pub(super) fn new(wide: &'a Wide) -> Self {
        Self::refined(wide, [0; MOST_LINES])
    }

    /// Splits the classes by the columns that their rows cross, twice over.
    fn refined(wide: &'a Wide, classes: [u64; MOST_LINES]) -> Self {
        let (rows, mut colours) = (usize::from(wide.rows), classes);
        for _ in 0..2 {
            let (mut weights, mut sums) = ([0; MOST_LINES], [0_u64; MOST_LINES]);
            (0..rows).for_each(|row| weights[row] = key::hash(&[colours[row]]));
            for columns in &wide.columns {
                let own = u64::from(columns.private) << 8 | u64::from(columns.count);
                let weight =
                    ones(columns.shared).fold(own, |sum, row| sum.wrapping_add(weights[row]));
                let weight = key::hash(&[weight]);
                ones(columns.shared).for_each(|row| sums[row] = sums[row].wrapping_add(weight));
            }
            colours = from_fn(|row| classes[row] << HASH_BITS | sums[row] >> (64 - HASH_BITS));
        }
        Self { wide, colours }
    }

    /// The rows in their new order.
    pub(super) fn order(&self) -> [u8; MOST_LINES] {
        let mut order = from_fn(|row| row as u8);
        order[..self.wide.rows.into()].sort_by_key(|&row| self.colours[usize::from(row)]);
        order
    }

    fn rows_where(&self, test: impl Fn(u64) -> bool) -> u16 {
        (0..self.wide.rows.into()).filter(|&row| test(self.colours[row])).map(|row| 1 << row).sum()
    }

    /// The first class whose rows do not all cross the same columns.
    fn first_open_class(&self) -> u16 {
        let is_open = |&class: &u16| {
            let splits = |columns: &Columns| ![0, class].contains(&(columns.shared & class));
            class.count_ones() > 1 && self.wide.columns.iter().any(splits)
        };
        let order = self.order().into_iter().take(self.wide.rows.into());
        let class_of = |row: u8| self.rows_where(|colour| colour == self.colours[usize::from(row)]);
        order.map(class_of).find(is_open).unwrap_or(0)
    }
}

impl Partition for RowOrder<'_> {
    type Form = ColumnList;
    type Choices = Ones;

    fn choices(&self) -> Ones {
        ones(self.first_open_class())
    }

    fn single_out(&self, vertex: usize) -> Self {
        let mut classes = [0; MOST_LINES];
        for (row, class) in classes.iter_mut().enumerate().take(self.wide.rows.into()) {
            let earlier = self.rows_where(|colour| colour < self.colours[row]).count_ones();
            let is_put_back = row != vertex && self.colours[row] == self.colours[vertex];
            *class = u64::from(earlier) + u64::from(is_put_back);
        }
        Self::refined(self.wide, classes)
    }

    fn form(&self) -> ColumnList {
        let mut bits = [0; MOST_LINES];
        for (place, row) in self.order().into_iter().enumerate() {
            bits[usize::from(row)] = 1 << place;
        }
        let relabelled = |&columns: &Columns| Columns {
            shared: ones(columns.shared).map(|row| bits[row]).sum(),
            ..columns
        };
        let mut form: ColumnList = self.wide.columns.iter().map(relabelled).collect();
        form.sort_unstable();
        form
    }
}
