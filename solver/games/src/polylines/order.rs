//! The order in which moves are tried, and what one thread learns for it.

use serde::Deserialize;

use super::field::{Field, dead_ends};
use super::paths::route;
use super::pieces::Pieces;
use super::points::Points;
use crate::common::weights::Fitted;

pub(super) static WEIGHTS: Fitted<Weights> =
    Fitted::new("PEREBOR_WEIGHTS_POLYLINES", include_str!("weights.json"));

pub(super) const KILLERS: usize = 128;
/// Moves are sorted in batches of at most this many, so that any number of them fits in memory.
pub(super) const BATCH: usize = 4096;
/// Marks an instant killer in the word of its first row.
const INSTANT: u64 = 1 << 16;

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Weights {
    point: i16,
    /// For two points side by side, of which neither is a dead end.
    edge: i16,
    /// For a point of the largest piece.
    largest: i16,
    /// For four points around a cell.
    block: i16,
    /// How many of the killers that need a search get one before all moves are listed.
    searched_killers: i16,
}

impl Weights {
    /// A guess at the work of solving a position: few points in small, thin pieces are easy.
    #[inline]
    pub(super) fn effort<P: Points>(&self, field: &Field<P>) -> i32 {
        let core = field.free - dead_ends(field.free);
        let [up, left, ..] = core.steps();
        let (upright, level) = (core & up, core & left);
        let weigh = |weight: i16, points: P| i32::from(weight) * points.len() as i32;
        weigh(self.point, field.free)
            + weigh(self.edge, upright)
            + weigh(self.edge, level)
            + weigh(self.largest, field.largest)
            + weigh(self.block, level & level.steps()[0])
    }

    pub(super) fn searched_killers(&self) -> usize {
        self.searched_killers.max(0) as usize
    }
}

/// A move that waits for its search.
#[derive(Clone, Copy)]
pub(super) struct Candidate<P> {
    pub(super) effort: i32,
    pub(super) path: P,
    pub(super) child: Field<P>,
}

/// What one thread keeps for the paths of one length. Killers are winning moves, the newest first.
pub(super) struct Level<P> {
    /// Those that left a position lost by its pieces.
    instant_killers: Vec<P>,
    /// Those that took a search.
    pub(super) killers: Vec<P>,
    pub(super) batch: Vec<Candidate<P>>,
}

impl<P> Default for Level<P> {
    fn default() -> Self {
        Self { instant_killers: Vec::new(), killers: Vec::new(), batch: Vec::new() }
    }
}

/// Puts a path at the front of a list of at most `most`.
#[inline]
pub(super) fn promote<P: Points>(paths: &mut Vec<P>, path: P, most: usize) {
    if let Some(index) = paths.iter().position(|&other| other == path) {
        return paths[..=index].rotate_right(1);
    }
    paths.truncate(most - 1);
    paths.insert(0, path);
}

pub(super) struct MoveStatistics<P> {
    levels: Vec<Level<P>>,
    pub(super) pieces: Pieces<P>,
    /// A position that was just found lost in normal play, and that the engine is about to ask for.
    pub(super) just_lost: Option<Field<P>>,
}

impl<P> Default for MoveStatistics<P> {
    fn default() -> Self {
        Self { levels: Vec::new(), pieces: Pieces::default(), just_lost: None }
    }
}

impl<P: Points> MoveStatistics<P> {
    pub(super) fn won(&mut self, path: P) {
        promote(&mut self.level(path.len()).killers, path, KILLERS);
    }

    pub(super) fn won_instantly(&mut self, path: P) {
        promote(&mut self.level(path.len()).instant_killers, path, KILLERS);
    }

    /// A recent move that leaves this position, too, lost by its pieces.
    #[inline]
    pub(super) fn instant_win(&mut self, field: &Field<P>) -> Option<P> {
        let killers = &mut self.levels.get_mut(field.length as usize)?.instant_killers;
        let index = killers.iter().position(|&path| {
            (path - field.free).is_empty() && self.pieces.is_lost(&field.after(path))
        })?;
        killers[..=index].rotate_right(1);
        Some(killers[0])
    }

    /// The most that they hold on a lattice of so many points.
    pub(super) fn most_bytes(points: usize) -> usize {
        (2 * points).isqrt() * BATCH * size_of::<Candidate<P>>() + Pieces::<P>::BYTES
    }

    /// The side of the lattice, and then each killer from old to new, with a word for each row.
    pub(super) fn write(&self, words: &mut Vec<u64>) {
        words.push(P::SIDE as u64);
        for Level { instant_killers, killers, .. } in &self.levels {
            for (paths, mark) in [(instant_killers, INSTANT), (killers, 0)] {
                for path in paths.iter().rev() {
                    words.push(u64::from(path.row(0)) | mark);
                    words.extend((1..P::SIDE).map(|row| u64::from(path.row(row))));
                }
            }
        }
    }

    /// A killer is played wherever its points are free, so each must be a path.
    pub(super) fn read(words: &[u64]) -> Option<Self> {
        let (mut statistics, killers) = (Self::default(), words.strip_prefix(&[P::SIDE as u64])?);
        for rows in killers.chunks_exact(P::SIDE) {
            let path = P::from_rows(|row| rows[row] as u16 & ((1 << P::SIDE) - 1));
            route(path)?;
            if rows[0] & INSTANT == 0 {
                statistics.won(path);
            } else {
                statistics.won_instantly(path);
            }
        }
        Some(statistics)
    }

    pub(super) fn level(&mut self, length: u32) -> &mut Level<P> {
        if self.levels.len() <= length as usize {
            self.levels.resize_with(length as usize + 1, Level::default);
        }
        &mut self.levels[length as usize]
    }
}
