//! Programs as they were written for that release, with its names for everything.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use perebor_catalog::GAMES;
use perebor_check::{Certificate, Claim, Limits, NO_PROGRESS};
use perebor_solver::facts::Ending;
use perebor_solver::games::rectangles::Cram;
use perebor_solver::input::InputError;
use perebor_solver::peers::{Alone, InProcess, Peers};
use perebor_solver::proof::{ProofError, Written};
use perebor_solver::puzzle::{
    AnyBoard, Bench, Entry, Equipped, Oracle, Plan, Puzzle, Session, Shareable,
};
use perebor_solver::retro::{RetroError, Solved};
use perebor_solver::storage::{MemoryStorage, Storage, StorageError};
use perebor_solver::{Board, Control, Engine, Outcome, Resources, Scoring, Setup, Value};

/// A puzzle of somebody else's, which passes everything on to one of perebor's.
struct Wrapper<T: ?Sized>(Box<T>);

fn open_wrapped(setup: &Setup) -> Result<Box<dyn Puzzle>, InputError> {
    Ok(Box::new(Wrapper(Entry::built_in::<Cram>().open(setup)?)))
}

const WRAPPED: Entry = Entry::built_in::<Cram>().opened_by(open_wrapped);

impl Puzzle for Wrapper<dyn Puzzle> {
    fn board(&self) -> AnyBoard {
        self.0.board()
    }

    fn scoring(&self) -> Scoring {
        self.0.scoring()
    }

    fn key_space(&self) -> String {
        self.0.key_space()
    }

    fn key_words(&self) -> usize {
        self.0.key_words()
    }

    fn best_engine(&self, exact_value: bool) -> Engine {
        self.0.best_engine(exact_value)
    }

    fn plies_to_win(&self, board: &AnyBoard, value: Value) -> Option<u16> {
        self.0.plies_to_win(board, value)
    }

    fn equip<'a>(
        &'a self,
        storage: Option<&'a dyn Storage>,
        cache_bytes: u64,
    ) -> Result<Box<dyn Equipped + 'a>, StorageError> {
        Ok(Box::new(Wrapper(self.0.equip(storage, cache_bytes)?)))
    }

    fn retro(
        &self,
        board: &AnyBoard,
        storage: &dyn Storage,
        peers: &dyn Peers,
        resources: &Resources,
        control: &Control,
    ) -> Result<Solved, RetroError> {
        self.0.retro(board, storage, peers, resources, control)
    }
}

impl Equipped for Wrapper<dyn Equipped + '_> {
    fn has_tables(&self) -> bool {
        self.0.has_tables()
    }

    fn table_failure(&self) -> Option<StorageError> {
        self.0.table_failure()
    }

    fn shareable(&self) -> Option<Shareable<'_>> {
        self.0.shareable()
    }

    fn search(&self, bench: &Bench, work: &mut dyn FnMut(&mut dyn Oracle)) {
        self.0.search(bench, work);
    }

    fn certify(&self, bench: &Bench, claims: &[Claim], path: &Path) -> Result<Written, ProofError> {
        self.0.certify(bench, claims, path)
    }
}

/// Solves and certifies cram 4x5 as rank 0, and gives the jobs that it dealt out.
fn work(entry: &Entry, engine: Engine, peers: &dyn Peers) -> u64 {
    let puzzle = entry.open(&Setup::size("cram", "4x5")).unwrap();
    let storage: Arc<dyn Storage> = Arc::new(MemoryStorage::default());
    let resources =
        Resources { threads: 1, memory: 64 << 20, checkpoint_every: Duration::from_secs(60) };
    let plan = Plan {
        engine,
        resources,
        storage: Some(&storage),
        peers,
        control: Arc::default(),
        will_certify: true,
    };
    let mut session = Session::open(&*puzzle, plan).unwrap();
    if peers.rank() > 0 {
        let ending = session.help().unwrap();
        return session.close(ending).map(|()| 0).unwrap();
    }
    let (board, file) = (puzzle.board(), tempfile::NamedTempFile::new().unwrap());
    let outcome = session.solve(&board, true).unwrap().outcome;
    let next = session.best_move(&board, outcome).unwrap().unwrap().step.next;
    let left = session.solve(&next, true).unwrap().outcome;
    session.certify(&[Claim { setup: board.setup(), outcome }], file.path()).unwrap();
    let jobs = session.sharing().effort.proof_jobs;
    session.close(Ending::Done).unwrap();
    assert_eq!([outcome, left], [Outcome::Grundy(2), Outcome::Grundy(0)]);
    entry.verify(Certificate::open(&file).unwrap(), &Limits::default(), NO_PROGRESS).unwrap();
    jobs
}

#[test]
fn a_session_solves_a_built_in_puzzle_and_an_outside_one() {
    let cram = GAMES.iter().find(|entry| entry.about.name == "cram").unwrap();
    for (entry, engine) in
        [cram, &WRAPPED].into_iter().flat_map(|entry| Engine::ALL.map(|engine| (entry, engine)))
    {
        assert_eq!(work(entry, engine, &Alone::default()), 0);
        assert!(InProcess::run(2, |peers| work(entry, engine, peers))[0] > 0, "{engine:?}");
    }
}

#[test]
fn the_front_door_takes_an_outside_puzzle() {
    let position = WRAPPED.position(&Setup::size("cram", "4x5")).unwrap();
    assert_eq!(perebor_solver::Solver::default().value(&position).unwrap(), Outcome::Grundy(2));
}
