//! The public items of `perebor`.

use crate::prelude::*;

use perebor::Entry as _;
fn main(games: &[solver::puzzle::Entry]) -> std::process::ExitCode { perebor::main(games) }
