//! Tests of squares.
