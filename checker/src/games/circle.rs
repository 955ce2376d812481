//! The rules of circle.
