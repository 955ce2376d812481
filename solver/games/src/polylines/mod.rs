//! Growing polylines: move k draws a path of k segments that touches nothing.

mod board;
mod endgame;
mod field;
mod game;
mod order;
mod paths;
mod pieces;
mod points;
mod proof;
mod replies;
mod rows;
mod steering;

use perebor_game::input::InputError;
use perebor_game::{About, Family, Flag, Setup, Visitor};

use self::board::PolylinesBoard;
use self::game::PolylinesGame;
use self::points::{Narrow, Points, Wide};

/// The game `polylines`.
#[derive(Debug, Clone, Copy)]
pub struct Polylines;

impl Family for Polylines {
    const ABOUT: About = About {
        flags: &[Flag::Next, Flag::Misere],
        ..About::new(
            "polylines",
            "Move k draws a path of k unit segments along the grid lines of a field. It may not \
             touch itself, another path or the border. The player with no move loses.",
            "A size is the field's MxN cells. A position is a grid of its inner points, . (free) \
             and # (taken), with --next K for the segments to draw now. A move is its points in \
             order, such as a2-a1-b1.",
            "16x16",
        )
    };

    fn open<V: Visitor>(setup: &Setup, visitor: V) -> Result<V::Output, InputError> {
        let (board, weights) = (PolylinesBoard::parse(setup)?, *order::WEIGHTS.get()?);
        Ok(if board.0.size.rows.max(board.0.size.columns) <= Narrow::SIDE {
            visitor.visit(PolylinesGame::<Narrow>::new(&board, weights), board)
        } else {
            visitor.visit(PolylinesGame::<Wide>::new(&board, weights), board)
        })
    }
}
