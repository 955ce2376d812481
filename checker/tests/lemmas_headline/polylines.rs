use std::collections::{BTreeSet, HashMap};
use std::ops::ControlFlow;

use fastrand::Rng;
use perebor_check::bytes::{Reader, write_number};
use perebor_check::games::polylines::{Polylines, Position};
use perebor_check::{Fault, Goal, Rules, Setup, Statement, Verdict};

use crate::conform::{Literal, children, conform, whole, written};
use crate::grid::Grid;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Field {
    pub grid: Grid,
    pub segments: usize,
}

impl Literal for Field {
    type Rules = Polylines;

    fn setup(&self) -> Setup {
        let next = Some(self.segments as u32);
        Setup::position("polylines", self.grid.text()).with(|options| options.next = next)
    }

    fn children(&self) -> Vec<Self> {
        let mut children = Vec::new();
        for start in self.grid.free() {
            self.grid.walk(&mut vec![start], &mut Vec::new(), self.segments, &mut |cells, ways| {
                if ways.len() == self.segments {
                    children
                        .push(Self { grid: self.grid.painted(cells), segments: ways.len() + 1 });
                }
            });
        }
        children
    }

    fn encoded_moves(_rules: &Polylines, position: &Position) -> Vec<Vec<u8>> {
        let mut moves = Vec::new();
        let listed = position.paths(&mut |path, _| {
            moves.push(written(|out| path.write(out)));
            ControlFlow::Continue(())
        });
        assert_eq!(listed, Ok(ControlFlow::Continue(())));
        moves
    }
}

fn start(text: &str, next: u32) -> (Polylines, Position) {
    let setup = Setup::position("polylines", text).with(|options| options.next = Some(next));
    Polylines::start(&setup).unwrap()
}

#[test]
fn agrees_on_every_small_position() {
    let grids = Grid::all(&[(1, 1), (1, 7), (5, 2), (3, 4)]);
    conform(
        grids.flat_map(|grid| (1..=6).map(move |segments| Field { grid: grid.clone(), segments })),
    );
}

#[test]
fn agrees_on_random_larger_fields() {
    let mut rng = Rng::with_seed(7);
    conform((0..60).map(|round| {
        let grid = Grid::random(5, 5, 65, &mut rng);
        let grid = if round % 5 == 0 { grid.placed(15, &mut rng) } else { grid };
        Field { grid, segments: rng.usize(3..8) }
    }));
}

/// Who wins normal play, by the moves alone.
fn wins(rules: &Polylines, position: &Position, known: &mut HashMap<Position, bool>) -> bool {
    if let Some(&won) = known.get(position) {
        return won;
    }
    let won = children(rules, position).iter().any(|child| !wins(rules, child, known));
    known.insert(*position, won);
    won
}

/// A field of 5x7 points with a wall across it, which may have a gap.
fn walled_field(rng: &mut Rng) -> String {
    let (wall, taken) = (rng.usize(2..=3), rng.u32(10..40));
    let mut mark =
        |column| if rng.u32(..100) < if column == wall { 90 } else { taken } { '#' } else { '.' };
    let rows: Vec<String> = (0..5).map(|_| (0..7).map(&mut mark).collect()).collect();
    rows.join("/")
}

fn win(position: Position) -> Statement<Position> {
    Statement { position, goal: Goal(0), verdict: Verdict::Won }
}

fn witness(first_move: &[u8], replies: &[Vec<u8>]) -> Vec<u8> {
    let mut witness = first_move.to_vec();
    write_number(&mut witness, replies.len() as u64);
    [witness, replies.concat()].concat()
}

/// Every path is offered as a reply, so a move is answered if any reply can answer it.
#[test]
fn a_list_of_replies_answers_only_moves_that_lose() {
    let mut rng = Rng::with_seed(11);
    let (mut answered, mut answered_early, mut winning) = (0, 0, 0);
    for _ in 0..300 {
        let (rules, position) = start(&walled_field(&mut rng), rng.u32(1..=2));
        let Some(first_move) = rng.choice(Field::encoded_moves(&rules, &position)) else {
            continue;
        };
        let after = whole(&first_move, |input| rules.play(&position, input)).0;
        let replies =
            Field::encoded_moves(&rules, &Position { segments: after.segments + 1, ..after });
        let left =
            whole(&witness(&first_move, &replies), |input| rules.lemma(&win(position), input));
        let (mut left, mut known) = (left.into_iter().peekable(), HashMap::new());
        for child in children(&rules, &after) {
            let is_won = wins(&rules, &child, &mut known);
            winning += usize::from(!is_won);
            if left.next_if_eq(&win(child)).is_none() {
                assert!(is_won, "{child:?}");
                answered += 1;
                answered_early += usize::from(rules.has_finish(&child) == Ok(false));
            }
        }
        assert_eq!(left.next(), None);
    }
    assert!(
        answered.min(answered_early).min(winning) > 200,
        "{answered} {answered_early} {winning}"
    );
}

