//! One certificate on several ranks: the coordinator owns the file and deals out statements, and
//! workers prove them.

mod coordinator;
mod messages;
mod prover;
mod task_graph;
mod worker;

use std::path::Path;

use perebor_check::Claim;
use perebor_game::Certify;

use self::prover::{GameProver, Prover};
use super::{Command, DistributedError, PackedClaims, beside};
use crate::context::{Context, Ranks};
use crate::proof::Written;

/// On rank 0, writes a certificate with the others' [`help`].
pub(crate) fn certify<G: Certify>(
    context: Context,
    ranks: Ranks,
    game: &G,
    claims: &[Claim],
    path: &Path,
) -> Result<Written, DistributedError> {
    let prover: &dyn Prover = &GameProver::new(context.search(game), claims)?;
    Command::Prove(PackedClaims::new(claims)?).send(ranks.peers);
    let (written, worked) = beside(
        || coordinator::run(context, ranks, prover, path),
        || worker::work(context, ranks.peers, prover),
    );
    worked.and(written)
}

pub(crate) fn help<G: Certify>(
    context: Context,
    ranks: Ranks,
    game: &G,
    claims: &[Claim],
) -> Result<(), DistributedError> {
    worker::work(context, ranks.peers, &GameProver::new(context.search(game), claims)?)
}
