//! What the author of a game implements.

mod board;
mod certify;
mod family;
mod game;
pub mod input;
pub mod key;
mod picture;
mod simple;
mod value;

pub use board::{Board, Move};
pub use certify::{Certify, Proved};
pub use family::{About, Engine, Family, Flag, Visitor};
pub use game::{Game, Guide, Halt, Reply, Steering, Subsets};
pub use perebor_check::{Goal, Options, Outcome, Scoring, Setup, Start, Verdict, Winner};
pub use picture::{Layout, Mark, Picture, Spot};
pub use simple::{Simple, SimpleGame};
pub use value::{Gain, Known, Value};