#[test]
fn a_list_of_replies_must_be_legal_and_for_normal_play() {
    let grid = ".........";
    let (rules, position) = start(grid, 1);
    let (first_move, left_reply, right_reply) =
        ([0, 0b01], vec![2, 0b01_01_01], vec![5, 0b01_01_01]);
    let lemma = |rules: &Polylines, statement, replies: &[Vec<u8>]| {
        let witness = witness(&first_move, replies);
        rules.lemma(&statement, &mut Reader::new(&witness)).map(|left| left.len())
    };
    assert_eq!(lemma(&rules, win(position), &[]), Ok(5));
    let both = [left_reply, right_reply];
    assert_eq!(lemma(&rules, win(position), &both[..1]), Ok(4));
    assert_eq!(lemma(&rules, win(position), &both), Ok(3));
    // Over the first move, and off the field.
    for start in [1, 6] {
        assert_eq!(
            lemma(&rules, win(position), &[vec![start, 0b01_01_01]]),
            Err(Fault::IllegalMove)
        );
    }
    assert!(lemma(&rules, Statement { goal: Goal(1), ..win(position) }, &both).is_err());
    let misere = Setup::position("polylines", grid).with(|options| options.misere = true);
    assert!(lemma(&Polylines::start(&misere).unwrap().0, win(position), &both).is_err());
}

#[test]
fn visits_each_set_of_points_once() {
    for segments in 1..10 {
        let field = Field { grid: Grid::new(3, 4, |_| true), segments };
        let (rules, position) = field.start(false);
        let key = |child: &Position| written(|out| rules.write(child, out));
        let mut visited: Vec<_> = children(&rules, &position).iter().map(key).collect();
        visited.sort();
        let all: BTreeSet<_> =
            field.children().iter().map(|child| key(&child.start(false).1)).collect();
        assert!(all.into_iter().eq(visited));
    }
}

#[test]
fn lists_the_same_moves_when_they_are_too_many_to_remember() {
    for (side, segments) in [(15, 5), (5, 12)] {
        let field = Field { grid: Grid::new(side, side, |_| true), segments };
        let (rules, position) = field.start(false);
        let mut remembered = Vec::new();
        let listed = position.paths(&mut |_, child| {
            remembered.push(child);
            ControlFlow::Continue(())
        });
        assert_eq!(listed, Ok(ControlFlow::Continue(())));
        assert!(remembered.len() > 14_000, "only {} moves", remembered.len());
        assert!(children(&rules, &position) == remembered);
    }
}

#[test]
fn plays_only_simple_free_paths() {
    let (rules, position) = start(".../..#", 2);
    let play = |bytes: [u8; 2]| rules.play(&position, &mut Reader::new(&bytes));
    assert_eq!(play([0x00, 0b10_01]), Ok((start("##./.##", 3).1, 0)));
    // Back on itself, off the top, off the right, onto a taken point, and from a taken point.
    for illegal in [[0, 0b11_01], [0, 0b01_00], [1, 0b01_01], [1, 0b10_01], [0x12, 0b11_11]] {
        assert_eq!(play(illegal), Err(Fault::IllegalMove));
    }
}

#[test]
fn counts_inner_points_and_drops_small_pieces() {
    let (rules, opening) = Polylines::start(&Setup::size("polylines", "3x4")).unwrap();
    assert_eq!(opening, start(".../...", 1).1);
    assert_eq!(written(|out| rules.write(&opening, out)), [1, 0x23, 0x3f]);
    let pieces = start("..##/###./.#..", 2).1;
    assert_eq!(whole(&[2], |input| rules.same(&pieces, input)), start("../#.", 2).1);
}

#[test]
fn a_hopeless_search_gives_up_and_says_so() {
    // The 224 points are connected, but 113 have one colour, so no path takes them all.
    let (rules, position) =
        Field { grid: Grid::new(15, 15, |cell| cell != 1), segments: 223 }.start(false);
    assert_eq!(rules.is_over(&position), Err(Fault::TooHard));
    assert_eq!(rules.has_finish(&position), Err(Fault::TooHard));
    assert!(rules.moves(&position, &mut |_, _| panic!("there is no move")).is_break());
}

#[test]
fn the_budget_suffices_in_games_on_the_usual_field() {
    let (rules, opening) = Polylines::start(&Setup::size("polylines", "10x10")).unwrap();
    let mut rng = Rng::with_seed(10);
    for _ in 0..20 {
        let mut position = Some(opening);
        while let Some(now) = position {
            let next = children(&rules, &now);
            let has_finish = next.iter().any(|child| rules.is_over(child).unwrap());
            assert_eq!(rules.has_finish(&now), Ok(has_finish));
            position = rng.choice(next);
        }
    }
}
