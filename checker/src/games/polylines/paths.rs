//! A depth-first search through the simple paths in a set of points, with a limit on its work.

use std::ops::ControlFlow;

use crate::Fault;
use crate::games::board::{Board, Cell, Direction, SIDE};

/// The work that one question about one position may still take. Nested searches share it.
pub(super) struct Budget(std::cell::Cell<usize>);

impl Budget {
    pub fn new() -> Self {
        Self((1 << 24).into())
    }

    /// For all the small searches that are made for the paths of one listing.
    pub fn for_each_path() -> Self {
        Self((1 << 30).into())
    }

    #[inline]
    pub fn spend(&self, work: usize) -> Result<(), Fault> {
        self.0.set(self.0.get().checked_sub(work).ok_or(Fault::TooHard)?);
        crate::spend(work)
    }
}

/// A simple path.
#[derive(Debug, Clone)]
pub struct Path {
    start: Cell,
    end: Cell,
    points: Board,
    segments: usize,
    steps: [Direction; SIDE * SIDE],
}

impl Path {
    #[inline]
    pub fn start(&self) -> Cell {
        self.start
    }

    #[inline]
    pub fn end(&self) -> Cell {
        self.end
    }

    #[inline]
    pub fn points(&self) -> Board {
        self.points
    }

    #[inline]
    pub fn steps(&self) -> &[Direction] {
        &self.steps[..self.segments]
    }

    /// Appends the path as a move.
    pub fn write(&self, out: &mut Vec<u8>) {
        out.push(self.start.byte());
        Direction::write_all(self.steps(), out);
    }

    #[inline]
    pub(super) fn point_count(&self) -> usize {
        self.segments + 1
    }

    /// Whether no earlier path, in the order of [`search`], takes the same points.
    pub(super) fn is_first_through_its_points(&self, budget: &Budget) -> Result<bool, Fault> {
        let mut is_first = true;
        let _ = search(self.points, budget, &mut |other| {
            if other.segments < self.segments {
                return Ok(Advice::Extend);
            }
            is_first = other.start == self.start && other.steps() == self.steps();
            Ok(Advice::Stop)
        })?;
        Ok(is_first)
    }

    /// Searches this path and its extensions. Leaves it as it was, unless the search ends.
    fn explore(
        &mut self,
        free: &Board,
        budget: &Budget,
        advise: &mut impl FnMut(&Self) -> Result<Advice, Fault>,
    ) -> Result<ControlFlow<()>, Fault> {
        budget.spend(1)?;
        match advise(self)? {
            Advice::Stop => return Ok(ControlFlow::Break(())),
            Advice::Retreat => return Ok(ControlFlow::Continue(())),
            Advice::Extend => {}
        }
        let (end, points, segments) = (self.end, self.points, self.segments);
        for direction in Direction::ALL {
            let next = end.step(direction);
            if free.contains(next) && !points.contains(next) {
                self.steps[segments] = direction;
                (self.end, self.points, self.segments) =
                    (next, points | Board::only(next), segments + 1);
                if self.explore(free, budget, advise)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            }
        }
        (self.end, self.points, self.segments) = (end, points, segments);
        Ok(ControlFlow::Continue(()))
    }
}

/// What the search does after it has shown a path.
pub(super) enum Advice {
    Extend,
    /// Skips the extensions of this path.
    Retreat,
    Stop,
}

/// Shows the paths in `free`, single points included, ordered by start and then by steps.
pub(super) fn search(
    free: Board,
    budget: &Budget,
    advise: &mut impl FnMut(&Path) -> Result<Advice, Fault>,
) -> Result<ControlFlow<()>, Fault> {
    for start in free.cells() {
        let steps = [Direction::Up; SIDE * SIDE];
        let mut path = Path { start, end: start, points: Board::only(start), segments: 0, steps };
        if path.explore(&free, budget, advise)?.is_break() {
            return Ok(ControlFlow::Break(()));
        }
    }
    Ok(ControlFlow::Continue(()))
}

/// The points of some path of exactly `points` points, if there is one.
pub(super) fn find_path(
    free: Board,
    points: usize,
    budget: &Budget,
) -> Result<Option<Board>, Fault> {
    let mut found = None;
    let _ = search(large_pieces(free, points), budget, &mut |path| {
        if path.point_count() < points {
            return Ok(Advice::Extend);
        }
        found = Some(path.points);
        Ok(Advice::Stop)
    })?;
    Ok(found)
}

/// The union of the connected pieces that have at least `points` points.
pub(super) fn large_pieces(free: Board, points: usize) -> Board {
    each_large_piece(free, points).fold(Board::EMPTY, |all, piece| all | piece)
}

/// Those pieces, in the order of their first points. `points` must not be 0.
#[inline]
pub(super) fn each_large_piece(mut free: Board, points: usize) -> impl Iterator<Item = Board> {
    std::iter::from_fn(move || {
        while free.len() >= points {
            let piece = free.first_piece();
            free = free - piece;
            if piece.len() >= points {
                return Some(piece);
            }
        }
        None
    })
}
