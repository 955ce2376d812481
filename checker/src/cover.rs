//! The cover pass: is every statement proved before it is needed?
//!
//! Each proof and each need of a statement gets a stamp, and stamps sort in the order of the
//! file. The chunks cover the claims exactly when every statement's least stamp is a proof.
//! That minimum can be taken in any order and in parts, so threads need no coordination, and an
//! index that outgrows its memory deals its statements out to files and settles each alone.

use std::fs::File;
use std::hash::BuildHasher;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write};
use std::sync::Mutex;

use foldhash::quality::RandomState;
use hashbrown::hash_table::{Entry, HashTable};

use crate::meter;

/// How many files a full index is split into.
const FAN_OUT: usize = 32;
/// What the index needs for one statement at worst, which is while it grows.
const INDEX_BYTES: usize = 32;
/// Splitting ends because an index may always hold this many statements.
const LEAST_STATEMENTS: usize = 16;
/// How much a thread collects before it takes the index's lock.
const BUFFER_BYTES: usize = 256 << 10;
/// How many statements are moved between two looks at whether to stop.
const STOP_EVERY: usize = 1 << 16;

/// When a statement is proved (odd) or needed (even). A chunk's imports precede its proofs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Stamp(u64);

/// Who needs a statement that is not proved in time.
pub(crate) enum Need {
    Chunk(u64),
    Claim(usize),
}

impl Stamp {
    /// Later than any chunk: a file would need 2^65 bytes to reach it.
    const CLAIMS: u64 = 1 << 62;

    pub(crate) fn imported_by(chunk: u64) -> Self {
        Self(2 * chunk)
    }

    pub(crate) fn proved_in(chunk: u64) -> Self {
        Self(2 * chunk + 1)
    }

    pub(crate) fn claimed_by(claim: usize) -> Self {
        Self::imported_by(Self::CLAIMS + claim as u64)
    }

    pub(crate) fn need(self) -> Need {
        match self.0 / 2 {
            chunk @ ..Self::CLAIMS => Need::Chunk(chunk),
            later => Need::Claim((later - Self::CLAIMS) as usize),
        }
    }

    fn is_need(self) -> bool {
        self.0.is_multiple_of(2)
    }
}

/// `| stamp: 8 | length: 4 | statement: length |`, in memory and in the temporary files alike.
#[derive(Clone, Copy)]
struct Stamped<'a>(&'a [u8]);

impl<'a> Stamped<'a> {
    const HEAD: usize = 12;

    fn write(out: &mut Vec<u8>, statement: &[u8], stamp: Stamp) {
        out.extend(stamp.0.to_le_bytes());
        out.extend(u32::try_from(statement.len()).expect("a position under 4 GB").to_le_bytes());
        out.extend(statement);
    }

    fn length(head: &[u8]) -> usize {
        Self::HEAD + u32::from_le_bytes(head[8..Self::HEAD].try_into().expect("4 bytes")) as usize
    }

    fn first(statements: &'a [u8]) -> Self {
        Self(&statements[..Self::length(statements)])
    }

    fn all(mut statements: &'a [u8]) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let stamped = (!statements.is_empty()).then(|| Self::first(statements))?;
            statements = &statements[stamped.0.len()..];
            Some(stamped)
        })
    }

    fn stamp(self) -> Stamp {
        Stamp(u64::from_le_bytes(self.0[..8].try_into().expect("8 bytes")))
    }

    fn statement(self) -> &'a [u8] {
        &self.0[Self::HEAD..]
    }
}

/// The least stamp of each statement.
pub(crate) struct CoverIndex {
    memory: usize,
    statements: Vec<u8>,
    /// Offsets into `statements`. A hash only finds a statement; its bytes decide.
    index: HashTable<usize>,
    hasher: RandomState,
    files: Vec<BufWriter<File>>,
    /// An index that failed to write has lost statements, and must never settle.
    failure: Option<io::Error>,
}

impl CoverIndex {
    pub(crate) fn new(memory: usize) -> Self {
        let (statements, index, hasher) = Default::default();
        Self { memory, statements, index, hasher, files: Vec::new(), failure: None }
    }

    /// An error if statements have been lost.
    pub(crate) fn health(&self) -> io::Result<()> {
        self.failure.as_ref().map_or(Ok(()), |error| Err(io::Error::other(error.to_string())))
    }

    /// The earliest need of a statement that nothing earlier proves, if there is one.
    pub(crate) fn settle(mut self, go_on: &dyn Fn() -> bool) -> io::Result<Option<Stamp>> {
        self.health()?;
        if self.files.is_empty() {
            let stamps = Stamped::all(&self.statements).map(Stamped::stamp);
            return Ok(stamps.filter(|stamp| stamp.is_need()).min());
        }
        self.spill(go_on)?;
        drop((self.statements, self.index));
        let mut unmet = Vec::new();
        for file in self.files {
            let mut part = Self::new(self.memory);
            part.load(file.into_inner()?, go_on)?;
            unmet.extend(part.settle(go_on)?);
        }
        Ok(unmet.into_iter().min())
    }

