//! Valuing one block, a row of 64 subsets at a time.
//!
//! Taking a set out of a subset that holds it is a subtraction. So the children of a row under one
//! move are 64 bytes side by side, of which those are masked whose lanes lack part of the move.
//! Only the moves that stay within a row are made one subset at a time.
//!
//! A move's gain is the number of empty prizes after it less the number before. Bytes hold values
//! less empty prizes, so the best move is simply the one to the least byte.

use multiversion::multiversion;
use perebor_check::Scoring;

use super::layout::{DenseLayout, LANE_BITS, LANES, LEVEL, NO_MOVE, PADDING};
use crate::retro::blob::TRAILER_BYTES;

type Row = [u8; LANES];

/// Moves are sifted once for this many rows, and then what is left for each row.
const ROWS_IN_GROUP: usize = 32;

/// For the lane bits of a move: [`NO_MOVE`] in the lanes that lack one of them, and 0 in the rest.
static BARRED: [Row; LANES] = {
    let mut rows = [[0; LANES]; LANES];
    let mut index = 0;
    while index < LANES * LANES {
        let (taken, lane) = (index / LANES, index % LANES);
        rows[taken][lane] = if taken & !lane == 0 { 0 } else { NO_MOVE };
        index += 1;
    }
    rows
};

/// What a subset needs to know of its children.
trait Summary: Copy {
    const NONE: Self;
    fn of(byte: u8) -> Self;
    fn join(self, other: Self) -> Self;
}

/// A bit for each Grundy value that occurs. No value exceeds the length of the longest game, which
/// is at most the number of items, so a bit for each item is enough.
macro_rules! bit_set_summary {
    ($word:ty) => {
        impl Summary for $word {
            const NONE: Self = 0;

            #[inline(always)]
            fn of(byte: u8) -> Self {
                let shift = Self::from(byte);
                if shift < Self::BITS.into() { 1 << shift } else { 0 }
            }

            #[inline(always)]
            fn join(self, other: Self) -> Self {
                self | other
            }
        }
    };
}

bit_set_summary!(u32);
bit_set_summary!(u64);

/// The least byte.
impl Summary for u8 {
    const NONE: Self = NO_MOVE;

    #[inline(always)]
    fn of(byte: u8) -> Self {
        byte
    }

    #[inline(always)]
    fn join(self, other: Self) -> Self {
        self.min(other)
    }
}

/// A move that leaves the row, as one block sees it.
#[derive(Clone, Copy)]
struct Jump<'a> {
    /// The block of the children, unless it is the one being made.
    source: Option<&'a [u8]>,
    /// The move's bits below the block's.
    taken: usize,
}

pub(super) struct Kernel<'a> {
    layout: &'a DenseLayout,
    /// By the number of items, so that a lane seldom waits for the one before.
    lanes: [Lane; LANES],
}

/// A subset of a row, with the lanes of its children within that row.
struct Lane {
    index: u8,
    /// In fours, which saves most of the loop's tests. One is repeated to fill the last.
    children: Vec<[u8; 4]>,
}

impl Lane {
    fn new(index: u8, moves: &[u64]) -> Self {
        let fitting = moves.iter().filter(|&&taken| taken & !u64::from(index) == 0);
        let children = Vec::from_iter(fitting.map(|&taken| index - taken as u8));
        let filled = |some: &[u8]| std::array::from_fn(|at| some[at % some.len()]);
        Self { index, children: children.chunks(4).map(filled).collect() }
    }
}

/// The bytes of the lower blocks that moves lead to.
pub(super) type Sources<'a> = &'a dyn Fn(u64) -> &'a [u8];

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+bmi1+bmi2", "x86_64+avx2+bmi1+bmi2"))]
fn sweep_with_best_instructions(kernel: &Kernel, block: u64, sources: Sources) -> Vec<u8> {
    kernel.sweep_inline(block, sources)
}

impl<'a> Kernel<'a> {
    pub fn new(layout: &'a DenseLayout) -> Self {
        let mut lanes = std::array::from_fn(|lane| Lane::new(lane as u8, &layout.subsets.moves));
        lanes.sort_by_key(|lane| lane.index.count_ones());
        Self { layout, lanes }
    }

    /// The bytes of a block.
    pub fn sweep(&self, block: u64, sources: Sources) -> Vec<u8> {
        sweep_with_best_instructions(self, block, sources)
    }

    #[inline(always)]
    fn sweep_inline(&self, block: u64, sources: Sources) -> Vec<u8> {
        let DenseLayout { low_bits, scoring, ref subsets, .. } = *self.layout;
        let jumps: Vec<_> = (subsets.moves.iter())
            .filter(|&&taken| taken >> low_bits & !block == 0 && taken >> LANE_BITS != 0)
            .map(|&taken| Jump {
                source: (taken >> low_bits != 0).then(|| sources(block ^ taken >> low_bits)),
                taken: (taken & ((1 << low_bits) - 1)) as usize,
            })
            .collect();
        let mut bytes = Vec::with_capacity(self.layout.block_bytes() + TRAILER_BYTES);
        bytes.resize(PADDING, 0);
        let (mut in_group, mut in_row) = (jumps.clone(), jumps.clone());
        let (mut group_size, end) = (0, subsets.end_value.0);
        for first in (0..1 << low_bits).step_by(LANES) {
            if first % (ROWS_IN_GROUP * LANES) == 0 {
                group_size = sift(&jumps, first | (ROWS_IN_GROUP * LANES - 1), &mut in_group);
            }
            let row_size = sift(&in_group[..group_size], first | (LANES - 1), &mut in_row);
            let jumps = &in_row[..row_size];
            let row = match scoring {
                Scoring::Grundy if block.count_ones() + low_bits <= u32::BITS => self
                    .settle(&summarise(jumps, &bytes, first), |_, seen: u32| {
                        seen.trailing_ones() as u8
                    }),
                Scoring::Grundy => self.settle(&summarise(jumps, &bytes, first), |_, seen: u64| {
                    seen.trailing_ones() as u8
                }),
                Scoring::WinLoss => {
                    self.settle(&summarise(jumps, &bytes, first), |_, least: u8| {
                        if least == NO_MOVE { end as u8 } else { (least == 0).into() }
                    })
                }
                Scoring::Margin | Scoring::Race => {
                    let empty = self.empty_prizes(block << low_bits | first as u64);
                    self.settle(&summarise(jumps, &bytes, first), |lane, least: u8| {
                        let empty = i16::from(empty[lane]);
                        let value =
                            if least == NO_MOVE { end } else { LEVEL - i16::from(least) - empty };
                        (LEVEL + value - empty) as u8
                    })
                }
            };
            bytes.extend_from_slice(&row);
        }
        bytes
    }

