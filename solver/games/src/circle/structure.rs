//! A position as the arcs of empty cells, the intervals of unused numbers, and the written
//! numbers ("joints") at which their ends meet.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;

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

    /// How many of its two ends touch a joint.
    #[inline]
    pub(super) fn closed_ends(self) -> u8 {
        u8::from(self.ends[0] != OPEN) + u8::from(self.ends[1] != OPEN)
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

    /// The places, less those that a flip of a segment, or a swap of two, maps to earlier ones.
    #[inline]
    fn distinct_places(&self) -> ArrayVec<Place, MOST_CELLS> {
        let mut places = ArrayVec::new();
        for (&segment, index) in self.all().iter().zip(0_u8..) {
            if self.slots[..index.into()].iter().any(|earlier| earlier.is_like(segment)) {
                continue;
            }
            let Segment { length, ends: [first, last] } = segment;
            for offset in 0..if first == last { length.div_ceil(2) } else { length } {
                places.push(Place { index, offset, beside: segment.beside(offset) });
            }
        }
        places
    }

    /// Visits the segments that are left when a joint is written in a place. Some may be empty.
    #[inline]
    fn cut(&self, place: Place, joint: Joint, mut visit: impl FnMut(Segment)) {
        let Segment { length, ends: [first, last] } = self.slots[usize::from(place.index)];
        let before = Segment::new(place.offset, [first, joint]);
        for (index, &segment) in self.all().iter().enumerate() {
            visit(if index == usize::from(place.index) { before } else { segment });
        }
        visit(Segment::new(length - 1 - place.offset, [joint, last]));
    }
}

/// A cell or a number.
#[derive(Clone, Copy)]
struct Place {
    /// Which segment it is in.
    index: u8,
    offset: u8,
    /// The joints next to it.
    beside: u32,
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
pub(super) struct Structure {
    pub(super) arcs: Segments,
    pub(super) intervals: Segments,
    /// Nothing is written yet, so the one arc is a ring.
    pub(super) closed: bool,
}

impl Structure {
    pub(super) fn empty_ring(size: u8) -> Self {
        let whole = Segments::from_iter([Segment::new(size, [OPEN; 2])]);
        Self { arcs: whole, intervals: whole, closed: true }
    }

    /// The structure of a legal ring.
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
        let intervals = gaps(numbers);
        let mut reduction = Reduction::new(&intervals, intervals.joints());
        gaps(once_round).all().iter().for_each(|&arc| reduction.add(arc));
        reduction.finish()
    }

    /// Visits the result of every move, but for most that a symmetry maps to another.
    ///
    /// The numbers that kill the most cells come first. Most positions are won by a move to a
    /// known loss, which is usually there, and then the other children need not be made.
    #[inline]
    pub(super) fn children(
        &self,
        mut visit: impl FnMut(Self) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let joint = (self.arcs.joints() | 1).trailing_ones() as Joint;
        let cells = self.arcs.distinct_places();
        let mut numbers = self.intervals.distinct_places();
        numbers.sort_unstable_by_key(|number| {
            let length = self.intervals.slots[usize::from(number.index)].length;
            let is_inner = number.offset != 0 && number.offset + 1 != length;
            (length > 1, is_inner, number.beside == 0, length)
        });
        for number in numbers {
            let mut intervals = Segments::default();
            self.intervals.cut(number, joint, |interval| intervals.push(interval));
            let live = intervals.joints();
            let fits = |cell: &&Place| cell.beside & !number.beside == 0;
            for &cell in cells.iter().filter(fits).take(if self.closed { 1 } else { MOST_CELLS }) {
                let mut reduction = Reduction::new(&intervals, live);
                if self.closed {
                    reduction.add(Segment::new(self.arcs.places() as u8 - 1, [joint; 2]));
                } else {
                    self.arcs.cut(cell, joint, |arc| reduction.add(arc));
                }
                visit(reduction.finish())?;
            }
        }
        ControlFlow::Continue(())
    }
}

/// Builds a structure without the cells that can never be filled, or the joints that then end no
/// arc.
struct Reduction {
    structure: Structure,
    /// The joints with an unused neighbour.
    live: u32,
    /// The joints that end an arc so far.
    needed: u32,
}

impl Reduction {
    #[inline]
    fn new(intervals: &Segments, live: u32) -> Self {
        let structure =
            Structure { arcs: Segments::default(), intervals: *intervals, closed: false };
        Self { structure, live, needed: 0 }
    }

    #[inline]
    fn add(&mut self, Segment { length, ends }: Segment) {
        // The cell next to a joint with no unused neighbour stays empty, and so frees the next.
        let dead = [bit(ends[0]) & !self.live != 0, bit(ends[1]) & !self.live != 0];
        let end = |side: usize| if dead[side] { OPEN } else { ends[side] };
        let length = length.saturating_sub(u8::from(dead[0]) + u8::from(dead[1]));
        let mut arc = Segment::new(length, [end(0), end(1)]);
        // A lone cell between two joints needs the lone number between them.
        let is_squeezed = (length == 1) & (arc.joints().count_ones() == 2);
        if is_squeezed && !self.structure.intervals.all().iter().any(|other| other.is_like(arc)) {
            arc.length = 0;
        }
        self.structure.arcs.push(arc);
        self.needed |= if arc.length > 0 { arc.joints() } else { 0 };
    }

    #[inline]
    fn finish(mut self) -> Structure {
        let intervals = &mut self.structure.intervals;
        if self.structure.arcs.count == 0 {
            intervals.count = 0;
        }
        for interval in &mut intervals.slots[..intervals.count.into()] {
            let end = |joint| if bit(joint) & self.needed != 0 { joint } else { OPEN };
            interval.ends = [end(interval.ends[0]), end(interval.ends[1])];
        }
        self.structure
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
