//! Rectangles, tactix and cram: take a block of free cells. See `docs/games/rectangles.md`.

mod board;
mod cells;
mod cram;
mod field;
mod figure;
mod game;
mod keys;
mod order;
mod pairing;
mod position;
mod proof;
mod subsets;
mod tile;
mod word;

use board::RectanglesBoard;
use cram::CramGame;
use game::BlockGame;
use perebor_game::input::{InputError, Size};
use perebor_game::{About, Family, Flag, Setup, Visitor};

const LIMIT: Size = Size::new(16, 64);

/// The game `rectangles`.
#[derive(Debug)]
pub struct Rectangles;

/// The game `tactix`.
#[derive(Debug)]
pub struct Tactix;

/// The game `cram`.
#[derive(Debug)]
pub struct Cram;

/// The blocks that a move may take.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Shapes {
    Any,
    Runs,
    Dominoes,
}

impl Shapes {
    const fn name(self) -> &'static str {
        match self {
            Self::Any => "rectangles",
            Self::Runs => "tactix",
            Self::Dominoes => "cram",
        }
    }

    const fn about(self, rules: &'static str) -> About {
        let notation = "A size is one board or several, as in 4x5 or 2x3+4. A position is a grid \
                        with . for a free cell and # for a taken one. A move is a cell, or the \
                        bottom left and top right cells of a block, as in a1-a2.";
        let limit = "16x64 or 64x16, with a column between any two boards";
        About { flags: &[Flag::Misere], ..About::new(self.name(), rules, notation, limit) }
    }

    fn open<V: Visitor>(self, setup: &Setup, visitor: V) -> Result<V::Output, InputError> {
        let board = RectanglesBoard::parse(self, setup)?;
        Ok(match (self, setup.options.misere) {
            (Self::Dominoes, false) => visitor.visit(CramGame::new()?, board),
            (shapes, misere) => visitor.visit(BlockGame { shapes, misere }, board),
        })
    }
}

impl Family for Rectangles {
    const ABOUT: About = Shapes::Any.about(
        "A move takes any rectangle of free cells from one board. The player with no move loses.",
    );

    fn open<V: Visitor>(setup: &Setup, visitor: V) -> Result<V::Output, InputError> {
        Shapes::Any.open(setup, visitor)
    }
}

impl Family for Tactix {
    const ABOUT: About = Shapes::Runs.about(
        "A move takes an unbroken run of free cells from one row or one column. The player with \
         no move loses. The classic game is 4x4 with --misere.",
    );

    fn open<V: Visitor>(setup: &Setup, visitor: V) -> Result<V::Output, InputError> {
        Shapes::Runs.open(setup, visitor)
    }
}

impl Family for Cram {
    const ABOUT: About = Shapes::Dominoes
        .about("A move takes two free cells that share a side. The player with no move loses.");

    fn open<V: Visitor>(setup: &Setup, visitor: V) -> Result<V::Output, InputError> {
        Shapes::Dominoes.open(setup, visitor)
    }
}
