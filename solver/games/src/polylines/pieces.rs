//! Positions whose pieces show, each taken alone, that the player to move loses normal play.
//!
//! The mover's path lies in one piece, so with room in two the opponent always has a reply. If
//! the pieces are small enough, some reply ends the game. `docs/lemmas/polylines.md` has the proof.

use std::convert::Infallible;
use std::hash::BuildHasher;

use arrayvec::ArrayVec;
use foldhash::fast::FixedState;

use super::endgame::last_move;
use super::field::{Field, dead_ends};
use super::order::promote;
use super::paths::find_path;
use super::points::Points;

/// The searches within a piece cannot be stopped, so they are made only up to this length.
pub(super) const LONGEST_PATH: u32 = 12;
const SLOTS: usize = 4096;
const FINISHES: usize = 32;

/// What is asked of a set of points, about paths of so many points.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Question {
    Holds(u8),
    HasFinish(u8),
}

type Slot<P> = Option<(P, Question, bool)>;

/// What recent searches within pieces have found.
pub(super) struct Pieces<P> {
    slots: Vec<Slot<P>>,
    /// By length, the paths that have lately left their piece no room for the next.
    finishes: [Vec<P>; LONGEST_PATH as usize + 2],
}

impl<P> Default for Pieces<P> {
    fn default() -> Self {
        Self { slots: Vec::new(), finishes: Default::default() }
    }
}

/// So many disjoint paths take no more points than this, since each has at most two dead ends.
#[inline(always)]
fn usable<P: Points>(points: P, paths: u32) -> u32 {
    points.len() - dead_ends(points).len().saturating_sub(2 * paths)
}

fn go_on() -> Result<(), Infallible> {
    Ok(())
}

impl<P: Points> Pieces<P> {
    pub(super) const BYTES: usize = SLOTS * size_of::<Slot<P>>();

    /// Whether a position is lost by its pieces. If not, it may still be lost.
    #[inline(always)]
    pub(super) fn is_lost(&mut self, field: &Field<P>) -> bool {
        let Field { free, largest, length, .. } = *field;
        let most_points = if free == largest { 2 * length } else { 3 * length + 8 };
        free.is_empty()
            || length <= LONGEST_PATH
                && largest.len() <= most_points
                && self.are_lost(largest, free - largest, length)
    }

    fn are_lost(&mut self, largest: P, others: P, length: u32) -> bool {
        if usable(largest, 3) > 3 * length + 2 {
            return false;
        }
        if !self.holds(others, length + 1) {
            return largest.len() <= 2 * length
                && !self.holds(others, length)
                && !self.holds(largest, length);
        }
        let is_small = |points: P| usable(points, 2) <= 2 * length + 1;
        (is_small(largest) && is_small(others) || !self.holds(others, length + 2))
            && self.has_finish(largest, length + 1)
    }

    /// The pieces that may hold the next path, less the small ones that a search shows do not.
    pub(super) fn holding(&mut self, field: &Field<P>) -> P {
        let is_small = |piece: P| field.length <= LONGEST_PATH && piece.len() <= 2 * field.length;
        let holding =
            field.pieces().filter(|&piece| !is_small(piece) || self.holds(piece, field.length));
        holding.fold(P::NONE, |all, piece| all | piece)
    }

    #[inline]
    fn holds(&mut self, points: P, length: u32) -> bool {
        points.len() >= length
            && self.remembered(points, Question::Holds(length as u8), |_| {
                let Ok(found) = find_path(Field::new(points, length).free, length, &mut go_on);
                found.is_some()
            })
    }

    /// Whether some path in a piece leaves it no room for the next.
    fn has_finish(&mut self, piece: P, length: u32) -> bool {
        if usable(piece, 2) <= 2 * length {
            return self.holds(piece, length);
        }
        self.remembered(piece, Question::HasFinish(length as u8), |pieces| {
            let found = pieces.recent_finish(piece, length).or_else(|| {
                let Ok(found) = last_move(&Field::new(piece, length), &mut go_on);
                found
            });
            let finishes = &mut pieces.finishes[length as usize];
            found.inspect(|&path| promote(finishes, path, FINISHES)).is_some()
        })
    }

    /// One that counting shows to be a finish is far cheaper than one that takes a search.
    #[inline]
    fn recent_finish(&mut self, piece: P, length: u32) -> Option<P> {
        let mut doubtful = ArrayVec::<_, FINISHES>::new();
        for &path in &self.finishes[length as usize] {
            if (path - piece).is_empty() {
                let left = Field::new(piece - path, length + 1).free;
                if left.is_empty() {
                    return Some(path);
                }
                doubtful.push((path, left));
            }
        }
        doubtful.into_iter().find(|&(_, left)| !self.holds(left, length + 1)).map(|(path, _)| path)
    }

    #[inline]
    fn remembered(
        &mut self,
        points: P,
        question: Question,
        search: impl FnOnce(&mut Self) -> bool,
    ) -> bool {
        let index = FixedState::default().hash_one((points, question)) as usize % SLOTS;
        if let Some(&Some((known, asked, answer))) = self.slots.get(index)
            && (known, asked) == (points, question)
        {
            return answer;
        }
        let answer = search(self);
        self.slots.resize(SLOTS, None);
        self.slots[index] = Some((points, question, answer));
        answer
    }
}
