//! The undrawn edges as two bitboards.

use perebor_game::input::Size;

use super::board::Edge;

pub(super) const SIDE: usize = 8;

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

/// Applies `grow` until the set stays as it is.
#[inline]
pub(super) fn closure(mut set: u64, grow: impl Fn(u64) -> u64) -> u64 {
    loop {
        let grown = grow(set);
        if grown == set {
            return set;
        }
        set = grown;
    }
}

/// Splits a set into the closures of its members.
#[inline]
pub(super) fn regions(mut set: u64, grow: impl Fn(u64) -> u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let region = closure(single_bits(set).next()?, &grow);
        set &= !region;
        Some(region)
    })
}

impl FromIterator<Edge> for Edges {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Edge>>(edges: I) -> Self {
        let mut set = Self::default();
        edges.into_iter().for_each(|[(row, column), (other_row, _)]| {
            let bits = if row == other_row { &mut set.across } else { &mut set.down };
            *bits |= 1 << (SIDE * row + column);
        });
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
    pub(super) fn leaves(self) -> u64 {
        let [right, left, below, above] = self.sides();
        (right ^ left ^ below ^ above) & !(right & left | below & above)
    }

    /// The cells with three or four edges left.
    #[inline]
    pub(super) fn junctions(self) -> u64 {
        let [right, left, below, above] = self.sides();
        right & left & (below | above) | below & above & (right | left)
    }

    /// The largest set of the edges that has no leaf.
    #[inline]
    pub(super) fn core(mut self) -> Self {
        while let leaves @ 1.. = self.leaves() {
            self = self.without(self.around(leaves));
        }
        self
    }

    /// The cells of each connected piece.
    #[inline]
    pub(super) fn pieces(self) -> impl Iterator<Item = u64> {
        regions(self.open_cells(), move |cells| cells | self.around(cells).open_cells())
    }

    /// One edge of each longest path whose inner cells have no other edge, or of each bare cycle.
    #[inline]
    pub(super) fn one_of_each_chain(self) -> impl Iterator<Item = Self> {
        let (inner, mut unseen) = (!self.junctions(), self);
        std::iter::from_fn(move || {
            let edge = unseen.singles().next()?;
            let lengthen = |cells: u64| self.around(cells).open_cells() & inner;
            let chain = closure(edge.open_cells() & inner, lengthen);
            unseen = unseen.without(edge).without(self.around(chain));
            Some(edge)
        })
    }

    /// The edges with one of these cells on either side.
    #[inline]
    pub(super) fn around(self, cells: u64) -> Self {
        Self {
            across: self.across & (cells | cells >> 1),
            down: self.down & (cells | cells >> SIDE),
        }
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
    pub(super) fn with(self, more: Self) -> Self {
        Self { across: self.across | more.across, down: self.down | more.down }
    }

    #[inline]
    pub(super) fn shared(self, other: Self) -> Self {
        Self { across: self.across & other.across, down: self.down & other.down }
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
    /// Of the reflections that pair off the edges, the one that keeps the most open cells in
    /// place: that number, and the checker's number for the reflection.
    #[inline]
    pub(super) fn best_mirror(self) -> Option<(u32, u8)> {
        const COLUMN: u64 = 0x0101_0101_0101_0101;
        const FALLING: u64 = 0x8040_2010_0804_0201;
        const RISING: u64 = 0x0102_0408_1020_4080;
        let (Size { rows, columns }, edges) = (self.size, self.edges);
        let [_, mirrored, upside_down, half_turned] = self.reflections();
        let transposed = (rows == columns).then(|| self.transposed().edges);
        let (column, row) = (COLUMN << (columns / 2), 0xff << (SIDE * (rows / 2)));
        // An axis between two lines of cells keeps none, and an edge along an axis has no partner.
        let axes = [
            (columns % 2 == 1 && mirrored == edges && edges.down & column == 0, column, 1),
            (rows % 2 == 1 && upside_down == edges && edges.across & row == 0, row, 2),
            (transposed == Some(edges), FALLING, 4),
            (transposed == Some(half_turned), RISING >> (SIDE * (SIDE - rows)), 7),
        ];
        let mirrors = axes.into_iter().filter(|&(pairs_off, ..)| pairs_off);
        mirrors.map(|(_, axis, number)| ((edges.open_cells() & axis).count_ones(), number)).max()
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
