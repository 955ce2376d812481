//! Tests the rules and lemmas of colouring, circle, snake, squares and polylines against naive ones.

#[path = "../cases/mod.rs"]
mod cases;
mod circle;
mod colouring;
mod colouring_lemmas;
mod conform;
mod grid;
mod hostile;
mod polylines;
mod snake;
mod squares;
