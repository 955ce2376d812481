//! The link to the checker, which has the same structures.

use arrayvec::ArrayVec;
use perebor_check::games::circle::{self as checker, Placement, Position};
use perebor_game::Certify;

use super::CircleGame;
use super::form::Naming;
use super::structure::{MOST_SEGMENTS, OPEN, Segment, Segments, Structure};
use crate::common::labelling::Partition;

impl Certify for CircleGame {
    type Rules = checker::Circle;

    fn import(&self, _rules: &Self::Rules, position: &Position) -> Structure {
        match position {
            Position::Unwritten(size) => Structure::empty_ring(*size),
            Position::Written(structure) => Structure {
                arcs: import_segments(structure.arcs()),
                intervals: import_segments(structure.intervals()),
                closed: false,
            },
        }
    }

    fn write_symmetry(&self, rules: &Self::Rules, position: &Position, out: &mut Vec<u8>) -> bool {
        let structure = self.import(rules, position);
        let (_, naming) = Naming::new(&structure).settle_canonically();
        let (start, mut moves_a_segment) = (out.len(), false);
        for segments in [structure.arcs.all(), structure.intervals.all()] {
            let mut order: ArrayVec<_, MOST_SEGMENTS> =
                segments.iter().map(|&segment| naming.code(segment)).zip(0_u8..).collect();
            order.sort_unstable();
            for (&(_, index), place) in order.iter().zip(0..) {
                let [first, last] = segments[usize::from(index)].ends;
                let flipped = naming.name(first) > naming.name(last);
                moves_a_segment |= flipped || index != place;
                out.push(Placement { index, flipped }.byte());
            }
        }
        if !moves_a_segment {
            out.truncate(start);
        }
        moves_a_segment
    }
}

fn import_segments(segments: &[checker::Segment]) -> Segments {
    let joint = |end: Option<checker::Joint>| end.map_or(OPEN, checker::Joint::get);
    segments.iter().map(|segment| Segment::new(segment.length, segment.ends.map(joint))).collect()
}
