//! The rules of rectangles.
