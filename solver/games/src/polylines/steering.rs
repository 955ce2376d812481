//! The order of the search: recent winners, then moves whose result is plain, then the rest.

use std::mem;
use std::ops::ControlFlow;

use arrayvec::ArrayVec;
use perebor_game::{Gain, Guide, Halt, Reply};

use super::endgame::{last_move, until_found};
use super::field::{Field, Horizon};
use super::game::PolylinesGame;
use super::paths::{each_path, find_path, route};
use super::points::Points;

const KILLERS: usize = 64;
/// How many of the killers that need a search get one before all moves are listed.
const SEARCHED_KILLERS: usize = 4;
/// Moves are sorted in batches of at most this many, so that any number of them fits in memory.
const BATCH: usize = 4096;
/// How many game-ending replies one position remembers.
const FINISHES: usize = 32;
/// For so many of them the pieces that are left get counted.
const MEASURED_FINISHES: usize = 3;

/// A move that waits for its search.
#[derive(Clone, Copy)]
struct Candidate<P> {
    effort: u32,
    path: P,
    child: Field<P>,
}

/// What one thread keeps for the paths of one length.
struct Level<P> {
    /// The latest winning moves, the newest first.
    killers: Vec<P>,
    batch: Vec<Candidate<P>>,
}

impl<P> Default for Level<P> {
    fn default() -> Self {
        Self { killers: Vec::new(), batch: Vec::new() }
    }
}

impl<P: Points> Level<P> {
    #[inline]
    fn promote(&mut self, winner: P) {
        self.killers.retain(|&killer| killer != winner);
        self.killers.truncate(KILLERS - 1);
        self.killers.insert(0, winner);
    }
}

pub(super) struct MoveStatistics<P> {
    levels: Vec<Level<P>>,
    /// A position that was just found lost in normal play, and that the engine is about to ask for.
    just_lost: Option<Field<P>>,
}

impl<P> Default for MoveStatistics<P> {
    fn default() -> Self {
        Self { levels: Vec::new(), just_lost: None }
    }
}

impl<P: Points> MoveStatistics<P> {
    pub(super) fn won(&mut self, path: P) {
        self.level(path.len()).promote(path);
    }

    /// The most that they hold on a lattice of so many points.
    pub(super) fn most_bytes(points: usize) -> usize {
        (2 * points).isqrt() * BATCH * size_of::<Candidate<P>>()
    }

    /// The side of the lattice, and then each killer from old to new, with a word for each row.
    pub(super) fn write(&self, words: &mut Vec<u64>) {
        words.push(P::SIDE as u64);
        for killer in self.levels.iter().flat_map(|level| level.killers.iter().rev()) {
            words.extend((0..P::SIDE).map(|row| u64::from(killer.row(row))));
        }
    }

    /// A killer is played wherever its points are free, so each must be a path.
    pub(super) fn read(words: &[u64]) -> Option<Self> {
        let (mut statistics, killers) = (Self::default(), words.strip_prefix(&[P::SIDE as u64])?);
        for rows in killers.chunks_exact(P::SIDE) {
            let path = P::from_rows(|row| rows[row] as u16 & ((1 << P::SIDE) - 1));
            route(path)?;
            statistics.won(path);
        }
        Some(statistics)
    }

    fn level(&mut self, length: u32) -> &mut Level<P> {
        if self.levels.len() <= length as usize {
            self.levels.resize_with(length as usize + 1, Level::default);
        }
        &mut self.levels[length as usize]
    }
}

/// Whether some move reaches the goal, or `None` if there is proved to be no move.
/// `is_plain` says that the goal is to win in normal play, where the endgame is known.
pub(super) fn steer<P: Points>(
    field: &Field<P>,
    is_plain: bool,
    guide: &mut impl Guide<PolylinesGame<P>>,
) -> Result<Option<bool>, Halt> {
    let mut turn = NodeSearch { field, is_plain, guide, finishes: ArrayVec::new() };
    if is_plain && field.horizon <= Horizon::TwoMoves {
        if turn.guide.memory().just_lost == Some(*field) {
            return Ok(Some(false));
        }
        let found = last_move(field, &mut || turn.guide.count(1))?;
        return found.map_or(Ok(false), |path| turn.claim(&field.after(path))).map(Some);
    }
    if field.horizon <= Horizon::OneMove {
        let found = find_path(field.free, field.length, &mut || turn.guide.count(1))?;
        return found.map(|path| turn.search(&field.after(path))).transpose();
    }

    let mut batch = mem::take(&mut turn.guide.memory().level(field.length).batch);
    let (mut has_move, mut winner) = (false, turn.try_killers(&mut batch));
    if winner == Ok(None) {
        winner = turn.try_all(&mut batch, &mut has_move);
    }
    let level = turn.guide.memory().level(field.length);
    level.batch = batch;
    if let Ok(Some(path)) = winner {
        level.promote(path);
    }
    Ok(if winner?.is_some() { Some(true) } else { has_move.then_some(false) })
}

