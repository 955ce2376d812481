//! The game polylines.
