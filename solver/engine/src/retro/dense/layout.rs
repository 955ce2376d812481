//! How the subsets of a game are cut into blocks, and what the byte of a subset means.
//!
//! ```text
//! subset = block:high_bits row:(low_bits - 6) lane:6
//! ```

use perebor_check::Scoring;
use perebor_game::{Subsets, Value};

use crate::retro::blob::{BLOCKS, Scheme, TablebaseId};
use crate::retro::lockstep::Shard;

pub(super) const LANE_BITS: u32 = 6;
pub(super) const LANES: usize = 1 << LANE_BITS;
/// A block starts with a spare row, so that a row can be read from a little before its start.
pub(super) const PADDING: usize = LANES;
/// The byte of no subset: it stands for a move that cannot be made.
pub(super) const NO_MOVE: u8 = u8::MAX;
/// Under margins, the byte of a subset is this, plus its value, less its empty prizes.
pub(super) const LEVEL: i16 = 128;
const MOST_LOW_BITS: u32 = 18;

/// A game of subsets whose values fit in bytes.
#[derive(Debug)]
pub(in crate::retro) struct DenseLayout {
    pub(super) subsets: Subsets,
    pub(super) scoring: Scoring,
    pub(super) low_bits: u32,
    pub(super) high_bits: u32,
    /// The key of the position that the full set stands for.
    pub whole: Vec<u64>,
    pub id: TablebaseId,
}

impl DenseLayout {
    /// `None` if the sweep cannot take the game.
    pub fn new(mut subsets: Subsets, scoring: Scoring, whole: Vec<u64>) -> Option<Self> {
        if scoring != Scoring::Margin {
            subsets.prizes.clear();
        }
        let Subsets { items, end_value, ref moves, ref prizes } = subsets;
        let values_fit = match scoring {
            Scoring::Grundy => end_value == Value::LOSS,
            Scoring::WinLoss => end_value == Value::LOSS || end_value == Value::WIN,
            Scoring::Margin | Scoring::Race => {
                prizes.len() + usize::from(end_value.0.unsigned_abs()) < 127
            }
        };
        if !values_fit || items > 63 || moves.iter().any(|&taken| taken == 0 || taken >> items != 0)
        {
            return None;
        }
        let mut id = TablebaseId::new(Scheme::Dense);
        let numbers = [items.into(), end_value.0 as u64, scoring as u64];
        for (tag, words) in (0..).zip([&numbers[..], &whole, moves, prizes]) {
            id.include(tag, words);
        }
        // Few enough blocks for a small game, and enough for the ranks of a large one.
        let low_bits = (items * 5 / 8 + 1).clamp(LANE_BITS, MOST_LOW_BITS);
        Some(Self {
            subsets,
            scoring,
            low_bits,
            high_bits: items.saturating_sub(low_bits),
            whole,
            id,
        })
    }

    pub(super) fn block_bytes(&self) -> usize {
        PADDING + (1 << self.low_bits)
    }

    pub(super) fn subsets_in_block(&self) -> u64 {
        1 << self.low_bits.min(self.subsets.items)
    }

    /// The blocks with this many high bits set, in order. They do not depend on each other.
    pub(super) fn level(&self, level: u32) -> impl Iterator<Item = u64> + use<> {
        let end = 1 << self.high_bits;
        let next = |&block: &u64| {
            let carried = block + (block & block.wrapping_neg());
            (block != 0).then(|| carried | (block ^ carried) >> 2 >> block.trailing_zeros())
        };
        std::iter::successors(Some((1 << level) - 1), next).take_while(move |&block| block < end)
    }

    /// Deals the blocks round the shards in the order of the sweep, far apart on the ring, so that
    /// every level falls evenly to the ranks.
    pub(super) fn shard_of(&self, block: u64) -> Shard {
        let earlier_levels =
            (0..block.count_ones()).map(|level| BINOMIALS[self.high_bits as usize][level as usize]);
        let bits = (0..self.high_bits as usize).filter(|bit| block >> bit & 1 == 1);
        let earlier_in_level = bits.zip(1..).map(|(bit, nth)| BINOMIALS[bit][nth]);
        Shard(earlier_levels.chain(earlier_in_level).fold(0, u8::wrapping_add).reverse_bits())
    }

    pub(super) fn name(&self, block: u64) -> Vec<u8> {
        self.id.name(BLOCKS, &[&block.to_be_bytes(), &[self.shard_of(block).0]])
    }

    /// The different high parts of the moves that have one.
    pub(super) fn high_moves(&self) -> Vec<u64> {
        let mut parts: Vec<_> =
            self.subsets.moves.iter().map(|taken| taken >> self.low_bits).collect();
        parts.retain(|&part| part != 0);
        parts.sort_unstable();
        parts.dedup();
        parts
    }

    /// The block of a subset, and the place of its byte in there.
    pub(super) fn locate(&self, subset: u64) -> Option<(u64, usize)> {
        let place = PADDING + (subset & ((1 << self.low_bits) - 1)) as usize;
        (subset >> self.subsets.items == 0).then_some((subset >> self.low_bits, place))
    }

    pub(super) fn value(&self, subset: u64, byte: u8) -> Value {
        if !self.scoring.is_numeric() {
            return Value(byte.into());
        }
        let empty = self.subsets.prizes.iter().filter(|&&prize| prize & subset == 0).count();
        Value(i16::from(byte) - LEVEL + empty as i16)
    }
}

/// Pascal's triangle, modulo 256.
static BINOMIALS: [[u8; 64]; 64] = {
    let mut rows = [[0u8; 64]; 64];
    let mut row = 0;
    while row < 64 {
        rows[row][0] = 1;
        let mut column = 1;
        while column <= row {
            rows[row][column] = rows[row - 1][column - 1].wrapping_add(rows[row - 1][column]);
            column += 1;
        }
        row += 1;
    }
    rows
};
