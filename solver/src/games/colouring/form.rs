//! Putting rows and columns in a standard order, and the key that results.

use std::array::from_fn;

use super::graph::{COLUMNS, Graph, Lines, ROWS, all_if, select, total};
use super::labelling::Partition;
use crate::key::{KeyReader, KeyWriter};

/// A colour is `class:5 hash:11`. Refining changes only the hash, so classes keep their order.
const HASH_BITS: u32 = 11;
const CLASS_MASK: u16 = u16::MAX << HASH_BITS;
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
pub(super) struct Form<const N: usize> {
    counts: [u32; 2],
    rows: [u16; N],
    planes: [u32; PRIVATE_BITS],
}

impl<const N: usize> Form<N> {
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

    pub(super) fn read(key: &[u64]) -> Graph<N> {
        let mut reader = KeyReader::new(key);
        let [rows, columns] = from_fn(|_| reader.take(4) as usize + 1);
        let mut masks = [0; N];
        masks[..rows].fill_with(|| reader.take(columns as u32) as u16);
        let planes: [u64; PRIVATE_BITS] = from_fn(|_| reader.take((rows + columns) as u32));
        let private = |axis, line| {
            let bit = |plane: &u64| (plane >> (axis * rows + line) & 1) as u16;
            planes.iter().rev().fold(0, |count, plane| count << 1 | bit(plane))
        };
        Graph::new([rows, columns], |row| masks[row], private)
    }
}

/// An order of the lines of one axis.
#[derive(Clone, Copy)]
struct Ranking<const N: usize> {
    /// How many lines come in earlier classes.
    class: [u16; N],
    /// How many come earlier, with ties broken by index.
    place: [u16; N],
    /// The lines whose class holds a line that is not their twin.
    unsettled: u16,
}

impl<const N: usize> Ranking<N> {
    #[inline]
    fn of(lines: &Lines<N>, colours: &[u16; N]) -> Self {
        let [mut class, mut earlier_ties, mut unsettled] = [[0_u16; N]; 3];
        for other in 0..lines.extent() {
            let (colour, shared) = (colours[other], lines.shared[other]);
            for line in 0..N {
                let tied = all_if(colours[line] == colour);
                let follows = all_if(line as u16 > other as u16);
                class[line] = class[line].wrapping_sub(all_if(colours[line] > colour));
                earlier_ties[line] = earlier_ties[line].wrapping_sub(tied & follows);
                unsettled[line] |= tied & (lines.shared[line] ^ shared);
            }
        }
        Self {
            class,
            place: from_fn(|line| class[line].wrapping_add(earlier_ties[line])),
            unsettled: select::<N>(|line| unsettled[line] != 0),
        }
    }

    #[inline]
    fn bits(&self) -> [u16; N] {
        from_fn(|line| (1_u32 << (self.place[line] & 15)) as u16)
    }
}

/// An order of the rows and the columns of a graph, or of its transpose.
#[derive(Clone, Copy)]
pub(super) struct Arrangement<'a, const N: usize> {
    pub(super) transposed: bool,
    lines: [&'a Lines<N>; 2],
    rankings: [Ranking<N>; 2],
}

impl<'a, const N: usize> Arrangement<'a, N> {
    /// One form for nearly all the ways to order and transpose a graph.
    #[inline]
    pub(super) fn quick_form(graph: &'a Graph<N>) -> Form<N> {
        let form = |transposed| Self::new(graph, transposed).settle_quickly().form();
        let transposed = should_transpose(graph);
        let first = form(transposed == Some(true));
        if transposed.is_some() { first } else { first.min(form(true)) }
    }

    /// One form for all of them.
    #[inline]
    pub(super) fn canonical(graph: &'a Graph<N>) -> (Form<N>, Self) {
        let settle = |transposed| Self::new(graph, transposed).settle_canonically();
        match should_transpose(graph) {
            Some(transposed) => settle(transposed),
            None => std::cmp::min_by(settle(false), settle(true), |one, other| one.0.cmp(&other.0)),
        }
    }

    /// The lanes of an axis in their new order. Those not in use come last.
    pub(super) fn order(&self, axis: usize) -> [u8; N] {
        let mut order = [0; N];
        for line in 0..self.lines[axis].extent() {
            order[usize::from(self.rankings[axis].place[line])] = line as u8;
        }
        order
    }

    /// The first classes go by the number of blank cells, and lanes not in use wrap to the end.
    #[inline]
    fn new(graph: &'a Graph<N>, transposed: bool) -> Self {
        let lines = [&graph.0[usize::from(transposed)], &graph.0[usize::from(!transposed)]];
        let colours =
            |axis: usize| from_fn(|line| lines[axis].blanks[line].wrapping_sub(1) << HASH_BITS);
        Self { transposed, lines, rankings: refine(lines, [colours(ROWS), colours(COLUMNS)]) }
    }

    /// The axis whose ties are broken next.
    #[inline]
    fn open_axis(&self) -> usize {
        if self.rankings[ROWS].unsettled != 0 { ROWS } else { COLUMNS }
    }
}

