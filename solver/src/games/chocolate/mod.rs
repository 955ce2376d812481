//! The game chocolate.
