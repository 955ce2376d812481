//! The order of the search: recent winners, then moves whose result is plain, then the rest.

use std::mem;
use std::ops::ControlFlow;

use arrayvec::ArrayVec;
use perebor_game::{Gain, Goal, Guide, Halt, Reply};

use super::endgame::{last_move, until_found};
use super::field::{Field, Horizon};
use super::game::PolylinesGame;
use super::order::{BATCH, Candidate, KILLERS, Weights};
use super::paths::{each_path, find_path};
use super::points::Points;

/// How many game-ending replies one position remembers.
const FINISHES: usize = 16;

/// Whether some move reaches the goal, or `None` if there is proved to be no move.
pub(super) fn steer<P: Points>(
    game: &PolylinesGame<P>,
    field: &Field<P>,
    goal: Goal,
    guide: &mut impl Guide<PolylinesGame<P>>,
) -> Result<Option<bool>, Halt> {
    let (is_plain, weights) = (game.is_plain(goal), &game.weights);
    let mut turn = NodeSearch { field, is_plain, weights, guide, finishes: ArrayVec::new() };
    if is_plain {
        let memory = turn.guide.memory();
        if memory.just_lost == Some(*field) || memory.pieces.is_lost(field) {
            return Ok(Some(false));
        }
        match turn.quick_win(field)? {
            Some(path) => return turn.claim(&field.after(path)).map(Some),
            None if field.horizon <= Horizon::TwoMoves => return Ok(Some(false)),
            None => {}
        }
        if PolylinesGame::is_roomy(field) && turn.repeat_known_win()? {
            return Ok(Some(true));
        }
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
    let memory = turn.guide.memory();
    memory.level(field.length).batch = batch;
    let Some(path) = winner? else { return Ok(has_move.then_some(false)) };
    if is_plain && memory.pieces.is_lost(&field.after(path)) {
        memory.won_instantly(path);
    } else {
        memory.won(path);
    }
    Ok(Some(true))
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
    /// Whether the goal is to win normal play, where the endgame is known.
    is_plain: bool,
    weights: &'a Weights,
    guide: &'a mut E,
    finishes: ArrayVec<Finish<P>, FINISHES>,
}

impl<P: Points, E: Guide<PolylinesGame<P>>> NodeSearch<'_, P, E> {
    /// A move that wins normal play with no search of its result. Where at most two moves are
    /// left, no other wins.
    #[inline]
    fn quick_win(&mut self, field: &Field<P>) -> Result<Option<P>, Halt> {
        let known = self.guide.memory().instant_win(field);
        if known.is_some() || field.horizon == Horizon::Further {
            return Ok(known);
        }
        let found = last_move(field, &mut || self.guide.count(1))?;
        Ok(found.inspect(|&path| self.guide.memory().won_instantly(path)))
    }

    /// A position that is known to be won is searched only to name the move. The killers have
    /// changed since, and would lead to another one, whose result has yet to be searched.
    fn repeat_known_win(&mut self) -> Result<bool, Halt> {
        let field = self.field;
        if !PolylinesGame::is_listable(field) || self.guide.peek(field, Goal(0)) != Some(true) {
            return Ok(false);
        }
        let found = each_path(field.free, field.length, &mut |path| {
            let child = path.map(|path| field.after(path));
            let lost = child.filter(|child| self.guide.peek(child, Goal(0)) == Some(false));
            lost.map_or(ControlFlow::Continue(()), ControlFlow::Break)
        });
        found.break_value().map_or(Ok(false), |child| self.search(&child))
    }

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
        self.search_batch(batch, self.weights.searched_killers())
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
        if self.is_plain && self.guide.memory().pieces.is_lost(&child) {
            return self.claim(&child);
        }
        if !self.is_plain || child.horizon == Horizon::Further {
            batch.push(Candidate { effort: self.weights.effort(&child), path, child });
            return Ok(false);
        }
        self.guide.count(1)?;
        let Some(reply) = self.quick_win(&child)? else { return self.claim(&child) };
        if !self.finishes.is_full() && self.finishes.iter().all(|known| known.reply != reply) {
            let left = Field::new(self.field.free - reply, child.length + 1);
            self.finishes.push(Finish { reply, left: self.guide.memory().pieces.holding(&left) });
        }
        Ok(false)
    }

    /// Whether a reply that is known already ends the game after this move too.
    #[inline]
    fn is_finished_off(&self, path: P) -> bool {
        let length = self.field.length + 2;
        self.finishes
            .iter()
            .any(|known| !known.reply.meets(path) && (known.left - path).len() < length)
    }

    /// Searches the easiest moves of the batch, and empties it.
    fn search_batch(
        &mut self,
        batch: &mut Vec<Candidate<P>>,
        most: usize,
    ) -> Result<Option<P>, Halt> {
        batch.sort_unstable_by_key(|candidate| (candidate.effort, candidate.child.free));
        batch.dedup_by_key(|candidate| candidate.child.free);
        for Candidate { path, child, .. } in batch.drain(..).take(most) {
            // Most moves fail to an instant killer, which is not worth a key.
            if self.is_plain
                && (self.is_finished_off(path) || self.guide.memory().instant_win(&child).is_some())
            {
                self.guide.count(1)?;
            } else if self.search(&child)? {
                return Ok(Some(path));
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
