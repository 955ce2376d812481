//! The game quad.
