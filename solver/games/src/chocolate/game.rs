//! Chocolate as the engines search it.

use std::ops::ControlFlow;

use perebor_check::games::chocolate as checked;
use perebor_game::{Certify, Gain, Game, Goal, Scoring, Value};

use super::board::ChocolateBoard;

pub(super) struct ChocolateGame {
    pub(super) misere: bool,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Bar {
    long: u16,
    short: u16,
}

impl Bar {
    fn new(one: u16, other: u16) -> Self {
        Self { long: one.max(other), short: one.min(other) }
    }
}

impl Game for ChocolateGame {
    type Board = ChocolateBoard;
    type Position = Bar;
    type Memory = ();

    fn scoring(&self) -> Scoring {
        if self.misere { Scoring::WinLoss } else { Scoring::Grundy }
    }

    fn key_space(&self) -> String {
        format!("chocolate/v1/{}", if self.misere { "misere" } else { "normal" })
    }

    fn position(&self, board: &ChocolateBoard) -> Bar {
        Bar::new(board.size.rows as u16, board.size.columns as u16)
    }

    fn children(
        &self,
        bar: &Bar,
        visit: &mut impl FnMut(Bar, Gain) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut shorten = |side: u16, other| {
            (side.div_ceil(2)..side).try_for_each(|kept| visit(Bar::new(kept, other), Gain::NONE))
        };
        shorten(bar.long, bar.short)?;
        if bar.short < bar.long { shorten(bar.short, bar.long) } else { ControlFlow::Continue(()) }
    }

    fn write_key(&self, bar: &Bar, key: &mut Vec<u64>) {
        key.push(u64::from(bar.short) << u16::BITS | u64::from(bar.long));
    }

    fn read_key(&self, key: &[u64]) -> Bar {
        Bar { long: key[0] as u16, short: (key[0] >> u16::BITS) as u16 }
    }

    fn tier(&self, bar: &Bar) -> u32 {
        u32::from(bar.long + bar.short - 2)
    }

    fn end_value(&self, _bar: &Bar) -> Value {
        Value::stuck(self.misere)
    }

    fn key_words(&self) -> usize {
        1
    }

    fn values_every_child(&self) -> bool {
        true
    }

    /// A move changes one side and does not look at the other, so a bar is the sum of two strips.
    fn split(&self, bar: &Bar, visit: &mut impl FnMut(Bar)) -> Option<Value> {
        (bar.short > 1).then(|| {
            visit(Bar::new(bar.short, 1));
            visit(Bar::new(bar.long, 1));
            Value(0)
        })
    }
}

impl Certify for ChocolateGame {
    type Rules = checked::Chocolate;

    fn import(&self, _rules: &checked::Chocolate, bar: &checked::Bar) -> Bar {
        Bar::new(bar.rows, bar.columns)
    }

    fn write_symmetry(&self, _: &checked::Chocolate, bar: &checked::Bar, _: &mut Vec<u8>) -> bool {
        bar.rows < bar.columns
    }

    fn may_finish(&self, _: &checked::Bar, _: Goal) -> bool {
        !self.misere
    }
}
