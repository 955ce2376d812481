//! Finite quad in certificates.

use perebor_check::bytes::write_number;
use perebor_check::games::quad as checked;
use perebor_game::{Certify, Goal};

use super::game::QuadGame;
use super::lattice::Lattice;
use super::order::Role;
use super::points::Points;
use super::threats::Position;

impl<P: Points> Certify for QuadGame<P> {
    type Rules = checked::Quad;

    fn import(&self, _rules: &checked::Quad, points: &checked::Points) -> Position<P> {
        self.lattice.position(P::from_mask(points.mover()), P::from_mask(points.other()))
    }

    fn write_symmetry(
        &self,
        _rules: &checked::Quad,
        points: &checked::Points,
        out: &mut Vec<u8>,
    ) -> bool {
        write_least_symmetry(&self.lattice, points, out)
    }

    fn write_move_to(
        &self,
        _rules: &checked::Quad,
        points: &checked::Points,
        child: &Position<P>,
        out: &mut Vec<u8>,
    ) -> bool {
        write_claim(points, child.other.points.into(), out);
        true
    }

    /// A block is the only move that can win, and a line of threats leaves no choice of answers.
    fn has_quick_win(&self, position: &Position<P>, goal: Goal) -> bool {
        let has_forcing_win = || {
            let moves = self.moves_left(position, goal);
            Role::of(goal) == Role::Attacker && self.lattice.forcing_win(position, moves).is_some()
        };
        position.mover.threats.is_empty()
            && (!position.other.threats.is_empty() || has_forcing_win())
    }
}

/// Appends the symmetry that gives the least image, unless that is the position itself.
pub(crate) fn write_least_symmetry<P: Points>(
    lattice: &Lattice<P>,
    points: &checked::Points,
    out: &mut Vec<u8>,
) -> bool {
    let [mover, other] = [points.mover(), points.other()].map(P::from_mask);
    let (_, _, symmetry) = lattice.least_image(mover, other);
    out.extend((symmetry != 0).then_some(symmetry));
    symmetry != 0
}

/// Appends the move after which the mover has these points.
pub(crate) fn write_claim(points: &checked::Points, owned_after: u128, out: &mut Vec<u8>) {
    let claimed = owned_after & !points.mover();
    let free_before = !(points.mover() | points.other()) & (claimed - 1);
    write_number(out, free_before.count_ones().into());
}
