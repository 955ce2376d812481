//! Snake in certificates.

use arrayvec::ArrayVec;
use perebor_check::games::board::Direction;
use perebor_check::games::snake as checked;
use perebor_check::games::symmetry::Symmetry;
use perebor_check::{Statement, Verdict};
use perebor_game::Certify;

use super::game::SnakeGame;
use super::pairing;
use super::position::Position;
use super::safe_path::{self, LONGEST_PATH, ranked_moves};
use crate::common::cells::{Cell, Cells};
use crate::common::frame::Turn;

/// The cells that a head can reach, as they lie.
fn in_reach(position: &checked::Position) -> Position {
    let free = Cells::from_rows(std::array::from_fn(|row| position.free.row(row)));
    let (mover, other) = (Cell(position.mover.byte()), Cell(position.other.byte()));
    Position { free: (Cells::only(mover) | Cells::only(other)).reached(free), mover, other }
}

fn reduce(position: &checked::Position) -> (Position, Turn) {
    let Position { free, mover, other } = in_reach(position);
    Position::orient(free, mover, other)
}

impl Certify for SnakeGame {
    type Rules = checked::Snake;

    fn import(&self, _rules: &checked::Snake, position: &checked::Position) -> Position {
        reduce(position).0
    }

    fn write_symmetry(
        &self,
        _rules: &checked::Snake,
        position: &checked::Position,
        out: &mut Vec<u8>,
    ) -> bool {
        out.push(reduce(position).1.0);
        true
    }

    /// The search for a safe path depends on the canonical form alone, so it succeeds here
    /// exactly where it cut the solver's search off.
    fn write_lemma(
        &self,
        _rules: &checked::Snake,
        statement: &Statement<checked::Position>,
        _memory: &mut (),
        out: &mut Vec<u8>,
    ) -> bool {
        if self.misere {
            return false;
        }
        if statement.verdict == Verdict::Lost {
            let Some(turn) = pairing::find(&in_reach(&statement.position)) else { return false };
            checked::write_pairing(Symmetry::ALL[usize::from(turn.0)], out);
            return true;
        }
        let (position, turn) = reduce(&statement.position);
        let Some(path) = safe_path::find(&position, &ranked_moves(&position)) else {
            return false;
        };
        let starts = [position.mover].into_iter().chain(path.iter().copied());
        let direction = |(from, &to)| match turn.original_step(from, to) {
            (-1, _) => Direction::Up,
            (1, _) => Direction::Down,
            (_, -1) => Direction::Left,
            _ => Direction::Right,
        };
        let steps: ArrayVec<_, LONGEST_PATH> = starts.zip(&path).map(direction).collect();
        checked::write_safe_path(&steps, out);
        true
    }
}
