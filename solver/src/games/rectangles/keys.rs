//! Keys, which do not depend on the board that a position came from.
//!
//! ```text
//! key  = set, set, ...                      then zeros to the end of the word
//! set  = rows:5 columns-1:6 cell:1 ...      canonical, in reading order
//! ```
//!
//! A key stands for its sets laid side by side, with a taken column between any two.

use arrayvec::ArrayVec;

use super::LIMIT;
use super::cells::{Cells, Cropped};
use super::field::Field;
use super::position::Position;
use super::tile::Tile;
use crate::key::{KeyReader, KeyWriter};

const ROW_BITS: u32 = 5;
const COLUMN_BITS: u32 = 6;
/// No more pieces than this can lie side by side.
const MOST_PIECES: usize = LIMIT.columns.div_ceil(2);

#[inline]
fn write_set(set: Cropped<impl Cells>, writer: &mut KeyWriter) {
    let header = set.size.rows | (set.size.columns - 1) << ROW_BITS;
    writer.push(header as u64, ROW_BITS + COLUMN_BITS);
    set.cells.write_rows(set.size, writer);
}

/// Appends the key of the cells as one set.
#[inline]
pub(super) fn write_whole(cells: impl Cells, key: &mut Vec<u64>) {
    let mut writer = KeyWriter::new(key);
    write_set(cells.canonical().0, &mut writer);
    writer.finish();
}

/// Appends a key that forgets how the pieces lie, if they are small and fit side by side.
#[inline]
pub(super) fn write_pieces(cells: impl Cells, key: &mut Vec<u64>) {
    let Some(pieces) = sorted_pieces(cells).filter(|pieces| !pieces.is_empty()) else {
        return write_whole(cells, key);
    };
    let mut writer = KeyWriter::new(key);
    pieces.iter().for_each(|&piece| write_set(piece, &mut writer));
    writer.finish();
}

/// The canonical pieces in order, if they are small and fit side by side.
#[inline]
pub(super) fn sorted_pieces(cells: impl Cells) -> Option<ArrayVec<Cropped<Tile>, MOST_PIECES>> {
    let (mut pieces, mut next_column) = (ArrayVec::new(), 0);
    for piece in cells.pieces() {
        let Position::Small(tile) = piece.into() else { return None };
        let (piece, _) = tile.canonical();
        if next_column + piece.size.columns > LIMIT.columns {
            return None;
        }
        next_column += piece.size.columns + 1;
        pieces.push(piece);
    }
    pieces.sort_unstable();
    Some(pieces)
}

pub(super) fn read(key: &[u64]) -> Field {
    let mut reader = KeyReader::new(key);
    let (mut field, mut left) = (Field::EMPTY, 0);
    while let rows @ 1.. = reader.take(ROW_BITS) as usize {
        let columns = reader.take(COLUMN_BITS) as u32 + 1;
        field.0[..rows].iter_mut().for_each(|row| *row |= reader.take(columns) << left);
        left += columns + 1;
    }
    field
}
