//! An OR node of the proof: a win, proved by one move.
//!
//! Any winning move would do. One whose result is in the proof already costs nothing more, and
//! one that the solver still knows to win costs no search, so those are looked for first.

use std::ops::ControlFlow;

use perebor_check::bytes::{write_number, write_signed};
use perebor_check::format::Step;
use perebor_check::{Goal, Rules, Scoring, Statement, Verdict};
use perebor_game::Certify;

use super::value_moves::{LEAST_VALUE, Row};
use super::walk::{GameStatement, Height, Unwritten, Walker};
use crate::lock;

/// A move, by its index in the rules' order, and the loss that it should leave.
struct Candidate<G: Certify> {
    index: u64,
    loss: GameStatement<G>,
}

impl<G: Certify> Walker<'_, G> {
    pub(super) fn prove_win(&mut self, statement: &GameStatement<G>) -> Result<Height, Unwritten> {
        let position = self.game.import(self.rules, &statement.position);
        let heap = self.heap(statement);
        match (heap > 0).then(|| self.searcher.known(&position).value()).flatten() {
            Some(value) if value.0 < heap => {
                // A move leaves a smaller position to value than the heap does.
                if !self.game.values_every_child()
                    && let Some(known) = self.best_known(statement)?
                {
                    return self.play(statement, &known);
                }
                return self.take_from_heap(statement, Goal(value.0));
            }
            Some(value) if value.0 >= LEAST_VALUE && self.game.values_every_child() => {
                if let Some(height) = self.play_to_value(statement, value.0)? {
                    return Ok(height);
                }
            }
            _ => {}
        }
        if !self.game.has_quick_win(&position, statement.goal)
            && let Some(known) = self.best_known(statement)?
        {
            if !self.game.worth_citing(&known.loss)
                && let child = self.game.import(self.rules, &known.loss.position)
                && let Some(height) = self.lemma_after(statement, &child)?
            {
                return Ok(height);
            }
            return self.play(statement, &known);
        }
        if let Some(child) = self.searcher.winning_child(&position, statement.goal)? {
            if let Some(height) = self.lemma_after(statement, &child)? {
                return Ok(height);
            }
            let start = self.out.len();
            self.out.push(Step::Move as u8);
            if self.game.write_move_to(self.rules, &statement.position, &child, &mut self.out) {
                return self.follow_move(statement, start + 1);
            }
            self.out.truncate(start);
            if let Some(found) = self.find_move_to(statement, &child)? {
                return self.play(statement, &found);
            }
        }
        for smaller in (0..heap).map(Goal) {
            if !self.searcher.wins(&position, smaller)? {
                return self.take_from_heap(statement, smaller);
            }
        }
        // The solver may have reduced the position to one with other moves.
        let searched = self.find(statement, |walker, candidate| {
            let child = walker.game.import(walker.rules, &candidate.loss.position);
            Ok(!walker.searcher.wins(&child, candidate.loss.goal)?)
        })?;
        self.play(statement, &searched.ok_or_else(|| self.disagreement(statement))?)
    }

    /// Plays a move that is known to leave the goal as the value, in a position of this value.
    fn play_to_value(
        &mut self,
        statement: &GameStatement<G>,
        value: i16,
    ) -> Result<Option<Height>, Unwritten> {
        let Some(index) = self.index_to_value(statement, value)? else { return Ok(None) };
        let start = self.out.len();
        self.out.push(Step::Move as u8);
        write_number(&mut self.out, index);
        // Rules with a `play` of their own may read an index as another move, or as none.
        let played = self.read_back(start + 1, |input| self.rules.play(&statement.position, input));
        if let Ok((position, _)) = played
            && self.searcher.peek(&self.game.import(self.rules, &position), statement.goal)
                == Some(false)
        {
            let loss = Statement { position, goal: statement.goal, verdict: Verdict::Lost };
            return Ok(Some(1 + self.prove(&loss)?));
        }
        self.out.truncate(start);
        Ok(None)
    }

    /// Proves a win by the game's lemma, if it has one that begins with the move to `child`.
    fn lemma_after(
        &mut self,
        statement: &GameStatement<G>,
        child: &G::Position,
    ) -> Result<Option<Height>, Unwritten> {
        let start = self.out.len();
        self.out.push(Step::Lemma as u8);
        let memory = self.searcher.memory();
        if self.game.write_lemma_after(self.rules, statement, child, memory, &mut self.out) {
            return self.follow_lemma(statement, start + 1).map(Some);
        }
        self.out.truncate(start);
        Ok(None)
    }

    fn index_to_value(
        &mut self,
        statement: &GameStatement<G>,
        value: i16,
    ) -> Result<Option<u64>, Unwritten> {
        self.scratch.clear();
        self.rules.write(&statement.position, &mut self.scratch);
        if let Some(row) = lock(&self.threads.value_moves).get(&self.scratch) {
            return Ok(row.move_to(statement.goal));
        }
        let mut row = Row::new(value);
        self.find(statement, |walker, Candidate { index, loss }| {
            let child = walker.game.import(walker.rules, &loss.position);
            if let Some(value) = walker.searcher.known(&child).value() {
                row.offer(value.0, *index);
            }
            Ok(false)
        })?;
        let index = row.move_to(statement.goal);
        lock(&self.threads.value_moves).insert(&self.scratch, row);
        Ok(index)
    }

    /// The best of the moves that are known to win without search.
    fn best_known(
        &mut self,
        statement: &GameStatement<G>,
    ) -> Result<Option<Candidate<G>>, Unwritten> {
        let mut easiest: Option<(i64, Candidate<G>)> = None;
        let mut can_cite = true;
        let in_proof = self.find(statement, |walker, Candidate { index, loss }| {
            // Where results are not cited, the game's own search beats a look at every move.
            if *index == 0 && !walker.game.worth_citing(loss) {
                can_cite = false;
                return Ok(true);
            }
            let child = walker.game.import(walker.rules, &loss.position);
            if walker.searcher.peek(&child, loss.goal) != Some(false) {
                return Ok(false);
            }
            let effort = walker.game.effort(&child, loss.goal);
            if easiest.as_ref().is_none_or(|(least, _)| effort < *least) {
                easiest = Some((effort, Candidate { index: *index, loss: loss.clone() }));
            }
            walker.costs_nothing(loss)
        })?;
        Ok(in_proof.filter(|_| can_cite).or(easiest.map(|(_, candidate)| candidate)))
    }

    /// Whether the proof so far has all that a true loss needs.
    fn costs_nothing(&mut self, loss: &GameStatement<G>) -> Result<bool, Unwritten> {
        if self.outright(loss)?.is_some() {
            return Ok(true);
        }
        if self.rules.scoring() != Scoring::Grundy {
            return Ok(self.has_loss(&loss.position, loss.goal)?);
        }
        for part in self.rules.parts(&loss.position).parts {
            if !self.has_loss(&part, loss.goal)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// A move to a child that the solver has just found lost, or to any other known to be.
    fn find_move_to(
        &mut self,
        statement: &GameStatement<G>,
        child: &G::Position,
    ) -> Result<Option<Candidate<G>>, Unwritten> {
        let (mut wanted, mut key) = (Vec::new(), Vec::new());
        self.game.write_key(child, &mut wanted);
        self.find(statement, |walker, Candidate { loss, .. }| {
            let child = walker.game.import(walker.rules, &loss.position);
            if let Some(won) = walker.searcher.peek(&child, loss.goal) {
                return Ok(!won);
            }
            key.clear();
            walker.game.write_key(&child, &mut key);
            Ok(key == wanted && !walker.searcher.wins(&child, loss.goal)?)
        })
    }

    /// The first move that `accept` takes.
    fn find(
        &mut self,
        statement: &GameStatement<G>,
        mut accept: impl FnMut(&mut Self, &Candidate<G>) -> Result<bool, Unwritten>,
    ) -> Result<Option<Candidate<G>>, Unwritten> {
        let rules = self.rules;
        let (mut indices, mut found) = (0.., Ok(None));
        let mut consider = |position, gain| {
            self.threads.go_on()?;
            let goal = rules.scoring().goal_after(statement.goal, gain)?;
            let loss = Statement { position, goal, verdict: Verdict::Lost };
            let candidate = Candidate { index: indices.next().unwrap_or_default(), loss };
            Ok(accept(self, &candidate)?.then_some(candidate))
        };
        let _ = rules.moves(&statement.position, &mut |position, gain| match consider(
            position, gain,
        ) {
            Ok(None) => ControlFlow::Continue(()),
            outcome => {
                found = outcome;
                ControlFlow::Break(())
            }
        });
        found
    }

    fn play(
        &mut self,
        statement: &GameStatement<G>,
        candidate: &Candidate<G>,
    ) -> Result<Height, Unwritten> {
        self.out.push(Step::Move as u8);
        let start = self.out.len();
        let Candidate { index, loss } = candidate;
        self.game.write_move(
            self.rules,
            &statement.position,
            *index,
            &loss.position,
            &mut self.out,
        );
        self.follow_move(statement, start)
    }

    /// Proves the loss that is left by the move written at `start`.
    fn follow_move(
        &mut self,
        statement: &GameStatement<G>,
        start: usize,
    ) -> Result<Height, Unwritten> {
        let (position, gain) =
            self.read_back(start, |input| self.rules.play(&statement.position, input))?;
        let goal = self.rules.scoring().goal_after(statement.goal, gain)?;
        Ok(1 + self.prove(&Statement { position, goal, verdict: Verdict::Lost })?)
    }

    fn take_from_heap(
        &mut self,
        statement: &GameStatement<G>,
        value: Goal,
    ) -> Result<Height, Unwritten> {
        self.out.push(Step::OtherGoal as u8);
        write_signed(&mut self.out, value.0);
        let loss =
            Statement { position: statement.position.clone(), goal: value, verdict: Verdict::Lost };
        Ok(1 + self.prove_part(&loss)?)
    }
}
