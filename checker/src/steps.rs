//! The rules of inference: when a step proves the statement at hand.

use std::ops::ControlFlow;

use crate::bytes::Reader;
use crate::format::{MAX_DEPTH, Step};
use crate::meaning::GOAL_OUT_OF_RANGE;
use crate::{Fault, Goal, Parts, Rules, Scoring, Statement, Verdict, spend};

/// What a step needs from the chunk around it.
pub(crate) trait StepContext<P> {
    /// Takes a statement on trust, on condition that an earlier entry proves it. So many bytes
    /// of the entry's step follow the citation.
    fn cite(&mut self, statement: &Statement<P>, unread: usize, depth: usize);

    /// Hears of each statement whose step holds.
    fn established(&mut self, statement: &Statement<P>, depth: usize);
}

/// Checks the step of one entry, with all the steps inside it.
pub(crate) struct Steps<'a, R, C> {
    pub(crate) rules: &'a R,
    pub(crate) input: Reader<'a>,
    /// What each step counts for on the meter.
    pub(crate) step_work: usize,
    pub(crate) context: &'a mut C,
}

impl<R: Rules, C: StepContext<R::Position>> Steps<'_, R, C> {
    /// Reads one step, nested `depth` deep, and checks that it proves `statement`.
    pub(crate) fn check(
        &mut self,
        statement: &Statement<R::Position>,
        depth: usize,
    ) -> Result<(), Fault> {
        spend(self.step_work)?;
        require(depth <= MAX_DEPTH, Fault::Malformed("steps nest too deep"))?;
        require(self.rules.scoring().allows(statement.goal), GOAL_OUT_OF_RANGE)?;
        let inner = depth + 1;
        match Step::read(&mut self.input)? {
            Step::Finish => self.finish(statement)?,
            Step::End => self.end(statement)?,
            Step::Cite => self.context.cite(statement, self.input.rest().len(), depth),
            Step::Move => self.one_move(statement, inner)?,
            Step::Strategy => self.strategy(statement, inner)?,
            step @ (Step::Sum | Step::Pairs) => self.sum(step, statement, inner)?,
            Step::Same => self.same(statement, inner)?,
            Step::OtherGoal => self.other_goal(statement, inner)?,
            Step::Bound => self.bound(statement)?,
            Step::Lemma => self.lemma(statement, inner)?,
        }
        self.context.established(statement, depth);
        Ok(())
    }

    fn finish(&self, statement: &Statement<R::Position>) -> Result<(), Fault> {
        let Statement { position, goal, verdict } = statement;
        require(
            *verdict == Verdict::Won && *goal == Goal(0) && !self.rules.scoring().is_numeric(),
            Fault::NotAllowed("FINISH proves only a plain win"),
        )?;
        require(self.rules.has_finish(position)?, Fault::FalseWitness("no move wins at once"))
    }

    fn end(&self, statement: &Statement<R::Position>) -> Result<(), Fault> {
        let Statement { position, goal, verdict } = statement;
        require(self.rules.is_over(position)?, Fault::FalseWitness("the game is not over"))?;
        let actual = self.rules.scoring().judge(self.rules.end_value(position), *goal);
        require(actual == *verdict, Fault::FalseWitness("the game has ended the other way"))
    }

    fn one_move(&mut self, statement: &Statement<R::Position>, depth: usize) -> Result<(), Fault> {
        require(statement.verdict == Verdict::Won, Fault::NotAllowed("MOVE proves only a win"))?;
        let (position, gain) = self.rules.play(&statement.position, &mut self.input)?;
        let goal = self.rules.scoring().goal_after(statement.goal, gain)?;
        self.check(&Statement { position, goal, verdict: Verdict::Lost }, depth)
    }

    fn strategy(&mut self, statement: &Statement<R::Position>, depth: usize) -> Result<(), Fault> {
        let Statement { position, goal, verdict } = statement;
        require(*verdict == Verdict::Lost, Fault::NotAllowed("STRATEGY proves only a loss"))?;
        let (rules, verdict) = (self.rules, Verdict::Won);
        let mut any_move = false;
        let mut failure = None;
        let listed = rules.moves(position, &mut |position, gain| {
            any_move = true;
            let answer = rules.scoring().goal_after(*goal, gain);
            match answer.and_then(|goal| self.check(&Statement { position, goal, verdict }, depth))
            {
                Ok(()) => ControlFlow::Continue(()),
                Err(fault) => {
                    failure = Some(fault);
                    ControlFlow::Break(())
                }
            }
        });
        if let Some(fault) = failure {
            return Err(fault);
        }
        require(listed.is_continue(), Fault::NotAllowed("the moves cannot all be listed"))?;
        if !any_move {
            // With no move to refute, "every move loses" would hold of a win too.
            return self.end(statement);
        }
        if rules.scoring() == Scoring::Grundy {
            for goal in (0..goal.0).map(Goal) {
                self.check(&Statement { position: position.clone(), goal, verdict }, depth)?;
            }
        }
        Ok(())
    }

    fn sum(
        &mut self,
        step: Step,
        statement: &Statement<R::Position>,
        depth: usize,
    ) -> Result<(), Fault> {
        require(
            self.rules.scoring() == Scoring::Grundy,
            Fault::NotAllowed("SUM needs Grundy values"),
        )?;
        let Parts { mut parts, heap } = self.rules.parts(&statement.position);
        let mut heap = statement.goal.0 ^ i16::try_from(heap).map_err(|_| GOAL_OUT_OF_RANGE)?;
        if step == Step::Pairs {
            for _ in 0..self.input.number()? {
                let are_equal = self.take_part(&mut parts)? == self.take_part(&mut parts)?;
                require(are_equal, Fault::FalseWitness("the parts of a pair differ"))?;
            }
        }
        if parts.is_empty() {
            let holds = Verdict::from_won(heap != 0) == statement.verdict;
            return require(holds, Fault::FalseWitness("the heaps add up the other way"));
        }
        let chosen = parts.remove(self.input.below(parts.len())?);
        for position in parts {
            let value = self.input.below(1 << 15)? as i16;
            self.check(&Statement { position, goal: Goal(value), verdict: Verdict::Lost }, depth)?;
            heap ^= value;
        }
        self.check(&Statement { position: chosen, goal: Goal(heap), ..*statement }, depth)
    }

    /// Removes one part of a pair, and gives its bytes after an optional witness.
    fn take_part(&mut self, parts: &mut Vec<R::Position>) -> Result<Vec<u8>, Fault> {
        let mut part = parts.remove(self.input.below(parts.len())?);
        if self.input.below(2)? == 1 {
            part = self.rules.same(&part, &mut self.input)?;
        }
        let mut bytes = Vec::new();
        self.rules.write(&part, &mut bytes);
        Ok(bytes)
    }

    fn same(&mut self, statement: &Statement<R::Position>, depth: usize) -> Result<(), Fault> {
        let position = self.rules.same(&statement.position, &mut self.input)?;
        self.check(&Statement { position, ..*statement }, depth)
    }

    fn other_goal(
        &mut self,
        statement: &Statement<R::Position>,
        depth: usize,
    ) -> Result<(), Fault> {
        let (goal, other) = (statement.goal.0, self.input.signed()?);
        let (implies, verdict) = match (self.rules.scoring(), statement.verdict) {
            // A position has only one Grundy value.
            (Scoring::Grundy, Verdict::Won) => (other != goal, Verdict::Lost),
            (Scoring::Margin | Scoring::Race, Verdict::Won) => (other > goal, Verdict::Won),
            (Scoring::Margin | Scoring::Race, Verdict::Lost) => (other < goal, Verdict::Lost),
            _ => return Err(Fault::NotAllowed("no other goal can imply this statement")),
        };
        require(implies, Fault::FalseWitness("the other goal does not imply this one"))?;
        let position = statement.position.clone();
        self.check(&Statement { position, goal: Goal(other), verdict }, depth)
    }

    fn bound(&self, statement: &Statement<R::Position>) -> Result<(), Fault> {
        require(
            self.rules.scoring().is_numeric(),
            Fault::NotAllowed("BOUND needs numeric values"),
        )?;
        let (least, greatest) = self.rules.bounds(&statement.position);
        let decides = match statement.verdict {
            Verdict::Won => least >= statement.goal.0,
            Verdict::Lost => greatest < statement.goal.0,
        };
        require(decides, Fault::FalseWitness("the bounds do not decide"))
    }

    fn lemma(&mut self, statement: &Statement<R::Position>, depth: usize) -> Result<(), Fault> {
        let left = self.rules.lemma(statement, &mut self.input)?;
        left.iter().try_for_each(|statement| self.check(statement, depth))
    }
}

#[inline]
fn require(holds: bool, otherwise: Fault) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(otherwise) }
}
