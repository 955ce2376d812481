//! One thread's walk over the checker's positions, writing the step for each statement.
//!
//! A statement passes through four stages, and stops at the first that proves it: a step with no
//! arguments (`prove`), a sum (`sum.rs`), a symmetry (`prove_part`), and then what is remembered
//! or the moves themselves (`prove_normal`, `or_node.rs`, `and_node.rs`).

use std::collections::VecDeque;

use perebor_check::bytes::{Reader, write_signed};
use perebor_check::format::{Entry, MAX_DEPTH, Step, write_statement};
use perebor_check::{Fault, Goal, Rules, Scoring, Statement, Verdict};
use perebor_game::{Certify, Proved};

use super::ProofError;
use super::and_node::CROWDED_BYTES;
use super::cache::{CacheKey, Cost, Memo};
use super::threads::{ProverThreads, WALK_STACK_BYTES};
use crate::search::{Search, Searcher};

/// A step up to this long is written in place when it is first needed, and becomes an entry only
/// if it is needed again. Most never are, which saves writing their positions.
const SHORT_STEP_BYTES: usize = 32;
/// A step that is longer, or took more work, is an entry even if it will not be cited. That
/// bounds an entry's size, and what a restart or a second thread has to do again.
const LONG_STEP_BYTES: usize = 4096;
const LONG_WORK: u64 = 4096;
/// Leaves room for the steps that one more round of the stages puts around a step.
const TALLEST_IN_PLACE: Height = MAX_DEPTH - 8;

pub(super) type GameStatement<G> = Statement<Proved<G>>;

/// How deep a step nests: 1 if it holds no other.
pub(super) type Height = usize;

/// Why a step was not written.
pub(super) enum Unwritten {
    /// Another thread is proving something that it needs.
    Postponed,
    Failed(Box<ProofError>),
}

impl<E: Into<ProofError>> From<E> for Unwritten {
    #[cold]
    fn from(error: E) -> Self {
        Self::Failed(Box::new(error.into()))
    }
}

pub(super) struct Walker<'a, G: Certify> {
    pub(super) game: &'a G,
    pub(super) rules: &'a G::Rules,
    pub(super) threads: &'a ProverThreads<'a>,
    pub(super) searcher: Searcher<'a, G>,
    /// The unfinished steps of all the statements on the current line, outermost first.
    pub(super) out: Vec<u8>,
    pub(super) may_postpone: bool,
    /// How many strategy steps are open, if this thread reports the progress.
    pub(super) progress_level: Option<usize>,
    /// While a frontier is sought: the statements that were cited in place of being proved.
    pub(super) frontier: Option<Vec<GameStatement<G>>>,
    steps: u64,
    key: CacheKey,
    pub(super) scratch: Vec<u8>,
    stack_top: usize,
}

impl<'a, G: Certify> Walker<'a, G> {
    pub(super) fn new(
        search: &'a Search<G>,
        rules: &'a G::Rules,
        threads: &'a ProverThreads<'a>,
        reports: bool,
    ) -> Self {
        Self {
            game: search.game(),
            rules,
            threads,
            searcher: search.searcher(),
            out: Vec::new(),
            may_postpone: false,
            progress_level: reports.then_some(0),
            frontier: None,
            steps: 0,
            key: CacheKey::default(),
            scratch: Vec::new(),
            stack_top: stack_address(),
        }
    }

    /// Sees to it that an entry proves exactly each of the statements.
    pub(super) fn prove_all(&mut self, statements: &[GameStatement<G>]) -> Result<(), ProofError> {
        let mut queue: VecDeque<_> = statements.iter().map(|statement| (statement, true)).collect();
        while let Some((statement, is_first_try)) = queue.pop_front() {
            self.out.clear();
            self.may_postpone = is_first_try;
            let work_before = self.work();
            match self
                .prove(statement)
                .and_then(|_| self.spill(statement, 0, self.work() - work_before))
            {
                Ok(_) => {}
                Err(Unwritten::Postponed) => queue.push_back((statement, false)),
                Err(Unwritten::Failed(error)) => return Err(*error),
            }
        }
        Ok(())
    }

    /// Appends a step that proves a true statement. A false one ends in an error.
    pub(super) fn prove(&mut self, statement: &GameStatement<G>) -> Result<Height, Unwritten> {
        self.steps += 1;
        if let Some(step) = self.outright(statement)? {
            self.out.push(step as u8);
            return Ok(1);
        }
        let memory = self.searcher.memory();
        if let Some(height) = self.game.write_short_proof(statement, memory, &mut self.out) {
            return Ok(height);
        }
        if self.rules.scoring() == Scoring::Grundy {
            self.prove_sum(statement)
        } else {
            self.prove_part(statement)
        }
    }

