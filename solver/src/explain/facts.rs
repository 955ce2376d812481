//! What a checked certificate says, read from its claims downwards as diagrams need it.
//!
//! An entry cites only earlier ones and the file has no index, so each level of the proof takes a
//! few passes over the file. Memory depends on the budget of steps alone.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::{BufReader, Seek};
use std::ops::ControlFlow;

use perebor_check::bytes::{Reader, write_signed};
use perebor_check::format::{Entry, Frames, Step};
use perebor_check::{Error, Fault, Goal, Parts, Scoring, Statement, Verdict};
use perebor_engine::Control;
use perebor_engine::proof::{AnyRules, Encoded};

use super::form::{Form, heap_size, smaller_heaps};

/// A step counts once more against the budget for so many bytes of its position.
const BYTES_PER_STEP: usize = 32;
/// Of a sum of more parts, only single parts and the whole are looked for.
const MOST_GROUPED_PARTS: usize = 6;

/// How a statement is proved.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Basis {
    /// By other statements, or by an entry that was not read.
    Other,
    Lemma,
    /// A loss, by an answer to every move.
    Strategy,
    /// A win, by the move that leaves this loss.
    Reply(Form),
}

#[derive(Debug)]
struct Fact {
    goal: Goal,
    verdict: Verdict,
    basis: Basis,
}

pub(super) struct Facts<'a> {
    rules: &'a dyn AnyRules,
    file: &'a File,
    control: &'a Control,
    scoring: Scoring,
    /// By the parts of their forms.
    known: HashMap<Vec<Encoded>, Vec<Fact>>,
    /// The statements whose entries have been asked for.
    asked: HashSet<Vec<u8>>,
    /// Those of them that the next pass looks for.
    wanted: HashSet<Vec<u8>>,
    /// Cited statements that only a later diagram needs, by the parts of its form.
    deferred: HashMap<Vec<Encoded>, Vec<Deferred>>,
    /// Deferred losses, of which it is not yet known whether a lemma proves them.
    unseen: HashSet<Vec<u8>>,
    steps_left: usize,
}

struct Deferred {
    statement: Vec<u8>,
    /// The goal of the loss in which it answers a move, if it does.
    answers: Option<Goal>,
}

/// Which diagram needs what a step cites.
#[derive(Clone, Copy)]
enum Need<'a> {
    /// One that is being read.
    Now,
    /// Below a reply: that of the cited statement itself.
    Own,
    /// That of a loss whose moves are being answered, if it is ever drawn.
    Of(&'a Form),
}

impl<'a> Facts<'a> {
    /// Nothing is read yet, and no more than `steps` steps ever will be.
    pub(super) fn new(
        rules: &'a dyn AnyRules,
        file: &'a File,
        roots: &[Statement<Encoded>],
        steps: usize,
        control: &'a Control,
    ) -> Self {
        let wanted: HashSet<_> = roots.iter().map(statement_bytes).collect();
        let (known, deferred, unseen) = Default::default();
        let (scoring, asked) = (rules.scoring(), wanted.clone());
        Self {
            rules,
            file,
            control,
            scoring,
            known,
            asked,
            wanted,
            deferred,
            unseen,
            steps_left: steps,
        }
    }

    /// Reads the answers to every move in these forms, and whether lemmas settle what they leave.
    pub(super) fn read(&mut self, forms: &[&Form]) -> Result<(), Error> {
        while self.steps_left > 0 {
            forms.iter().for_each(|form| self.ask_deferred(form));
            if self.wanted.is_empty() {
                break;
            }
            let wanted = std::mem::take(&mut self.wanted);
            self.pass(wanted, Self::step_of_entry)?;
        }
        let unseen = std::mem::take(&mut self.unseen);
        self.pass(unseen, |facts, statement, step| match Step::read(step)? {
            Step::Lemma => facts.note(statement, Basis::Lemma).map(drop),
            _ => Ok(()),
        })
    }

    fn ask_deferred(&mut self, form: &Form) {
        // Outside a sum, the answers that show another Grundy value are of no use, and are many.
        let any_goal = self.scoring != Scoring::Grundy || form.parts.len() > 1;
        let is_needed =
            |cited: &mut Deferred| any_goal || cited.answers.is_none_or(|goal| goal == form.goal);
        for group in groups(&form.parts) {
            let Some(deferred) = self.deferred.get_mut(&group) else { continue };
            let needed: Vec<_> = deferred.extract_if(.., is_needed).collect();
            needed.into_iter().for_each(|cited| self.ask(cited.statement));
        }
    }

