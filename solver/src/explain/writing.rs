//! A chosen strategy as a certificate. Each diagram is a strategy step, and each reply a move.

use std::collections::HashSet;

use perebor_check::bytes::{write_number, write_signed};
use perebor_check::format::{self, Entry, Step};
use perebor_check::{Claim, Goal, Parts, Scoring, Statement, Verdict};
use perebor_engine::Control;
use perebor_engine::proof::{AnyRules, Encoded, ProofError, ProofWriter};

use super::facts::statement_bytes;
use super::form::{Form, NormalForm, heap_size, smaller_heaps};
use super::graph::{Graph, NodeId, Proof};

/// The checker has no step from one sum to another of the same parts, so a diagram may take many
/// entries. This bounds the forms that are made for them.
const MOST_FORMS: usize = 1_000_000;
/// A game's reductions may give other forms when they are applied in another order.
const ASTRAY: ProofError = ProofError::TooLarge("a position is outside the strategy");

pub(super) struct StrategyWriter<'a> {
    rules: &'a dyn AnyRules,
    graph: &'a Graph,
    replies: &'a [NodeId],
    control: &'a Control,
    proof: ProofWriter<Vec<format::PackedChunk>>,
    written: HashSet<Vec<u8>>,
    forms_left: usize,
}

impl<'a> StrategyWriter<'a> {
    pub(super) fn new(
        rules: &'a dyn AnyRules,
        graph: &'a Graph,
        replies: &'a [NodeId],
        control: &'a Control,
    ) -> Self {
        let (proof, written) = (ProofWriter::new(Vec::new(), 1 << 16), HashSet::new());
        Self { rules, graph, replies, control, proof, written, forms_left: MOST_FORMS }
    }

    /// The bytes of the file. The statements are those of the claims.
    pub(super) fn write(
        mut self,
        claims: &[Claim],
        statements: &[Statement<Encoded>],
    ) -> Result<Vec<u8>, ProofError> {
        for statement in statements {
            let Statement { position, goal, verdict } = statement;
            let mut step = Vec::new();
            match verdict {
                Verdict::Won => self.win(position, *goal, None, &mut step)?,
                Verdict::Lost => self.loss(position, *goal, &mut step)?,
            }
            self.add_entry(statement_bytes(statement), &step)?;
        }
        self.proof.checkpoint()?;
        let (chunks, mut file) = (self.proof.with_sink(std::mem::take), Vec::new());
        format::write_start(&mut file, claims)
            .and_then(|()| chunks.iter().try_for_each(|chunk| chunk.write(&mut file)))
            .and_then(|()| format::write_end(&mut file, chunks.len() as u64))
            .map_err(ProofError::Chunk)?;
        Ok(file)
    }

    fn add_entry(&mut self, statement: Vec<u8>, step: &[u8]) -> Result<(), ProofError> {
        if !self.written.contains(&statement) {
            self.proof.add(Entry { statement: &statement, step }, 0)?;
            self.written.insert(statement);
        }
        Ok(())
    }

    fn form(&mut self, position: &[u8], goal: Goal) -> Result<Form, ProofError> {
        if self.control.is_stopped() {
            return Err(ProofError::Stopped);
        }
        self.forms_left = self.forms_left.checked_sub(1).ok_or(ASTRAY)?;
        Ok(Form::of(self.rules, position, goal)?)
    }

    /// Writes the step that needs no witness, if there is one.
    fn outright(&self, position: &[u8], goal: Goal, out: &mut Vec<u8>) -> Result<bool, ProofError> {
        let (scoring, start) = (self.rules.scoring(), out.len());
        if self.rules.end_value(position)?.is_some() {
            out.push(Step::End as u8);
        } else if scoring.is_numeric() {
            let (least, greatest) = self.rules.bounds(position)?;
            out.extend((least >= goal.0 || greatest < goal.0).then_some(Step::Bound as u8));
        }
        Ok(out.len() > start)
    }

    fn normalise(&self, position: &[u8], out: &mut Vec<u8>) -> Result<Encoded, ProofError> {
        let NormalForm { position, witness } = NormalForm::of(self.rules, position)?;
        out.extend(witness.into_iter().flat_map(|bytes| [vec![Step::Same as u8], bytes].concat()));
        Ok(position)
    }

    fn loss(&mut self, position: &[u8], goal: Goal, out: &mut Vec<u8>) -> Result<(), ProofError> {
        if self.outright(position, goal, out)? || self.sum(position, goal, out)? {
            return Ok(());
        }
        let position = self.normalise(position, out)?;
        out.push(Step::Cite as u8);
        let statement = Statement { position, goal, verdict: Verdict::Lost };
        let bytes = statement_bytes(&statement);
        if self.written.contains(&bytes) {
            return Ok(());
        }
        let form = self.form(&statement.position, goal)?;
        let step = match self.graph.ids.get(&form).map(|&id| &self.graph.nodes[id].proof) {
            Some(Proof::Lemma(witness)) => [&[Step::Lemma as u8], &witness[..]].concat(),
            _ => self.strategy(&statement.position, goal, &form)?,
        };
        self.add_entry(bytes, &step)
    }

