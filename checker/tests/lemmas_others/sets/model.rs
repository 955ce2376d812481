//! Random rule files, and their rules with nothing forgotten.

use std::collections::BTreeSet;

use fastrand::Rng;
use foldhash::HashMap;
use serde_json::{Value, json};

pub type Set = BTreeSet<usize>;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Move {
    take: Set,
    block: Set,
    turn: Option<usize>,
    /// 0 for the first player.
    player: Option<usize>,
    after: Option<Set>,
}

#[derive(Debug, Clone)]
pub struct Model {
    pub cells: usize,
    moves: Vec<Move>,
    heads: [Set; 2],
    /// `keep_free`, `own_to_win` and `own_to_lose`.
    sets: [Vec<Set>; 3],
    pub draws: bool,
    pub misere: bool,
    /// A permutation that keeps the rules.
    pub symmetry: Vec<u16>,
}

/// The first player comes first in each pair.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct State {
    free: Set,
    owned: [Set; 2],
    previous: [Set; 2],
    pub turn: usize,
}

fn image(set: &Set, images: &[u16]) -> Set {
    set.iter().map(|&cell| images[cell].into()).collect()
}

impl Move {
    fn image(&self, images: &[u16]) -> Self {
        let after = self.after.as_ref().map(|after| image(after, images));
        Self { take: image(&self.take, images), block: image(&self.block, images), after, ..*self }
    }
}

/// The items with all their images.
fn closure<T: PartialEq>(mut items: Vec<T>, image: impl Fn(&T) -> T) -> Vec<T> {
    while let Some(new) = items.iter().map(&image).find(|item| !items.contains(item)) {
        items.push(new);
    }
    items
}

impl Model {
    /// A third of the games are impartial with no `turn`, so that they have parts.
    pub fn random(rng: &mut Rng, most_cells: usize) -> Self {
        let (cells, is_plain) = (rng.usize(3..=most_cells), rng.usize(..3) == 0);
        let [turns, players, afters, heads, wins, losses, draws, misere] =
            [(); 8].map(|()| !is_plain && rng.usize(..3) == 0);
        let (blocks, keeps, always) = (rng.usize(..3) > 0, rng.usize(..3) > 0, rng.bool());
        let mut symmetry: Vec<u16> = (0..cells as u16).collect();
        if rng.bool() {
            rng.shuffle(&mut symmetry);
        }
        let set =
            |rng: &mut Rng, sizes| (0..rng.usize(sizes)).map(|_| rng.usize(..cells)).collect();
        let one_move = |rng: &mut Rng| Move {
            take: set(rng, 1..3),
            block: if blocks { set(rng, 0..3) } else { Set::new() },
            turn: (turns && (always || rng.bool())).then(|| rng.usize(1..5)),
            player: (players && rng.bool()).then(|| rng.usize(..2)),
            after: (afters && (always && heads || rng.bool())).then(|| set(rng, 0..5)),
        };
        let moves = (0..rng.usize(1..10)).map(|_| one_move(rng)).collect();
        let sets = [keeps, wins, losses].map(|is_used| {
            let sets = (0..if is_used { rng.usize(1..4) } else { 0 }).map(|_| set(rng, 1..5));
            closure(sets.collect(), |set| image(set, &symmetry))
        });
        let first: Set = if heads { set(rng, 0..3) } else { Set::new() };
        let second = if heads { &set(rng, 0..3) - &first } else { Set::new() };
        let moves = closure(moves, |step: &Move| step.image(&symmetry));
        Self {
            cells,
            moves,
            heads: [first, second],
            sets,
            draws,
            misere: misere && !draws,
            symmetry,
        }
    }

    /// A game with an involution that exchanges the players and their heads. One in four is then
    /// damaged, by losing a move or a set.
    pub fn mirrored(rng: &mut Rng, most_cells: usize) -> Self {
        let mut model = Self::random(rng, most_cells);
        let (mut order, mut images) =
            (Vec::from_iter(0..model.cells), Vec::from_iter(0..model.cells as u16));
        rng.shuffle(&mut order);
        order.chunks_exact(2).for_each(|pair| images.swap(pair[0], pair[1]));
        let exchanged =
            |step: &Move| Move { player: step.player.map(|side| 1 - side), ..step.image(&images) };
        model.moves.truncate(rng.usize(1..5));
        model.moves = closure(model.moves, exchanged);
        for sets in &mut model.sets {
            sets.truncate(2);
            *sets = closure(sets.clone(), |set| image(set, &images));
        }
        if rng.usize(..4) > 0 {
            model.heads[0] = &model.heads[0] - &image(&model.heads[0], &images);
            model.heads[1] = image(&model.heads[0], &images);
        }
        match rng.usize(..12) {
            0 => drop(model.moves.pop()),
            list @ 1..3 => drop(model.sets[2 * (list - 1)].pop()),
            _ => {}
        }
        Self { symmetry: images, ..model }
    }

