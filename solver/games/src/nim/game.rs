//! Nim as the engines search it.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use perebor_check::games::nim as checked;
use perebor_game::key::{KeyReader, KeyWriter};
use perebor_game::{Certify, Gain, Game, Goal, Scoring, Value};

use super::board::NimBoard;
use super::{LARGEST_HEAP, MOST_HEAPS};

const HEAP_BITS: u32 = LARGEST_HEAP.ilog2() + 1;

pub(super) struct NimGame {
    max_take: u16,
    /// What a move may take, from the least up.
    allowed: Vec<u16>,
    misere: bool,
}

impl NimGame {
    pub(super) fn new(NimBoard { takes, misere, .. }: &NimBoard) -> Self {
        let max_take = takes.most.unwrap_or(u32::MAX).min(LARGEST_HEAP.into()) as u16;
        Self { max_take, allowed: takes.fitting(LARGEST_HEAP).collect(), misere: *misere }
    }
}

/// The sizes from the largest down, and then zeros.
#[derive(Debug, Clone, Copy)]
pub(super) struct Heaps([u16; MOST_HEAPS]);

impl Heaps {
    fn sorted(sizes: &[u16]) -> Self {
        let mut heaps = [0; MOST_HEAPS];
        heaps[..sizes.len()].copy_from_slice(sizes);
        heaps[..sizes.len()].sort_unstable_by_key(|&size| Reverse(size));
        Self(heaps)
    }

    fn sizes(&self) -> impl Iterator<Item = u16> {
        self.0.iter().copied().take_while(|&size| size > 0)
    }

    fn with_smaller(mut self, mut heap: usize, size: u16) -> Self {
        while let Some(&larger) = self.0.get(heap + 1).filter(|&&next| next > size) {
            self.0[heap] = larger;
            heap += 1;
        }
        self.0[heap] = size;
        self
    }
}

impl Game for NimGame {
    type Board = NimBoard;
    type Position = Heaps;
    type Memory = ();

    fn scoring(&self) -> Scoring {
        if self.misere { Scoring::WinLoss } else { Scoring::Grundy }
    }

    fn key_space(&self) -> String {
        let play = if self.misere { "misere" } else { "normal" };
        format!("nim/v1/take-{}/{play}", self.max_take)
    }

    fn position(&self, board: &NimBoard) -> Heaps {
        Heaps::sorted(&board.heaps)
    }

    fn children(
        &self,
        heaps: &Heaps,
        visit: &mut impl FnMut(Heaps, Gain) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        // Of equal heaps, only the last is moved in.
        for (heap, size) in heaps.sizes().enumerate() {
            if heaps.0.get(heap + 1) != Some(&size) {
                let fitting = self.allowed.partition_point(|&taken| taken <= size);
                for taken in self.allowed[..fitting].iter().rev() {
                    visit(heaps.with_smaller(heap, size - taken), Gain::NONE)?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Twelve bits for each heap that is not empty, and for the first in any case.
    fn write_key(&self, heaps: &Heaps, key: &mut Vec<u64>) {
        let mut writer = KeyWriter::new(key);
        writer.push(heaps.0[0].into(), HEAP_BITS);
        heaps.sizes().skip(1).for_each(|size| writer.push(size.into(), HEAP_BITS));
        writer.finish();
    }

    fn read_key(&self, key: &[u64]) -> Heaps {
        let mut reader = KeyReader::new(key);
        Heaps(std::array::from_fn(|_| reader.take(HEAP_BITS) as u16))
    }

    fn tier(&self, heaps: &Heaps) -> u32 {
        heaps.0.iter().map(|&size| u32::from(size)).sum()
    }

    fn end_value(&self, _heaps: &Heaps) -> Value {
        Value::stuck(self.misere)
    }

    fn key_words(&self) -> usize {
        1
    }

    fn values_every_child(&self) -> bool {
        true
    }

    fn split(&self, heaps: &Heaps, visit: &mut impl FnMut(Heaps)) -> Option<Value> {
        (heaps.0[1] > 0).then(|| {
            heaps.sizes().for_each(|size| visit(Heaps::sorted(&[size])));
            Value(0)
        })
    }
}

impl Certify for NimGame {
    type Rules = checked::Nim;

    fn import(&self, _rules: &checked::Nim, heaps: &checked::Heaps) -> Heaps {
        Heaps::sorted(&heaps.sizes)
    }

    fn write_symmetry(&self, _: &checked::Nim, heaps: &checked::Heaps, _: &mut Vec<u8>) -> bool {
        !heaps.sizes.is_sorted_by_key(|&size| Reverse(size))
    }

    fn may_finish(&self, _: &checked::Heaps, _: Goal) -> bool {
        !self.misere
    }
}
