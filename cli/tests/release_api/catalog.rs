//! The public items of `perebor_catalog`.

use crate::prelude::*;

const _: &[solver::puzzle::Entry] = perebor_catalog::GAMES;
