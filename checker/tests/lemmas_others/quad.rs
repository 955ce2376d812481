use foldhash::HashMap;
use perebor_check::games::quad::{Points, Quad};
use perebor_check::{Rules, Setup};

use crate::common::{Values, check_encodings, children, grid_text, same};

struct Literal {
    points: usize,
    squares: Vec<u128>,
    known: HashMap<(u128, u128), i16>,
}

impl Literal {
    fn new(rows: usize, columns: usize, upright: bool) -> Self {
        let points = rows * columns;
        let place = |at: usize| ((at / columns) as i32, (at % columns) as i32);
        let bit = |corner| (0..points).find(|&at| place(at) == corner).map(|at| 1u128 << at);
        let mut squares = Vec::new();
        for pair in 0..points * points {
            let ((y, x), (next_y, next_x)) = (place(pair / points), place(pair % points));
            let (dy, dx) = (next_y - y, next_x - x);
            if (dy, dx) != (0, 0) && !(upright && dy * dx != 0) {
                let corners =
                    [(y, x), (next_y, next_x), (next_y + dx, next_x - dy), (y + dx, x - dy)];
                squares.extend(corners.into_iter().map(bit).sum::<Option<u128>>());
            }
        }
        squares.sort_unstable();
        squares.dedup();
        Self { points, squares, known: HashMap::default() }
    }

    fn has_square(&self, set: u128) -> bool {
        self.squares.iter().any(|square| square & !set == 0)
    }

    fn value(&mut self, mover: u128, other: u128) -> i16 {
        if let Some(&value) = self.known.get(&(mover, other)) {
            return value;
        }
        let free: Vec<_> = (0..self.points).filter(|at| (mover | other) >> at & 1 == 0).collect();
        let value = if self.has_square(other) {
            -(1 + free.len() as i16)
        } else {
            free.iter().map(|at| -self.value(other, mover | 1 << at)).max().unwrap_or(0)
        };
        self.known.insert((mover, other), value);
        value
    }
}

fn rules(rows: usize, columns: usize, upright: bool) -> Quad {
    let setup = Setup::size("quad", format!("{rows}x{columns}"));
    Quad::start(&setup.with(|set| set.upright = upright)).unwrap().0
}

fn check_bounds(rules: &Quad, literal: &mut Literal, position: &Points) {
    let value = literal.value(position.mover(), position.other());
    let (least, greatest) = rules.bounds(position);
    assert!((least..=greatest).contains(&value), "{position:?}: {least} {value} {greatest}");
}

#[test]
fn every_small_position_keeps_its_literal_value() {
    for (rows, columns, upright) in [(3, 3, false), (3, 3, true), (2, 4, false), (1, 3, false)] {
        let rules = rules(rows, columns, upright);
        let mut literal = Literal::new(rows, columns, upright);
        let mut values = Values::new(&rules);
        for digits in 0..3usize.pow(literal.points as u32) {
            let digit = |at: usize| digits / 3usize.pow(at as u32) % 3;
            let set = |owner| {
                (0..rows * columns).filter(|&at| digit(at) == owner).map(|at| 1 << at).sum()
            };
            let grid = grid_text(rows, columns, |at| ['.', 'X', 'O'][digit(at)]);
            let started =
                Quad::start(&Setup::position("quad", grid).with(|set| set.upright = upright));
            assert_eq!(started.is_err(), literal.has_square(set(1)));
            let Ok((own_rules, position)) = started else { continue };
            assert_eq!(own_rules, rules);

            let value = literal.value(set(1), set(2));
            assert_eq!(values.of(&position), value);
            check_encodings(&rules, &position);
            check_bounds(&rules, &mut literal, &position);
            for symmetry in 0..9 {
                let image = same(&rules, &position, &[symmetry]).ok();
                let exists = symmetry < if rows == columns { 8 } else { 4 };
                assert_eq!(image.map(|image| values.of(&image)), exists.then_some(value));
            }
        }
    }
}

/// Forks, and wins that take three moves or more, need room that only a sample can cover.
#[test]
fn the_depth_bound_holds_in_random_endgames() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut slow_wins = 0;
    for (rows, columns, upright) in [(4, 4, false), (4, 5, false), (5, 5, false), (5, 5, true)] {
        let rules = rules(rows, columns, upright);
        let mut literal = Literal::new(rows, columns, upright);
        for _ in 0..60 {
            let mut order: Vec<u128> = (0..rows * columns).map(|at| 1 << at).collect();
            random.shuffle(&mut order);
            let taken = &order[9..];
            let (mover, other) = taken.split_at(random.usize(..=taken.len()));
            if let Some(position) = rules.position(mover.iter().sum(), other.iter().sum()) {
                check_bounds(&rules, &mut literal, &position);
            }
        }
        for ((mover, other), value) in literal.known.clone() {
            let position = rules.position(mover, other).unwrap();
            check_bounds(&rules, &mut literal, &position);
            slow_wins += usize::from(rules.win_value(&position, 5) == Some(value));
        }
    }
    assert!(slow_wins > 100, "{slow_wins}");
}

#[test]
fn the_depth_bound_holds_everywhere_on_3x4() {
    let (rules, mut literal) = (rules(3, 4, false), Literal::new(3, 4, false));
    for mover in 0..1 << 12 {
        for other in (0..1 << 12).filter(|other| other & mover == 0) {
            if let Some(position) = rules.position(mover, other) {
                check_bounds(&rules, &mut literal, &position);
            }
        }
    }
}

#[test]
fn the_largest_grid_has_every_square() {
    let (rules, literal) = (rules(11, 11, false), Literal::new(11, 11, false));
    assert_eq!(literal.squares.len(), 1210);
    for square in literal.squares {
        assert_eq!(rules.position(square, 0), None);
        let three = rules.position(square ^ 1 << square.ilog2(), 0).unwrap();
        let wins = children(&rules, &three).into_iter().filter(|(to, _)| rules.end_value(to) < 0);
        assert!(wins.map(|(to, _)| to.other()).eq([square]));
    }
    check_encodings(&rules, &rules.position(1 << 120, 1 << 64).unwrap());
}

#[test]
fn the_empty_grid_cannot_be_won_before_ply_nine() {
    let rules = rules(5, 5, false);
    let empty = rules.position(0, 0).unwrap();
    assert_eq!(rules.bounds(&empty), (-16, 17));
    let values = [9, 25, 26, u16::MAX].map(|plies| rules.win_value(&empty, plies));
    assert_eq!(values, [Some(17), Some(1), None, None]);
}
