//! Questions to one solver, about the built-in games.

use std::sync::Arc;
use std::time::Duration;

use perebor_solver::games::rectangles::Cram;
use perebor_solver::storage::{KeySpaces, Storage, StorageError};
use perebor_solver::{
    Board, Catalog, Engine, Outcome, Position, Setup, SolveError, Solver, Winner, conformance,
    open, verify,
};

use crate::{MemoryStore, one_thread};

#[test]
fn a_game_opens_alike_by_name_alias_and_type() {
    assert_eq!(open(" Coloring", "4 x 5").unwrap().to_string(), "colouring 4x5");
    assert_eq!(open("cram", "3x4"), Position::of::<Cram>(&Setup::size("cram", "3x4")));
    assert!(open("nimm", "3").unwrap_err().to_string().contains("did you mean nim?"));
    assert!(open("cram", "2x2").unwrap().play("z9").unwrap_err().to_string().contains("cram 2x2"));
}

/// One solver goes back and forth between games, options and sizes.
#[test]
fn every_engine_gives_the_literal_values_in_any_order_of_questions() {
    let misere = |setup: Setup| setup.with(|options| options.misere = true);
    let setups = [
        Setup::size("cram", "3x4"),
        Setup::size("cram", "2x5"),
        misere(Setup::size("cram", "3x4")),
        Setup::size("rectangles", "2x4"),
        Setup::size("rectangles", "3x3"),
        Setup::size("nim", "6+7"),
        Setup::size("nim", "6+7").with_option("take", "1,3,4"),
        Setup::size("nim", "6+7").with_option("take", "2,3"),
        Setup::size("boxes", "2x3"),
        Setup::size("squares", "4"),
        Setup::size("squares", "5"),
    ];
    let mut cases = Vec::new();
    for setup in &setups {
        let start = Catalog::BUILT_IN.open(setup).unwrap();
        let kind = start.value_kind();
        let solved = conformance::literal_values(&start, kind.scoring());
        let sample = solved.iter().rev().step_by(solved.len().div_ceil(4));
        cases.extend(
            sample.map(|(position, value)| (position.clone(), kind.outcome(*value, || None))),
        );
    }
    let mut random = fastrand::Rng::with_seed(10);
    for engine in [None].into_iter().chain(Engine::ALL.map(Some)) {
        for has_store in [false, true] {
            let mut settings = engine.map_or_else(one_thread, |engine| one_thread().engine(engine));
            if has_store {
                settings = settings.store(MemoryStore::default());
                random.shuffle(&mut cases);
            } else {
                cases.sort_by_cached_key(|(position, _)| position.key_space());
            }
            let mut solver = Solver::new(settings);
            for (position, outcome) in &cases {
                let found = [solver.solve(position), solver.value(position)].map(Result::unwrap);
                let expected = [Outcome::Winner(outcome.winner()), *outcome];
                assert_eq!(found, expected, "{position}: {engine:?}, store: {has_store}");
            }
        }
    }
}

#[test]
fn a_warm_table_answers_without_search_also_for_a_position_opened_anew() {
    let mut solver = Solver::new(one_thread());
    let outcome = solver.value(&open("cram", "4x5").unwrap()).unwrap();
    let nodes = solver.nodes();
    assert_eq!(solver.value(&open("cram", "5x4").unwrap()).unwrap(), outcome);
    assert!(nodes > 0 && solver.nodes() == nodes);
}

#[test]
fn a_solver_that_is_dropped_or_changes_its_game_has_saved_its_work() {
    let (store, positions) = (MemoryStore::default(), [("circle", "9"), ("snake", "5x5")]);
    let nodes = [(); 2].map(|()| {
        let mut solver = Solver::new(one_thread().store(store.clone()));
        for (game, size) in positions {
            solver.solve(&open(game, size).unwrap()).unwrap();
        }
        solver.nodes()
    });
    assert!(nodes[0] > 0 && nodes[1] == 0, "{nodes:?}");
}