    /// Adds the moves within a row, lane by lane, and has `judge` give each lane its byte.
    #[inline(always)]
    fn settle<S: Summary>(&self, outer: &[S; LANES], judge: impl Fn(usize, S) -> u8) -> Row {
        let (mut row, mut singles) = ([0; LANES], [S::NONE; LANES]);
        for Lane { index, children } in &self.lanes {
            let lane = usize::from(*index) % LANES;
            let summary = children.iter().fold(outer[lane], |summary, four| {
                let [a, b, c, d] = four.map(|child| singles[usize::from(child) % LANES]);
                summary.join(a.join(b).join(c.join(d)))
            });
            row[lane] = judge(lane, summary);
            singles[lane] = S::of(row[lane]);
        }
        row
    }

    #[inline(always)]
    fn empty_prizes(&self, first: u64) -> Row {
        let mut counts = [0; LANES];
        for &prize in self.layout.subsets.prizes.iter().filter(|&&prize| prize & first == 0) {
            for (lane, count) in counts.iter_mut().enumerate() {
                *count += u8::from(lane as u8 & prize as u8 == 0);
            }
        }
        counts
    }
}

impl<'a> Jump<'a> {
    #[inline(always)]
    fn children(self, own: &'a [u8], first: usize) -> &'a Row {
        let start = PADDING + first - self.taken;
        self.source.unwrap_or(own)[start..start + LANES].try_into().expect("a row")
    }
}

/// Copies the jumps that lie within `present` to the front of `kept`, and counts them.
#[inline(always)]
fn sift<'a>(jumps: &[Jump<'a>], present: usize, kept: &mut [Jump<'a>]) -> usize {
    jumps.iter().fold(0, |count, &jump| {
        kept[count] = jump;
        count + usize::from(jump.taken & !present == 0)
    })
}

/// The loop that the compiler turns into vector instructions.
#[inline(always)]
fn summarise<S: Summary>(jumps: &[Jump], own: &[u8], first: usize) -> [S; LANES] {
    let mut summaries = [S::NONE; LANES];
    for jump in jumps {
        let (children, barred) = (jump.children(own, first), &BARRED[jump.taken % LANES]);
        for lane in 0..LANES {
            summaries[lane] = summaries[lane].join(S::of(children[lane] | barred[lane]));
        }
    }
    summaries
}

#[cfg(test)]
mod tests {
    use perebor_game::{Subsets, Value};

    use super::*;

    #[test]
    fn the_portable_sweep_makes_the_same_bytes() {
        let mut random = fastrand::Rng::with_seed(4);
        for scoring in [Scoring::Grundy, Scoring::WinLoss, Scoring::Margin] {
            let mut sparse = || (random.u64(..1 << 14) & random.u64(..) & random.u64(..)).max(1);
            let moves = (0..900).map(|_| sparse()).collect();
            let prizes = (0..9).map(|_| sparse()).collect();
            let subsets = Subsets { items: 14, moves, prizes, end_value: Value(0) };
            let layout = DenseLayout::new(subsets, scoring, vec![0]).unwrap();
            let (kernel, mut blocks) = (Kernel::new(&layout), Vec::<Vec<u8>>::new());
            for block in 0..1 << layout.high_bits {
                let sources = |source: u64| blocks[source as usize].as_slice();
                let portable = kernel.sweep_inline(block, &sources);
                assert_eq!(portable, kernel.sweep(block, &sources));
                blocks.push(portable);
            }
        }
    }

    #[test]
    fn grundy_values_reach_the_number_of_items() {
        for items in [32, 33, 44] {
            // Each move takes the top item and one other, to a made-up child of that one's number.
            let top = 1 << (items - 1);
            let moves: Vec<u64> = (0..items).map(|item| top | 1 << item).collect();
            let subsets = Subsets { items, moves, prizes: Vec::new(), end_value: Value(0) };
            let layout = DenseLayout::new(subsets, Scoring::Grundy, vec![0]).unwrap();
            let (full, mut blocks) = (2 * top - 1, std::collections::HashMap::new());
            for (value, taken) in (0..).zip(&layout.subsets.moves) {
                let (block, place) = layout.locate(full ^ taken).unwrap();
                blocks.entry(block).or_insert(vec![0; layout.block_bytes()])[place] = value;
            }
            let bytes =
                Kernel::new(&layout).sweep(full >> layout.low_bits, &|block| &blocks[&block]);
            assert_eq!(bytes.last(), Some(&(items as u8)));
        }
    }
}
