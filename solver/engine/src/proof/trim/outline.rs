//! The entries of a certificate with their citations, gathered from a check.

use std::hash::BuildHasher;
use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use perebor_check::bytes::{Reader, write_block};
use perebor_check::format::Entry;
use perebor_check::{ChunkObserver, Observer};

use crate::lock;

const SHARDS: usize = 64;
/// The index while it grows, and a statement's bytes and place.
const STATEMENT_BYTES: usize = 32;
/// An entry's record, and what the plan keeps for it.
const ENTRY_BYTES: usize = size_of::<Record>() + 48;
/// This keeps every count within 32 bits.
const MOST_BYTES: u64 = 64 << 30;

/// A statement's number. Which one it gets depends on the threads, so it must order nothing.
#[derive(Clone, Copy)]
pub(super) struct StatementId(u32);

impl StatementId {
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy)]
pub(super) struct Citation {
    pub(super) statement: StatementId,
    /// Of the `CITE` within the step of its entry.
    pub(super) offset: u32,
    pub(super) depth: u8,
}

/// An entry, with where its step and its citations end in their chunk.
struct Record {
    statement: StatementId,
    step_end: u32,
    citations_end: u32,
    height: u8,
}

#[derive(Default)]
struct Chunk {
    records: Vec<Record>,
    steps: Vec<u8>,
    citations: Vec<Citation>,
}

/// Where an entry is in an outline.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Place {
    chunk: u32,
    entry: u32,
}

pub(super) struct OutlinedEntry<'a> {
    pub(super) statement: StatementId,
    pub(super) step: &'a [u8],
    /// In the order of their offsets.
    pub(super) citations: &'a [Citation],
    pub(super) height: u8,
}

/// Some of the statements, each once.
#[derive(Default)]
struct Shard {
    blocks: Vec<u8>,
    starts: Vec<usize>,
    index: HashTable<u32>,
}

fn statement_in<'a>(blocks: &'a [u8], starts: &[usize], number: u32) -> &'a [u8] {
    Reader::new(&blocks[starts[number as usize]..]).block().expect("it was written as a block")
}

/// The outline of a certificate that was accepted.
pub(super) struct Outline {
    chunks: Vec<Chunk>,
    shards: Vec<Shard>,
    pub(super) claimed: Vec<StatementId>,
}

impl Outline {
    /// More than the index of any statement.
    pub(super) fn statement_bound(&self) -> usize {
        SHARDS * self.shards.iter().map(|shard| shard.starts.len()).max().unwrap_or(0)
    }

    pub(super) fn statement(&self, StatementId(id): StatementId) -> &[u8] {
        let Shard { blocks, starts, .. } = &self.shards[id as usize % SHARDS];
        statement_in(blocks, starts, id / SHARDS as u32)
    }

    /// In the order of the file.
    pub(super) fn places(&self) -> impl DoubleEndedIterator<Item = Place> {
        self.chunks.iter().enumerate().flat_map(|(index, chunk)| {
            (0..chunk.records.len() as u32).map(move |entry| Place { chunk: index as u32, entry })
        })
    }

    pub(super) fn entry(&self, Place { chunk, entry }: Place) -> OutlinedEntry<'_> {
        let Chunk { records, steps, citations } = &self.chunks[chunk as usize];
        let (record, before) = (&records[entry as usize], records[..entry as usize].last());
        let range = |end: fn(&Record) -> u32| before.map_or(0, end) as usize..end(record) as usize;
        OutlinedEntry {
            statement: record.statement,
            step: &steps[range(|record| record.step_end)],
            citations: &citations[range(|record| record.citations_end)],
            height: record.height,
        }
    }
}

/// Gathers an outline, for as long as it fits.
pub(super) struct Outliner {
    chunks: Mutex<Vec<(u64, Chunk)>>,
    shards: [Mutex<Shard>; SHARDS],
    claimed: Mutex<Vec<StatementId>>,
    hasher: RandomState,
    /// Includes room for the result, which is no longer than the entries.
    used_bytes: AtomicU64,
    most_bytes: u64,
}

