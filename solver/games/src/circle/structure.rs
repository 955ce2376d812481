//! A position as the arcs of empty cells, the intervals of unused numbers, and the written
//! numbers ("joints") at which their ends meet.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;

use super::board::MOST_CELLS;
use super::reduction::Reduction;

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

    /// How many cells of an arc are free: next to no joint, so that they take any number.
    #[inline]
    pub(super) fn free_cells(self) -> u8 {
        self.length.saturating_sub(self.closed_ends())
    }

    /// One bit for each length and number of joints. Very long segments share bits with short ones.
    #[inline]
    pub(super) fn kind(self) -> u64 {
        1_u64.rotate_left((3 * self.length + self.closed_ends()).into())
    }

    /// The joints next to a place.
    #[inline]
    fn beside(self, offset: u8) -> u32 {
        let before = if offset == 0 { bit(self.ends[0]) } else { 0 };
        before | if offset + 1 == self.length { bit(self.ends[1]) } else { 0 }
    }

    #[inline]
    pub(super) fn is_like(self, other: Self) -> bool {
        self.length == other.length && self.joints() == other.joints()
    }
}

/// A joint as a mask, which is empty for an open end.
#[inline]
pub(super) fn bit(joint: Joint) -> u32 {
    1_u32.wrapping_shl(joint.into()) & !1
}

/// One spare slot lets a segment be written before it is tested.
type Slots = [Segment; MOST_SEGMENTS + 1];

#[derive(Debug, Clone, Copy, Default)]
struct Counts {
    segments: u8,
    places: u8,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Segments {
    counts: Counts,
    slots: Slots,
}

/// Adds to a list. Its counts are a copy, which can stay in registers until it is dropped.
pub(super) struct Appender<'a> {
    list: &'a mut Segments,
    counts: Counts,
}

impl Appender<'_> {
    #[inline]
    pub(super) fn all(&self) -> &[Segment] {
        &self.list.slots[..self.counts.segments.into()]
    }

    /// Adds a segment unless it is empty.
    #[inline]
    pub(super) fn push(&mut self, segment: Segment) {
        self.list.slots[usize::from(self.counts.segments)] = segment;
        self.counts.segments += u8::from(segment.length > 0);
        self.counts.places += segment.length;
    }
}

impl Drop for Appender<'_> {
    #[inline]
    fn drop(&mut self) {
        self.list.counts = self.counts;
    }
}

impl Segments {
    #[inline]
    pub(super) fn all(&self) -> &[Segment] {
        &self.slots[..self.counts.segments.into()]
    }

    #[inline]
    pub(super) fn appender(&mut self) -> Appender<'_> {
        Appender { counts: self.counts, list: self }
    }

    #[inline]
    pub(super) fn places(&self) -> u32 {
        self.counts.places.into()
    }

    #[inline]
    pub(super) fn joints(&self) -> u32 {
        self.all().iter().fold(0, |joints, segment| joints | segment.joints())
    }

    /// The joints at which one segment ends or two do, and those at which two do.
    #[inline]
    fn ends(&self) -> [u32; 2] {
        let ends = self.all().iter().flat_map(|segment| segment.ends).map(bit);
        ends.fold([0; 2], |[once, twice], end| [once | end, twice | (once & end)])
    }

    /// The places, less those that a flip of a segment, or a swap of two, maps to earlier ones.
    #[inline]
    fn distinct_places(&self) -> Places {
        let mut places = Places::new();
        for (&segment, index) in self.all().iter().zip(0_u8..) {
            if self.slots[..index.into()].iter().any(|earlier| earlier.is_like(segment)) {
                continue;
            }
            let Segment { length, ends: [first, last] } = segment;
            for offset in 0..if first == last { length.div_ceil(2) } else { length } {
                places.push(Place { segment, index, offset, beside: segment.beside(offset) });
            }
        }
        places
    }

    /// The segments that a place is not in.
    #[inline]
    fn all_but(&self, place: Place) -> impl Iterator<Item = Segment> {
        (1..self.counts.segments)
            .map(move |index| self.slots[usize::from(index - u8::from(index <= place.index))])
    }
}

impl FromIterator<Segment> for Segments {
    fn from_iter<I: IntoIterator<Item = Segment>>(segments: I) -> Self {
        let mut all = Self::default();
        segments.into_iter().for_each(|segment| all.appender().push(segment));
        all
    }
}

/// A cell or a number.
#[derive(Clone, Copy)]
struct Place {
    segment: Segment,
    /// Where that segment is in its list.
    index: u8,
    offset: u8,
    /// The joints next to it.
    beside: u32,
}

type Places = ArrayVec<Place, MOST_CELLS>;

impl Place {
    /// What is left of its segment when a joint is written in it.
    #[inline]
    fn pieces(self, joint: Joint) -> [Segment; 2] {
        let Segment { length, ends: [first, last] } = self.segment;
        [
            Segment::new(self.offset, [first, joint]),
            Segment::new(length - 1 - self.offset, [joint, last]),
        ]
    }

    /// How many neighbours it has in its segment.
    #[inline]
    fn neighbours(self) -> u8 {
        u8::from(self.offset > 0) + u8::from(self.offset + 1 < self.segment.length)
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
        Self::reduced(&gaps(once_round), &gaps(numbers))
    }

