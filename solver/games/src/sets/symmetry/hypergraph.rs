//! A board's rules as sets of cells that a symmetry must permute, and colour refinement on them.

use crate::sets::reader::MOST_CELLS;
use crate::sets::rules::{BoardRules, Cell, CellSet, MoveRule, Player};

/// A hash of what is known of a cell. Cells that a symmetry exchanges get the same one; a clash
/// between others only costs time.
pub(super) type Colour = u64;

/// A cell with its role in an edge: `role * MOST_CELLS + cell`.
type Member = u16;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Edge {
    /// Exactly tells the list that it is from, and a move's turn and player.
    kind: u64,
    /// In increasing order.
    members: Box<[Member]>,
}

impl Edge {
    fn new<'a>(kind: u64, roles: impl IntoIterator<Item = &'a CellSet>) -> Self {
        let members = |(role, cells): (Member, &'a CellSet)| {
            cells.iter().map(move |cell| role * MOST_CELLS as Member + cell)
        };
        Self { kind, members: (0..).zip(roles).flat_map(members).collect() }
    }

    fn of_move(MoveRule { take, block, turn, player, after }: &MoveRule, first: Player) -> Self {
        let turn = turn.map_or(0, |turn| u64::from(turn.0));
        let player = player.map_or(0, |player| u64::from(player != first) + 1);
        let kind = turn << 5 | player << 3 | u64::from(after.is_some()) << 2;
        Self::new(kind, [take, block].into_iter().chain(after))
    }

    fn mapped(&self, image: impl Fn(usize) -> Cell) -> Self {
        let mapped = |&member: &Member| member - cell(member) as Member + image(cell(member));
        let mut members: Box<[Member]> = self.members.iter().map(mapped).collect();
        members.sort_unstable();
        Self { kind: self.kind, members }
    }
}

#[inline]
fn cell(member: Member) -> usize {
    usize::from(member) % MOST_CELLS
}

#[inline]
fn role(member: Member) -> u64 {
    u64::from(member) / MOST_CELLS as u64
}

#[inline]
pub(in crate::sets) fn mix(one: Colour, other: u64) -> Colour {
    let product =
        u128::from(one ^ 0x243f_6a88_85a3_08d3) * u128::from(0x9e37_79b9_7f4a_7c15 + 2 * other);
    product as u64 ^ (product >> 64) as u64
}

pub(super) struct Hypergraph {
    /// In increasing order, with no repeats.
    edges: Vec<Edge>,
    /// The edges of several cells, by their index. The rest tell nothing after the first round.
    joining: Vec<usize>,
    /// By what the edges alone say of each cell.
    pub(super) colours: Vec<Colour>,
    /// About the cost of a pass over the edges and the cells.
    pub(super) weight: usize,
}

impl Hypergraph {
    /// `first` is the player who stands for the first: `Player::Second` exchanges the two.
    pub(super) fn of(rules: &BoardRules, first: Player) -> Self {
        let lists = (1..).zip([&rules.keep_free, &rules.own_to_win, &rules.own_to_lose]);
        let sets =
            lists.flat_map(|(kind, sets)| sets.iter().map(move |set| Edge::new(kind, [set])));
        let mut edges =
            Vec::from_iter(rules.moves.iter().map(|rule| Edge::of_move(rule, first)).chain(sets));
        edges.sort_unstable();
        edges.dedup();
        let count = rules.cell_count();
        let weight = 24 * count + edges.iter().map(|edge| edge.members.len()).sum::<usize>();
        let mut graph =
            Self { joining: (0..edges.len()).collect(), edges, colours: Vec::new(), weight };
        let mut colours = vec![0; count];
        graph.refine_once(&mut colours);
        graph.joining.retain(|&index| graph.edges[index].members.len() > 1);
        Self { colours, ..graph }
    }

    /// Adds to each cell's colour those of the cells that it shares edges with.
    #[inline]
    pub(super) fn refine_once(&self, colours: &mut [Colour]) {
        let mut around: Vec<Colour> = vec![0; colours.len()];
        for Edge { kind, members } in self.joining.iter().map(|&index| &self.edges[index]) {
            let seen = members.iter().map(|&member| mix(colours[cell(member)], role(member)));
            let whole = mix(seen.fold(0, u64::wrapping_add), *kind);
            for &member in members {
                let sum = &mut around[cell(member)];
                *sum = sum.wrapping_add(whole.rotate_left(21 * role(member) as u32));
            }
        }
        for (colour, around) in colours.iter_mut().zip(around) {
            *colour = mix(colour.rotate_left(7).wrapping_add(around), 0);
        }
    }

    /// Refines until no class splits, and gives the number of rounds.
    pub(super) fn refine(&self, colours: &mut [Colour]) -> usize {
        let (mut rounds, mut classes) = (0, class_count(colours));
        while classes < colours.len() {
            self.refine_once(colours);
            rounds += 1;
            if std::mem::replace(&mut classes, class_count(colours)) >= classes {
                break;
            }
        }
        rounds
    }

    pub(super) fn is_symmetry(&self, images: &[Cell]) -> bool {
        self.maps_into(self, images)
    }

    pub(super) fn maps_into(&self, other: &Self, images: &[Cell]) -> bool {
        self.edges.iter().all(|edge| other.has(&edge.mapped(|cell| images[cell])))
    }

    fn has(&self, edge: &Edge) -> bool {
        self.edges.binary_search(edge).is_ok()
    }

    /// The classes of several cells of which any two can be exchanged with nothing else moved.
    /// `colours` must be refined. `may_spend` ends the search early.
    pub(super) fn twins(
        &self,
        colours: &[Colour],
        mut may_spend: impl FnMut(usize) -> bool,
    ) -> Vec<Vec<Cell>> {
        let mut edges_of = vec![Vec::new(); colours.len()];
        for (index, edge) in (0_u32..).zip(&self.edges) {
            edge.members.iter().for_each(|&member| edges_of[cell(member)].push(index));
        }
        let mut are_twins = |one: Cell, other: Cell| {
            let swap = |cell: usize| match cell as Cell {
                cell if cell == one => other,
                cell if cell == other => one,
                cell => cell,
            };
            let mut touched =
                [one, other].into_iter().flat_map(|cell| &edges_of[usize::from(cell)]);
            colours[usize::from(one)] == colours[usize::from(other)]
                && touched.all(|&index| {
                    let edge = &self.edges[index as usize];
                    may_spend(16 + edge.members.len()) && self.has(&edge.mapped(swap))
                })
        };
        let mut classes: Vec<Vec<Cell>> = Vec::new();
        for cell in 0..colours.len() as Cell {
            match classes.iter_mut().find(|class| are_twins(class[0], cell)) {
                Some(class) => class.push(cell),
                None => classes.push(vec![cell]),
            }
        }
        classes.retain(|class| class.len() > 1);
        classes
    }
}

pub(super) fn sorted(colours: &[Colour]) -> Vec<Colour> {
    let mut sorted = colours.to_vec();
    sorted.sort_unstable();
    sorted
}

pub(super) fn class_count(colours: &[Colour]) -> usize {
    sorted(colours).chunk_by(|one, other| one == other).count()
}