impl<const N: usize> Partition for Arrangement<'_, N> {
    type Form = Form<N>;

    #[inline]
    fn choices(&self) -> u32 {
        let Ranking { class, unsettled, .. } = &self.rankings[self.open_axis()];
        if *unsettled == 0 {
            return 0;
        }
        let open_class = |line: usize| class[line] | all_if(unsettled & 1 << line == 0);
        let first = (0..N).map(open_class).fold(u16::MAX, u16::min);
        select::<N>(|line| class[line] == first).into()
    }

    fn single_out(&self, vertex: usize) -> Self {
        let axis = self.open_axis();
        let class = &self.rankings[axis].class;
        let mut classes = [self.rankings[ROWS].class, self.rankings[COLUMNS].class];
        classes[axis] = from_fn(|line| {
            class[line] + u16::from((class[line] == class[vertex]) & (line as u16 != vertex as u16))
        });
        let colours = |axis: usize| from_fn(|line| classes[axis][line] << HASH_BITS);
        Self { rankings: refine(self.lines, [colours(ROWS), colours(COLUMNS)]), ..*self }
    }

    #[inline]
    fn form(&self) -> Form<N> {
        let [rows, columns] = self.lines;
        let counts = [rows.present().count_ones(), columns.present().count_ones()];
        let bits = [self.rankings[ROWS].bits(), self.rankings[COLUMNS].bits()];
        let masks = gather(rows, &bits[COLUMNS], columns.extent());
        let mut form = Form { counts, rows: [0; N], planes: [0; PRIVATE_BITS] };
        for (&place, &mask) in self.rankings[ROWS].place.iter().zip(&masks).take(rows.extent()) {
            form.rows[usize::from(place) % N] = mask;
        }
        let private = [rows.private(), columns.private()];
        let any = (0..N).fold(0, |any, line| any | private[ROWS][line] | private[COLUMNS][line]);
        for (bit, plane) in form.planes.iter_mut().enumerate().take_while(|(k, _)| any >> k != 0) {
            let half = |axis: usize| {
                total::<N>(|line| bits[axis][line] & all_if(private[axis][line] & 1 << bit != 0))
            };
            *plane = u32::from(half(ROWS)) | u32::from(half(COLUMNS)) << counts[ROWS];
        }
        form
    }
}

/// Whether to transpose, so that the rows are the fewer; `None` if cheap invariants cannot tell.
#[inline]
fn should_transpose<const N: usize>(graph: &Graph<N>) -> Option<bool> {
    let summary = |lines: &Lines<N>| {
        let degrees = total::<N>(|line| {
            let blanks = lines.blanks[line];
            all_if(blanks > 0) & scramble(blanks << 5 | lines.shared[line].count_ones() as u16)
        });
        lines.present().count_ones() << 16 | u32::from(degrees)
    };
    let (rows, columns) = (summary(&graph.0[ROWS]), summary(&graph.0[COLUMNS]));
    (rows != columns).then_some(rows > columns)
}

/// Colours each line by the colours that cross it, a fixed number of times, and ranks the lines.
#[inline(never)]
fn refine<const N: usize>(lines: [&Lines<N>; 2], mut colours: [[u16; N]; 2]) -> [Ranking<N>; 2] {
    let recoloured = |axis: usize, colours: &[[u16; N]; 2]| -> [u16; N] {
        let weights = from_fn(|line| scramble(colours[1 - axis][line]));
        let sums = gather(lines[axis], &weights, lines[1 - axis].extent());
        from_fn(|line| colours[axis][line] & CLASS_MASK | sums[line] >> (u16::BITS - HASH_BITS))
    };
    for _ in 0..2 {
        colours = [recoloured(ROWS, &colours), recoloured(COLUMNS, &colours)];
    }
    [Ranking::of(lines[ROWS], &colours[ROWS]), Ranking::of(lines[COLUMNS], &colours[COLUMNS])]
}

/// For each line, the sum of the weights of the crossing lines with which it shares a cell.
#[inline]
fn gather<const N: usize>(lines: &Lines<N>, weights: &[u16; N], extent: usize) -> [u16; N] {
    let mut sums = [0_u16; N];
    for (crossing, &weight) in weights[..extent].iter().enumerate() {
        for (sum, shared) in sums.iter_mut().zip(lines.shared) {
            *sum = sum.wrapping_add(weight & all_if(shared & 1 << crossing != 0));
        }
    }
    sums
}

/// The order of the lines depends on this function, so it is part of the key's version.
#[inline]
fn scramble(colour: u16) -> u16 {
    let once = (colour ^ colour >> 9 ^ 0x5bd1).wrapping_mul(0x88b5);
    (once ^ once >> 7).wrapping_mul(0xdb2d)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::ops::ControlFlow;

    use super::*;

    /// The legal positions of a board, up to the order of the rows and of the columns.
    fn classes(rows: usize, columns: usize) -> usize {
        let key_of = |graph: &Graph<8>, key: &mut Vec<u64>| {
            key.clear();
            Arrangement::new(graph, false).settle_canonically().0.write(key);
            assert_eq!(key.len(), 1);
            key[0]
        };
        let (mut count, mut key) = (0, Vec::new());
        let blank = Graph::new([rows, columns], |_| (1 << columns) - 1, |_, _| 0);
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
