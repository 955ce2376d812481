//! Sprouts: join two spots by a curve, and put a new spot on it. See `docs/games/sprouts.md`.
//!
//! The literal rules are `board`, on the `lists` with their `text`, `curves`, `planarity` and
//! `symmetry`. The reduced ones are `game`, on `lands`: a `draft` of them takes the `moves`, and is
//! written in `form` again.

mod board;
mod curves;
mod draft;
mod form;
mod game;
mod lands;
mod lists;
mod moves;
mod order;
mod planarity;
mod proof;
mod symmetry;
mod text;

use board::SproutsBoard;
use game::SproutsGame;
use lists::Lists;
use perebor_game::input::{InputError, parse_number};
use perebor_game::{About, Family, Flag, Setup, Start, Visitor};

/// With no more, the letters and the boundaries of a reduced position can be numbered by bytes.
const MOST_SPOTS: usize = 80;

/// The game `sprouts`.
#[derive(Debug)]
pub struct Sprouts;

impl Family for Sprouts {
    const ABOUT: About = About {
        flags: &[Flag::Misere],
        ..About::new(
            "sprouts",
            "A move draws a curve between two spots, or from a spot to itself, that touches \
             nothing else, and puts a new spot on it. At most three curves end at a spot. The \
             player with no move loses.",
            "The size is the number of spots. A position lists the spots round each boundary of \
             each region, as in 0.0.AB.}0.AB.}]!. The move A-B joins two spots, and A-A[B,C] is \
             a loop round two others.",
            "80 spots",
        )
    };

    fn open<V: Visitor>(setup: &Setup, visitor: V) -> Result<V::Output, InputError> {
        let lists = match &setup.start {
            Start::Size(text) => match parse_number(text, MOST_SPOTS)? {
                0 => return Err(InputError::invalid("sprouts needs at least one spot")),
                spots => Lists::opening(spots),
            },
            Start::Position(text) => text::parse(text)?,
        };
        let (misere, weights) = (setup.options.misere, order::WEIGHTS.get()?);
        Ok(visitor.visit(SproutsGame { misere, weights }, SproutsBoard { lists, misere }))
    }
}
