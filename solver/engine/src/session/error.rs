//! Why a question got no answer.

use perebor_game::Halt;
use perebor_game::input::InputError;

use super::TooLittleMemory;
use crate::distributed::DistributedError;
use crate::peers::PeerError;
use crate::search::NoThread;
use crate::storage::StorageError;
use crate::table::{LoadError, NoMemory};
use crate::{proof, retro};

/// Why a question got no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    #[error("the run was stopped")]
    Stopped,
    #[error("the time limit has passed")]
    OutOfTime,
    #[error(transparent)]
    Storage(#[from] StorageError),
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error(transparent)]
    Memory(#[from] NoMemory),
    #[error(transparent)]
    TooLittleMemory(#[from] TooLittleMemory),
    #[error("the search reached a line of play too long for its memory; more memory may help")]
    LineTooLong,
    #[error("the list of moves would take {}M, which is too much of the memory", bytes >> 20)]
    TooManyMoves { bytes: u64 },
    #[error(transparent)]
    NoThread(#[from] NoThread),
    #[error(transparent)]
    Retro(retro::RetroError),
    #[error(transparent)]
    Proof(proof::ProofError),
    #[error(transparent)]
    Spread(DistributedError),
    #[error("retrograde analysis needs a storage for its layers")]
    NoStorage,
    #[error(
        "no move bears out the value of {0}: the solver's rules disagree with the literal ones"
    )]
    NoMove(String),
    #[error(transparent)]
    Input(#[from] InputError),
    #[error("the first {positions} positions fill the {bytes} bytes that there are for them")]
    TooManyPositions { positions: u64, bytes: u64 },
}

impl From<Halt> for SolveError {
    fn from(_: Halt) -> Self {
        Self::Stopped
    }
}

impl From<retro::RetroError> for SolveError {
    fn from(error: retro::RetroError) -> Self {
        if matches!(error, retro::RetroError::Stopped) { Self::Stopped } else { Self::Retro(error) }
    }
}

impl From<proof::ProofError> for SolveError {
    fn from(error: proof::ProofError) -> Self {
        if matches!(error, proof::ProofError::Stopped) { Self::Stopped } else { Self::Proof(error) }
    }
}

impl From<DistributedError> for SolveError {
    fn from(error: DistributedError) -> Self {
        if let DistributedError::Proof(error) = error { error.into() } else { Self::Spread(error) }
    }
}

impl From<PeerError> for SolveError {
    fn from(error: PeerError) -> Self {
        Self::Spread(error.into())
    }
}
