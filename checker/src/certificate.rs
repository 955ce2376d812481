//! A whole check: the claims, every chunk, and then the cover pass.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{fmt, thread};

use crate::chunk::{Visitor, check_chunk};
use crate::cover::{CoverBuffer, CoverIndex, Need, Stamp};
use crate::format::{Frames, PackedChunk, write_statement};
use crate::ledger::Ledger;
use crate::limits::USUAL_FRAME_BYTES;
use crate::{
    Abort, Allowance, Claim, Error, Limits, Observer, Place, Reason, RuleFile, Rules, games, meter,
};

/// Address space for the deepest nesting of steps. Only what is used becomes memory.
const STACK_BYTES: usize = 32 << 20;

const PROGRESS_EVERY: Duration = Duration::from_millis(20);
const CLAIMS_BETWEEN_PROGRESS: usize = 64;

/// Hears how much is checked, after each chunk and many times a second. `Break` stops the check.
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
    allowance: Allowance,
    observer: Option<&'a dyn Observer>,
}

impl<'a> Certificate<'a> {
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::read(BufReader::new(File::open(path).map_err(Error::Read)?))
    }

    /// Starts on a stream, which is read once and in order.
    pub fn read(input: impl Read + Send + 'a) -> Result<Self, Error> {
        let (frames, claims) = catch_panic(|| Frames::start(input))?;
        Ok(Self { claims, frames, allowance: Allowance::default(), observer: None })
    }

    /// The same, to be checked under this allowance in place of the default.
    #[must_use]
    pub fn allowing(self, allowance: Allowance) -> Self {
        Self { allowance, ..self }
    }

    /// The same, with an observer of its check.
    #[doc(hidden)]
    #[must_use]
    pub fn observed_by(self, observer: &'a dyn Observer) -> Self {
        Self { observer: Some(observer), ..self }
    }

    /// What the file asserts: the main claim, and then any side claims. There is at least one.
    pub fn claims(&self) -> &[Claim] {
        &self.claims
    }

    /// The rules under which the claims are made, if they are about a set game.
    pub fn rule_file(&self) -> Option<&RuleFile> {
        self.claims[0].setup.options.rule_file.as_ref()
    }

    /// Checks the certificate under the rules `R`, which may be those of a game of your own.
    pub fn verify<R: Rules>(self, limits: &Limits, progress: Progress) -> Result<Verified, Error> {
        catch_panic(|| self.check::<R>(limits, progress, None))
    }

    /// The same, showing `visitor` the statement of every step, nested ones too. They come in
    /// no fixed order, some more than once, and are true only if the result is `Ok`.
    pub fn visit<R: Rules>(
        self,
        limits: &Limits,
        progress: Progress,
        visitor: Visitor<R>,
    ) -> Result<Verified, Error> {
        catch_panic(|| self.check(limits, progress, Some(visitor)))
    }

    fn check<R: Rules>(
        self,
        limits: &Limits,
        progress: Progress,
        visitor: Option<Visitor<R>>,
    ) -> Result<Verified, Error> {
        if let Some(file) = self.rule_file() {
            limits.admit_rules(games::sets::most_memory(file))?;
        }
        let cover = Mutex::new(CoverIndex::new(limits.cover_bytes()));
        let observer = self.observer;
        let rules = note_claims::<R>(&self.claims, &cover, progress, observer)?;
        let ledger = Arc::new(Ledger::new(self.allowance));
        let counts = check_chunks(self.frames, &ledger, limits, progress, &|index, raw| {
            let counts = check_chunk(&rules, index, raw, &cover, visitor, observer)?;
            lock(&cover).health().map_err(Error::Temporary)?;
            Ok(counts)
        })?;
        check_cover(cover, &|| progress(&counts).is_continue())?;
        Ok(Verified { claims: self.claims, counts })
    }
}

