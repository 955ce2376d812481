//! The part of the conformance test that covers a game's certificates.

use std::path::Path;
use std::time::Duration;

use perebor_check::{Certificate, Claim, Limits, NO_PROGRESS, Outcome, Rules, Setup};
use perebor_game::{Board, Certify, Value};

use crate::proof::certify;
use crate::search::{Method, Search};
use crate::table::TranspositionTable;
use crate::{Control, Resources};

const SAMPLED_POSITIONS: usize = 8;
const ROOMY: u64 = 32 << 20;
/// So little that both the solver and the prover forget all the time.
const TINY: u64 = 64 << 10;

/// Certifies the winner and the exact value of some of these boards, and has the checker verify
/// them. The last board, which is usually the start, is always among them.
///
/// # Panics
///
/// If a certificate cannot be written or is rejected, naming the position.
pub fn check<G: Certify>(game: &G, solved: &[(G::Board, Value)]) {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let path = folder.path().join("sample.cert");
    let samples = solved.iter().rev().step_by(solved.len().div_ceil(SAMPLED_POSITIONS).max(1));
    for (index, (board, value)) in samples.enumerate() {
        let setup = board.setup();
        let exact =
            game.value_kind().outcome(*value, || game.plies_to_win(&game.position(board), *value));
        let claims = [exact, Outcome::Winner(exact.winner())]
            .map(|outcome| Claim { setup: setup.clone(), outcome });
        let (threads, memory) = if index % 2 == 0 { (1, ROOMY) } else { (3, TINY) };

        let table =
            TranspositionTable::new(memory, game.key_words()).expect("the test's table is small");
        let control = Control::default();
        let search = Search::new(game, &table, &control, Method::DepthFirst);
        let resources = Resources { threads, memory, checkpoint_every: Duration::from_secs(60) };
        certify(&search, &claims, &path, &resources)
            .unwrap_or_else(|error| panic!("{setup}: {error}"));
        verify::<G::Rules>(&path, &setup);
    }
}

/// The claims that a certificate proves. `setup` names it in a failure.
pub(super) fn verify<R: Rules>(path: &Path, setup: &Setup) -> Vec<Claim> {
    Certificate::open(path)
        .and_then(|file| file.verify::<R>(&Limits { threads: 1, memory: ROOMY }, NO_PROGRESS))
        .unwrap_or_else(|error| panic!("{setup}: {error}"))
        .claims
}
