//! Growing squares: move k draws a k x k square on free cells.

mod board;
mod cells;
mod game;
mod note;
mod order;
mod places;
mod proof;
mod pruning;
mod row;
mod short_proofs;
mod zones;

use perebor_game::input::InputError;
use perebor_game::{About, Family, Flag, Setup, Visitor};

use self::board::SquaresBoard;
use self::game::SquaresGame;

/// The most rows and columns of the narrow representation, and of the wide one.
const NARROW: usize = 32;
const WIDE: usize = board::LIMIT.rows;

/// The game `squares`.
#[derive(Debug, Clone, Copy)]
pub struct Squares;

impl Family for Squares {
    const ABOUT: About = About {
        flags: &[Flag::Next, Flag::Misere],
        ..About::new(
            "squares",
            "Move k draws a k x k square on free cells. Squares may touch but not overlap. \
             The player with no move loses.",
            "A size is MxN. A position is a grid of . (free) and # (taken), with --next K for the \
             side to draw now. A move is the square's bottom left cell, such as c3.",
            "40x40",
        )
    };

    fn open<V: Visitor>(setup: &Setup, visitor: V) -> Result<V::Output, InputError> {
        let (board, weights) = (SquaresBoard::parse(setup)?, *order::WEIGHTS.get()?);
        Ok(if board.0.size.rows.max(board.0.size.columns) <= NARROW {
            visitor.visit(SquaresGame::<u32, NARROW>::new(&board, weights), board)
        } else {
            visitor.visit(SquaresGame::<u64, WIDE>::new(&board, weights), board)
        })
    }
}
