//! A position as something to draw.

/// A place in a picture: an index into [`Picture::marks`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Spot(pub usize);

/// How the spots are arranged. Grids run row by row from the top left.
///
/// Programs match on all five, so there will never be a sixth: see [`Geometry`](crate::Geometry).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// Cells of a board.
    Cells {
        /// The height.
        rows: usize,
        /// The width.
        columns: usize,
    },
    /// Points of a lattice.
    Points {
        /// The height.
        rows: usize,
        /// The width.
        columns: usize,
    },
    /// Cells in a circle, clockwise from the top.
    Ring,
    /// Each spot is a heap, marked with its size.
    Heaps,
    /// Two spots, marked with the height and the width of a bar.
    Bar,
}

/// What stands on a spot.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    /// Nothing.
    Free,
    /// Painted, or otherwise used up.
    Taken,
    /// Not a part of the board.
    Absent,
    /// A piece of the player to move.
    Mover,
    /// A piece of the other player.
    Waiter,
    /// A number, such as the size of a heap.
    Number(u32),
}

/// A position as something to draw, in one of the basic layouts.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Picture {
    /// Where the spots are.
    pub layout: Layout,
    /// What stands on each spot.
    pub marks: Vec<Mark>,
    /// The lines drawn between neighbouring cells, in games where a move draws one.
    pub walls: Option<Vec<(Spot, Spot)>>,
}

impl Picture {
    /// A picture with no walls.
    pub fn new(layout: Layout, marks: impl IntoIterator<Item = Mark>) -> Self {
        Self { layout, marks: marks.into_iter().collect(), walls: None }
    }
}
