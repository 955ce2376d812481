//! How likely a position is to be lost, from how many of its moves have failed.
//!
//! These are guesses. They decide which job is handed out next, and never an answer.

/// Of the positions that are won, the share that none of the first `k` moves wins is taken to be
/// `(1 + k)` to the power of minus this.
const ORDER_QUALITY: f32 = 1.5;
/// No position is taken for certain before any of its moves has been tried.
const LEAST_PRIOR: f32 = 0.005;
const GREATEST_PRIOR: f32 = 0.9;

/// The prospects of a position whose moves are tried in order.
#[derive(Debug, Clone, Copy)]
pub(super) struct Priority {
    /// The chance of a loss before any move was tried.
    prior: f32,
    moves: usize,
}

impl Priority {
    pub(super) const EVEN: f32 = 0.5;

    pub(super) fn new(prior: f32, moves: usize) -> Self {
        Self { prior: prior.clamp(LEAST_PRIOR, GREATEST_PRIOR), moves }
    }

    /// The chance that the move at this place wins, if all before it fail.
    pub(super) fn move_wins(self, place: usize) -> f32 {
        1.0 - self.first_fail(place + 1) / self.first_fail(place)
    }

    /// The chance that all the moves from this place on fail, if all before it do.
    pub(super) fn rest_fail(self, place: usize) -> f32 {
        self.prior / self.first_fail(place)
    }

    fn first_fail(self, count: usize) -> f32 {
        if count >= self.moves {
            return self.prior;
        }
        let unfound = |count: usize| (1.0 + count as f32).powf(-ORDER_QUALITY);
        let beyond = unfound(self.moves);
        self.prior + (1.0 - self.prior) * (unfound(count) - beyond) / (1.0 - beyond)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_failure_makes_a_loss_likelier_and_the_last_makes_it_certain() {
        let priority = Priority::new(0.3, 20);
        assert!((priority.rest_fail(0) - 0.3).abs() < 1e-6);
        assert!((0..20).all(|place| priority.rest_fail(place) < priority.rest_fail(place + 1)));
        assert_eq!(priority.rest_fail(20), 1.0);
        let all_fail: f32 = (0..20).map(|place| 1.0 - priority.move_wins(place)).product();
        assert!((all_fail - 0.3).abs() < 1e-4);
    }
}
