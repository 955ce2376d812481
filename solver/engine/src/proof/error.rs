//! Why a certificate could not be written.

use std::io;
use std::path::PathBuf;

use perebor_check::{Fault, Goal, Verdict};
use perebor_game::Halt;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ProofError {
    /// What was proved so far is saved, and the same call goes on from it.
    #[error("stopped before the certificate was complete")]
    Stopped,
    #[error("cannot write {}: {source}", path.display())]
    File { path: PathBuf, source: io::Error },
    #[error("another process is writing {}", .0.display())]
    InUse(PathBuf),
    #[error("cannot pass on a chunk of the proof: {0}")]
    Chunk(io::Error),
    #[error("cannot start a thread: {0}")]
    Thread(io::Error),
    #[error("the checker's rules do not take the claim: {0}")]
    Claim(Fault),
    #[error("the claims of one certificate must number 1 to 4096, and share a game and its rules")]
    Claims,
    #[error("the checker's rules refuse a step of the proof, which is a bug: {0}")]
    Refused(#[from] Fault),
    #[error(
        "the solver and the checker's rules disagree, so the result is not to be trusted: \
         the position with the bytes {position:02x?} is not {verdict:?} at goal {}", goal.0
    )]
    Disagreement { position: Vec<u8>, goal: Goal, verdict: Verdict },
    #[error("the proof is too large for the format: {0}")]
    TooLarge(&'static str),
}

impl From<Halt> for ProofError {
    fn from(_: Halt) -> Self {
        Self::Stopped
    }
}
