//! A board of up to 16 rows and 255 columns, or all boards that have some columns and any more.

use std::ops::ControlFlow;

use super::super::bits::{BitReader, BitWriter};
use super::super::notation::invalid;
use super::relabelling::read_order;
use super::{COLUMNS, Line, Position, ROWS, SIDE, ones, usual};
use crate::bytes::Reader;
use crate::{Fault, Statement, spend};

/// The most columns.
pub const WIDTH: usize = 255;

/// No row has a private cell.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Wide {
    pub(super) rows: u8,
    /// In a family of boards, the blank cells of an untouched column.
    pub(super) family: Option<u8>,
    pub(super) columns: Vec<Line>,
}

impl Wide {
    pub fn rows(&self) -> usize {
        self.rows.into()
    }

    pub fn columns(&self) -> &[Line] {
        &self.columns
    }

    /// If this stands for every board with more untouched columns too, the blank cells of one.
    pub fn family(&self) -> Option<u8> {
        self.family
    }

    pub(super) fn of_cells(
        (rows, columns): (usize, usize),
        cells: impl Iterator<Item = (usize, usize)>,
    ) -> Result<Self, Fault> {
        let columns = vec![Line::default(); columns];
        let mut wide = Self { rows: rows as u8, family: None, columns };
        cells.for_each(|(row, column)| wide.columns[column].shared |= 1 << row);
        if wide.is_legal() { Ok(wide) } else { Err(invalid("a row or a column is fully painted")) }
    }

    fn all_rows(&self) -> u16 {
        u16::MAX >> (SIDE - self.rows())
    }

    fn is_legal(&self) -> bool {
        let crossed = self.columns.iter().fold(0, |rows, column| rows | column.shared);
        let is_legal = |column: &Line| (1..=SIDE as u32).contains(&column.blanks());
        crossed == self.all_rows() && self.columns.iter().all(is_legal)
    }

    fn blanks_in(&self, row: usize) -> u32 {
        self.columns.iter().map(|column| u32::from(column.shared >> row & 1)).sum()
    }

    pub(super) fn write(&self, out: &mut Vec<u8>) {
        out.extend([self.rows, self.family.unwrap_or(0), self.columns.len() as u8]);
        let mut bits = BitWriter::new(out);
        for column in &self.columns {
            bits.put(column.shared.into(), self.rows());
            bits.put(column.private.into(), 4);
        }
        bits.finish();
    }

    pub(super) fn read(input: &mut Reader) -> Result<Self, Fault> {
        let (rows, height, count) = (input.byte()?, input.byte()?, input.byte()?);
        let family = (height != 0).then_some(height);
        if rows == 0 || !(rows..=SIDE as u8).contains(&family.unwrap_or(rows)) {
            return Err(Fault::Malformed("a wide board has no rows, or too many"));
        }
        let (mut bits, mut columns) = (BitReader::new(input), Vec::new());
        for _ in 0..count {
            columns.push(Line {
                shared: bits.take(rows.into())? as u16,
                private: bits.take(4)? as u8,
            });
        }
        bits.finish()?;
        let wide = Self { rows, family, columns };
        wide.is_legal()
            .then_some(wide)
            .ok_or(Fault::Malformed("a line has no blank cell, or too many"))
    }

