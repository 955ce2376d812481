//! A proof being written: the entries so far, on their way into chunks.

use std::io;
use std::sync::{Mutex, MutexGuard};

use perebor_check::bytes::Reader;
use perebor_check::format::{self, Entry, PackedChunk, Step};
use perebor_check::{Goal, Rules, Statement, Verdict};
use zstd::bulk::Compressor;
use zstd::zstd_safe::CParameter;

use super::ProofError;
use super::cache::{CacheKey, Cost, Memo, ProvedCache};
use crate::lock;

const USUAL_CHUNK_BYTES: usize = 1 << 20;
/// Trimming packs a proof again. Below this level, proofs of `squares` grow by up to a quarter.
const ZSTD_LEVEL: i32 = 6;
/// Two chunks, and the compressor's tables.
const BUFFER_BYTES: u64 = 8 << 20;

/// A proof that took this much work is followed by a *landmark*: an entry that states the same
/// again, and just cites it. Whoever takes the chunk in, after a restart or on another process,
/// can then tell which statements not to forget.
const LANDMARK_WORK: u64 = 1 << 16;
pub(super) const LANDMARK: [u8; 1] = [Step::Cite as u8];

/// Where the chunks of a proof go, in order.
pub trait ChunkSink: Send {
    fn append(&mut self, chunk: PackedChunk) -> Result<(), ProofError>;

    /// Makes the chunks so far survive a crash.
    fn sync(&mut self) -> Result<(), ProofError> {
        Ok(())
    }
}

impl ChunkSink for Vec<PackedChunk> {
    fn append(&mut self, chunk: PackedChunk) -> Result<(), ProofError> {
        self.push(chunk);
        Ok(())
    }
}

#[derive(Default)]
struct OpenChunk {
    raw: Vec<u8>,
    entries: usize,
}

struct Output<S: ?Sized> {
    /// After a chunk is lost no other may follow, since it could cite the lost one.
    is_broken: bool,
    sink: S,
}

/// Entries are in the order of their arrival, and a statement is remembered only once its entry
/// has arrived. So every entry comes after those that it cites, whichever thread wrote them.
pub struct ProofWriter<S: ?Sized> {
    pub(super) cache: ProvedCache,
    open: Mutex<OpenChunk>,
    output: Mutex<Output<S>>,
}

impl<S: ChunkSink> ProofWriter<S> {
    /// An empty proof that uses about `memory` bytes.
    pub fn new(sink: S, memory: u64) -> Self {
        let cache = ProvedCache::new(memory.saturating_sub(BUFFER_BYTES).max(memory / 4));
        Self {
            cache,
            open: Mutex::default(),
            output: Mutex::new(Output { is_broken: false, sink }),
        }
    }

    /// Gives access to the sink, say to take away the chunks so far.
    pub fn with_sink<T>(&self, work: impl FnOnce(&mut S) -> T) -> T {
        work(&mut lock(&self.output).sink)
    }
}

impl<S: ChunkSink + ?Sized> ProofWriter<S> {
    /// Appends a chunk of another writer, and takes its statements as proved. The chunks of any
    /// one writer must be appended in their order, with none left out.
    pub fn append<R: Rules>(&self, rules: &R, chunk: PackedChunk) -> Result<(), ProofError> {
        let raw = chunk.unpack()?;
        lock(&self.output).append(|| Ok(chunk))?;
        self.take_as_proved(rules, &raw)
    }

    /// Closes the open chunk, and syncs the sink.
    pub fn checkpoint(&self) -> Result<(), ProofError> {
        self.close_chunk(lock(&self.open))?;
        let mut output = lock(&self.output);
        output.check_whole()?;
        output.sink.sync()
    }

    /// Remembers the statements of an unpacked chunk that the sink already has.
    pub(crate) fn take_as_proved<R: Rules>(&self, rules: &R, raw: &[u8]) -> Result<(), ProofError> {
        let (input, key) = (&mut Reader::new(raw), &mut CacheKey::default());
        while !input.rest().is_empty() {
            let entry = Entry::read(input)?;
            let Statement { position, goal, verdict } =
                format::read_statement(rules, entry.statement)?;
            let work = if entry.step == LANDMARK { LANDMARK_WORK } else { entry.step.len() as u64 };
            key.set(rules, &position, goal, verdict);
            self.remember(key, verdict, Memo { goal, cost: Cost::of_work(work), step: &[] });
        }
        Ok(())
    }

    /// Adds an entry whose proof took `work`. The caller then remembers its statement.
    pub fn add(&self, entry: Entry, work: u64) -> Result<(), ProofError> {
        // Room for two entries' lengths, and for the statement of a landmark.
        let size = 2 * entry.statement.len() + entry.step.len() + 16;
        if size > format::MAX_CHUNK_BYTES {
            return Err(ProofError::TooLarge("a position has too many moves for one chunk"));
        }
        let mut open = lock(&self.open);
        while open.entries + 2 > format::MAX_CHUNK_ENTRIES
            || open.entries > 0 && open.raw.len() + size > USUAL_CHUNK_BYTES
        {
            self.close_chunk(open)?;
            open = lock(&self.open);
        }
        entry.write(&mut open.raw);
        open.entries += 1;
        if work >= LANDMARK_WORK {
            Entry { step: &LANDMARK, ..entry }.write(&mut open.raw);
            open.entries += 1;
        }
        Ok(())
    }

    /// Keeps the stronger of this and what is remembered; of equals, the one with an entry.
    pub(super) fn remember(&self, key: &CacheKey, verdict: Verdict, memo: Memo) {
        let strength = |memo: Memo| {
            let Goal(goal) = memo.goal;
            let bound = if verdict == Verdict::Won { i32::from(goal) } else { -i32::from(goal) };
            (bound, memo.step.is_empty(), memo.cost)
        };
        self.cache.put(key, memo, |old| strength(old) >= strength(memo));
    }

    /// Takes the output before it lets go of the open chunk, which keeps the chunks in order
    /// while other threads go on adding entries.
    fn close_chunk(&self, mut open: MutexGuard<OpenChunk>) -> Result<(), ProofError> {
        let mut output = lock(&self.output);
        let OpenChunk { raw, entries } = std::mem::take(&mut *open);
        drop(open);
        if entries == 0 { Ok(()) } else { output.append(|| pack(&raw)) }
    }
}

impl<S: ChunkSink + ?Sized> Output<S> {
    /// Whoever lost a chunk reports why, so the others just stop.
    fn check_whole(&self) -> Result<(), ProofError> {
        if self.is_broken { Err(ProofError::Stopped) } else { Ok(()) }
    }

    fn append(
        &mut self,
        chunk: impl FnOnce() -> io::Result<PackedChunk>,
    ) -> Result<(), ProofError> {
        self.check_whole()?;
        self.is_broken = true;
        self.sink.append(chunk().map_err(ProofError::Chunk)?)?;
        self.is_broken = false;
        Ok(())
    }
}

fn pack(raw: &[u8]) -> io::Result<PackedChunk> {
    let mut compressor = Compressor::new(ZSTD_LEVEL)?;
    compressor.set_parameter(CParameter::WindowLog(USUAL_CHUNK_BYTES.ilog2()))?;
    Ok(PackedChunk::new(raw.len(), compressor.compress(raw)?))
}
