//! What can be wrong with a proof.

/// Why a step of a proof does not hold.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    #[error("the data ends in the middle of a record")]
    Truncated,
    #[error("malformed data: {0}")]
    Malformed(&'static str),
    #[error("the claim names no valid position: {0}")]
    Setup(String),
    #[error("an answer is not a legal move")]
    IllegalMove,
    #[error("false witness: {0}")]
    FalseWitness(&'static str),
    #[error("a step that these rules do not allow: {0}")]
    NotAllowed(&'static str),
    #[error("a step needs more work than the checker will spend on it")]
    TooHard,
}
