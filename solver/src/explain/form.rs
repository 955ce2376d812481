//! A position and a goal, with all taken away that the checker's lemmas show not to matter.

use std::cmp::Ordering;

use perebor_check::bytes::Reader;
use perebor_check::{Fault, Goal, Parts, Scoring, Verdict};
use perebor_engine::proof::{AnyRules, Encoded};

/// Statements of one form have one verdict, and so need only one diagram.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Form {
    /// In normal form and in order. Under Grundy scoring each has a move and no two are equal;
    /// otherwise there is exactly one.
    pub(super) parts: Vec<Encoded>,
    /// Under Grundy scoring, it takes in the heaps that reductions leave.
    pub(super) goal: Goal,
}

impl Ord for Form {
    fn cmp(&self, other: &Self) -> Ordering {
        (&self.parts, self.goal.0).cmp(&(&other.parts, other.goal.0))
    }
}

impl PartialOrd for Form {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Why a form needs no answers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Ground {
    End,
    /// No part is left of a sum.
    Cancelled,
    Bound,
}

impl Form {
    pub(super) fn of(rules: &dyn AnyRules, position: &[u8], goal: Goal) -> Result<Self, Fault> {
        let mut form = Self { parts: Vec::new(), goal };
        if rules.scoring() == Scoring::Grundy {
            form.add(rules, position)?;
        } else if rules.end_value(position)?.is_some() {
            form.parts.push(position.to_vec());
        } else {
            form.parts.push(NormalForm::of(rules, position)?.position);
        }
        Ok(form)
    }

    /// Adds a position to a sum. A part may fall into parts again.
    fn add(&mut self, rules: &dyn AnyRules, position: &[u8]) -> Result<(), Fault> {
        let Parts { parts, heap } = rules.parts(position)?;
        self.goal.0 ^= heap_size(heap)?;
        for part in parts {
            if rules.end_value(&part)?.is_some() {
                continue;
            }
            if part != position {
                self.add(rules, &part)?;
                continue;
            }
            let part = NormalForm::of(rules, &part)?.position;
            match self.parts.binary_search(&part) {
                Ok(twin) => drop(self.parts.remove(twin)),
                Err(place) => self.parts.insert(place, part),
            }
        }
        Ok(())
    }

    /// The forms that one move leaves, in order and without repeats. Moves in what has cancelled
    /// are not among them, so no form leads back to itself.
    pub(super) fn children(&self, rules: &dyn AnyRules) -> Result<Vec<Self>, Fault> {
        let (scoring, mut children) = (rules.scoring(), Vec::new());
        for (index, part) in self.parts.iter().enumerate() {
            for (position, gain) in rules.moves(part)? {
                children.push(if scoring == Scoring::Grundy {
                    let mut child = self.clone();
                    child.parts.remove(index);
                    child.add(rules, &position)?;
                    child
                } else {
                    Self::of(rules, &position, scoring.goal_after(self.goal, gain)?)?
                });
            }
        }
        let with_heap = |goal| Self { parts: self.parts.clone(), goal };
        children.extend(smaller_heaps(scoring, self.goal).map(with_heap));
        children.sort();
        children.dedup();
        Ok(children)
    }

    /// The verdict, if the checker sees it with no witness.
    pub(super) fn outright(
        &self,
        rules: &dyn AnyRules,
    ) -> Result<Option<(Verdict, Ground)>, Fault> {
        let scoring = rules.scoring();
        let Some(position) = self.parts.first() else {
            return Ok(Some((scoring.judge(0, self.goal), Ground::Cancelled)));
        };
        if scoring == Scoring::Grundy {
            return Ok(None);
        }
        if let Some(value) = rules.end_value(position)? {
            return Ok(Some((scoring.judge(value, self.goal), Ground::End)));
        }
        if !scoring.is_numeric() {
            return Ok(None);
        }
        let (least, greatest) = rules.bounds(position)?;
        let is_decided = least >= self.goal.0 || greatest < self.goal.0;
        Ok(is_decided.then_some((Verdict::from_won(least >= self.goal.0), Ground::Bound)))
    }
}

/// What the checker makes of a position's witness of symmetry.
pub(super) struct NormalForm {
    pub(super) position: Encoded,
    /// `None` if the position is left as it is.
    pub(super) witness: Option<Vec<u8>>,
}

impl NormalForm {
    pub(super) fn of(rules: &dyn AnyRules, position: &[u8]) -> Result<Self, Fault> {
        let witness = rules.write_normal_form(position)?;
        let normal = match &witness {
            Some(witness) => rules.same(position, &mut Reader::new(witness))?,
            None => position.to_vec(),
        };
        Ok(Self { witness: witness.filter(|_| normal != position), position: normal })
    }
}

/// What a move can leave of the nim heap beside a position.
pub(super) fn smaller_heaps(scoring: Scoring, goal: Goal) -> impl Iterator<Item = Goal> {
    (0..if scoring == Scoring::Grundy { goal.0 } else { 0 }).map(Goal)
}

pub(super) fn heap_size(heap: u16) -> Result<i16, Fault> {
    heap.try_into().map_err(|_| Fault::Malformed("a heap is out of range"))
}
