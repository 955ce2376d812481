//! `perebor table` and `perebor verify DIR`, through the real binary.

mod exports;
mod lean_record;
mod reproducing;
mod set_games;
mod sheet;
mod stopping;
mod strategies;
#[path = "../support/mod.rs"]
mod support;
mod sweeps;
mod verifying;
