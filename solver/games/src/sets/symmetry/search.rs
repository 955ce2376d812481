//! Finds a stabiliser chain of the symmetry group, by individualising and refining (McKay).
//!
//! Every symmetry is tested against the rules before it is kept. When the budget is spent, what
//! has been found is a subgroup, which costs only speed.

use super::hypergraph::{Colour, Hypergraph, mix, sorted};
use super::{Level, Permutation, compose, identity};
use crate::sets::rules::Cell;

/// In looks at a cell. It is counted and not timed, so that every run finds the same group.
const BUDGET: usize = 400_000_000;
/// The cost of testing a symmetry, in rounds of refinement.
const TEST_ROUNDS: usize = 4;
/// A cell of a stored permutation counts for this many looks, which bounds the memory to 40 MB.
const STORED_CELL: usize = 20;

pub(super) struct Search<'a> {
    graph: &'a Hypergraph,
    budget: usize,
    /// Cells that no symmetry but the identity fixes all of.
    base: Vec<Cell>,
    /// The colours before each cell of the base is singled out, and after the last.
    stages: Vec<Vec<Colour>>,
    pub(super) generators: Vec<Permutation>,
}

impl<'a> Search<'a> {
    pub(super) fn new(graph: &'a Hypergraph) -> Self {
        Self { graph, budget: BUDGET, base: Vec::new(), stages: Vec::new(), generators: Vec::new() }
    }

    pub(super) fn may_spend(&mut self, work: usize) -> bool {
        self.budget = self.budget.saturating_sub(work);
        self.budget > 0
    }

    pub(super) fn refined(&mut self, mut colours: Vec<Colour>) -> Vec<Colour> {
        let rounds = self.graph.refine(&mut colours);
        self.may_spend(self.graph.weight * (1 + rounds));
        colours
    }

    /// The chain of the symmetries that keep these colours.
    pub(super) fn chain(&mut self, colours: Vec<Colour>) -> Vec<Level> {
        let mut colours = self.refined(colours);
        while let Some(cell) = in_largest_class(&colours).filter(|_| self.budget > 0) {
            let next = self.single_out(&colours, cell);
            self.base.push(cell);
            self.stages.push(std::mem::replace(&mut colours, next));
        }
        self.stages.push(colours);
        let levels = (0..self.base.len()).rev().map_while(|depth| self.level(depth));
        let mut chain = Vec::from_iter(levels.filter(|level| level.transversal.len() > 1));
        chain.reverse();
        chain
    }

    /// The generators so far fix the base up to this depth, and are all that fix it one further.
    fn level(&mut self, depth: usize) -> Option<Level> {
        let (base, colours) = (self.base[depth], self.stages[depth].clone());
        let mut level = (self.budget > 0).then(|| Level::new(base, colours.len()))?;
        for cell in cells_of(&colours, colours[usize::from(base)]) {
            if level.transversal.iter().all(|images| images[usize::from(base)] != cell)
                && let Some(symmetry) = self.extend(depth, &colours, cell)
            {
                self.generators.push(symmetry);
                level.close(&self.generators);
            }
        }
        self.may_spend(STORED_CELL * colours.len() * level.transversal.len());
        Some(level)
    }

    /// A symmetry that takes the colours of a stage to these, and its cell of the base to `cell`.
    fn extend(&mut self, depth: usize, colours: &[Colour], cell: Cell) -> Option<Permutation> {
        if self.budget == 0 {
            return None;
        }
        let colours = self.single_out(colours, cell);
        let wanted = &self.stages[depth + 1];
        if sorted(&colours) != sorted(wanted) {
            return None;
        }
        let (guess, next) = (matching(wanted, &colours), self.base.get(depth + 1));
        let choices = next.map(|&base| cells_of(&colours, wanted[usize::from(base)]));
        self.may_spend(TEST_ROUNDS * self.graph.weight);
        if self.graph.is_symmetry(&guess) {
            return Some(guess);
        }
        choices?.into_iter().find_map(|cell| self.extend(depth + 1, &colours, cell))
    }

    fn single_out(&mut self, colours: &[Colour], cell: Cell) -> Vec<Colour> {
        self.refined(singled_out(colours, cell))
    }
}

/// Takes each cell to one of its colour in `to`, and moves as few as it can. Most generators move
/// few cells, so this is often a symmetry long before the colours are all different.
pub(super) fn matching(from: &[Colour], to: &[Colour]) -> Permutation {
    let moved = |colours| {
        let differs = |&cell: &Cell| from[usize::from(cell)] != to[usize::from(cell)];
        by_colour(colours).into_iter().filter(differs)
    };
    let mut images = identity(from.len());
    moved(from).zip(moved(to)).for_each(|(cell, image)| images[usize::from(cell)] = image);
    images
}

pub(super) fn singled_out(colours: &[Colour], cell: Cell) -> Vec<Colour> {
    let mut colours = colours.to_vec();
    colours[usize::from(cell)] = mix(colours[usize::from(cell)], 1);
    colours
}

fn cells_of(colours: &[Colour], colour: Colour) -> Vec<Cell> {
    (0..).zip(colours).filter(|&(_, &own)| own == colour).map(|(cell, _)| cell).collect()
}

fn by_colour(colours: &[Colour]) -> Permutation {
    let mut cells = identity(colours.len());
    cells.sort_by_key(|&cell| colours[usize::from(cell)]);
    cells
}

fn in_largest_class(colours: &[Colour]) -> Option<Cell> {
    let cells = by_colour(colours);
    let classes =
        cells.chunk_by(|&one, &other| colours[usize::from(one)] == colours[usize::from(other)]);
    classes.max_by_key(|class| class.len()).filter(|class| class.len() > 1).map(|class| class[0])
}

impl Level {
    fn new(base: Cell, cell_count: usize) -> Self {
        Self { base, transversal: vec![identity(cell_count)] }
    }

    /// Extends the orbit of the base to all that the generators reach.
    fn close(&mut self, generators: &[Permutation]) {
        let base = usize::from(self.base);
        let mut is_reached = vec![false; self.transversal[0].len()];
        self.transversal.iter().for_each(|images| is_reached[usize::from(images[base])] = true);
        let mut next = 0;
        while let Some(images) = self.transversal.get(next).cloned() {
            for generator in generators {
                let cell = generator[usize::from(images[base])];
                if !std::mem::replace(&mut is_reached[usize::from(cell)], true) {
                    self.transversal.push(compose(generator, &images));
                }
            }
            next += 1;
        }
    }
}
