//! Building a structure without what can never matter to a move.

use perebor_check::games::circle::MOST_CUT_NUMBERS;

use super::structure::{Appender, Joint, OPEN, Segment, Structure, bit};

/// Takes all the arcs, and then all the intervals. It drops the cells that can never be filled
/// and the joints that then end no arc, and trims the intervals as the checker does.
pub(super) struct Reduction<'a> {
    arcs: Appender<'a>,
    intervals: Appender<'a>,
    /// The joints with an unused neighbour.
    live: u32,
    /// The joints that end an arc so far.
    needed: u32,
    /// The joints whose neighbouring cell has a free neighbour.
    near_free: u32,
    free_cells: u8,
    /// Whether no interval is cut, as when two free cells are neighbours and so take any two
    /// consecutive numbers.
    keeps_links: bool,
    isolated_numbers: u8,
}

impl Reduction<'_> {
    /// The structure of the segments that `add` gives. Their intervals hold so many numbers.
    #[inline(always)]
    pub(super) fn of(live: u32, numbers: u32, add: impl FnOnce(&mut Reduction)) -> Structure {
        let (mut structure, is_crowded) = (Structure::default(), is_crowded(numbers));
        let mut reduction = Reduction {
            arcs: structure.arcs.appender(),
            intervals: structure.intervals.appender(),
            live,
            needed: 0,
            near_free: 0,
            free_cells: 0,
            keeps_links: is_crowded,
            isolated_numbers: 0,
        };
        add(&mut reduction);
        for _ in 0..reduction.isolated_numbers.min(reduction.free_cells) {
            reduction.intervals.push(Segment::new(1, [OPEN; 2]));
        }
        drop(reduction);
        if is_crowded {
            cut_if_possible(&mut structure);
        }
        structure
    }

    /// `is_bridged` tells whether a lone number lies between the joints of a lone cell.
    #[inline(always)]
    pub(super) fn add_arc(&mut self, arc: Segment, is_bridged: impl Fn(Segment) -> bool) {
        // The cell next to a joint with no unused neighbour stays empty, and so frees the next.
        let ends = arc.ends.map(|end| kept(end, self.live));
        let dead = u8::from(ends[0] != arc.ends[0]) + u8::from(ends[1] != arc.ends[1]);
        let mut arc = Segment::new(arc.length.saturating_sub(dead), ends);
        let is_squeezed = (arc.length == 1) & (arc.joints().count_ones() == 2);
        arc.length -= u8::from(is_squeezed & !is_bridged(arc));
        self.arcs.push(arc);
        self.needed |= if arc.length > 0 { arc.joints() } else { 0 };
        self.near_free |= if arc.free_cells() > 0 { arc.joints() } else { 0 };
        self.free_cells += arc.free_cells();
        self.keeps_links |= arc.free_cells() > 1;
    }

    #[inline(always)]
    pub(super) fn add_interval(&mut self, Segment { length, ends }: Segment) {
        let ends = ends.map(|end| kept(end, self.needed));
        let (interval, arcs, intervals) =
            (Segment::new(length, ends), &self.arcs, &mut self.intervals);
        if self.keeps_links {
            let is_isolated = u8::from((length == 1) & (interval.joints() == 0));
            self.isolated_numbers += is_isolated;
            intervals.push(Segment::new(length - is_isolated, ends));
            return;
        }
        // How many numbers from each end stay linked to its joint.
        let [first, last] =
            ends.map(|end| u8::from(end != OPEN) + u8::from(bit(end) & self.near_free != 0));
        let is_whole = (first + last > length)
            || ([length, first, last] == [2, 1, 1]
                && arcs.all().iter().any(|arc| arc.is_like(interval)));
        let (one, other) =
            (Segment::new(first, [ends[0], OPEN]), Segment::new(last, [OPEN, ends[1]]));
        intervals.push(if is_whole { interval } else { one });
        intervals.push(if is_whole { Segment::default() } else { other });
        self.isolated_numbers += length.saturating_sub(first + last);
    }
}

/// Whether there are too many numbers to cut their intervals.
#[inline]
fn is_crowded(numbers: u32) -> bool {
    numbers as usize > MOST_CUT_NUMBERS
}

/// A reduction that began with too many numbers may have dropped enough.
fn cut_if_possible(structure: &mut Structure) {
    if structure.arcs.places() == 0 {
        *structure = Structure::default();
    } else if !is_crowded(structure.intervals.places()) {
        *structure = Structure::reduced(&structure.arcs, &structure.intervals);
    }
}

/// The end, or an open one if its joint is not among these.
#[inline]
fn kept(end: Joint, joints: u32) -> Joint {
    if bit(end) & joints != 0 { end } else { OPEN }
}
