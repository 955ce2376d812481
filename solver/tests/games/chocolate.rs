//! Tests of chocolate.
