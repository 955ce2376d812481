//! Putting rows and columns in a standard order, and the key that results.

use std::array::from_fn;

use perebor_game::key::{KeyReader, KeyWriter};

use super::graph::{COLUMNS, Graph, Lines, ROWS};
use super::lanes::{BITS, Lanes, MOST_LINES, ONE, ZERO, count_ones, meets, passing};
use crate::common::labelling::{Ones, Partition, ones};

/// A colour is `class:5 hash:11`. Refining changes only the hash, so classes keep their order.
const HASH_BITS: u32 = 11;
/// A line has at most 16 private cells.
const PRIVATE_BITS: usize = 5;

/// A graph with its lines in order and no gaps between them. As a key, from the low bits up:
///
/// ```text
/// | rows - 1: 4 | columns - 1: 4 | each row's shared mask | plane 0 | plane 1 | ...
/// ```
///
/// Plane `k` is bit `k` of the private count of each row and then each column. Zero words at the
/// end are left off, so every position that arises on 7x7 takes one word.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Form {
    counts: [u32; 2],
    rows: [u16; MOST_LINES],
    planes: [u32; PRIVATE_BITS],
}

impl Form {
    #[inline]
    pub(super) fn write(&self, key: &mut Vec<u64>) {
        let [rows, columns] = self.counts;
        let start = key.len();
        let mut writer = KeyWriter::new(key);
        writer.push((rows - 1 + ((columns - 1) << 4)).into(), 8);
        self.rows[..rows as usize].iter().for_each(|&row| writer.push(row.into(), columns));
        let used = self.planes.iter().rposition(|&plane| plane != 0).map_or(0, |last| last + 1);
        self.planes[..used].iter().for_each(|&plane| writer.push(plane.into(), rows + columns));
        writer.finish();
        while key.len() > start + 1 && key.last() == Some(&0) {
            key.pop();
        }
    }

    pub(super) fn read(key: &[u64]) -> Graph {
        let mut reader = KeyReader::new(key);
        let counts: [u32; 2] = from_fn(|_| reader.take(4) as u32 + 1);
        let mut rows = [0; MOST_LINES];
        rows[..counts[ROWS] as usize].fill_with(|| reader.take(counts[COLUMNS]) as u16);
        let mut private = [ZERO; 2];
        for bit in 0..PRIVATE_BITS {
            for axis in [ROWS, COLUMNS] {
                private[axis] |=
                    meets(BITS, reader.take(counts[axis]) as u16) & Lanes::splat(1 << bit);
            }
        }
        Graph::new(rows, private.map(Lanes::to_array))
    }
}

/// An order of the lines of one axis.
#[derive(Clone, Copy)]
struct Ranking {
    /// How many lines come in earlier classes.
    class: Lanes,
    /// How many come earlier, with ties broken by index.
    place: Lanes,
    /// The lines whose class holds a line that is not their twin.
    unsettled: u16,
}

impl Ranking {
    #[inline]
    fn of(lines: &Lines, present: u16, colours: &Lanes) -> Self {
        let [mut class, mut earlier_ties, mut unsettled] = [ZERO; 3];
        for other in ones(present) {
            let colour = Lanes::splat(colours.as_array()[other]);
            let tied = colours.simd_eq(colour);
            // A passed test is -1, so subtracting counts.
            class -= colours.simd_gt(colour);
            earlier_ties -= tied & meets(BITS, !1 << other);
            unsettled |= tied & (lines.shared ^ Lanes::splat(lines.shared.as_array()[other]));
        }
        let unsettled = passing(unsettled.simd_ne(ZERO)) & present;
        Self { class, place: class + earlier_ties, unsettled }
    }
}

/// An order of the rows and the columns of a graph, or of its transpose.
#[derive(Clone, Copy)]
pub(super) struct Arrangement<'a> {
    pub(super) transposed: bool,
    lines: [&'a Lines; 2],
    present: [u16; 2],
    rankings: [Ranking; 2],
}

impl<'a> Arrangement<'a> {
    /// One form for nearly all the ways to order and transpose a graph.
    pub(super) fn quick_form(graph: &'a Graph) -> Form {
        Self::new(graph, should_transpose(graph) == Some(true)).quick_form()
    }

    /// One form for all of them.
    pub(super) fn canonical(graph: &'a Graph) -> (Form, Self) {
        let settle = |transposed| Self::new(graph, transposed).settle_canonically();
        match should_transpose(graph) {
            Some(transposed) => settle(transposed),
            None => std::cmp::min_by(settle(false), settle(true), |one, other| one.0.cmp(&other.0)),
        }
    }

    /// The lanes of an axis that are in use, in their new order.
    pub(super) fn order(&self, axis: usize) -> [u8; MOST_LINES] {
        let mut order = [0; MOST_LINES];
        for line in ones(self.present[axis]) {
            order[usize::from(self.rankings[axis].place.as_array()[line])] = line as u8;
        }
        order
    }

    /// The first classes go by the number of blank cells.
    #[inline]
    fn new(graph: &'a Graph, transposed: bool) -> Self {
        let lines = [&graph.0[usize::from(transposed)], &graph.0[usize::from(!transposed)]];
        Self::refined(transposed, lines, [lines[ROWS].blanks, lines[COLUMNS].blanks])
    }

