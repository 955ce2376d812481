//! Quad against its literal rules, and the infinite grid against the checker.

use perebor_check::bytes::Reader;
use perebor_check::games::quad::InfiniteQuad;
use perebor_check::games::quad::forcing::Plan;
use perebor_check::{Certificate, Limits, NO_PROGRESS};
use perebor_solver::conformance::check;
use perebor_solver::facts::Facts;
use perebor_solver::games::quad::{Quad, infinite};
use perebor_solver::search::{Method, Search};
use perebor_solver::{Certify, Control, Family, Outcome, Setup, Value, Visitor, Winner};

/// Gives the value and the plies to the end of a won game.
struct Solve;

impl Visitor for Solve {
    type Output = (Value, Option<u16>);

    fn visit<G: Certify>(self, game: G, start: G::Board) -> Self::Output {
        let (facts, control) = (Facts::new(8 << 20, game.key_words()).unwrap(), Control::default());
        let (search, position) =
            (Search::new(&game, &facts, &control, Method::DepthFirst), game.position(&start));
        let value = search.searcher().value(&position).unwrap();
        (value, game.plies_to_win(&position, value))
    }
}

fn upright(setup: Setup) -> Setup {
    setup.with(|options| options.upright = true)
}

#[test]
fn small_grids_conform() {
    let sizes = ["1x1", "2x4", "3x3"].map(|size| Setup::size("quad", size));
    let positions = ["X..O/.X.O/O..X/XO..", "OXOOX/X...O/O.X.X/O...O/XOOXO", "..X../O.X.O/XO..O"];
    for setup in sizes.into_iter().chain(positions.map(|text| Setup::position("quad", text))) {
        check::<Quad>(&setup);
        check::<Quad>(&upright(setup));
    }
}

#[test]
fn a_grid_of_more_than_64_points_conforms() {
    let grid = "XO.OXXOXXOO/XOXOOXXXOOX/OOOXXOOXOXO/OXXOOOXOX.X/XXOXOXXO.../OXOXXXOO...";
    check::<Quad>(&upright(Setup::position("quad", grid)));
}

#[test]
fn known_values_hold() {
    for side in ["3", "4"] {
        for setup in [Setup::size("quad", side), upright(Setup::size("quad", side))] {
            assert_eq!(Quad::open(&setup, Solve), Ok((Value(0), None)), "{setup}");
        }
    }
    for side in ["5", "9"] {
        assert_eq!(Quad::open(&Setup::size("quad", side), Solve).unwrap().1, Some(9), "{side}");
    }
}

#[test]
fn a_square_ends_the_game_and_only_the_last_mover_can_have_one() {
    let tilted = |mark| Setup::position("quad", ".M./M.M/.M.".replace('M', mark));
    assert_eq!(Quad::open(&tilted("O"), Solve), Ok((Value(-6), Some(0))));
    let refusal = Quad::open(&tilted("X"), Solve).unwrap_err().to_string();
    assert!(refusal.starts_with("line 1, column 2: X is to move"), "{refusal}");
    assert!(Quad::open(&upright(tilted("X")), Solve).is_ok());
}

#[test]
fn a_size_past_the_limit_is_refused() {
    let refusal = Quad::open(&Setup::size("quad", "12"), Solve).unwrap_err().to_string();
    assert!(refusal.contains("limit of 11x11"), "{refusal}");
}

#[test]
fn the_infinite_grid_is_recognised_and_takes_no_options() {
    for size in ["inf", " INF\r\n", "Infinite", "∞"] {
        let setup = Setup::size("quad", size);
        assert_eq!(infinite::is_infinite(&setup), Ok(true), "{size}");
        assert!(
            infinite::is_infinite(&setup.clone().with(|options| options.misere = true)).is_err()
        );
        assert!(infinite::is_infinite(&upright(setup)).is_err());
    }
    assert_eq!(infinite::is_infinite(&Setup::size("quad", "5")), Ok(false));
    assert_eq!(infinite::is_infinite(&Setup::size("snake", "inf")), Ok(false));
}

#[test]
fn the_checker_accepts_the_win_found_on_the_infinite_grid() {
    let solution = infinite::solve().unwrap();
    let plan = Plan::read(&mut Reader::new(&solution.witness())).unwrap();
    assert_eq!((plan.check(), solution.plies()), (Ok(9), 9));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("inf.cert");
    for outcome in [Outcome::Winner(Winner::First), Outcome::WinInPlies(9)] {
        infinite::certify(&solution, outcome, &path).unwrap();
        let verified = Certificate::open(&path)
            .and_then(|file| file.verify::<InfiniteQuad>(&Limits::default(), NO_PROGRESS));
        assert_eq!(verified.unwrap().claims[0].outcome, outcome);
    }
    for outcome in
        [Outcome::Winner(Winner::Second), Outcome::WinInPlies(7), Outcome::WinInPlies(11)]
    {
        assert!(infinite::certify(&solution, outcome, &path).is_err(), "{outcome}");
    }
    assert_eq!(solution.to_string().lines().count(), solution.cases.len() + 3);
}
