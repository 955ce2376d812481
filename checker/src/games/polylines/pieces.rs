//! Positions whose pieces show, each taken alone, that the player to move loses normal play.

use foldhash::HashMap;

use super::Position;
use super::paths::{Budget, each_large_piece, find_path};
use crate::Fault;
use crate::games::board::Board;

/// How many searches are remembered. A file must not decide how much memory they take.
const REMEMBERED_SEARCHES: usize = 3500;
const REMEMBERED_FINISHES: usize = 32;

/// Judges positions whose next path has one number of points. What it keeps only saves searches.
pub(super) struct Pieces<'a> {
    points: usize,
    budget: &'a Budget,
    holding: HashMap<(Board, usize), bool>,
    /// Paths of `points + 1` points, the latest to have been of use first.
    finishes: Vec<Board>,
}

/// So many disjoint paths take no more points than this, since each has at most two dead ends.
#[inline]
fn room(set: Board, paths: usize) -> usize {
    set.len() - set.dead_ends().len().saturating_sub(2 * paths)
}

/// Whether counting leaves it open that a set holds a path, whose points alternate in colour.
#[inline]
fn may_hold(set: Board, points: usize) -> bool {
    let [even, odd] = set.colour_counts();
    even.min(odd) >= points / 2 && room(set, 1) >= points
}

impl<'a> Pieces<'a> {
    pub fn new(points: usize, budget: &'a Budget) -> Self {
        Self { points, budget, holding: HashMap::default(), finishes: Vec::new() }
    }

    /// Whether the position with these free points is lost by its pieces.
    pub fn is_lost(&mut self, free: Board) -> Result<bool, Fault> {
        let points = self.points;
        let (mut largest, mut others) = (Board::EMPTY, Board::EMPTY);
        self.budget.spend(4)?;
        for mut piece in each_large_piece(free, points) {
            if room(piece, 3) > 3 * points + 2 {
                return Ok(false);
            }
            if piece.len() > largest.len() {
                (largest, piece) = (piece, largest);
            }
            if self.holds(piece, points)? {
                others = others | piece;
            }
        }
        if others.is_empty() {
            return Ok(largest.len() <= 2 * points && !self.holds(largest, points)?);
        }
        let are_both_small = room(largest, 2).max(room(others, 2)) <= 2 * points + 1;
        Ok(self.holds(others, points + 1)?
            && (are_both_small || !self.holds(others, points + 2)?)
            && self.has_finish(largest)?)
    }

    /// Whether a set holds a path of so many points.
    #[inline]
    fn holds(&mut self, set: Board, points: usize) -> Result<bool, Fault> {
        if set.len() < points || !may_hold(set, points) {
            return Ok(false);
        }
        if let Some(&holds) = self.holding.get(&(set, points)) {
            return Ok(holds);
        }
        if self.holding.len() == REMEMBERED_SEARCHES {
            self.holding.clear();
        }
        let holds = find_path(set, points, self.budget)?.is_some();
        self.holding.insert((set, points), holds);
        Ok(holds)
    }

    /// Whether some path of `points + 1` points leaves a piece none of `points + 2`.
    fn has_finish(&mut self, piece: Board) -> Result<bool, Fault> {
        let points = self.points;
        if room(piece, 2) <= 2 * points + 2 {
            return self.holds(piece, points + 1);
        }
        self.budget.spend(self.finishes.len())?;
        for may_search in [false, true] {
            for index in 0..self.finishes.len() {
                let finish = self.finishes[index];
                if (finish - piece).is_empty() && self.is_over(piece - finish, may_search)? {
                    self.finishes[..=index].rotate_right(1);
                    return Ok(true);
                }
            }
        }
        let found = Position { segments: points as u8, free: piece }.last_move(self.budget)?;
        if let Some(finish) = found {
            self.finishes.truncate(REMEMBERED_FINISHES - 1);
            self.finishes.insert(0, finish);
        }
        Ok(found.is_some())
    }

    /// Whether a set is shown to hold no path of `points + 2` points.
    #[inline]
    fn is_over(&mut self, set: Board, may_search: bool) -> Result<bool, Fault> {
        let points = self.points + 2;
        for piece in each_large_piece(set, points) {
            if may_hold(piece, points) && (!may_search || self.holds(piece, points)?) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
