//! The rules of snake.
