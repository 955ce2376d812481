//! Games, engines and proof extraction.

pub mod games;

pub use perebor_engine::{
    Control, Fraction, Phase, Progress, Resources, conformance, peers, puzzle, retro, spread,
    storage, table as facts,
};
pub use perebor_game::*;

pub mod proof {
    pub use perebor_engine::proof::*;
    pub use perebor_game::{Certify, Proved};
}

pub mod search {
    pub use perebor_engine::search::*;
    pub use perebor_game::Halt;
}
