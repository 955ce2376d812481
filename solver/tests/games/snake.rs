//! Tests of snake.
