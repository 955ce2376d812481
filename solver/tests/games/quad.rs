//! Tests of quad.
