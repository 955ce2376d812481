//! The bytes of a certificate, for those who write one or take one apart.
//!
//! ```text
//! file  = magic  version  header-frame  [rules-frame]  chunk-frame*  end-frame
//! frame = kind  raw-length  packed-length  checksum  payload
//! chunk = entry*                 (the payload of a chunk frame, once unpacked)
//! entry = block(statement)  block(step)
//! ```

mod claims;
mod entry;
mod frame;

pub use entry::{Entry, Step, read_statement, write_statement};
pub use frame::{Frames, PackedChunk, write_end, write_start};

/// The first bytes of every certificate.
pub const MAGIC: [u8; 8] = *b"\x89PEREBOR";
/// The newest version of the format. This crate reads them all, and writes the oldest that has a
/// file's claims and its game's steps, so that older checkers take as many files as they can.
pub const VERSION: u32 = 4;
/// The most bytes in the header frame.
pub const MAX_HEADER_BYTES: usize = 1 << 20;
/// The most claims in one certificate.
pub const MAX_CLAIMS: usize = 4096;
/// The most bytes in a chunk, unpacked.
pub const MAX_CHUNK_BYTES: usize = 16 << 20;
/// The most entries in a chunk.
pub const MAX_CHUNK_ENTRIES: usize = 1 << 16;
/// A chunk's zstd window is at most 2 to this power.
pub const MAX_WINDOW_LOG: u32 = 21;
/// The most that a chunk may grow when unpacked. It ties the number of steps to the file's size.
pub const MAX_EXPANSION: usize = 1024;
/// How deep steps may nest. An entry's own step is at depth 1.
pub const MAX_DEPTH: usize = 128;
