//! The games that perebor ships with. `docs/games.md` gives their rules.

mod infinite_quad;

pub use perebor_games::{
    boxes, chocolate, circle, colouring, nim, polylines, rectangles, snake, squares,
};

/// Quad: the players claim lattice points, and the first to own the corners of a square wins.
pub mod quad {
    pub use perebor_games::quad::Quad;

    #[doc(hidden)]
    pub mod infinite {
        pub use perebor_games::quad::infinite::*;

        pub use crate::games::infinite_quad::certify;
    }
}