    /// Splits the classes by the colours of the crossing lines, twice over.
    #[inline]
    fn refined(transposed: bool, lines: [&'a Lines; 2], classes: [Lanes; 2]) -> Self {
        let present = [lines[ROWS].present(), lines[COLUMNS].present()];
        let classes = [classes[ROWS] << HASH_BITS, classes[COLUMNS] << HASH_BITS];
        let mut colours = classes;
        for _ in 0..2 {
            let weights = [scramble(colours[ROWS]), scramble(colours[COLUMNS])];
            for (axis, across) in [(ROWS, COLUMNS), (COLUMNS, ROWS)] {
                let sums = gather(lines[axis], &weights[across], present[across]);
                colours[axis] = classes[axis] | sums >> (u16::BITS - HASH_BITS);
            }
        }
        let rankings = [
            Ranking::of(lines[ROWS], present[ROWS], &colours[ROWS]),
            Ranking::of(lines[COLUMNS], present[COLUMNS], &colours[COLUMNS]),
        ];
        Self { transposed, lines, present, rankings }
    }

    /// The axis whose ties are broken next.
    #[inline]
    fn open_axis(&self) -> usize {
        if self.rankings[ROWS].unsettled != 0 { ROWS } else { COLUMNS }
    }

    #[inline]
    fn first_open_class(&self) -> u16 {
        let Ranking { class, unsettled, .. } = &self.rankings[self.open_axis()];
        if *unsettled == 0 {
            return 0;
        }
        let first = (*class | meets(BITS, !unsettled)).reduce_min();
        passing(class.simd_eq(Lanes::splat(first))) & unsettled
    }
}

impl Partition for Arrangement<'_> {
    type Form = Form;
    type Choices = Ones;

    #[inline]
    fn choices(&self) -> Ones {
        ones(self.first_open_class())
    }

    fn single_out(&self, vertex: usize) -> Self {
        let mut classes = [self.rankings[ROWS].class, self.rankings[COLUMNS].class];
        classes[self.open_axis()] += meets(BITS, self.first_open_class() & !(1 << vertex)) & ONE;
        Self::refined(self.transposed, self.lines, classes)
    }

    #[inline]
    fn form(&self) -> Form {
        let [rows, columns] = self.lines;
        let counts = [self.present[ROWS].count_ones(), self.present[COLUMNS].count_ones()];
        let bits = [ONE << self.rankings[ROWS].place, ONE << self.rankings[COLUMNS].place];
        let masks = gather(rows, &bits[COLUMNS], self.present[COLUMNS]);
        let mut form = Form { counts, rows: [0; MOST_LINES], planes: [0; PRIVATE_BITS] };
        for row in ones(self.present[ROWS]) {
            let place = usize::from(self.rankings[ROWS].place.as_array()[row]);
            form.rows[place % MOST_LINES] = masks.as_array()[row];
        }
        let mut private = [rows.private(), columns.private()];
        for plane in &mut form.planes {
            if private[ROWS] | private[COLUMNS] == ZERO {
                break;
            }
            let half = |axis: usize| u32::from((bits[axis] & meets(private[axis], 1)).reduce_add());
            *plane = half(ROWS) | half(COLUMNS) << counts[ROWS];
            private = [private[ROWS] >> 1, private[COLUMNS] >> 1];
        }
        form
    }
}

/// Whether to transpose, so that the rows are the fewer; `None` if cheap invariants cannot tell.
#[inline]
fn should_transpose(graph: &Graph) -> Option<bool> {
    let [rows, columns] = &graph.0;
    let degrees = |lines: &Lines| scramble(lines.blanks << 5 | count_ones(lines.shared));
    let order = (rows.present().count_ones().cmp(&columns.present().count_ones()))
        .then_with(|| degrees(rows).reduce_add().cmp(&degrees(columns).reduce_add()));
    order.is_ne().then_some(order.is_gt())
}

/// For each line, the sum of the weights of the crossing lines with which it shares a cell.
#[inline]
fn gather(lines: &Lines, weights: &Lanes, crossing: u16) -> Lanes {
    ones(crossing).fold(ZERO, |sums, line| {
        sums + (Lanes::splat(weights.as_array()[line]) & meets(lines.shared, BITS.as_array()[line]))
    })
}

/// The order of the lines depends on this function, so it is part of the key's version.
#[inline]
fn scramble(colours: Lanes) -> Lanes {
    let once = (colours ^ colours >> 9 ^ Lanes::splat(0x5bd1)) * Lanes::splat(0x88b5);
    (once ^ once >> 7) * Lanes::splat(0xdb2d)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::ops::ControlFlow;

    use super::*;

    /// The legal positions of a board, up to the order of the rows and of the columns.
    fn classes(rows: usize, columns: usize) -> usize {
        let key_of = |graph: &Graph, key: &mut Vec<u64>| {
            key.clear();
            Arrangement::new(graph, false).settle_canonically().0.write(key);
            assert_eq!(key.len(), 1);
            key[0]
        };
        let (mut count, mut key) = (0, Vec::new());
        let blank = from_fn(|row| if row < rows { (1 << columns) - 1 } else { 0 });
        let blank = Graph::new(blank, [[0; MOST_LINES]; 2]);
        let mut layer = HashSet::from([key_of(&blank, &mut key)]);
        while !layer.is_empty() {
            count += layer.len();
            for parent in std::mem::take(&mut layer) {
                let _ = Form::read(&[parent]).children(|child| {
                    layer.insert(key_of(&child, &mut key));
                    ControlFlow::Continue(())
                });
            }
        }
        count
    }

    /// OEIS A056152 counts the bipartite graphs with no isolated vertex.
    #[test]
    fn the_canonical_form_counts_the_classes_of_a056152() {
        let sizes = [(3, 3), (4, 4), (4, 5), (5, 5), (5, 6), (6, 6)];
        let counts = sizes.map(|(rows, columns)| classes(rows, columns));
        assert_eq!(counts, [17, 179, 633, 3835, 20_755, 200_082]);
    }

    #[test]
    #[ignore = "slow"]
    fn the_canonical_form_counts_the_classes_of_a056152_on_7x7() {
        assert_eq!(classes(7, 7), 29_610_804);
    }
}
