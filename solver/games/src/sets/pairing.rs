//! Positions that are lost because each move can be answered by its image under an involution.
//! `docs/lemmas/set-games.md` has the conditions and their proof.

use std::borrow::Cow;

use super::cells::Cells;
use super::game::SetGame;
use super::masks::Masks;
use super::position::{MOVER, Position, WAITER};
use super::rules::{BoardRules, Cell, NoMove};
use super::symmetry::{Demands, mix};

/// Under a large group, a position with fewer free cells is solved sooner than it is paired.
const FEWEST_SOUGHT: u32 = 12;

/// Whether the rules allow any pairing.
pub(super) fn is_possible(rules: &BoardRules, misere: bool) -> bool {
    !misere && rules.no_move == NoMove::Loses && rules.own_to_win.is_empty()
}

impl<const W: usize> SetGame<W> {
    /// An involution that moves every free cell, and shows that the player to move loses.
    #[inline]
    pub(super) fn pairing(&self, position: &Position<W>) -> Option<Cow<'_, [Cell]>> {
        let (masks, count) = (&self.masks, position.free.count());
        if !self.may_pair
            || count % 2 == 1
            || position.ending.is_some()
            || masks.uses.last_turn.is_some_and(|last| position.turn <= last)
        {
            return None;
        }
        let (involutions, conditions) = (self.rules.involutions(), Conditions { masks, position });
        match involutions.listed() {
            Some(all) => {
                all.iter().find(|images| conditions.accepts(images)).map(|images| images.into())
            }
            None if count < FEWEST_SOUGHT || !conditions.has_even_counts() => None,
            None => involutions.search(self.rules.group(), &conditions).map(Cow::Owned),
        }
    }
}

struct Conditions<'a, const W: usize> {
    masks: &'a Masks<W>,
    position: &'a Position<W>,
}

impl<const W: usize> Conditions<'_, W> {
    fn exchanged(&self) -> Position<W> {
        let exchange = |sides: [Cells<W>; 2]| [sides[WAITER], sides[MOVER]];
        let Position { owned, heads, .. } = *self.position;
        Position { owned: exchange(owned), heads: exchange(heads), ..*self.position }
    }

    /// A quick test that most positions fail: cells and binding sets with the same number of free
    /// cells around them come in pairs.
    #[inline]
    fn has_even_counts(&self) -> bool {
        let Self { masks, position } = *self;
        let hash = |kind, cells: Cells<W>| mix(kind, (cells & position.free).count().into());
        let cells = position.free.iter().map(|cell| hash(0, masks.reach[usize::from(cell)]));
        let heads = position.heads.iter().flat_map(|heads| heads.iter());
        let heads = heads.map(|cell| hash(1, masks.reach[usize::from(cell)]));
        let sets = masks.keep_free.all.iter().filter(|&&set| position.is_bound_by(set));
        cells.chain(heads).chain(sets.map(|&set| hash(2, set))).fold(0, |all, one| all ^ one) == 0
    }

    /// Whether every move leaves its image legal.
    fn moves_are_apart(&self, images: &[Cell]) -> bool {
        let Self { masks, position } = *self;
        let mut open = masks.moves_within(position.free).filter(|(_, step)| step.turn.is_none());
        open.all(|(_, step)| {
            let removed = step.removed & position.free;
            let image = removed.mapped(images);
            let is_shared = |set: Cells<W>| position.is_bound_by(set) && set.meets(image);
            !step.take.meets(image) && !masks.keep_free.any_meeting(removed, is_shared)
        })
    }
}

impl<const W: usize> Demands for Conditions<'_, W> {
    fn labels(&self) -> [Vec<u8>; 2] {
        let count = self.masks.reach.len();
        [self.position.labels(count), self.exchanged().labels(count)]
    }

    #[inline]
    fn must_move(&self, cell: Cell) -> bool {
        self.position.free.has(cell)
    }

    fn may_pair(&self, one: Cell, other: Cell) -> bool {
        let Self { masks, position } = *self;
        let moves = masks.removed.indices_with(one).iter().map(|&at| &masks.moves[at as usize]);
        let mut open =
            moves.filter(|step| step.turn.is_none() && step.take.is_within(position.free));
        !self.must_move(one)
            || !(one == other
                || open.any(|step| step.take.has(one) && step.removed.has(other))
                || masks.keep_free.with(one).any(|set| position.is_bound_by(set) && set.has(other)))
    }

    #[inline]
    fn accepts(&self, images: &[Cell]) -> bool {
        let (position, image) = (self.position, |cell: Cell| images[usize::from(cell)]);
        position.free.iter().all(|cell| image(cell) != cell && position.free.has(image(cell)))
            && position.planes().map(|plane| plane.mapped(images)) == self.exchanged().planes()
            && self.moves_are_apart(images)
    }
}
