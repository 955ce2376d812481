//! The symmetries that exchange the players and are their own inverses.
//!
//! Under a small group they are listed. Under a large one, one that suits a position is sought by
//! individualising and refining two colourings: the position's, and that with the sides exchanged.

use super::hypergraph::{Colour, Hypergraph, class_count, mix};
use super::search::matching;
use super::{Group, Permutation, compose, identity};
use crate::sets::rules::{BoardRules, Cell, Player};

/// One search ends after so many looks at a cell, or so many rounds for each cell of the board.
const BUDGET: usize = 40_000_000;
const ROUNDS_A_CELL: usize = 8;

/// What is asked of an involution.
pub(in crate::sets) trait Demands {
    /// A label for each cell, and the label that the cell's image must have.
    fn labels(&self) -> [Vec<u8>; 2];
    /// Whether the cell must not be its own image.
    fn must_move(&self, cell: Cell) -> bool;
    /// False only if no involution that exchanges these cells is accepted.
    fn may_pair(&self, one: Cell, other: Cell) -> bool;
    /// Every test but that it is an involution which keeps the rules.
    fn accepts(&self, images: &[Cell]) -> bool;
}

/// Any involution at all.
struct NoDemands(usize);

impl Demands for NoDemands {
    fn labels(&self) -> [Vec<u8>; 2] {
        [vec![0; self.0], vec![0; self.0]]
    }

    fn must_move(&self, _: Cell) -> bool {
        false
    }

    fn may_pair(&self, _: Cell, _: Cell) -> bool {
        true
    }

    fn accepts(&self, _: &[Cell]) -> bool {
        true
    }
}

pub(in crate::sets) struct Involutions {
    /// The rules with the players exchanged, if those differ.
    exchanged: Option<Hypergraph>,
    listed: Option<Vec<Permutation>>,
}

impl Involutions {
    pub(in crate::sets) fn of(rules: &BoardRules) -> Self {
        let (group, count) = (rules.group(), rules.cell_count());
        let exchanged = rules.uses().player.then(|| Hypergraph::of(rules, Player::Second));
        let unlisted = Self { exchanged, listed: None };
        let one = match unlisted.exchanged {
            Some(_) => unlisted.search(group, &NoDemands(count)),
            None => Some(identity(count)),
        };
        let Some(one) = one else { return Self { exchanged: None, listed: Some(Vec::new()) } };
        let listed = group.elements().map(|elements| {
            let coset = elements.iter().map(|element| compose(&one, element)).chain([one.clone()]);
            coset.filter(|images| is_involution(images)).collect()
        });
        Self { listed, ..unlisted }
    }

    /// All of them, if they are few.
    #[inline]
    pub(in crate::sets) fn listed(&self) -> Option<&[Permutation]> {
        self.listed.as_deref()
    }

    /// One that meets the demands, if it is found within the budget.
    pub(in crate::sets) fn search(
        &self,
        group: &Group,
        demands: &impl Demands,
    ) -> Option<Permutation> {
        let graphs = [&group.graph, self.exchanged.as_ref().unwrap_or(&group.graph)];
        let labels = demands.labels();
        let colours = [0, 1].map(|side| {
            let own = graphs[side].colours.iter().zip(&labels[side]);
            own.map(|(&colour, &label)| mix(colour, label.into())).collect()
        });
        let rounds = (BUDGET / group.graph.weight).min(ROUNDS_A_CELL * labels[0].len());
        Search { graphs, demands, rounds }.extend(colours)
    }
}

fn is_involution(images: &[Cell]) -> bool {
    (0..).zip(images).all(|(cell, &image)| images[usize::from(image)] == cell)
}

/// A cell's image has on each side the colour that the cell has on the other.
type Colourings = [Vec<Colour>; 2];

struct Search<'a, D> {
    graphs: [&'a Hypergraph; 2],
    demands: &'a D,
    /// Those that are left.
    rounds: usize,
}

impl<D: Demands> Search<'_, D> {
    fn extend(&mut self, colours: Colourings) -> Option<Permutation> {
        let colours = self.refined(colours)?;
        let [own, other] = &colours;
        let guess = matching(own, other);
        let demands = self.demands;
        let is_accepted = demands.accepts(&guess);
        if is_accepted && is_involution(&guess) && self.graphs[0].maps_into(self.graphs[1], &guess)
        {
            return Some(guess);
        }
        let cells = || 0..own.len() as Cell;
        let partners = |cell: Cell| {
            let wanted = (own[usize::from(cell)], other[usize::from(cell)]);
            cells().filter(move |&at| (other[usize::from(at)], own[usize::from(at)]) == wanted)
        };
        let is_open = |&cell: &Cell| partners(cell).nth(1).is_some();
        let moving = cells().filter(|&cell| self.demands.must_move(cell)).find(is_open);
        // Once the cells that must move are settled, the others cannot mend a refusal.
        let cell = moving.or_else(|| cells().find(is_open).filter(|_| is_accepted))?;
        partners(cell).find_map(|partner| {
            let may_try = self.rounds > 0 && demands.may_pair(cell, partner);
            may_try.then(|| self.extend(paired(colours.clone(), cell, partner)))?
        })
    }

    /// Refines both sides in step, unless that shows that they cannot be matched.
    fn refined(&mut self, mut colours: Colourings) -> Option<Colourings> {
        let mut classes = 0;
        loop {
            self.rounds = self.rounds.checked_sub(1)?;
            let [own, other] = &mut colours;
            let are_alike = std::ptr::eq(self.graphs[0], self.graphs[1]) && own == other;
            self.graphs[0].refine_once(own);
            if are_alike {
                other.clone_from(own)
            } else {
                self.graphs[1].refine_once(other)
            }
            if !self.is_balanced(&colours) {
                return None;
            }
            if std::mem::replace(&mut classes, class_count(&colours[0])) >= classes {
                return Some(colours);
            }
        }
    }

    /// Whether the sides have the same colours, and the cells that must move come in pairs.
    fn is_balanced(&self, [own, other]: &Colourings) -> bool {
        let (mut difference, mut unpaired) = (0_u64, 0);
        for (cell, (&own, &other)) in (0..).zip(own.iter().zip(other)) {
            difference = difference.wrapping_add(own).wrapping_sub(other);
            unpaired ^= if self.demands.must_move(cell) { own.wrapping_add(other) } else { 0 };
        }
        difference | unpaired == 0
    }
}

fn paired(mut colours: Colourings, one: Cell, other: Cell) -> Colourings {
    for (side, cells) in colours.iter_mut().zip([[one, other], [other, one]]) {
        for (mark, cell) in (1..).zip(cells.map(usize::from)) {
            side[cell] = mix(side[cell], mark);
        }
    }
    colours
}
