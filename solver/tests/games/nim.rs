//! Tests of nim.
