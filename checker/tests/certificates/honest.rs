//! A plain minimax prover: one entry for each statement, which cites those that it needs.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;

use perebor_check::bytes::{Reader, write_signed};
use perebor_check::format::{Step, write_statement};
use perebor_check::{Claim, Goal, Outcome, Rules, Scoring, Setup, Statement, Verdict, Winner};

use crate::proof::{OwnedEntry, Proof};

const CHUNK_ENTRIES: usize = 8;

pub struct Honest<R: Rules> {
    pub rules: R,
    pub start: R::Position,
    values: HashMap<Vec<u8>, i16>,
    proved: HashSet<Vec<u8>>,
    entries: Vec<OwnedEntry>,
}

/// A proof of who wins. Under Grundy or margin scoring the exact value is a side claim.
pub fn honest<R: Rules>(setup: &Setup) -> Proof {
    let mut prover = Honest::<R>::new(setup);
    let start = prover.start.clone();
    let value = prover.value(&start, &mut { u32::MAX }).unwrap();
    let (winner, exact) = match prover.rules.scoring() {
        Scoring::Grundy => {
            (Outcome::Grundy(value as u16).winner(), Some(Outcome::Grundy(value as u16)))
        }
        Scoring::WinLoss => (if value == 0 { Winner::Second } else { Winner::First }, None),
        Scoring::Margin => (Outcome::Margin(value).winner(), Some(Outcome::Margin(value))),
        Scoring::Race => (Outcome::Margin(value).winner(), None),
    };
    let outcomes: Vec<_> = [Outcome::Winner(winner)].into_iter().chain(exact).collect();
    for outcome in &outcomes {
        outcome
            .statements(&prover.rules, &start)
            .unwrap()
            .iter()
            .for_each(|statement| prover.prove(statement));
    }
    Proof {
        claims: outcomes
            .into_iter()
            .map(|outcome| Claim { setup: setup.clone(), outcome })
            .collect(),
        chunks: prover.entries.chunks(CHUNK_ENTRIES).map(<[_]>::to_vec).collect(),
    }
}

impl<R: Rules> Honest<R> {
    pub fn new(setup: &Setup) -> Self {
        let (rules, start) = R::start(setup).unwrap();
        let (values, proved, entries) = Default::default();
        Self { rules, start, values, proved, entries }
    }

    pub fn encode(&self, statement: &Statement<R::Position>) -> Vec<u8> {
        let mut bytes = Vec::new();
        write_statement(&self.rules, statement, &mut bytes);
        bytes
    }

    /// Whether a statement is true. `None` if that takes too long to find out.
    pub fn holds(&mut self, statement: &Statement<R::Position>) -> Option<bool> {
        let value = self.value(&statement.position, &mut 500)?;
        let won = if self.rules.scoring().is_numeric() {
            value >= statement.goal.0
        } else {
            value != statement.goal.0
        };
        Some(won == (statement.verdict == Verdict::Won))
    }

    /// Each way of at most two bytes to name a move, with the loss that it would have to leave.
    pub fn named_moves(
        &self,
        statement: &Statement<R::Position>,
    ) -> Vec<(Vec<u8>, Statement<R::Position>)> {
        let names = (0..64).map(|one| vec![one]).chain((0..64).map(|two| vec![two / 8, two % 8]));
        let play = |name: Vec<u8>| {
            let input = &mut Reader::new(&name);
            let (position, gain) = self.rules.play(&statement.position, input).ok()?;
            input.finish().ok()?;
            let goal = self.rules.scoring().goal_after(statement.goal, gain).unwrap();
            Some((name, Statement { position, goal, verdict: Verdict::Lost }))
        };
        names.filter_map(play).collect()
    }

    fn children(&self, position: &R::Position) -> Vec<(R::Position, i16)> {
        let mut children = Vec::new();
        let _ = self.rules.moves(position, &mut |child, gain| {
            children.push((child, gain));
            ControlFlow::Continue(())
        });
        children
    }

    fn value(&mut self, position: &R::Position, budget: &mut u32) -> Option<i16> {
        let mut key = Vec::new();
        self.rules.write(position, &mut key);
        if let Some(&value) = self.values.get(&key) {
            return Some(value);
        }
        *budget = budget.checked_sub(1)?;
        let mut results = Vec::new();
        for (child, gain) in self.children(position) {
            results.push(gain - self.value(&child, budget)?);
        }
        let value = match (results.iter().max(), self.rules.scoring()) {
            (None, _) => self.rules.end_value(position),
            (_, Scoring::Grundy) => (0..i16::MAX).find(|value| !results.contains(&-value))?,
            (Some(best), Scoring::WinLoss) => 1 + best,
            (Some(best), Scoring::Margin | Scoring::Race) => *best,
        };
        self.values.insert(key, value);
        Some(value)
    }

    fn prove(&mut self, statement: &Statement<R::Position>) {
        let bytes = self.encode(statement);
        if self.proved.insert(bytes.clone()) {
            let (mut step, cited) = self.first_step(statement);
            cited.iter().for_each(|statement| self.prove(statement));
            step.extend(cited.iter().map(|_| Step::Cite as u8));
            self.entries.push(OwnedEntry { statement: bytes, step });
        }
    }

    /// The step up to its inner ones, and their statements.
    fn first_step(
        &mut self,
        statement: &Statement<R::Position>,
    ) -> (Vec<u8>, Vec<Statement<R::Position>>) {
        let Statement { position, goal, verdict } = statement;
        let scoring = self.rules.scoring();
        let children = self.children(position);
        if children.is_empty() {
            return (vec![Step::End as u8], Vec::new());
        }
        let heap = if scoring == Scoring::Grundy { goal.0 } else { 0 };
        let smaller = |verdict| {
            (0..heap).map(move |goal| Statement {
                position: position.clone(),
                goal: Goal(goal),
                verdict,
            })
        };
        if *verdict == Verdict::Lost {
            let answer = |(position, gain)| Statement {
                position,
                goal: scoring.goal_after(*goal, gain).unwrap(),
                verdict: Verdict::Won,
            };
            return (
                vec![Step::Strategy as u8],
                children.into_iter().map(answer).chain(smaller(Verdict::Won)).collect(),
            );
        }
        let moves = self
            .named_moves(statement)
            .into_iter()
            .map(|(name, loss)| ([&[Step::Move as u8], &name[..]].concat(), loss));
        let heap_moves = smaller(Verdict::Lost).map(|loss| {
            let mut step = vec![Step::OtherGoal as u8];
            write_signed(&mut step, loss.goal.0);
            (step, loss)
        });
        let (step, loss) =
            moves.chain(heap_moves).find(|(_, loss)| self.holds(loss).unwrap()).unwrap();
        (step, vec![loss])
    }
}
