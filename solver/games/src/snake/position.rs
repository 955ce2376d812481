//! Snake positions in canonical form, and their keys.

use std::array;

use perebor_game::key::{KeyReader, KeyWriter};

use super::cells::{Cell, Cells, LANES};

/// Only the cells that a head can reach, moved to the top left and turned to a canonical form.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Position {
    pub(super) free: Cells,
    pub(super) mover: Cell,
    pub(super) other: Cell,
}

impl Position {
    pub(super) const KEY_HEADER_BITS: u32 = 20;

    /// The canonical form of any heads and free cells, and the turn that gives it.
    pub(super) fn reduce(free: Cells, mover: Cell, other: Cell) -> (Self, Turn) {
        Self::orient((Cells::only(mover) | Cells::only(other)).reached(free), mover, other)
    }

    /// The same, where every free cell can be reached. The heads alone nearly always settle the
    /// turn, so the cells are seldom turned twice.
    #[inline]
    pub(super) fn orient(free: Cells, mover: Cell, other: Cell) -> (Self, Turn) {
        let frame = Frame::around(free | Cells::only(mover) | Cells::only(other));
        let heads: [u16; 8] = array::from_fn(|bits| {
            let turn = Turn(bits as u8);
            u16::from_be_bytes([frame.cell(mover, turn).0, frame.cell(other, turn).0])
        });
        let least = heads.iter().fold(u16::MAX, |least, &pair| least.min(pair));
        let mut tied =
            (0..8).fold(0_u8, |tied, bits| tied | u8::from(heads[bits] == least) << bits);
        let mut next_image = || {
            let turn = (tied != 0).then(|| Turn(tied.trailing_zeros() as u8))?;
            tied &= tied - 1;
            Some((frame.cells(free, turn), turn))
        };
        let (free, turn) = std::iter::from_fn(&mut next_image)
            .min_by(|one, other| one.0.rows().cmp(other.0.rows()))
            .expect("some turn gives the least heads");
        let [mover, other] = least.to_be_bytes().map(Cell);
        (Self { free, mover, other }, turn)
    }

    /// The cells that the player to move can enter.
    #[inline]
    pub(super) fn steps(&self) -> impl Iterator<Item = Cell> {
        self.mover.neighbours().into_iter().filter(|&cell| self.free.contains(cell))
    }

    /// From the low bits up: `mover:8 other:8 width:4`, then `width` bits for each row.
    #[inline]
    pub(super) fn write_key(&self, key: &mut Vec<u64>) {
        let (height, width) = match self.free.shadows() {
            (0, _) => (0, 0),
            (rows, columns) => (rows.ilog2() + 1, columns.ilog2() + 1),
        };
        let mut writer = KeyWriter::new(key);
        let heads = u64::from(self.mover.0) | u64::from(self.other.0) << 8;
        writer.push(heads | u64::from(width) << 16, Self::KEY_HEADER_BITS);
        for &row in &self.free.rows()[..height as usize] {
            writer.push(row.into(), width);
        }
        writer.finish();
    }

    pub(super) fn read_key(key: &[u64]) -> Self {
        let mut reader = KeyReader::new(key);
        let (mover, other) = (Cell(reader.take(8) as u8), Cell(reader.take(8) as u8));
        let width = reader.take(4) as u32;
        Self { free: Cells::from_rows(array::from_fn(|_| reader.take(width) as u16)), mover, other }
    }
}

/// A symmetry. Its bits act from the lowest: swap left and right, swap top and bottom, transpose.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Turn(pub(super) u8);

impl Turn {
    #[inline]
    fn mirrors(self) -> bool {
        self.0 & 1 != 0
    }

    #[inline]
    fn flips(self) -> bool {
        self.0 & 2 != 0
    }

    #[inline]
    fn transposes(self) -> bool {
        self.0 & 4 != 0
    }

    /// The step, down and to the right, that this turn makes into the one between two cells.
    pub(super) fn original_step(self, from: Cell, to: Cell) -> (isize, isize) {
        let down = to.row() as isize - from.row() as isize;
        let right = to.column() as isize - from.column() as isize;
        let (down, right) = if self.transposes() { (right, down) } else { (down, right) };
        (if self.flips() { -down } else { down }, if self.mirrors() { -right } else { right })
    }
}

/// A bounding box, edges included. Its images lie at the top left.
#[derive(Debug, Clone, Copy)]
struct Frame {
    top: usize,
    bottom: usize,
    left: usize,
    right: usize,
}

impl Frame {
    #[inline]
    fn around(cells: Cells) -> Self {
        let (rows, columns) = cells.shadows();
        Self {
            top: rows.trailing_zeros() as usize,
            bottom: rows.ilog2() as usize,
            left: columns.trailing_zeros() as usize,
            right: columns.ilog2() as usize,
        }
    }

    #[inline]
    fn cell(self, cell: Cell, turn: Turn) -> Cell {
        let (row, column) = (cell.row(), cell.column());
        let row = if turn.flips() { self.bottom - row } else { row - self.top };
        let column = if turn.mirrors() { self.right - column } else { column - self.left };
        if turn.transposes() { Cell::new(column, row) } else { Cell::new(row, column) }
    }

    #[inline]
    fn cells(self, cells: Cells, turn: Turn) -> Cells {
        let rows = if turn.mirrors() {
            cells.rows().map(|row| row.reverse_bits() >> (LANES - 1 - self.right))
        } else {
            cells.rows().map(|row| row >> self.left)
        };
        // The rows that wrap around lie outside the frame, and so are empty.
        let source = |row| if turn.flips() { LANES + self.bottom - row } else { self.top + row };
        let image = Cells::from_rows(array::from_fn(|row| rows[source(row) % LANES]));
        if turn.transposes() { image.transposed() } else { image }
    }
}
