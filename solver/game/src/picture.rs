//! A position as something to draw.

/// A place in a picture: an index into [`Picture::marks`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Spot(pub usize);

/// How the spots are arranged. Grids run row by row from the top left.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    Cells {
        rows: usize,
        columns: usize,
    },
    /// Points of a lattice.
    Points {
        rows: usize,
        columns: usize,
    },
    Ring,
    /// Each spot is a heap, marked with its size.
    Heaps,
    /// Two spots, marked with the height and the width of a bar.
    Bar,
}

/// What stands on a spot.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Free,
    Taken,
    /// Not a part of the board.
    Absent,
    /// A piece of the player to move.
    Mover,
    /// A piece of the other player.
    Waiter,
    Number(u32),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Picture {
    pub layout: Layout,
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
