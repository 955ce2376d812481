//! Snake: each player steps their head to a free cell beside it, and the cell stays painted.

mod board;
mod bound;
mod degrees;
mod game;
mod lookahead;
mod pairing;
mod position;
mod proof;
mod safe_path;
mod territory;

use perebor_game::input::InputError;
use perebor_game::{About, Family, Flag, Setup, Visitor};

use self::board::SnakeBoard;
use self::game::SnakeGame;

#[derive(Debug, Clone, Copy)]
pub struct Snake;

impl Family for Snake {
    const ABOUT: About = About {
        flags: &[Flag::Misere],
        ..About::new(
            "snake",
            "Each player has a head: the first at a1, the second in the opposite corner. A move \
             steps your head to an unpainted cell beside it. Every cell that a head has been on \
             stays painted, and the player with no move loses.",
            "A size is MxN. A position is a grid of '.' (free), '#' (painted), 'A' (the head of \
             the player to move) and 'B' (the other head). A move is the cell entered, such as b1.",
            "15x15",
        )
    };

    fn open<V: Visitor>(setup: &Setup, visitor: V) -> Result<V::Output, InputError> {
        let board = SnakeBoard::parse(setup)?;
        Ok(visitor.visit(SnakeGame::new(&board), board))
    }
}
