//! The line through the logarithms of the samples' nodes. docs/estimates.md says on which sizes
//! the constants were tuned.

use super::samples::Sample;
use super::{Basis, Range};

/// Parity often decides who wins, and so the cost.
const WEIGHT_OF_OTHER_PARITY: f64 = 0.1;
/// A sample weighs as this power of its nodes, since the largest are the most like the question.
const WEIGHT_EXPONENT: f64 = 0.5;
/// The cost of a search grows faster on large boards than on small ones.
const STEEPENING: f64 = 1.2;
/// Whatever comes near this cannot be solved, and a count of nodes must fit in 64 bits.
const MOST_NODES: f64 = 1e19;

struct Point {
    scale: f64,
    log_nodes: f64,
    weight: f64,
}

pub(super) struct Growth {
    points: Vec<Point>,
    steepening: f64,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Prediction {
    pub(super) nodes: f64,
    /// The powers of ten from the largest sample to the question.
    distance: f64,
}

impl Growth {
    pub(super) fn new(is_search: bool) -> Self {
        Self { points: Vec::new(), steepening: if is_search { STEEPENING } else { 1.0 } }
    }

    pub(super) fn add(&mut self, sample: &Sample, nodes: f64) {
        if nodes >= 1.0 {
            let likeness = if sample.has_same_parity { 1.0 } else { WEIGHT_OF_OTHER_PARITY };
            let weight = likeness * nodes.powf(WEIGHT_EXPONENT);
            self.points.push(Point { scale: sample.scale, log_nodes: nodes.log10(), weight });
        }
    }

    /// By weighted least squares, at scale 1. `None` until there are samples of two scales.
    pub(super) fn predict(&self) -> Option<Prediction> {
        let total: f64 = self.points.iter().map(|point| point.weight).sum();
        let mean = |of: &dyn Fn(&Point) -> f64| {
            self.points.iter().map(|point| point.weight * of(point)).sum::<f64>() / total
        };
        let (scale, log_nodes) = (mean(&|point| point.scale), mean(&|point| point.log_nodes));
        let variance =
            Some(mean(&|point| (point.scale - scale).powi(2))).filter(|&found| found > 1e-12)?;
        let slope = mean(&|point| (point.scale - scale) * (point.log_nodes - log_nodes)) / variance;
        let largest = self.points.iter().map(|point| point.log_nodes).fold(0.0, f64::max);
        let distance = self.steepening * (log_nodes + slope * (1.0 - scale) - largest).max(0.0);
        Some(Prediction { nodes: 10_f64.powf(largest + distance).min(MOST_NODES), distance })
    }
}

impl Prediction {
    /// The range, given that `known` nodes did not solve the question.
    pub(super) fn above(self, known: f64, basis: Basis) -> Range<f64> {
        let least_doubt = if basis == Basis::SmallerSizes { 0.5 } else { 1.0 };
        let factor = 10_f64.powf(least_doubt + 0.25 * self.distance);
        let range = Range::around(self.nodes.max(3.0 * known), factor);
        // Random play may leave positions whose growth is far steeper than that of good play.
        let low = if basis == Basis::SmallerSizes { range.low } else { known };
        Range { low, ..range }.map(|nodes| nodes.clamp(known, MOST_NODES))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fitted(points: &[(f64, bool, f64)]) -> Option<f64> {
        let mut growth = Growth::new(false);
        for &(scale, has_same_parity, nodes) in points {
            growth.add(&Sample { positions: Vec::new(), scale, has_same_parity }, nodes);
        }
        growth.predict().map(|predicted| predicted.nodes.round())
    }

    #[test]
    fn an_exponential_growth_is_continued() {
        assert_eq!(
            fitted(&[(0.2, true, 10.0), (0.4, false, 100.0), (0.6, true, 1000.0)]),
            Some(1e5)
        );
    }

    #[test]
    fn one_scale_shows_no_growth_and_a_fall_is_not_continued() {
        assert_eq!(fitted(&[]), None);
        assert_eq!(fitted(&[(0.5, true, 10.0), (0.5, true, 30.0)]), None);
        assert_eq!(fitted(&[(0.2, true, 100.0), (0.4, true, 10.0)]), Some(100.0));
    }
}
