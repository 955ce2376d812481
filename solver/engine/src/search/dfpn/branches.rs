//! The open moves of a node, and their proof numbers.

use perebor_check::{Goal, Scoring};
use perebor_game::{Game, Known, Value};

use crate::search::expansion::{Frame, Node, Sum};

/// Numbers saturate here. A limit above it is never reached, so the search runs to its answer.
pub(super) const MOST: u32 = (1 << 24) - 1;
/// An unvisited child's number is this much higher for each child that the game's order puts before
/// it.
const ORDER_PENALTY: u32 = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Numbers {
    pub(super) to_win: u32,
    pub(super) to_lose: u32,
}

impl Numbers {
    pub(super) const UNLIMITED: Self = Self { to_win: MOST + 1, to_lose: MOST + 1 };

    pub(super) fn unvisited(place: usize) -> Self {
        Self { to_win: 1, to_lose: (place as u32).saturating_mul(ORDER_PENALTY).min(MOST - 1) + 1 }
    }

    pub(super) fn pack(self) -> u64 {
        u64::from(self.to_win) << 24 | u64::from(self.to_lose)
    }

    pub(super) fn unpack(bits: u64) -> Self {
        Self { to_win: (bits >> 24) as u32, to_lose: bits as u32 & MOST }
    }
}

/// A move that is still open.
pub(super) struct Branch {
    pub(super) target: Target,
    /// Of the child, for its own mover; `None` before the first visit.
    pub(super) numbers: Option<Numbers>,
    pub(super) place: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Target {
    Child(Sum),
    /// The same position with a smaller heap.
    Heap(Goal),
    /// A move that was open at a stop, and has turned out to fail. It keeps its weight until it is
    /// chosen, as it would have with no stop: small changes to the numbers can double a search.
    Failed,
}

impl Branch {
    /// What a note calls it.
    fn name(&self) -> u64 {
        match self.target {
            Target::Child(sum) => sum.name.into(),
            Target::Heap(heap) => 1 << 32 | heap.0 as u64,
            Target::Failed => u64::MAX,
        }
    }

    /// The game's order counts for a visited child too, or one visit would make it the favourite.
    pub(super) fn estimate(&self) -> Numbers {
        let unvisited = Numbers::unvisited(self.place);
        self.numbers.map_or(unvisited, |numbers| Numbers {
            to_lose: MOST.min(numbers.to_lose + unvisited.to_lose - 1),
            ..numbers
        })
    }
}

/// An expanded node and its open moves.
pub(super) struct Expanded<'f, G: Game> {
    pub(super) node: Node<'f, G>,
    pub(super) goal: Goal,
    pub(super) frame: &'f Frame<G>,
    pub(super) branches: Vec<Branch>,
    /// The branch that is being searched, and its limits.
    pub(super) current: Option<(usize, Numbers)>,
}

impl<'f, G: Game> Expanded<'f, G> {
    pub(super) fn new(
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
        Self { node, goal, frame, branches, current: None }
    }

    /// ```text
    /// current branch's name, its two limits, then for each branch: name, place, numbers or 0
    /// ```
    pub(super) fn note(&self) -> Vec<u64> {
        let Some((current, Numbers { to_win, to_lose })) = self.current else { return Vec::new() };
        let branches = self.branches.iter().map(|branch| {
            [branch.name(), branch.place as u64, branch.numbers.map_or(0, Numbers::pack)]
        });
        let head = [self.branches[current].name(), to_win.into(), to_lose.into()];
        head.into_iter().chain(branches.flatten()).collect()
    }

    /// Gives the branches the places and numbers of a note, and finds its current branch.
    #[cold]
    pub(super) fn restore(&mut self, note: &[u64]) -> Option<(usize, Numbers)> {
        let (&[current, to_win, to_lose], noted) = note.as_chunks().0.split_first()?;
        let mut unnoted = std::mem::take(&mut self.branches);
        for &[name, place, bits] in noted {
            let found = unnoted.iter().position(|branch| branch.name() == name);
            let target = found.map_or(Target::Failed, |index| unnoted.remove(index).target);
            let numbers = (bits != 0).then(|| Numbers::unpack(bits));
            self.branches.push(Branch { target, numbers, place: place as usize });
        }
        self.branches.append(&mut unnoted);
        let current = self.branches.iter().position(|branch| branch.name() == current)?;
        Some((current, Numbers { to_win: to_win as u32, to_lose: to_lose as u32 }))
    }

    /// One child must be lost for a win, and all must be won for a loss.
    pub(super) fn numbers(&self) -> Numbers {
        let estimates = self.branches.iter().map(Branch::estimate);
        estimates.fold(Numbers { to_win: MOST, to_lose: 0 }, |numbers, child| Numbers {
            to_win: numbers.to_win.min(child.to_lose),
            to_lose: MOST.min(numbers.to_lose + child.to_win),
        })
    }
}