    /// The step with no arguments that proves the statement, if there is one.
    pub(super) fn outright(&self, statement: &GameStatement<G>) -> Result<Option<Step>, Unwritten> {
        let Statement { position, goal, verdict } = statement;
        let scoring = self.rules.scoring();
        let (step, actual) = if scoring.is_numeric()
            && let (least, greatest) = self.rules.bounds(position)
            && (least >= goal.0 || greatest < goal.0)
        {
            (Step::Bound, Verdict::from_won(least >= goal.0))
        } else if !scoring.is_numeric()
            && (*goal, *verdict) == (Goal(0), Verdict::Won)
            && self.game.may_finish(position, *goal)
            && self.rules.has_finish(position) == Ok(true)
        {
            (Step::Finish, Verdict::Won)
        } else if scoring.judge(self.rules.end_value(position), *goal) == *verdict
            && self.rules.is_over(position) == Ok(true)
        {
            (Step::End, *verdict)
        } else {
            return Ok(None);
        };
        if actual == *verdict { Ok(Some(step)) } else { Err(self.disagreement(statement)) }
    }

    /// Proves a statement whose position is not to be split.
    pub(super) fn prove_part(&mut self, statement: &GameStatement<G>) -> Result<Height, Unwritten> {
        // A win needs only one move, so it gains from its normal form only by being cited.
        if statement.verdict == Verdict::Lost || self.game.worth_citing(statement) {
            let start = self.out.len();
            self.out.push(Step::Same as u8);
            if let Some(position) = self.write_symmetry(&statement.position)? {
                return Ok(1 + self.prove_normal(&Statement { position, ..*statement })?);
            }
            self.out.truncate(start);
        }
        self.prove_normal(statement)
    }

    /// Appends a witness and gives the normal form, unless the position is left as it is.
    pub(super) fn write_symmetry(
        &mut self,
        position: &Proved<G>,
    ) -> Result<Option<Proved<G>>, Fault> {
        let start = self.out.len();
        if !self.game.write_symmetry(self.rules, position, &mut self.out) {
            return Ok(None);
        }
        self.read_back(start, |input| self.rules.same(position, input)).map(Some)
    }

    /// Has the rules read what was appended since `start`, just as the checker will.
    pub(super) fn read_back<T>(
        &self,
        start: usize,
        read: impl FnOnce(&mut Reader) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let input = &mut Reader::new(&self.out[start..]);
        let result = read(input)?;
        input.finish().map(|()| result)
    }

    /// Proves a statement whose position is not to be changed.
    pub(super) fn prove_normal(
        &mut self,
        statement: &GameStatement<G>,
    ) -> Result<Height, Unwritten> {
        if let Some(frontier) = &mut self.frontier {
            frontier.push(statement.clone());
            self.out.push(Step::Cite as u8);
            return Ok(1);
        }
        if let Some(height) = self.cite(statement)? {
            return Ok(height);
        }
        self.threads.go_on()?;
        self.searcher.poll()?;
        if self.stack_top.abs_diff(stack_address()) > WALK_STACK_BYTES {
            return Err(ProofError::TooLarge("a line of play is too long, or never ends").into());
        }
        let threads = self.threads;
        let mark = threads.mark_busy(self.key.hash());
        if mark.is_none() && self.may_postpone {
            return Err(Unwritten::Postponed);
        }

        let (start, work_before) = (self.out.len(), self.work());
        let height = self.expand(statement)?;
        let (length, work) = (self.out.len() - start, self.work() - work_before);

        let is_citable = self.game.worth_citing(statement);
        let longest = if is_citable { SHORT_STEP_BYTES } else { LONG_STEP_BYTES };
        if length > longest || work > LONG_WORK || height > TALLEST_IN_PLACE {
            return self.spill(statement, start, work);
        }
        if is_citable {
            let Statement { position, goal, verdict } = statement;
            self.key.set(self.rules, position, *goal, *verdict);
            let memo = Memo { goal: *goal, cost: Cost::of_work(work), step: &self.out[start..] };
            threads.writer.remember(&self.key, *verdict, memo);
        }
        Ok(height)
    }

    pub(super) fn expand(&mut self, statement: &GameStatement<G>) -> Result<Height, Unwritten> {
        let start = self.out.len();
        self.out.push(Step::Lemma as u8);
        if self.game.write_lemma(self.rules, statement, self.searcher.memory(), &mut self.out) {
            return self.follow_lemma(statement, start + 1);
        }
        self.out.truncate(start);
        match statement.verdict {
            Verdict::Won => self.prove_win(statement),
            Verdict::Lost => self.prove_loss(statement),
        }
    }

    /// Proves what is left by the lemma whose witness was written at `start`.
    pub(super) fn follow_lemma(
        &mut self,
        statement: &GameStatement<G>,
        start: usize,
    ) -> Result<Height, Unwritten> {
        let mut tallest = 0;
        for left in self.read_back(start, |input| self.rules.lemma(statement, input))? {
            let own_start = self.out.len();
            tallest = tallest.max(self.prove(&left)?);
            if own_start - start > CROWDED_BYTES && self.out.len() > own_start + 1 {
                self.spill(&left, own_start, 0)?;
            }
        }
        Ok(1 + tallest)
    }

