//! Trimming: forgetting what no cell can tell about the unused numbers.

use super::CELLS;
use super::structure::{Segment, Structure, fits};

/// A witness of `same` that begins with this byte relabels the trimmed structure. It is no
/// [`Placement`](super::Placement), since no list is that long.
pub const TRIM: u8 = 255;

/// Intervals are cut only if they hold at most so many numbers, so that the pieces fit a list.
pub const MOST_CUT_NUMBERS: usize = CELLS.div_ceil(2);

impl Segment {
    /// Whether it is one place with no joint beside it.
    pub fn is_isolated(self) -> bool {
        self == Self { length: 1, ends: [None; 2] }
    }
}

impl Structure {
    /// The pieces of the intervals, less the isolated numbers that there is no cell left for.
    pub fn trimmed(&self) -> Self {
        self.with_intervals(self.without_surplus(&self.pieces()))
    }

    /// The intervals, cut between any two numbers that no two neighbouring cells take.
    pub fn pieces(&self) -> Vec<Segment> {
        let numbers = self.without_surplus(self.intervals()).flat_map(Segment::places);
        if numbers.count() > MOST_CUT_NUMBERS {
            return self.intervals().to_vec();
        }
        let is_taken = |(lower, upper)| {
            let mut cells = self.arcs().iter().flat_map(|&arc| neighbours(arc));
            cells.any(|(one, other)| {
                (fits(one, lower) && fits(other, upper)) || (fits(one, upper) && fits(other, lower))
            })
        };
        let mut pieces = Vec::with_capacity(CELLS);
        for &interval in self.intervals() {
            let mut piece = Segment { length: 1, ends: [interval.ends[0], None] };
            for pair in neighbours(interval) {
                if is_taken(pair) {
                    piece.length += 1;
                } else {
                    pieces.push(piece);
                    piece = Segment { length: 1, ends: [None; 2] };
                }
            }
            pieces.push(Segment { ends: [piece.ends[0], interval.ends[1]], ..piece });
        }
        pieces
    }

    /// Keeps one isolated number for each cell that is beside no joint.
    fn without_surplus(&self, intervals: &[Segment]) -> impl Iterator<Item = Segment> {
        let cells = self.arcs().iter().flat_map(|arc| arc.places());
        let mut free_cells = cells.filter(|&needed| needed == 0);
        let is_kept = move |piece: &Segment| !piece.is_isolated() || free_cells.next().is_some();
        intervals.iter().copied().filter(is_kept)
    }
}

/// The joints beside each place of a segment, with those beside the next.
fn neighbours(segment: Segment) -> impl Iterator<Item = (u64, u64)> {
    segment.places().zip(segment.places().skip(1))
}
