//! The link to the checker's rules.

use perebor_check::games::squares as rules;
use perebor_check::{Goal, Statement, Verdict};
use perebor_game::{Certify, Halt};

use super::cells::{Cells, Rectangle};
use super::game::{SHORT_PROOF_ROOM, SquaresGame};
use super::places::Places;
use super::pruning::prune;
use super::row::Row;
use super::short_proofs;
use super::zones::{self, Answer, ZoneGuide, ZoneMemory, branches};

const LAST_LINE: i32 = rules::SIDE as i32 - 1;
/// A lemma's search cannot be stopped, so it gives up after this many positions.
const MOST_LEMMA_NODES: u32 = 1 << 20;

/// The guide of a search for a lemma.
struct Budget<'a, const N: usize> {
    memory: &'a mut ZoneMemory<N>,
    nodes_left: u32,
}

impl<const N: usize> ZoneGuide<N> for Budget<'_, N> {
    #[inline]
    fn memory(&mut self) -> &mut ZoneMemory<N> {
        self.memory
    }

    #[inline]
    fn count(&mut self) -> Result<(), Halt> {
        self.nodes_left = self.nodes_left.checked_sub(1).ok_or(Halt::OutOfBudget)?;
        Ok(())
    }
}

fn write_strategy(strategy: &[Answer], out: &mut Vec<u8>) {
    for (answer, inner) in branches(strategy) {
        let kind = if inner.is_empty() { rules::Answer::Last } else { rules::Answer::Further };
        out.extend([kind as u8, answer.reply.row, answer.reply.column]);
        if !inner.is_empty() {
            let Rectangle { top, bottom, left, right } = answer.moves;
            out.extend([top, bottom, left, right].map(|edge| edge.clamp(0, LAST_LINE) as u8));
            write_strategy(inner, out);
        }
    }
    out.push(rules::Answer::NoMore as u8);
}

fn places_of<R: Row, const N: usize>(position: &rules::Position) -> Places<R, N> {
    let rows = position.corners();
    let corners = Cells::from_rows(|row| R::low_bits(rows.get(row).copied().unwrap_or(0)));
    Places { corners, side: position.side() as i32 }
}

impl<R: Row, const N: usize> Certify for SquaresGame<R, N> {
    type Rules = rules::Squares;

    fn import(&self, _: &Self::Rules, position: &rules::Position) -> Places<R, N> {
        places_of(position)
    }

    fn write_symmetry(
        &self,
        _: &Self::Rules,
        position: &rules::Position,
        out: &mut Vec<u8>,
    ) -> bool {
        let places = places_of(position);
        let is_roomy = Self::is_worth_turning(&places);
        if is_roomy {
            out.push(places.least_image().0 as u8);
        }
        is_roomy
    }

    fn write_normal_form(
        &self,
        _: &Self::Rules,
        position: &rules::Position,
        out: &mut Vec<u8>,
    ) -> bool {
        out.push(places_of::<R, N>(position).least_image().0 as u8);
        true
    }

    fn write_move_to(
        &self,
        _: &Self::Rules,
        position: &rules::Position,
        child: &Places<R, N>,
        out: &mut Vec<u8>,
    ) -> bool {
        let places = places_of(position);
        let found = places.leading_to(&places.larger(), child).first();
        found.inspect(|corner| out.extend([corner.row, corner.column])).is_some()
    }

    fn write_move(
        &self,
        _: &Self::Rules,
        position: &rules::Position,
        index: u64,
        _child: &rules::Position,
        out: &mut Vec<u8>,
    ) {
        if let Some((row, column)) = position.places().nth(index as usize) {
            out.extend([row as u8, column as u8]);
        }
    }

    fn write_short_proof(
        &self,
        statement: &Statement<rules::Position>,
        memory: &mut ZoneMemory<N>,
        out: &mut Vec<u8>,
    ) -> Option<usize> {
        if (statement.goal, statement.verdict) != (Goal(1), Verdict::Won) {
            return None;
        }
        let places = places_of::<R, N>(&statement.position);
        if Self::has_room(&places, SHORT_PROOF_ROOM) {
            return None;
        }
        short_proofs::write_not_one(&places, &mut memory.short_win, out)
    }

    fn worth_citing(&self, statement: &Statement<rules::Position>) -> bool {
        self.is_worth_citing(&places_of(&statement.position))
    }

    fn write_lemma(
        &self,
        _: &Self::Rules,
        statement: &Statement<rules::Position>,
        memory: &mut ZoneMemory<N>,
        out: &mut Vec<u8>,
    ) -> bool {
        let places = places_of(&statement.position);
        if !self.suits_zones(&places, statement.goal) {
            return false;
        }
        let found = zones::solve(
            &places,
            &self.weights,
            &mut Budget { memory, nodes_left: MOST_LEMMA_NODES },
        );
        let Some(decision) = found.ok().filter(|decision| decision.is_noted) else { return false };
        out.extend(decision.winning_move.iter().flat_map(|corner| [corner.row, corner.column]));
        let after = |corner| places.larger().avoiding(corner, places.side);
        let pruned = prune(&decision.winning_move.map_or(places, after), &memory.strategy);
        write_strategy(&pruned, out);
        true
    }
}
