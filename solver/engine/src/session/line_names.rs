//! Naming the moves of the line that a search is on.
//!
//! A search knows only reduced positions. So the watcher's thread plays the line on the literal
//! board, and at each level takes the first move that leads to the position, up to symmetry.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use perebor_check::Goal;
use perebor_game::Board;

use super::{AnyBoard, AnyGame};
use crate::Level;

/// The watcher has other duties, so it looks no longer than this for one move, beyond the first
/// few that it tries.
const LONGEST_LOOK: Duration = Duration::from_millis(500);
const ALWAYS_TRIED_MOVES: usize = 2000;

/// A level of a line, as a person reads it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct NamedLevel {
    /// The move that is being searched there. `*2` is a move to 2 in the nim heap beside the
    /// position. `None` at the end of the line, and from where no literal move fits.
    pub name: Option<String>,
    /// How many moves the position has, if that is known.
    pub total: Option<u64>,
}

/// A level, as it was reached.
struct Reached {
    key: Vec<u64>,
    goal: Goal,
    moves: Option<usize>,
    /// The move to it, if there was one.
    name: Option<String>,
    board: Option<AnyBoard>,
}

/// Names lines from one board. It keeps the top of the last line, which seldom changes.
pub struct LineNames {
    game: Arc<dyn AnyGame>,
    root: AnyBoard,
    reached: Vec<Reached>,
}

impl LineNames {
    pub fn new(game: Arc<dyn AnyGame>, root: AnyBoard) -> Self {
        Self { game, root, reached: Vec::new() }
    }

    /// The move that leads to the first level, if that is not the board itself, and each level.
    /// Levels that are new are left out once `time` has passed.
    pub fn name(&mut self, levels: &[Level], time: Duration) -> (Option<String>, Vec<NamedLevel>) {
        let is_same = |(reached, level): &(&Reached, &Level)| {
            (&reached.key, reached.goal) == (&level.step.key, level.step.goal)
        };
        let shared = self.reached.iter().zip(levels).take_while(is_same).count();
        self.reached.truncate(shared);
        let started = Instant::now();
        for level in levels[shared..].iter().take_while(|_| started.elapsed() < time) {
            self.reached.push(self.reach(level));
        }
        let name_of = |index: usize| self.reached.get(index)?.name.clone();
        let named = levels.iter().enumerate().map(|(index, level)| {
            let counted = || Some(self.reached.get(index)?.moves? as u64);
            let total = Some(level.step.moves.total).filter(|&total| total > 0).or_else(counted);
            NamedLevel { name: name_of(index + 1), total }
        });
        (name_of(0), named.collect())
    }

    fn reach(&self, Level { step, .. }: &Level) -> Reached {
        let (canonical, moves) = self.game.examine(&step.key);
        let (name, board) = match self.reached.last() {
            None if self.game.part_keys(&self.root).contains(&canonical) => {
                (None, Some(self.root.clone()))
            }
            None => self.find_move(&self.root, &canonical).unzip(),
            Some(last) if last.key == step.key => {
                (Some(format!("*{}", step.goal.0)), last.board.clone())
            }
            Some(Reached { board: Some(board), moves: Some(_), .. }) => {
                self.find_move(board, &canonical).unzip()
            }
            Some(_) => (None, None),
        };
        Reached { key: step.key.clone(), goal: step.goal, moves, name, board }
    }

    /// A move that makes a new part with this key.
    fn find_move(&self, board: &AnyBoard, key: &[u64]) -> Option<(String, AnyBoard)> {
        let copies = |board: &AnyBoard| {
            self.game.part_keys(board).iter().filter(|&part| part == key).count()
        };
        let (before, started, mut found) = (copies(board), Instant::now(), None);
        let mut tried = 0;
        let _ = board.moves(&mut |step| {
            tried += 1;
            if copies(&step.next) > before {
                found = Some((step.name, step.next));
            }
            let is_over =
                found.is_some() || tried > ALWAYS_TRIED_MOVES && started.elapsed() > LONGEST_LOOK;
            if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        found
    }
}
