//! The undrawn edges as two bitboards.

use perebor_game::input::Size;

use super::board::Edge;

const SIDE: usize = 8;

/// Bit `8 * row + column` stands for a cell, with row 0 at the top.
///
/// ```text
/// cell --across-- cell + 1        The last column has no edge across, so a step
///  |                              sideways never reaches another row.
/// down
///  |
/// cell + 8
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Edges {
    pub(super) across: u64,
    pub(super) down: u64,
}

/// Edges whose open cells touch the top row and the left column, with their bounding box.
#[derive(Debug, Clone, Copy)]
pub(super) struct Cropped {
    pub(super) edges: Edges,
    size: Size,
}

/// Each set bit alone, from the lowest.
#[inline]
pub(super) fn single_bits(mut bits: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let lowest = bits & bits.wrapping_neg();
        bits ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

impl FromIterator<Edge> for Edges {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Edge>>(edges: I) -> Self {
        let mut set = Self::default();
        for [(row, column), (other_row, _)] in edges {
            let bits = if row == other_row { &mut set.across } else { &mut set.down };
            *bits |= 1 << (SIDE * row + column);
        }
        set
    }
}

impl Edges {
    #[inline]
    pub(super) fn count(self) -> u32 {
        self.across.count_ones() + self.down.count_ones()
    }

    /// The cells that have an edge to the right, to the left, below and above.
    #[inline]
    fn sides(self) -> [u64; 4] {
        [self.across, self.across << 1, self.down, self.down << SIDE]
    }

    #[inline]
    pub(super) fn open_cells(self) -> u64 {
        self.sides().into_iter().fold(0, |open, side| open | side)
    }

    /// The cells with exactly one edge left.
    #[inline]
    pub(super) fn ripe_cells(self) -> u64 {
        let [right, left, below, above] = self.sides();
        (right ^ left ^ below ^ above) & !(right & left | below & above)
    }

    /// The edges of a cell, which is given as its bit.
    pub(super) fn around(self, cell: u64) -> Self {
        Self { across: self.across & (cell | cell >> 1), down: self.down & (cell | cell >> SIDE) }
    }

    /// The edges with one of these cells on each side.
    #[inline]
    pub(super) fn between(self, cells: u64) -> Self {
        Self { across: self.across & cells & cells >> 1, down: self.down & cells & cells >> SIDE }
    }

    /// Each edge alone.
    #[inline]
    pub(super) fn singles(self) -> impl Iterator<Item = Self> {
        let across = single_bits(self.across).map(|across| Self { across, down: 0 });
        across.chain(single_bits(self.down).map(|down| Self { across: 0, down }))
    }

    #[inline]
    pub(super) fn without(self, drawn: Self) -> Self {
        Self { across: self.across & !drawn.across, down: self.down & !drawn.down }
    }

    #[inline]
    pub(super) fn contains(self, other: Self) -> bool {
        other.without(self) == Self::default()
    }

    #[inline]
    fn map(self, change: impl Fn(u64) -> u64) -> Self {
        Self { across: change(self.across), down: change(self.down) }
    }

    #[inline]
    pub(super) fn cropped(self) -> Cropped {
        let open = self.open_cells().max(1);
        let columns = open.to_le_bytes().into_iter().fold(0, |columns, row| columns | row);
        let (left, right) = (columns.trailing_zeros() as usize, columns.ilog2() as usize);
        let (top, bottom) = (open.trailing_zeros() as usize / SIDE, open.ilog2() as usize / SIDE);
        Cropped {
            edges: self.map(|bits| bits >> (SIDE * top + left)),
            size: Size::new(bottom - top + 1, right - left + 1),
        }
    }

    /// The least image that is no taller than wide, and the checker's number for its symmetry.
    #[inline]
    pub(super) fn canonical(self) -> (Self, usize) {
        let cropped = self.cropped();
        let least = |cropped: Cropped, symmetries: [usize; 4]| {
            let images = cropped.reflections().into_iter().zip(symmetries);
            images.min_by_key(|&(image, _)| u128::from(image.down) << 64 | u128::from(image.across))
        };
        let Size { rows, columns } = cropped.size;
        let upright = (rows <= columns).then(|| least(cropped, [0, 1, 2, 3]));
        let lying = (rows >= columns).then(|| least(cropped.transposed(), [4, 6, 5, 7]));
        upright.into_iter().chain(lying).flatten().min().unwrap_or((self, 0))
    }
}

impl Cropped {
    /// Whether a half turn maps the edges to themselves.
    #[inline]
    pub(super) fn has_a_centre(self) -> bool {
        self.reflections()[3] == self.edges
    }

    /// The edges themselves, mirrored from left to right, upside down, and both.
    #[inline]
    fn reflections(self) -> [Edges; 4] {
        let Size { rows, columns } = self.size;
        // A reflected edge is named after its other cell, hence the last steps.
        let half_turned = |edges: Edges| {
            let image = edges.map(|bits| bits.reverse_bits() >> (64 - SIDE * (rows - 1) - columns));
            Edges { across: image.across >> 1, down: image.down >> SIDE }
        };
        let image = self.edges.map(|bits| bits.swap_bytes() >> (SIDE * (SIDE - rows)));
        let upside_down = Edges { down: image.down >> SIDE, ..image };
        [self.edges, half_turned(upside_down), upside_down, half_turned(self.edges)]
    }

    #[inline]
    fn transposed(self) -> Self {
        const SWAPS: [(u64, u32); 3] =
            [(0x00aa_00aa_00aa_00aa, 7), (0x0000_cccc_0000_cccc, 14), (0x0000_0000_f0f0_f0f0, 28)];
        let Edges { across, down } = self.edges.map(|bits| {
            SWAPS.iter().fold(bits, |bits, &(mask, distance)| {
                let differing = (bits ^ bits >> distance) & mask;
                bits ^ differing ^ differing << distance
            })
        });
        let size = Size::new(self.size.columns, self.size.rows);
        Self { edges: Edges { across: down, down: across }, size }
    }

    /// A copy of `part`, shifted or turned so that it lies within these edges.
    #[inline]
    pub(super) fn find_copy(self, part: Self) -> Option<Edges> {
        let place = |part: Self| {
            let spare_rows = self.size.rows.checked_sub(part.size.rows)?;
            let spare_columns = self.size.columns.checked_sub(part.size.columns)?;
            let images = part.reflections();
            (0..=spare_rows)
                .flat_map(|row| (0..=spare_columns).map(move |column| SIDE * row + column))
                .flat_map(|shift| images.map(|image| image.map(|bits| bits << shift)))
                .find(|&copy| self.edges.contains(copy))
        };
        place(part).or_else(|| place(part.transposed()))
    }
}
