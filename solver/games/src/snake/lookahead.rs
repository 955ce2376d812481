//! The order in which moves are searched: by the territories a little later in the game.

use super::position::Position;
use super::safe_path::{Step, Steps, ranked_moves};

/// Looking further saves fewer nodes than it costs.
const PLIES: u32 = 2;
/// Above every score.
const DECIDED: i32 = 10_000;
/// Behind a wall a lead is all but a result, so it counts for more than one in the open.
const PER_SEALED_LEAD: i32 = 8;
const SEALED_WIN: i32 = 20;

/// Ranks the moves of a position again, by alpha-beta search.
pub(super) fn rerank(position: &Position, moves: &mut Steps) {
    if moves.len() > 1 {
        for step in moves.iter_mut() {
            step.score = score(position, step, PLIES, [-DECIDED, DECIDED]);
        }
        moves.sort_by_key(|step| -step.score);
    }
}

/// For the player who takes the step. Outside the window it is only a bound.
fn score(position: &Position, step: &Step, plies: u32, [low, mut high]: [i32; 2]) -> i32 {
    if step.territory.is_sealed() {
        return PER_SEALED_LEAD * step.lead + if step.lead >= 0 { SEALED_WIN } else { -SEALED_WIN };
    }
    if plies == 0 {
        return step.score;
    }
    let next = step.taken(position);
    for reply in &ranked_moves(&next) {
        high = high.min(-score(&next, reply, plies - 1, [-high, -low]));
        if high <= low {
            break;
        }
    }
    high
}
