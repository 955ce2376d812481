//! An AND node of the proof: a loss, proved by an answer to every move.

use std::ops::ControlFlow;

use perebor_check::format::{MAX_CHUNK_BYTES, Step};
use perebor_check::{Goal, Rules, Scoring, Statement, Verdict};
use perebor_game::Certify;

use super::ProofError;
use super::walk::{GameStatement, Height, Unwritten, Walker};

/// Past this length a strategy step takes each further answer as an entry, and so as one byte.
pub(super) const CROWDED_BYTES: usize = MAX_CHUNK_BYTES / 16;
/// Progress is shown for so many nested strategy steps.
const PROGRESS_LEVELS: usize = 2;

/// A strategy step being written.
struct Answers<G: Certify> {
    start: usize,
    tallest: Height,
    done: u64,
    /// The level and the number of moves, if this step's progress is shown.
    shown: Option<(usize, u64)>,
    /// The answers that other threads were on, each with where in `out` it belongs.
    postponed: Vec<(usize, GameStatement<G>)>,
}

impl<G: Certify> Walker<'_, G> {
    pub(super) fn prove_loss(&mut self, statement: &GameStatement<G>) -> Result<Height, Unwritten> {
        let outer = (self.may_postpone, self.progress_level);
        let shown = self.progress_level.filter(|&level| level < PROGRESS_LEVELS);
        self.progress_level = shown.map(|level| level + 1);
        let shown = shown.map(|level| (level, self.count_moves(statement)));
        let mut answers =
            Answers { start: self.out.len(), tallest: 0, done: 0, shown, postponed: Vec::new() };

        self.out.push(Step::Strategy as u8);
        self.may_postpone = true;
        self.answer_every_move(statement, &mut answers)?;
        self.may_postpone = false;
        // From the back, so that an insertion moves none of the places still to be filled.
        while let Some((place, child)) = answers.postponed.pop() {
            let end = self.out.len();
            self.answer(child, &mut answers)?;
            let length = self.out.len() - end;
            self.out[place..].rotate_right(length);
        }
        (self.may_postpone, self.progress_level) = outer;
        Ok(1 + answers.tallest)
    }

    fn answer_every_move(
        &mut self,
        statement: &GameStatement<G>,
        answers: &mut Answers<G>,
    ) -> Result<(), Unwritten> {
        let (rules, verdict) = (self.rules, Verdict::Won);
        let mut outcome = Ok(());
        let listed = rules.moves(&statement.position, &mut |position, gain| {
            let goal = rules.scoring().goal_after(statement.goal, gain).map_err(Unwritten::from);
            outcome =
                goal.and_then(|goal| self.answer(Statement { position, goal, verdict }, answers));
            if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        outcome?;
        if listed.is_break() {
            return Err(ProofError::TooLarge(
                "the checker cannot list all the moves of a position",
            )
            .into());
        }
        if answers.done == 0 && answers.postponed.is_empty() {
            let actual =
                rules.scoring().judge(rules.end_value(&statement.position), statement.goal);
            return if actual == Verdict::Lost {
                Ok(())
            } else {
                Err(self.disagreement(statement))
            };
        }
        for goal in (0..self.heap(statement)).map(Goal) {
            self.answer(
                Statement { position: statement.position.clone(), goal, verdict },
                answers,
            )?;
        }
        Ok(())
    }

    fn answer(
        &mut self,
        child: GameStatement<G>,
        answers: &mut Answers<G>,
    ) -> Result<(), Unwritten> {
        self.threads.go_on()?;
        if let Some((level, total)) = answers.shown {
            self.threads.control.report(level, answers.done, total);
        }
        let start = self.out.len();
        let height = match self.prove(&child) {
            Ok(_) if start - answers.start > CROWDED_BYTES && self.out.len() > start + 1 => {
                self.spill(&child, start, 0)?
            }
            Ok(height) => height,
            Err(Unwritten::Postponed) => {
                self.out.truncate(start);
                answers.postponed.push((start, child));
                return Ok(());
            }
            failure => return failure.map(drop),
        };
        answers.tallest = answers.tallest.max(height);
        answers.done += 1;
        Ok(())
    }

    fn count_moves(&self, statement: &GameStatement<G>) -> u64 {
        let mut count = self.heap(statement) as u64;
        let _ = self.rules.moves(&statement.position, &mut |_, _| {
            count += 1;
            if self.threads.go_on().is_ok() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        count
    }

    /// The size of the nim heap beside the position.
    pub(super) fn heap(&self, statement: &GameStatement<G>) -> i16 {
        if self.rules.scoring() == Scoring::Grundy { statement.goal.0 } else { 0 }
    }
}
