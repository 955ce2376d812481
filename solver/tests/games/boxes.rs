//! Tests of boxes.