    /// Proves the statement from one that is remembered, if that implies it.
    /// When it does not, `self.key` is left as the statement's own.
    fn cite(&mut self, statement: &GameStatement<G>) -> Result<Option<Height>, Unwritten> {
        let Statement { position, goal, verdict } = statement;
        let scoring = self.rules.scoring();
        let by_value = (scoring, *verdict) == (Scoring::Grundy, Verdict::Won);
        for &known_verdict in if by_value {
            &[Verdict::Lost, Verdict::Won][..]
        } else {
            std::slice::from_ref(verdict)
        } {
            self.key.set(self.rules, position, *goal, known_verdict);
            let start = self.out.len();
            let Some((known_goal, cost)) = self.threads.writer.cache.get(&self.key, |memo| {
                self.out.extend_from_slice(memo.step);
                (memo.goal, memo.cost)
            }) else {
                continue;
            };
            let implies = match known_verdict {
                _ if known_verdict != *verdict => known_goal != *goal,
                Verdict::Won => known_goal.0 >= goal.0,
                Verdict::Lost if scoring.is_numeric() => known_goal.0 <= goal.0,
                Verdict::Lost => known_goal == *goal,
            };
            if !implies {
                self.out.truncate(start);
                return if scoring.is_numeric() {
                    Ok(None)
                } else {
                    Err(self.disagreement(statement))
                };
            }
            if self.out.len() > start {
                let known = Statement {
                    position: position.clone(),
                    goal: known_goal,
                    verdict: known_verdict,
                };
                self.add_entry(&known, start, 0, cost)?;
            }
            if known_goal != *goal {
                self.out.push(Step::OtherGoal as u8);
                write_signed(&mut self.out, known_goal.0);
            }
            self.out.push(Step::Cite as u8);
            return Ok(Some(1 + Height::from(known_goal != *goal)));
        }
        Ok(None)
    }

    /// Whether the proof so far has a loss of this position, at the goal or one that implies it.
    /// Under Grundy scoring any goal will do, since the caller knows the value.
    pub(super) fn has_loss(&mut self, position: &Proved<G>, goal: Goal) -> Result<bool, Fault> {
        let start = self.out.len();
        let normal = self.write_symmetry(position)?;
        self.out.truncate(start);
        self.key.set(self.rules, normal.as_ref().unwrap_or(position), goal, Verdict::Lost);
        let known = self.threads.writer.cache.get(&self.key, |memo| memo.goal);
        Ok(known.is_some_and(|known| !self.rules.scoring().is_numeric() || known.0 <= goal.0)
            || self.threads.is_busy(self.key.hash()))
    }

    /// Moves the step written since `start` into an entry of its own, and cites that.
    pub(super) fn spill(
        &mut self,
        statement: &GameStatement<G>,
        start: usize,
        work: u64,
    ) -> Result<Height, Unwritten> {
        if self.out[start..] != [Step::Cite as u8] {
            self.add_entry(statement, start, work, Cost::of_work(work))?;
            self.out.push(Step::Cite as u8);
        }
        Ok(1)
    }

    /// Takes the step written since `start` off `out`.
    fn add_entry(
        &mut self,
        statement: &GameStatement<G>,
        start: usize,
        work: u64,
        cost: Cost,
    ) -> Result<(), ProofError> {
        let Statement { position, goal, verdict } = statement;
        let writer = self.threads.writer;
        self.key.set(self.rules, position, *goal, *verdict);
        // Another thread may have got there first.
        if writer.cache.get(&self.key, |memo| memo.goal == *goal && memo.step.is_empty())
            != Some(true)
        {
            self.scratch.clear();
            write_statement(self.rules, statement, &mut self.scratch);
            writer.add(Entry { statement: &self.scratch, step: &self.out[start..] }, work)?;
            writer.remember(&self.key, *verdict, Memo { goal: *goal, cost, step: &[] });
        }
        self.out.truncate(start);
        Ok(())
    }

    /// Whether two positions have the same bytes.
    pub(super) fn are_equal(&mut self, one: &Proved<G>, other: &Proved<G>) -> bool {
        self.scratch.clear();
        self.rules.write(one, &mut self.scratch);
        let middle = self.scratch.len();
        self.rules.write(other, &mut self.scratch);
        self.scratch[..middle] == self.scratch[middle..]
    }

    fn work(&self) -> u64 {
        self.steps + self.searcher.nodes()
    }

    #[cold]
    pub(super) fn disagreement(&self, statement: &GameStatement<G>) -> Unwritten {
        let mut position = Vec::new();
        self.rules.write(&statement.position, &mut position);
        ProofError::Disagreement { position, goal: statement.goal, verdict: statement.verdict }
            .into()
    }
}

/// Roughly where the stack ends now.
fn stack_address() -> usize {
    let marker = 0_u8;
    std::ptr::from_ref(std::hint::black_box(&marker)).addr()
}
