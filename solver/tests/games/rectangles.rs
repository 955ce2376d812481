//! Tests of rectangles.
