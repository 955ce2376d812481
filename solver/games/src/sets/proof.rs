//! The link to the checker, whose positions have the same planes.

use perebor_check::bytes::write_number;
use perebor_check::games::sets as checker;
use perebor_check::{Goal, Statement, Verdict};
use perebor_game::Certify;

use super::cells::Cells;
use super::game::SetGame;
use super::order::History;
use super::position::Position;
use super::rules::{Ending, Turn};
use super::symmetry::inverse;

impl<const W: usize> Certify for SetGame<W> {
    type Rules = checker::SetGame<W>;

    fn import(&self, _rules: &Self::Rules, position: &checker::Position<W>) -> Position<W> {
        self.masks.reduce(unreduced(position))
    }

    /// The witness always has the checker drop what is dead.
    fn write_symmetry(
        &self,
        rules: &Self::Rules,
        position: &checker::Position<W>,
        out: &mut Vec<u8>,
    ) -> bool {
        let reduced = rules.reduced(position);
        let labels = unreduced(&reduced).labels(self.rules.cell_count());
        let sources = self.rules.group().usually_canonical(&labels);
        let moves_a_label =
            labels.iter().zip(&sources).any(|(&own, &cell)| own != labels[usize::from(cell)]);
        if moves_a_label {
            rules.write_permutation(&inverse(&sources), out);
        } else if reduced != *position {
            rules.write_permutation(&Vec::from_iter(0..labels.len() as u16), out);
        }
        moves_a_label || reduced != *position
    }

    fn write_move(
        &self,
        rules: &Self::Rules,
        position: &checker::Position<W>,
        index: u64,
        _child: &checker::Position<W>,
        out: &mut Vec<u8>,
    ) {
        write_number(out, rules.legal_moves(position).nth(index as usize).unwrap_or(0) as u64);
    }

    fn write_lemma(
        &self,
        rules: &Self::Rules,
        Statement { position, goal, verdict }: &Statement<checker::Position<W>>,
        _memory: &mut History,
        out: &mut Vec<u8>,
    ) -> bool {
        let is_plain_loss = (*goal, *verdict) == (Goal(0), Verdict::Lost);
        let images = is_plain_loss.then(|| self.pairing(&unreduced(position))).flatten();
        images.map(|images| rules.write_permutation(&images, out)).is_some()
    }

    /// Many moves lead to each won position, and finding its answer takes a look at every child.
    fn worth_citing(&self, _statement: &Statement<checker::Position<W>>) -> bool {
        true
    }
}

fn unreduced<const W: usize>(position: &checker::Position<W>) -> Position<W> {
    let cells = |cells: checker::Cells<W>| Cells(cells.words());
    match position.ended {
        Some(Verdict::Won) => Position::ended(Ending::Won),
        Some(Verdict::Lost) => Position::ended(Ending::Lost),
        None => Position {
            free: cells(position.free),
            spared: cells(position.spare),
            owned: position.owned.map(cells),
            heads: position.previous.map(cells),
            turn: Turn(position.turn as u32),
            ..Position::EMPTY
        },
    }
}
