//! The cover pass: is every statement proved before it is needed?
//!
//! Each proof and each need of a statement gets a stamp, and stamps sort in the order of the
//! file. The chunks cover the claims exactly when every statement's least stamp is a proof.
//! That minimum can be taken in any order and in parts, so threads need no coordination, and a
//! ledger that outgrows its memory deals its statements out to files and settles each alone.

use std::fs::File;
use std::hash::BuildHasher;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write};
use std::sync::Mutex;

use foldhash::quality::RandomState;
use hashbrown::hash_table::{Entry, HashTable};

/// How many files a full ledger is split into.
const FAN_OUT: usize = 32;
/// What the index needs for one record at worst, which is while it grows.
const INDEX_BYTES: usize = 32;
/// Splitting ends because a ledger may always hold this many statements.
const LEAST_RECORDS: usize = 16;
/// How much a thread collects before it takes the ledger's lock.
const NOTES_BYTES: usize = 64 << 10;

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
struct Record<'a>(&'a [u8]);

impl<'a> Record<'a> {
    const HEAD: usize = 12;

    fn write(out: &mut Vec<u8>, statement: &[u8], stamp: Stamp) {
        out.extend(stamp.0.to_le_bytes());
        out.extend(u32::try_from(statement.len()).expect("a position under 4 GB").to_le_bytes());
        out.extend(statement);
    }

    fn length(head: &[u8]) -> usize {
        Self::HEAD + u32::from_le_bytes(head[8..Self::HEAD].try_into().expect("4 bytes")) as usize
    }

    fn first(records: &'a [u8]) -> Self {
        Self(&records[..Self::length(records)])
    }

    fn all(mut records: &'a [u8]) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let record = (!records.is_empty()).then(|| Self::first(records))?;
            records = &records[record.0.len()..];
            Some(record)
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
pub(crate) struct Ledger {
    memory: usize,
    records: Vec<u8>,
    /// Offsets into `records`. A hash only finds a record; its bytes decide.
    index: HashTable<usize>,
    hasher: RandomState,
    files: Vec<BufWriter<File>>,
    /// A ledger that failed to write has lost records, and must never settle.
    failure: Option<io::Error>,
}

impl Ledger {
    pub(crate) fn new(memory: usize) -> Self {
        let (records, index, hasher) = Default::default();
        Self { memory, records, index, hasher, files: Vec::new(), failure: None }
    }

    /// An error if records have been lost.
    pub(crate) fn health(&self) -> io::Result<()> {
        self.failure.as_ref().map_or(Ok(()), |error| Err(io::Error::other(error.to_string())))
    }

    /// The earliest need of a statement that nothing earlier proves, if there is one.
    pub(crate) fn settle(mut self, go_on: &dyn Fn() -> bool) -> io::Result<Option<Stamp>> {
        self.health()?;
        if self.files.is_empty() {
            let stamps = Record::all(&self.records).map(Record::stamp);
            return Ok(stamps.filter(|stamp| stamp.is_need()).min());
        }
        self.spill()?;
        drop((self.records, self.index));
        let mut unmet = Vec::new();
        for file in self.files {
            let mut part = Self::new(self.memory);
            part.load(file.into_inner()?, go_on)?;
            unmet.extend(part.settle(go_on)?);
        }
        Ok(unmet.into_iter().min())
    }

    fn add(&mut self, record: Record) -> io::Result<()> {
        let Self { records, index, hasher, .. } = self;
        let statement_at = |offset: &usize| Record::first(&records[*offset..]).statement();
        match index.entry(
            hasher.hash_one(record.statement()),
            |offset| statement_at(offset) == record.statement(),
            |offset| hasher.hash_one(statement_at(offset)),
        ) {
            Entry::Occupied(known) => {
                let known = &mut records[*known.get()..][..record.0.len()];
                if record.stamp() < Record(known).stamp() {
                    known.copy_from_slice(record.0);
                }
            }
            Entry::Vacant(slot) => {
                slot.insert(records.len());
                records.extend_from_slice(record.0);
            }
        }
        let is_full = records.len() + INDEX_BYTES * index.len() > self.memory;
        if is_full && index.len() > LEAST_RECORDS { self.spill() } else { Ok(()) }
    }

    /// Empties the memory into the files. Equal statements always go to the same one.
    fn spill(&mut self) -> io::Result<()> {
        while self.files.len() < FAN_OUT {
            self.files.push(BufWriter::new(tempfile::tempfile()?));
        }
        for record in Record::all(&self.records) {
            let part = self.hasher.hash_one(record.statement()) as usize % FAN_OUT;
            self.files[part].write_all(record.0)?;
        }
        self.records.clear();
        self.index.clear();
        Ok(())
    }

    fn load(&mut self, mut file: File, go_on: &dyn Fn() -> bool) -> io::Result<()> {
        file.rewind()?;
        let mut input = BufReader::new(file);
        let mut record = Vec::new();
        for count in 0_u64.. {
            if input.fill_buf()?.is_empty() {
                break;
            }
            if count.is_multiple_of(1 << 16) && !go_on() {
                return Err(io::ErrorKind::Interrupted.into());
            }
            record.resize(Record::HEAD, 0);
            input.read_exact(&mut record)?;
            record.resize(Record::length(&record), 0);
            input.read_exact(&mut record[Record::HEAD..])?;
            self.add(Record(&record))?;
        }
        Ok(())
    }
}

/// One thread's additions to a shared ledger. They count only after [`Notes::hand_over`].
pub(crate) struct Notes<'a> {
    ledger: &'a Mutex<Ledger>,
    records: Vec<u8>,
}

impl<'a> Notes<'a> {
    pub(crate) fn new(ledger: &'a Mutex<Ledger>) -> Self {
        Self { ledger, records: Vec::new() }
    }

    pub(crate) fn add(&mut self, statement: &[u8], stamp: Stamp) {
        Record::write(&mut self.records, statement, stamp);
        if self.records.len() >= NOTES_BYTES {
            self.hand_over();
        }
    }

    pub(crate) fn hand_over(&mut self) {
        let mut ledger = crate::certificate::lock(self.ledger);
        if ledger.failure.is_none() {
            ledger.failure = Record::all(&self.records).try_for_each(|one| ledger.add(one)).err();
        }
        self.records.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ledger_stays_within_its_memory_and_still_finds_the_earliest_gap() {
        const MEMORY: usize = 16 << 10;
        let ledger = Mutex::new(Ledger::new(MEMORY));
        let mut notes = Notes::new(&ledger);
        for number in (0..30_000_u64).rev() {
            // Two statements are proved only by the chunk that imports them.
            let importer = if [12_345, 20_000].contains(&number) { number } else { number + 1 };
            notes.add(&number.to_le_bytes(), Stamp::imported_by(importer));
            notes.add(&number.to_le_bytes(), Stamp::proved_in(number));
        }
        notes.hand_over();
        let ledger = ledger.into_inner().unwrap();
        assert!(ledger.records.len() <= MEMORY && ledger.files.len() == FAN_OUT);
        assert_eq!(ledger.settle(&|| true).unwrap(), Some(Stamp::imported_by(12_345)));
    }
}
