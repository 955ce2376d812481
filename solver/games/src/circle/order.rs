//! Which move to try first.

use serde::Deserialize;

use super::structure::Structure;
use crate::common::weights::Fitted;

pub(super) static WEIGHTS: Fitted<Weights> =
    Fitted::new("PEREBOR_WEIGHTS_CIRCLE", include_str!("weights.json"));

/// The unit of the weights.
const PER_CELL: i32 = 100;

/// What each feature adds to the effort of a structure. A half-open segment has one joint, and a
/// closed one has two.
#[derive(Debug, Clone, Copy, Deserialize)]
pub(super) struct Weights {
    free_cell: i32,
    free_neighbours: i32,
    arc: i32,
    open_arc_of_one: i32,
    closed_arc_of_one: i32,
    open_arc_of_two: i32,
    half_open_arc_of_two: i32,
    closed_arc_of_two: i32,
    closed_arc_of_three: i32,
    odd_arc_count: i32,
    paired_arcs: i32,
    unpaired_arc: i32,
    odd_cell_count: i32,
    odd_free_count: i32,
    /// For each four moves in free cells.
    free_moves: i32,
    number: i32,
    half_open_interval: i32,
    closed_interval: i32,
    odd_interval: i32,
    interval_of_two: i32,
    isolated_number: i32,
    lone_number_at_joint: i32,
}

/// The effort of each segment, by its length and its number of joints.
type Table = [[i32; 3]; 64];

#[derive(Debug)]
pub(super) struct Order {
    weights: Weights,
    arcs: Table,
    intervals: Table,
}

impl Order {
    pub(super) fn new(weights: &Weights) -> Self {
        let table = |effort: fn(&Weights, i32, i32) -> i32| -> Table {
            std::array::from_fn(|length| [0, 1, 2].map(|ends| effort(weights, length as i32, ends)))
        };
        Self {
            weights: *weights,
            arcs: table(Weights::of_arc),
            intervals: table(Weights::of_interval),
        }
    }

    #[inline]
    pub(super) fn effort(&self, structure: &Structure) -> i32 {
        let (arcs, weights) = (structure.arcs.all(), &self.weights);
        let (mut effort, mut odd_kinds, mut most_free, mut free) = (0, 0_u64, 0, 0);
        for &arc in arcs {
            effort += self.arcs[usize::from(arc.length % 64)][usize::from(arc.closed_ends())];
            odd_kinds ^= arc.kind();
            free += i32::from(arc.free_cells());
            most_free = most_free.max(arc.free_cells());
        }
        for &interval in structure.intervals.all() {
            let by_joints = &self.intervals[usize::from(interval.length % 64)];
            effort += by_joints[usize::from(interval.closed_ends())];
        }
        effort
            + weights.free_neighbours * i32::from(most_free > 1)
            + weights.odd_arc_count * (arcs.len() % 2) as i32
            + weights.paired_arcs * i32::from(odd_kinds == 0)
            + weights.unpaired_arc * odd_kinds.count_ones() as i32
            + weights.odd_cell_count * (structure.arcs.places() % 2) as i32
            + weights.odd_free_count * (free % 2)
            + weights.free_moves * free * structure.intervals.places() as i32 / 4
    }
}

impl Weights {
    fn of_arc(&self, length: i32, joints: i32) -> i32 {
        let special = match (length, joints) {
            (1, 0) => self.open_arc_of_one,
            (1, 2) => self.closed_arc_of_one,
            (2, 0) => self.open_arc_of_two,
            (2, 1) => self.half_open_arc_of_two,
            (2, 2) => self.closed_arc_of_two,
            (3, 2) => self.closed_arc_of_three,
            _ => 0,
        };
        self.arc + PER_CELL * length + self.free_cell * (length - joints).max(0) + special
    }

    fn of_interval(&self, length: i32, joints: i32) -> i32 {
        let special = match (length, joints) {
            (1, 0) => self.isolated_number,
            (1, _) => self.lone_number_at_joint,
            (2, _) => self.interval_of_two,
            _ => self.odd_interval * (length % 2),
        };
        let ends = [0, self.half_open_interval, self.closed_interval][joints as usize];
        self.number * length + ends + special
    }
}
