//! The lemma that a permutation of the cells which keeps the rules keeps every value.

use std::cell::RefCell;

use foldhash::HashSet;

use super::board::{Board, Move, Player};
use super::{Cells, Position};
use crate::{Fault, RuleFile, meter, spend};

/// How many checked permutations a thread remembers.
const REMEMBERED: usize = 512;
/// The work of looking a move or a set up, beside that of permuting its cells.
const LOOK_UP_WORK: usize = 2;
/// How many cells are permuted in one unit of work.
const CELLS_IN_A_UNIT: usize = 8;

thread_local! {
    static CHECKED: RefCell<Checked> = RefCell::default();
}

/// What a symmetry does to the `player` of a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Players {
    Kept,
    Exchanged,
}

/// Symmetries of one rule file that have been checked in one chunk.
#[derive(Default)]
struct Checked {
    sha256: String,
    chunk: u64,
    symmetries: HashSet<Box<[u16]>>,
}

/// The indices of the moves and of each list of sets, in sorted order.
pub(super) struct Sorted {
    moves: Vec<u32>,
    sets: [Vec<u32>; 3],
}

impl<const W: usize> Board<W> {
    /// `images` has a cell of this board, which is that of `file`, for each of its cells.
    pub fn require_symmetry(
        &self,
        file: &RuleFile,
        images: &[u16],
        players: Players,
    ) -> Result<(), Fault> {
        spend(images.len() / CELLS_IN_A_UNIT)?;
        if players == Players::Exchanged && self.seen.player {
            return self.check_symmetry(images, players);
        }
        CHECKED.with_borrow_mut(|checked| {
            let chunk = meter::chunks_begun();
            if checked.chunk != chunk || checked.sha256 != file.sha256() {
                *checked = Checked { sha256: file.sha256().into(), chunk, ..Checked::default() };
            }
            if !checked.symmetries.contains(images) {
                self.check_symmetry(images, Players::Kept)?;
                if checked.symmetries.len() == REMEMBERED {
                    checked.symmetries.clear();
                }
                checked.symmetries.insert(images.into());
            }
            Ok(())
        })
    }

    fn check_symmetry(&self, images: &[u16], players: Players) -> Result<(), Fault> {
        if self.all_cells().permuted(images) != self.all_cells() {
            return Err(Fault::FalseWitness("two cells have one image"));
        }
        let lists = [&self.keep_free, &self.own_to_win, &self.own_to_lose];
        let sorted = self.sorted.get_or_init(|| Sorted {
            moves: sorted_indices(&self.moves),
            sets: lists.map(|sets| sorted_indices(sets)),
        });
        for step in &self.moves {
            let after = step.after.map_or(0, Cells::len);
            Self::look_up(step.take.len() + step.block.len() + after)?;
            if !contains(&self.moves, &sorted.moves, &step.permuted(images, players)) {
                return Err(Fault::FalseWitness("the permutation takes a move to no move"));
            }
        }
        for (sets, sorted) in lists.into_iter().zip(&sorted.sets) {
            for set in sets {
                Self::look_up(set.len())?;
                if !contains(sets, sorted, &set.permuted(images)) {
                    return Err(Fault::FalseWitness("the permutation takes a set out of its list"));
                }
            }
        }
        Ok(())
    }

    fn look_up(cells: usize) -> Result<(), Fault> {
        spend(LOOK_UP_WORK + W + cells / CELLS_IN_A_UNIT)
    }
}

fn sorted_indices<T: Ord>(items: &[T]) -> Vec<u32> {
    let mut indices: Vec<u32> = (0..).take(items.len()).collect();
    indices.sort_unstable_by_key(|&at| &items[at as usize]);
    indices
}

fn contains<T: Ord>(items: &[T], sorted: &[u32], item: &T) -> bool {
    sorted.binary_search_by_key(&item, |&at| &items[at as usize]).is_ok()
}

impl<const W: usize> Cells<W> {
    pub(super) fn permuted(self, images: &[u16]) -> Self {
        Self::of(self.iter().map(|cell| images[cell].into()))
    }
}

impl<const W: usize> Move<W> {
    fn permuted(&self, images: &[u16], players: Players) -> Self {
        let image = |cells: Cells<W>| cells.permuted(images);
        let Self { take, block, turn, player, after } = *self;
        let player = player.map(|player| match (players, player) {
            (Players::Kept, player) => player,
            (Players::Exchanged, Player::First) => Player::Second,
            (Players::Exchanged, Player::Second) => Player::First,
        });
        Self { take: image(take), block: image(block), turn, player, after: after.map(image) }
    }
}

impl<const W: usize> Position<W> {
    pub(super) fn permuted(&self, images: &[u16]) -> Self {
        let image = |cells: Cells<W>| cells.permuted(images);
        let Self { free, spare, owned, previous, turn, ended } = *self;
        let (owned, previous) = (owned.map(image), previous.map(image));
        Self { free: image(free), spare: image(spare), owned, previous, turn, ended }
    }
}
