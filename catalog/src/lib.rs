//! The games that perebor ships with, one line each.
//!
//! This is a crate of its own because the engines are compiled here, once for each game.

mod infinite_quad;

use perebor_solver::games::*;
use perebor_solver::puzzle::Entry;

pub const GAMES: &[Entry] = &[
    Entry::built_in::<colouring::Colouring>(),
    Entry::built_in::<snake::Snake>(),
    Entry::built_in::<circle::Circle>(),
    Entry::built_in::<squares::Squares>(),
    Entry::built_in::<polylines::Polylines>(),
    Entry::built_in::<rectangles::Rectangles>(),
    Entry::built_in::<rectangles::Tactix>(),
    Entry::built_in::<rectangles::Cram>(),
    Entry::built_in::<chocolate::Chocolate>(),
    Entry::built_in::<nim::Nim>(),
    Entry::built_in::<boxes::Boxes>(),
    Entry::built_in::<quad::Quad>().opened_by(infinite_quad::open),
];