    /// The structure that any arcs and intervals of a written ring reduce to.
    #[inline(never)]
    pub(super) fn reduced(arcs: &Segments, intervals: &Segments) -> Self {
        let is_bridged = |arc| intervals.all().iter().any(|interval| interval.is_like(arc));
        Reduction::of(intervals.joints(), intervals.places(), |reduction| {
            arcs.all().iter().for_each(|&arc| reduction.add_arc(arc, is_bridged));
            intervals.all().iter().for_each(|&interval| reduction.add_interval(interval));
        })
    }

    /// Visits the result of every move, but for most that a symmetry maps to another.
    ///
    /// The moves that kill the most cells come first. Most positions are won by a move to a
    /// known loss, which is usually there, and then the other children need not be made.
    #[inline]
    pub(super) fn children(
        &self,
        mut visit: impl FnMut(Self) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (mut all_cells, numbers) =
            (self.arcs.distinct_places(), self.intervals.distinct_places());
        if self.closed {
            all_cells.truncate(1);
        }
        let cells = Places::from_iter(by_rank(&all_cells, |cell| 2 - cell.neighbours()));
        let joints = Joints::of(self);
        let rank = |number: Place| {
            let killed = joints.cells_beside(joints.spent_by(number)).min(2);
            let kind = if number.segment.length == 1 { 0 } else { number.neighbours() + 1 };
            2 * (2 + kind - killed) + u8::from(number.beside == 0)
        };
        for number in by_rank(&numbers, rank) {
            let fits = |cell: &Place| u64::from(cell.beside & !number.beside == 0);
            let mut fitting = cells.iter().rev().fold(0, |all, cell| all << 1 | fits(cell));
            while fitting != 0 {
                visit(self.after(&joints, cells[fitting.trailing_zeros() as usize], number))?;
                fitting &= fitting - 1;
            }
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn after(&self, joints: &Joints, cell: Place, number: Place) -> Self {
        let joint = joints.unused;
        let newly_live = if number.segment.length > 1 { bit(joint) } else { 0 };
        let live = joints.all & !joints.spent_by(number) | newly_live;
        let ([lower, upper], [before, after]) = (number.pieces(joint), cell.pieces(joint));
        // An old cell between two joints had its number, and keeps it unless it is this one.
        let keeps_number = |arc| !number.segment.is_like(arc);
        let gets_number = |arc| lower.is_like(arc) | upper.is_like(arc);
        Reduction::of(
            live,
            self.intervals.places() - 1,
            #[inline(always)]
            |reduction| {
                if self.closed {
                    reduction.add_arc(
                        Segment::new(self.arcs.counts.places - 1, [joint; 2]),
                        gets_number,
                    );
                } else {
                    for arc in self.arcs.all_but(cell) {
                        reduction.add_arc(arc, keeps_number);
                    }
                    reduction.add_arc(before, gets_number);
                    reduction.add_arc(after, gets_number);
                }
                for interval in self.intervals.all_but(number) {
                    reduction.add_interval(interval);
                }
                reduction.add_interval(lower);
                reduction.add_interval(upper);
            },
        )
    }
}

/// The places by their ranks, which are below 16, and otherwise in their order.
#[inline]
fn by_rank(places: &[Place], rank: impl Fn(Place) -> u8) -> impl Iterator<Item = Place> {
    let (mut of_rank, mut ranks) = ([0_u64; 16], 0_u32);
    for (index, &place) in places.iter().enumerate() {
        let rank = usize::from(rank(place) % 16);
        of_rank[rank] |= 1 << index;
        ranks |= 1 << rank;
    }
    (0..places.len()).map(move |_| {
        let rank = ranks.trailing_zeros() as usize % 16;
        let index = of_rank[rank].trailing_zeros();
        of_rank[rank] &= of_rank[rank] - 1;
        ranks ^= u32::from(of_rank[rank] == 0) << rank;
        places[index as usize]
    })
}

/// The joints of a structure, as masks.
struct Joints {
    all: u32,
    between_arcs: u32,
    between_intervals: u32,
    /// The name that the next number written will have.
    unused: Joint,
}

impl Joints {
    #[inline]
    fn of(structure: &Structure) -> Self {
        let ([all, between_arcs], [_, between_intervals]) =
            (structure.arcs.ends(), structure.intervals.ends());
        Self { all, between_arcs, between_intervals, unused: (all | 1).trailing_ones() as Joint }
    }

    /// The joints whose last unused neighbour is this number.
    #[inline]
    fn spent_by(&self, number: Place) -> u32 {
        number.beside & !self.between_intervals
    }

    #[inline]
    fn cells_beside(&self, joints: u32) -> u8 {
        (joints.count_ones() + (joints & self.between_arcs).count_ones()) as u8
    }
}

/// The runs of unwritten places in a row that ends with a written one.
fn gaps(places: impl Iterator<Item = Option<Joint>>) -> Segments {
    let (mut gaps, mut gap) = (Segments::default(), Segment::default());
    for place in places {
        if let Some(joint) = place {
            gaps.appender().push(Segment::new(gap.length, [gap.ends[0], joint]));
            gap = Segment::new(0, [joint, OPEN]);
        } else {
            gap.length += 1;
        }
    }
    gaps
}
