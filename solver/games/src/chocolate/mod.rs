//! Chocolate: break the bar and eat the smaller part. See `docs/games/chocolate.md`.

mod board;
mod game;

use board::ChocolateBoard;
use game::ChocolateGame;
use perebor_game::input::{InputError, Size};
use perebor_game::{About, Family, Flag, Setup, Start, Visitor};

const LIMIT: Size = Size::square(4096);

/// The game `chocolate`.
#[derive(Debug)]
pub struct Chocolate;

impl Family for Chocolate {
    const ABOUT: About = About {
        flags: &[Flag::Misere],
        ..About::new(
            "chocolate",
            "A move breaks the bar in two along a grid line and eats the smaller part, or either \
             half. The player who is left with a single square has no move and loses.",
            "A size or a position is the bar, as in 5x7. A move is the bar that it leaves, as in \
             5x4.",
            "4096x4096",
        )
    };

    fn open<V: Visitor>(setup: &Setup, visitor: V) -> Result<V::Output, InputError> {
        let (Start::Size(text) | Start::Position(text)) = &setup.start;
        let (size, misere) = (Size::parse(text, LIMIT)?, setup.options.misere);
        Ok(visitor.visit(ChocolateGame { misere }, ChocolateBoard { size, misere }))
    }
}
