//! The literal rules of chocolate.

use std::ops::ControlFlow;

use perebor_game::input::{InputError, Size};
use perebor_game::{Board, Family, Layout, Mark, Move, Picture, Setup, Spot, Value};

use super::{Chocolate, LIMIT};
use crate::common::notation::{expected, require};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct ChocolateBoard {
    pub(super) size: Size,
    pub(super) misere: bool,
}

impl Board for ChocolateBoard {
    fn moves(&self, visit: &mut dyn FnMut(Move<Self>) -> ControlFlow<()>) -> ControlFlow<()> {
        let Size { rows, columns } = self.size;
        let kept_of = |side: usize| (1..side).rev().filter(move |&kept| kept >= side - kept);
        let lower = kept_of(rows).map(|kept| (Spot(0), Size::new(kept, columns)));
        let narrower = kept_of(columns).map(|kept| (Spot(1), Size::new(rows, kept)));
        lower.chain(narrower).try_for_each(|(side, size)| {
            visit(Move::new(size.to_string(), [side], Self { size, ..*self }))
        })
    }

    fn setup(&self) -> Setup {
        Setup::size(Chocolate::ABOUT.name, self.size()).with(|options| options.misere = self.misere)
    }

    fn size(&self) -> String {
        self.size.to_string()
    }

    fn end_value(&self) -> Value {
        Value::stuck(self.misere)
    }

    fn picture(&self) -> Option<Picture> {
        let sides = [self.size.rows, self.size.columns];
        Some(Picture::new(Layout::Bar, sides.map(|side| Mark::Number(side as u32))))
    }

    fn symmetries(&self) -> Vec<Self> {
        vec![Self { size: Size::new(self.size.columns, self.size.rows), ..*self }]
    }

    fn parse_move(&self, typed: &str) -> Result<Move<Self>, InputError> {
        let left = Size::parse(typed, LIMIT).ok().filter(|_| !typed.contains([',', ';']));
        let left = left.ok_or_else(|| expected("the bar that it leaves, such as 5x4"))?;
        let bar = self.size;
        require(bar.area() > 1, || "the game is over: one square cannot be broken".into())?;
        // A bar may be named either way round.
        let kept = [left, Size::new(left.columns, left.rows)].map(|left| {
            if left.columns == bar.columns && left.rows < bar.rows {
                Some((left, Spot(0), 2 * left.rows >= bar.rows))
            } else if left.rows == bar.rows && left.columns < bar.columns {
                Some((left, Spot(1), 2 * left.columns >= bar.columns))
            } else {
                None
            }
        });
        match kept.into_iter().flatten().min_by_key(|&(_, _, is_larger)| !is_larger) {
            Some((size, side, true)) => {
                Ok(Move::new(size.to_string(), [side], Self { size, ..*self }))
            }
            Some(_) => Err(InputError::invalid(
                "the smaller part is eaten, so at least half of the bar is left",
            )),
            None => Err(InputError::invalid(format!(
                "a break shortens one side of {bar} and keeps the other"
            ))),
        }
    }
}
