//! Snake against its literal rules.

use perebor_solver::conformance::{check, literal_values};
use perebor_solver::facts::Facts;
use perebor_solver::games::snake::Snake;
use perebor_solver::search::{Method, Search};
use perebor_solver::{Certify, Control, Family, Setup, Value, Visitor};

/// Searches the start, or else every position that can be reached from it.
enum Solve {
    Start,
    AllAgainstLiteralRules,
}

impl Visitor for Solve {
    type Output = Value;

    fn visit<G: Certify>(self, game: G, start: G::Board) -> Value {
        let (facts, control) = (Facts::new(1 << 20, game.key_words()).unwrap(), Control::default());
        let search = Search::new(&game, &facts, &control, Method::DepthFirst);
        let mut searcher = search.searcher();
        if matches!(self, Self::AllAgainstLiteralRules) {
            for (board, value) in literal_values(&start, game.scoring()).iter().rev() {
                let setup = perebor_solver::Board::setup(board);
                assert_eq!(searcher.value(&game.position(board)), Ok(*value), "{setup}");
            }
        }
        searcher.value(&game.position(&start)).unwrap()
    }
}

fn misere(setup: Setup) -> Setup {
    setup.with(|options| options.misere = true)
}

fn refusal(setup: &Setup) -> String {
    Snake::open(setup, Solve::Start).unwrap_err().to_string()
}

#[test]
fn small_boards_conform() {
    let sizes = ["1x2", "1x6", "3x3", "3x4"].map(|size| Setup::size("snake", size));
    let positions = ["..#./.A../#.B./....", "A.#../..#.B/..#.."];
    for setup in sizes.into_iter().chain(positions.map(|text| Setup::position("snake", text))) {
        check::<Snake>(&setup);
        check::<Snake>(&misere(setup));
    }
}

#[test]
fn the_edges_of_the_largest_board_do_not_wrap() {
    let mut rows = vec!["#".repeat(15); 15];
    rows[0] = "A.###########..".into();
    rows[1] = "..###########..".into();
    rows[13] = "..##########...".into();
    rows[14] = "..##########..B".into();
    check::<Snake>(&Setup::position("snake", rows.join("/")));
}

#[test]
fn safe_paths_agree_with_the_literal_rules_on_random_mazes() {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..60 {
        let mut marks: Vec<char> =
            format!("AB{}{}", "#".repeat(8), ".".repeat(20)).chars().collect();
        random.shuffle(&mut marks);
        let rows: Vec<String> = marks.chunks(6).map(String::from_iter).collect();
        Snake::open(&Setup::position("snake", rows.join("/")), Solve::AllAgainstLiteralRules)
            .unwrap();
    }
}

#[test]
fn misere_play_is_not_decided_by_path_lengths() {
    let value = |text| Snake::open(&misere(Setup::position("snake", text)), Solve::Start);
    assert_eq!(value("A...#B.."), Ok(Value::LOSS));
    assert_eq!(value(".A...#B.."), Ok(Value::WIN));
}

#[test]
fn odd_squares_are_won_and_even_ones_lost() {
    for side in 2..=9 {
        let value = Snake::open(&Setup::size("snake", side.to_string()), Solve::Start);
        assert_eq!(value, Ok(Value(side % 2)), "{side}x{side}");
    }
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let position = |text| refusal(&Setup::position("snake", text));
    assert!(position("A..\n.AB").starts_with("line 2, column 2: a second 'A'"));
    assert!(position("A..").contains("no 'B'"));
    assert!(position("AXB").starts_with("line 1, column 2: unknown mark"));
    assert!(refusal(&Setup::size("snake", "1")).contains("two heads"));
    assert!(refusal(&Setup::size("snake", "16x2")).contains("limit of 15x15"));
}
