//! A position as the arcs of empty cells, the intervals of unused numbers, and the written
//! numbers ("joints") at which their ends meet.

use std::ops::ControlFlow;

use super::board::MOST_CELLS;

/// A written number that still matters, named from 1 up. The name says nothing of its value.
pub(super) type Joint = u8;
/// The end of a segment that touches no joint.
pub(super) const OPEN: Joint = 0;
/// A joint takes a cell and ends an arc, and an arc has two ends, so at most 2/3 of the cells are
/// joints. Their names therefore fit the bits of a `u32`.
pub(super) const NAMES: usize = 32;
/// A written place parts any two segments of a kind.
pub(super) const MOST_SEGMENTS: usize = MOST_CELLS / 2 + 1;

/// An arc or an interval. Its cells or numbers are its places.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(4))]
pub(super) struct Segment {
    pub(super) length: u8,
    pub(super) ends: [Joint; 2],
}

impl Segment {
    #[inline]
    pub(super) fn new(length: u8, ends: [Joint; 2]) -> Self {
        Self { length, ends }
    }

    #[inline]
    pub(super) fn joints(self) -> u32 {
        bit(self.ends[0]) | bit(self.ends[1])
    }

    /// The joints next to a place.
    #[inline]
    fn beside(self, offset: u8) -> u32 {
        let before = if offset == 0 { bit(self.ends[0]) } else { 0 };
        before | if offset + 1 == self.length { bit(self.ends[1]) } else { 0 }
    }

    #[inline]
    fn is_like(self, other: Self) -> bool {
        self.length == other.length && self.joints() == other.joints()
    }

    /// How many places are worth trying: a segment with equal ends is its own mirror image.
    #[inline]
    fn distinct_places(self) -> u8 {
        if self.ends[0] == self.ends[1] { self.length.div_ceil(2) } else { self.length }
    }
}

/// A joint as a mask, which is empty for an open end.
#[inline]
fn bit(joint: Joint) -> u32 {
    1_u32.wrapping_shl(joint.into()) & !1
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Segments {
    count: u8,
    /// One spare slot lets `push` write before it tests.
    slots: [Segment; MOST_SEGMENTS + 1],
}

impl Segments {
    #[inline]
    pub(super) fn all(&self) -> &[Segment] {
        &self.slots[..self.count.into()]
    }

    /// Adds a segment unless it is empty.
    #[inline]
    pub(super) fn push(&mut self, segment: Segment) {
        self.slots[usize::from(self.count)] = segment;
        self.count += u8::from(segment.length > 0);
    }

    #[inline]
    pub(super) fn places(&self) -> u32 {
        self.all().iter().map(|segment| u32::from(segment.length)).sum()
    }

    #[inline]
    pub(super) fn joints(&self) -> u32 {
        self.all().iter().fold(0, |joints, segment| joints | segment.joints())
    }

    /// Each segment with its index, less those that are like an earlier one.
    #[inline]
    fn distinct(&self) -> impl Iterator<Item = (usize, Segment)> {
        let all = self.all();
        let is_new = |&(index, segment): &(usize, Segment)| {
            !all[..index].iter().any(|earlier| earlier.is_like(segment))
        };
        all.iter().copied().enumerate().filter(is_new)
    }

    /// The same with a joint written in one place.
    #[inline]
    fn cut(&self, index: usize, offset: u8, joint: Joint) -> Self {
        let mut cut = *self;
        let Segment { length, ends: [first, last] } = self.slots[index];
        cut.count -= 1;
        cut.slots[index] = self.slots[usize::from(cut.count)];
        cut.push(Segment::new(offset, [first, joint]));
        cut.push(Segment::new(length - 1 - offset, [joint, last]));
        cut
    }
}

impl FromIterator<Segment> for Segments {
    fn from_iter<I: IntoIterator<Item = Segment>>(segments: I) -> Self {
        let mut all = Self::default();
        segments.into_iter().for_each(|segment| all.push(segment));
        all
    }
}

/// Every cell in it can still be filled, and every joint ends both an arc and an interval.
/// A number fits a cell when each joint next to the cell is next to the number too.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Layout {
    pub(super) arcs: Segments,
    pub(super) intervals: Segments,
    /// Nothing is written yet, so the one arc is a ring.
    pub(super) closed: bool,
}

