//! The literal rules of nim.

use std::ops::ControlFlow;

use perebor_game::input::InputError;
use perebor_game::{Board, Family, Layout, Mark, Move, Picture, Setup, Spot, Value};

use super::Nim;
use super::takes::Takes;
use crate::common::notation::{self, require};

/// The heaps in the order typed. An emptied heap keeps its place.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct NimBoard {
    pub(super) heaps: Vec<u16>,
    pub(super) takes: Takes,
    pub(super) misere: bool,
}

impl NimBoard {
    fn take(&self, heap: usize, taken: u16) -> Move<Self> {
        let mut next = self.clone();
        next.heaps[heap] -= taken;
        Move::new(format!("{}:{taken}", heap + 1), [Spot(heap)], next)
    }
}

impl Board for NimBoard {
    fn moves(&self, visit: &mut dyn FnMut(Move<Self>) -> ControlFlow<()>) -> ControlFlow<()> {
        for (heap, &size) in self.heaps.iter().enumerate() {
            for taken in self.takes.fitting(size) {
                visit(self.take(heap, taken))?;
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

    /// These give only some orders of four heaps or more. Released tables group their moves by
    /// them, so there can be no others.
    fn symmetries(&self) -> Vec<Self> {
        let (mut reversed, mut rotated) = (self.clone(), self.clone());
        reversed.heaps.reverse();
        rotated.heaps.rotate_left(1);
        vec![reversed, rotated]
    }

    /// Every order of the heaps is one position.
    fn canonical_setup(&self) -> Setup {
        let mut sorted = self.clone();
        sorted.heaps.sort_unstable();
        sorted.setup()
    }

    fn parse_move(&self, typed: &str) -> Result<Move<Self>, InputError> {
        let [heap, taken] =
            notation::numbers(typed, ':', "a heap and the counters to take, such as 2:4")?;
        let heaps = self.heaps.len();
        require((1..=heaps).contains(&heap), || format!("the heaps are numbered 1 to {heaps}"))?;
        let size = self.heaps[heap - 1];
        require(taken > 0, || "a move takes at least one counter".into())?;
        require(size > 0, || format!("heap {heap} is empty"))?;
        require(taken <= size.into(), || format!("heap {heap} has only {size}"))?;
        self.takes.check(taken as u16)?;
        Ok(self.take(heap - 1, taken as u16))
    }
}
