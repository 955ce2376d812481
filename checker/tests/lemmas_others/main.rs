//! Tests the rules and lemmas of rectangles, chocolate, nim, boxes, quad, hip, black, slither and
//! hackenbush against naive ones.

mod black;
mod boxes;
#[path = "../cases/mod.rs"]
mod cases;
mod common;
mod cram;
mod damage;
mod hackenbush;
mod heaps;
mod hip;
mod hostile;
mod infinite;
mod quad;
mod rectangles;
mod sets;
mod slither;
