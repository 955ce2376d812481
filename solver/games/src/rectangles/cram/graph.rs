//! A position of cram, in the quickest form that holds its board.

use crate::rectangles::cells::Cells;
use crate::rectangles::field::Field;
use crate::rectangles::figure::{Cropped, Figure};
use crate::rectangles::position::Position;
use crate::rectangles::tile::Tile;
use crate::rectangles::word::Word;

/// The free cells and their loops. Children and parts keep the word that their parent has.
#[derive(Debug, Clone)]
pub(in crate::rectangles) enum Graph {
    TwoRows(Figure<Word<32>, 2>),
    ThreeRows(Figure<Word<21>, 2>),
    FourRows(Figure<Word<16>, 2>),
    FiveRows(Figure<Word<12>, 2>),
    EightRows(Figure<Word<8>, 2>),
    Larger(Position<2>),
}

/// Evaluates an expression on the figure of a graph, whichever form it has.
macro_rules! with_graph {
    ($graph:expr, |$figure:pat_param| $body:expr) => {
        with_graph!($graph, |$figure| $body, TwoRows, ThreeRows, FourRows, FiveRows, EightRows)
    };
    ($graph:expr, |$figure:pat_param| $body:expr, $($form:ident),*) => {
        match $graph {
            $(&Graph::$form($figure) => $body,)*
            Graph::Larger(position) => with_figure!(position, |$figure| $body),
        }
    };
}
pub(super) use with_graph;

/// A form of cells that a graph may have.
pub(super) trait Form: Cells {
    fn graph(figure: Figure<Self, 2>) -> Graph;
}

macro_rules! forms {
    ($($cells:ty => $graph:expr),*) => {$(
        impl Form for $cells {
            #[inline]
            fn graph(figure: Figure<Self, 2>) -> Graph {
                $graph(figure.into())
            }
        }
    )*};
}
forms!(
    Word<32> => Graph::TwoRows, Word<21> => Graph::ThreeRows, Word<16> => Graph::FourRows,
    Word<12> => Graph::FiveRows, Word<8> => Graph::EightRows,
    Tile => Graph::Larger, Field => Graph::Larger
);

impl Graph {
    /// The figure may be shifted or turned on the way.
    pub(in crate::rectangles) fn of(figure: Figure<Field, 2>) -> Self {
        let cropped = figure.cropped().lying();
        in_word::<32>(&cropped)
            .or_else(|| in_word::<21>(&cropped))
            .or_else(|| in_word::<16>(&cropped))
            .or_else(|| in_word::<12>(&cropped))
            .or_else(|| in_word::<8>(&cropped))
            .unwrap_or_else(|| Field::graph(figure))
    }
}

#[inline]
fn in_word<const COLUMNS: usize>(Cropped { size, figure }: &Cropped<Field, 2>) -> Option<Graph>
where
    Word<COLUMNS>: Form,
{
    let fits = size.rows <= Word::<COLUMNS>::ROOM.rows && size.columns <= COLUMNS;
    fits.then(|| Word::<COLUMNS>::graph(figure.map(Word::of)))
}
