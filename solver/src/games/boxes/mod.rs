//! The game boxes.
