//! Boxes: draw an edge and score the cells that it closes. See `docs/games/boxes.md`.

mod board;
mod edges;
mod game;
mod order;
mod position;
mod proof;

use board::BoxesBoard;
use game::BoxesGame;
use perebor_game::input::{InputError, Size};
use perebor_game::{About, Caveat, Family, Flag, Setup, Visitor};

const LIMIT: Size = Size::square(8);

/// The game `boxes`.
#[derive(Debug)]
pub struct Boxes;

impl Family for Boxes {
    const ABOUT: About = About {
        flags: &[Flag::Drawn],
        ..About::new(
            "boxes",
            "The border of the board is drawn already. A move draws one inner edge and scores \
             each cell that it closes, with no extra move for that. The player with more cells \
             at the end wins.",
            "A size is rows by columns of cells, as in 3x4. A position is a grid with . for a \
             cell and # for a place off the board. A move names the cells on both sides of an \
             edge, as in a1-b1, and --drawn a1-b1,b1-b2 lists the edges drawn so far.",
            "8x8",
        )
    };

    const CAVEATS: &'static [Caveat] = &[Caveat {
        size: "5x5",
        label: "a reconstruction",
        detail: "of the one in the tournament's booklet",
        remark: "The figure in the 2002 Lomonosov Tournament booklet is lost, and 5x5 is a \
                 reconstruction of its board.",
    }];

    fn open<V: Visitor>(setup: &Setup, visitor: V) -> Result<V::Output, InputError> {
        Ok(visitor.visit(BoxesGame { weights: order::WEIGHTS.get()? }, BoxesBoard::parse(setup)?))
    }
}
