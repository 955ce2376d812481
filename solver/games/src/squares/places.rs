//! The reduced position: the places where the next square fits.

use perebor_game::key::{KeyReader, KeyWriter};
use perebor_game::{Known, Value};

use super::cells::{Cell, Cells, Rectangle};
use super::row::Row;

/// The bits of each number at the head of a key.
const FIELD_BITS: u32 = 6;

/// The top left cells of all free squares of one side. Those of larger sides follow by erosion.
#[derive(Clone, Copy)]
pub(super) struct Places<R, const N: usize> {
    pub(super) corners: Cells<R, N>,
    pub(super) side: i32,
}

impl<R: Row, const N: usize> Places<R, N> {
    /// The places for the next larger side, were nothing drawn.
    #[inline(always)]
    pub(super) fn larger(&self) -> Self {
        Self { corners: self.corners.eroded(), side: self.side + 1 }
    }

    /// The places that miss a drawn square.
    #[inline(always)]
    pub(super) fn avoiding(&self, drawn: Cell, side: i32) -> Self {
        let blocked = Rectangle::at(drawn).meeting_all(side, self.side);
        Self { corners: self.corners - Cells::of(blocked), side: self.side }
    }

    /// The corners of the squares of a side that meet all these places.
    #[inline(always)]
    pub(super) fn blockers(&self, side: i32) -> Rectangle {
        self.corners.frame().map_or(Rectangle::ALL, |frame| frame.meeting_all(self.side, side))
    }

    /// The corners whose squares meet all of some other places.
    #[inline(always)]
    pub(super) fn blocking(&self, others: &Self) -> Cells<R, N> {
        self.corners & Cells::of(others.blockers(self.side))
    }

    /// The moves that leave exactly `child` of the places in `second`.
    pub(super) fn leading_to(&self, second: &Self, child: &Self) -> Cells<R, N> {
        let taken = Self { corners: second.corners - child.corners, side: second.side };
        let mut found = Cells::EMPTY;
        for corner in self.blocking(&taken).iter() {
            if second.avoiding(corner, self.side).corners == child.corners {
                found = found | Cells::of(Rectangle::at(corner));
            }
        }
        found
    }

    /// What the last two moves decide, and otherwise what a move that ends the game does.
    pub(super) fn bounds(&self, misere: bool) -> Known {
        if self.corners.is_empty() {
            return Known::exactly(Value::stuck(misere));
        }
        let second = self.larger();
        let last_moves = self.blocking(&second);
        let (can_end, can_go_on) = (!last_moves.is_empty(), last_moves != self.corners);
        if !can_go_on || second.corners.eroded().is_empty() {
            // Every move leaves either no move at all, or exactly one.
            let normal = i16::from(can_end) + i16::from(can_end && can_go_on);
            return Known::exactly(Value(if misere { can_go_on.into() } else { normal }));
        }
        if can_end && !misere { Known::WON } else { Known::NOTHING }
    }

    /// The index of the least of the eight images, and that image.
    pub(super) fn least_image(&self) -> (usize, Self) {
        let images = self.corners.images();
        let least = (0..images.len()).min_by_key(|&index| &images[index]).unwrap_or(0);
        (least, Self { corners: images[least], side: self.side })
    }

    /// ```text
    /// side:6  height:6  width:6  row:width ...      of the least rectangle around the corners
    /// ```
    /// With no corner the key is one zero.
    pub(super) fn write_key(&self, key: &mut Vec<u64>) {
        self.write_within(self.corners.frame(), key);
    }

    /// The same, with the rectangle stretched to the top left of the board.
    pub(super) fn write_placed_key(&self, key: &mut Vec<u64>) {
        let frame = self.corners.frame().map(|frame| Rectangle { top: 0, left: 0, ..frame });
        self.write_within(frame, key);
    }

    #[inline]
    fn write_within(&self, frame: Option<Rectangle>, key: &mut Vec<u64>) {
        let Some(Rectangle { top, bottom, left, right }) = frame else {
            return key.push(0);
        };
        let mut writer = KeyWriter::new(key);
        let width = right - left + 1;
        for field in [self.side, bottom - top + 1, width] {
            writer.push(field as u64, FIELD_BITS);
        }
        for row in top..=bottom {
            writer.push(self.corners.row(row as usize) >> left, width as u32);
        }
        writer.finish();
    }

    pub(super) fn read_key(key: &[u64]) -> Self {
        let mut reader = KeyReader::new(key);
        let [side, height, width] = [(); 3].map(|()| reader.take(FIELD_BITS) as u32);
        let row = |row| R::low_bits(if row < height as usize { reader.take(width) } else { 0 });
        Self { corners: Cells::from_rows(row), side: side as i32 }
    }
}
