//! The rules of nim.
