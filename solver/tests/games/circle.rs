use std::ops::ControlFlow::{Break, Continue};

use perebor_solver::games::circle::Circle;
use perebor_solver::{Board, Certify, Family, Scoring, Setup, Value, Visitor, conformance};

fn position(text: &str) -> Setup {
    Setup::position("circle", text)
}

fn conforms(setup: Setup) {
    conformance::check::<Circle>(&setup);
    conformance::check::<Circle>(&setup.with(|options| options.misere = true));
}

fn normal_form(setup: &Setup) -> Result<Setup, String> {
    struct Describe;
    impl Visitor for Describe {
        type Output = Setup;
        fn visit<G: Certify>(self, _: G, board: G::Board) -> Setup {
            board.setup()
        }
    }
    Circle::open(setup, Describe).map_err(|error| error.to_string())
}

#[test]
fn small_rings_conform() {
    (1..=6).for_each(|size| conforms(Setup::size("circle", size.to_string())));
}

#[test]
fn positions_conform() {
    conforms(position("3,.,.,7,8,.,.,.,."));
    conforms(position("2,.,.,5,.,.,8,.,.,11,.,."));
}

#[test]
fn the_largest_ring_conforms() {
    let gaps = [3, 10, 11, 12, 20, 30, 31, 40];
    let cell = |number: u8| if gaps.contains(&number) { ".".into() } else { number.to_string() };
    let mut cells: Vec<String> = (1..=40).map(cell).collect();
    cells.push(".".into());
    conforms(position(&cells.join(",")));
}

/// Random games on the largest ring reach the most joints and segments.
#[test]
fn keys_survive_long_games_on_the_largest_ring() {
    struct Wander;
    impl Visitor for Wander {
        type Output = ();
        fn visit<G: Certify>(self, game: G, start: G::Board) {
            let key_of = |layout: &G::Position| {
                let mut key = Vec::new();
                game.write_canonical_key(layout, &mut key);
                key
            };
            let mut random = fastrand::Rng::with_seed(4);
            for _ in 0..10 {
                let mut board = start.clone();
                while let Some(step) = random.choice(board.all_moves()) {
                    let parent = game.read_key(&key_of(&game.position(&board)));
                    board = step.next;
                    let key = key_of(&game.position(&board));
                    let found = game.children(&parent, &mut |child, _| {
                        if key_of(&child) == key { Break(()) } else { Continue(()) }
                    });
                    assert!(found.is_break(), "{}", board.setup());
                }
            }
        }
    }

    Circle::open(&Setup::size("circle", "41"), Wander).unwrap();
}

#[test]
fn one_cell_has_no_neighbour_and_two_cells_fill_up() {
    struct Solve;
    impl Visitor for Solve {
        type Output = Value;
        fn visit<G: Certify>(self, _: G, board: G::Board) -> Value {
            conformance::literal_values(&board, Scoring::Grundy).pop().unwrap().1
        }
    }
    let values = ["1", "2"].map(|size| Circle::open(&Setup::size("circle", size), Solve));
    assert_eq!(values, [Ok(Value(1)), Ok(Value(0))]);
}

#[test]
fn positions_are_read_as_people_type_them() {
    for text in ["3,.,.,1,2", "3 . . 1 2", "3..1,2,", "\u{feff}3, ., .,\r\n1\r\n02 ; note\r\n"] {
        assert_eq!(normal_form(&position(text)), Ok(position("3,.,.,1,2")), "{text:?}");
    }
    assert_eq!(normal_form(&position(".,.,.")), Ok(Setup::size("circle", "3")));
}

#[test]
fn bad_input_is_refused_with_its_place() {
    for (text, fault) in [
        ("1,.,1,.", "line 1, column 5: 1 is written twice"),
        ("1,3,.,.", "line 1, column 3: 3 is next to 1"),
        ("1,.,.,\n4", "line 2, column 1: 4 is next to 1"),
        (".,5,.", "line 1, column 3: the numbers in a circle of 3 are 1 to 3"),
        (".,0", "line 1, column 3: the numbers"),
        (".,99999999999999999999999", "line 1, column 3: the numbers"),
        ("1,,.", "line 1, column 3: a cell is missing"),
        ("1,-2", "line 1, column 3: unknown mark '-'"),
        (" ; nothing", "line 1, column 1: the position is empty"),
        (&".".repeat(42), "a circle of 42 is past the limit of 41"),
    ] {
        let found = normal_form(&position(text)).unwrap_err();
        assert!(found.starts_with(fault), "{text:?}: {found}");
    }
    assert!(normal_form(&Setup::size("circle", "42")).unwrap_err().ends_with("limit of 41"));
    assert!(normal_form(&Setup::size("circle", "0")).is_err());
}
