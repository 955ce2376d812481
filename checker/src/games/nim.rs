//! The rules of nim. See `docs/lemmas/nim.md`.

use std::ops::ControlFlow;

use super::notation::{self, invalid};
use crate::bytes::{Reader, write_number};
use crate::{Fault, Parts, Rules, Scoring, Setup, Start};

const MOST_HEAPS: usize = 16;
const LARGEST_HEAP: usize = 4095;

/// A move takes one of the allowed numbers of counters from one heap.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Nim {
    /// What both `take` and `--max-take` allow, from the least up. It may be empty.
    takes: Vec<u16>,
    misere: bool,
}

/// The heaps in the order typed, each of at most 4095. Unused places hold 0.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Heaps {
    pub sizes: [u16; MOST_HEAPS],
}

impl Heaps {
    /// One heap alone, in the first place.
    pub fn single(size: u16) -> Self {
        let mut heaps = Self::default();
        heaps.sizes[0] = size;
        heaps
    }

    #[inline]
    fn less(mut self, heap: usize, taken: u16) -> Self {
        self.sizes[heap] -= taken;
        self
    }
}

/// The value of the option `take`, such as `1,3,4`.
fn take_list(text: &str) -> Result<Vec<u16>, Fault> {
    let mut takes = Vec::new();
    for word in text.split(',') {
        let taken = notation::number(word, 1..=LARGEST_HEAP)? as u16;
        if takes.last().is_some_and(|&last| last >= taken) {
            return Err(invalid("the numbers of the option take must increase"));
        }
        takes.push(taken);
    }
    Ok(takes)
}

impl Rules for Nim {
    type Position = Heaps;

    const OPTIONS: &'static [&'static str] = &["take"];

    fn start(setup: &Setup) -> Result<(Self, Heaps), Fault> {
        notation::require_game(setup, "nim")?;
        notation::allow_options(setup, &["--misere", "--max-take"])?;
        let max_take = match setup.options.max_take {
            Some(0) => return Err(invalid("--max-take must be at least 1")),
            cap => cap.unwrap_or(u32::MAX).min(LARGEST_HEAP as u32) as u16,
        };
        let takes = match setup.options.named.get("take") {
            Some(list) => take_list(list)?.into_iter().filter(|&taken| taken <= max_take).collect(),
            None => (1..=max_take).collect(),
        };
        let (Start::Size(text) | Start::Position(text)) = &setup.start;
        let mut heaps = Heaps::default();
        for (index, size) in text.split('+').enumerate() {
            let heap = heaps.sizes.get_mut(index).ok_or_else(|| invalid("more than 16 heaps"))?;
            *heap = notation::number(size, 0..=LARGEST_HEAP)? as u16;
        }
        Ok((Self { takes, misere: setup.options.misere }, heaps))
    }

    fn scoring(&self) -> Scoring {
        if self.misere { Scoring::WinLoss } else { Scoring::Grundy }
    }

    #[inline]
    fn write(&self, heaps: &Heaps, out: &mut Vec<u8>) {
        let count = heaps.sizes.iter().rposition(|&size| size > 0).map_or(0, |last| last + 1);
        out.push(count as u8);
        for &size in &heaps.sizes[..count] {
            write_number(out, size.into());
        }
    }

    fn read(&self, input: &mut Reader) -> Result<Heaps, Fault> {
        let mut heaps = Heaps::default();
        for size in &mut heaps.sizes[..input.below(MOST_HEAPS + 1)?] {
            *size = input.below(LARGEST_HEAP + 1)? as u16;
        }
        Ok(heaps)
    }

    #[inline]
    fn moves(
        &self,
        heaps: &Heaps,
        visit: &mut impl FnMut(Heaps, i16) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for (heap, &size) in heaps.sizes.iter().enumerate() {
            for &taken in self.takes.iter().take_while(|&&taken| taken <= size) {
                visit(heaps.less(heap, taken), 0)?;
            }
        }
        ControlFlow::Continue(())
    }

    fn end_value(&self, _heaps: &Heaps) -> i16 {
        i16::from(self.misere)
    }

    /// The same as the default, but passes over a whole heap at a time.
    #[inline]
    fn play(&self, heaps: &Heaps, input: &mut Reader) -> Result<(Heaps, i16), Fault> {
        let mut index = input.number()?;
        for (heap, &size) in heaps.sizes.iter().enumerate() {
            let moves = self.takes.partition_point(|&taken| taken <= size);
            match index.checked_sub(moves as u64) {
                Some(beyond) => index = beyond,
                None => return Ok((heaps.less(heap, self.takes[index as usize]), 0)),
            }
        }
        Err(Fault::IllegalMove)
    }

    /// Sorts the heaps, largest first. The witness is empty.
    #[inline]
    fn same(&self, heaps: &Heaps, _input: &mut Reader) -> Result<Heaps, Fault> {
        let mut sorted = *heaps;
        sorted.sizes.sort_unstable_by_key(|&size| std::cmp::Reverse(size));
        Ok(sorted)
    }

    fn parts(&self, heaps: &Heaps) -> Parts<Heaps> {
        let singles = heaps.sizes.into_iter().filter(|&size| size > 0).map(Heaps::single);
        Parts { parts: if self.misere { vec![*heaps] } else { singles.collect() }, heap: 0 }
    }
}