    fn strategy(
        &mut self,
        position: &[u8],
        goal: Goal,
        form: &Form,
    ) -> Result<Vec<u8>, ProofError> {
        let (scoring, mut step) = (self.rules.scoring(), vec![Step::Strategy as u8]);
        for (child, gain) in self.rules.moves(position)? {
            self.win(&child, scoring.goal_after(goal, gain)?, Some(form), &mut step)?;
        }
        for smaller in smaller_heaps(scoring, goal) {
            self.win(position, smaller, Some(form), &mut step)?;
        }
        Ok(step)
    }

    /// `parent` is the form of the loss that a move has just been made in.
    fn win(
        &mut self,
        position: &[u8],
        goal: Goal,
        parent: Option<&Form>,
        out: &mut Vec<u8>,
    ) -> Result<(), ProofError> {
        if self.outright(position, goal, out)? {
            return Ok(());
        }
        let (graph, form) = (self.graph, self.form(position, goal)?);
        let is_answered = |win: &&NodeId| {
            parent.is_none_or(|parent| {
                graph.ids.get(parent).is_some_and(|&loss| graph.children(loss).contains(win))
            })
        };
        let target = match graph.ids.get(&form).filter(is_answered) {
            // A move in what has cancelled is answered so that it cancels again.
            None => parent.ok_or(ASTRAY)?,
            Some(&win) => match &graph.nodes[win].proof {
                Proof::Outright => &Form { parts: Vec::new(), goal: Goal(0) },
                Proof::Children(_) => &graph.nodes[self.replies[win]].form,
                Proof::Lemma(witness) => {
                    self.normalise(position, out)?;
                    out.push(Step::Lemma as u8);
                    out.extend(witness);
                    return Ok(());
                }
            },
        };
        self.reply(position, goal, target, out)
    }

    fn reply(
        &mut self,
        position: &[u8],
        goal: Goal,
        target: &Form,
        out: &mut Vec<u8>,
    ) -> Result<(), ProofError> {
        let scoring = self.rules.scoring();
        let mut moves: Vec<_> = (0..).zip(self.rules.moves(position)?).collect();
        if target.parts.is_empty() {
            moves.sort_by_cached_key(|(_, (child, _))| self.rules.end_value(child) == Ok(None));
        }
        // An ended game has no normal form, so any loss that needs no proof will do for another.
        let is_outright = target.outright(self.rules)?.is_some();
        for (index, (child, gain)) in moves {
            let goal = scoring.goal_after(goal, gain)?;
            let form = self.form(&child, goal)?;
            if form == *target
                || is_outright && matches!(form.outright(self.rules)?, Some((Verdict::Lost, _)))
            {
                out.push(Step::Move as u8);
                out.extend(self.rules.write_move(position, index, &child)?);
                return self.loss(&child, goal, out);
            }
        }
        for smaller in smaller_heaps(scoring, goal) {
            if self.form(position, smaller)? == *target {
                out.push(Step::OtherGoal as u8);
                write_signed(out, smaller.0);
                return self.loss(position, smaller, out);
            }
        }
        Err(ASTRAY)
    }

    /// Proves a loss as a sum, if at most one part is left when equal ones have cancelled. More
    /// parts would need their Grundy values, which are no part of a strategy.
    fn sum(&mut self, position: &[u8], goal: Goal, out: &mut Vec<u8>) -> Result<bool, ProofError> {
        if self.rules.scoring() != Scoring::Grundy {
            return Ok(false);
        }
        let Parts { parts, heap } = self.rules.parts(position)?;
        if parts.iter().any(|part| part == position) {
            return Ok(false);
        }
        let mut left: Vec<(Encoded, Option<NormalForm>)> = Vec::new();
        let (mut count, mut pairs) = (0, Vec::new());
        for part in parts {
            if self.rules.end_value(&part)?.is_some() {
                left.push((part, None));
                continue;
            }
            let normal = NormalForm::of(self.rules, &part)?;
            let is_twin = |other: &NormalForm| other.position == normal.position;
            let Some(twin) = left.iter().position(|(_, other)| other.as_ref().is_some_and(is_twin))
            else {
                left.push((part, Some(normal)));
                continue;
            };
            // The later part goes first, which leaves the other's index as it is.
            for (index, normal) in [(left.len(), Some(normal)), (twin, left.remove(twin).1)] {
                let witness = normal.and_then(|normal| normal.witness);
                write_number(&mut pairs, index as u64);
                pairs.push(witness.is_some().into());
                pairs.extend(witness.into_iter().flatten());
            }
            count += 1;
        }
        let live: Vec<_> = (0..left.len()).filter(|&index| left[index].1.is_some()).collect();
        if live.len() > 1 {
            return Ok(false);
        }
        out.push(Step::Pairs as u8);
        write_number(out, count);
        out.extend(pairs);
        if !left.is_empty() {
            let chosen = live.first().copied().unwrap_or(0);
            write_number(out, chosen as u64);
            out.extend([0, Step::End as u8].repeat(left.len() - 1));
            self.loss(&left[chosen].0, Goal(goal.0 ^ heap_size(heap)?), out)?;
        }
        Ok(true)
    }
}
