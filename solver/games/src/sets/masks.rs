//! The rules on bit masks: which moves are legal, and what they leave.

use super::cells::Cells;
use super::position::{MOVER, MoveIndex, Position, Stage, WAITER};
use super::rules::{BoardRules, Cell, CellSet, Ending, Player, Turn, Uses};

pub(super) struct MoveMask<const W: usize> {
    pub(super) take: Cells<W>,
    /// What it takes or blocks.
    pub(super) removed: Cells<W>,
    pub(super) turn: Option<Turn>,
    pub(super) player: Option<Player>,
    pub(super) after: Option<Cells<W>>,
}

/// Sets of cells, which can be found by any of their cells.
pub(super) struct Sets<const W: usize> {
    pub(super) all: Vec<Cells<W>>,
    by_cell: Vec<Vec<u32>>,
}

impl<const W: usize> Sets<W> {
    fn new(all: Vec<Cells<W>>, cell_count: usize) -> Self {
        let mut by_cell = vec![Vec::new(); if all.is_empty() { 0 } else { cell_count }];
        for (index, set) in (0..).zip(&all) {
            set.iter().for_each(|cell| by_cell[usize::from(cell)].push(index));
        }
        Self { all, by_cell }
    }

    #[inline]
    pub(super) fn indices_with(&self, cell: Cell) -> &[u32] {
        self.by_cell.get(usize::from(cell)).map_or(&[], Vec::as_slice)
    }

    #[inline]
    pub(super) fn with(&self, cell: Cell) -> impl Iterator<Item = Cells<W>> {
        self.indices_with(cell).iter().map(|&index| self.all[index as usize])
    }

    /// Whether any set that has one of these cells passes a test.
    #[inline]
    pub(super) fn any_meeting(&self, cells: Cells<W>, test: impl Fn(Cells<W>) -> bool) -> bool {
        !self.all.is_empty() && cells.iter().any(|cell| self.with(cell).any(&test))
    }
}

pub(super) struct Masks<const W: usize> {
    pub(super) uses: Uses,
    pub(super) board: Cells<W>,
    /// The cells in the `block` of any move.
    pub(super) blockable: Cells<W>,
    pub(super) moves: Vec<MoveMask<W>>,
    /// For each cell, the moves that take it and no earlier one.
    by_first_cell: Vec<Vec<MoveIndex>>,
    /// What each move takes or blocks.
    pub(super) removed: Sets<W>,
    /// For each cell, those that a move takes or blocks along with it.
    pub(super) neighbours: Vec<Cells<W>>,
    /// For each cell, all those that are named by the moves which take it.
    pub(super) reach: Vec<Cells<W>>,
    pub(super) keep_free: Sets<W>,
    pub(super) own_to_win: Sets<W>,
    pub(super) own_to_lose: Sets<W>,
    /// Whether every move takes at most two cells and blocks none, so that any two free
    /// neighbours are joined.
    pub(super) is_graph: bool,
    /// The most cells that one move takes.
    largest_take: u32,
}

impl<const W: usize> Masks<W> {
    pub(super) fn new(rules: &BoardRules) -> Self {
        let (mask, count) = (|cells: &CellSet| Cells::from(&**cells), rules.cell_count());
        let sets = |sets: &[CellSet]| Sets::new(sets.iter().map(mask).collect(), count);
        let moves = Vec::from_iter(rules.moves.iter().map(|rule| MoveMask {
            take: mask(&rule.take),
            removed: mask(&rule.take) | mask(&rule.block),
            turn: rule.turn,
            player: rule.player,
            after: rule.after.as_ref().map(mask),
        }));
        let mut by_first_cell = vec![Vec::new(); count];
        for (index, rule) in (0..).zip(&rules.moves) {
            by_first_cell[usize::from(rule.take[0])].push(index);
        }
        let mut reach = vec![Cells::NONE; count];
        for step in &moves {
            let named = step.removed | step.after.unwrap_or(Cells::NONE);
            step.take.iter().for_each(|cell| reach[usize::from(cell)] |= named);
        }
        let removed = Sets::new(moves.iter().map(|step| step.removed).collect(), count);
        let neighbours = |cell| removed.with(cell).fold(Cells::NONE, |all, cells| all | cells);
        Self {
            uses: rules.uses(),
            board: (0..count as Cell).collect(),
            blockable: rules.moves.iter().flat_map(|rule| rule.block.iter().copied()).collect(),
            neighbours: (0..count as Cell).map(neighbours).collect(),
            reach,
            removed,
            by_first_cell,
            keep_free: sets(&rules.keep_free),
            own_to_win: sets(&rules.own_to_win),
            own_to_lose: sets(&rules.own_to_lose),
            is_graph: moves.iter().all(|step| step.take == step.removed && step.take.count() <= 2),
            largest_take: moves.iter().map(|step| step.take.count()).max().unwrap_or(0),
            moves,
        }
    }

