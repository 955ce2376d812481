//! Facts from a certificate.

use perebor_check::{Certificate, Error, Goal, Limits, NO_PROGRESS, Scoring, Verdict};
use perebor_game::{Certify, Known, Value, key};

use super::{TranspositionTable, Work};

impl TranspositionTable {
    /// Checks a certificate and learns every statement in it. They are learnt while it is being
    /// checked, so after an error these facts must be thrown away.
    pub(crate) fn import<G: Certify>(
        &self,
        game: &G,
        certificate: Certificate,
        limits: &Limits,
    ) -> Result<(), Error> {
        let scoring = game.scoring();
        let checked = certificate.visit::<G::Rules>(limits, NO_PROGRESS, &|rules, statement| {
            let whole = game.import(rules, &statement.position);
            let mut parts = Vec::new();
            let heap = (scoring == Scoring::Grundy)
                .then(|| game.split(&whole, &mut |part| parts.push(part)))
                .flatten();
            // A sum says nothing of any one part, and its parts have statements of their own.
            let (position, Value(heap)) = match (heap, &parts[..]) {
                (None, _) => (&whole, Value(0)),
                (Some(heap), [only]) => (only, heap),
                _ => return,
            };
            if game.worth_storing(position) {
                let (goal, won) =
                    (Goal(statement.goal.0 ^ heap), statement.verdict == Verdict::Won);
                let mut key = Vec::new();
                game.write_key(position, &mut key);
                // Where not all fit, the early positions stay: they cost most to find again.
                let tier = game.tier(position);
                let work = Work(tier.min(32 + tier / 8).min(Work::MOST.0.into()) as u8);
                self.learn(
                    key::hash(&key),
                    &key,
                    work,
                    Known::anything(scoring).with_answer(goal, won, scoring),
                );
            }
        });
        checked.map(drop)
    }
}
