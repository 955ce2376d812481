//! Proving a statement about a Sprague-Grundy sum.

use perebor_check::bytes::write_number;
use perebor_check::format::Step;
use perebor_check::{Fault, Goal, Parts, Rules, Statement, Verdict};
use perebor_game::{Certify, Proved};

use super::walk::{GameStatement, Height, Unwritten, Walker};

/// A part, as the rules and as the solver have it.
struct Part<G: Certify> {
    proved: Proved<G>,
    imported: G::Position,
}

/// A part's normal form as bytes, and how a pair names it: a flag, and perhaps a witness.
struct Form {
    bytes: Vec<u8>,
    witness: Vec<u8>,
}

impl<G: Certify> Walker<'_, G> {
    /// Values all parts but the hardest, and asks one question of that.
    pub(super) fn prove_sum(&mut self, statement: &GameStatement<G>) -> Result<Height, Unwritten> {
        let Parts { mut parts, heap } = self.rules.parts(&statement.position);
        let too_large = |_| Fault::Malformed("a heap is out of range");
        let mut goal = Goal(statement.goal.0 ^ i16::try_from(heap).map_err(too_large)?);
        if parts.len() == 1 {
            let position = parts.remove(0);
            if heap == 0 && self.are_equal(&position, &statement.position) {
                return self.prove_part(statement);
            }
            self.out.extend([Step::Sum as u8, 0]);
            return Ok(1 + self.prove_summand(&Statement { position, goal, ..*statement })?);
        }

        let import = |proved| Part { imported: self.game.import(self.rules, &proved), proved };
        let mut parts: Vec<Part<G>> = parts.into_iter().map(import).collect();
        self.cancel_pairs(&mut parts)?;
        let hardest =
            (0..parts.len()).max_by_key(|&at| self.game.effort(&parts[at].imported, goal));
        let Some(hardest) = hardest else {
            let holds = Verdict::from_won(goal != Goal(0)) == statement.verdict;
            return if holds { Ok(1) } else { Err(self.disagreement(statement)) };
        };
        write_number(&mut self.out, hardest as u64);
        let hardest = parts.remove(hardest);
        let mut tallest = 0;
        for Part { proved, imported } in parts {
            let value = self.searcher.value(&imported)?.0;
            write_number(&mut self.out, value as u64);
            let valued = Statement { position: proved, goal: Goal(value), verdict: Verdict::Lost };
            tallest = tallest.max(self.prove_summand(&valued)?);
            goal.0 ^= value;
        }
        Ok(1 + tallest.max(self.prove_summand(&Statement {
            position: hardest.proved,
            goal,
            ..*statement
        })?))
    }

    fn prove_summand(&mut self, statement: &GameStatement<G>) -> Result<Height, Unwritten> {
        let Some(step) = self.outright(statement)? else { return self.prove_part(statement) };
        self.out.push(step as u8);
        Ok(1)
    }

    /// Begins the step, and takes out of `parts` the pairs that have one normal form.
    fn cancel_pairs(&mut self, parts: &mut Vec<Part<G>>) -> Result<(), Fault> {
        let (mut count, mut pairs) = (0, Vec::new());
        let mut first = 0;
        while first < parts.len() {
            let Some((second, forms)) = self.find_twin(parts, first)? else {
                first += 1;
                continue;
            };
            // The later part goes first, which leaves the other's index as it is.
            for (index, form) in [second, first].into_iter().zip(forms) {
                parts.remove(index);
                write_number(&mut pairs, index as u64);
                pairs.extend(form.witness);
            }
            count += 1;
        }
        self.out.push(if count == 0 { Step::Sum } else { Step::Pairs } as u8);
        if count > 0 {
            write_number(&mut self.out, count);
            self.out.extend(pairs);
        }
        Ok(())
    }

    /// A later part with the normal form of `parts[first]`, with its form and then the first's.
    fn find_twin(
        &mut self,
        parts: &[Part<G>],
        first: usize,
    ) -> Result<Option<(usize, [Form; 2])>, Fault> {
        let tier = self.game.tier(&parts[first].imported);
        for (second, part) in parts.iter().enumerate().skip(first + 1) {
            if self.game.tier(&part.imported) == tier {
                let forms = [self.form(&part.proved)?, self.form(&parts[first].proved)?];
                if forms[0].bytes == forms[1].bytes {
                    return Ok(Some((second, forms)));
                }
            }
        }
        Ok(None)
    }

    fn form(&mut self, part: &Proved<G>) -> Result<Form, Fault> {
        let (start, mut bytes) = (self.out.len(), Vec::new());
        self.out.push(0);
        let normal = self.write_symmetry(part)?;
        self.out[start] = normal.is_some().into();
        self.rules.write(normal.as_ref().unwrap_or(part), &mut bytes);
        Ok(Form { bytes, witness: self.out.split_off(start) })
    }
}
