//! Tests of polylines.
