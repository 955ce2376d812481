//! Depth-first proof-number search (Nagai's df-pn), with the 1+epsilon rule of Pawlewicz and Lew.
//!
//! A node's two numbers estimate the work left to show that its mover wins, and that they lose.
//! They only order the search: an answer rests on facts alone. In a team, each thread in a child
//! raises its number, as a virtual loss does, so that threads keep apart.

use perebor_check::{Goal, Scoring};
use perebor_game::{Game, Halt, Known, Value};

use super::expansion::{Frame, Node, Sum};
use super::{Method, Searcher};
use crate::table::{Kind, Work};

/// Numbers saturate here. A limit above it is never reached, so the search runs to its answer.
const MOST: u32 = (1 << 24) - 1;
/// A child is kept to until its number passes the runner-up's by one part in this many.
const EPSILON_INVERSE: u32 = 2;
/// An unvisited child's number is this much higher for each child that the game's order puts before
/// it.
const ORDER_PENALTY: u32 = 64;
/// Hints that took less work than this are not worth a place in the store.
const STORED_HINT_WORK: Work = Work(16);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Numbers {
    to_win: u32,
    to_lose: u32,
}

impl Numbers {
    const UNLIMITED: Self = Self { to_win: MOST + 1, to_lose: MOST + 1 };

    fn unvisited(place: usize) -> Self {
        Self { to_win: 1, to_lose: (place as u32).saturating_mul(ORDER_PENALTY).min(MOST - 1) + 1 }
    }

    fn pack(self) -> u64 {
        u64::from(self.to_win) << 24 | u64::from(self.to_lose)
    }

    fn unpack(bits: u64) -> Self {
        Self { to_win: (bits >> 24) as u32, to_lose: bits as u32 & MOST }
    }
}

/// Where a visit left a question.
enum Status {
    Answered(bool),
    Open(Numbers),
}

/// A move that is still open.
struct Branch {
    target: Target,
    /// Of the child, for its own mover; `None` before the first visit.
    numbers: Option<Numbers>,
    place: usize,
}

#[derive(Clone, Copy)]
enum Target {
    Child(Sum),
    /// The same position with a smaller heap.
    Heap(Goal),
}

impl Branch {
    /// The game's order counts for a visited child too, or one visit would make it the favourite.
    fn estimate(&self) -> Numbers {
        let unvisited = Numbers::unvisited(self.place);
        self.numbers.map_or(unvisited, |numbers| Numbers {
            to_lose: MOST.min(numbers.to_lose + unvisited.to_lose - 1),
            ..numbers
        })
    }
}

