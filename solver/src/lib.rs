//! Games, engines and proof extraction.
//!
//! A game implements [`Board`] (its literal rules), [`Game`] (the form that engines search),
//! [`Certify`] (its link to the checker's rules) and [`Family`] (its name and its parser).
//! A [`SimpleGame`] gets all four.

mod board;
pub mod conformance;
mod control;
pub mod facts;
mod family;
mod game;
pub mod games;
pub mod input;
pub mod key;
pub mod peers;
mod picture;
pub mod proof;
pub mod puzzle;
pub mod retro;
pub mod search;
mod simple;
pub mod spread;
pub mod storage;
mod value;

pub use board::{Board, Move};
pub use control::{Control, Fraction, Phase, Progress, Resources};
pub use family::{About, Engine, Family, Flag, Visitor};
pub use game::{Game, Guide, Reply, Steering, Subsets};
pub use perebor_check::{Goal, Options, Outcome, Scoring, Setup, Start, Verdict, Winner};
pub use picture::{Layout, Mark, Picture, Spot};
pub use proof::Certify;
pub use search::Halt;
pub use simple::{Simple, SimpleGame};
pub use value::{Gain, Known, Value};
