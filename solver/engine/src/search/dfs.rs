//! Ordered depth-first search.
//!
//! In a team, a thread puts off any move but the first that another thread is on, and comes back
//! to it last (Weill's ABDADA).

use std::ops::ControlFlow;

use perebor_check::{Goal, Scoring};
use perebor_game::{Gain, Game, Guide, Halt, Known, Reply, Steering, Value, key};

use super::Searcher;
use super::expansion::{Frame, Node};
use super::trail::REPORTED_LEVELS;
use crate::table::{Author, Work};

/// Progress does not count more moves than this.
pub(crate) const MOST_COUNTED_MOVES: usize = 100_000;

impl<G: Game> Searcher<'_, G> {
    pub(super) fn depth_first(
        &mut self,
        node: Node<G>,
        goal: Goal,
        known: &mut Known,
    ) -> Result<bool, Halt> {
        let answer = self.visit(node, goal, known, Work::NONE, |searcher, known| {
            searcher.try_moves(node, goal, known).map(Some)
        })?;
        Ok(answer == Some(true))
    }

    #[inline]
    fn try_moves(&mut self, node: Node<G>, goal: Goal, known: &mut Known) -> Result<bool, Halt> {
        if self.game.values_every_child() && self.scoring() == Scoring::Grundy {
            *known = Known::exactly(self.value_from_children(node.position)?);
            return Ok(!known.allows(Value(goal.0)));
        }
        if let Some(won) = self.try_far_heap_moves(node, goal, known)? {
            return Ok(won);
        }
        let game = self.game;
        let mut guide = DfsGuide::new(self, node, goal, None);
        match game.steer(node.position, goal, &mut guide)? {
            Steering::Won => Ok(true),
            Steering::Lost => Ok(guide.try_postponed()? || self.try_heap_moves(node, goal, known)?),
            Steering::Declined => self.with_frame(|searcher, frame| {
                match searcher.expand(frame, node, goal, known)? {
                    Some(won) => Ok(won),
                    None => Ok(searcher.resume_children(frame, node, goal)?
                        || searcher.try_heap_moves(node, goal, known)?),
                }
            }),
        }
    }

    /// Tries the children in the order that they had before a stop. What has been found since the
    /// first visit might put another before the one that is half done.
    #[inline]
    fn resume_children(
        &mut self,
        frame: &mut Frame<G>,
        node: Node<G>,
        goal: Goal,
    ) -> Result<bool, Halt> {
        if let Some(names) = self.take_note(node, goal, Author::DepthFirst) {
            frame.order_by(&names);
        }
        let mut next = 0;
        self.try_children(frame, &mut next).inspect_err(|_| {
            let names = || frame.sums[next..].iter().map(|sum| sum.name.into()).collect();
            self.leave_note(node, goal, Author::DepthFirst, names);
        })
    }

    /// Goes through the open children with the index `next`.
    #[inline]
    pub(super) fn try_children(
        &mut self,
        frame: &mut Frame<G>,
        next: &mut usize,
    ) -> Result<bool, Halt> {
        let open = frame.sums.len();
        while let Some(mut sum) = frame.sums.get(*next).copied() {
            self.report(*next - (frame.sums.len() - open), open);
            self.solve_easy_parts(frame, &mut sum)?;
            if (1..open).contains(next) && self.visitors(frame.node(sum.hardest()), sum.goal) > 0 {
                frame.sums.push(sum);
            } else if !self.sum_wins(frame, &mut sum)? {
                return Ok(true);
            }
            *next += 1;
        }
        Ok(false)
    }

    /// The Grundy value by its definition: the least that no child has.
    fn value_from_children(&mut self, position: &G::Position) -> Result<Value, Halt> {
        let (game, mut values, mut halt) = (self.game, Vec::new(), Ok(()));
        let _ = game.children(position, &mut |child, _| {
            self.report(values.len(), 0);
            halt = self.value(&child).map(|value| values.push(value.0));
            if halt.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        halt?;
        values.sort_unstable();
        Ok(Value(values.iter().fold(0, |least, &value| least + i16::from(value == least))))
    }

    /// A move in the heap wins exactly when the position's own value is less than the heap.
    #[inline]
    fn try_heap_moves(
        &mut self,
        node: Node<G>,
        goal: Goal,
        known: &mut Known,
    ) -> Result<bool, Halt> {
        while self.scoring() == Scoring::Grundy && known.low() < goal.0 && known.value().is_none() {
            self.node_wins(node, Goal(known.low()), known)?;
        }
        Ok(self.scoring() == Scoring::Grundy && !known.allows(Value(goal.0)))
    }

    /// A win with a large heap could not be remembered until the small values are ruled out, and
    /// would be found again and again. So there the moves in the heap come first.
    #[inline]
    pub(super) fn try_far_heap_moves(
        &mut self,
        node: Node<G>,
        goal: Goal,
        known: &mut Known,
    ) -> Result<Option<bool>, Halt> {
        if self.scoring() != Scoring::Grundy || goal.0 - known.low() <= Known::REACH {
            return Ok(None);
        }
        self.try_heap_moves(node, goal, known)?;
        Ok(known.decides(goal, Scoring::Grundy))
    }

    /// The winning move that the game's own order finds, if it has an order and names the move.
    pub(super) fn steered_winning_child(
        &mut self,
        position: &G::Position,
        goal: Goal,
    ) -> Result<Option<G::Position>, Halt> {
        let (game, mut winner) = (self.game, None);
        self.depth += REPORTED_LEVELS + 1;
        let node = Node { position, key: &[], hash: 0 };
        let steering =
            game.steer(position, goal, &mut DfsGuide::new(self, node, goal, Some(&mut winner)));
        self.depth -= REPORTED_LEVELS + 1;
        steering.map(|_| winner)
    }

    /// Answers a question, unless `may_postpone` and another thread is on it.
    #[inline]
    fn try_position(
        &mut self,
        position: &G::Position,
        goal: Goal,
        may_postpone: bool,
    ) -> Result<Option<bool>, Halt> {
        let splits =
            self.scoring() == Scoring::Grundy && self.game.split(position, &mut |_| {}).is_some();
        if splits {
            return self.wins(position, goal).map(Some);
        }
        let known = self.plain_bounds(position);
        if let Some(won) = known.decides(goal, self.scoring()) {
            return Ok(Some(won));
        }
        if !self.game.worth_storing(position) {
            let node = Node { position, key: &[], hash: 0 };
            return self.node_wins(node, goal, &mut self.look_up(node, known)).map(Some);
        }
        self.with_frame(|searcher, frame| {
            searcher.game.write_key(position, &mut frame.keys);
            let node = Node { position, key: &frame.keys, hash: key::hash(&frame.keys) };
            let mut known = searcher.look_up(node, known);
            if may_postpone
                && known.decides(goal, searcher.scoring()).is_none()
                && searcher.visitors(node, goal) > 0
            {
                return Ok(None);
            }
            searcher.node_wins(node, goal, &mut known).map(Some)
        })
    }
}

/// Searches the children of one position in the order that the game gives.
struct DfsGuide<'s, 'a, G: Game> {
    searcher: &'s mut Searcher<'a, G>,
    node: Node<'s, G>,
    goal: Goal,
    tried: usize,
    /// The number of moves, where the progress shows it.
    total: usize,
    postponed: Vec<(G::Position, Goal)>,
    winner: Option<&'s mut Option<G::Position>>,
}

impl<'s, 'a, G: Game> DfsGuide<'s, 'a, G> {
    #[inline]
    fn new(
        searcher: &'s mut Searcher<'a, G>,
        node: Node<'s, G>,
        goal: Goal,
        winner: Option<&'s mut Option<G::Position>>,
    ) -> Self {
        let shown = searcher.reports && searcher.depth <= REPORTED_LEVELS;
        let total = if shown && searcher.game.worth_storing(node.position) {
            count_moves(searcher.game, node.position)
        } else {
            0
        };
        Self { searcher, node, goal, tried: 0, total, postponed: Vec::new(), winner }
    }

    #[inline]
    fn try_postponed(self) -> Result<bool, Halt> {
        for (child, goal) in &self.postponed {
            if !self.searcher.wins(child, *goal)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

#[cold]
pub(crate) fn count_moves<G: Game>(game: &G, position: &G::Position) -> usize {
    let mut count = 0;
    let _ = game.children(position, &mut |_, _| {
        count += 1;
        if count < MOST_COUNTED_MOVES { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    count
}

impl<G: Game> Guide<G> for DfsGuide<'_, '_, G> {
    #[inline]
    fn memory(&mut self) -> &mut G::Memory {
        &mut self.searcher.memory
    }

    #[inline]
    fn try_child(&mut self, child: &G::Position, gain: Gain) -> Result<Reply, Halt> {
        self.searcher.report(self.tried - self.postponed.len(), self.total);
        let goal = gain.goal_after(self.goal, self.searcher.scoring());
        let may_postpone = self.tried > 0 && self.winner.is_none();
        self.tried += 1;
        Ok(match self.searcher.try_position(child, goal, may_postpone)? {
            Some(true) => Reply::Fails,
            Some(false) => {
                if let Some(winner) = &mut self.winner {
                    **winner = Some(child.clone());
                }
                Reply::Wins
            }
            None => {
                self.postponed.push((child.clone(), goal));
                Reply::Postponed
            }
        })
    }

    #[inline]
    fn wins(&mut self, position: &G::Position, goal: Goal) -> Result<bool, Halt> {
        Ok(self.searcher.try_position(position, goal, false)? == Some(true))
    }

    #[inline]
    fn peek(&mut self, position: &G::Position, goal: Goal) -> Option<bool> {
        self.searcher.peek(position, goal)
    }

    #[inline]
    fn count(&mut self, positions: u64) -> Result<(), Halt> {
        self.searcher.count(positions)
    }

    fn leave_note(&mut self, words: Vec<u64>) {
        self.searcher.leave_note(self.node, self.goal, Author::Game, || words);
    }

    #[inline]
    fn take_note(&mut self) -> Option<Vec<u64>> {
        self.searcher.take_note(self.node, self.goal, Author::Game)
    }
}
