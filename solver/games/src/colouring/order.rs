//! Which move to try first. `weights.json` has the weights, and the boards that they were fitted on.

use std::collections::HashMap;

use perebor_game::Goal;
use serde::Deserialize;

use super::graph::{Graph, Lines};
use super::lanes::{Lanes, ZERO, count_ones};
use super::wide::Wide;
use crate::common::weights::Fitted;

pub(super) static WEIGHTS: Fitted<Weights> =
    Fitted::new("PEREBOR_WEIGHTS_COLOURING", include_str!("weights.json"));

/// For each of the fewer lines. The other weights are measured against this one.
const PER_LINE: i64 = 2000;
/// The shapes, by how many more lines one axis has than the other: 0, 1, 2 or 3, and more.
const SHAPES: [&str; 4] = ["square", "oblong", "long", "wide"];
/// See [`race`].
const LOST_RACE: u16 = 16;

#[derive(Deserialize)]
#[serde(try_from = "HashMap<String, i16>")]
pub(super) struct Weights([Shape; SHAPES.len()]);

#[derive(Default)]
struct Shape {
    /// For each line by which the axes differ, up to 3.
    gap: i64,
    unlikely_parity: i64,
    /// For the fewer lines and for the more.
    lines: [LineWeights; 2],
}

/// What a line adds to the effort, for each of its features.
#[derive(Default)]
struct LineWeights {
    /// For `128 >> blanks`. Negative to go on painting in the line that is nearest its end.
    nearness: i16,
    /// For `blanks * blanks`. Positive to keep the lines level.
    square: i16,
    blank: i16,
    private: i16,
    /// For the least [`race`] of any line.
    race: i16,
}

impl TryFrom<HashMap<String, i16>> for Weights {
    type Error = String;

    fn try_from(named: HashMap<String, i16>) -> Result<Self, String> {
        let mut shapes: [Shape; SHAPES.len()] = Default::default();
        for (name, weight) in named {
            let unknown = || format!("there is no weight {name}");
            let (shape, feature) = name.split_once(' ').ok_or_else(unknown)?;
            let shape =
                &mut shapes[SHAPES.iter().position(|&it| it == shape).ok_or_else(unknown)?];
            let (lines, feature) = match feature.split_once(' ') {
                Some(("few", feature)) => (&mut shape.lines[0], feature),
                Some(("many", feature)) => (&mut shape.lines[1], feature),
                _ => {
                    *match feature {
                        "gap" => &mut shape.gap,
                        "parity" => &mut shape.unlikely_parity,
                        _ => return Err(unknown()),
                    } = weight.into();
                    continue;
                }
            };
            *match feature {
                "nearness" => &mut lines.nearness,
                "square" => &mut lines.square,
                "blank" => &mut lines.blank,
                "private" => &mut lines.private,
                "race" => &mut lines.race,
                _ => return Err(unknown()),
            } = weight;
        }
        Ok(Self(shapes))
    }
}

/// How far a line is from making a crossing line safe. Whoever wants that paints its private cells
/// and the other player its shared ones, so it is far unless the private ones are fewer.
#[inline]
fn race(shared: u16, private: u16) -> u16 {
    if private < shared { shared + private } else { LOST_RACE + private - shared }
}

impl LineWeights {
    #[inline]
    fn of(&self, lines: &Lines) -> i64 {
        let weight = |weight: i16| Lanes::splat(weight.cast_unsigned());
        let (shared, is_present) = (count_ones(lines.shared), lines.blanks.simd_ne(ZERO));
        let private = lines.blanks - shared;
        let each = (Lanes::splat(128) >> lines.blanks & is_present) * weight(self.nearness)
            + lines.blanks * (lines.blanks * weight(self.square) + weight(self.blank))
            + private * weight(self.private);
        let is_won = shared.simd_gt(private);
        let races = lines.blanks & is_won | (Lanes::splat(LOST_RACE) + private - shared) & !is_won;
        let least = (races | !is_present).reduce_min();
        i64::from(each.reduce_add().cast_signed()) + i64::from(self.race) * i64::from(least)
    }
}

impl Weights {
    /// `goal` is the nim heap beside the graph, or `None` under misere play.
    #[inline]
    pub(super) fn effort(&self, graph: &Graph, goal: Option<Goal>) -> i64 {
        let count = |lines: &Lines| i64::from(lines.present().count_ones());
        let [rows, columns] = &graph.0;
        let (few, many) =
            if count(rows) <= count(columns) { (rows, columns) } else { (columns, rows) };
        let gap = count(many) - count(few);
        let shape = &self.0[[0, 1, 2, 2, 3][gap.min(4) as usize]];
        // Good play mostly ends with one blank cell in each of the more numerous lines, and on a
        // square with one cell more. A position is seldom lost if that leaves an odd number of moves.
        let moves = i64::from(graph.blank_cells()) - count(many) - i64::from(gap == 0);
        let is_unlikely = goal.map_or(0, |Goal(heap)| (moves + i64::from(heap)) & 1);
        PER_LINE * count(few)
            + shape.gap * gap.min(3)
            + shape.unlikely_parity * is_unlikely
            + shape.lines[0].of(few)
            + shape.lines[1].of(many)
    }

    /// The usual winner goes for the next safe row. In a family the other player uses up columns.
    pub(super) fn wide_effort(&self, wide: &Wide, goal: Option<Goal>) -> i64 {
        let shape = &self.0[SHAPES.len() - 1];
        let races =
            wide.columns.iter().map(|it| race(it.shared.count_ones() as u16, it.private.into()));
        let least = i64::from(races.min().unwrap_or(0));
        let size = PER_LINE * i64::from(wide.rows) + 3 * shape.gap;
        if goal.is_none_or(|Goal(heap)| heap == wide.usual_parity().0) {
            return size + i64::from(shape.lines[1].race) * least;
        }
        size + shape.unlikely_parity + PER_LINE * i64::from(wide.untouched().unwrap_or(0)) - least
    }
}
