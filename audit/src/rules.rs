//! Plays a strategy against every possible opponent.

use std::hash::Hash;

use foldhash::HashSet;

use crate::Counterexample;

/// The literal rules of a game on one board.
pub(crate) trait LiteralRules {
    type State: Copy + Eq + Hash;
    type Move: Copy + PartialEq;

    fn size(&self) -> String;

    fn moves(&self, state: Self::State) -> Vec<Self::Move>;

    fn allows(&self, state: Self::State, step: Self::Move) -> bool {
        self.moves(state).contains(&step)
    }

    fn play(&self, state: Self::State, step: Self::Move) -> Self::State;

    fn name(&self, step: Self::Move) -> String;

    /// What is wrong, if anything, when the opponent has no move. By default that is a win.
    fn flaw_at_end(&self, _state: Self::State) -> Option<String> {
        None
    }
}

/// Tests a strategy from a state with the opponent to move.
///
/// `strategy` gets the state after the opponent's move, and that move. It gives every reply that
/// the published words allow, and each of those that is legal must win.
pub(crate) fn against_all<A: LiteralRules>(
    rules: &A,
    start: A::State,
    strategy: impl Fn(A::State, A::Move) -> Vec<A::Move>,
) -> Result<(), Counterexample> {
    let mut trial = Trial { rules, strategy, seen: HashSet::default(), line: Vec::new() };
    trial.opponent_moves(start).map_err(|reason| Counterexample {
        size: rules.size(),
        line: trial.line.iter().map(|&step| rules.name(step)).collect(),
        reason,
    })
}

struct Trial<'a, A: LiteralRules, S> {
    rules: &'a A,
    strategy: S,
    seen: HashSet<A::State>,
    /// After a failure, the moves that led to it.
    line: Vec<A::Move>,
}

impl<A: LiteralRules, S: Fn(A::State, A::Move) -> Vec<A::Move>> Trial<'_, A, S> {
    fn opponent_moves(&mut self, state: A::State) -> Result<(), String> {
        if !self.seen.insert(state) {
            return Ok(());
        }
        let moves = self.rules.moves(state);
        if moves.is_empty() {
            return self.rules.flaw_at_end(state).map_or(Ok(()), Err);
        }
        for step in moves {
            self.line.push(step);
            self.strategy_replies(self.rules.play(state, step), step)?;
            self.line.pop();
        }
        Ok(())
    }

    fn strategy_replies(&mut self, state: A::State, last: A::Move) -> Result<(), String> {
        let mut replies = (self.strategy)(state, last);
        replies.retain(|&reply| self.rules.allows(state, reply));
        if replies.is_empty() {
            let reason = if self.rules.moves(state).is_empty() {
                "the strategy's player has no move, and loses"
            } else {
                "the strategy names no legal move"
            };
            return Err(reason.to_owned());
        }
        for reply in replies {
            self.line.push(reply);
            self.opponent_moves(self.rules.play(state, reply))?;
            self.line.pop();
        }
        Ok(())
    }
}

/// The indices of the set bits.
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(index)
    })
}
