//! Growing squares as the engines search it.

use std::marker::PhantomData;
use std::mem;
use std::ops::ControlFlow;

use perebor_game::{Gain, Game, Goal, Guide, Halt, Known, Reply, Scoring, Steering, Value};

use super::board::SquaresBoard;
use super::cells::Cells;
use super::note::Note;
use super::order::{History, Weights};
use super::places::Places;
use super::row::Row;
use super::zones::{self, ZoneGuide, ZoneMemory};

/// More than the side of any square that fits.
const TOP_TIER: i32 = 41;
/// Positions up to this many moves from the start are always stored.
const ALWAYS_STORED_MOVES: i32 = 2;

// The work in a position goes by its room: its corners for each cell of the next square.
/// From this room on a position is stored.
const STORED_ROOM: i32 = 2;
/// Below this room a proof first looks for a move that leaves exactly one more.
pub(super) const SHORT_PROOF_ROOM: i32 = 4;
/// From this room on it pays in normal play to look through all moves for one that a proof can cite.
const CITED_ROOM: i32 = 10;
/// From this room on it pays to find a position's symmetric twins.
const SYMMETRIC_ROOM: i32 = 24;
/// From this room on, or this many corners, a position is too much work for one search by zones.
const SHARED_ROOM: i32 = 100;
const SHARED_CORNERS: u32 = 700;
/// A stop saves a search by zones, but a checkpoint cannot. So one that runs for some seconds is given up.
const MOST_ZONE_NODES: u64 = 1 << 24;

/// The game on boards of at most `N` rows and columns.
pub(super) struct SquaresGame<R, const N: usize> {
    misere: bool,
    pub(super) weights: Weights,
    first_side: i32,
    key_words: usize,
    row: PhantomData<R>,
}

impl<R: Row, const N: usize> SquaresGame<R, N> {
    pub(super) fn new(SquaresBoard(grid): &SquaresBoard, weights: Weights) -> Self {
        Self {
            misere: grid.misere,
            weights,
            first_side: grid.next as i32,
            key_words: grid.size.area() / 80 + 1,
            row: PhantomData,
        }
    }

    /// Whether the search by zones takes a question whole. Above that the engine searches each
    /// child, so that threads share the work and checkpoints keep it.
    pub(super) fn suits_zones(&self, places: &Places<R, N>, goal: Goal) -> bool {
        let is_shared =
            Self::has_room(places, SHARED_ROOM) || places.corners.len() >= SHARED_CORNERS;
        !self.misere && goal == Goal(0) && !is_shared
    }

    pub(super) fn is_worth_turning(places: &Places<R, N>) -> bool {
        Self::has_room(places, SYMMETRIC_ROOM)
    }

    pub(super) fn is_worth_citing(&self, places: &Places<R, N>) -> bool {
        places.side <= self.first_side + ALWAYS_STORED_MOVES
            || Self::has_room(places, if self.misere { STORED_ROOM } else { CITED_ROOM })
    }

    #[inline]
    pub(super) fn has_room(places: &Places<R, N>, room: i32) -> bool {
        places.corners.len() >= (room * places.side * places.side) as u32
    }

    /// `nodes` have gone into the search already, if the memory holds a stopped one.
    fn try_zones(
        &self,
        places: &Places<R, N>,
        nodes: u64,
        guide: &mut impl Guide<Self>,
    ) -> Result<Steering, Halt> {
        let mut zone_guide = Guided::<R, _> { guide, nodes, row: PhantomData };
        let decision = zones::solve(places, &self.weights, &mut zone_guide);
        let (nodes, levels) = (zone_guide.nodes, mem::take(&mut guide.memory().stopped));
        let winning_move = match decision {
            Err(Halt::OutOfBudget) => return self.try_each(places, Cells::EMPTY, guide),
            Err(Halt::Stopped) => {
                guide.leave_note(Note::Zones { nodes, levels }.write(places));
                return Err(Halt::Stopped);
            }
            decision => decision?.winning_move,
        };
        let Some(corner) = winning_move else { return Ok(Steering::Lost) };
        // At the root the move has to be named, so the engine must learn which one it is.
        if places.side == self.first_side {
            let child = places.larger().avoiding(corner, places.side);
            Self::try_child(places, &child, &Cells::EMPTY, guide)?;
        }
        Ok(Steering::Won)
    }

    /// If the run stops, notes the refuted moves, so that they are not learnt from twice.
    #[inline]
    fn try_child(
        places: &Places<R, N>,
        child: &Places<R, N>,
        refuted: &Cells<R, N>,
        guide: &mut impl Guide<Self>,
    ) -> Result<Reply, Halt> {
        let reply = guide.try_child(child, Gain::NONE);
        if reply == Err(Halt::Stopped) {
            guide.leave_note(Note::Refuted(*refuted).write(places));
        }
        reply
    }

    /// Hands the children that are not refuted to the engine, the most promising first.
    fn try_each(
        &self,
        places: &Places<R, N>,
        mut refuted: Cells<R, N>,
        guide: &mut impl Guide<Self>,
    ) -> Result<Steering, Halt> {
        let (side, second) = (places.side, places.larger());
        let mut open = Places { corners: places.corners - refuted, side };
        let frame_at = |move_side| (side == move_side).then(|| places.corners.frame()).flatten();
        let openings = frame_at(1).into_iter().flat_map(|board| self.weights.openings(board));
        let replies = frame_at(2).into_iter().flat_map(|frame| self.weights.replies(frame));
        let mut favourites = openings.chain(guide.memory().history.killer(side)).chain(replies);
        let mut ranking = None;
        while let Some(corner) =
            favourites.find(|&cell| open.corners.contains(cell)).or_else(|| {
                let rank = || guide.memory().history.rank(&self.weights, &open.corners, &second);
                ranking.get_or_insert_with(rank).best(&open.corners)
            })
        {
            let child = second.avoiding(corner, side);
            let reply = Self::try_child(places, &child, &refuted, guide)?;
            if reply == Reply::Wins {
                guide.memory().history.won(&self.weights, side, corner);
                return Ok(Steering::Won);
            }
            let alike = open.leading_to(&second, &child);
            if reply == Reply::Fails {
                guide.memory().history.failed(&self.weights, side, corner);
                refuted = refuted | alike;
            }
            open.corners = open.corners - alike;
        }
        Ok(Steering::Lost)
    }
}

