//! How soon each player can force a square.

use super::{LONGEST_SIDE, Points};

/// A forced win needs two threats at once, which take four points; the fifth wins.
pub(super) const POINTS_TO_FORCE_A_WIN: i16 = 5;

/// A square weighs 1, doubled for each corner that the player owns.
const WEIGHT_OF_A_WIN: u32 = 16;

/// The least and the greatest value of a position with `free` points and no finished square.
pub(super) fn bounds(squares: &[u128], points: &Points, free: i16) -> (i16, i16) {
    // The value of a win after so many plies, or a draw's if the grid is full before then.
    let win_after = |plies: i16| (1 + free - plies).max(0);

    let mover = Prospects::of(points.mover, points.other, squares);
    if mover.threats != 0 {
        return (win_after(1), win_after(1));
    }
    let other = Prospects::of(points.other, points.mover, squares);
    if other.threats.count_ones() >= 2 {
        return (-win_after(2), -win_after(2));
    }
    // The mover can double their weight before the defence begins.
    let to_win = mover.fewest_moves.filter(|_| 2 * mover.weight >= WEIGHT_OF_A_WIN);
    let to_lose = other.fewest_moves.filter(|_| other.weight >= WEIGHT_OF_A_WIN);
    (
        to_lose.map_or(0, |moves| -win_after(2 * moves)),
        to_win.map_or(0, |moves| win_after(2 * moves - 1)),
    )
}

/// What one player can make of the squares in which the opponent has no corner.
struct Prospects {
    /// The points that would complete a square.
    threats: u128,
    /// The total weight of the squares.
    weight: u32,
    /// With `threats` all blocked, the player needs at least this many moves against an opponent
    /// who blocks each new one. `None` if no square is left.
    fewest_moves: Option<i16>,
}

impl Prospects {
    fn of(own: u128, opposing: u128, squares: &[u128]) -> Self {
        let (mut threats, mut weight) = (0, 0);
        let mut fewest_missing = None;
        // A fork is a point that makes two different threats. `partner[p]` is one that p makes.
        let mut partner = [None::<u8>; LONGEST_SIDE * LONGEST_SIDE];
        let mut has_fork = false;
        for square in squares.iter().filter(|&square| square & opposing == 0) {
            let missing = square & !own;
            let count = missing.count_ones() as i16;
            weight += WEIGHT_OF_A_WIN >> count;
            if count == 1 {
                threats |= missing;
                continue;
            }
            fewest_missing = Some(count.min(fewest_missing.unwrap_or(count)));
            if count == 2 {
                let (low, high) = (missing.trailing_zeros() as u8, missing.ilog2() as u8);
                for (point, threat) in [(low, high), (high, low)] {
                    has_fork |= *partner[usize::from(point)].get_or_insert(threat) != threat;
                }
            }
        }
        let for_points = POINTS_TO_FORCE_A_WIN - own.count_ones() as i16;
        let for_fork = if has_fork { 2 } else { 3 };
        let fewest_moves = fewest_missing.map(|missing| missing.max(for_points).max(for_fork));
        Self { threats, weight, fewest_moves }
    }
}
