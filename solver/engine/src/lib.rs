//! The engines and the prover. No game is in here.

pub mod conformance;
mod control;
pub mod peers;
pub mod proof;
pub mod puzzle;
pub mod retro;
pub mod search;
pub mod spread;
pub mod storage;
pub mod table;

pub use control::{Control, Fraction, Phase, Progress, Resources};
