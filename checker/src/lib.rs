//! The certificate format of perebor and its independent checker.
//!
//! Nothing here comes from the solver: the rules of each game are written a second time, and
//! every move is generated afresh. `docs/certificate-format.md` is the specification.

#![forbid(unsafe_code)]

pub mod bytes;
mod claim;
mod fault;
pub mod games;
mod rules;

pub use claim::{Claim, Options, Outcome, Setup, Start, Winner};
pub use fault::Fault;
pub use rules::{Goal, Parts, Rules, Scoring, Statement, Verdict};
