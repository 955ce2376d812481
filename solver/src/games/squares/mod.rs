//! The game squares.
