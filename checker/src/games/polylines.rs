//! The rules of polylines.