    /// The moves that take only these cells.
    #[inline]
    pub(super) fn moves_within(
        &self,
        free: Cells<W>,
    ) -> impl Iterator<Item = (MoveIndex, &MoveMask<W>)> {
        let indices = free.iter().flat_map(|cell| &self.by_first_cell[usize::from(cell)]);
        let moves = indices.map(|&index| (index, &self.moves[index as usize]));
        moves.filter(move |(_, step)| step.take.is_within(free))
    }

    #[inline]
    pub(super) fn is_legal(&self, position: &Position<W>, step: &MoveMask<W>) -> bool {
        step.take.is_within(position.free)
            && step.turn.is_none_or(|turn| turn == position.turn)
            && step.player.is_none_or(|player| player == position.turn.player())
            && step.after.is_none_or(|after| after.meets(position.heads[MOVER]))
            && self.keeps_free(position, step)
    }

    /// Once false for a move, this stays false.
    #[inline]
    pub(super) fn keeps_free(&self, position: &Position<W>, step: &MoveMask<W>) -> bool {
        let left = position.free.without(step.removed) | position.spared;
        !self.keep_free.any_meeting(step.removed & position.free, |set| !set.meets(left))
    }

    /// The result of a legal move, with nothing reduced.
    #[inline]
    pub(super) fn play(&self, position: &Position<W>, index: MoveIndex) -> Position<W> {
        let step = &self.moves[index as usize];
        let mut next = Position {
            free: position.free.without(step.removed),
            turn: self.uses.turn_after(position.turn),
            stage: Stage::Raw,
            ..*position
        };
        if self.uses.after {
            next.heads = [position.heads[WAITER], step.take];
        }
        if self.uses.owners {
            next.owned = [position.owned[WAITER], position.owned[MOVER] | step.take];
            return self.ending(position, step).map_or(next, Position::ended);
        }
        next
    }

    #[inline]
    fn ending(&self, position: &Position<W>, step: &MoveMask<W>) -> Option<Ending> {
        let owned = position.owned[MOVER] | step.take;
        let completes = |sets: &Sets<W>| sets.any_meeting(step.take, |set| set.is_within(owned));
        if completes(&self.own_to_lose) {
            Some(Ending::Won)
        } else {
            completes(&self.own_to_win).then_some(Ending::Lost)
        }
    }

    /// Whether the player to move completes a winning set with some move.
    #[inline]
    pub(super) fn wins_at_once(&self, position: &Position<W>) -> bool {
        let wins = |&index: &u32| {
            let step = &self.moves[index as usize];
            self.is_legal(position, step) && self.ending(position, step) == Some(Ending::Lost)
        };
        let lacking = self.own_to_win.all.iter().map(|set| set.without(position.owned[MOVER]));
        lacking
            .filter(|cells| cells.is_within(position.free) && cells.count() <= self.largest_take)
            .filter_map(Cells::first)
            .any(|cell| self.removed.indices_with(cell).iter().any(wins))
    }

    /// Whether a side could still win by an owning set: one of its own, or one of the other's.
    #[inline]
    pub(super) fn may_win(&self, position: &Position<W>, side: usize) -> bool {
        let may_complete = |sets: &Sets<W>, side: usize| {
            sets.all.iter().any(|set| set.is_within(position.free | position.owned[side]))
        };
        may_complete(&self.own_to_win, side) || may_complete(&self.own_to_lose, 1 - side)
    }
}
