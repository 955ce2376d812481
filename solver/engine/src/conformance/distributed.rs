//! Search and proof writing on several ranks, which are threads of this process.

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use perebor_check::{Claim, Outcome};
use perebor_game::{Board, Certify, Engine, Value};

use super::proof::verify;
use crate::context::Granularity;
use crate::peers::{Channel, InProcess, LEADER, Message, PeerError, Peers};
use crate::session::{AnyBoard, AnyGame, Config, Session};
use crate::storage::MemoryStorage;
use crate::table::Ending;
use crate::{Control, Resources, lock};

const SAMPLED_POSITIONS: usize = 3;
const LONGEST_SILENCE: Duration = Duration::from_secs(60);
/// Ranks, threads, engine and memory. The small memory makes the tables evict all the time.
const SETTINGS: [(usize, usize, Engine, u64); 2] =
    [(3, 1, Engine::Dfs, 32 << 20), (2, 2, Engine::Pns, 128 << 10)];

/// Solves and certifies some of the boards, with the work split as finely as it can be.
pub(super) fn check<G: Certify>(game: &dyn AnyGame, solved: &[(G::Board, Value)]) {
    let samples = solved.iter().rev().step_by(solved.len().div_ceil(SAMPLED_POSITIONS));
    let samples: Vec<_> = samples
        .map(|(board, value)| {
            let board = AnyBoard::new(board.clone());
            let outcome = game.outcome(&board, *value);
            (board, outcome)
        })
        .collect();
    let folder = tempfile::tempdir().expect("a temporary folder");
    let path = folder.path().join("samples.cert");
    for (ranks, threads, engine, memory) in SETTINGS {
        let resources = Resources { threads, memory, checkpoint_every: Duration::from_secs(60) };
        run(game, ranks, engine, resources, &samples, &path);
        let claims = verify::<G::Rules>(&path, &game.start().setup());
        assert_eq!(claims, claims_of(&samples), "{ranks} ranks prove what was asked");
    }
}

fn claims_of(samples: &[(AnyBoard, Outcome)]) -> Vec<Claim> {
    samples
        .iter()
        .map(|(board, outcome)| Claim { setup: board.setup(), outcome: *outcome })
        .collect()
}

/// Rank 0 closes its session before anything is compared, or a failure would leave the others
/// waiting.
fn run(
    game: &dyn AnyGame,
    ranks: usize,
    engine: Engine,
    resources: Resources,
    samples: &[(AnyBoard, Outcome)],
    path: &Path,
) {
    let case = format!("{}: {engine:?} on {ranks} ranks", game.start().setup());
    let last_send = Arc::new(Mutex::new(Instant::now()));
    InProcess::run_owning(ranks, |peers| {
        let is_leader = peers.rank() == LEADER;
        let peers = Arc::new(Watchdog { peers, last_send: Arc::clone(&last_send) });
        let (storage, control) = (Arc::new(MemoryStorage::default()), Arc::new(Control::default()));
        let config = Config {
            engine,
            resources,
            storage: Some(storage),
            control: control.clone(),
            will_certify: true,
        };
        let mut session = Session::open(game, config, peers).expect("the test's table is small");
        session.granularity = Granularity::FINEST;
        if !is_leader {
            let closed = session.help(game).and_then(|ending| session.close(ending));
            return closed.unwrap_or_else(|error| panic!("{case}: {error}"));
        }
        let solve = |(board, _): &(AnyBoard, Outcome)| {
            let winner = session.solve(game, board, false)?.outcome.winner();
            Ok((winner, session.solve(game, board, true)?.outcome))
        };
        let found: Result<Vec<_>, _> = samples.iter().map(solve).collect();
        let needed_search = control.nodes() > 0;
        let written = session.certify(game, &claims_of(samples), path);
        let statistics = session.distribution().effort;
        let found = session.close(Ending::Done).and(found);
        let found = found.unwrap_or_else(|error| panic!("{case}: {error}"));
        for ((board, outcome), found) in samples.iter().zip(found) {
            assert_eq!(found, (outcome.winner(), *outcome), "{case}: {}", board.setup());
        }
        written.unwrap_or_else(|error| panic!("{case}: {error}"));
        assert!(statistics.jobs > 0 || !needed_search, "{case}: the search is dealt out");
        assert!(statistics.proof_jobs > 0, "{case}: the proof is dealt out");
    });
}

/// Fails every wait once all ranks have fallen silent. Under MPI a panic ends the job, but here it
/// would leave the other threads waiting, and the test would hang in place of failing.
struct Watchdog {
    peers: InProcess,
    last_send: Arc<Mutex<Instant>>,
}

impl Peers for Watchdog {
    fn rank(&self) -> usize {
        self.peers.rank()
    }

    fn size(&self) -> usize {
        self.peers.size()
    }

    fn send(&self, to: usize, channel: Channel, bytes: Vec<u8>) {
        let mut last_send = lock(&self.last_send);
        if last_send.elapsed() < LONGEST_SILENCE {
            *last_send = Instant::now();
        }
        self.peers.send(to, channel, bytes);
    }

    fn receive(
        &self,
        channel: Channel,
        from: Option<usize>,
        timeout: Duration,
    ) -> Result<Option<Message>, PeerError> {
        if lock(&self.last_send).elapsed() >= LONGEST_SILENCE {
            return Err(PeerError::Gone(from.unwrap_or(LEADER)));
        }
        self.peers.receive(channel, from, timeout)
    }
}
