//! The link to the checker, which has the same structures.

use arrayvec::ArrayVec;
use perebor_check::games::circle::{self as checker, Placement, Position};
use perebor_check::{Goal, Statement, Verdict};
use perebor_game::Certify;

use super::CircleGame;
use super::form::Naming;
use super::pairing::Pairing;
use super::structure::{MOST_SEGMENTS, OPEN, Segment, Segments, Structure};
use crate::common::labelling::Partition;

impl Certify for CircleGame {
    type Rules = checker::Circle;

    fn import(&self, _rules: &Self::Rules, position: &Position) -> Structure {
        match position {
            Position::Unwritten(size) => Structure::empty_ring(*size),
            Position::Written(written) => {
                let Structure { arcs, intervals, .. } = as_listed(written);
                Structure::reduced(&arcs, &intervals)
            }
        }
    }

    fn write_symmetry(&self, _rules: &Self::Rules, position: &Position, out: &mut Vec<u8>) -> bool {
        let Position::Written(written) = position else { return false };
        let (start, trimmed) = (out.len(), written.trimmed());
        let mut changes = trimmed != *written;
        if changes {
            out.push(checker::TRIM);
        }
        let structure = as_listed(&trimmed);
        let (_, naming) = Naming::new(&structure).settle_canonically();
        for segments in [structure.arcs.all(), structure.intervals.all()] {
            let mut order: ArrayVec<_, MOST_SEGMENTS> =
                segments.iter().map(|&segment| naming.code(segment)).zip(0_u8..).collect();
            order.sort_unstable();
            for (&(_, index), place) in order.iter().zip(0..) {
                let [first, last] = segments[usize::from(index)].ends;
                let flipped = naming.name(first) > naming.name(last);
                changes |= flipped || index != place;
                out.push(Placement { index, flipped }.byte());
            }
        }
        if !changes {
            out.truncate(start);
        }
        changes
    }

    fn write_lemma(
        &self,
        rules: &Self::Rules,
        Statement { position, goal, verdict }: &Statement<Position>,
        _memory: &mut (),
        out: &mut Vec<u8>,
    ) -> bool {
        if (*goal, *verdict) != (Goal(0), Verdict::Lost)
            || !self.is_paired(&self.import(rules, position))
        {
            return false;
        }
        let Position::Written(written) = position else { return true };
        let structure = as_listed(&written.trimmed());
        let Some(pairing) = Pairing::of(&structure) else { return false };
        out.extend(pairing.images().map(Placement::byte));
        true
    }
}

/// The checker's structure with its segments in their order.
fn as_listed(structure: &checker::Structure) -> Structure {
    let [arcs, intervals] = [structure.arcs(), structure.intervals()].map(import_segments);
    Structure { arcs, intervals, closed: false }
}

fn import_segments(segments: &[checker::Segment]) -> Segments {
    let joint = |end: Option<checker::Joint>| end.map_or(OPEN, checker::Joint::get);
    segments.iter().map(|segment| Segment::new(segment.length, segment.ends.map(joint))).collect()
}
