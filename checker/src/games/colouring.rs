//! The rules of colouring.