impl<G: Game> Searcher<'_, G> {
    pub(super) fn prove(
        &mut self,
        node: Node<G>,
        goal: Goal,
        known: &mut Known,
        leaf_nodes: u64,
    ) -> Result<bool, Halt> {
        let mut fresh = true;
        loop {
            if let Status::Answered(won) =
                self.descend(node, goal, known, Numbers::UNLIMITED, fresh, leaf_nodes)?
            {
                return Ok(won);
            }
            fresh = false;
        }
    }

    /// Works on a question until it is answered or one of its numbers reaches its limit.
    fn descend(
        &mut self,
        node: Node<G>,
        goal: Goal,
        known: &mut Known,
        limits: Numbers,
        fresh: bool,
        leaf_nodes: u64,
    ) -> Result<Status, Halt> {
        if let Some(won) = known.decides(goal, self.scoring()) {
            return Ok(Status::Answered(won));
        }
        if node.key.is_empty() {
            return self.depth_first(node, goal, known).map(Status::Answered);
        }
        if fresh
            && leaf_nodes > 0
            && let Some(won) = self.try_as_leaf(node, goal, known, leaf_nodes)?
        {
            return Ok(Status::Answered(won));
        }
        let (nodes_before, mut numbers) = (self.nodes, Numbers::unvisited(0));
        let answer = self.visit(node, goal, known, |searcher, known| {
            if let Some(won) = searcher.try_far_heap_moves(node, goal, known)? {
                return Ok(Some(won));
            }
            searcher.with_frame(|searcher, frame| {
                if let Some(won) = searcher.expand(frame, node.position, goal, known)? {
                    return Ok(Some(won));
                }
                frame.remove_transpositions();
                let mut expanded = Expanded::new(node, goal, frame, *known, searcher.scoring());
                let answer = searcher.explore(&mut expanded, known, limits, leaf_nodes);
                numbers = expanded.numbers();
                answer
            })
        });
        if !matches!(answer, Ok(Some(_))) {
            self.leave_hint(node, goal, Work::of(self.nodes - nodes_before), numbers);
        }
        Ok(answer?.map_or(Status::Open(numbers), Status::Answered))
    }

    /// Most leaves fall to a short depth-first search, which costs far less a node.
    fn try_as_leaf(
        &mut self,
        node: Node<G>,
        goal: Goal,
        known: &mut Known,
        leaf_nodes: u64,
    ) -> Result<Option<bool>, Halt> {
        let saved = (self.node_limit, self.method, self.reports);
        (self.node_limit, self.method, self.reports) =
            (saved.0.min(self.nodes + leaf_nodes), Method::DepthFirst, false);
        let answer = self.depth_first(node, goal, known);
        (self.node_limit, self.method, self.reports) = saved;
        match answer {
            Err(Halt::OutOfBudget) if self.nodes <= self.node_limit => Ok(None),
            answer => answer.map(Some),
        }
    }

    fn explore(
        &mut self,
        expanded: &mut Expanded<G>,
        known: &mut Known,
        limits: Numbers,
        leaf_nodes: u64,
    ) -> Result<Option<bool>, Halt> {
        let total = expanded.branches.len();
        let mut has_worked = false;
        loop {
            // Alone, a thread's own numbers are enough until it comes back to this node.
            if (self.in_team || !has_worked) && self.refresh(expanded, known) {
                return Ok(Some(true));
            }
            let Some((best, runner_up)) = self.choose(expanded) else { return Ok(Some(false)) };
            let numbers = expanded.numbers();
            // Every visit does some work, so that a table that forgets cannot stall the search.
            if has_worked && (numbers.to_win >= limits.to_win || numbers.to_lose >= limits.to_lose)
            {
                return Ok(None);
            }
            has_worked = true;
            self.report(total - expanded.branches.len(), total);

            let branch = &mut expanded.branches[best];
            let (estimate, own) =
                (branch.estimate(), branch.numbers.unwrap_or(Numbers::unvisited(0)));
            let switch_at = limits.to_win.min(runner_up + runner_up / EPSILON_INVERSE + 1);
            let room = |limit: u32, used: u32| {
                if limit > MOST { MOST + 1 } else { limit.saturating_sub(used).max(1) }
            };
            let child_limits = Numbers {
                to_win: own.to_win + room(limits.to_lose, numbers.to_lose),
                to_lose: own.to_lose + room(switch_at, estimate.to_lose),
            };
            let fresh = branch.numbers.is_none();
            let status = match &mut branch.target {
                Target::Heap(heap) => {
                    self.descend(expanded.node, *heap, known, child_limits, fresh, leaf_nodes)?
                }
                Target::Child(sum) => {
                    self.solve_easy_parts(expanded.frame, sum)?;
                    let child = expanded.frame.node(sum.hardest());
                    let mut child_known =
                        self.look_up(child, expanded.frame.parts[sum.hardest()].known);
                    self.descend(
                        child,
                        sum.goal,
                        &mut child_known,
                        child_limits,
                        fresh,
                        leaf_nodes,
                    )?
                }
            };
            match status {
                Status::Answered(false) => return Ok(Some(true)),
                Status::Answered(true) => drop(expanded.branches.remove(best)),
                Status::Open(numbers) => {
                    // Numbers that could fall would let two children exchange places for ever.
                    let to_lose = numbers.to_lose.max(MOST.min(own.to_lose + 1));
                    branch.numbers = Some(Numbers { to_lose, ..numbers });
                }
            }
            if let Some(won) = known.decides(expanded.goal, self.scoring()) {
                return Ok(Some(won));
            }
        }
    }

    /// Brings in what the tables say of the branches. Returns whether one of them wins.
    fn refresh(&mut self, expanded: &mut Expanded<G>, known: &Known) -> bool {
        let mut wins = false;
        let mut hint_key = Vec::new();
        let Expanded { node, frame, branches, .. } = expanded;
        branches.retain_mut(|branch| {
            let (child, goal, child_known) = match branch.target {
                Target::Heap(heap) => (*node, heap, *known),
                Target::Child(sum) if sum.parts().len() > 1 => return true,
                Target::Child(sum) => {
                    (frame.node(sum.hardest()), sum.goal, frame.parts[sum.hardest()].known)
                }
            };
            if let Some(won) = self.look_up(child, child_known).decides(goal, self.scoring()) {
                wins |= !won;
                return false;
            }
            write_hint_key(&mut hint_key, child.key, goal);
            if let Some(hint) = self.search.table.hint(&hint_key).map(Numbers::unpack) {
                let to_lose = hint.to_lose.max(branch.numbers.map_or(0, |own| own.to_lose));
                branch.numbers = Some(Numbers { to_lose, ..hint });
            }
            true
        });
        wins
    }

    /// The branch that looks the cheapest to win by, and the cost of the next best.
    fn choose(&self, expanded: &Expanded<G>) -> Option<(usize, u32)> {
        let (mut best, mut least, mut runner_up) = (None, MOST + 1, MOST + 1);
        for (index, branch) in expanded.branches.iter().enumerate() {
            let visitors = match branch.target {
                Target::Heap(heap) => self.visitors(expanded.node, heap),
                Target::Child(sum) => self.visitors(expanded.frame.node(sum.hardest()), sum.goal),
            };
            // As in depth-first search, all threads follow the first move until it has failed.
            let virtual_loss = if branch.place == 0 { 1 } else { 1 + 16 * u32::from(visitors) };
            let cost = branch.estimate().to_lose.saturating_mul(virtual_loss).min(MOST);
            runner_up = runner_up.min(cost.max(least));
            if cost < least {
                (best, least) = (Some(index), cost);
            }
        }
        best.map(|best| (best, runner_up))
    }

    fn leave_hint(&mut self, node: Node<G>, goal: Goal, work: Work, numbers: Numbers) {
        let mut key = Vec::new();
        write_hint_key(&mut key, node.key, goal);
        self.search.table.set_hint(&key, work, numbers.pack());
        if let Some(buffer) = self.buffer.as_mut().filter(|_| work >= STORED_HINT_WORK) {
            buffer.write(Kind::Hints, &key, work, numbers.pack());
        }
    }
}

