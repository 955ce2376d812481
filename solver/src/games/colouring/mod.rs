//! The game colouring.
