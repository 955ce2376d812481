//! Short endings, played out by the checker's rules.
//!
//! A certificate may pass over a form that the literal board reaches: it has reduced the board at an
//! earlier move, or it has the value of a part from a lemma, which names no replies.

use perebor_check::{Fault, Statement, Verdict};
use perebor_engine::proof::AnyRules;

use super::facts::{Basis, Facts};
use super::form::Form;

const MOST_PLIES: usize = 24;
/// Of the forms that are looked at: for one ending, and for all of a strategy.
const MOST_FORMS: usize = 5_000;
const MOST_FORMS_IN_ALL: usize = 50_000;

pub(super) struct Endings<'a> {
    rules: &'a dyn AnyRules,
    uses_lemma: bool,
    looked_at: usize,
    limit: usize,
}

impl<'a> Endings<'a> {
    pub(super) fn new(rules: &'a dyn AnyRules, uses_lemma: bool) -> Self {
        Self { rules, uses_lemma, looked_at: 0, limit: 0 }
    }

    /// Adds what it finds to the facts. Returns whether the form is won.
    pub(super) fn play_out(&mut self, facts: &mut Facts, form: &Form) -> Result<bool, Fault> {
        if self.rules.scoring().is_numeric() || facts.is_cut_short() {
            return Ok(false);
        }
        self.limit = MOST_FORMS_IN_ALL.min(self.looked_at + MOST_FORMS);
        Ok(self.search(facts, form, MOST_PLIES)? == Some(Verdict::Won))
    }

    fn search(
        &mut self,
        facts: &mut Facts,
        form: &Form,
        plies: usize,
    ) -> Result<Option<Verdict>, Fault> {
        if plies == 0 || self.looked_at >= self.limit {
            return Ok(None);
        }
        // The checker's rules refuse to list very many moves.
        let Ok(children) = form.children(self.rules) else { return Ok(None) };
        self.looked_at += children.len();
        let mut open = Vec::new();
        for child in &children {
            match self.known(facts, child)? {
                Some(Verdict::Lost) => return Ok(Some(Verdict::Won)),
                Some(Verdict::Won) => {}
                None => open.push(child),
            }
        }
        for child in open {
            let Some(verdict) = self.search(facts, child, plies - 1)? else { return Ok(None) };
            facts.insert(child.clone(), verdict, Basis::Other);
            if verdict == Verdict::Lost {
                return Ok(Some(Verdict::Won));
            }
        }
        Ok(Some(Verdict::Lost))
    }

    fn known(&self, facts: &mut Facts, form: &Form) -> Result<Option<Verdict>, Fault> {
        if let Some((verdict, _)) = form.outright(self.rules)? {
            return Ok(Some(verdict));
        }
        let mut verdicts = [Verdict::Lost, Verdict::Won].into_iter();
        if let Some(verdict) = verdicts.find(|&verdict| facts.get(form, verdict).is_some()) {
            return Ok(Some(verdict));
        }
        if let ([part], true) = (&form.parts[..], self.uses_lemma) {
            let loss =
                Statement { position: part.clone(), goal: form.goal, verdict: Verdict::Lost };
            if self.rules.find_lemma(&loss)?.is_some() {
                facts.insert(form.clone(), Verdict::Lost, Basis::Lemma);
                return Ok(Some(Verdict::Lost));
            }
        }
        Ok(None)
    }
}