/// Enters the statements of the claims as needs, and gives the rules that they share.
fn note_claims<R: Rules>(
    claims: &[Claim],
    cover: &Mutex<CoverIndex>,
    progress: Progress,
    observer: Option<&dyn Observer>,
) -> Result<R, Error> {
    let main = &claims[0].setup;
    let (rules, _) = main.open::<R>().map_err(|fault| Place::Claim(0).reject(fault))?;
    let mut buffer = CoverBuffer::new(cover);
    for (index, Claim { setup, outcome }) in claims.iter().enumerate() {
        let is_due = (index + 1).is_multiple_of(CLAIMS_BETWEEN_PROGRESS);
        if is_due && progress(&Counts::default()).is_break() {
            return Err(Error::Stopped);
        }
        let place = Place::Claim(index);
        let (own_rules, position) = setup.open::<R>().map_err(|fault| place.reject(fault))?;
        if setup.game != main.game || own_rules != rules {
            return Err(place.reject(Reason::OtherRules));
        }
        for statement in outcome.statements(&rules, &position).map_err(|f| place.reject(f))? {
            let mut encoded = Vec::new();
            write_statement(&rules, &statement, &mut encoded);
            buffer.add(&encoded, Stamp::claimed_by(index));
            if let Some(observer) = observer {
                observer.claimed(&encoded);
            }
        }
    }
    buffer.flush();
    Ok(rules)
}

/// Checks an unpacked chunk of a given number.
type ChunkCheck<'a> = &'a (dyn Fn(u64, &[u8]) -> Result<Counts, Error> + Sync);

fn check_chunks(
    mut frames: Frames,
    ledger: &Arc<Ledger>,
    limits: &Limits,
    progress: Progress,
    check: ChunkCheck,
) -> Result<Counts, Error> {
    frames.limit_frames(limits.frame_bytes());
    let frames = Mutex::new(frames);
    let report = || {
        if progress(&ledger.counts()).is_break() {
            ledger.stop();
        }
    };
    let work = || {
        while check_next(&frames, ledger, check).is_continue() {
            report();
        }
    };
    thread::scope(|scope| {
        let (running, all_ended) = mpsc::channel::<()>();
        for worker in 0..limits.workers() {
            let running = running.clone();
            let started =
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || {
                    work();
                    drop(running);
                });
            if started.is_err() && worker == 0 {
                work();
            }
        }
        drop(running);
        while all_ended.recv_timeout(PROGRESS_EVERY) == Err(RecvTimeoutError::Timeout) {
            report();
        }
    });
    Ok(Counts { bytes: lock(&frames).offset(), ..ledger.close()? })
}

/// Takes the next chunk, unless there is none or something has failed.
fn check_next(frames: &Mutex<Frames>, ledger: &Arc<Ledger>, check: ChunkCheck) -> ControlFlow<()> {
    let mut reader = lock(frames);
    let index = reader.chunks();
    if !ledger.wants_more() {
        return ControlFlow::Break(());
    }
    let Some(chunk) = catch_panic(|| reader.next_chunk()).transpose() else {
        return ControlFlow::Break(());
    };
    ledger.begin(reader.offset());
    // Holding the reader keeps all but one large chunk out of memory, and keeps other threads from
    // reading past a bad frame.
    let is_usual =
        |chunk: &PackedChunk| chunk.raw_len() + chunk.packed().len() <= USUAL_FRAME_BYTES;
    let _held = (!chunk.as_ref().is_ok_and(is_usual)).then_some(reader);
    let unpack_and_check = || {
        let chunk = chunk?;
        let raw = meter::spend(chunk.raw_len()).and_then(|()| chunk.unpack());
        check(index, &raw.map_err(|fault| Place::Chunk(index).reject(fault))?)
    };
    let (checked, usage) = meter::measure(ledger, index, || catch_panic(unpack_and_check));
    ledger.finish(index, usage, checked);
    ControlFlow::Continue(())
}

/// Makes an overflow, or any other panic, the failure of the check.
fn catch_panic<T>(work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or_else(|| panic.downcast_ref::<&str>().copied());
        Err(Abort::Panic(text.unwrap_or("a panic").to_owned()).into())
    })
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

/// A panic has failed the check already, so what it left behind cannot lead to acceptance.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl fmt::Display for Counts {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { chunks, entries, steps, bytes } = self;
        write!(out, "steps: {steps}, entries: {entries}, chunks: {chunks}, bytes: {bytes}")
    }
}
