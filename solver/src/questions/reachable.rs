//! Every position that play can reach, breadth first and up to symmetry.

use std::collections::{HashSet, VecDeque};

use perebor_engine::session::SolveError;

use super::limits::{Allowance, Limits, board_bytes};
use crate::{Position, PositionKey};

/// A position that play can reach.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reached {
    /// The first that was found of those with its key.
    pub position: Position,
    /// The fewest moves that reach it.
    pub moves_made: usize,
}

/// The iterator of [`Position::reachable`]. It owns its state, and solves nothing.
///
/// Each step lists the moves of one position. An error comes only after the last position of a
/// layer, and ends the iteration.
#[derive(Debug)]
#[must_use]
pub struct Reachable {
    seen: HashSet<PositionKey>,
    /// Each with the bytes that are counted for its board.
    waiting: VecDeque<(Reached, usize)>,
    /// Its moves are listed only when another position is asked for.
    latest: Option<Reached>,
    most_moves: usize,
    allowance: Allowance,
    failure: Option<SolveError>,
}

impl Position {
    /// This position and all that play can reach from it, one for each [key](Self::key), in layers
    /// by the fewest moves that reach them. [`Listing`](crate::Listing) adds their values.
    ///
    /// ```
    /// let start = perebor_solver::open("nim", "2+2")?;
    /// let mut texts = Vec::new();
    /// for reached in start.reachable() {
    ///     texts.push(reached?.position.text());
    /// }
    /// assert_eq!(texts, ["2+2", "1+2", "0+2", "1+1", "1+0", "0+0"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn reachable(&self) -> Reachable {
        let start = (Reached { position: self.clone(), moves_made: 0 }, 0);
        Reachable {
            seen: HashSet::from([self.key()]),
            waiting: self.is_finite().then_some(start).into_iter().collect(),
            latest: None,
            most_moves: usize::MAX,
            allowance: Limits::default().allowance(),
            failure: self.require_finite().err().map(Into::into),
        }
    }
}

impl Reachable {
    /// A bound in bytes on what is kept from now on, past which the iteration ends with
    /// [`SolveError::TooManyPositions`]. By default, a quarter of the machine or its cgroup.
    pub fn memory(mut self, bytes: u64) -> Self {
        self.waiting.iter_mut().for_each(|(_, counted)| *counted = 0);
        Self { allowance: Allowance::new(bytes), ..self }
    }

    /// Goes no further than so many moves.
    pub fn within_moves(mut self, most_moves: usize) -> Self {
        self.keep_within(most_moves);
        self
    }

    fn keep_within(&mut self, most_moves: usize) {
        self.most_moves = self.most_moves.min(most_moves);
        self.waiting.retain(|(reached, _)| reached.moves_made <= most_moves);
    }

    fn expand(&mut self, parent: &Reached) -> Result<(), SolveError> {
        for step in parent.position.legal_moves()? {
            let key = step.next.key();
            if !self.seen.contains(&key) {
                let bytes = board_bytes(key.as_str());
                self.allowance.admit(key.as_str(), bytes)?;
                self.seen.insert(key);
                let child = Reached { position: step.next, moves_made: parent.moves_made + 1 };
                self.waiting.push_back((child, bytes));
            }
        }
        Ok(())
    }
}

impl Iterator for Reachable {
    type Item = Result<Reached, SolveError>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(parent) = self.latest.take().filter(|it| it.moves_made < self.most_moves)
            && let Err(failure) = self.expand(&parent)
        {
            self.failure = Some(failure);
            self.keep_within(parent.moves_made);
        }
        let Some((reached, bytes)) = self.waiting.pop_front() else {
            return self.failure.take().map(Err);
        };
        self.allowance.release(bytes);
        self.latest = Some(reached.clone());
        Some(Ok(reached))
    }
}
