//! Which move to try first. The weights were tuned on the node counts of boards from 5x6 to 7x7.

use perebor_game::Goal;

use super::form::Arrangement;
use super::graph::{Graph, Lines};
use super::lanes::{Lanes, ONE, ZERO};

const PER_LINE: i64 = 1000;
const UNLIKELY_PARITY: i64 = 3000;
const MIRRORED: i64 = -100_000;

/// What a line adds to the effort, for each of its features.
struct Weights {
    /// For `128 >> blanks`. Negative to go on painting in the line that is nearest its end.
    nearness: i16,
    /// For `blanks * blanks`. Positive to keep the lines level.
    square: i16,
    blank: i16,
    private: i16,
}

/// For the fewer lines and for the more, when their numbers differ by 0, by 1 and by more.
const WEIGHTS: [[Weights; 2]; 3] = [
    [
        Weights { nearness: -2, square: 0, blank: -10, private: 0 },
        Weights { nearness: -2, square: 0, blank: -10, private: 0 },
    ],
    [
        Weights { nearness: -2, square: 0, blank: -20, private: 70 },
        Weights { nearness: 0, square: 0, blank: 0, private: 50 },
    ],
    [
        Weights { nearness: 0, square: 2, blank: 60, private: 70 },
        Weights { nearness: -4, square: 0, blank: 0, private: 100 },
    ],
];

impl Weights {
    #[inline]
    fn of(&self, lines: &Lines) -> Lanes {
        let weight = |weight: i16| Lanes::splat(weight.cast_unsigned());
        let nearness = Lanes::splat(128) >> lines.blanks & lines.blanks.simd_ne(ZERO);
        nearness * weight(self.nearness)
            + lines.blanks * (lines.blanks * weight(self.square) + weight(self.blank))
            + lines.private() * weight(self.private)
    }
}

/// `goal` is the nim heap beside the graph, or `None` under misere play.
#[inline]
pub(super) fn effort(graph: &Graph, goal: Option<Goal>) -> i64 {
    let count = |lines: &Lines| i64::from(lines.present().count_ones());
    let [rows, columns] = &graph.0;
    let (few, many) = if count(rows) <= count(columns) { (rows, columns) } else { (columns, rows) };
    let gap = count(many) - count(few);
    let [for_few, for_many] = &WEIGHTS[gap.min(2) as usize];
    let shape = (for_few.of(few) + for_many.of(many)).reduce_add().cast_signed();
    let size = PER_LINE * (count(few) + count(many)) + i64::from(shape);
    let Some(Goal(heap)) = goal else { return size };
    if heap == 0 && looks_mirrored(graph) {
        return size + MIRRORED;
    }
    // Good play mostly ends with one blank cell in each of the more numerous lines, and on a square
    // with one cell more. A position is seldom lost if that leaves an odd number of moves.
    let moves = i64::from(graph.blank_cells()) - count(many) - i64::from(gap == 0);
    size + UNLIKELY_PARITY * ((moves + i64::from(heap)) & 1)
}

/// Whether some symmetry seems to pair off all rows and all columns. The player to move would then
/// lose to copying, and the proof of that stays among the few symmetric positions.
#[inline]
fn looks_mirrored(graph: &Graph) -> bool {
    let has_paired_counts = |lines: &Lines| {
        let bits = ONE << (lines.blanks - ONE) & lines.blanks.simd_ne(ZERO);
        lines.present().count_ones().is_multiple_of(2)
            && bits.as_array().iter().fold(0, |odd, bit| odd ^ bit) == 0
    };
    graph.0.iter().all(has_paired_counts) && Arrangement::has_even_classes(graph)
}
