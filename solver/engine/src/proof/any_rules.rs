//! The checker's rules with their types erased, for proofs that are small enough to be read.
//! A position is its bytes in a certificate.

use std::ops::ControlFlow;

use perebor_check::bytes::Reader;
use perebor_check::format::read_statement;
use perebor_check::{Fault, Goal, Outcome, Parts, Rules, Scoring, Setup, Statement};
use perebor_game::{Certify, Halt, Proved, Value};

use super::ProofError;
use crate::search::Searcher;

/// More moves than this are not listed.
const MOST_MOVES: usize = 100_000;

/// A position, as [`Rules::write`] gives it.
pub type Encoded = Vec<u8>;

/// A method without a comment is that of [`Rules`] or of [`Certify`].
pub trait AnyRules: Sync {
    fn scoring(&self) -> Scoring;

    /// The position that a setup names.
    fn open(&self, setup: &Setup) -> Result<Encoded, Fault>;

    /// As [`Outcome::statements`].
    fn statements(&self, at: &[u8], outcome: Outcome) -> Result<Vec<Statement<Encoded>>, Fault>;

    fn read_statement(&self, bytes: &[u8]) -> Result<Statement<Encoded>, Fault>;

    fn moves(&self, at: &[u8]) -> Result<Vec<(Encoded, i16)>, Fault>;

    fn write_move(&self, at: &[u8], index: u64, child: &[u8]) -> Result<Vec<u8>, Fault>;

    fn play(&self, at: &[u8], input: &mut Reader) -> Result<(Encoded, i16), Fault>;

    /// The value, if the position has no move.
    fn end_value(&self, at: &[u8]) -> Result<Option<i16>, Fault>;

    fn same(&self, at: &[u8], input: &mut Reader) -> Result<Encoded, Fault>;

    /// The witness of the normal form, unless the position is left as it is.
    fn write_normal_form(&self, at: &[u8]) -> Result<Option<Vec<u8>>, Fault>;

    fn parts(&self, at: &[u8]) -> Result<Parts<Encoded>, Fault>;

    fn bounds(&self, at: &[u8]) -> Result<(i16, i16), Fault>;

    fn lemma(
        &self,
        statement: &Statement<Encoded>,
        input: &mut Reader,
    ) -> Result<Vec<Statement<Encoded>>, Fault>;

    /// A witness that [`lemma`](Self::lemma) has accepted, and that leaves nothing to prove.
    /// It depends on the statement alone.
    fn find_lemma(&self, statement: &Statement<Encoded>) -> Result<Option<Vec<u8>>, Fault>;
}

/// The solver's answers about the checker's positions.
pub trait RulesOracle {
    fn wins(&mut self, at: &[u8], goal: Goal) -> Result<bool, ProofError>;

    fn value(&mut self, at: &[u8]) -> Result<Value, ProofError>;

    /// As [`Game::effort`](perebor_game::Game::effort).
    fn effort(&self, at: &[u8], goal: Goal) -> Result<i64, ProofError>;
}

pub(crate) struct ErasedRules<'a, G: Certify> {
    game: &'a G,
    rules: G::Rules,
}

impl<'a, G: Certify> ErasedRules<'a, G> {
    pub(crate) fn new(game: &'a G, start: &Setup) -> Result<Self, Fault> {
        Ok(Self { game, rules: start.open::<G::Rules>()?.0 })
    }

    fn read(&self, bytes: &[u8]) -> Result<Proved<G>, Fault> {
        self.rules.read(&mut Reader::new(bytes))
    }

    fn write(&self, position: &Proved<G>) -> Encoded {
        let mut bytes = Vec::new();
        self.rules.write(position, &mut bytes);
        bytes
    }

    fn import(&self, bytes: &[u8]) -> Result<G::Position, Fault> {
        Ok(self.game.import(&self.rules, &self.read(bytes)?))
    }

    fn decode(&self, statement: &Statement<Encoded>) -> Result<Statement<Proved<G>>, Fault> {
        let Statement { position, goal, verdict } = statement;
        Ok(Statement { position: self.read(position)?, goal: *goal, verdict: *verdict })
    }

    fn encode(&self, statement: Statement<Proved<G>>) -> Statement<Encoded> {
        let Statement { position, goal, verdict } = statement;
        Statement { position: self.write(&position), goal, verdict }
    }
}

