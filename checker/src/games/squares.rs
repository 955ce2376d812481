//! The rules of squares.
