//! The rules of boxes.
