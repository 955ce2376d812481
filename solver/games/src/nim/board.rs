//! The literal rules of nim.

use std::ops::ControlFlow;

use perebor_game::{Board, Family, Layout, Mark, Move, Picture, Setup, Spot, Value};

use super::Nim;
use super::takes::Takes;

/// The heaps in the order typed. An emptied heap keeps its place.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct NimBoard {
    pub(super) heaps: Vec<u16>,
    pub(super) takes: Takes,
    pub(super) misere: bool,
}

impl Board for NimBoard {
    fn moves(&self, visit: &mut dyn FnMut(Move<Self>) -> ControlFlow<()>) -> ControlFlow<()> {
        for (heap, &size) in self.heaps.iter().enumerate() {
            for taken in self.takes.fitting(size) {
                let mut next = self.clone();
                next.heaps[heap] -= taken;
                visit(Move::new(format!("{}:{taken}", heap + 1), [Spot(heap)], next))?;
            }
        }
        ControlFlow::Continue(())
    }

    fn setup(&self) -> Setup {
        Setup::size(Nim::ABOUT.name, self.size()).with(|options| {
            options.misere = self.misere;
            self.takes.write(options);
        })
    }

    fn size(&self) -> String {
        self.heaps.iter().map(u16::to_string).collect::<Vec<_>>().join("+")
    }

    fn end_value(&self) -> Value {
        Value::stuck(self.misere)
    }

    fn picture(&self) -> Option<Picture> {
        Some(Picture::new(Layout::Heaps, self.heaps.iter().map(|&size| Mark::Number(size.into()))))
    }

    fn symmetries(&self) -> Vec<Self> {
        let (mut reversed, mut rotated) = (self.clone(), self.clone());
        reversed.heaps.reverse();
        rotated.heaps.rotate_left(1);
        vec![reversed, rotated]
    }
}
