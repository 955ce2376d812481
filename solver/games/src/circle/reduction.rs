//! Building a structure without what can never matter to a move.

use perebor_check::games::circle::MOST_CUT_NUMBERS;

use super::structure::{Joint, OPEN, Segment, Structure, bit};

/// Takes all the arcs, and then all the intervals. It drops the cells that can never be filled
/// and the joints that then end no arc, and trims the intervals as the checker does.
pub(super) struct Reduction<'a> {
    structure: &'a mut Structure,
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
    /// Whether there are too many numbers to cut, unless enough are dropped.
    is_crowded: bool,
    isolated_numbers: u8,
}

impl<'a> Reduction<'a> {
    /// The structure must be empty.
    #[inline]
    pub(super) fn new(structure: &'a mut Structure, live: u32, numbers: u32) -> Self {
        let is_crowded = numbers as usize > MOST_CUT_NUMBERS;
        Self {
            structure,
            live,
            needed: 0,
            near_free: 0,
            free_cells: 0,
            keeps_links: is_crowded,
            is_crowded,
            isolated_numbers: 0,
        }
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
        self.structure.arcs.push(arc);
        self.needed |= if arc.length > 0 { arc.joints() } else { 0 };
        self.near_free |= if arc.free_cells() > 0 { arc.joints() } else { 0 };
        self.free_cells += arc.free_cells();
        self.keeps_links |= arc.free_cells() > 1;
    }

    #[inline(always)]
    pub(super) fn add_interval(&mut self, Segment { length, ends }: Segment) {
        let ends = ends.map(|end| kept(end, self.needed));
        let (interval, Structure { arcs, intervals, .. }) =
            (Segment::new(length, ends), &mut *self.structure);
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

    #[inline]
    pub(super) fn finish(self) {
        if self.structure.arcs.places() == 0 {
            *self.structure = Structure::default();
        }
        for _ in 0..self.isolated_numbers.min(self.free_cells) {
            self.structure.intervals.push(Segment::new(1, [OPEN; 2]));
        }
        let Structure { arcs, intervals, .. } = &*self.structure;
        if self.is_crowded && intervals.places() as usize <= MOST_CUT_NUMBERS {
            *self.structure = Structure::reduced(arcs, intervals);
        }
    }
}

/// The end, or an open one if its joint is not among these.
#[inline]
fn kept(end: Joint, joints: u32) -> Joint {
    if bit(end) & joints != 0 { end } else { OPEN }
}
