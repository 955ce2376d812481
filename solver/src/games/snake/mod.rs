//! The game snake.