#[test]
fn moves_are_valued_from_the_best_to_the_worst() {
    let (mut solver, nim) = (Solver::new(one_thread()), open("nim", "1+3").unwrap());
    let values = solver.move_values(&nim, true).unwrap();
    let values: Vec<_> =
        values.iter().map(|(step, value)| (&*step.name, value.nimber_left)).collect();
    assert_eq!(values, [("2:2", Some(0)), ("2:3", Some(1)), ("1:1", Some(3)), ("2:1", Some(3))]);
    let best = solver.best_move(&nim, Outcome::Winner(Winner::First)).unwrap().unwrap();
    assert_eq!(
        (best.step.next.size(), best.after),
        ("1+1".into(), Some(Outcome::Winner(Winner::Second)))
    );
}

#[test]
fn a_true_outcome_is_certified_even_from_a_cold_table_and_a_false_one_is_not() {
    let folder = tempfile::tempdir().unwrap();
    for (game, size, truth) in
        [("cram", "4x5", Outcome::Grundy(2)), ("quad", "inf", Outcome::WinInPlies(9))]
    {
        let (position, path) = (open(game, size).unwrap(), folder.path().join(game));
        let mut solver = Solver::new(one_thread());
        assert!(solver.certify(&position, Outcome::Winner(Winner::Second), &path).is_err());
        assert!(!path.exists());
        solver.certify(&position, truth, &path).unwrap();
        assert_eq!(verify(&path).unwrap().claims[0].outcome, truth);
    }
}

#[test]
fn what_cannot_be_done_is_an_error() {
    let (plane, circle) = (open("quad", "inf").unwrap(), open("circle", "19").unwrap());
    assert!(plane.legal_moves().is_err() && plane.play("a1").is_err());
    assert!(matches!(
        Solver::new(one_thread()).move_values(&plane, false),
        Err(SolveError::Input(_))
    ));
    let retro = Solver::new(one_thread().engine(Engine::Retro)).solve(&plane);
    assert!(matches!(retro, Err(SolveError::Retro(_))));
    let cramped = Solver::new(one_thread().memory(1 << 20)).solve(&circle);
    assert!(cramped.unwrap_err().to_string().contains("the minimum is 128M"));
    let no_name = Solver::new(one_thread()).best_move(&plane, Outcome::Winner(Winner::First));
    assert!(no_name.is_err() && !plane.is_over());
}

#[test]
fn a_stop_holds_for_one_solver_until_it_is_taken_back() {
    let (settings, circle) = (one_thread(), open("circle", "9").unwrap());
    let [mut stopped, mut other] = [settings.clone(), settings].map(Solver::new);
    stopped.control().stop();
    assert!(matches!(stopped.solve(&circle), Err(SolveError::Stopped)));
    let outcome = other.solve(&circle).unwrap();
    assert!(stopped.nodes() < other.nodes());
    stopped.control().resume();
    assert_eq!(stopped.solve(&circle).unwrap(), outcome);
}

#[test]
fn a_store_that_fails_is_named_and_not_taken_for_a_stop() {
    struct FullDisk;
    impl KeySpaces for FullDisk {
        fn storage(&self, _: &str) -> Result<Arc<dyn Storage>, StorageError> {
            Ok(Arc::new(Self))
        }
    }
    impl Storage for FullDisk {
        fn get(&self, _: &[u8]) -> Result<Option<Vec<u8>>, StorageError> {
            Ok(None)
        }
        fn put(&self, _: &[u8], _: &[u8]) -> Result<(), StorageError> {
            Err(StorageError::Full("no room".into()))
        }
        fn names(&self, _: &[u8]) -> Result<Vec<Vec<u8>>, StorageError> {
            Ok(Vec::new())
        }
        fn remove(&self, _: &[u8]) -> Result<(), StorageError> {
            Ok(())
        }
        fn sync(&self) -> Result<(), StorageError> {
            Ok(())
        }
    }
    let settings = one_thread().store(FullDisk).checkpoint_every(Duration::from_millis(10));
    let solved = Solver::new(settings).solve(&open("circle", "21").unwrap());
    assert!(matches!(solved, Err(SolveError::Storage(StorageError::Full(_)))), "{solved:?}");
}

#[test]
fn short_and_long_lists_of_moves_are_whole() {
    for stones in [0, 3, 2000, 3000] {
        let heap = open("nim", &stones.to_string()).unwrap();
        let names: Vec<_> = heap.legal_moves().unwrap().into_iter().map(|step| step.name).collect();
        let expected: Vec<_> = (1..=stones).map(|taken| format!("1:{taken}")).collect();
        assert_eq!(names, expected);
    }
}
