//! Plays a strategy against every opponent, on any form of a game's rules.
//!
//! The search is breadth first, so that short losses are met early. Where a layer grows too wide,
//! the part of it that is ready is finished first. That bounds the memory, and after a loss is
//! found only shorter lines are tried.

use std::collections::VecDeque;
use std::rc::Rc;

const WIDEST_LAYER: usize = 4096;

/// A move and the state that it leaves.
pub type Step<T> = (<T as Trial>::Move, <T as Trial>::State);

/// A game in which one player follows a strategy.
pub trait Trial {
    /// All that the rules need to know.
    type State;
    /// What a line is made of.
    type Move: Clone;
    /// How the strategy fails.
    type Flaw;
    /// Why the trial could not go on.
    type Error;

    /// Every move of the opponent.
    fn opponent_moves(&mut self, state: &Self::State) -> Result<Vec<Step<Self>>, Self::Error>;

    /// What is wrong, if anything, when the opponent has no move.
    fn flaw_at_end(&self, state: &Self::State) -> Option<Self::Flaw>;

    /// The moves that the strategy may make after a line. All of them must succeed.
    fn replies(
        &mut self,
        state: &Self::State,
        line: Line<Self::Move>,
    ) -> Result<Replies<Self>, Self::Error>;

    /// Whether a state with the opponent to move must be tried after so many moves. It need not
    /// be if it has come no later before, and the strategy cannot tell the two lines apart.
    fn must_try(&mut self, state: &Self::State, moves_made: usize) -> Result<bool, Self::Error>;
}

/// There are no moves if nothing is left to try.
pub type Replies<T> = Result<Vec<Step<T>>, <T as Trial>::Flaw>;

/// A line of play, and how the strategy fails at its end.
pub type Loss<T> = (Vec<<T as Trial>::Move>, <T as Trial>::Flaw);

/// The moves so far.
#[derive(Clone, Copy)]
pub struct Line<'a, M> {
    earlier: &'a Trail<M>,
    /// The opponent's move, unless the game starts here.
    pub last: Option<&'a M>,
}

impl<M: Clone> Line<'_, M> {
    /// How many there are.
    pub fn moves_made(&self) -> usize {
        self.earlier.as_ref().map_or(0, |round| round.moves_made) + usize::from(self.last.is_some())
    }

    /// From the first.
    pub fn moves(&self) -> Vec<M> {
        let rounds =
            std::iter::successors(self.earlier.as_deref(), |round| round.earlier.as_deref());
        let earlier = rounds.flat_map(|round| [Some(&round.reply), round.opponent.as_ref()]);
        let mut moves: Vec<M> = self.last.into_iter().chain(earlier.flatten()).cloned().collect();
        moves.reverse();
        moves
    }
}

/// Lines share their beginnings.
type Trail<M> = Option<Rc<Round<M>>>;

struct Round<M> {
    earlier: Trail<M>,
    opponent: Option<M>,
    reply: M,
    moves_made: usize,
}

/// Without this, a long line would be dropped by as long a recursion.
impl<M> Drop for Round<M> {
    fn drop(&mut self) {
        while let Some(mut round) = self.earlier.take().and_then(Rc::into_inner) {
            self.earlier = round.earlier.take();
        }
    }
}

/// States with the opponent to move, all after equally many moves.
type Layer<T> = VecDeque<(<T as Trial>::State, Trail<<T as Trial>::Move>)>;

/// One of the shortest lines on which the strategy fails, if it does.
pub fn shortest_loss<T: Trial>(
    trial: &mut T,
    start: T::State,
    strategy_starts: bool,
) -> Result<Option<Loss<T>>, T::Error> {
    let mut search = Search { trial, shortest: None };
    let mut first = Layer::<T>::new();
    if strategy_starts {
        search.reply(&start, Line { earlier: &None, last: None }, &mut first)?;
    } else {
        first.push_back((start, None));
    }
    let mut layers = vec![first];
    while let Some(mut layer) = layers.pop() {
        let mut next = Layer::<T>::new();
        while next.len() < WIDEST_LAYER
            && let Some((state, earlier)) = layer.pop_front()
        {
            search.play_round(&state, &earlier, &mut next)?;
        }
        layers.extend([layer, next].into_iter().filter(|layer| !layer.is_empty()));
    }
    Ok(search.shortest)
}

struct Search<'a, T: Trial> {
    trial: &'a mut T,
    shortest: Option<Loss<T>>,
}

impl<T: Trial> Search<'_, T> {
    fn could_be_shortest(&self, moves_made: usize) -> bool {
        self.shortest.as_ref().is_none_or(|(line, _)| moves_made < line.len())
    }

    fn play_round(
        &mut self,
        state: &T::State,
        earlier: &Trail<T::Move>,
        next: &mut Layer<T>,
    ) -> Result<(), T::Error> {
        let line = Line { earlier, last: None };
        if !self.could_be_shortest(line.moves_made()) {
            return Ok(());
        }
        let moves = self.trial.opponent_moves(state)?;
        if moves.is_empty()
            && let Some(flaw) = self.trial.flaw_at_end(state)
        {
            self.shortest = Some((line.moves(), flaw));
        }
        moves.iter().try_for_each(|(step, state)| {
            self.reply(state, Line { earlier, last: Some(step) }, next)
        })
    }

    fn reply(
        &mut self,
        state: &T::State,
        line: Line<T::Move>,
        next: &mut Layer<T>,
    ) -> Result<(), T::Error> {
        if !self.could_be_shortest(line.moves_made()) {
            return Ok(());
        }
        let replies = match self.trial.replies(state, line.clone())? {
            Ok(replies) => replies,
            Err(flaw) => {
                self.shortest = Some((line.moves(), flaw));
                return Ok(());
            }
        };
        let moves_made = line.moves_made() + 1;
        for (reply, state) in replies {
            if self.trial.must_try(&state, moves_made)? {
                let (earlier, opponent) = (line.earlier.clone(), line.last.cloned());
                next.push_back((
                    state,
                    Some(Rc::new(Round { earlier, opponent, reply, moves_made })),
                ));
            }
        }
        Ok(())
    }
}
