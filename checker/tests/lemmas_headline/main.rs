//! Tests the rules and lemmas of colouring, circle, snake, squares and polylines against naive ones.

mod circle;
mod colouring;
mod conform;
mod grid;
mod hostile;
mod polylines;
mod snake;
mod squares;
