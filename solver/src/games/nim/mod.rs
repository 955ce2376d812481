//! The game nim.