/// A reply that ended the game after some move.
struct Finish<P> {
    reply: P,
    /// What it would leave for the next path, had that move taken nothing.
    left: P,
}

/// The search of one position.
struct NodeSearch<'a, P, E> {
    field: &'a Field<P>,
    is_plain: bool,
    guide: &'a mut E,
    finishes: ArrayVec<Finish<P>, FINISHES>,
}

impl<P: Points, E: Guide<PolylinesGame<P>>> NodeSearch<'_, P, E> {
    /// The killers stay in the memory meanwhile, where a checkpoint finds them.
    fn try_killers(&mut self, batch: &mut Vec<Candidate<P>>) -> Result<Option<P>, Halt> {
        batch.clear();
        let killers = self.guide.memory().level(self.field.length).killers.iter().copied();
        let legal: ArrayVec<P, KILLERS> =
            killers.filter(|&path| (path - self.field.free).is_empty()).collect();
        for &path in &legal {
            if self.offer(path, batch)? {
                return Ok(Some(path));
            }
        }
        self.search_batch(batch, SEARCHED_KILLERS)
    }

    fn try_all(
        &mut self,
        batch: &mut Vec<Candidate<P>>,
        has_move: &mut bool,
    ) -> Result<Option<P>, Halt> {
        let found = each_path(self.field.free, self.field.length, &mut |path| {
            let Some(path) = path else { return until_found(self.guide.count(1).map(|()| None)) };
            *has_move = true;
            until_found(match self.offer(path, batch) {
                Ok(false) if batch.len() == BATCH => self.search_batch(batch, BATCH),
                wins => wins.map(|wins| wins.then_some(path)),
            })
        });
        match found {
            ControlFlow::Break(found) => found.map(Some),
            ControlFlow::Continue(()) => self.search_batch(batch, BATCH),
        }
    }

    /// Whether a move wins at once. If only a search can tell, the move joins the batch.
    #[inline]
    fn offer(&mut self, path: P, batch: &mut Vec<Candidate<P>>) -> Result<bool, Halt> {
        if self.is_finished_off(path) {
            return Ok(false);
        }
        let child = self.field.after(path);
        if !self.is_plain || child.horizon == Horizon::Further {
            batch.push(Candidate { effort: child.effort(), path, child });
            return Ok(false);
        }
        self.guide.count(1)?;
        let Some(reply) = last_move(&child, &mut || self.guide.count(1))? else {
            return self.claim(&child);
        };
        if !self.finishes.is_full() {
            let left = Field::new(self.field.free - reply, child.length + 1).free;
            self.finishes.push(Finish { reply, left });
        }
        Ok(false)
    }

    /// Whether a reply that is known already ends the game after this move too.
    #[inline]
    fn is_finished_off(&self, path: P) -> bool {
        let length = self.field.length + 2;
        let legal = self.finishes.iter().filter(|finish| !finish.reply.meets(path));
        let mut left = legal.map(|finish| finish.left - path);
        left.clone().any(|left| left.len() < length)
            || left
                .by_ref()
                .take(MEASURED_FINISHES)
                .any(|left| Field::new(left, length).free.is_empty())
    }

    /// Searches the easiest moves of the batch, and empties it.
    fn search_batch(
        &mut self,
        batch: &mut Vec<Candidate<P>>,
        most: usize,
    ) -> Result<Option<P>, Halt> {
        batch.sort_unstable_by_key(|candidate| (candidate.effort, candidate.child.free));
        batch.dedup_by_key(|candidate| candidate.child.free);
        for candidate in batch.drain(..).take(most) {
            if self.search(&candidate.child)? {
                return Ok(Some(candidate.path));
            }
        }
        Ok(None)
    }

    fn search(&mut self, child: &Field<P>) -> Result<bool, Halt> {
        Ok(self.guide.try_child(child, Gain::NONE)? == Reply::Wins)
    }

    /// Plays a move that is known to win through the engine, which may want to name it.
    fn claim(&mut self, child: &Field<P>) -> Result<bool, Halt> {
        self.guide.memory().just_lost = Some(*child);
        self.search(child).map(|_| true)
    }
}
