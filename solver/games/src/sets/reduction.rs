//! What is dead in a position, and its independent parts. Dropping the dead leaves the game tree
//! as it is, so it holds under misere play too.

use perebor_game::Value;

use super::cells::Cells;
use super::masks::{Masks, MoveMask};
use super::position::{MOVER, Position, Stage, WAITER};
use super::rules::{Cell, Turn, Uses};

/// What the moves that one player may yet make come to.
#[derive(Clone, Copy)]
struct Prospects<const W: usize> {
    taken: Cells<W>,
    /// The player's heads that are in the `after` of any.
    heads: Cells<W>,
}

impl<const W: usize> Masks<W> {
    #[inline]
    pub(super) fn reduce(&self, mut position: Position<W>) -> Position<W> {
        let Uses { last_turn, player, after, keep_free, owners } = self.uses;
        let mover = self.prospects(&position, MOVER);
        let sides_differ = last_turn.is_some() || player || after;
        let waiter = if sides_differ { self.prospects(&position, WAITER) } else { mover };
        for (side, Prospects { taken, heads }) in [mover, waiter].into_iter().enumerate() {
            position.heads[side] = heads;
            position.owned[side] =
                if owners { self.useful(position.owned[side], taken) } else { Cells::NONE };
        }
        position.stage = Stage::Reduced;
        let live = mover.taken | waiter.taken;
        if !keep_free {
            return Position { free: live, ..position };
        }
        // A cell in any `block` is never spared: a move that it makes illegal would come back.
        position.spared |= position.free.without(live | self.blockable);
        let bound = self.bound_cells(&position);
        self.with_free(&position, live | (position.free & bound), bound)
    }

    #[inline]
    fn prospects(&self, position: &Position<W>, side: usize) -> Prospects<W> {
        let (own_heads, turn) = (position.heads[side], Turn(position.turn.0 + side as u32));
        let mut found = Prospects { taken: Cells::NONE, heads: Cells::NONE };
        loop {
            let before = found.taken;
            for (_, step) in self.moves_within(position.free) {
                let heads = step.after.map_or(Cells::NONE, |after| after & own_heads);
                if !(step.take.is_within(found.taken) && heads.is_within(found.heads))
                    && is_yet_to_come(step, turn)
                    && step.after.is_none_or(|after| after.meets(found.taken | own_heads))
                    && self.keeps_free(position, step)
                {
                    found =
                        Prospects { taken: found.taken | step.take, heads: found.heads | heads };
                    if found.taken == position.free && !self.uses.after {
                        return found;
                    }
                }
            }
            if !self.uses.after || found.taken == before {
                return found;
            }
        }
    }

    /// The owned cells that lie in a set which their owner may still complete.
    #[inline]
    fn useful(&self, owned: Cells<W>, takeable: Cells<W>) -> Cells<W> {
        let sets = self.own_to_win.all.iter().chain(&self.own_to_lose.all);
        let open = sets.filter(|set| set.is_within(owned | takeable));
        owned & open.fold(Cells::NONE, |all, &set| all | set)
    }

    /// The cells of the sets of `keep_free` that bind.
    #[inline]
    fn bound_cells(&self, position: &Position<W>) -> Cells<W> {
        let binding = self.keep_free.all.iter().filter(|&&set| position.is_bound_by(set));
        binding.fold(Cells::NONE, |all, &set| all | set)
    }

    /// Spares every cell that it can, so that the same binding sets always give the same key.
    #[inline]
    pub(super) fn with_free(
        &self,
        position: &Position<W>,
        free: Cells<W>,
        bound: Cells<W>,
    ) -> Position<W> {
        let spared =
            if self.uses.keep_free { self.board.without(free | bound) } else { Cells::NONE };
        Position { free, spared, ..*position }
    }

    /// Visits the parts of a reduced position that no move or binding set joins, and gives the heap
    /// that its single cells make. The game must be impartial and have no `turn`.
    /// Parts that are paired off all together cancel.
    #[inline]
    pub(super) fn split(
        &self,
        position: &Position<W>,
        is_paired: impl Fn() -> bool,
        visit: &mut impl FnMut(Position<W>),
    ) -> Value {
        if position.stage == Stage::Part {
            visit(*position);
            return Value(0);
        }
        let (mut rest, mut heap) = (position.free, 0);
        while let Some(seed) = rest.first() {
            let (part, bound) = self.part_with(position, seed);
            if rest == position.free && part != rest && is_paired() {
                break;
            }
            rest = rest.without(part);
            if part.count() == 1 && bound.is_empty() {
                heap ^= 1;
            } else {
                visit(Position { stage: Stage::Part, ..self.with_free(position, part, bound) });
            }
        }
        Value(heap)
    }

    /// The free cells of a cell's part, and all the cells of its binding sets.
    #[inline]
    fn part_with(&self, position: &Position<W>, seed: Cell) -> (Cells<W>, Cells<W>) {
        let (mut part, mut done, mut bound) = (Cells::from_iter([seed]), Cells::NONE, Cells::NONE);
        while !part.is_within(done) {
            let front = part.without(std::mem::replace(&mut done, part));
            for cell in front.iter() {
                let neighbours = self.neighbours[usize::from(cell)] & position.free;
                if self.is_graph {
                    part |= neighbours;
                } else if !neighbours.is_within(part) {
                    // Illegal moves join too: apart from its set, such a move would be legal.
                    let moves =
                        self.removed.indices_with(cell).iter().map(|&at| &self.moves[at as usize]);
                    for step in moves.filter(|step| step.take.is_within(position.free)) {
                        part |= step.removed & position.free;
                    }
                }
                for set in self.keep_free.with(cell).filter(|&set| position.is_bound_by(set)) {
                    bound |= set;
                }
            }
            part |= bound & position.free;
        }
        (part, bound)
    }
}

/// Whether a move could be that of the player whose next turn is this one.
#[inline]
fn is_yet_to_come<const W: usize>(step: &MoveMask<W>, next: Turn) -> bool {
    step.turn.is_none_or(|turn| turn >= next && turn.player() == next.player())
        && step.player.is_none_or(|player| player == next.player())
}
