use std::collections::HashMap;

use perebor_check::games::boxes::{Boxes, Edge, Edges, REDUCE, Reduced};
use perebor_check::games::symmetry::Symmetry;
use perebor_check::{Goal, Rules, Setup, Verdict};

use crate::common::{Values, accepts, check_encodings, children, same};

/// The inner edges of a shape, each as the chess names of its two cells.
fn literal_edges(shape: &str) -> Vec<[String; 2]> {
    let ranks: Vec<_> = shape.rsplit('/').map(str::as_bytes).collect();
    let name = |rank: usize, file: usize| {
        (ranks.get(rank)?.get(file)? == &b'.')
            .then(|| format!("{}{}", char::from(b'a' + file as u8), rank + 1))
    };
    let mut edges = Vec::new();
    for rank in 0..ranks.len() {
        for file in 0..ranks[0].len() {
            for beside in [name(rank + 1, file), name(rank, file + 1)] {
                edges.extend(name(rank, file).zip(beside).map(<[String; 2]>::from));
            }
        }
    }
    edges
}

fn start(shape: &str, drawn: &[String]) -> Edges {
    let drawn = (!drawn.is_empty()).then(|| drawn.join(","));
    Boxes::start(&Setup::position("boxes", shape).with(|set| set.drawn = drawn)).unwrap().1
}

#[test]
fn every_small_position_keeps_its_literal_margin() {
    let mut values = Values::new(&Boxes);
    for shape in [".../.../...", "...../.....", "......", "#..#/..../#.##", "..#../..#.."] {
        let edges = literal_edges(shape);
        let mut literal: Vec<(Edges, i16)> = Vec::new();
        for undrawn in 0..1usize << edges.len() {
            let members = |set: usize| (0..edges.len()).filter(move |edge| set >> edge & 1 == 1);
            let drawn: Vec<_> = members(!undrawn).map(|edge| edges[edge].join("-")).collect();
            let position = start(shape, &drawn);
            let (mut expected, mut best) = (Vec::new(), None);
            for edge in members(undrawn) {
                let rest = undrawn ^ 1 << edge;
                let closes = |cell: &&String| members(rest).all(|left| !edges[left].contains(cell));
                let gain = edges[edge].iter().filter(closes).count() as i16;
                expected.push((literal[rest].0, gain));
                best = best.max(Some(gain - literal[rest].1));
            }
            let margin = best.unwrap_or(0);
            literal.push((position, margin));

            let mut found = children(&Boxes, &position);
            found.sort();
            expected.sort();
            assert_eq!(found, expected);
            check_encodings(&Boxes, &position);
            assert_eq!(values.of(&position), margin);
            let (least, greatest) = Boxes.bounds(&position);
            assert!((least..=greatest).contains(&margin), "{shape} {drawn:?}");
            for symmetry in 0..8 {
                assert_eq!(values.of(&same(&Boxes, &position, &[symmetry]).unwrap()), margin);
                let normal = same(&Boxes, &position, &[REDUCE + symmetry]);
                assert_eq!(normal.is_ok(), Reduced::of(&position).core != Edges::default());
                assert!(normal.into_iter().all(|normal| values.of(&normal) == margin));
            }
        }
    }
}

