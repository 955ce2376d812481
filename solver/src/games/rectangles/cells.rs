//! What the games do with a set of free cells, whichever way it is held.

use std::ops::{BitAnd, BitOr, BitXor, ControlFlow};

use super::Shapes;
use super::position::Position;
use crate::input::Size;
use crate::key::KeyWriter;

/// A row, counted from the top, and a column.
pub(super) type Cell = (usize, usize);

/// One of the eight symmetries: first the transposition, then the two reflections.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Turn {
    pub(super) transposes: bool,
    pub(super) swaps_top_and_bottom: bool,
    pub(super) swaps_left_and_right: bool,
}

/// A set that touches the top row and the left column, with the size of its bounding box.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cropped<C> {
    pub(super) size: Size,
    pub(super) cells: C,
}

/// A set of cells as a bitboard.
pub(super) trait Cells:
    Copy + Ord + Into<Position> + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    const EMPTY: Self;
    /// The grid that it can hold.
    const ROOM: Size;

    /// The top left cell alone.
    fn corner() -> Self;
    fn count(self) -> u32;
    /// The cells in reading order.
    fn cells(self) -> impl Iterator<Item = Cell>;
    /// The first cell alone.
    fn first(self) -> Self;

    /// Moved one step. Cells that leave the grid may linger until an `&` with a proper set.
    fn up(self) -> Self;
    fn down(self) -> Self;
    fn left(self) -> Self;
    fn right(self) -> Self;

    /// Moved so that the top left corner of the grid lies on a cell. The result must fit.
    fn placed(self, at: Cell) -> Self;
    fn cropped(self) -> Cropped<Self>;

    /// The images of a cropped set of this size.
    fn upside_down(self, size: Size) -> Self;
    fn half_turned(self, size: Size) -> Self;
    /// The result must fit.
    fn transposed(self) -> Self;

    /// Appends the rows of a cropped set of this size.
    fn write_rows(self, size: Size, key: &mut KeyWriter);

    #[inline]
    fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    #[inline]
    fn neighbours(self) -> Self {
        self.up() | self.down() | self.left() | self.right()
    }

    /// The cells that some move can take.
    #[inline]
    fn live(self, shapes: Shapes) -> Self {
        if shapes == Shapes::Dominoes { self & self.neighbours() } else { self }
    }

    /// The edge-connected piece that holds the first cell.
    #[inline]
    fn first_piece(self) -> Self {
        let grow = |piece: Self| (piece | piece.neighbours()) & self;
        let mut piece = self.first();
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

    /// The least image that is no taller than wide, and a symmetry that gives it.
    #[inline]
    fn canonical(self) -> (Cropped<Self>, Turn) {
        let upright = self.cropped();
        let Size { rows, columns } = upright.size;
        if rows < columns {
            return upright.least_reflection(false);
        }
        let lying = upright.transposed().least_reflection(true);
        if rows > columns {
            return lying;
        }
        std::cmp::min_by_key(upright.least_reflection(false), lying, |(image, _)| image.cells)
    }
}

impl<C: Cells> Cropped<C> {
    #[inline]
    pub(super) fn transposed(self) -> Self {
        Self { size: Size::new(self.size.columns, self.size.rows), cells: self.cells.transposed() }
    }

    /// The set itself, upside down, mirrored from left to right, and both.
    #[inline]
    pub(super) fn reflections(self) -> [C; 4] {
        let Self { size, cells } = self;
        let upside_down = cells.upside_down(size);
        [cells, upside_down, upside_down.half_turned(size), cells.half_turned(size)]
    }

    #[inline]
    fn least_reflection(self, transposes: bool) -> (Self, Turn) {
        let images = self.reflections();
        let cells = images[0].min(images[1]).min(images[2].min(images[3]));
        let index = images.iter().position(|&image| image == cells).unwrap_or(0);
        let turn = Turn {
            transposes,
            swaps_top_and_bottom: index & 1 != 0,
            swaps_left_and_right: index & 2 != 0,
        };
        (Self { cells, ..self }, turn)
    }
}

/// Defines `&`, `|` and `^` for a newtype, given how an operator combines what it wraps.
macro_rules! set_operators {
    ($set:ty, $combine:expr) => {
        set_operators!($set, $combine, BitAnd::bitand, BitOr::bitor, BitXor::bitxor);
    };
    ($set:ty, $combine:expr, $($operator:ident::$method:ident),*) => {$(
        impl std::ops::$operator for $set {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self($combine(self.0, other.0, std::ops::$operator::$method))
            }
        }
    )*};
}
pub(super) use set_operators;
