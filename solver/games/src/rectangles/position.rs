//! A figure in the smallest form that holds it.

use super::cells::Cells;
use super::field::Field;
use super::figure::Figure;
use super::tile::Tile;

#[derive(Debug, Clone)]
pub(super) enum Position<const LAYERS: usize> {
    Small(Figure<Tile, LAYERS>),
    /// Only for a figure that fits a tile neither way round. Boxed, to keep the usual case short.
    Large(Box<Figure<Field, LAYERS>>),
}

impl<const LAYERS: usize> Position<LAYERS> {
    #[inline]
    pub(super) fn heap_bytes(&self) -> usize {
        match self {
            Self::Small(_) => 0,
            Self::Large(figure) => size_of_val(&**figure),
        }
    }
}

/// The figure may be shifted or turned on the way.
impl<C: Cells, const LAYERS: usize> From<Figure<C, LAYERS>> for Position<LAYERS> {
    #[inline]
    fn from(figure: Figure<C, LAYERS>) -> Self {
        if C::ROOM == Tile::ROOM {
            return Self::Small(figure.map(C::narrowed));
        }
        let large = || Self::Large(Box::new(figure.map(C::widened)));
        figure.cropped().on_tiles().map_or_else(large, Self::Small)
    }
}

/// Evaluates an expression on the figure of a position, whichever form it has.
macro_rules! with_figure {
    ($position:expr, |$figure:pat_param| $body:expr) => {
        match $position {
            Position::Small(small) => {
                let $figure = *small;
                $body
            }
            Position::Large(large) => {
                let $figure = **large;
                $body
            }
        }
    };
}
pub(super) use with_figure;
