//! Hip in certificates.

use perebor_check::bytes::Reader;
use perebor_check::games::hip::{self as checked, Witness};
use perebor_check::games::quad::Points;
use perebor_check::games::symmetry::Symmetry;
use perebor_check::{Rules, Statement, Verdict};
use perebor_game::Certify;

use super::game::{AnyLattice, HipGame, Position, on_lattice};
use crate::quad::proof::{write_claim, write_least_symmetry};

/// The checker plays out no position with more usable points. At 11 a file is several times
/// smaller, and takes about four times as long to write and to check.
const MOST_SEARCHED_POINTS: u32 = 8;

impl Certify for HipGame {
    type Rules = checked::Hip;

    fn import(&self, _rules: &checked::Hip, points: &Points) -> Position {
        self.position_of(points.mover(), points.other())
    }

    fn write_symmetry(&self, _rules: &checked::Hip, points: &Points, out: &mut Vec<u8>) -> bool {
        on_lattice!(self, |lattice| write_least_symmetry(lattice, points, out))
    }

    fn write_move_to(
        &self,
        _rules: &checked::Hip,
        points: &Points,
        child: &Position,
        out: &mut Vec<u8>,
    ) -> bool {
        write_claim(points, child.other.points, out);
        true
    }

    /// The checker's searches have budgets, so a witness is tried on its rules first.
    fn write_lemma(
        &self,
        rules: &checked::Hip,
        statement: &Statement<Points>,
        _memory: &mut (),
        out: &mut Vec<u8>,
    ) -> bool {
        let (position, start) = (&self.import(rules, &statement.position), out.len());
        let mut is_accepted = |witness: Witness| {
            out.truncate(start);
            witness.write(out);
            rules.lemma(statement, &mut Reader::new(&out[start..])).is_ok()
        };
        let mirror = |symmetry: u8| Witness::Mirror(Symmetry::ALL[usize::from(symmetry)]);
        let is_paired = statement.verdict == Verdict::Lost
            && on_lattice!(self, |lattice, position| {
                let mut pairings = position.pairings(lattice);
                pairings.any(|pairing| is_accepted(mirror(pairing.symmetry)))
            });
        let is_small = position.usable().count_ones() <= MOST_SEARCHED_POINTS;
        let is_proved = is_paired || (is_small && is_accepted(Witness::Search));
        if !is_proved {
            out.truncate(start);
        }
        is_proved
    }
}
