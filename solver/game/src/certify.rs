//! The link between a game and the checker's rules for it.

use perebor_check::{Goal, Rules, Statement, Verdict};

use crate::Game;

/// A position of the checker's rules for a game.
pub type Proved<G> = <<G as Certify>::Rules as Rules>::Position;

/// A game whose results can be certified.
///
/// Only [`import`](Certify::import) is required. Nothing here is trusted: a mistake makes the
/// writing of a certificate fail, or makes the file larger.
pub trait Certify: Game {
    /// The checker's rules for the game.
    type Rules: Rules;

    /// The solver's position with the value of one of the checker's.
    fn import(&self, rules: &Self::Rules, position: &Proved<Self>) -> Self::Position;

    /// Appends a witness for [`Rules::same`] that brings the position to a normal form, so that
    /// its twins are proved once. `false`, with nothing appended, keeps the position as it is.
    fn write_symmetry(
        &self,
        _rules: &Self::Rules,
        _position: &Proved<Self>,
        _out: &mut Vec<u8>,
    ) -> bool {
        false
    }

    /// The same for a strategy that is to be read, in which no two diagrams should be twins.
    /// Needed only where [`write_symmetry`](Self::write_symmetry) passes over some positions.
    fn write_normal_form(
        &self,
        rules: &Self::Rules,
        position: &Proved<Self>,
        out: &mut Vec<u8>,
    ) -> bool {
        self.write_symmetry(rules, position, out)
    }

    /// Appends, as [`Rules::play`] reads it, the move that leads to `child`: a child that the
    /// solver made of the imported position. With `false` every move of the rules is tried.
    fn write_move_to(
        &self,
        _rules: &Self::Rules,
        _position: &Proved<Self>,
        _child: &Self::Position,
        _out: &mut Vec<u8>,
    ) -> bool {
        false
    }

    /// Appends, as [`Rules::play`] reads it, the move of this index that leads to `child`.
    /// Needed only where the rules have a `play` of their own.
    fn write_move(
        &self,
        _rules: &Self::Rules,
        _position: &Proved<Self>,
        index: u64,
        _child: &Proved<Self>,
        out: &mut Vec<u8>,
    ) {
        perebor_check::bytes::write_number(out, index);
    }

    /// Appends a step for [`Rules::lemma`] that proves a true statement, if one is found.
    fn write_lemma(
        &self,
        _rules: &Self::Rules,
        _statement: &Statement<Proved<Self>>,
        _memory: &mut Self::Memory,
        _out: &mut Vec<u8>,
    ) -> bool {
        false
    }

    /// The same for a win, once the solver has found that the move to `child` reaches the goal.
    fn write_lemma_after(
        &self,
        _rules: &Self::Rules,
        _statement: &Statement<Proved<Self>>,
        _child: &Self::Position,
        _memory: &mut Self::Memory,
        _out: &mut Vec<u8>,
    ) -> bool {
        false
    }

    /// Appends a whole step for a true statement that a few moves settle, and gives how deep it
    /// nests. It spares the prover's search and look-ups. Only a check of the file tests it.
    fn write_short_proof(
        &self,
        _statement: &Statement<Proved<Self>>,
        _memory: &mut Self::Memory,
        _out: &mut Vec<u8>,
    ) -> Option<usize> {
        None
    }

    /// Whether a statement is likely to be met again, and so is brought to its normal form and
    /// remembered. Otherwise it is proved in place, unless that proof is long.
    ///
    /// By default only losses are. Citing wins too can save time, and makes the file larger.
    /// Where a loss is not worth citing, the prover does not look for answers that it could cite.
    fn worth_citing(&self, statement: &Statement<Proved<Self>>) -> bool {
        statement.verdict == Verdict::Lost
    }

    /// Whether the game's own search wins this at once, by a move whose proof is short. The prover
    /// then does not look through all the moves for one that it could cite.
    fn has_quick_win(&self, _position: &Self::Position, _goal: Goal) -> bool {
        false
    }

    /// Whether to look for a move that ends the game before asking the solver for an answer.
    fn may_finish(&self, _position: &Proved<Self>, _goal: Goal) -> bool {
        true
    }
}