impl Outliner {
    pub(super) fn new(memory: u64) -> Self {
        Self {
            chunks: Mutex::default(),
            shards: std::array::from_fn(|_| Mutex::default()),
            claimed: Mutex::default(),
            hasher: RandomState::default(),
            used_bytes: AtomicU64::new(0),
            most_bytes: memory.min(MOST_BYTES),
        }
    }

    pub(super) fn is_full(&self) -> bool {
        self.used_bytes.load(Relaxed) > self.most_bytes
    }

    /// The check must have succeeded, with room to the end.
    pub(super) fn finish(self) -> Outline {
        let mut chunks = std::mem::take(&mut *lock(&self.chunks));
        chunks.sort_by_key(|&(index, _)| index);
        Outline {
            chunks: chunks.into_iter().map(|(_, chunk)| chunk).collect(),
            shards: self.shards.iter().map(|shard| std::mem::take(&mut *lock(shard))).collect(),
            claimed: std::mem::take(&mut *lock(&self.claimed)),
        }
    }

    /// Counts more bytes, and says whether they fit.
    fn admits(&self, bytes: usize) -> bool {
        self.used_bytes.fetch_add(bytes as u64, Relaxed) + bytes as u64 <= self.most_bytes
    }

    fn id(&self, statement: &[u8]) -> StatementId {
        let hash = self.hasher.hash_one(statement);
        // The index uses the lowest and the highest bits of the hash.
        let shard = (hash >> 40) as usize % SHARDS;
        let Shard { blocks, starts, index } = &mut *lock(&self.shards[shard]);
        let found = index.find(hash, |&number| statement_in(blocks, starts, number) == statement);
        let number = found.copied().unwrap_or_else(|| {
            self.admits(STATEMENT_BYTES + 2 * statement.len());
            let number = starts.len() as u32;
            starts.push(blocks.len());
            write_block(blocks, statement);
            let rehash = |&number: &u32| self.hasher.hash_one(statement_in(blocks, starts, number));
            index.insert_unique(hash, number, rehash);
            number
        });
        StatementId(number * SHARDS as u32 + shard as u32)
    }
}

impl Observer for Outliner {
    fn claimed(&self, statement: &[u8]) {
        let id = self.id(statement);
        lock(&self.claimed).push(id);
    }

    fn begin_chunk(&self, index: u64) -> Box<dyn ChunkObserver + '_> {
        Box::new(ChunkOutliner { outliner: self, index, chunk: Chunk::default() })
    }
}

struct ChunkOutliner<'a> {
    outliner: &'a Outliner,
    index: u64,
    chunk: Chunk,
}

impl ChunkObserver for ChunkOutliner<'_> {
    fn cited(&mut self, statement: &[u8], offset: usize, depth: usize) {
        if self.outliner.admits(size_of::<Citation>()) {
            let (offset, depth) = (offset as u32, depth as u8);
            let statement = self.outliner.id(statement);
            self.chunk.citations.push(Citation { statement, offset, depth });
        }
    }

    fn checked(&mut self, entry: Entry, height: usize) {
        if self.outliner.admits(ENTRY_BYTES + 2 * entry.step.len()) {
            let Chunk { records, steps, citations } = &mut self.chunk;
            steps.extend_from_slice(entry.step);
            records.push(Record {
                statement: self.outliner.id(entry.statement),
                step_end: steps.len() as u32,
                citations_end: citations.len() as u32,
                height: height as u8,
            });
        }
    }

    fn end(self: Box<Self>) {
        let Self { outliner, index, mut chunk } = *self;
        if !chunk.records.is_empty() {
            chunk.records.shrink_to_fit();
            chunk.steps.shrink_to_fit();
            chunk.citations.shrink_to_fit();
            lock(&outliner.chunks).push((index, chunk));
        }
    }
}
