//! The engines and the prover of perebor. No game is in here.
//!
//! This crate is machinery, and may change in any release. Programs use `perebor-solver`, which
//! re-exports what is promised to last.
//!
//! Each module imports only those after it in this list: [`conformance`], [`session`],
//! [`distributed`], [`context`], [`proof`], [`merge`], [`retro`], [`peers`], [`search`],
//! [`table`], [`storage`].

pub mod conformance;
pub mod context;
mod control;
mod deadline;
pub mod distributed;
mod maybe_owned;
pub mod merge;
pub mod peers;
pub mod proof;
pub mod retro;
pub mod search;
pub mod session;
pub mod storage;
pub mod table;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use control::{Control, Fraction, Level, Line, Phase, Progress, Resources, Step};
pub use maybe_owned::MaybeOwned;

/// A panic in one thread is reported when it is joined, so the others need not panic too.
fn lock<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
