//! The rules of growing polylines: move k takes a simple path of k + 1 free points.
//!
//! `docs/lemmas/polylines.md` gives the encodings and the proofs.

mod paths;
mod pieces;
mod replies;

use std::ops::ControlFlow;

use foldhash::HashSet;

pub use self::paths::Path;
use self::paths::{Advice, Budget, find_path, large_pieces, search};
use super::bits::BitReader;
use super::board::{Board, Cell, Direction, SIDE};
use super::ending::Ending;
use super::frame::all_cells;
use super::notation::{self, Grid};
use super::symmetry::Symmetry;
use crate::bytes::Reader;
use crate::{Fault, Goal, Rules, Scoring, Setup, Start, Statement, Verdict};

/// A path of this many segments fits on no field.
const TOO_LONG: u8 = (SIDE * SIDE) as u8;

/// How many sets of points `moves` keeps. A file must not decide how much memory a listing takes.
const REMEMBERED_SETS: usize = 7000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Polylines {
    ending: Ending,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    /// The number of segments in the path to be drawn now, from 1 to 225.
    pub segments: u8,
    /// The inner lattice points that no path has touched.
    pub free: Board,
}

impl Position {
    /// Visits what `moves` visits, each child with the path that leads to it. It is faster, but
    /// its memory grows with the number of moves.
    pub fn paths(
        &self,
        visit: &mut impl FnMut(&Path, Self) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, Fault> {
        self.paths_remembering(usize::MAX, visit)
    }

    /// Keeps at most `most_sets` sets of points, and tells a repeat of any other by a search.
    fn paths_remembering(
        &self,
        most_sets: usize,
        visit: &mut impl FnMut(&Path, Self) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, Fault> {
        let points = self.points();
        let (mut seen, for_repeats) = (HashSet::default(), Budget::for_each_path());
        search(large_pieces(self.free, points), &Budget::new(), &mut |path| {
            if path.point_count() < points {
                return Ok(Advice::Extend);
            }
            // A path that ends before its start was met earlier, from the other end.
            if path.end() < path.start() {
                return Ok(Advice::Retreat);
            }
            let is_new = if seen.len() < most_sets {
                seen.insert(path.points())
            } else {
                !seen.contains(&path.points()) && path.is_first_through_its_points(&for_repeats)?
            };
            let stop = is_new && visit(path, self.without(path.points())).is_break();
            Ok(if stop { Advice::Stop } else { Advice::Retreat })
        })
    }

    /// What `same` gives: only the pieces with enough points for a move, turned and moved to the
    /// top left.
    pub fn image(&self, symmetry: Symmetry) -> Self {
        let live = large_pieces(self.free, self.points());
        Self { free: live.frame().map_or(live, |frame| live.image(symmetry, frame)), ..*self }
    }

    /// How many points a move takes.
    #[inline]
    fn points(&self) -> usize {
        usize::from(self.segments) + 1
    }

    #[inline]
    fn without(&self, taken: Board) -> Self {
        Self { segments: self.segments + 1, free: self.free - taken }
    }

    /// Reads a move, which must be legal, and gives its points.
    fn read_path(&self, input: &mut Reader) -> Result<Board, Fault> {
        let mut end = Cell::read(input)?;
        let mut steps = BitReader::new(input);
        let mut taken = Board::EMPTY;
        for index in 0..self.points() {
            if index > 0 {
                end = end.step(Direction::read(&mut steps)?);
            }
            if !self.free.contains(end) || taken.contains(end) {
                return Err(Fault::IllegalMove);
            }
            taken = taken | Board::only(end);
        }
        steps.finish().map(|()| taken)
    }

    /// A path that, drawn now, leaves no room for the next one.
    fn last_move(&self, budget: &Budget) -> Result<Option<Board>, Fault> {
        let points = self.points();
        let (free, mut found) = (large_pieces(self.free, points), None);
        // The latest replies found to other paths. A last move has to meet every one.
        let mut replies = [free; 8];
        let _ = search(free, budget, &mut |path| {
            let (rest, to_go) = (free - path.points(), points - path.point_count());
            budget.spend(to_go)?;
            let ahead = (0..to_go).fold(Board::only(path.end()), |ahead, _| ahead.grown(rest));
            let in_reach = ahead | path.points();
            if replies.iter().any(|&reply| (reply & in_reach).is_empty()) {
                return Ok(Advice::Retreat);
            }
            if to_go > 0 {
                return Ok(Advice::Extend);
            }
            let Some(reply) = find_path(rest, points + 1, budget)? else {
                found = Some(path.points());
                return Ok(Advice::Stop);
            };
            replies.rotate_right(1);
            replies[0] = reply;
            Ok(Advice::Retreat)
        })?;
        Ok(found)
    }

    /// Whether every move has a reply that ends the game.
    fn is_lost_in_two(&self, budget: &Budget) -> Result<bool, Fault> {
        let points = self.points();
        let free = large_pieces(self.free, points);
        // The replies found so far, each with the pieces that it leaves for a third path.
        let mut known: Vec<(Board, Board)> = Vec::new();
        let unanswered = search(free, budget, &mut |path| {
            if path.point_count() < points {
                return Ok(Advice::Extend);
            }
            if path.end() < path.start() {
                return Ok(Advice::Retreat);
            }
            let taken = path.points();
            budget.spend(known.len())?;
            let legal = known.iter().rev().filter(|&&(reply, _)| (reply & taken).is_empty());
            let mut left = legal.map(|&(_, left)| left - taken);
            if left.clone().any(|left| left.len() < points + 2)
                || left.any(|left| large_pieces(left, points + 2).is_empty())
            {
                return Ok(Advice::Retreat);
            }
            let Some(reply) = self.without(taken).last_move(budget)? else {
                return Ok(Advice::Stop);
            };
            let left = large_pieces(free - reply, points + 2);
            let has_path = find_path(left, points + 2, budget)?.is_some();
            known.push((reply, if has_path { left } else { Board::EMPTY }));
            Ok(Advice::Retreat)
        })?;
        Ok(unanswered.is_continue())
    }
}

impl Rules for Polylines {
    type Position = Position;

    fn start(setup: &Setup) -> Result<(Self, Position), Fault> {
        notation::require_game(setup, "polylines")?;
        let (ending, segments) = Ending::and_next(setup, TOO_LONG)?;
        let free = match &setup.start {
            Start::Size(text) => {
                let (rows, columns) = notation::size(text, SIDE + 1, SIDE + 1)?;
                Board::of(all_cells(rows - 1, columns - 1))
            }
            Start::Position(text) => Board::of(Grid::parse(text, ".#", SIDE, SIDE)?.cells(b'.')),
        };
        Ok((Self { ending }, Position { segments, free }))
    }

    #[inline]
    fn scoring(&self) -> Scoring {
        self.ending.impartial_scoring()
    }

    fn write(&self, position: &Position, out: &mut Vec<u8>) {
        out.push(position.segments);
        position.free.write(out);
    }

    fn read(&self, input: &mut Reader) -> Result<Position, Fault> {
        match input.byte()? {
            segments @ 1..=TOO_LONG => Ok(Position { segments, free: Board::read(input)? }),
            _ => Err(Fault::Malformed("the length of the next path is out of range")),
        }
    }

    /// Breaks unasked if the budget runs out, so that a list cut short never passes as whole.
    fn moves(
        &self,
        position: &Position,
        visit: &mut impl FnMut(Position, i16) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        position
            .paths_remembering(REMEMBERED_SETS, &mut |_, child| visit(child, 0))
            .unwrap_or(ControlFlow::Break(()))
    }

    #[inline]
    fn end_value(&self, _position: &Position) -> i16 {
        self.ending.end_value()
    }

    fn play(&self, position: &Position, input: &mut Reader) -> Result<(Position, i16), Fault> {
        Ok((position.without(position.read_path(input)?), 0))
    }

    fn is_over(&self, position: &Position) -> Result<bool, Fault> {
        Ok(find_path(position.free, position.points(), &Budget::new())?.is_none())
    }

    fn has_finish(&self, position: &Position) -> Result<bool, Fault> {
        Ok(self.ending == Ending::Normal && position.last_move(&Budget::new())?.is_some())
    }

    fn same(&self, position: &Position, input: &mut Reader) -> Result<Position, Fault> {
        Ok(position.image(Symmetry::read(input)?))
    }

    fn lemma(
        &self,
        statement: &Statement<Position>,
        input: &mut Reader,
    ) -> Result<Vec<Statement<Position>>, Fault> {
        let Statement { position, goal, verdict } = *statement;
        if (self.ending, goal) != (Ending::Normal, Goal(0)) {
            return Err(Fault::NotAllowed("the lemmas prove only who wins normal play"));
        }
        if verdict == Verdict::Won {
            let left = replies::unanswered(&position.without(position.read_path(input)?), input)?;
            return Ok(left
                .into_iter()
                .map(|position| Statement { position, goal, verdict })
                .collect());
        }
        let holds = position.is_lost_in_two(&Budget::new())?;
        holds.then(Vec::new).ok_or(Fault::FalseWitness("a move has no reply that ends the game"))
    }
}