    /// Reads the first entry of each statement, which is the one that cannot cite it.
    fn pass(
        &mut self,
        mut statements: HashSet<Vec<u8>>,
        read: fn(&mut Self, &Statement<Encoded>, &mut Reader) -> Result<(), Fault>,
    ) -> Result<(), Error> {
        if statements.is_empty() {
            return Ok(());
        }
        each_entry(self.file, self.control, &mut |entry| {
            if statements.remove(entry.statement) {
                // The checker has accepted the step, so only a limit of ours can cut it short.
                let statement = self.rules.read_statement(entry.statement);
                let _ =
                    statement.and_then(|found| read(self, &found, &mut Reader::new(entry.step)));
            }
            if statements.is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    }

    /// The nearest goal that is known to have this verdict and implies it of the form, and why.
    pub(super) fn get(&self, form: &Form, verdict: Verdict) -> Option<(Goal, &Basis)> {
        let implies = |fact: &&Fact| match verdict {
            _ if fact.verdict != verdict => false,
            _ if !self.scoring.is_numeric() => fact.goal == form.goal,
            Verdict::Won => fact.goal.0 >= form.goal.0,
            Verdict::Lost => fact.goal.0 <= form.goal.0,
        };
        let facts = self.known.get(&form.parts).into_iter().flatten().filter(implies);
        let found = facts
            .min_by_key(|fact| (fact.basis == Basis::Other, fact.goal.0.abs_diff(form.goal.0)));
        found.map(|fact| (fact.goal, &fact.basis)).or_else(|| {
            let is_sum = (self.scoring, verdict) == (Scoring::Grundy, Verdict::Lost);
            (is_sum && self.value(&form.parts)? == form.goal.0)
                .then_some((form.goal, &Basis::Other))
        })
    }

    /// The Grundy value of a sum, from those of its parts or of groups of them.
    fn value(&self, parts: &[Encoded]) -> Option<i16> {
        let Some(first) = parts.first() else { return Some(0) };
        groups(parts).filter(|group| group[0] == *first).find_map(|group| {
            let loss = self.known.get(&group)?.iter().find(|fact| fact.verdict == Verdict::Lost)?;
            let rest: Vec<_> = parts.iter().filter(|part| !group.contains(part)).cloned().collect();
            Some(loss.goal.0 ^ self.value(&rest)?)
        })
    }

    /// Whether the budget of steps has left some of what was asked for unread.
    pub(super) fn is_cut_short(&self) -> bool {
        self.steps_left == 0
    }

    pub(super) fn insert(&mut self, Form { parts, goal }: Form, verdict: Verdict, basis: Basis) {
        let facts = self.known.entry(parts).or_default();
        match facts.iter_mut().find(|fact| (fact.goal, fact.verdict) == (goal, verdict)) {
            Some(fact) if fact.basis == Basis::Other => fact.basis = basis,
            Some(_) => {}
            None => facts.push(Fact { goal, verdict, basis }),
        }
    }
}

/// Steps are followed as the checker follows them, and what they prove is noted.
impl Facts<'_> {
    fn ask(&mut self, statement: Vec<u8>) {
        if self.asked.insert(statement.clone()) {
            self.wanted.insert(statement);
        }
    }

    fn note(&mut self, statement: &Statement<Encoded>, basis: Basis) -> Result<Form, Fault> {
        let form = Form::of(self.rules, &statement.position, statement.goal)?;
        self.insert(form.clone(), statement.verdict, basis);
        Ok(form)
    }

    fn cite(&mut self, statement: &Statement<Encoded>, need: Need) -> Result<(), Fault> {
        let (form, bytes) = (self.note(statement, Basis::Other)?, statement_bytes(statement));
        let (parts, answers) = match need {
            Need::Now => {
                self.ask(bytes);
                return Ok(());
            }
            Need::Own => (form.parts, None),
            Need::Of(loss) => (loss.parts.clone(), Some(loss.goal)),
        };
        if !self.asked.contains(&bytes) {
            self.unseen.extend((statement.verdict == Verdict::Lost).then(|| bytes.clone()));
            self.deferred.entry(parts).or_default().push(Deferred { statement: bytes, answers });
        }
        Ok(())
    }

    fn step_of_entry(
        &mut self,
        statement: &Statement<Encoded>,
        input: &mut Reader,
    ) -> Result<(), Fault> {
        self.step(statement, Need::Now, input)
    }

    fn step(
        &mut self,
        statement: &Statement<Encoded>,
        need: Need,
        input: &mut Reader,
    ) -> Result<(), Fault> {
        let Statement { position, goal, verdict } = statement;
        let (rules, scoring) = (self.rules, self.scoring);
        self.steps_left = self.steps_left.saturating_sub(1 + position.len() / BYTES_PER_STEP);
        if self.steps_left == 0 {
            return Err(Fault::TooHard);
        }
        let about = |position, goal, verdict| Statement { position, goal, verdict };
        match Step::read(input)? {
            Step::Finish | Step::End | Step::Bound => Ok(()),
            Step::Cite => self.cite(statement, need),
            Step::Move => {
                let (child, gain) = rules.play(position, input)?;
                let loss = about(child, scoring.goal_after(*goal, gain)?, Verdict::Lost);
                self.note_reply(statement, &loss)?;
                self.step(&loss, Need::Own, input)
            }
            Step::OtherGoal => {
                let other = Goal(input.signed()?);
                if scoring.is_numeric() {
                    return self.step(&about(position.clone(), other, *verdict), need, input);
                }
                let loss = about(position.clone(), other, Verdict::Lost);
                if other.0 > goal.0 {
                    // The move down to the goal is among the answers of that loss.
                    return self.step(&loss, need, input);
                }
                self.note_reply(statement, &loss)?;
                self.step(&loss, Need::Own, input)
            }
            Step::Strategy => {
                let form = self.note(statement, Basis::Strategy)?;
                let in_heap = if matches!(need, Need::Own) { Need::Of(&form) } else { need };
                let moves = rules.moves(position)?;
                let heaps = smaller_heaps(scoring, if moves.is_empty() { Goal(0) } else { *goal });
                for (child, gain) in moves {
                    let win = about(child, scoring.goal_after(*goal, gain)?, Verdict::Won);
                    self.step(&win, Need::Of(&form), input)?;
                }
                heaps
                    .map(|smaller| about(position.clone(), smaller, Verdict::Won))
                    .try_for_each(|win| self.step(&win, in_heap, input))
            }
            Step::Same => {
                self.step(&about(rules.same(position, input)?, *goal, *verdict), need, input)
            }
            Step::Lemma => {
                self.note(statement, Basis::Lemma)?;
                rules
                    .lemma(statement, input)?
                    .iter()
                    .try_for_each(|left| self.step(left, need, input))
            }
            step @ (Step::Sum | Step::Pairs) => self.sum(step, statement, need, input),
        }
    }

    fn note_reply(
        &mut self,
        win: &Statement<Encoded>,
        loss: &Statement<Encoded>,
    ) -> Result<(), Fault> {
        let left = self.note(loss, Basis::Other)?;
        self.note(win, Basis::Reply(left)).map(drop)
    }

    fn sum(
        &mut self,
        step: Step,
        statement: &Statement<Encoded>,
        need: Need,
        input: &mut Reader,
    ) -> Result<(), Fault> {
        let Parts { mut parts, heap } = self.rules.parts(&statement.position)?;
        let mut goal = Goal(statement.goal.0 ^ heap_size(heap)?);
        let pairs = if step == Step::Pairs { input.number()? } else { 0 };
        for _ in 0..2 * pairs {
            let part = parts.remove(input.below(parts.len())?);
            if input.below(2)? == 1 {
                self.rules.same(&part, input)?;
            }
        }
        if parts.is_empty() {
            return Ok(());
        }
        let chosen = parts.remove(input.below(parts.len())?);
        for position in parts {
            let value = Goal(input.below(1 << 15)? as i16);
            self.step(&Statement { position, goal: value, verdict: Verdict::Lost }, need, input)?;
            goal.0 ^= value.0;
        }
        self.step(&Statement { position: chosen, goal, verdict: statement.verdict }, need, input)
    }
}

/// The groups of a sum's parts that a certificate may know as one position.
fn groups(parts: &[Encoded]) -> Box<dyn Iterator<Item = Vec<Encoded>> + '_> {
    if parts.len() > MOST_GROUPED_PARTS {
        return Box::new(parts.iter().map(|part| vec![part.clone()]).chain([parts.to_vec()]));
    }
    Box::new((1..1 << parts.len()).map(|members: usize| {
        let chosen = parts.iter().enumerate().filter(|(index, _)| members >> index & 1 == 1);
        chosen.map(|(_, part)| part.clone()).collect()
    }))
}

pub(super) fn statement_bytes(statement: &Statement<Encoded>) -> Vec<u8> {
    let mut bytes = statement.position.clone();
    write_signed(&mut bytes, statement.goal.0);
    bytes.push(u8::from(statement.verdict == Verdict::Won));
    bytes
}

/// Visits the entries of a checked certificate in order.
pub(super) fn each_entry(
    mut file: &File,
    control: &Control,
    visit: &mut dyn FnMut(Entry) -> ControlFlow<()>,
) -> Result<(), Error> {
    file.rewind().map_err(Error::Read)?;
    let (mut frames, _) = Frames::start(BufReader::new(file))?;
    while let Some(chunk) = frames.next_chunk()? {
        if control.is_stopped() {
            return Err(Error::Stopped);
        }
        let changed = |fault| Error::Read(std::io::Error::other(fault));
        let raw = chunk.unpack().map_err(changed)?;
        let input = &mut Reader::new(&raw);
        while !input.rest().is_empty() {
            if visit(Entry::read(input).map_err(changed)?).is_break() {
                return Ok(());
            }
        }
    }
    Ok(())
}
