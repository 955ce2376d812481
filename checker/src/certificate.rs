//! A whole check: the claims, every chunk, and then the cover pass.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::{Mutex, MutexGuard};
use std::{fmt, thread};

use crate::chunk::{Visitor, check_chunk};
use crate::cover::{CoverBuffer, CoverIndex, Need, Stamp};
use crate::format::{Frames, write_statement};
use crate::limits::USUAL_FRAME_BYTES;
use crate::{Claim, Error, Limits, Place, Reason, Rules};

/// Address space for the deepest nesting of steps. Only what is used becomes memory.
const STACK_BYTES: usize = 32 << 20;

/// Hears how much is checked, after each chunk and during the cover pass. `Break` stops the check.
pub type Progress<'a> = &'a (dyn Fn(&Counts) -> ControlFlow<()> + Sync);

/// The [`Progress`] that shows nothing and never stops.
pub const NO_PROGRESS: Progress = &|_| ControlFlow::Continue(());

/// The size of a proof.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Counts {
    pub chunks: u64,
    pub entries: u64,
    /// All steps, nested ones included.
    pub steps: u64,
    /// Bytes of the file.
    pub bytes: u64,
}

/// Claims that have been proved. Each displays in plain words.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Verified {
    /// The main claim comes first.
    pub claims: Vec<Claim>,
    pub counts: Counts,
}

/// A certificate whose claims have been read and not yet checked.
pub struct Certificate<'a> {
    claims: Vec<Claim>,
    frames: Frames<'a>,
}

impl<'a> Certificate<'a> {
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::read(BufReader::new(File::open(path).map_err(Error::Read)?))
    }

    /// Starts on a stream, which is read once and in order.
    pub fn read(input: impl Read + Send + 'a) -> Result<Self, Error> {
        let (frames, claims) = Frames::start(input)?;
        Ok(Self { claims, frames })
    }

    /// What the file asserts: the main claim, and then any side claims. There is at least one.
    pub fn claims(&self) -> &[Claim] {
        &self.claims
    }

    /// Checks the certificate under the rules `R`, which may be those of a game of your own.
    pub fn verify<R: Rules>(self, limits: &Limits, progress: Progress) -> Result<Verified, Error> {
        self.check::<R>(limits, progress, None)
    }

    /// The same, showing `visitor` the statement of every step, nested ones too. They come in
    /// no fixed order, some more than once, and are true only if the result is `Ok`.
    pub fn visit<R: Rules>(
        self,
        limits: &Limits,
        progress: Progress,
        visitor: Visitor<R>,
    ) -> Result<Verified, Error> {
        self.check(limits, progress, Some(visitor))
    }

    fn check<R: Rules>(
        self,
        limits: &Limits,
        progress: Progress,
        visitor: Option<Visitor<R>>,
    ) -> Result<Verified, Error> {
        let cover = Mutex::new(CoverIndex::new(limits.cover_bytes()));
        let rules = note_claims::<R>(&self.claims, &cover)?;
        let counts = check_chunks(self.frames, limits, progress, &|index, raw| {
            let counts = check_chunk(&rules, index, raw, &cover, visitor)?;
            lock(&cover).health().map_err(Error::Temporary)?;
            Ok(counts)
        })?;
        check_cover(cover, &|| progress(&counts).is_continue())?;
        Ok(Verified { claims: self.claims, counts })
    }
}

/// Enters the statements of the claims as needs, and gives the rules that they share.
fn note_claims<R: Rules>(claims: &[Claim], cover: &Mutex<CoverIndex>) -> Result<R, Error> {
    let main = &claims[0].setup;
    let (rules, _) = main.open::<R>().map_err(|fault| Place::Claim(0).reject(fault))?;
    let mut buffer = CoverBuffer::new(cover);
    for (index, Claim { setup, outcome }) in claims.iter().enumerate() {
        let place = Place::Claim(index);
        let (own_rules, position) = setup.open::<R>().map_err(|fault| place.reject(fault))?;
        if setup.game != main.game || own_rules != rules {
            return Err(place.reject(Reason::OtherRules));
        }
        for statement in outcome.statements(&rules, &position).map_err(|f| place.reject(f))? {
            let mut encoded = Vec::new();
            write_statement(&rules, &statement, &mut encoded);
            buffer.add(&encoded, Stamp::claimed_by(index));
        }
    }
    buffer.flush();
    Ok(rules)
}

