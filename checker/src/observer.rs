//! Showing a program which entries cite which, as a check finds out.
//!
//! An observer cannot change a verdict. What it is shown holds only if the check succeeds.

use crate::format::Entry;

/// Hears of the structure of a certificate. Statements come as their bytes.
pub trait Observer: Sync {
    /// A statement that a claim needs.
    fn claimed(&self, statement: &[u8]);

    /// Chunks are begun in no fixed order, and on several threads.
    fn begin_chunk(&self, index: u64) -> Box<dyn ChunkObserver + '_>;
}

/// Hears of the entries of one chunk, in order.
pub trait ChunkObserver {
    /// A `CITE` of the entry to come, at this offset in its step and nested so deep.
    fn cited(&mut self, statement: &[u8], offset: usize, depth: usize);

    /// An entry whose deepest step has the depth `height`.
    fn checked(&mut self, entry: Entry, height: usize);

    /// Every entry of the chunk holds.
    fn end(self: Box<Self>);
}
