//! Checks one chunk alone, and tells the cover pass what it proves and what it imports.

use std::sync::Mutex;

use foldhash::HashSet;

use crate::bytes::Reader;
use crate::cover::{CoverBuffer, CoverIndex, Stamp};
use crate::format::{Entry, MAX_CHUNK_ENTRIES, read_statement, write_statement};
use crate::steps::{StepContext, Steps};
use crate::{ChunkObserver, Counts, Error, Fault, Observer, Place, Rules, Statement};

/// The work of a step beyond the bytes of its entry's statement, which stand for the size of its
/// position.
const STEP_WORK: usize = 4;

/// Hears of every statement that holds if the whole certificate does.
pub type Visitor<'a, R> = &'a (dyn Fn(&R, &Statement<<R as Rules>::Position>) + Sync);

struct Chunk<'a, R: Rules> {
    rules: &'a R,
    index: u64,
    visitor: Option<Visitor<'a, R>>,
    /// The statements of the entries checked so far.
    proved: HashSet<&'a [u8]>,
    buffer: CoverBuffer<'a>,
    encoded: Vec<u8>,
    steps: u64,
    observer: Option<Box<dyn ChunkObserver + 'a>>,
    /// The length of the step of the entry at hand, and the greatest depth in it so far.
    step_bytes: usize,
    height: usize,
}

/// Checks the entries in `raw`, which is chunk number `index` unpacked.
pub(crate) fn check_chunk<R: Rules>(
    rules: &R,
    index: u64,
    raw: &[u8],
    cover: &Mutex<CoverIndex>,
    visitor: Option<Visitor<R>>,
    observer: Option<&dyn Observer>,
) -> Result<Counts, Error> {
    let (proved, buffer) = (HashSet::default(), CoverBuffer::new(cover));
    let mut chunk = Chunk {
        rules,
        index,
        visitor,
        proved,
        buffer,
        encoded: Vec::new(),
        steps: 0,
        observer: observer.map(|observer| observer.begin_chunk(index)),
        step_bytes: 0,
        height: 0,
    };
    let mut input = Reader::new(raw);
    let mut entries = 0;
    while !input.rest().is_empty() {
        if entries == MAX_CHUNK_ENTRIES {
            return Err(Place::Chunk(index).reject(Fault::Malformed("too many entries")));
        }
        chunk.check_entry(&mut input).map_err(|(offset, fault)| {
            Place::Entry { chunk: index, entry: entries, offset }.reject(fault)
        })?;
        entries += 1;
    }
    chunk.buffer.flush();
    if let Some(observer) = chunk.observer.take() {
        observer.end();
    }
    Ok(Counts { chunks: 1, entries: entries as u64, steps: chunk.steps, bytes: 0 })
}

impl<'a, R: Rules> Chunk<'a, R> {
    /// A fault comes with the number of bytes of the step that had been read.
    fn check_entry(&mut self, input: &mut Reader<'a>) -> Result<(), (usize, Fault)> {
        let entry = Entry::read(input).map_err(|fault| (0, fault))?;
        let statement = read_statement(self.rules, entry.statement).map_err(|fault| (0, fault))?;
        self.encode(&statement);
        if self.encoded != entry.statement {
            return Err((0, Fault::Malformed("a statement is not in its one encoding")));
        }
        let (input, step_work) = (Reader::new(entry.step), STEP_WORK + entry.statement.len());
        (self.step_bytes, self.height) = (entry.step.len(), 0);
        let mut steps = Steps { rules: self.rules, input, step_work, context: self };
        let checked = steps.check(&statement, 1).and_then(|()| steps.input.finish());
        checked.map_err(|fault| (entry.step.len() - steps.input.rest().len(), fault))?;
        // Only now, so that an entry cannot cite itself.
        self.proved.insert(entry.statement);
        self.buffer.add(entry.statement, Stamp::proved_in(self.index));
        if let Some(observer) = &mut self.observer {
            observer.checked(entry, self.height);
        }
        Ok(())
    }

    fn encode(&mut self, statement: &Statement<R::Position>) {
        self.encoded.clear();
        write_statement(self.rules, statement, &mut self.encoded);
    }
}

impl<R: Rules> StepContext<R::Position> for Chunk<'_, R> {
    fn cite(&mut self, statement: &Statement<R::Position>, unread: usize, depth: usize) {
        self.encode(statement);
        if let Some(observer) = &mut self.observer {
            observer.cited(&self.encoded, self.step_bytes - unread - 1, depth);
        }
        if !self.proved.contains(self.encoded.as_slice()) {
            self.buffer.add(&self.encoded, Stamp::imported_by(self.index));
        }
    }

    fn established(&mut self, statement: &Statement<R::Position>, depth: usize) {
        self.height = self.height.max(depth);
        self.steps += 1;
        if let Some(visit) = self.visitor {
            visit(self.rules, statement);
        }
    }
}
