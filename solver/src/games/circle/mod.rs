//! The game circle.
