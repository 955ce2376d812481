//! Solve two-player games exactly, and prove the results.
//!
//! A [`Position`] is a game with its options and a board: it lists and plays moves. A [`Solver`]
//! answers questions about positions, and keeps what it finds for the next one. [`verify`] checks
//! a proof with the separate checker, which trusts nothing of the solver.
//!
//! ```
//! use perebor_solver::{Solver, Winner, open, verify};
//!
//! let start = open("colouring", "4x5")?;
//! let mut solver = Solver::default();
//! let outcome = solver.solve(&start)?;
//! assert_eq!(outcome.winner(), Winner::First);
//!
//! // The table is warm now, so later questions cost little.
//! let best = solver.best_move(&start, outcome)?.expect("a winning move");
//! for reply in start.play(&best.step.name)?.legal_moves()? {
//!     assert_eq!(solver.solve(&reply.next)?.winner(), Winner::First);
//! }
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("4x5.cert");
//! solver.certify(&start, outcome, &path)?;
//! assert_eq!(verify(&path)?.claims[0].outcome, outcome);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Positions and options
//!
//! A [`Setup`] says all that follows `perebor solve`. [`Catalog::open`] opens it by the game's
//! name, and [`Position::of`] by its type.
//!
//! ```
//! use perebor_solver::{Catalog, Outcome, Setup, Solver, Winner};
//!
//! let mut solver = Solver::default();
//! let setup = Setup::position("cram", "..#/...");
//! assert_eq!(solver.value(&Catalog::BUILT_IN.open(&setup)?)?, Outcome::Grundy(0));
//!
//! let misere = Setup::size("nim", "1+1").with(|options| options.misere = true);
//! assert_eq!(solver.solve(&Catalog::BUILT_IN.open(&misere)?)?.winner(), Winner::First);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # A store
//!
//! [`Settings`] give a solver its threads, its memory and a store. With a store, a later run goes
//! on from the work of an earlier one. `perebor-store` has the one that the command line uses.
//!
//! ```
//! use perebor_solver::{Settings, Solver, open};
//! use perebor_store::{MIN_MEMORY_BUDGET, Store};
//!
//! # let folder = tempfile::tempdir()?;
//! let store = Store::open(&folder, MIN_MEMORY_BUDGET)?;
//! let circle = open("circle", "9")?;
//! let mut first = Solver::new(Settings::default().store(store.clone()));
//! let outcome = first.solve(&circle)?;
//! first.close()?;
//!
//! let mut second = Solver::new(Settings::default().store(store));
//! assert_eq!((second.solve(&circle)?, second.nodes()), (outcome, 0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # A game of your own
//!
//! A set game needs only a rule file: see [`Ruleset`]. Any other
//! game implements [`Board`] (its literal rules), [`Game`] (the form that engines search),
//! [`Certify`] (its link to the checker's rules) and [`Family`] (its name and its parser).
//! A [`SimpleGame`] gets all four, and [`conformance::check`] tests them. They come from
//! [`perebor_game`], whose front page has a whole game.

#![deny(missing_docs)]

mod catalog;
#[allow(missing_docs, reason = "it is hidden")]
mod compat;
mod entry;
#[doc(hidden)]
pub mod every_width;
pub mod explain;
pub mod games;
mod idle_tables;
#[doc(hidden)]
pub mod machine;
mod notation;
mod position;
mod questions;
mod ruleset;
mod settings;
mod solver;
mod symmetry;

use std::path::Path;

pub use catalog::Catalog;
#[doc(hidden)]
pub use compat::{facts, peers, proof, puzzle, retro, search, spread};
pub use entry::Entry;
use perebor_check::{Certificate, Limits, NO_PROGRESS, Verified};
#[doc(hidden)]
pub use perebor_engine::Resources;
#[doc(inline)]
pub use perebor_engine::session::{MoveValue, SolveError};
#[doc(inline)]
pub use perebor_engine::{Control, Fraction, Phase, Progress};
#[doc(inline)]
pub use perebor_game::*;
pub use perebor_games::sets::RuleBook;
pub use position::Position;
#[doc(hidden)]
pub use questions::trial;
pub use questions::{
    Counterexample, DependsOn, Flaw, LayerCount, Listing, LosingLine, Reachable, Reached,
    RuleReport, RuleTest, Side, StrategyGoal, StrategyReport, StrategyTest, test_rule,
    test_strategy,
};
pub use ruleset::Ruleset;
pub use settings::Settings;
pub use solver::{BestMove, Solver};
pub use symmetry::PositionKey;

/// One test for every game: the reduced rules and the engines must agree with the literal rules.
pub mod conformance {
    #[doc(inline)]
    pub use perebor_engine::conformance::{check, literal_values};
}

/// What a solver needs of a store.
pub mod storage {
    #[doc(inline)]
    pub use perebor_engine::storage::{KeySpaces, MemoryStorage, Storage, StorageError};
}

/// The opening position of a built-in game, under its default rules.
pub fn open(game: &str, size: &str) -> Result<Position, input::InputError> {
    Catalog::BUILT_IN.open(&Setup::size(game, size))
}

/// Checks a certificate of a built-in game, and gives the claims that it proves.
/// [`Catalog::verify`] does the same for any game, within limits of your choice.
pub fn verify(path: impl AsRef<Path>) -> Result<Verified, perebor_check::Error> {
    Catalog::BUILT_IN.verify(Certificate::open(path)?, &Limits::default(), NO_PROGRESS)
}
