//! A game on bit sets, for the solver's test of strategies. The claims cover millions of states.

use std::convert::Infallible;
use std::hash::Hash;

use foldhash::HashMap;
use perebor_solver::trial::{Line, Replies, Step, Trial, shortest_loss};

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
    let mut trial = ClaimTrial { rules, strategy, earliest: HashMap::default() };
    let Ok(loss) = shortest_loss(&mut trial, start, false);
    loss.map_or(Ok(()), |(line, reason)| {
        let line = line.into_iter().map(|step| rules.name(step)).collect();
        Err(Counterexample { size: rules.size(), line, reason })
    })
}

struct ClaimTrial<'a, A: LiteralRules, S> {
    rules: &'a A,
    strategy: S,
    /// The fewest moves after which each state has come.
    earliest: HashMap<A::State, u32>,
}

impl<A: LiteralRules, S: Fn(A::State, A::Move) -> Vec<A::Move>> Trial for ClaimTrial<'_, A, S> {
    type State = A::State;
    type Move = A::Move;
    type Flaw = String;
    type Error = Infallible;

    fn opponent_moves(&mut self, &state: &A::State) -> Result<Vec<Step<Self>>, Infallible> {
        let moves = self.rules.moves(state).into_iter();
        Ok(moves.map(|step| (step, self.rules.play(state, step))).collect())
    }

    fn flaw_at_end(&self, &state: &A::State) -> Option<String> {
        self.rules.flaw_at_end(state)
    }

    fn replies(
        &mut self,
        &state: &A::State,
        line: Line<A::Move>,
    ) -> Result<Replies<Self>, Infallible> {
        let last = *line.last.expect("the opponent starts");
        let legal = (self.strategy)(state, last)
            .into_iter()
            .filter(|&reply| self.rules.allows(state, reply));
        let replies: Vec<_> = legal.map(|reply| (reply, self.rules.play(state, reply))).collect();
        Ok(if !replies.is_empty() {
            Ok(replies)
        } else if self.rules.moves(state).is_empty() {
            Err("the strategy's player has no move, and loses".to_owned())
        } else {
            Err("the strategy names no legal move".to_owned())
        })
    }

    fn must_try(&mut self, &state: &A::State, moves_made: usize) -> Result<bool, Infallible> {
        let (earliest, now) = (self.earliest.entry(state).or_insert(u32::MAX), moves_made as u32);
        Ok(now < std::mem::replace(earliest, now.min(*earliest)))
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
