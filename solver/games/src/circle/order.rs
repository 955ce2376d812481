//! Which move to try first. The weights were tuned on the node counts of rings from 11 to 15.

use super::form::Naming;
use super::structure::{Segment, Structure};

const PER_CELL: i64 = 100;
/// For a cell that touches no joint, and so takes any number.
const PER_FREE_CELL: i64 = 20;
const PER_ARC: i64 = -30;
/// For an interval with no joint, with one and with two.
const PER_INTERVAL: [i64; 3] = [0, 15, 0];
const PER_ODD_INTERVAL: i64 = 30;
const PER_INTERVAL_OF_TWO: i64 = 30;
const PAIRED_ARCS: i64 = -100;
const MIRRORED: i64 = -30_000;

/// With `copying_wins`, a structure that seems to have a symmetry pairing off all cells and numbers
/// comes first. Its mover loses to copying, and the proof stays among the few symmetric structures.
#[inline]
pub(super) fn effort(structure: &Structure, copying_wins: bool) -> i64 {
    let (mut effort, mut unpaired_arcs, mut unpaired_intervals) = (0, 0, 0);
    for &arc in structure.arcs.all() {
        let free = arc.length.saturating_sub(arc.closed_ends());
        effort += PER_ARC + PER_CELL * i64::from(arc.length) + PER_FREE_CELL * i64::from(free);
        unpaired_arcs ^= kind(arc);
    }
    for &interval in structure.intervals.all() {
        effort += PER_INTERVAL[usize::from(interval.closed_ends())]
            + PER_ODD_INTERVAL * i64::from(interval.length % 2)
            + PER_INTERVAL_OF_TWO * i64::from(interval.length == 2);
        let pairs_with_itself = (interval.length | interval.closed_ends()).is_multiple_of(2);
        unpaired_intervals ^= if pairs_with_itself { 0 } else { kind(interval) };
    }
    if unpaired_arcs != 0 {
        return effort;
    }
    let is_mirrored =
        copying_wins && unpaired_intervals == 0 && Naming::new(structure).has_even_classes();
    effort + if is_mirrored { MIRRORED } else { PAIRED_ARCS }
}

/// One bit for each length and number of joints. Very long segments share bits with short ones.
#[inline]
fn kind(segment: Segment) -> u64 {
    1_u64.rotate_left((3 * segment.length + segment.closed_ends()).into())
}
