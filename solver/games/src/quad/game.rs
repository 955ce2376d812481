//! Quad as the engines search it.
//!
//! A win is worth one more than the number of points left free at its end. So a positive goal
//! makes the player to move the attacker, with a deadline, and any other makes them the defender.

use std::ops::ControlFlow;

use perebor_game::key::{KeyReader, KeyWriter};
use perebor_game::{Gain, Game, Goal, Guide, Halt, Known, Reply, Scoring, Steering, Value};

use super::board::{Owner, QuadBoard};
use super::lattice::Lattice;
use super::order::Role;
use super::points::Points;
use super::threats::Position;

pub(super) struct QuadGame<P> {
    pub(super) lattice: Lattice<P>,
    upright: bool,
}

impl<P: Points> QuadGame<P> {
    pub(super) fn new(board: &QuadBoard) -> Self {
        Self { lattice: Lattice::new(board.size, board.upright), upright: board.upright }
    }

    /// The value of a win after so many plies, or a draw's if the grid is full before then.
    #[inline]
    fn win_after(&self, position: &Position<P>, plies: i16) -> i16 {
        (1 + self.lattice.free(position).count() - plies).max(0)
    }

    /// How many moves the player to move has for a win that reaches the goal.
    #[inline]
    pub(super) fn moves_left(&self, position: &Position<P>, goal: Goal) -> i16 {
        (self.win_after(position, 0) - goal.0.max(1) + 1) / 2
    }
}

impl<P: Points> Game for QuadGame<P> {
    type Board = QuadBoard;
    type Position = Position<P>;
    type Memory = ();

    #[inline]
    fn scoring(&self) -> Scoring {
        Scoring::Race
    }

    fn key_space(&self) -> String {
        let squares = if self.upright { "upright" } else { "tilted" };
        format!("quad/v1/{}/{squares}", self.lattice.size)
    }

    fn position(&self, board: &QuadBoard) -> Position<P> {
        let points = |owner| P::of(board.points_of(owner));
        self.lattice.position(points(Owner::Mover), points(Owner::Other))
    }

    fn children(
        &self,
        position: &Position<P>,
        visit: &mut impl FnMut(Position<P>, Gain) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.lattice
            .choices(position)
            .iter()
            .try_for_each(|point| visit(self.lattice.claim(position, point), Gain::NONE))
    }

    /// The mover's points and then the other's, in their least image.
    #[inline]
    fn write_key(&self, position: &Position<P>, key: &mut Vec<u64>) {
        let (mover, other, _) =
            self.lattice.least_image(position.mover.points, position.other.points);
        let mut writer = KeyWriter::new(key);
        for points in [mover, other] {
            points.write(self.lattice.size.area(), &mut writer);
        }
        writer.finish();
    }

    fn read_key(&self, key: &[u64]) -> Position<P> {
        let mut reader = KeyReader::new(key);
        let mut points = || P::read(self.lattice.size.area(), &mut reader);
        self.lattice.position(points(), points())
    }

    #[inline]
    fn tier(&self, position: &Position<P>) -> u32 {
        self.lattice.free(position).count() as u32
    }

    #[inline]
    fn end_value(&self, position: &Position<P>) -> Value {
        Value(if position.is_over { -self.win_after(position, 0) } else { 0 })
    }

    fn key_words(&self) -> usize {
        (2 * self.lattice.size.area()).div_ceil(64)
    }

    #[inline]
    fn bounds(&self, position: &Position<P>) -> Known {
        let Position { mover, other, is_over } = position;
        if *is_over {
            return Known::exactly(self.end_value(position));
        }
        if !mover.threats.is_empty() {
            return Known::exactly(Value(self.win_after(position, 1)));
        }
        if other.threats.has_several() {
            return Known::exactly(Value(-self.win_after(position, 2)));
        }
        let to_win = self.lattice.fewest_moves(mover.points, other.points, true);
        let to_lose = self.lattice.fewest_moves(other.points, mover.points, false);
        Known::between(
            to_lose.map_or(0, |moves| -self.win_after(position, 2 * moves)),
            to_win.map_or(0, |moves| self.win_after(position, 2 * moves - 1)),
        )
    }

    #[inline]
    fn effort(&self, position: &Position<P>, goal: Goal) -> i64 {
        let last_mover = Role::of(Gain::NONE.goal_after(goal, Scoring::Race));
        (-self.lattice.standing(position, last_mover)).into()
    }

    fn steer(
        &self,
        position: &Position<P>,
        goal: Goal,
        guide: &mut impl Guide<Self>,
    ) -> Result<Steering, Halt> {
        let lattice = &self.lattice;
        // A position that the bounds settle has no need of an order.
        if lattice.choices(position).is_empty() || !position.mover.threats.is_empty() {
            return Ok(Steering::Declined);
        }
        let role = Role::of(goal);
        let moves_left = self.moves_left(position, goal);
        let forcing = lattice.forcing_win(position, moves_left);
        if role == Role::Attacker && moves_left <= 2 && forcing.is_none() {
            return Ok(Steering::Lost);
        }
        let mut wins = |point| {
            let reply = guide.try_child(&lattice.claim(position, point), Gain::NONE)?;
            Ok(reply == Reply::Wins)
        };
        if let Some(point) = forcing
            && wins(point)?
        {
            return Ok(Steering::Won);
        }
        for point in lattice.ranking(position, role) {
            if wins(point.into())? {
                return Ok(Steering::Won);
            }
        }
        Ok(Steering::Lost)
    }

    fn plies_to_win(&self, position: &Position<P>, value: Value) -> Option<u16> {
        let plies = self.win_after(position, 0) - value.0.abs();
        u16::try_from(plies).ok().filter(|_| value.0 != 0)
    }
}