impl<R: Row, const N: usize> Game for SquaresGame<R, N> {
    type Board = SquaresBoard;
    type Position = Places<R, N>;
    type Memory = ZoneMemory<N>;

    fn scoring(&self) -> Scoring {
        if self.misere { Scoring::WinLoss } else { Scoring::Grundy }
    }

    fn key_space(&self) -> String {
        format!("squares/v1{}", if self.misere { "/misere" } else { "" })
    }

    fn position(&self, SquaresBoard(grid): &SquaresBoard) -> Places<R, N> {
        let mut cells = Places { corners: Cells::EMPTY, side: 1 };
        grid.free_places().for_each(|(row, column)| cells.corners.insert(row, column));
        (1..grid.next).fold(cells, |places, _| places.larger())
    }

    fn children(
        &self,
        places: &Places<R, N>,
        visit: &mut impl FnMut(Places<R, N>, Gain) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let second = places.larger();
        let mut open = *places;
        while let Some(corner) = open.corners.first() {
            let child = second.avoiding(corner, places.side);
            open.corners = open.corners - open.leading_to(&second, &child);
            visit(child, Gain::NONE)?;
        }
        ControlFlow::Continue(())
    }

    fn write_key(&self, places: &Places<R, N>, key: &mut Vec<u64>) {
        if Self::is_worth_turning(places) {
            self.write_canonical_key(places, key);
        } else {
            places.write_key(key);
        }
    }

    fn read_key(&self, key: &[u64]) -> Places<R, N> {
        Places::read_key(key)
    }

    fn tier(&self, places: &Places<R, N>) -> u32 {
        if places.corners.is_empty() { 0 } else { (TOP_TIER - places.side) as u32 }
    }

    fn end_value(&self, _places: &Places<R, N>) -> Value {
        Value::stuck(self.misere)
    }

    fn write_canonical_key(&self, places: &Places<R, N>, key: &mut Vec<u64>) {
        places.least_image().1.write_key(key);
    }

    fn key_words(&self) -> usize {
        self.key_words
    }

    #[inline]
    fn bounds(&self, places: &Places<R, N>) -> Known {
        places.bounds(self.misere)
    }

    fn effort(&self, places: &Places<R, N>, _goal: Goal) -> i64 {
        places.corners.len().into()
    }

    #[inline]
    fn worth_storing(&self, places: &Places<R, N>) -> bool {
        places.side <= self.first_side + ALWAYS_STORED_MOVES || Self::has_room(places, STORED_ROOM)
    }

    fn steer(
        &self,
        places: &Places<R, N>,
        goal: Goal,
        guide: &mut impl Guide<Self>,
    ) -> Result<Steering, Halt> {
        if places.corners.is_empty() {
            return Ok(Steering::Declined);
        }
        match guide.take_note().and_then(|words| Note::read(&words, places)) {
            Some(Note::Refuted(refuted)) => self.try_each(places, refuted, guide),
            Some(Note::Zones { nodes, levels }) => {
                guide.memory().stopped = levels;
                self.try_zones(places, nodes, guide)
            }
            None if self.suits_zones(places, goal) => self.try_zones(places, 0, guide),
            None => self.try_each(places, Cells::EMPTY, guide),
        }
    }

    fn write_memory(&self, memory: &ZoneMemory<N>, words: &mut Vec<u64>) {
        memory.history.write(words);
    }

    fn read_memory(&self, words: &[u64]) -> Option<ZoneMemory<N>> {
        Some(ZoneMemory { history: History::read(words)?, ..ZoneMemory::default() })
    }

    fn memory_bytes(&self) -> usize {
        zones::STRATEGY_BYTES
    }

    fn write_placed_key(&self, places: &Places<R, N>, key: &mut Vec<u64>) {
        places.write_placed_key(key);
    }

    fn learn(&self, places: &Places<R, N>, child: &Places<R, N>, memory: &mut ZoneMemory<N>) {
        if let Some(corner) = places.leading_to(&places.larger(), child).first() {
            memory.history.won(&self.weights, places.side, corner);
        }
    }
}

/// The engine as the guide of a search by zones.
struct Guided<'a, R, E> {
    guide: &'a mut E,
    nodes: u64,
    row: PhantomData<R>,
}

impl<R: Row, const N: usize, E: Guide<SquaresGame<R, N>>> ZoneGuide<N> for Guided<'_, R, E> {
    #[inline]
    fn memory(&mut self) -> &mut ZoneMemory<N> {
        self.guide.memory()
    }

    #[inline]
    fn count(&mut self) -> Result<(), Halt> {
        self.nodes += 1;
        match self.guide.count(1) {
            // A search by zones cannot be taken up again, so the engine's budget waits for its end.
            Ok(()) | Err(Halt::OutOfBudget) if self.nodes <= MOST_ZONE_NODES => Ok(()),
            Ok(()) => Err(Halt::OutOfBudget),
            halt => halt,
        }
    }
}
