use std::collections::BTreeSet;

use fastrand::Rng;
use perebor_check::bytes::Reader;
use perebor_check::games::circle::{Circle, Placement, Position};
use perebor_check::{Fault, Rules, Setup};

use crate::conform::{Literal, children, conform, whole, written};

/// The numbers round the ring, with 0 for an empty cell.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ring(pub Vec<u8>);

impl Literal for Ring {
    type Rules = Circle;

    fn setup(&self) -> Setup {
        let cell = |&number: &u8| if number == 0 { ".".to_owned() } else { number.to_string() };
        Setup::position("circle", self.0.iter().map(cell).collect::<Vec<_>>().join(","))
    }

    fn children(&self) -> Vec<Self> {
        let (cells, size) = (&self.0, self.0.len());
        let mut children = Vec::new();
        for number in (1..=size as u8).filter(|number| !cells.contains(number)) {
            for cell in (0..size).filter(|&cell| cells[cell] == 0) {
                let beside = [cells[(cell + 1) % size], cells[(cell + size - 1) % size]];
                if beside.iter().all(|&other| other == 0 || other.abs_diff(number) == 1) {
                    let mut child = self.clone();
                    child.0[cell] = number;
                    children.push(child);
                }
            }
        }
        children
    }

    fn witness(position: &Position, rng: &mut Rng) -> Vec<u8> {
        let Position::Written(structure) = position else { return Vec::new() };
        let mut witness = Vec::new();
        for count in [structure.arcs().len(), structure.intervals().len()] {
            let mut order: Vec<_> = (0..count as u8).collect();
            rng.shuffle(&mut order);
            witness
                .extend(order.iter().map(|&index| Placement { index, flipped: rng.bool() }.byte()));
        }
        witness
    }
}

fn start(text: &str) -> (Circle, Position) {
    Circle::start(&Setup::position("circle", text)).unwrap()
}

/// Every legal ring of a size, since the numbers of one can be written in any order.
fn all_rings(size: usize) -> Vec<Ring> {
    let (mut all, mut layer) = (Vec::new(), BTreeSet::from([Ring(vec![0; size])]));
    while !layer.is_empty() {
        let next = layer.iter().flat_map(Ring::children).collect();
        all.extend(std::mem::replace(&mut layer, next));
    }
    all
}

#[test]
fn agrees_on_every_small_position() {
    conform((1..=8).flat_map(all_rings));
}

#[test]
#[ignore = "slow"]
fn agrees_on_every_ring_of_nine() {
    conform(all_rings(9));
}

#[test]
fn agrees_late_in_games_on_larger_rings() {
    let mut rng = Rng::with_seed(3);
    conform([10, 11, 13, 17, 41].repeat(10).into_iter().map(|size| {
        let mut ring = Ring(vec![0; size]);
        while let next = ring.children()
            && next.len() > 10
        {
            ring = rng.choice(next).unwrap();
        }
        ring
    }));
}

#[test]
fn reducing_after_each_move_matches_reducing_once() {
    let sizes = |position: &Position| match position {
        Position::Unwritten(_) => unreachable!("a move writes a number"),
        Position::Written(structure) => [structure.arcs(), structure.intervals()].map(|segments| {
            let joints = segments.iter().flat_map(|segment| segment.ends).flatten().count();
            (segments.len(), segments.iter().map(|segment| segment.length).sum::<u8>(), joints)
        }),
    };
    for ring in all_rings(7) {
        let (rules, position) = ring.start(false);
        let stepwise: BTreeSet<_> = children(&rules, &position).iter().map(sizes).collect();
        let at_once = ring.children().iter().map(|child| sizes(&child.start(false).1)).collect();
        assert_eq!(stepwise, at_once, "{ring:?}");
    }
}

#[test]
fn a_relabelling_brings_isomorphic_rings_together() {
    let (rules, position) = start("3,.,.,7,8,.,.,.,.");
    let bytes = [2, 0xc2, 1, 2, 0xc4, 3, 1, 3, 0x82, 1, 0xc3, 1, 2, 0x41, 3];
    assert_eq!(written(|out| rules.write(&position, out)), bytes);
    let mirrored = whole(&[3, 1, 0, 2, 4], |input| rules.same(&position, input));
    assert_eq!(mirrored, start("3,.,.,.,.,8,7,.,.").1);
    let complemented = whole(&[0, 2, 5, 3, 1], |input| rules.same(&position, input));
    assert_eq!(complemented, start("7,.,.,3,2,.,.,.,.").1);
    for witness in [[0, 1, 0, 2, 4], [0, 4, 0, 2, 4], [0, 2, 0, 2, 3], [0, 2, 0, 2, 255]] {
        let refusal = rules.same(&position, &mut Reader::new(&witness));
        assert!(matches!(refusal, Err(Fault::FalseWitness(_))));
    }
}

#[test]
fn refuses_illegal_rings() {
    for text in ["", "1,3,.", "1,.,3", "1,.,1,.", "4,.,.", "0,.,.", "01,.", "1, .", "1,,.", "2,.,"]
    {
        assert!(Circle::start(&Setup::position("circle", text)).is_err(), "{text}");
    }
}