    /// With two untouched columns, all boards of a family have the same moves up to symmetry.
    /// With fewer they may not, and the listing breaks off at once.
    pub(super) fn moves(&self, mut visit: impl FnMut(Self) -> ControlFlow<()>) -> ControlFlow<()> {
        if let Some(height) = self.family {
            let untouched = Line { shared: self.all_rows(), private: height - self.rows };
            if self.columns.iter().filter(|&&column| column == untouched).count() < 2 {
                return ControlFlow::Break(());
            }
        }
        let (_, open_rows) = self.columns.iter().fold((0, 0), |(once, twice), column| {
            (once | column.shared, twice | once & column.shared)
        });
        for (index, &column) in self.columns.iter().enumerate() {
            if column.blanks() == 1 || (index > 0 && self.columns[index - 1] == column) {
                continue;
            }
            let in_rows = ones(column.shared & open_rows)
                .map(|row| Line { shared: column.shared ^ 1 << row, ..column });
            let private = column.private.checked_sub(1).map(|private| Line { private, ..column });
            for painted in in_rows.chain(private) {
                let mut child = self.clone();
                child.columns[index] = painted;
                if spend(self.columns.len() / SIDE).is_err() {
                    return ControlFlow::Break(());
                }
                visit(child)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// The listed rows in the order given. A cell of any other row becomes private.
    fn pick(&self, rows: &[u8]) -> Self {
        let picked = |column: &Line| {
            let bits = rows.iter().enumerate().map(|(new, &old)| (column.shared >> old & 1) << new);
            let shared: u16 = bits.sum();
            Line { shared, private: (column.blanks() - shared.count_ones()) as u8 }
        };
        let columns = self.columns.iter().map(picked).collect();
        Self { rows: rows.len() as u8, family: self.family, columns }
    }

    fn relabelled(&self, order: &[u8]) -> Self {
        let mut wide = self.pick(order);
        wide.columns.sort_unstable_by_key(|column| (column.shared, column.private));
        wide
    }

    fn read_rows(&self, input: &mut Reader) -> Result<Vec<u8>, Fault> {
        let mut bits = BitReader::new(input);
        let order = read_order(&mut bits, self.rows())?;
        bits.finish().map(|()| order[..self.rows()].to_vec())
    }

    pub(super) fn same(&self, input: &mut Reader) -> Result<Self, Fault> {
        Ok(self.relabelled(&self.read_rows(input)?))
    }

    /// What is left without the safe rows, if anything is, and the parity of the spare moves.
    pub(super) fn reduced(&self) -> (Option<Self>, u16) {
        let stuck = self.columns.iter().filter(|column| column.blanks() == 1);
        let safe = stuck.fold(0, |rows, column| rows | column.shared);
        let at_risk: Vec<_> = ones(self.all_rows() & !safe).map(|row| row as u8).collect();
        let mut wide = self.pick(&at_risk);
        let lone = wide.columns.extract_if(.., |column| column.shared == 0);
        let spare: u16 = lone.map(|column| u16::from(column.private) - 1).sum();
        ((wide.rows > 0).then_some(wide), spare % 2)
    }

    /// The same position as a graph of at most 16 columns.
    pub(super) fn narrow(&self) -> Option<Position> {
        if self.family.is_some() || self.columns.len() > SIDE {
            return None;
        }
        let mut position = Position::painted(self.rows(), self.columns.len());
        for (index, column) in self.columns.iter().enumerate() {
            position.lines[COLUMNS][index] = *column;
            ones(column.shared).for_each(|row| position.lines[ROWS][row].shared |= 1 << index);
        }
        Some(position)
    }

    pub(super) fn check_usual<P>(&self, statement: &Statement<P>) -> Result<(), Fault> {
        let rows = (0..self.rows()).map(|row| (self.blanks_in(row), 0));
        usual::check(statement, rows, &self.columns)
    }

    /// The witness pairs the rows, and the columns must then pair off.
    pub(super) fn check_pairing(&self, input: &mut Reader) -> Result<(), Fault> {
        let partners = self.read_rows(input)?;
        let identity: Vec<_> = (0..self.rows).collect();
        let is_paired = |row: &u8| {
            let partner = partners[usize::from(*row)];
            partner != *row && partners[usize::from(partner)] == *row
        };
        let sorted = self.relabelled(&identity);
        let pairs_off = |equal: &[Line]| {
            let Line { shared, .. } = equal[0];
            equal.len().is_multiple_of(2)
                || ones(shared).any(|row| shared >> partners[row] & 1 == 0)
        };
        let holds = self.family.is_none()
            && identity.iter().all(is_paired)
            && self.relabelled(&partners) == sorted
            && sorted.columns.chunk_by(Line::eq).all(pairs_off);
        holds.then_some(()).ok_or(super::NOT_PAIRED)
    }
}