fn write_hint_key(out: &mut Vec<u64>, key: &[u64], goal: Goal) {
    out.clear();
    out.extend_from_slice(key);
    out.push(u64::from(goal.0 as u16));
}

/// An expanded node and its open moves.
struct Expanded<'f, G: Game> {
    node: Node<'f, G>,
    goal: Goal,
    frame: &'f Frame<G>,
    branches: Vec<Branch>,
}

impl<'f, G: Game> Expanded<'f, G> {
    fn new(
        node: Node<'f, G>,
        goal: Goal,
        frame: &'f Frame<G>,
        known: Known,
        scoring: Scoring,
    ) -> Self {
        let smaller_heaps = if scoring == Scoring::Grundy { known.low()..goal.0 } else { 0..0 };
        let heaps = smaller_heaps
            .filter(|&heap| known.allows(Value(heap)))
            .map(|heap| Target::Heap(Goal(heap)));
        let targets = frame.sums.iter().map(|&sum| Target::Child(sum)).chain(heaps);
        let branches = targets
            .enumerate()
            .map(|(place, target)| Branch { target, numbers: None, place })
            .collect();
        Self { node, goal, frame, branches }
    }

    /// One child must be lost for a win, and all must be won for a loss.
    fn numbers(&self) -> Numbers {
        let estimates = self.branches.iter().map(Branch::estimate);
        estimates.fold(Numbers { to_win: MOST, to_lose: 0 }, |numbers, child| Numbers {
            to_win: numbers.to_win.min(child.to_lose),
            to_lose: MOST.min(numbers.to_lose + child.to_win),
        })
    }
}
