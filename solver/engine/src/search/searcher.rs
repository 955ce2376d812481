//! One thread's search: the questions that it answers, and the bookkeeping around every node.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::Ordering::Relaxed;

use foldhash::HashSet;
use perebor_check::{Goal, Scoring};
use perebor_game::{Game, Halt, Known, Value};

use super::busy::Slot;
use super::expansion::{Frame, Node, Sum};
use super::trail::Trail;
use super::{Method, Outbox, Search};
use crate::table::{JournalBuffer, Kind, Work};

/// How many nodes pass between looks at the outside world.
const POLL_NODES: u64 = 64;
const COSTLY: Work = Work(14);

/// A stored question that this thread is in the middle of.
struct Visit {
    key: Range<usize>,
    hash: u64,
    goal: Goal,
}

pub struct Searcher<'a, G: Game> {
    pub(super) search: Search<'a, G>,
    pub(super) game: &'a G,
    pub(super) memory: G::Memory,
    pub(super) method: Method,
    pub(super) buffer: Option<JournalBuffer>,
    pub(super) outbox: Outbox,
    #[allow(clippy::vec_box, reason = "frames are handed out by pointer at every node")]
    spare_frames: Vec<Box<Frame<G>>>,
    /// What all its frames hold.
    pub(super) frame_bytes: usize,
    /// Where its thread's stack began, if a team made that thread.
    pub(super) stack_top: Option<usize>,
    /// Its number in a team. Only those searchers have a part in the bookmark.
    pub(super) thread: Option<usize>,
    /// The hashes of the keys that had notes when it began.
    pub(super) noted: HashSet<u64>,
    pub(super) trail: Trail<G>,
    pub(super) nodes: u64,
    published_nodes: u64,
    next_poll: u64,
    pub(super) node_limit: u64,
    pub(super) depth: usize,
    /// The depth at which it saw the latest stop.
    pub(super) stopped_depth: usize,
    pub(super) reports: bool,
    pub(super) in_team: bool,
    /// Kept only in a team. The first `marked` visits are marked in the busy table.
    path: Vec<Visit>,
    path_keys: Vec<u64>,
    marked: usize,
    /// While unwinding from [`Halt::Overtaken`]: the visit that has been answered, and how.
    overtaken: Option<(usize, bool)>,
}

impl<'a, G: Game> Searcher<'a, G> {
    pub(super) fn new(search: &Search<'a, G>, in_team: bool) -> Self {
        Self {
            search: search.clone(),
            game: search.game,
            memory: G::Memory::default(),
            method: search.method,
            buffer: search.journal.map(|journal| journal.buffer()),
            outbox: Outbox::closed(),
            spare_frames: Vec::new(),
            frame_bytes: 0,
            stack_top: None,
            thread: None,
            noted: HashSet::default(),
            trail: Trail::default(),
            nodes: 0,
            published_nodes: 0,
            next_poll: 0,
            node_limit: u64::MAX,
            depth: 0,
            stopped_depth: 0,
            reports: false,
            in_team,
            path: Vec::new(),
            path_keys: Vec::new(),
            marked: 0,
            overtaken: None,
        }
    }

