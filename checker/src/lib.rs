//! The certificate format of perebor and its independent checker.
//!
//! Nothing here comes from the solver: the rules of each game are written a second time, and
//! every move is generated afresh. `docs/certificate-format.md` is the specification.
//!
//! ```no_run
//! use perebor_check::{Certificate, Limits, NO_PROGRESS};
//!
//! let verified = Certificate::open("c.cert")?.verify_built_in(&Limits::default(), NO_PROGRESS)?;
//! println!("{}", verified.claims[0]);
//! # Ok::<(), perebor_check::Error>(())
//! ```
//!
//! To audit it, read `rules`, `meaning`, `steps`, `chunk`, `cover`, `certificate` and `ledger` in
//! that order, and then the one game that you care about.

#![forbid(unsafe_code)]

pub mod bytes;
mod certificate;
mod chunk;
mod claim;
mod cover;
#[doc(hidden)]
pub mod cpu;
mod error;
mod fault;
pub mod format;
pub mod games;
mod ledger;
mod limits;
mod meaning;
mod meter;
mod observer;
mod options;
mod registry;
mod rule_file;
mod rules;
mod steps;
#[doc(hidden)]
pub mod table;

pub use certificate::{Certificate, Counts, NO_PROGRESS, Progress, Verified};
pub use chunk::Visitor;
pub use claim::{Claim, Outcome, Setup, Start, Winner};
pub use error::{Abort, Error, Place, Reason, Rejection};
pub use fault::Fault;
pub use limits::{Allowance, BadLimit, BadMemorySize, Limits, MIN_MEMORY, parse_memory};
pub use meter::spend;
#[doc(hidden)]
pub use observer::{ChunkObserver, Observer};
pub use options::{BadOptions, Options};
pub use registry::{WithRules, with_rules};
pub use rule_file::RuleFile;
pub use rules::{Goal, Parts, Rules, Scoring, Statement, Verdict};
