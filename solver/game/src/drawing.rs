//! A position as something to draw, in a form that can grow.

use crate::{Layout, Mark, Picture, Spot};

/// How the spots of a [`Drawing`] are arranged.
///
/// [`Layout`] never gets a new variant. A new arrangement is a new variant here.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Geometry {
    /// One of the arrangements that a [`Picture`] can have.
    Basic(Layout),
    /// Each spot is a vertex.
    Graph {
        /// Where each spot lies: right and down from the top left, in widths of a spot.
        vertices: Vec<(u16, u16)>,
        /// The lines between them.
        edges: Vec<(Spot, Spot)>,
    },
}

/// A [`Picture`] with any [`Geometry`]. It is what perebor draws.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Drawing {
    /// Where the spots are.
    pub geometry: Geometry,
    /// What stands on each spot.
    pub marks: Vec<Mark>,
    /// The lines drawn between neighbouring cells, in games where a move draws one.
    pub walls: Option<Vec<(Spot, Spot)>>,
    /// Whether a border runs round a layout of points, one step outside the outermost ones.
    pub has_border: bool,
    /// On a layout of points, the corners in order of the figure that has won the game, if any.
    pub winning_figure: Vec<Spot>,
}

impl Drawing {
    /// A drawing with no walls, border or winning figure.
    pub fn new(geometry: Geometry, marks: impl IntoIterator<Item = Mark>) -> Self {
        let marks = marks.into_iter().collect();
        Self { geometry, marks, walls: None, has_border: false, winning_figure: Vec::new() }
    }
}

impl From<Picture> for Drawing {
    fn from(Picture { layout, marks, walls }: Picture) -> Self {
        Self { walls, ..Self::new(Geometry::Basic(layout), marks) }
    }
}
