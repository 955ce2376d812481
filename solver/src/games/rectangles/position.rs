//! The free cells, in the smallest form that holds them.

use super::cells::Cells;
use super::field::Field;
use super::tile::Tile;

/// The cells that some move can take, up to shifts and symmetries.
#[derive(Debug, Clone)]
pub(super) enum Position {
    Small(Tile),
    /// Only for a set that fits a tile neither way round. Boxed, to keep the usual case short.
    Large(Box<Field>),
}

impl From<Tile> for Position {
    #[inline]
    fn from(tile: Tile) -> Self {
        Self::Small(tile)
    }
}

impl From<Field> for Position {
    fn from(field: Field) -> Self {
        field.cropped().tile().map_or_else(|| Self::Large(Box::new(field)), Self::Small)
    }
}

impl Position {
    pub(super) fn field(&self) -> Field {
        match self {
            Self::Small(tile) => (*tile).into(),
            Self::Large(field) => **field,
        }
    }
}

/// Evaluates an expression on the cells of a position, whichever form they have.
macro_rules! with_cells {
    ($position:expr, |$cells:ident| $body:expr) => {
        match $position {
            Position::Small(tile) => {
                let $cells = *tile;
                $body
            }
            Position::Large(field) => {
                let $cells = **field;
                $body
            }
        }
    };
}
pub(super) use with_cells;
