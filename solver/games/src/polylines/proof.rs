//! The link to the checker's rules.

use perebor_check::bytes::write_number;
use perebor_check::games::board::{Cell, Direction};
use perebor_check::games::polylines as rules;
use perebor_check::{Goal, Statement, Verdict};
use perebor_game::Certify;

use super::field::{Field, Horizon};
use super::game::PolylinesGame;
use super::order::MoveStatistics;
use super::paths::route;
use super::points::Points;
use super::replies;

/// On a field this small a proof names each reply, so that `explain` can print it.
const EXPLAINED_POINTS: usize = 30;

fn points_of<P: Points>(position: &rules::Position) -> P {
    P::from_rows(|row| position.free.row(row))
}

fn field_of<P: Points>(position: &rules::Position) -> Field<P> {
    Field::new(points_of(position), u32::from(position.segments) + 1)
}

/// Appends a move, if the points are those of a path.
fn write_path<P: Points>(points: P, out: &mut Vec<u8>) -> bool {
    let Some(route) = route(points) else { return false };
    let cells: Vec<_> = route.into_iter().map(|(row, column)| Cell::new(row, column)).collect();
    let step = |pair: &[Cell]| Direction::ALL.into_iter().find(|&way| pair[0].step(way) == pair[1]);
    out.push(cells[0].byte());
    Direction::write_all(&cells.windows(2).filter_map(step).collect::<Vec<_>>(), out);
    true
}

impl<P: Points> Certify for PolylinesGame<P> {
    type Rules = rules::Polylines;

    fn import(&self, _: &Self::Rules, position: &rules::Position) -> Field<P> {
        field_of(position)
    }

    /// Even the identity is of use, as it drops the small pieces.
    fn write_symmetry(
        &self,
        _: &Self::Rules,
        position: &rules::Position,
        out: &mut Vec<u8>,
    ) -> bool {
        let field = field_of(position);
        if Self::is_roomy(&field) {
            out.push(field.least_symmetry());
            return true;
        }
        let has_dropped = field.free != points_of(position);
        out.extend(has_dropped.then_some(0));
        has_dropped
    }

    fn write_normal_form(
        &self,
        _: &Self::Rules,
        position: &rules::Position,
        out: &mut Vec<u8>,
    ) -> bool {
        out.push(field_of::<P>(position).least_symmetry());
        true
    }

    fn write_move_to(
        &self,
        _: &Self::Rules,
        position: &rules::Position,
        child: &Field<P>,
        out: &mut Vec<u8>,
    ) -> bool {
        field_of(position).path_to(child).is_some_and(|path| write_path(path, out))
    }

    fn write_move(
        &self,
        _: &Self::Rules,
        position: &rules::Position,
        _index: u64,
        child: &rules::Position,
        out: &mut Vec<u8>,
    ) {
        write_path(points_of::<P>(position) - points_of(child), out);
    }

    /// Where four more paths cannot fit, a loss means that a reply to each move ends the game.
    fn write_lemma(
        &self,
        _: &Self::Rules,
        statement: &Statement<rules::Position>,
        _: &mut MoveStatistics<P>,
        _: &mut Vec<u8>,
    ) -> bool {
        let field = field_of::<P>(&statement.position);
        self.is_plain(statement.goal)
            && statement.verdict == Verdict::Lost
            && (field.horizon < Horizon::Further || field.free.len() < 4 * field.length + 6)
    }

    fn write_lemma_after(
        &self,
        _: &Self::Rules,
        statement: &Statement<rules::Position>,
        child: &Field<P>,
        memory: &mut MoveStatistics<P>,
        out: &mut Vec<u8>,
    ) -> bool {
        if self.is_plain(statement.goal)
            && self.area > EXPLAINED_POINTS
            && !Self::is_roomy(child)
            && let Some(path) = field_of(&statement.position).path_to(child)
            && let Some(replies) = replies::list(child, memory)
            && write_path(path, out)
        {
            write_number(out, replies.len() as u64);
            return replies.into_iter().all(|reply| write_path(reply, out));
        }
        false
    }

    /// Near the end of a plain game the killers find an answer far sooner than a look through all
    /// moves finds one that can be cited.
    fn worth_citing(&self, statement: &Statement<rules::Position>) -> bool {
        let field = field_of(&statement.position);
        if self.is_plain(statement.goal) {
            statement.verdict == Verdict::Lost && Self::is_roomy(&field)
        } else {
            Self::is_roomy(&field) || field.horizon == Horizon::Further
        }
    }

    fn may_finish(&self, position: &rules::Position, _: Goal) -> bool {
        field_of::<P>(position).horizon < Horizon::Further
    }
}
