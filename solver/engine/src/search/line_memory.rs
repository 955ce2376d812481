//! The memory of one thread's line of play: its stack, and a frame of children at each level.
//!
//! The plan gives every level room for a small frame. Larger frames come out of a spare amount,
//! and stay small once that is spent.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use perebor_game::Game;

use super::expansion::{Frame, Part, Sum};
use super::{STACK_BYTES, Searcher};

/// The parts that a frame holds at the root. Deeper frames hold fewer.
const ROOT_FRAME_PARTS: usize = 4096;
const LEAST_FRAME_PARTS: usize = 32;
/// A frame may grow by one part in this many of the spare memory that is left.
const SPARE_SHARE: usize = 8;
/// A level's stack is taken to be this, and a few copies of a position.
const LEVEL_STACK_BYTES: usize = 1536;
const STACKED_POSITIONS: usize = 16;
/// What proof-number search keeps for each child.
const BRANCH_BYTES: usize = 48;
/// The stack that the levels between two polls may take.
const STACK_MARGIN: usize = STACK_BYTES / 8;

/// What each thread's line may take, in bytes.
#[derive(Debug)]
pub(crate) struct LineLimit {
    total: usize,
    /// The part of it for frames above the least size.
    spare: usize,
    was_passed: AtomicBool,
}

impl LineLimit {
    pub(crate) const fn new(total: usize, spare: usize) -> Self {
        Self { total, spare, was_passed: AtomicBool::new(false) }
    }

    /// Whether a search has stopped the run, because its line did not fit.
    pub(crate) fn take_failure(&self) -> bool {
        self.was_passed.swap(false, Relaxed)
    }
}

/// The most that a line from a position takes with frames of the least size.
pub(crate) fn least_line_bytes<G: Game>(game: &G, position: &G::Position) -> u64 {
    let mut key = Vec::new();
    game.write_key(position, &mut key);
    let stack = LEVEL_STACK_BYTES + STACKED_POSITIONS * size_of::<G::Position>();
    let level = stack + LEAST_FRAME_PARTS * part_bytes(game, position, key.len());
    u64::from(game.tier(position)) * level as u64 + game.memory_bytes() as u64
}

/// What a child of a position takes in a frame.
#[inline]
fn part_bytes<G: Game>(game: &G, position: &G::Position, key_words: usize) -> usize {
    size_of::<Part<G>>()
        + size_of::<Sum>()
        + BRANCH_BYTES
        + 8 * key_words
        + game.heap_bytes(position)
}

/// A place on the stack. The distance between two says how much it has grown.
#[inline(always)]
pub(super) fn stack_address() -> usize {
    let local = 0_u8;
    std::ptr::from_ref(std::hint::black_box(&local)).addr()
}

impl<G: Game> Searcher<'_, G> {
    /// How many parts of a position's children a frame may hold at once.
    #[inline]
    pub(super) fn room(&self, frame: &Frame<G>, position: &G::Position, key: &[u64]) -> usize {
        let wanted = ROOT_FRAME_PARTS / self.depth.max(1);
        let affordable = self.search.line_limit.map_or(wanted, |limit| {
            let bytes =
                frame.most_bytes + limit.spare.saturating_sub(self.frame_bytes) / SPARE_SHARE;
            bytes / part_bytes(self.game, position, key.len())
        });
        wanted.min(affordable).max(LEAST_FRAME_PARTS)
    }

    /// Counts a frame of a position's children. Frames are used again, so none ever counts less.
    #[inline]
    pub(super) fn count_frame(&mut self, frame: &mut Frame<G>, position: &G::Position) {
        let bytes = frame.parts.len() * part_bytes(self.game, position, 0) + 8 * frame.keys.len();
        self.frame_bytes += bytes.saturating_sub(frame.most_bytes);
        frame.most_bytes = frame.most_bytes.max(bytes);
    }

    /// Stops the run if this thread's line has outgrown its memory.
    pub(super) fn check_line_memory(&self) {
        let (Some(limit), Some(top)) = (self.search.line_limit, self.stack_top) else { return };
        let stack = top.abs_diff(stack_address());
        if stack > STACK_BYTES - STACK_MARGIN || stack + self.frame_bytes > limit.total {
            limit.was_passed.store(true, Relaxed);
            self.search.control.stop();
        }
    }
}
