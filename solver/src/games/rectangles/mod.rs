//! The game rectangles.