impl<G: Certify> AnyRules for ErasedRules<'_, G> {
    fn scoring(&self) -> Scoring {
        self.rules.scoring()
    }

    fn open(&self, setup: &Setup) -> Result<Encoded, Fault> {
        Ok(self.write(&setup.open::<G::Rules>()?.1))
    }

    fn statements(&self, at: &[u8], outcome: Outcome) -> Result<Vec<Statement<Encoded>>, Fault> {
        let statements = outcome.statements(&self.rules, &self.read(at)?)?;
        Ok(statements.into_iter().map(|statement| self.encode(statement)).collect())
    }

    fn read_statement(&self, bytes: &[u8]) -> Result<Statement<Encoded>, Fault> {
        Ok(self.encode(read_statement(&self.rules, bytes)?))
    }

    fn moves(&self, at: &[u8]) -> Result<Vec<(Encoded, i16)>, Fault> {
        let mut moves = Vec::new();
        let listed = self.rules.moves(&self.read(at)?, &mut |child, gain| {
            moves.push((self.write(&child), gain));
            if moves.len() > MOST_MOVES {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        listed.continue_value().map(|()| moves).ok_or(Fault::NotAllowed("too many moves to list"))
    }

    fn write_move(&self, at: &[u8], index: u64, child: &[u8]) -> Result<Vec<u8>, Fault> {
        let mut out = Vec::new();
        self.game.write_move(&self.rules, &self.read(at)?, index, &self.read(child)?, &mut out);
        Ok(out)
    }

    fn play(&self, at: &[u8], input: &mut Reader) -> Result<(Encoded, i16), Fault> {
        let (child, gain) = self.rules.play(&self.read(at)?, input)?;
        Ok((self.write(&child), gain))
    }

    fn end_value(&self, at: &[u8]) -> Result<Option<i16>, Fault> {
        let position = self.read(at)?;
        Ok((self.rules.is_over(&position) == Ok(true)).then(|| self.rules.end_value(&position)))
    }

    fn same(&self, at: &[u8], input: &mut Reader) -> Result<Encoded, Fault> {
        Ok(self.write(&self.rules.same(&self.read(at)?, input)?))
    }

    fn write_normal_form(&self, at: &[u8]) -> Result<Option<Vec<u8>>, Fault> {
        let mut out = Vec::new();
        Ok(self.game.write_normal_form(&self.rules, &self.read(at)?, &mut out).then_some(out))
    }

    fn parts(&self, at: &[u8]) -> Result<Parts<Encoded>, Fault> {
        let Parts { parts, heap } = self.rules.parts(&self.read(at)?);
        Ok(Parts { parts: parts.iter().map(|part| self.write(part)).collect(), heap })
    }

    fn bounds(&self, at: &[u8]) -> Result<(i16, i16), Fault> {
        Ok(self.rules.bounds(&self.read(at)?))
    }

    fn lemma(
        &self,
        statement: &Statement<Encoded>,
        input: &mut Reader,
    ) -> Result<Vec<Statement<Encoded>>, Fault> {
        let left = self.rules.lemma(&self.decode(statement)?, input)?;
        Ok(left.into_iter().map(|statement| self.encode(statement)).collect())
    }

    fn find_lemma(&self, statement: &Statement<Encoded>) -> Result<Option<Vec<u8>>, Fault> {
        let (statement, mut out) = (self.decode(statement)?, Vec::new());
        if !self.game.write_lemma(&self.rules, &statement, &mut G::Memory::default(), &mut out) {
            return Ok(None);
        }
        let left = self.rules.lemma(&statement, &mut Reader::new(&out));
        Ok(left.is_ok_and(|left| left.is_empty()).then_some(out))
    }
}

pub(crate) struct SearchedRules<'a, G: Certify> {
    pub(crate) rules: &'a ErasedRules<'a, G>,
    pub(crate) searcher: Searcher<'a, G>,
}

impl<G: Certify> SearchedRules<'_, G> {
    fn ask<T>(
        &mut self,
        at: &[u8],
        question: impl FnOnce(&mut Searcher<G>, &G::Position) -> Result<T, Halt>,
    ) -> Result<T, ProofError> {
        Ok(question(&mut self.searcher, &self.rules.import(at)?)?)
    }
}

impl<G: Certify> RulesOracle for SearchedRules<'_, G> {
    fn wins(&mut self, at: &[u8], goal: Goal) -> Result<bool, ProofError> {
        self.ask(at, |searcher, position| searcher.wins(position, goal))
    }

    fn value(&mut self, at: &[u8]) -> Result<Value, ProofError> {
        self.ask(at, |searcher, position| searcher.value(position))
    }

    fn effort(&self, at: &[u8], goal: Goal) -> Result<i64, ProofError> {
        Ok(self.rules.game.effort(&self.rules.import(at)?, goal))
    }
}
