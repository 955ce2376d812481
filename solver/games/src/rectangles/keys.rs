//! Keys, which do not depend on the board that a position came from.
//!
//! ```text
//! key    = figure, figure, ...                 then zeros to the end of the word
//! figure = rows:5 columns-1:6 layer, ...       canonical
//! layer  = a bit for each cell, in reading order
//! ```
//!
//! A key stands for its figures laid side by side, with a taken column between any two.

use arrayvec::ArrayVec;
use perebor_game::input::Size;
use perebor_game::key::{KeyReader, KeyWriter};

use super::LIMIT;
use super::cells::Cells;
use super::field::Field;
use super::figure::{Cropped, Figure};
use super::position::Position;
use super::tile::Tile;

const ROW_BITS: u32 = 5;
const COLUMN_BITS: u32 = 6;
/// No more pieces than this can lie side by side.
const MOST_PIECES: usize = LIMIT.columns.div_ceil(2);

#[inline]
fn write_size(size: Size, writer: &mut KeyWriter) {
    writer.push((size.rows | (size.columns - 1) << ROW_BITS) as u64, ROW_BITS + COLUMN_BITS);
}

#[inline]
fn write_figures<const LAYERS: usize>(figures: &[Cropped<impl Cells, LAYERS>], key: &mut Vec<u64>) {
    let mut writer = KeyWriter::new(key);
    for &Cropped { size, figure } in figures {
        write_size(size, &mut writer);
        for layer in figure.0 {
            layer.write_rows(size, &mut writer);
        }
    }
    writer.finish();
}

/// Appends the key of a figure as a whole.
#[inline]
pub(super) fn write_whole<const LAYERS: usize>(
    figure: Figure<impl Cells, LAYERS>,
    key: &mut Vec<u64>,
) {
    let lying = figure.cropped().lying();
    if lying.size.area() > u64::BITS as usize {
        return write_figures(&[figure.canonical()], key);
    }
    let mut least = least_packed(lying);
    if lying.size.rows == lying.size.columns {
        least = least.min(least_packed(lying.transposed()));
    }
    let mut writer = KeyWriter::new(key);
    write_size(lying.size, &mut writer);
    for layer in 0..LAYERS {
        writer.push((least >> (64 * layer)) as u64, lying.size.area() as u32);
    }
    writer.finish();
}

/// The least reflection of a figure whose layers fit a word each, with the first in the low half.
/// In this form a half turn is one reversal of the bits, and the choice needs no branch.
#[inline(always)]
fn least_packed<const LAYERS: usize>(
    Cropped { size, figure }: Cropped<impl Cells, LAYERS>,
) -> u128 {
    const { assert!(LAYERS <= 2) };
    let mut images = [0_u128; 4];
    for (index, layer) in figure.0.into_iter().enumerate() {
        let (upright, upside_down) = (layer.packed(size), layer.upside_down(size).packed(size));
        let half_turned = |packed: u64| packed.reverse_bits() >> (64 - size.area());
        let layers = [upright, upside_down, half_turned(upright), half_turned(upside_down)];
        for (image, packed) in images.iter_mut().zip(layers) {
            *image |= u128::from(packed) << (64 * index);
        }
    }
    images[0].min(images[1]).min(images[2].min(images[3]))
}

/// Appends a key that forgets how the pieces lie, if they are small and fit side by side.
#[inline]
pub(super) fn write_pieces(cells: impl Cells, key: &mut Vec<u64>) {
    match sorted_pieces(cells) {
        Some(pieces) if !pieces.is_empty() => write_figures(&pieces, key),
        _ => write_whole(Figure([cells]), key),
    }
}

#[inline]
fn sorted_pieces(cells: impl Cells) -> Option<ArrayVec<Cropped<Tile, 1>, MOST_PIECES>> {
    let (mut pieces, mut next_column) = (ArrayVec::new(), 0);
    for piece in cells.pieces() {
        let Position::Small(piece) = Figure([piece]).into() else { return None };
        let piece = piece.canonical();
        if next_column + piece.size.columns > LIMIT.columns {
            return None;
        }
        next_column += piece.size.columns + 1;
        pieces.push(piece);
    }
    pieces.sort_unstable();
    Some(pieces)
}

pub(super) fn read<const LAYERS: usize>(key: &[u64]) -> Figure<Field, LAYERS> {
    let mut reader = KeyReader::new(key);
    let (mut layers, mut left) = ([Field::EMPTY; LAYERS], 0);
    while let rows @ 1.. = reader.take(ROW_BITS) as usize {
        let columns = reader.take(COLUMN_BITS) as u32 + 1;
        for row in layers.iter_mut().flat_map(|layer| &mut layer.0[..rows]) {
            *row |= reader.take(columns) << left;
        }
        left += columns + 1;
    }
    Figure(layers)
}