/// Tests the core, the bounds and the pairing on every set of a shape's edges.
fn check_every_subset(shape: &str) {
    let edges: Vec<Edge> = start(shape, &[]).iter().collect();
    let edges_at = |cell| {
        let touching = (0..edges.len()).filter(|&edge| edges[edge].cells().contains(&cell));
        touching.map(|edge| 1usize << edge).sum::<usize>()
    };
    let sides: Vec<[usize; 2]> = edges.iter().map(|edge| edge.cells().map(edges_at)).collect();
    let (mut margins, mut by_normal_form) = (Vec::<i8>::new(), HashMap::new());
    let mut pairings = 0;
    for undrawn in 0..1usize << edges.len() {
        let members = (0..edges.len()).filter(|edge| undrawn >> edge & 1 == 1);
        let outcomes = members.clone().map(|edge| {
            let rest = undrawn ^ 1 << edge;
            sides[edge].iter().filter(|&&side| side & rest == 0).count() as i8 - margins[rest]
        });
        margins.push(outcomes.max().unwrap_or(0));
        let margin = i16::from(margins[undrawn]);
        let mut position = Edges::default();
        members.for_each(|edge| position.insert(edges[edge]));

        let (least, greatest) = Boxes.bounds(&position);
        assert!((least..=greatest).contains(&margin), "{shape} {undrawn:b}");
        let Ok(normal) = same(&Boxes, &position, &[REDUCE]) else {
            assert_eq!(least, greatest, "{shape} {undrawn:b}");
            continue;
        };
        assert_eq!(Reduced::of(&normal), Reduced::of(&position), "{shape} {undrawn:b}");
        let known = by_normal_form.entry(normal).or_insert_with(|| {
            for witness in 0..=8 {
                let proves = |goal| accepts(&Boxes, &position, goal, Verdict::Lost, &[witness]);
                assert!(!proves(Goal(margin)), "{shape} {undrawn:b} {witness}");
                pairings += usize::from(proves(Goal(margin + 1)));
            }
            margin
        });
        assert_eq!(*known, margin, "{shape} {undrawn:b}");
    }
    assert!(pairings > 0, "{shape}");
}

#[test]
fn positions_of_one_normal_form_have_one_margin() {
    for shape in ["..../..../....", "......./.......", "...##/...../##...", "..#../...../..#.."] {
        check_every_subset(shape);
    }
}

#[test]
#[ignore = "slow"]
fn so_they_have_on_larger_boards() {
    check_every_subset("..../..../..../....");
    check_every_subset("...../...../.....");
}

#[test]
fn a_pairing_is_checked() {
    let proves = |shape, goal, verdict, symmetry| {
        accepts(&Boxes, &start(shape, &[]), Goal(goal), verdict, &[symmetry])
    };
    let pairings = |shape, goal| -> Vec<u8> {
        (0..=8).filter(|&symmetry| proves(shape, goal, Verdict::Lost, symmetry)).collect()
    };
    let square = "...../...../...../...../.....";
    assert_eq!(pairings(square, 0), [3, 4, 7]);
    assert_eq!(pairings(square, -4), [4, 7]);
    assert!(pairings(square, -5).is_empty());
    assert!(!proves(square, -4, Verdict::Won, 4));
    assert_eq!(pairings(".../.#./...", -1), [1, 2, 4, 7]);
    // In turn: an edge that is its own image, a spare edge, and a lone edge.
    for shape in [".../...", ".../..#", "..#./..#."] {
        assert!(pairings(shape, 100).is_empty(), "{shape}");
    }
    // What hangs on the core need not be symmetric, and a tree adds to the lead.
    assert_eq!(pairings("..../..##", -1), [4, 7]);
    assert_eq!(pairings("..#.#/..#..", -2), [4, 7]);
}

#[test]
fn a_normal_form_must_fit_the_grid() {
    let tall = |last_row: &str| {
        let edges = start(&format!("{}/{last_row}", ["..#"; 15].join("/")), &[]);
        Symmetry::ALL.map(|symmetry| same(&Boxes, &edges, &[REDUCE + symmetry.byte()]).is_ok())
    };
    assert_eq!(tall("..#"), [true; 8]);
    assert_eq!(tall("..."), [false, false, false, false, true, true, true, true]);
}

#[test]
fn a_position_does_not_depend_on_its_board() {
    let corner = same(&Boxes, &start("####/#.../#.##", &[]), &[4]);
    assert_eq!(corner, Ok(start("../.#/.#", &[])));
    assert!(same(&Boxes, &start("../..", &[]), &[16]).is_err());
}

#[test]
fn the_largest_board_has_every_edge() {
    let full = Boxes::start(&Setup::size("boxes", "16x16")).unwrap().1;
    assert_eq!(children(&Boxes, &full).len(), 2 * 15 * 16);
    check_encodings(&Boxes, &full);
    for symmetry in 0..8 {
        assert_eq!(same(&Boxes, &full, &[symmetry]), Ok(full));
    }
}
