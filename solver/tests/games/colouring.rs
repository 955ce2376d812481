//! Tests of colouring.
