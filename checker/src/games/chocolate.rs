//! The rules of chocolate. See `docs/lemmas/chocolate.md`.

use std::ops::ControlFlow;

use super::notation;
use crate::bytes::{Reader, write_number};
use crate::{Fault, Parts, Rules, Scoring, Setup, Start};

const LONGEST_SIDE: usize = 4096;

/// A move breaks the bar along a grid line and keeps a part that is not the smaller one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Chocolate {
    misere: bool,
}

/// A bar. Each side is from 1 to 4096.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Bar {
    pub rows: u16,
    pub columns: u16,
}

impl Bar {
    /// The result of the move with this index: eating 1, 2, ... rows, up to half of them,
    /// and then columns likewise.
    #[inline]
    fn after(self, index: u64) -> Option<Self> {
        let Self { rows, columns } = self;
        let index = u16::try_from(index).ok()?;
        match index.checked_sub(rows / 2) {
            None => Some(Self { rows: rows - (index + 1), columns }),
            Some(index) if index < columns / 2 => {
                Some(Self { rows, columns: columns - (index + 1) })
            }
            Some(_) => None,
        }
    }
}

impl Rules for Chocolate {
    type Position = Bar;

    fn start(setup: &Setup) -> Result<(Self, Bar), Fault> {
        notation::require_game(setup, "chocolate")?;
        notation::allow_options(setup, &["--misere"])?;
        let (Start::Size(text) | Start::Position(text)) = &setup.start;
        let (rows, columns) = notation::size(text, LONGEST_SIDE, LONGEST_SIDE)?;
        let bar = Bar { rows: rows as u16, columns: columns as u16 };
        Ok((Self { misere: setup.options.misere }, bar))
    }

    fn scoring(&self) -> Scoring {
        if self.misere { Scoring::WinLoss } else { Scoring::Grundy }
    }

    #[inline]
    fn write(&self, bar: &Bar, out: &mut Vec<u8>) {
        write_number(out, bar.rows.into());
        write_number(out, bar.columns.into());
    }

    fn read(&self, input: &mut Reader) -> Result<Bar, Fault> {
        let mut side = || match input.below(LONGEST_SIDE + 1)? {
            0 => Err(Fault::Malformed("a bar has a side of 0")),
            side => Ok(side as u16),
        };
        Ok(Bar { rows: side()?, columns: side()? })
    }

    #[inline]
    fn moves(
        &self,
        bar: &Bar,
        visit: &mut impl FnMut(Bar, i16) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        (0..).map_while(|index| bar.after(index)).try_for_each(|child| visit(child, 0))
    }

    fn end_value(&self, _bar: &Bar) -> i16 {
        i16::from(self.misere)
    }

    #[inline]
    fn play(&self, bar: &Bar, input: &mut Reader) -> Result<(Bar, i16), Fault> {
        Ok((bar.after(input.number()?).ok_or(Fault::IllegalMove)?, 0))
    }

    /// Turns the bar so that it has no more columns than rows. The witness is empty.
    #[inline]
    fn same(&self, bar: &Bar, _input: &mut Reader) -> Result<Bar, Fault> {
        Ok(Bar { rows: bar.rows.max(bar.columns), columns: bar.rows.min(bar.columns) })
    }

    fn parts(&self, bar: &Bar) -> Parts<Bar> {
        let strip = |side| Bar { rows: side, columns: 1 };
        let parts =
            if self.misere { vec![*bar] } else { vec![strip(bar.rows), strip(bar.columns)] };
        Parts { parts, heap: 0 }
    }
}
