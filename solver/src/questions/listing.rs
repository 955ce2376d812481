//! The reachable positions with their values, filtered and counted.

use perebor_engine::session::SolveError;
use perebor_game::{Outcome, Winner};

use super::{Reachable, Reached};
use crate::Solver;

/// The positions that so many moves reach and no fewer, up to symmetry.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LayerCount {
    /// The number of those moves.
    pub moves_made: usize,
    /// Those that the player to move wins.
    pub won: u64,
    /// Those that are drawn.
    pub drawn: u64,
    /// Those that the player to move loses.
    pub lost: u64,
}

impl LayerCount {
    /// All of them.
    pub fn positions(&self) -> u64 {
        self.won + self.drawn + self.lost
    }
}

/// What [`Solver::positions`] is to list, and how far it has got. It borrows nothing, so the
/// solver may answer other questions in between.
#[derive(Debug)]
#[must_use]
pub struct Listing {
    reachable: Reachable,
    exact: bool,
    lost_only: bool,
    least_moves: usize,
    /// A position whose solving was stopped.
    pending: Option<Reached>,
    finished: Vec<LayerCount>,
    current: Option<LayerCount>,
}

impl Listing {
    /// Lists all these positions, each with who wins it.
    pub fn new(reachable: Reachable) -> Self {
        Self {
            reachable,
            exact: false,
            lost_only: false,
            least_moves: 0,
            pending: None,
            finished: Vec::new(),
            current: None,
        }
    }

    /// Whether to find each [value](Solver::value), and not just the winner.
    pub fn exact(self, exact: bool) -> Self {
        Self { exact, ..self }
    }

    /// Whether to list only the positions that the player to move loses. All are still counted.
    pub fn lost_only(self, lost_only: bool) -> Self {
        Self { lost_only, ..self }
    }

    /// Neither solves nor counts the positions that fewer moves reach.
    pub fn from_moves(self, least_moves: usize) -> Self {
        Self { least_moves, ..self }
    }

    /// The counts of the layers that are finished.
    pub fn layers(&self) -> &[LayerCount] {
        &self.finished
    }

    fn next(&mut self, solver: &mut Solver) -> Result<Option<(Reached, Outcome)>, SolveError> {
        loop {
            if solver.control().is_stopped() {
                return Err(SolveError::Stopped);
            }
            let reached = match self.pending.take().map(Ok).or_else(|| self.reachable.next()) {
                Some(Ok(reached)) => reached,
                end => {
                    self.finished.extend(self.current.take());
                    return end.transpose().map(|_| None);
                }
            };
            let moves_made = reached.moves_made;
            self.finished.extend(self.current.take_if(|layer| layer.moves_made < moves_made));
            if moves_made < self.least_moves {
                continue;
            }
            let outcome = match solver.solution(&reached.position, self.exact) {
                Ok(solution) => solution.outcome,
                Err(error) => {
                    self.pending = Some(reached);
                    return Err(error);
                }
            };
            let layer = self.current.get_or_insert(LayerCount { moves_made, ..Default::default() });
            match outcome.winner() {
                Winner::First => layer.won += 1,
                Winner::Draw => layer.drawn += 1,
                Winner::Second => layer.lost += 1,
            }
            if !self.lost_only || outcome.winner() == Winner::Second {
                return Ok(Some((reached, outcome)));
            }
        }
    }
}

impl Solver {
    /// Solves the positions of a listing as they are asked for. The iterator ends at its first
    /// error. After [`SolveError::Stopped`], another call goes on and misses nothing.
    ///
    /// ```
    /// use perebor_solver::{Listing, Solver, open};
    ///
    /// let mut listing = Listing::new(open("colouring", "4x5")?.reachable()).lost_only(true);
    /// let lost = Solver::default().positions(&mut listing).collect::<Result<Vec<_>, _>>()?;
    /// assert_eq!(lost.len(), 268);
    /// assert_eq!(lost[0].0.position.text(), "#..../...../...../.....");
    /// assert_eq!(listing.layers().iter().map(|layer| layer.positions()).sum::<u64>(), 633);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn positions(
        &mut self,
        listing: &mut Listing,
    ) -> impl Iterator<Item = Result<(Reached, Outcome), SolveError>> {
        let mut has_failed = false;
        std::iter::from_fn(move || {
            let item = if has_failed { None } else { listing.next(self).transpose() };
            has_failed |= matches!(item, Some(Err(_)));
            item
        })
    }
}
