use perebor_check::games::rectangles::{Field, Rectangles};
use perebor_check::games::symmetry::Symmetry;
use perebor_check::{Goal, Rules, Setup, Verdict};

use crate::common::{Values, accepts, check_encodings, children, grid_text, impartial_value, same};

/// Every block that the game allows on a board, as a mask of cells in reading order.
fn literal_blocks(game: &str, rows: usize, columns: usize) -> Vec<usize> {
    let mut blocks = Vec::new();
    for (top, left) in (0..rows * columns).map(|cell| (cell / columns, cell % columns)) {
        for height in 1..=rows - top {
            for width in 1..=columns - left {
                let allowed = match game {
                    "cram" => height * width == 2,
                    "tactix" => height == 1 || width == 1,
                    _ => true,
                };
                let cell = |at: usize| 1usize << ((top + at / width) * columns + left + at % width);
                blocks.extend(allowed.then(|| (0..height * width).map(cell).sum::<usize>()));
            }
        }
    }
    blocks
}

fn field(grid: &str) -> Field {
    Rectangles::start(&Setup::position("cram", grid)).unwrap().1
}

/// Whether a symmetry of the bounding box pairs off the free cells, and keeps each block apart
/// from its image.
fn is_pairing(symmetry: Symmetry, free: usize, blocks: &[usize], columns: usize) -> bool {
    let cells = |set: usize| {
        (0..16).filter(move |at| set >> at & 1 == 1).map(move |at| (at / columns, at % columns))
    };
    let corner = cells(free).reduce(|(a, b), (c, d)| (a.min(c), b.min(d))).unwrap_or_default();
    let cropped = |set| cells(set).map(move |(row, column)| (row - corner.0, column - corner.1));
    let size = cropped(free).fold((0, 0), |(a, b), (c, d)| (a.max(c + 1), b.max(d + 1)));
    let holds_image = |set, cell| cropped(set).any(|other| other == symmetry.cell(cell, size));
    let mut moves = blocks.iter().filter(|&&block| block & free == block);
    ![5, 6].contains(&symmetry.byte())
        && cropped(free).all(|cell| holds_image(free, cell))
        && moves.all(|&block| !cropped(block).any(|cell| holds_image(block, cell)))
}

fn check_every_position(game: &str, misere: bool, rows: usize, columns: usize) {
    let start = |free: usize| {
        let grid = grid_text(rows, columns, |cell| if free >> cell & 1 == 1 { '.' } else { '#' });
        Rectangles::start(&Setup::position(game, grid).with(|set| set.misere = misere)).unwrap()
    };
    let rules = start(0).0;
    let blocks = literal_blocks(game, rows, columns);
    let mut values = Values::new(&rules);
    let mut random = fastrand::Rng::with_seed(1);
    let mut literal: Vec<(Field, i16)> = Vec::new();
    for free in 0..1 << (rows * columns) {
        let (own_rules, field) = start(free);
        assert_eq!(own_rules, rules);
        let (fields, below): (Vec<_>, Vec<_>) = blocks
            .iter()
            .filter(|&&block| block & free == block)
            .map(|block| literal[free ^ block])
            .unzip();
        let value = impartial_value(&below, misere);
        literal.push((field, value));

        assert!(children(&rules, &field).into_iter().eq(fields.into_iter().map(|to| (to, 0))));
        check_encodings(&rules, &field);
        assert_eq!(values.of(&field), value);
        assert_eq!(values.of_parts(&field), value);
        for symmetry in 0..8 {
            assert_eq!(values.of(&same(&rules, &field, &[symmetry]).unwrap()), value);
            let proves = |goal, verdict| accepts(&rules, &field, Goal(goal), verdict, &[symmetry]);
            let is_paired =
                !misere && is_pairing(Symmetry::ALL[usize::from(symmetry)], free, &blocks, columns);
            assert_eq!(proves(0, Verdict::Lost), is_paired, "{game} {field:?} {symmetry}");
            assert!(
                !is_paired || value == 0 && !proves(1, Verdict::Lost) && !proves(0, Verdict::Won)
            );
        }

        let mut layout: Vec<_> = (0..rules.live_pieces(&field).count())
            .map(|piece| (piece, Symmetry::ALL[random.usize(..8)]))
            .collect();
        random.shuffle(&mut layout);
        let mut witness = Vec::new();
        Rectangles::write_rearrangement(&layout, &mut witness);
        assert_eq!(values.of(&same(&rules, &field, &witness).unwrap()), value);
    }
}

#[test]
fn every_small_position_keeps_its_literal_value() {
    for game in ["rectangles", "tactix", "cram"] {
        for misere in [false, true] {
            check_every_position(game, misere, 3, 4);
            check_every_position(game, misere, 5, 2);
        }
    }
}

#[test]
#[ignore = "slow"]
fn every_position_on_4x4_keeps_its_literal_value() {
    for game in ["rectangles", "tactix", "cram"] {
        for misere in [false, true] {
            check_every_position(game, misere, 4, 4);
        }
    }
}

#[test]
fn classic_tactix_is_a_second_player_win() {
    // HAKMEM, item 74.
    let setup = Setup::size("tactix", "4x4").with(|options| options.misere = true);
    let (rules, field) = Rectangles::start(&setup).unwrap();
    assert_eq!(Values::new(&rules).of(&field), 0);
}

#[test]
fn the_boards_of_a_sum_lie_side_by_side() {
    let (rules, sum) = Rectangles::start(&Setup::size("cram", "1x2+1x1+2x3")).unwrap();
    assert_eq!(sum, field("..#.#.../#####..."));
    assert_eq!(rules.parts(&sum).parts, [field(".."), field(".../...")]);
}

#[test]
fn a_winding_piece_stays_whole() {
    let spiral = field(".#...../.#.###./.#.#.#./.#...#./.#####./.......");
    assert_eq!(spiral.pieces().collect::<Vec<_>>(), [spiral]);
}

#[test]
fn the_largest_field_has_every_move() {
    let (rules, full) = Rectangles::start(&Setup::size("tactix", "16x64")).unwrap();
    assert_eq!(children(&rules, &full).len(), 16 * (64 * 65 / 2) + 64 * (16 * 15 / 2));
    check_encodings(&rules, &full);
    assert_eq!(rules.parts(&full).parts, [full]);
}

#[test]
fn false_witnesses_are_refused() {
    let (rules, two) = Rectangles::start(&Setup::size("tactix", "1x17+2x2")).unwrap();
    assert!(same(&rules, &two, &[8, 8 + 4, 1]).is_ok());
    let unknown_kind = &[9][..];
    let (too_tall, piece_too_tall) = (&[4], &[8, 4, 8]);
    let (repeated, omitted, absent) = (&[8, 8, 8], &[8, 0], &[8, 0, 16]);
    for witness in [unknown_kind, too_tall, piece_too_tall, repeated, omitted, absent] {
        assert!(same(&rules, &two, witness).is_err(), "{witness:?}");
    }
    let too_wide = field(&[".".repeat(32), "#".repeat(32), ".".repeat(32)].join("/"));
    assert!(same(&rules, &too_wide, &[8, 0, 8]).is_err());
}
