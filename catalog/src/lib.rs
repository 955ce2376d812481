//! The games that perebor ships with, as `perebor::main` takes them.

use perebor_solver::{Catalog, Entry};

/// The entries of [`Catalog::BUILT_IN`].
pub const GAMES: &[Entry] = Catalog::BUILT_IN.entries();
