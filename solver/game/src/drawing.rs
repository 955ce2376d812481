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
}

impl Drawing {
    /// A drawing with no walls.
    pub fn new(geometry: Geometry, marks: impl IntoIterator<Item = Mark>) -> Self {
        Self { geometry, marks: marks.into_iter().collect(), walls: None }
    }
}

impl From<Picture> for Drawing {
    fn from(Picture { layout, marks, walls }: Picture) -> Self {
        Self { geometry: Geometry::Basic(layout), marks, walls }
    }
}