    pub fn game(&self) -> &'a G {
        self.game
    }

    pub fn memory(&mut self) -> &mut G::Memory {
        &mut self.memory
    }

    /// The positions that this searcher has expanded.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Halts with [`Halt::OutOfBudget`] after about this many more nodes.
    pub fn set_budget(&mut self, nodes: Option<u64>) {
        self.node_limit = nodes.map_or(u64::MAX, |nodes| self.nodes.saturating_add(nodes));
        self.next_poll = self.nodes;
    }

    /// Does the player to move reach the goal?
    pub fn wins(&mut self, position: &G::Position, goal: Goal) -> Result<bool, Halt> {
        self.with_frame(|searcher, frame| {
            let mut sum = searcher.add_sum(frame, position.clone(), goal);
            match searcher.settle(frame, &mut sum) {
                Some(won) => Ok(won),
                None => searcher.sum_wins(frame, &mut sum),
            }
        })
    }

    /// The same from what is known already, with no search.
    pub fn peek(&mut self, position: &G::Position, goal: Goal) -> Option<bool> {
        self.with_frame(|searcher, frame| {
            let mut sum = searcher.add_sum(frame, position.clone(), goal);
            searcher.look_up_sum(frame, &mut sum)
        })
    }

    /// All that is known of the value, with no search.
    pub fn known(&mut self, position: &G::Position) -> Known {
        self.with_frame(|searcher, frame| {
            let mut sum = searcher.add_sum(frame, position.clone(), Goal(0));
            searcher.look_up_sum(frame, &mut sum);
            match &frame.parts[sum.parts()] {
                [] => Known::exactly(Value(sum.goal.0)),
                [only] if sum.goal.0 == 0 => only.known,
                _ => Known::anything(searcher.scoring()),
            }
        })
    }

    /// The exact value.
    pub fn value(&mut self, position: &G::Position) -> Result<Value, Halt> {
        self.with_frame(|searcher, frame| {
            let sum = searcher.add_sum(frame, position.clone(), Goal(0));
            sum.parts().try_fold(Value(sum.goal.0), |total, part| {
                Ok(Value(
                    total.0 ^ searcher.node_value(frame.node(part), frame.parts[part].known)?.0,
                ))
            })
        })
    }

    /// The result of a move that reaches the goal, a known one if there is any.
    /// `None` if there is none, as when only a move in the heap wins.
    pub fn winning_child(
        &mut self,
        position: &G::Position,
        goal: Goal,
    ) -> Result<Option<G::Position>, Halt> {
        // The game's order might lead into a long search of a move that another rank or thread
        // never had to finish, so of a costly position all that is known is looked at first.
        let is_costly = self.is_costly(position);
        if !is_costly && let Some(child) = self.steered_winning_child(position, goal)? {
            return Ok(Some(child));
        }
        let (game, scoring) = (self.game, self.scoring());
        // Such a game's first move may cost far more than the search for one that wins.
        if game.proof_numbers(position, Known::anything(scoring), goal).is_some() {
            self.wins(position, goal)?;
        }
        let (mut open, mut known_winner) = (Vec::new(), None);
        let _ = game.children(position, &mut |child, gain| {
            let child_goal = gain.goal_after(goal, scoring);
            match self.peek(&child, child_goal) {
                Some(true) => {}
                Some(false) => known_winner = Some(child),
                None => open.push((child, child_goal)),
            }
            if known_winner.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        if known_winner.is_some() {
            return Ok(known_winner);
        }
        if is_costly && let Some(child) = self.steered_winning_child(position, goal)? {
            return Ok(Some(child));
        }
        open.sort_by_cached_key(|(child, child_goal)| game.effort(child, *child_goal));
        for (child, child_goal) in open {
            if !self.wins(&child, child_goal)? {
                return Ok(Some(child));
            }
        }
        Ok(None)
    }

    fn is_costly(&mut self, position: &G::Position) -> bool {
        self.game.worth_storing(position)
            && self.with_frame(|searcher, frame| {
                searcher.game.write_key(position, &mut frame.keys);
                searcher.search.table.work(&frame.keys) >= Some(COSTLY)
            })
    }

    /// Lets the run stop, counts the nodes and keeps up with checkpoints. A search does this by
    /// itself; it is for callers that work for long between searches.
    #[cold]
    pub fn poll(&mut self) -> Result<(), Halt> {
        self.next_poll = self.node_limit.min(self.nodes + POLL_NODES);
        if self.nodes - self.published_nodes >= 16 * POLL_NODES {
            self.publish_nodes();
            self.report_line_if_due();
        }
        if let Some(buffer) = self.buffer.as_mut().filter(|buffer| buffer.is_checkpoint_coming()) {
            buffer.keep_up();
            self.save_memory();
        }
        self.check_line_memory();
        if self.search.control.is_stopped() {
            self.stopped_depth = self.depth;
            self.report_line_if_due();
            return Err(Halt::Stopped);
        }
        if let Some(link) = self.search.link {
            self.outbox.keep_up(link, self.nodes)?;
        }
        if self.nodes > self.node_limit {
            return Err(Halt::OutOfBudget);
        }
        if self.in_team { self.check_other_threads() } else { Ok(()) }
    }

    /// Hands over the count of nodes and the buffered facts.
    pub(super) fn publish(&mut self) {
        self.publish_nodes();
        if let Some(buffer) = &mut self.buffer {
            buffer.flush();
        }
    }

    fn publish_nodes(&mut self) {
        self.search.control.add_nodes(self.nodes - self.published_nodes);
        self.published_nodes = self.nodes;
    }

    /// Gives up what another thread has answered, and marks the rest of the path as taken.
    /// Marking late keeps short visits, which are most, off the shared cache lines.
    fn check_other_threads(&mut self) -> Result<(), Halt> {
        let busy = &self.search.busy;
        if busy.finished.load(Relaxed) {
            return Err(Halt::Overtaken);
        }
        self.overtaken = self.path.iter().enumerate().find_map(|(index, visit)| {
            let known = self.search.table.known(visit.hash, &self.path_keys[visit.key.clone()])?;
            Some((index, known.decides(visit.goal, self.scoring())?))
        });
        if self.overtaken.is_some() {
            return Err(Halt::Overtaken);
        }
        self.path[self.marked..]
            .iter()
            .for_each(|visit| busy.enter(Slot::of(visit.hash, visit.goal)));
        self.marked = self.path.len();
        Ok(())
    }

    #[inline]
    pub(super) fn scoring(&self) -> Scoring {
        self.game.scoring()
    }

    #[inline]
    pub(super) fn count(&mut self, nodes: u64) -> Result<(), Halt> {
        self.nodes += nodes;
        if self.nodes > self.next_poll { self.poll() } else { Ok(()) }
    }

    #[inline]
    pub(super) fn with_frame<T>(&mut self, work: impl FnOnce(&mut Self, &mut Frame<G>) -> T) -> T {
        let mut frame = self.spare_frames.pop().unwrap_or_default();
        frame.clear();
        let result = work(self, &mut frame);
        self.spare_frames.push(frame);
        result
    }

    #[inline]
    pub(super) fn plain_bounds(&self, position: &G::Position) -> Known {
        let known = Known::anything(self.scoring()).and(self.game.bounds(position));
        if known.value().is_some() { known } else { known.and(self.game.lemma_bounds(position)) }
    }

    /// Adds what the table, or failing that the tablebase, knows of a node.
    #[inline]
    pub(super) fn look_up(&self, node: Node<G>, mut known: Known) -> Known {
        if !node.key.is_empty()
            && let Some(stored) = self.search.table.known(node.hash, node.key)
        {
            known = known.and(stored);
        }
        if let Some(tablebase) = self.search.tablebase
            && known.value().is_none()
            && let Some(value) = tablebase.value(self.game, node.position)
        {
            known = Known::exactly(value);
        }
        known
    }

    /// Whether another thread of the team is on a question.
    #[inline]
    pub(super) fn visitors(&self, node: Node<G>, goal: Goal) -> u8 {
        if self.in_team && !node.key.is_empty() {
            self.search.busy.visitors(Slot::of(node.hash, goal))
        } else {
            0
        }
    }

    /// Finds the values of all parts but the hardest, which is then the whole question.
    #[inline]
    pub(super) fn solve_easy_parts(&mut self, frame: &Frame<G>, sum: &mut Sum) -> Result<(), Halt> {
        for part in sum.parts().start..sum.hardest() {
            sum.absorb_first(self.node_value(frame.node(part), frame.parts[part].known)?);
        }
        Ok(())
    }

    #[inline]
    pub(super) fn sum_wins(&mut self, frame: &Frame<G>, sum: &mut Sum) -> Result<bool, Halt> {
        self.solve_easy_parts(frame, sum)?;
        let node = frame.node(sum.hardest());
        let mut known = self.look_up(node, frame.parts[sum.hardest()].known);
        self.node_wins(node, sum.goal, &mut known)
    }

    fn node_value(&mut self, node: Node<G>, known: Known) -> Result<Value, Halt> {
        let mut known = self.look_up(node, known);
        loop {
            if let Some(value) = known.value() {
                return Ok(value);
            }
            self.node_wins(node, known.next_goal(self.scoring()), &mut known)?;
        }
    }

    /// Answers a question by this searcher's method, and adds the answer to `known`.
    #[inline]
    pub(super) fn node_wins(
        &mut self,
        node: Node<G>,
        goal: Goal,
        known: &mut Known,
    ) -> Result<bool, Halt> {
        if let Some(won) = known.decides(goal, self.scoring()) {
            return Ok(won);
        }
        match self.method {
            Method::ProofNumber { leaf_nodes } if !node.key.is_empty() => {
                self.prove(node, goal, known, leaf_nodes)
            }
            _ => self.depth_first(node, goal, known),
        }
    }

    /// Expands a node by `search`, and records the answer if one is found.
    /// `earlier` is what unfinished visits to it have cost.
    #[inline]
    pub(super) fn visit(
        &mut self,
        node: Node<G>,
        goal: Goal,
        known: &mut Known,
        earlier: Work,
        search: impl FnOnce(&mut Self, &mut Known) -> Result<Option<bool>, Halt>,
    ) -> Result<Option<bool>, Halt> {
        let nodes_before = self.nodes;
        self.count(1)?;
        let on_path = self.in_team && !node.key.is_empty();
        if on_path {
            self.enter(node, goal);
        }
        let is_on_trail = self.enter_trail(node, goal);
        self.depth += 1;
        let mut answer = search(self, known);
        self.depth -= 1;
        if is_on_trail {
            self.trail.leave();
        }
        if on_path && let Some(won) = self.leave() {
            answer = Ok(Some(won));
        }
        if let Ok(Some(won)) = answer {
            *known = known.with_answer(goal, won, self.scoring());
            self.record(node, earlier.and(self.nodes - nodes_before), *known);
        }
        answer
    }

    /// Begins a visit. Where another thread is in the parent too, it is marked at once: two threads
    /// that waited for their next poll would go through the same children in step.
    #[inline]
    fn enter(&mut self, node: Node<G>, goal: Goal) {
        let busy = &self.search.busy;
        let is_shared = |parent: &Visit| busy.visitors(Slot::of(parent.hash, parent.goal)) > 1;
        if self.marked == self.path.len() && self.path.last().is_none_or(is_shared) {
            busy.enter(Slot::of(node.hash, goal));
            self.marked += 1;
        }
        let start = self.path_keys.len();
        self.path_keys.extend_from_slice(node.key);
        self.path.push(Visit { key: start..self.path_keys.len(), hash: node.hash, goal });
    }

    /// Ends the last visit. Gives its answer if this is where an overtaken thread resumes.
    fn leave(&mut self) -> Option<bool> {
        let visit = self.path.pop()?;
        self.path_keys.truncate(visit.key.start);
        if self.marked > self.path.len() {
            self.marked = self.path.len();
            self.search.busy.leave(Slot::of(visit.hash, visit.goal));
        }
        self.overtaken.take_if(|(index, _)| *index == self.path.len()).map(|(_, won)| won)
    }

    #[inline]
    fn record(&mut self, node: Node<G>, work: Work, known: Known) {
        if node.key.is_empty() {
            return;
        }
        let known = self.search.table.learn(node.hash, node.key, work, known);
        assert!(
            !known.is_contradictory(),
            "the search contradicts a fact about the key {:x?}",
            node.key
        );
        self.outbox.offer(node.key, work, known);
        if let Some(buffer) = &mut self.buffer {
            buffer.write(Kind::Facts, node.key, work, known.pack());
        }
    }
}

impl<G: Game> Drop for Searcher<'_, G> {
    fn drop(&mut self) {
        self.publish_nodes();
    }
}