    /// The rule file, with so many more cells in front that no rule names.
    pub fn text(&self, unused: usize) -> String {
        let names = |set: &Set| Value::from_iter(set.iter().map(|cell| format!("cell {cell}")));
        let moves = self.moves.iter().map(|Move { take, block, turn, player, after }| {
            json!({
                "take": names(take), "block": names(block), "turn": turn,
                "player": player.map(|side| ["first", "second"][side]),
                "after": after.as_ref().map(names),
            })
        });
        let cells = (0..unused).map(|cell| cell.to_string());
        let cells = cells.chain((0..self.cells).map(|cell| format!("cell {cell}")));
        let sets = |list: usize| Value::from_iter(self.sets[list].iter().map(names));
        let board = json!({
            "cells": Value::from_iter(cells), "moves": Value::from_iter(moves),
            "heads": {"first": names(&self.heads[0]), "second": names(&self.heads[1])},
            "keep_free": sets(0), "own_to_win": sets(1), "own_to_lose": sets(2),
            "no_move": if self.draws { "draws" } else { "loses" },
        });
        json!({"boards": {"any": board}}).to_string()
    }

    pub fn is_symmetry(&self, images: &[u16]) -> bool {
        BTreeSet::from_iter(images).len() == self.cells
            && self.moves.iter().all(|step| self.moves.contains(&step.image(images)))
            && self
                .sets
                .iter()
                .all(|sets| sets.iter().all(|set| sets.contains(&image(set, images))))
    }

    pub fn has_grundy_values(&self) -> bool {
        self.moves.iter().all(|step| step.player.is_none() && step.after.is_none())
            && self.sets[1..].iter().all(Vec::is_empty)
            && !self.draws
            && !self.misere
    }

    pub fn start(&self) -> Option<State> {
        let free = &(&Set::from_iter(0..self.cells) - &self.heads[0]) - &self.heads[1];
        let is_valid = self.keeps(&free) && self.heads.iter().all(|own| self.reward(own).is_none());
        let (owned, previous) = (self.heads.clone(), self.heads.clone());
        is_valid.then_some(State { free, owned, previous, turn: 1 })
    }

    fn keeps(&self, free: &Set) -> bool {
        self.sets[0].iter().all(|set| !set.is_disjoint(free))
    }

    fn reward(&self, owned: &Set) -> Option<i16> {
        let has = |list: usize| self.sets[list].iter().any(|set| set.is_subset(owned));
        if has(2) { Some(-1) } else { has(1).then_some(1) }
    }

    /// Each legal move by its number, with its result.
    pub fn children(&self, state: &State) -> Vec<(usize, State)> {
        let mover = 1 - state.turn % 2;
        let play = |(index, step): (usize, &Move)| {
            let mut child = state.clone();
            child.free = &(&state.free - &step.take) - &step.block;
            child.owned[mover].extend(&step.take);
            child.previous[mover] = step.take.clone();
            child.turn += 1;
            let is_legal = self.reward(&state.owned[1 - mover]).is_none()
                && step.take.is_subset(&state.free)
                && step.turn.unwrap_or(state.turn) == state.turn
                && step.player.unwrap_or(mover) == mover
                && !step.after.as_ref().is_some_and(|set| set.is_disjoint(&state.previous[mover]))
                && self.keeps(&child.free);
            is_legal.then_some((index, child))
        };
        self.moves.iter().enumerate().filter_map(play).collect()
    }

    /// The Grundy value where there is one. Otherwise 1 for a win, 0 for a draw and -1 for a loss.
    pub fn value(&self, state: &State, known: &mut HashMap<State, i16>) -> i16 {
        if let Some(&value) = known.get(state) {
            return value;
        }
        let children = self.children(state).into_iter();
        let values: Vec<_> = children.map(|(_, child)| self.value(&child, known)).collect();
        let value = match (self.reward(&state.owned[state.turn % 2]), values.iter().min()) {
            _ if self.has_grundy_values() => (0..).find(|value| !values.contains(value)).unwrap(),
            (Some(reward), _) => -reward,
            (None, Some(least)) => -least,
            (None, None) if self.draws => 0,
            (None, None) if self.misere => 1,
            (None, None) => -1,
        };
        known.insert(state.clone(), value);
        value
    }

    pub fn marks(&self, state: &State) -> String {
        let (mover, other) = (1 - state.turn % 2, state.turn % 2);
        let marks = [
            (&state.free, '.'),
            (&state.previous[mover], 'A'),
            (&state.previous[other], 'B'),
            (&state.owned[mover], 'X'),
            (&state.owned[other], 'O'),
        ];
        let mark = |cell| marks.iter().find(|(set, _)| set.contains(&cell)).map_or('#', |it| it.1);
        (0..self.cells).map(mark).collect()
    }
}
