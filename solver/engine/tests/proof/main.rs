//! The prover, run on the checker's own rules so that no game's hooks stand between them.

mod mirror;
mod resuming;
mod writing;
