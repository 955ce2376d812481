//! The order of moves: by how much they build up the mover's squares and spoil the other's.

use arrayvec::ArrayVec;
use perebor_game::Goal;

use super::lattice::Lattice;
use super::points::{MOST_POINTS, Points};
use super::threats::Position;

/// Whether the player to move must win, or need only hold out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Attacker,
    Defender,
}

/// What a move in a square is worth, by the number of its corners that one player has taken.
struct Weights {
    building: [i32; 5],
    spoiling: [i32; 5],
}

impl Role {
    #[inline]
    pub(super) fn of(goal: Goal) -> Self {
        if goal.0 > 0 { Self::Attacker } else { Self::Defender }
    }

    #[inline]
    fn weights(self) -> Weights {
        match self {
            Self::Attacker => Weights { building: [1, 5, 8, 0, 0], spoiling: [0, 1, 4, 0, 0] },
            Self::Defender => Weights { building: [0, 3, 20, 0, 0], spoiling: [2, 6, 12, 0, 0] },
        }
    }
}

impl<P: Points> Lattice<P> {
    /// The points worth claiming, the best first.
    pub(super) fn ranking(&self, position: &Position<P>, role: Role) -> ArrayVec<u8, MOST_POINTS> {
        let choices = self.choices(position);
        let mut ranking: ArrayVec<_, _> = choices.iter().map(|point| point as u8).collect();
        if ranking.len() > 1 {
            let Weights { building, spoiling } = role.weights();
            let mut scores = [0; MOST_POINTS];
            for &square in &self.squares {
                let weight = match corners(square, position) {
                    [0, 0] => building[0] + spoiling[0],
                    [own, 0] => building[own],
                    [0, opposing] => spoiling[opposing],
                    _ => continue,
                };
                (square & choices).iter().for_each(|point| scores[point] += weight);
            }
            ranking.sort_unstable_by_key(|&point| (-scores[usize::from(point)], point));
        }
        ranking
    }

    /// How well the player who has just moved stands. It orders children as `ranking` does.
    pub(super) fn standing(&self, position: &Position<P>, role: Role) -> i32 {
        let Weights { building, spoiling } = role.weights();
        let mut built = [0; 5];
        (1..5).for_each(|count| built[count] = built[count - 1] + building[count - 1]);
        let worth = |&square: &P| {
            let [opposing, own] = corners(square, position);
            i32::from(opposing == 0) * built[own] - i32::from(own == 0) * spoiling[opposing]
        };
        self.squares.iter().map(worth).sum()
    }
}

/// How many corners the player to move has, and how many the other.
#[inline]
fn corners<P: Points>(square: P, position: &Position<P>) -> [usize; 2] {
    [position.mover, position.other].map(|player| (square & player.points).count() as usize)
}