    fn add(&mut self, stamped: Stamped, go_on: &dyn Fn() -> bool) -> io::Result<()> {
        let Self { statements, index, hasher, .. } = self;
        let statement_at = |offset: &usize| Stamped::first(&statements[*offset..]).statement();
        match index.entry(
            hasher.hash_one(stamped.statement()),
            |offset| statement_at(offset) == stamped.statement(),
            |offset| hasher.hash_one(statement_at(offset)),
        ) {
            Entry::Occupied(known) => {
                let known = &mut statements[*known.get()..][..stamped.0.len()];
                if stamped.stamp() < Stamped(known).stamp() {
                    known.copy_from_slice(stamped.0);
                }
            }
            Entry::Vacant(slot) => {
                slot.insert(statements.len());
                statements.extend_from_slice(stamped.0);
            }
        }
        let is_full = statements.len() + INDEX_BYTES * index.len() > self.memory;
        if is_full && index.len() > LEAST_STATEMENTS { self.spill(go_on) } else { Ok(()) }
    }

    /// Empties the memory into the files. Equal statements always go to the same one.
    fn spill(&mut self, go_on: &dyn Fn() -> bool) -> io::Result<()> {
        while self.files.len() < FAN_OUT {
            self.files.push(BufWriter::new(tempfile::tempfile()?));
        }
        for (count, stamped) in Stamped::all(&self.statements).enumerate() {
            heed_stop(count + 1, go_on)?;
            let part = self.hasher.hash_one(stamped.statement()) as usize % FAN_OUT;
            self.files[part].write_all(stamped.0)?;
        }
        self.statements.clear();
        self.index.clear();
        Ok(())
    }

    fn load(&mut self, mut file: File, go_on: &dyn Fn() -> bool) -> io::Result<()> {
        file.rewind()?;
        let mut input = BufReader::new(file);
        let mut stamped = Vec::new();
        for count in 0.. {
            if input.fill_buf()?.is_empty() {
                break;
            }
            heed_stop(count, go_on)?;
            stamped.resize(Stamped::HEAD, 0);
            input.read_exact(&mut stamped)?;
            stamped.resize(Stamped::length(&stamped), 0);
            input.read_exact(&mut stamped[Stamped::HEAD..])?;
            self.add(Stamped(&stamped), go_on)?;
        }
        Ok(())
    }
}

fn heed_stop(count: usize, go_on: &dyn Fn() -> bool) -> io::Result<()> {
    let is_stopped = count.is_multiple_of(STOP_EVERY) && !go_on();
    if is_stopped { Err(io::ErrorKind::Interrupted.into()) } else { Ok(()) }
}

/// One thread's additions to a shared index. They count only after [`CoverBuffer::flush`].
///
/// The meter counts each as temporary space, whether or not it ever leaves memory, so that the
/// count depends on the file alone. Repeats within the buffer are dropped first.
pub(crate) struct CoverBuffer<'a> {
    cover: &'a Mutex<CoverIndex>,
    statements: Vec<u8>,
    /// Offsets into `statements`.
    index: HashTable<usize>,
    hasher: RandomState,
}

impl<'a> CoverBuffer<'a> {
    pub(crate) fn new(cover: &'a Mutex<CoverIndex>) -> Self {
        let (statements, index, hasher) = Default::default();
        Self { cover, statements, index, hasher }
    }

    pub(crate) fn add(&mut self, statement: &[u8], stamp: Stamp) {
        let Self { statements, index, hasher, .. } = self;
        let at = |offset: &usize| Stamped::first(&statements[*offset..]);
        let Entry::Vacant(slot) = index.entry(
            hasher.hash_one(statement),
            |offset| at(offset).statement() == statement && at(offset).stamp() == stamp,
            |offset| hasher.hash_one(at(offset).statement()),
        ) else {
            return;
        };
        slot.insert(statements.len());
        Stamped::write(statements, statement, stamp);
        meter::occupy(Stamped::HEAD + statement.len());
        if statements.len() >= BUFFER_BYTES {
            self.flush();
        }
    }

    pub(crate) fn flush(&mut self) {
        let mut cover = crate::certificate::lock(self.cover);
        if cover.failure.is_none() {
            let add = |stamped| cover.add(stamped, &|| !meter::is_stopped());
            cover.failure = Stamped::all(&self.statements).try_for_each(add).err();
        }
        self.statements.clear();
        self.index.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_index_stays_within_its_memory_and_still_finds_the_earliest_gap() {
        const MEMORY: usize = 16 << 10;
        let cover = Mutex::new(CoverIndex::new(MEMORY));
        let mut buffer = CoverBuffer::new(&cover);
        for number in (0..30_000_u64).rev() {
            // Two statements are proved only by the chunk that imports them.
            let importer = if [12_345, 20_000].contains(&number) { number } else { number + 1 };
            buffer.add(&number.to_le_bytes(), Stamp::imported_by(importer));
            buffer.add(&number.to_le_bytes(), Stamp::proved_in(number));
        }
        buffer.flush();
        let cover = cover.into_inner().unwrap();
        assert!(cover.statements.len() <= MEMORY && cover.files.len() == FAN_OUT);
        assert_eq!(cover.settle(&|| true).unwrap(), Some(Stamp::imported_by(12_345)));
    }
}
