//! Sets of cells, as one vector with a lane for each row.
//!
//! ```text
//! lane  0:    0   1 ..  14 |  15     Row 15 and column 15 are never in a set, so a step off
//! lane  1:   16  17 ..  30 |  31     any edge, modulo 256, meets a cell that is not free.
//!   ..
//! lane 14:  224 225 .. 238 | 239
//!          ----------------+
//! lane 15:  240 241 .. 254   255
//! ```

use std::array;
use std::ops::{BitAnd, BitOr, Sub};

use bytemuck::cast;
use wide::{i16x16, u16x16};

pub(super) const LANES: usize = 16;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cell(pub(super) u8);

impl Cell {
    #[inline]
    pub(super) fn new(row: usize, column: usize) -> Self {
        Self((row * LANES + column) as u8)
    }

    #[inline]
    pub(super) fn row(self) -> usize {
        usize::from(self.0) / LANES
    }

    #[inline]
    pub(super) fn column(self) -> usize {
        usize::from(self.0) % LANES
    }

    /// Its colour on a chessboard, 0 or 1.
    #[inline]
    pub(super) fn colour(self) -> usize {
        (self.row() ^ self.column()) & 1
    }

    #[inline]
    pub(super) fn neighbours(self) -> [Self; 4] {
        [-16, 1, 16, -1].map(|step| Self(self.0.wrapping_add_signed(step)))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Cells(u16x16);

static SINGLES: [Cells; 256] = {
    let mut singles = [Cells::NONE; 256];
    let mut cell = 0;
    while cell < singles.len() {
        let mut rows = [0; LANES];
        rows[cell / LANES] = 1 << (cell % LANES);
        singles[cell] = Cells::from_rows(rows);
        cell += 1;
    }
    singles
};

impl Cells {
    pub(super) const NONE: Self = Self::from_rows([0; LANES]);

    #[inline]
    pub(super) const fn from_rows(rows: [u16; LANES]) -> Self {
        Self(u16x16::from_array(rows))
    }

    #[inline]
    pub(super) fn rows(&self) -> &[u16; LANES] {
        self.0.as_array()
    }

    #[inline]
    pub(super) fn only(cell: Cell) -> Self {
        SINGLES[usize::from(cell.0)]
    }

    #[inline]
    pub(super) fn contains(&self, cell: Cell) -> bool {
        self.rows()[cell.row()] >> cell.column() & 1 == 1
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self == Self::NONE
    }

    #[inline]
    pub(super) fn count(self) -> i32 {
        cast::<_, [u64; 4]>(self.0).iter().map(|word| word.count_ones() as i32).sum()
    }

    /// The cells of one colour.
    #[inline]
    pub(super) fn coloured(self, colour: usize) -> Self {
        const COLOURS: [[u64; 4]; 2] = [[0xaaaa_5555_aaaa_5555; 4], [0x5555_aaaa_5555_aaaa; 4]];
        self & Self(cast(COLOURS[colour]))
    }

    /// The set moved one step each way. The results may reach into the margin.
    #[inline]
    pub(super) fn shifts(self) -> [Self; 4] {
        let rows = self.0.to_array();
        let rotated = |by: usize| Self::from_rows(array::from_fn(|row| rows[(row + by) % LANES]));
        [Self(self.0 << 1), Self(self.0 >> 1), rotated(1), rotated(LANES - 1)]
    }

    /// The cells beside any of these.
    #[inline]
    pub(super) fn beside(self) -> Self {
        let [right, left, up, down] = self.shifts();
        right | left | up | down
    }

    /// The cells beside at least two of these.
    #[inline]
    pub(super) fn twice_beside(self) -> Self {
        let [right, left, up, down] = self.shifts();
        (right & left) | (up & down) | ((right | left) & (up | down))
    }

    /// The cells of `free` that can be reached from these in one step or more.
    #[inline]
    pub(super) fn reached(self, free: Self) -> Self {
        let (mut front, mut rest) = (self, free);
        while !front.is_empty() {
            // Two steps between tests halve the branches.
            for _ in 0..2 {
                front = front.beside() & rest;
                rest = rest - front;
            }
        }
        free - rest
    }

    /// The three by three cells around one, as nine bits from the top left.
    #[inline]
    pub(super) fn window(&self, centre: Cell) -> usize {
        let three = |row: usize| usize::from(self.rows()[row % LANES]) << 1 >> centre.column() & 7;
        three(centre.row() + LANES - 1) | three(centre.row()) << 3 | three(centre.row() + 1) << 6
    }

    /// The masks of the rows and of the columns that hold a cell.
    #[inline]
    pub(super) fn shadows(self) -> (u16, u16) {
        let negated: i16x16 = cast(u16x16::ZERO - self.0);
        (negated.to_bitmask() as u16, self.rows().iter().fold(0, |all, row| all | row))
    }

    #[inline]
    pub(super) fn transposed(self) -> Self {
        let column = |index: usize| cast::<_, i16x16>(self.0 << (15 - index as u32)).to_bitmask();
        Self::from_rows(array::from_fn(|index| column(index) as u16))
    }
}

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self::NONE, |all, cell| all | Self::only(cell))
    }
}

impl BitAnd for Cells {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Cells {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Cells {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
