//! Orders of the lines, which witness symmetries and pairings.

use super::super::bits::{BitReader, BitWriter};
use super::{COLUMNS, Position, ROWS, SIDE};
use crate::Fault;
use crate::bytes::Reader;

/// Appends the witness that `same` reads. After the transposition, if any, row `i` of the result
/// is row `rows[i]`, and column `j` is column `columns[j]`.
pub fn write_relabelling(transpose: bool, rows: &[u8], columns: &[u8], out: &mut Vec<u8>) {
    out.push(transpose.into());
    write_lines(rows.iter().chain(columns), out);
}

/// The same for a wide board, whose columns the checker sorts.
pub fn write_row_order(rows: &[u8], out: &mut Vec<u8>) {
    write_lines(rows.iter(), out);
}

fn write_lines<'a>(lines: impl Iterator<Item = &'a u8>, out: &mut Vec<u8>) {
    let mut bits = BitWriter::new(out);
    lines.for_each(|&line| bits.put(line.into(), 4));
    bits.finish();
}

/// Reads an order of `count` lines, in which each must come once.
pub(super) fn read_order(bits: &mut BitReader, count: usize) -> Result<[u8; SIDE], Fault> {
    let (mut order, mut seen) = ([0; SIDE], 0_u32);
    for line in &mut order[..count] {
        *line = bits.take(4)? as u8;
        seen |= 1 << *line;
    }
    if seen + 1 != 1 << count {
        return Err(Fault::FalseWitness("the order of the lines is not a permutation"));
    }
    Ok(order)
}

/// A transposition, if any, and then an order of the rows and one of the columns.
pub(super) struct Relabelling {
    transpose: bool,
    orders: [[u8; SIDE]; 2],
}

impl Relabelling {
    /// With the position that it gives.
    pub(super) fn read(position: &Position, input: &mut Reader) -> Result<(Self, Position), Fault> {
        let mut turned = *position;
        let transpose = match input.byte()? {
            0 => false,
            1 => true,
            _ => return Err(Fault::FalseWitness("the transposition flag is neither 0 nor 1")),
        };
        if transpose {
            turned.counts.reverse();
            turned.lines.reverse();
        }
        let (rows, columns) = (turned.rows().len(), turned.columns().len());
        let mut bits = BitReader::new(input);
        let orders = [read_order(&mut bits, rows)?, read_order(&mut bits, columns)?];
        bits.finish()?;
        let result = turned.pick([&orders[ROWS][..rows], &orders[COLUMNS][..columns]]);
        Ok((Self { transpose, orders }, result))
    }

    /// Whether each line has a partner that is neither itself nor shares a cell with it.
    /// The relabelling must leave the position as it is.
    pub(super) fn pairs_lines_of(&self, position: &Position) -> bool {
        [ROWS, COLUMNS].into_iter().all(|axis| {
            position.along(axis).iter().enumerate().all(|(index, line)| {
                let partner = usize::from(self.orders[axis][index]);
                let back = self.orders[axis ^ usize::from(self.transpose)][partner];
                let is_apart =
                    if self.transpose { line.shared >> partner & 1 == 0 } else { partner != index };
                usize::from(back) == index && is_apart
            })
        })
    }
}
