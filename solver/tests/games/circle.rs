//! Tests of circle.
