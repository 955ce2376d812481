//! The symmetry group of a board: the permutations of its cells that keep its moves and its sets.

mod hypergraph;
mod image;
mod involution;
mod search;

pub(super) use self::hypergraph::mix;
use self::hypergraph::{Colour, Hypergraph};
pub(super) use self::involution::{Demands, Involutions};
use self::search::Search;
use super::rules::{BoardRules, Cell, Player};

/// Trying every element of a group up to this order is faster than refining colours.
const MOST_LISTED: usize = 64;

/// The image of each cell.
pub(super) type Permutation = Vec<Cell>;

/// One step of a stabiliser chain.
struct Level {
    base: Cell,
    /// Symmetries that fix the earlier bases: one for each cell that this one can go to.
    transversal: Vec<Permutation>,
}

pub(super) struct Group {
    graph: Hypergraph,
    /// Classes of cells that may be permuted at will. They are sorted, and so cost the chain nothing.
    twins: Vec<Vec<Cell>>,
    /// For each cell, the one before it in its class.
    previous_twin: Vec<Option<Cell>>,
    /// The rest of the group keeps these, and so the order within each class of twins.
    colours: Vec<Colour>,
    chain: Vec<Level>,
    generators: Vec<Permutation>,
    elements: Option<Vec<Permutation>>,
}

impl Group {
    pub(super) fn of(rules: &BoardRules) -> Self {
        let graph = Hypergraph::of(rules, Player::First);
        let mut search = Search::new(&graph);
        let mut colours = search.refined(graph.colours.clone());
        let twins = graph.twins(&colours, |work| search.may_spend(work));
        for (rank, &cell) in twins.iter().flat_map(|class| (1..).zip(class)) {
            colours[usize::from(cell)] = mix(colours[usize::from(cell)], rank);
        }
        let chain = search.chain(colours.clone());
        let generators = search.generators;
        let mut previous_twin = vec![None; colours.len()];
        for pair in twins.iter().flat_map(|class| class.windows(2)) {
            previous_twin[usize::from(pair[1])] = Some(pair[0]);
        }
        let mut group =
            Self { graph, twins, previous_twin, colours, chain, generators, elements: None };
        group.elements = group.list();
        group
    }

    /// All but the identity, if they are few.
    #[inline]
    pub(super) fn elements(&self) -> Option<&[Permutation]> {
        self.elements.as_deref()
    }

    #[inline]
    pub(super) fn has_twins(&self) -> bool {
        !self.twins.is_empty()
    }

    /// Nearest first.
    #[inline]
    pub(super) fn twins_before(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(cell), |&cell| self.previous_twin[usize::from(cell)]).skip(1)
    }

    pub(super) fn generators(&self) -> impl Iterator<Item = Permutation> {
        let swap = |pair: &[Cell]| {
            let mut images = identity(self.colours.len());
            images.swap(pair[0].into(), pair[1].into());
            images
        };
        let swaps = self.twins.iter().flat_map(|class| class.windows(2)).map(swap);
        self.generators.iter().cloned().chain(swaps)
    }

    fn list(&self) -> Option<Vec<Permutation>> {
        let (mut elements, mut next) = (vec![identity(self.colours.len())], 0);
        while let Some(element) = elements.get(next).cloned() {
            for product in self.generators().map(|generator| compose(&generator, &element)) {
                elements.extend((!elements.contains(&product)).then_some(product));
                if elements.len() > MOST_LISTED {
                    return None;
                }
            }
            next += 1;
        }
        Some(elements.split_off(1))
    }
}

fn identity(cell_count: usize) -> Permutation {
    (0..cell_count as Cell).collect()
}

/// `inner`, and then `outer`.
#[inline]
fn compose(outer: &Permutation, inner: &Permutation) -> Permutation {
    inner.iter().map(|&cell| outer[usize::from(cell)]).collect()
}

pub(super) fn inverse(images: &Permutation) -> Permutation {
    let mut sources = images.clone();
    (0..).zip(images).for_each(|(cell, &image)| sources[usize::from(image)] = cell);
    sources
}
