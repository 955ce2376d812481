//! For positions with a large Grundy value: a move to each smaller value.
//!
//! A proof asks such a position for many of them. Looking through its moves each time would make
//! the work cubic in the size of a heap, where the search is quadratic.

use foldhash::HashMap;
use perebor_check::Goal;

/// Below this value, a position is asked too seldom to be worth a row.
pub(super) const LEAST_VALUE: i16 = 8;
const MOST_BYTES: usize = 8 << 20;
const ROW_BYTES: usize = 96;
const NO_MOVE: u16 = u16::MAX;

/// The index of a move, by the value that it leaves.
pub(super) struct Row(Box<[u16]>);

impl Row {
    pub(super) fn new(value: i16) -> Self {
        Self(vec![NO_MOVE; value as usize].into())
    }

    /// Keeps the first move to each value.
    pub(super) fn offer(&mut self, value: i16, index: u64) {
        if let Some(slot @ &mut NO_MOVE) = self.0.get_mut(value as usize) {
            *slot = index.try_into().unwrap_or(NO_MOVE);
        }
    }

    pub(super) fn move_to(&self, Goal(value): Goal) -> Option<u64> {
        self.0.get(value as usize).filter(|&&index| index != NO_MOVE).map(|&index| index.into())
    }
}

/// Rows by the bytes of their positions. All are forgotten when they outgrow their room.
#[derive(Default)]
pub(super) struct ValueMoves {
    rows: HashMap<Box<[u8]>, Row>,
    bytes: usize,
}

impl ValueMoves {
    pub(super) fn get(&self, position: &[u8]) -> Option<&Row> {
        self.rows.get(position)
    }

    pub(super) fn insert(&mut self, position: &[u8], row: Row) {
        if self.bytes > MOST_BYTES {
            *self = Self::default();
        }
        self.bytes += ROW_BYTES + position.len() + size_of_val(&*row.0);
        self.rows.insert(position.into(), row);
    }
}
