//! Snake positions in canonical form, and their keys.

use std::array;

use perebor_game::key::{KeyReader, KeyWriter};

use crate::common::cells::{Cell, Cells};
use crate::common::frame::{Frame, Turn};

/// Only the cells that a head can reach. The engines get them moved to the top left and turned to
/// a canonical form.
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
        let mut writer = KeyWriter::new(key);
        let heads = u64::from(self.mover.0) | u64::from(self.other.0) << 8;
        writer.push(heads, 16);
        self.free.write(&mut writer);
        writer.finish();
    }

    pub(super) fn read_key(key: &[u64]) -> Self {
        let mut reader = KeyReader::new(key);
        let (mover, other) = (Cell(reader.take(8) as u8), Cell(reader.take(8) as u8));
        Self { free: Cells::read(&mut reader), mover, other }
    }
}
