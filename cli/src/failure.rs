//! The ways that a command can end other than well, and their exit codes.

use perebor_engine::peers::PeerError;
use perebor_engine::storage::StorageError;
use perebor_solver::SolveError;
use perebor_solver::input::InputError;
use perebor_store::StoreError;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Failure {
    /// A certificate was rejected, or the run failed.
    #[error("error: {0}")]
    Run(String),
    #[error("error: {0}")]
    Usage(String),
    /// Asked to stop. The text says how to go on.
    #[error("stopped: {0}")]
    Stopped(String),
}

impl Failure {
    pub(crate) fn run(cause: impl ToString) -> Self {
        Self::Run(cause.to_string())
    }

    pub(crate) fn usage(cause: impl ToString) -> Self {
        Self::Usage(cause.to_string())
    }

    pub(crate) fn cause(&self) -> &str {
        let (Self::Run(cause) | Self::Usage(cause) | Self::Stopped(cause)) = self;
        cause
    }

    pub(crate) fn code(&self) -> u8 {
        match self {
            Self::Run(_) => 1,
            Self::Usage(_) => 2,
            Self::Stopped(_) => 75,
        }
    }
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        Self::usage(error)
    }
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::Absent { .. }
            | StoreError::NotAFolder { .. }
            | StoreError::NotAStore { .. } => Self::usage(error),
            _ => Self::run(error),
        }
    }
}

impl From<StorageError> for Failure {
    fn from(error: StorageError) -> Self {
        Self::run(error)
    }
}

impl From<PeerError> for Failure {
    fn from(error: PeerError) -> Self {
        Self::run(error)
    }
}

impl From<SolveError> for Failure {
    fn from(error: SolveError) -> Self {
        Self::run(error)
    }
}
