//! Warm tables of several key spaces, quick tries, and time limits.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use perebor_solver::storage::{KeySpaces, Storage, StorageError};
use perebor_solver::{
    Board, Catalog, Engine, Outcome, Position, Setup, SolveError, Solver, open, verify,
};

use crate::{MemoryStore, one_thread};

/// Each limit has a key space of its own.
fn nim_taking(most: u32) -> Position {
    let setup = Setup::size("nim", "9+4").with_option("take", format!("1,3,{}", most + 4));
    Catalog::BUILT_IN.open(&setup).unwrap()
}

fn searches(solver: &mut Solver, position: &Position) -> bool {
    let before = solver.nodes();
    solver.value(position).unwrap();
    solver.nodes() > before
}

#[test]
fn games_that_take_turns_stay_warm() {
    let games = [("circle", "9"), ("cram", "4x5"), ("snake", "5x5"), ("colouring", "4x5")];
    let mut solver = Solver::new(one_thread().memory(128 << 20));
    for is_first_round in [true, false] {
        for (game, size) in games {
            assert_eq!(searches(&mut solver, &open(game, size).unwrap()), is_first_round, "{game}");
        }
    }
}

#[test]
fn the_least_recently_used_table_is_the_one_closed() {
    let (mut solver, often) = (Solver::new(one_thread()), open("circle", "7").unwrap());
    assert!(searches(&mut solver, &often));
    for most in 0..100 {
        assert!(searches(&mut solver, &nim_taking(most)) && !searches(&mut solver, &often));
    }
    assert!(!searches(&mut solver, &nim_taking(98)) && searches(&mut solver, &nim_taking(0)));
}

#[test]
fn closed_and_idle_tables_are_saved_and_synced() {
    /// Counts the key spaces that have writes since their last sync.
    #[derive(Clone, Default)]
    struct Watched(MemoryStore, Arc<AtomicU64>);
    struct Space(Arc<dyn Storage>, Arc<AtomicU64>, AtomicU64);
    impl KeySpaces for Watched {
        fn storage(&self, key_space: &str) -> Result<Arc<dyn Storage>, StorageError> {
            Ok(Arc::new(Space(self.0.storage(key_space)?, self.1.clone(), 0.into())))
        }
    }
    impl Storage for Space {
        fn get(&self, name: &[u8]) -> Result<Option<Vec<u8>>, StorageError> {
            self.0.get(name)
        }
        fn put(&self, name: &[u8], blob: &[u8]) -> Result<(), StorageError> {
            self.1.fetch_add(1 - self.2.swap(1, Relaxed), Relaxed);
            self.0.put(name, blob)
        }
        fn names(&self, prefix: &[u8]) -> Result<Vec<Vec<u8>>, StorageError> {
            self.0.names(prefix)
        }
        fn remove(&self, prefix: &[u8]) -> Result<(), StorageError> {
            self.0.remove(prefix)
        }
        fn sync(&self) -> Result<(), StorageError> {
            self.1.fetch_sub(self.2.swap(0, Relaxed), Relaxed);
            Ok(())
        }
    }

    let store = Watched::default();
    for is_first_run in [true, false] {
        let mut solver = Solver::new(one_thread().store(store.clone()));
        assert!((0..100).all(|most| searches(&mut solver, &nim_taking(most)) == is_first_run));
        solver.close().unwrap();
        assert_eq!(store.1.load(Relaxed), 0);
    }
}

#[test]
fn engines_tablebases_and_proofs_may_take_turns_with_other_games() {
    let folder = tempfile::tempdir().unwrap();
    let games = [("rectangles", "3x4"), ("boxes", "2x2"), ("nim", "5+6"), ("rectangles", "2x5")];
    let positions = games.map(|(game, size)| open(game, size).unwrap());
    let fresh = |position: &Position| Solver::new(one_thread()).value(position).unwrap();
    let expected: Vec<Outcome> = positions.iter().map(fresh).collect();
    let mut solver = Solver::new(one_thread().threads(2));
    for engine in [Engine::Dfs, Engine::Retro, Engine::Pns, Engine::Retro] {
        solver.set_engine(Some(engine));
        for (position, &outcome) in positions.iter().zip(&expected) {
            assert_eq!((solver.value(position).unwrap(), solver.engine()), (outcome, Some(engine)));
        }
    }
    for (position, &outcome) in positions.iter().zip(&expected) {
        let next = position.all_moves().remove(0).next;
        assert_eq!(solver.quick_solution(&next, true).unwrap().unwrap().outcome, fresh(&next));
        solver.certify(position, outcome, folder.path().join("c.cert")).unwrap();
        assert_eq!(verify(folder.path().join("c.cert")).unwrap().claims[0].outcome, outcome);
    }
}

#[test]
fn a_quick_try_needs_nothing_of_the_askers_stack() {
    let ask = || {
        let mut solver = Solver::new(one_thread());
        let heap = |size| Setup::size("nim", size).with_option("take", "1,3,4");
        ["2", "4095"]
            .map(|size| solver.value(&Catalog::BUILT_IN.open(&heap(size)).unwrap()).unwrap())
    };
    let asker = std::thread::Builder::new().stack_size(128 << 10).spawn(ask).unwrap();
    // The values of this game have the period 7.
    assert_eq!(asker.join().unwrap(), [Outcome::Grundy(0); 2]);
}

#[test]
fn a_time_limit_ends_only_its_own_questions() {
    let (hard, easy) = (open("colouring", "12x13").unwrap(), open("circle", "9").unwrap());
    for engine in [Engine::Dfs, Engine::Pns, Engine::Retro] {
        let mut solver = Solver::new(one_thread().engine(engine));
        let nested = solver.within(Duration::from_millis(20), |solver| {
            solver.within(Duration::MAX, |solver| solver.solve(&hard))
        });
        assert!(matches!(nested, Err(SolveError::OutOfTime)), "{engine:?}: {nested:?}");
        solver.solve(&easy).unwrap();

        solver.control().stop();
        let stopped = solver.within(Duration::ZERO, |solver| solver.solve(&hard));
        assert!(matches!(stopped, Err(SolveError::Stopped)) && solver.control().is_stopped());
    }
}
