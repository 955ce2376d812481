//! Writing certificates: the checker's rules are walked, with the solver as an oracle.
//!
//! [`certify`] does it all. To spread a proof over processes, each helper calls
//! [`prove`] on a [`ProofWriter`] of its own, and the owner of the file
//! [appends](ProofWriter::append) the helpers' chunks to its writer before it proves the claims,
//! which then cite them.

mod and_node;
mod any_rules;
mod cache;
mod error;
mod file;
mod frontier;
mod or_node;
mod sum;
mod threads;
mod trim;
mod value_moves;
mod walk;
mod writer;

use std::path::Path;

pub use any_rules::{AnyRules, Encoded, RulesOracle};
pub(crate) use any_rules::{ErasedRules, SearchedRules};
pub use error::ProofError;
pub use file::{PartialFile, Written, link_target};
pub(crate) use frontier::{frontier, has_entry, landmarks};
use perebor_check::format::MAX_CLAIMS;
use perebor_check::{Claim, Rules, Statement};
use perebor_game::Certify;
pub use threads::{STACK_BYTES, prove};
pub use trim::{TrimError, Trimmed, Trimmer};
pub use writer::{ChunkSink, ProofWriter};

use crate::search::Search;
use crate::{Phase, Resources};

/// Writes a certificate of true claims, the main one first, to `path`.
///
/// `search` should hold the facts of the search that found them; what it lacks is solved again.
/// `resources.memory` is for the prover alone, beside those facts. After a stop or a crash the
/// same call goes on from the last checkpoint.
pub fn certify<G: Certify>(
    search: &Search<G>,
    claims: &[Claim],
    path: &Path,
    resources: &Resources,
) -> Result<Written, ProofError> {
    let Obligations { rules, statements } = Obligations::of(claims)?;
    search.control().begin(Phase::Proving);
    let writer = ProofWriter::resume(&rules, claims, path, resources.memory, search.control())?;
    prove(search, &rules, &statements, &writer, resources)?;
    writer.finish()
}

/// What a certificate of some claims has to prove.
pub struct Obligations<R: Rules> {
    pub rules: R,
    pub statements: Vec<Statement<R::Position>>,
}

impl<R: Rules> Obligations<R> {
    pub fn of(claims: &[Claim]) -> Result<Self, ProofError> {
        let main =
            claims.first().filter(|_| claims.len() <= MAX_CLAIMS).ok_or(ProofError::Claims)?;
        let (rules, _) = main.setup.open::<R>().map_err(ProofError::Claim)?;
        let mut statements = Vec::new();
        for Claim { setup, outcome } in claims {
            let (own_rules, position) = setup.open::<R>().map_err(ProofError::Claim)?;
            if setup.game != main.setup.game || own_rules != rules {
                return Err(ProofError::Claims);
            }
            statements.extend(outcome.statements(&rules, &position).map_err(ProofError::Claim)?);
        }
        // Side claims first: the main one can then cite them, where it might choose another move.
        statements.reverse();
        Ok(Self { rules, statements })
    }
}
