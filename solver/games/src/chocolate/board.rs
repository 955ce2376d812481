//! The literal rules of chocolate.

use std::ops::ControlFlow;

use perebor_game::input::Size;
use perebor_game::{Board, Family, Layout, Mark, Move, Picture, Setup, Spot, Value};

use super::Chocolate;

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
}
