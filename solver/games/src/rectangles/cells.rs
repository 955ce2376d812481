//! What the games do with a set of free cells, whichever way it is held.

use std::ops::{BitAnd, BitOr, BitXor, ControlFlow};

use perebor_game::input::Size;
use perebor_game::key::KeyWriter;

use super::Shapes;
use super::field::Field;
use super::tile::Tile;

/// A row, counted from the top, and a column.
pub(super) type Cell = (usize, usize);

/// A set of cells as a bitboard.
pub(super) trait Cells:
    Copy + Ord + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    const EMPTY: Self;
    /// The grid that it can hold.
    const ROOM: Size;

    /// All the cells of a rectangle at the top left. It must fit, and not be empty.
    fn block(size: Size) -> Self;
    fn count(self) -> u32;
    /// The cells in reading order.
    fn cells(self) -> impl Iterator<Item = Cell>;
    /// The first cell alone.
    fn first(self) -> Self;

    /// Moved one step. Cells that leave the grid are lost.
    fn up(self) -> Self;
    fn down(self) -> Self;
    fn left(self) -> Self;
    fn right(self) -> Self;

    /// Moved so that the top left corner of the grid lies on a cell. The result must fit.
    fn placed(self, at: Cell) -> Self;
    /// The reverse of `placed`.
    fn moved_from(self, at: Cell) -> Self;
    /// The top left cell and the size of the bounding box. One cell, for the empty set.
    fn frame(self) -> (Cell, Size);
    /// The same cells in a tile, which they must fit.
    fn narrowed(self) -> Tile;
    fn widened(self) -> Field;

    /// The images of a cropped set of this size.
    fn upside_down(self, size: Size) -> Self;
    fn half_turned(self, size: Size) -> Self;
    /// The result must fit.
    fn transposed(self) -> Self;

    /// The rows of a cropped set end to end. Its box must have at most 64 cells.
    fn packed(self, size: Size) -> u64;
    /// Appends the rows of a cropped set of this size.
    fn write_rows(self, size: Size, key: &mut KeyWriter);

    /// The top left cell alone.
    #[inline]
    fn corner() -> Self {
        Self::block(Size::square(1))
    }

    /// With any more of the `free` cells that its own are joined to, if they are quick to find.
    #[inline]
    fn spread_right(self, _free: Self) -> Self {
        self
    }

    /// False only if a half turn does not keep the set.
    #[inline]
    fn may_have_a_centre(self) -> bool {
        true
    }

    #[inline]
    fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    #[inline]
    fn without(self, other: Self) -> Self {
        self ^ (self & other)
    }

    #[inline]
    fn neighbours(self) -> Self {
        self.up() | self.down() | self.left() | self.right()
    }

    /// The number of pairs of cells that share a side.
    #[inline]
    fn links(self) -> u32 {
        (self & self.left()).count() + (self & self.up()).count()
    }

    /// The cells that some move can take.
    #[inline]
    fn live(self, shapes: Shapes) -> Self {
        if shapes == Shapes::Dominoes { self & self.neighbours() } else { self }
    }

    /// The edge-connected piece that holds the first cell.
    #[inline]
    fn first_piece(self) -> Self {
        let grow = |piece: Self| ((piece | piece.neighbours()) & self).spread_right(self);
        let mut piece = self.first().spread_right(self);
        loop {
            let wider = grow(piece);
            piece = grow(wider);
            if piece == wider || piece == self {
                return piece;
            }
        }
    }

    #[inline]
    fn pieces(self) -> impl Iterator<Item = Self> {
        let mut rest = self;
        std::iter::from_fn(move || {
            let piece = (!rest.is_empty()).then(|| rest.first_piece())?;
            rest = rest ^ piece;
            Some(piece)
        })
    }

    /// Visits every block that a move can take.
    #[inline]
    fn blocks(
        self,
        shapes: Shapes,
        mut visit: impl FnMut(Self) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        // `corners` are the places for `block`, and `tops` those for its first `column`.
        let (mut tops, mut column) = (self, Self::corner());
        for height in 1.. {
            let (narrowest, widest) = match (shapes, height) {
                _ if tops.is_empty() => break,
                (Shapes::Any, _) | (Shapes::Runs, 1) => (1, Self::ROOM.columns),
                (Shapes::Runs, _) | (Shapes::Dominoes, 2) => (1, 1),
                (Shapes::Dominoes, 1) => (2, 2),
                (Shapes::Dominoes, _) => break,
            };
            let (mut corners, mut block) = (tops, column);
            for width in 1..widest + 1 {
                if corners.is_empty() {
                    break;
                }
                if width >= narrowest {
                    corners.cells().try_for_each(|corner| visit(block.placed(corner)))?;
                }
                (corners, block) = (corners & corners.left(), block | block.right());
            }
            (tops, column) = (tops & tops.up(), column | column.down());
        }
        ControlFlow::Continue(())
    }
}

/// Defines `&`, `|` and `^` for a newtype, given how an operator combines what it wraps.
macro_rules! set_operators {
    ($generics:tt $set:ty, $combine:expr) => {
        set_operators!($generics $set, $combine, BitAnd::bitand);
        set_operators!($generics $set, $combine, BitOr::bitor);
        set_operators!($generics $set, $combine, BitXor::bitxor);
    };
    ([$($generics:tt)*] $set:ty, $combine:expr, $operator:ident::$method:ident) => {
        impl<$($generics)*> std::ops::$operator for $set {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self($combine(self.0, other.0, std::ops::$operator::$method))
            }
        }
    };
}
pub(super) use set_operators;