/// Checks an unpacked chunk of a given number.
type ChunkCheck<'a> = &'a (dyn Fn(u64, &[u8]) -> Result<Counts, Error> + Sync);

/// What the threads have found so far.
#[derive(Default)]
struct Totals {
    counts: Counts,
    /// The failure of the earliest chunk, so that the report does not depend on timing.
    failure: Option<(u64, Error)>,
}

fn check_chunks(
    mut frames: Frames,
    limits: &Limits,
    progress: Progress,
    check: ChunkCheck,
) -> Result<Counts, Error> {
    frames.limit_frames(limits.frame_bytes());
    let (frames, totals) = (Mutex::new(frames), Mutex::new(Totals::default()));
    thread::scope(|scope| {
        for worker in 0..limits.workers() {
            let work = || check_some(&frames, &totals, progress, check);
            let started = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
            if started.is_err() && worker == 0 {
                work();
            }
        }
    });
    let mut totals = lock(&totals);
    match totals.failure.take() {
        Some((_, error)) => Err(error),
        None => Ok(Counts { bytes: lock(&frames).offset(), ..totals.counts }),
    }
}

/// One thread's share: takes the next chunk until there is none or something has failed.
fn check_some(
    frames: &Mutex<Frames>,
    totals: &Mutex<Totals>,
    progress: Progress,
    check: ChunkCheck,
) {
    let fail = |index: u64, error: Error| {
        let mut totals = lock(totals);
        if totals.failure.as_ref().is_none_or(|(earliest, _)| index < *earliest) {
            totals.failure = Some((index, error));
        }
    };
    loop {
        let mut reader = lock(frames);
        if lock(totals).failure.is_some() {
            return;
        }
        let index = reader.chunks();
        let chunk = match reader.next_chunk() {
            Ok(Some(chunk)) => chunk,
            Ok(None) => return,
            Err(error) => return fail(index, error),
        };
        let offset = reader.offset();
        // Holding the reader keeps all but one large chunk out of memory.
        let is_large = chunk.raw_len() + chunk.packed().len() > USUAL_FRAME_BYTES;
        let _held = is_large.then_some(reader);
        let raw = chunk.unpack().map_err(|fault| Place::Chunk(index).reject(fault));
        let so_far = match raw.and_then(|raw| check(index, &raw)) {
            Ok(counts) => lock(totals).counts.add(counts, offset),
            Err(error) => return fail(index, error),
        };
        if progress(&so_far).is_break() {
            return fail(u64::MAX, Error::Stopped);
        }
    }
}

fn check_cover(cover: Mutex<CoverIndex>, go_on: &dyn Fn() -> bool) -> Result<(), Error> {
    let cover = cover.into_inner().expect("no checking thread has panicked");
    match cover.settle(go_on).map(|unmet| unmet.map(Stamp::need)) {
        Ok(None) => Ok(()),
        Ok(Some(Need::Chunk(chunk))) => Err(Place::Chunk(chunk).reject(Reason::UnprovedImport)),
        Ok(Some(Need::Claim(claim))) => Err(Place::Claim(claim).reject(Reason::UnprovedClaim)),
        Err(error) if error.kind() == io::ErrorKind::Interrupted => Err(Error::Stopped),
        Err(error) => Err(Error::Temporary(error)),
    }
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no checking thread has panicked")
}

impl Counts {
    /// Counts in a chunk that ends at `offset`, and gives the new totals.
    fn add(&mut self, chunk: Self, offset: u64) -> Self {
        self.chunks += chunk.chunks;
        self.entries += chunk.entries;
        self.steps += chunk.steps;
        self.bytes = self.bytes.max(offset);
        *self
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { chunks, entries, steps, bytes } = self;
        write!(out, "steps: {steps}, entries: {entries}, chunks: {chunks}, bytes: {bytes}")
    }
}
