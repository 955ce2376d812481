//! Opening and solving a setup, for tests of particular values and messages.

use perebor_engine::search::{Method, Search};
use perebor_engine::table::TranspositionTable;
use perebor_solver::conformance::literal_values;
use perebor_solver::{
    Board, Catalog, Certify, Control, Family, Outcome, Settings, Setup, Solver, Visitor, Winner,
    verify,
};

pub fn misere(setup: Setup) -> Setup {
    setup.with(|options| options.misere = true)
}

/// The exact value, by depth-first search.
pub fn value<F: Family>(setup: &Setup) -> i16 {
    struct Solve;
    impl Visitor for Solve {
        type Output = i16;
        fn visit<G: Certify>(self, game: G, board: G::Board) -> i16 {
            let (table, control) =
                (TranspositionTable::new(1 << 30, game.key_words()), Control::default());
            let table = table.unwrap();
            let search = Search::new(&game, &table, &control, Method::DepthFirst);
            search.team(1).ask(None, |searcher| searcher.value(&game.position(&board))).unwrap().0
        }
    }
    F::open(setup, Solve).unwrap()
}

/// Compares the search with the literal rules on every position that can be reached.
pub fn values_agree<F: Family>(setup: &Setup) {
    struct Compare;
    impl Visitor for Compare {
        type Output = ();
        fn visit<G: Certify>(self, game: G, start: G::Board) {
            let table = TranspositionTable::new(1 << 20, game.key_words()).unwrap();
            let control = Control::default();
            let search = Search::new(&game, &table, &control, Method::DepthFirst);
            let mut searcher = search.searcher();
            for (board, value) in literal_values(&start, game.scoring()).iter().rev() {
                assert_eq!(searcher.value(&game.position(board)), Ok(*value), "{}", board.setup());
            }
        }
    }
    F::open(setup, Compare).unwrap();
}

/// The normal form of a setup and the names of its moves, or why it is refused.
pub fn opened<F: Family>(setup: &Setup) -> Result<(String, Vec<String>), String> {
    struct Describe;
    impl Visitor for Describe {
        type Output = (String, Vec<String>);
        fn visit<G: Certify>(self, _: G, board: G::Board) -> Self::Output {
            let names = board.all_moves().into_iter().map(|step| step.name);
            (board.setup().to_string(), names.collect())
        }
    }
    F::open(setup, Describe).map_err(|error| error.to_string())
}

#[track_caller]
pub fn assert_refused<F: Family>(setup: &Setup, cause: &str) {
    let message = opened::<F>(setup).unwrap_err();
    assert!(message.contains(cause), "{setup}: {message}");
}

/// Checks who wins, that best moves beat random ones, and that the proof has a few steps.
/// Returns the best move.
#[track_caller]
pub fn assert_won_by_copying(setup: &Setup, winner: Winner) -> Option<String> {
    let folder = tempfile::tempdir().unwrap();
    let (path, start) = (folder.path().join("c.cert"), Catalog::BUILT_IN.open(setup).unwrap());
    let mut solver = Solver::new(Settings::default().threads(1).memory(256 << 20));
    assert_eq!(solver.solve(&start).unwrap().winner(), winner, "{setup}");
    solver.certify(&start, Outcome::Winner(winner), &path).unwrap();
    assert!(verify(&path).unwrap().counts.steps < 10, "{setup}");
    let (mut position, mut random) = (start.clone(), fastrand::Rng::with_seed(1));
    let mut is_winners_turn = winner == Winner::First;
    while !position.is_over() {
        let step = match is_winners_turn {
            true => solver
                .best_move(&position, Outcome::Winner(Winner::First))
                .unwrap()
                .map(|best| best.step),
            false => random.choice(position.all_moves()),
        };
        (position, is_winners_turn) = (step.unwrap().next, !is_winners_turn);
    }
    assert!(!is_winners_turn, "{setup}");
    solver.best_move(&start, Outcome::Winner(winner)).unwrap().map(|best| best.step.name)
}
