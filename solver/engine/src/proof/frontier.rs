//! Looking one step into a proof, so that other processes can prove the rest.

use perebor_check::format::Entry;
use perebor_check::{Rules, Statement};
use perebor_game::Certify;

use super::cache::CacheKey;
use super::threads::ProverThreads;
use super::walk::{GameStatement, Unwritten, Walker};
use super::writer::LANDMARK;
use super::{ChunkSink, ProofError, ProofWriter};
use crate::search::Search;

const SCRATCH_BYTES: u64 = 1 << 20;

/// The statements that a proof of a true one would cite if they all had entries: its parts if it
/// is a sum, and otherwise what its moves lead to.
pub(crate) fn frontier<G: Certify>(
    search: &Search<G>,
    rules: &G::Rules,
    statement: &GameStatement<G>,
) -> Result<Vec<GameStatement<G>>, ProofError> {
    // The steps written here cite what nobody has proved, so they go to a writer that is thrown
    // away.
    let scratch = ProofWriter::new(Vec::new(), SCRATCH_BYTES);
    let threads = ProverThreads::new(&scratch, search.control(), 1);
    let mut walker = Walker::new(search, rules, &threads, false);
    let mut premises_of = |statement: &GameStatement<G>, is_normal: bool| {
        walker.frontier = Some(Vec::new());
        match if is_normal { walker.expand(statement) } else { walker.prove(statement) } {
            Err(Unwritten::Failed(error)) => Err(*error),
            _ => Ok(walker.frontier.take().unwrap_or_default()),
        }
    };
    let parts = premises_of(statement, false)?;
    if let [normal] = &parts[..] { premises_of(normal, true) } else { Ok(parts) }
}

/// Whether the writer remembers an entry for exactly this statement.
pub(crate) fn has_entry<R: Rules>(
    rules: &R,
    statement: &Statement<R::Position>,
    writer: &ProofWriter<dyn ChunkSink + '_>,
) -> bool {
    let mut key = CacheKey::default();
    key.set(rules, &statement.position, statement.goal, statement.verdict);
    writer.cache.get(&key, |memo| memo.goal == statement.goal && memo.step.is_empty()) == Some(true)
}

/// An unpacked chunk from which a writer learns that these statements are proved, and worth
/// keeping.
pub(crate) fn landmarks(statements: &[Vec<u8>]) -> Vec<u8> {
    let mut raw = Vec::new();
    statements.iter().for_each(|statement| Entry { statement, step: &LANDMARK }.write(&mut raw));
    raw
}
