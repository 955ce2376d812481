use perebor_check::games::boxes::{Boxes, Edges};
use perebor_check::{Rules, Setup};

use crate::common::{Values, check_encodings, children, same};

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
            }
        }
    }
}

#[test]
fn a_position_does_not_depend_on_its_board() {
    let corner = same(&Boxes, &start("####/#.../#.##", &[]), &[4]);
    assert_eq!(corner, Ok(start("../.#/.#", &[])));
    assert!(same(&Boxes, &start("..", &[]), &[8]).is_err());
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