impl Layout {
    pub(super) fn empty_ring(size: u8) -> Self {
        let whole = Segments::from_iter([Segment::new(size, [OPEN; 2])]);
        Self { arcs: whole, intervals: whole, closed: true }
    }

    /// The layout of a legal ring.
    pub(super) fn of(cells: &[Option<u8>]) -> Self {
        let size = cells.len();
        let Some(start) = cells.iter().position(Option::is_some) else {
            return Self::empty_ring(size as u8);
        };
        let mut names = vec![None; size + 1];
        let mut named = 0;
        for (cell, number) in cells.iter().enumerate() {
            let Some(number) = *number else { continue };
            let ends_arc = [size - 1, 1].iter().any(|step| cells[(cell + step) % size].is_none());
            named += Joint::from(ends_arc);
            names[usize::from(number)] = Some(if ends_arc { named } else { OPEN });
        }
        let once_round = (start..=start + size).map(|cell| names[usize::from(cells[cell % size]?)]);
        let numbers = names[1..].iter().copied().chain([Some(OPEN)]);
        Self::reduced(&gaps(once_round), &gaps(numbers))
    }

    /// Visits the result of every move, but for most that a symmetry maps to another.
    #[inline]
    pub(super) fn children(
        &self,
        mut visit: impl FnMut(Self) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let joint = (self.arcs.joints() | 1).trailing_ones() as Joint;
        let mut numbers = arrayvec::ArrayVec::<_, MOST_CELLS>::new();
        for (index, interval) in self.intervals.distinct() {
            let places = 0..interval.distinct_places();
            numbers.extend(places.map(|offset| (index as u8, offset, interval.beside(offset))));
        }
        let mut fill = |arcs: &Segments, needed: u32| {
            for &(index, offset, _) in numbers.iter().filter(|number| needed & !number.2 == 0) {
                visit(Self::reduced(arcs, &self.intervals.cut(index.into(), offset, joint)))?;
            }
            ControlFlow::Continue(())
        };
        if self.closed {
            let rest = Segment::new(self.arcs.places() as u8 - 1, [joint; 2]);
            return fill(&Segments::from_iter([rest]), 0);
        }
        for (index, arc) in self.arcs.distinct() {
            for offset in 0..arc.distinct_places() {
                fill(&self.arcs.cut(index, offset, joint), arc.beside(offset))?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Drops the cells that can never be filled, and then the joints that end no arc.
    #[inline]
    fn reduced(arcs: &Segments, intervals: &Segments) -> Self {
        let mut layout = Self { arcs: Segments::default(), intervals: *intervals, closed: false };
        let spent = !intervals.joints();
        let mut needed = 0;
        for &Segment { length, ends } in arcs.all() {
            // The cell next to a joint with no unused neighbour stays empty, and so frees the next.
            let dead = ends.map(|end| bit(end) & spent != 0);
            let length = length.saturating_sub(u8::from(dead[0]) + u8::from(dead[1]));
            let arc =
                Segment::new(length, [0, 1].map(|end| if dead[end] { OPEN } else { ends[end] }));
            // A lone cell between two joints needs the lone number between them.
            let is_squeezed = (length == 1) & (arc.joints().count_ones() == 2);
            if !is_squeezed || intervals.all().iter().any(|interval| interval.is_like(arc)) {
                layout.arcs.push(arc);
                needed |= if length > 0 { arc.joints() } else { 0 };
            }
        }
        if layout.arcs.count == 0 {
            return Self::default();
        }
        for interval in &mut layout.intervals.slots[..intervals.count.into()] {
            interval.ends =
                interval.ends.map(|end| if bit(end) & needed != 0 { end } else { OPEN });
        }
        layout
    }
}

/// The runs of unwritten places in a row that ends with a written one.
fn gaps(places: impl Iterator<Item = Option<Joint>>) -> Segments {
    let (mut gaps, mut gap) = (Segments::default(), Segment::default());
    for place in places {
        if let Some(joint) = place {
            gaps.push(Segment::new(gap.length, [gap.ends[0], joint]));
            gap = Segment::new(0, [joint, OPEN]);
        } else {
            gap.length += 1;
        }
    }
    gaps
}
