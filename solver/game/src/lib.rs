//! What the author of a game implements.

mod board;
mod certify;
mod drawing;
mod family;
mod game;
pub mod input;
pub mod key;
mod picture;
mod simple;
mod value;
mod value_kind;

pub use board::{Board, Move};
pub use certify::{Certify, Proved};
pub use drawing::{Drawing, Geometry};
pub use family::{About, Caveat, Engine, Family, Flag, RuleOption, Visitor};
pub use game::{Game, Guide, Halt, Reply, Steering, Subsets};
pub use perebor_check::{Goal, Options, Outcome, Scoring, Setup, Start, Verdict, Winner};
pub use picture::{Layout, Mark, Picture, Spot};
pub use simple::{Simple, SimpleGame};
pub use value::{Gain, Known, Value};
pub use value_kind::ValueKind;
