//! Slither in certificates.

use perebor_check::bytes::Reader;
use perebor_check::games::{board, slither as checked};
use perebor_check::{Goal, Rules, Statement, Verdict};
use perebor_game::Certify;

use super::game::SlitherGame;
use super::position::Position;
use crate::common::cells::{Cell, Cells};

/// The checker plays out no position with more dots. At 14 a file is a quarter smaller, and takes
/// over half as long again to write and to check.
const MOST_SEARCHED_DOTS: i32 = 12;

fn reduce(position: &checked::Position) -> Position {
    let cells = |set: board::Board| Cells::from_rows(std::array::from_fn(|row| set.row(row)));
    Position::reduce(cells(position.free), cells(position.ends))
}

impl Certify for SlitherGame {
    type Rules = checked::Slither;

    fn import(&self, _rules: &checked::Slither, position: &checked::Position) -> Position {
        reduce(position)
    }

    fn write_symmetry(
        &self,
        _rules: &checked::Slither,
        position: &checked::Position,
        out: &mut Vec<u8>,
    ) -> bool {
        out.push(reduce(position).least_image().2.0);
        true
    }

    fn write_lemma(
        &self,
        rules: &checked::Slither,
        statement: &Statement<checked::Position>,
        _memory: &mut (),
        out: &mut Vec<u8>,
    ) -> bool {
        if statement.goal != Goal(0) {
            return false;
        }
        let position = reduce(&statement.position);
        if self.misere {
            let start = out.len();
            checked::write_search(out);
            let is_played_out = position.free.count() <= MOST_SEARCHED_DOTS
                && rules.lemma(statement, &mut Reader::new(&out[start..])).is_ok();
            if !is_played_out {
                out.truncate(start);
            }
            return is_played_out;
        }
        let Some(matching) = position.answers().filter(|_| statement.verdict == Verdict::Lost)
        else {
            return false;
        };
        let dot = |vertex| board::Cell::new(Cell(vertex).row(), Cell(vertex).column());
        let pairs: Vec<_> = matching.pairs().map(|(one, other)| (dot(one), dot(other))).collect();
        checked::write_matching(&statement.position, &pairs, out);
        true
    }

    fn may_finish(&self, _: &checked::Position, _: Goal) -> bool {
        !self.misere
    }
}
