use std::collections::BTreeSet;

use fastrand::Rng;
use perebor_check::bytes::Reader;
use perebor_check::games::circle::{self, Placement, Position, Segment, Structure, TRIM};
use perebor_check::{Fault, Goal, Rules, Scoring, Setup, Statement, Verdict};

use crate::cases::Watched;
use crate::conform::{Judge, Literal, children, conform, whole, written};

type Circle = Watched<circle::Circle>;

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
        let trims = !structure.arcs().is_empty() && rng.bool();
        let (mut witness, structure) =
            if trims { (vec![TRIM], structure.trimmed()) } else { (Vec::new(), *structure) };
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

fn structure(text: &str) -> Structure {
    let Position::Written(structure) = start(text).1 else { panic!("{text} has no number") };
    structure
}

#[test]
fn trimming_keeps_only_the_numbers_that_cells_can_tell_apart() {
    let lengths = |text| {
        let intervals = structure(text).trimmed().intervals().to_vec();
        intervals.iter().map(|interval| interval.length).collect::<Vec<_>>()
    };
    // Two free neighbours take any two consecutive numbers.
    assert_eq!(lengths("1,.,.,.,."), [4]);
    // Two numbers from each joint, and one isolated number for each of the two free cells.
    assert_eq!(lengths("1,.,.,.,2,.,.,.,3,.,.,.,4,.,.,."), [2, 1, 1, 1, 1]);
    // With no free cell, only the numbers beside a joint.
    assert_eq!(lengths("1,.,.,9,.,.,5,.,."), [1, 1, 1, 1]);
    // The two numbers between 1 and 4 can fill the two cells between them.
    assert_eq!(lengths("1,.,.,4,.,."), [2, 1]);
}

fn prove(ring: &Ring, misere: bool, claim: (i16, Verdict), witness: &[u8]) -> Result<(), Fault> {
    let ((rules, position), input) = (ring.start(misere), &mut Reader::new(witness));
    let left =
        rules.lemma(&Statement { position, goal: Goal(claim.0), verdict: claim.1 }, input)?;
    assert!(left.is_empty());
    input.finish()
}

/// Every relabelling that keeps the lengths.
fn relabellings(segments: &[Segment]) -> Vec<Vec<u8>> {
    segments.iter().fold(vec![Vec::new()], |starts, segment| {
        let bytes = 0..2 * segments.len() as u8;
        let longer = starts.iter().flat_map(|start| bytes.clone().map(move |byte| (start, byte)));
        let is_allowed = |(start, byte): &(&Vec<u8>, u8)| {
            segments[usize::from(byte / 2)].length == segment.length
                && start.iter().all(|earlier| earlier / 2 != byte / 2)
        };
        longer.filter(is_allowed).map(|(start, byte)| [&start[..], &[byte]].concat()).collect()
    })
}

#[test]
fn an_accepted_pairing_is_a_true_loss() {
    let (mut judge, mut seen) = (Judge::new(false), std::collections::HashSet::new());
    let mut rng = Rng::with_seed(6);
    let late = (9..=14).flat_map(|size| [size; 60]).map(|size| {
        let mut ring = Ring(vec![0; size]);
        while let next = ring.children()
            && next.len() > 24
        {
            ring = rng.choice(next).unwrap();
        }
        ring
    });
    let (mut accepted, mut refusals) = (0, BTreeSet::new());
    for ring in (1..=8).flat_map(all_rings).chain(late) {
        let (rules, position) = ring.start(false);
        if !seen.insert(position) {
            continue;
        }
        let [arcs, intervals] = match position {
            Position::Unwritten(_) => [&[][..]; 2].map(relabellings),
            Position::Written(written) => {
                [written.arcs(), written.trimmed().intervals()].map(relabellings)
            }
        };
        let statement = Statement { position, goal: Goal(0), verdict: Verdict::Lost };
        let pairs =
            arcs.iter().flat_map(|arcs| intervals.iter().map(move |other| [&arcs[..], other]));
        for witness in pairs.take(5000).map(|pair| pair.concat()) {
            match rules.lemma(&statement, &mut Reader::new(&witness)) {
                Ok(_) => {
                    assert_eq!(judge.literal_value(Scoring::Grundy, &ring), 0, "{ring:?}");
                    accepted += 1;
                }
                Err(Fault::FalseWitness(reason)) => drop(refusals.insert(reason)),
                Err(fault) => panic!("{ring:?}: {fault}"),
            }
        }
    }
    assert!(accepted > 50 && refusals.len() == 4, "{accepted} {refusals:?}");
}

#[test]
fn a_pairing_proves_only_a_plain_loss_in_normal_play() {
    let (lost, even) = ((0, Verdict::Lost), Ring(vec![0; 40]));
    assert_eq!(prove(&even, false, lost, &[]), Ok(()));
    for (misere, claim) in [(true, lost), (false, (1, Verdict::Lost)), (false, (0, Verdict::Won))] {
        assert!(matches!(prove(&even, misere, claim, &[]), Err(Fault::NotAllowed(_))));
    }
    // The cells round 2 are mirror images, but after 1 in one of them 3 no longer fits the other.
    let spoilt = Err(Fault::FalseWitness("a move spoils its own answer"));
    assert_eq!(prove(&Ring(vec![2, 0, 0]), false, lost, &[1, 3, 1]), spoilt);
    // The half turn pairs this ring off, and the mirror that keeps each arc does not.
    let opposite = Ring(vec![2, 0, 0, 5, 0, 0]);
    assert_eq!(prove(&opposite, false, lost, &[2, 0, 5, 3, 1]), Ok(()));
    assert_eq!(prove(&opposite, false, lost, &[1, 3, 5, 3, 1]), spoilt);
}
