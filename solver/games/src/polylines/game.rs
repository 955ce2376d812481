//! Growing polylines as the engines search it.

use std::marker::PhantomData;
use std::ops::ControlFlow;

use perebor_game::{Gain, Game, Goal, Guide, Halt, Known, Scoring, Steering, Value};

use super::board::PolylinesBoard;
use super::field::{Field, Horizon};
use super::order::{MoveStatistics, Weights};
use super::paths::each_path;
use super::points::Points;
use super::steering;

/// More than the points of any path that fits.
const TOP_TIER: u32 = 226;
/// Positions up to this many moves from the start are stored even if they are small.
const ALWAYS_STORED_MOVES: u32 = 2;

// The work in a position goes by its room: its free points for each point of the next path.
/// From this room on a position is stored.
const STORED_ROOM: u32 = 4;
/// From this room on a key is that of the least image. Released stores depend on the number.
const SYMMETRIC_ROOM: u32 = 9;
/// From this room on, few moves have a reply that leaves a loss by pieces.
const AMPLE_ROOM: u32 = 9;

/// For each length of the path, the most free points that keep the moves under about 100,000.
const LISTABLE_POINTS: [u32; 10] = [225, 225, 225, 225, 225, 225, 225, 225, 100, 48];
/// So few points have no more paths than that of any length.
const FEW_POINTS: u32 = 28;

/// The game on the lattices that `P` can hold.
pub(super) struct PolylinesGame<P> {
    misere: bool,
    pub(super) weights: Weights,
    first_length: u32,
    pub(super) area: usize,
    points: PhantomData<P>,
}

impl<P: Points> PolylinesGame<P> {
    pub(super) fn new(PolylinesBoard(grid): &PolylinesBoard, weights: Weights) -> Self {
        Self {
            misere: grid.misere,
            weights,
            first_length: grid.next as u32 + 1,
            area: grid.size.area(),
            points: PhantomData,
        }
    }

    /// Whether a goal is that of winning normal play.
    pub(super) fn is_plain(&self, goal: Goal) -> bool {
        !self.misere && goal == Goal(0)
    }

    pub(super) fn is_roomy(field: &Field<P>) -> bool {
        field.has_room(AMPLE_ROOM)
    }

    pub(super) fn is_listable(field: &Field<P>) -> bool {
        field.free.len() <= *LISTABLE_POINTS.get(field.length as usize).unwrap_or(&FEW_POINTS)
    }
}

impl<P: Points> Game for PolylinesGame<P> {
    type Board = PolylinesBoard;
    type Position = Field<P>;
    type Memory = MoveStatistics<P>;

    fn scoring(&self) -> Scoring {
        if self.misere { Scoring::WinLoss } else { Scoring::Grundy }
    }

    fn key_space(&self) -> String {
        format!("polylines/v1{}", if self.misere { "/misere" } else { "" })
    }

    fn position(&self, PolylinesBoard(grid): &PolylinesBoard) -> Field<P> {
        Field::new(P::of(grid.free_places()), grid.next as u32 + 1)
    }

    fn children(
        &self,
        field: &Field<P>,
        visit: &mut impl FnMut(Field<P>, Gain) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        // Where one move is all that fits, every move is as good as the first.
        let listed = each_path(field.free, field.length, &mut |path| {
            let Some(path) = path else { return ControlFlow::Continue(()) };
            match visit(field.after(path), Gain::NONE) {
                ControlFlow::Continue(()) if field.horizon > Horizon::OneMove => {
                    ControlFlow::Continue(())
                }
                last => ControlFlow::Break(last),
            }
        });
        listed.break_value().unwrap_or(ControlFlow::Continue(()))
    }

    fn write_key(&self, field: &Field<P>, key: &mut Vec<u64>) {
        if field.has_room(SYMMETRIC_ROOM) {
            self.write_canonical_key(field, key);
        } else {
            field.write_key(key);
        }
    }

    fn read_key(&self, key: &[u64]) -> Field<P> {
        Field::read_key(key)
    }

    fn tier(&self, field: &Field<P>) -> u32 {
        if field.horizon == Horizon::Over { 0 } else { TOP_TIER - field.length }
    }

    fn end_value(&self, _field: &Field<P>) -> Value {
        Value::stuck(self.misere)
    }

    fn write_canonical_key(&self, field: &Field<P>, key: &mut Vec<u64>) {
        field.write_canonical_key(key);
    }

    fn key_words(&self) -> usize {
        (self.area + 16).div_ceil(64)
    }

    /// A Grundy value is at most the number of moves that are left.
    #[inline]
    fn bounds(&self, field: &Field<P>) -> Known {
        match field.horizon {
            Horizon::Over => Known::exactly(Value::stuck(self.misere)),
            Horizon::OneMove => Known::between(0, 1),
            Horizon::TwoMoves => Known::between(0, 2),
            Horizon::Further => Known::NOTHING,
        }
    }

    fn effort(&self, field: &Field<P>, _goal: Goal) -> i64 {
        self.weights.effort(field).into()
    }

    /// Proof-number search keeps all the children of a stored position in memory, so one with
    /// too many is never stored. It is left to `steer`, which takes them a batch at a time.
    #[inline]
    fn worth_storing(&self, field: &Field<P>) -> bool {
        let has_work = field.horizon == Horizon::Further && field.has_room(STORED_ROOM);
        (has_work || field.length <= self.first_length + ALWAYS_STORED_MOVES)
            && Self::is_listable(field)
    }

    fn steer(
        &self,
        field: &Field<P>,
        goal: Goal,
        guide: &mut impl Guide<Self>,
    ) -> Result<Steering, Halt> {
        let won = steering::steer(self, field, goal, guide)?;
        Ok(if won.unwrap_or(self.misere) { Steering::Won } else { Steering::Lost })
    }

    fn write_placed_key(&self, field: &Field<P>, key: &mut Vec<u64>) {
        field.write_placed_key(key);
    }

    fn write_memory(&self, statistics: &MoveStatistics<P>, words: &mut Vec<u64>) {
        statistics.write(words);
    }

    fn read_memory(&self, words: &[u64]) -> Option<MoveStatistics<P>> {
        MoveStatistics::read(words)
    }

    fn memory_bytes(&self) -> usize {
        MoveStatistics::<P>::most_bytes(self.area)
    }

    fn learn(&self, field: &Field<P>, child: &Field<P>, statistics: &mut MoveStatistics<P>) {
        if let Some(path) = field.path_to(child) {
            statistics.won(path);
        }
    }
}
