//! The lemma that a player who answers each move with its image makes the last move.

use super::board::{Board, NoMove};
use super::symmetry::Players;
use super::{Cells, Position};
use crate::{Fault, RuleFile, spend};

impl<const W: usize> Board<W> {
    /// Whether the permutation shows that the player to move loses, under normal play.
    pub fn require_pairing(
        &self,
        file: &RuleFile,
        position: &Position<W>,
        images: &[u16],
    ) -> Result<(), Fault> {
        if self.no_move != NoMove::Loses || !self.own_to_win.is_empty() {
            return Err(Fault::NotAllowed("a pairing does not go with draws or winning sets"));
        }
        if position.ended.is_some() || position.turn <= self.seen.last_turn {
            return Err(Fault::NotAllowed("the game has ended, or a move's turn is yet to come"));
        }
        if (0..).zip(images).any(|(cell, &image)| images[usize::from(image)] != cell) {
            return Err(Fault::FalseWitness("the permutation is not its own inverse"));
        }
        self.require_symmetry(file, images, Players::Exchanged)?;
        let exchanged = |[mover, other]: [Cells<W>; 2]| [other, mover];
        let (owned, previous) = (exchanged(position.owned), exchanged(position.previous));
        if position.permuted(images) != (Position { owned, previous, ..*position }) {
            return Err(Fault::FalseWitness("the permutation does not keep the position"));
        }
        for step in self.open_moves(position)? {
            let removed = (step.take | step.block) & position.free;
            spend(removed.len())?;
            Self::look_at(3 * self.keep_free.len())?;
            let image = removed.permuted(images);
            if step.take.meets(image) {
                return Err(Fault::FalseWitness("a move meets its image"));
            }
            if self.binding_sets(position.spare).any(|set| set.meets(removed) && set.meets(image)) {
                return Err(Fault::FalseWitness("a move and its image meet one binding set"));
            }
        }
        Ok(())
    }
}
