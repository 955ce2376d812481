//! Rank 0's part in writing a certificate: it deals out statements, and owns the file.
//!
//! Nobody can tell how long a proof is before writing it. So a job runs until it ends or another
//! rank is idle; then it yields, and the premises of its statement become jobs.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use std::time::{Duration, Instant};

use perebor_check::format::{Frames, PackedChunk};

use super::agenda::{Agenda, TaskId};
use super::letter::{JOBS, Letter, RECEIPTS, REPORTS, parse, wait};
use super::passage::{Brief, Dispatch};
use super::{Effort, Prover, Rank, SpreadError};
use crate::peers::{Message, PeerError, Peers};
use crate::proof::{ChunkSink, Draft, PartialFile, ProofError, Written};

/// A job is left alone for this long, since most are shorter.
const GRACE: Duration = Duration::from_millis(10);
/// The most that rank 0 sends of the scribes' chunks to the other scribes.
const RELAYED_BYTES_PER_SECOND: f64 = 200e6;

struct Assignment {
    tasks: Vec<TaskId>,
    started: Instant,
    is_yielding: bool,
}

struct Editor<'a> {
    peers: &'a dyn Peers,
    agenda: Agenda,
    /// `None` until it is open, and once writing to it has failed: later chunks may cite a lost one.
    file: Option<Draft<PartialFile>>,
    assignments: Vec<Option<Assignment>>,
    started: Instant,
    relayed_bytes: usize,
    is_dismissing: bool,
}

pub(super) fn edit(
    rank: &Rank,
    prover: &dyn Prover,
    path: &Path,
    effort: &mut Effort,
) -> Result<Written, SpreadError> {
    let peers = rank.peers;
    let mut editor = Editor {
        peers,
        agenda: Agenda::new(prover.obligations(), peers.size()),
        file: None,
        assignments: (0..peers.size()).map(|_| None).collect(),
        started: Instant::now(),
        relayed_bytes: 0,
        is_dismissing: false,
    };
    let mut outcome = editor.open(rank, prover, path).and_then(|()| editor.run(rank, effort));
    outcome = outcome.and(editor.dismiss());
    match editor.file {
        Some(file) if outcome.is_ok() && editor.agenda.is_done() => Ok(file.finish()?),
        file => {
            let saved = file.map_or(Ok(()), |file| file.checkpoint());
            outcome.and(saved.and(Err(ProofError::Stopped)).map_err(SpreadError::from))
        }
    }
}

impl Editor<'_> {
    /// Opens the file, and shows every scribe what an earlier attempt has proved.
    fn open(&mut self, rank: &Rank, prover: &dyn Prover, path: &Path) -> Result<(), SpreadError> {
        self.file = Some(prover.resume(path, rank.control)?);
        let partial = PartialFile::path_for(path);
        let file =
            File::open(&partial).map_err(|source| ProofError::File { path: partial, source })?;
        // A chunk that cannot be read again is only proved again.
        let Ok((mut frames, _)) = Frames::start(BufReader::new(file)) else { return Ok(()) };
        while !rank.control.is_stopped()
            && let Ok(Some(chunk)) = frames.next_chunk()
        {
            self.tell_all(&Brief::Kept(chunk), None);
            for scribe in 0..self.peers.size() {
                self.take(&wait(self.peers, REPORTS, Some(scribe))?)?;
            }
        }
        Ok(())
    }

    fn run(&mut self, rank: &Rank, effort: &mut Effort) -> Result<(), SpreadError> {
        let mut last_saved = Instant::now();
        while !self.agenda.is_done() && !rank.control.is_stopped() {
            effort.proof_jobs += self.hand_out();
            self.ask_for_yields();
            let (done, total) = self.agenda.progress();
            rank.control.report(0, done as u64, total as u64);
            if let Some(message) = self.peers.receive(REPORTS, None, GRACE)? {
                self.take(&message)?;
            }
            if let Some(file) = &self.file
                && last_saved.elapsed() >= rank.resources.checkpoint_every / 2
            {
                file.checkpoint()?;
                last_saved = Instant::now();
            }
        }
        Ok(())
    }

    /// Takes the scribes' last chunks, in any order, since each may be waiting for a receipt.
    fn dismiss(&mut self) -> Result<(), SpreadError> {
        self.is_dismissing = true;
        self.tell_all(&Brief::Dismiss, None);
        let (mut present, mut outcome) = (self.peers.size(), Ok(()));
        while present > 0 {
            match self.take(&wait(self.peers, REPORTS, None)?) {
                Ok(has_left) => present -= usize::from(has_left),
                Err(error) => outcome = outcome.and(Err(error)),
            }
        }
        outcome
    }

    /// Gives the number of new jobs.
    fn hand_out(&mut self) -> u64 {
        let mut count = 0;
        for (scribe, slot) in
            self.assignments.iter_mut().enumerate().filter(|(_, slot)| slot.is_none())
        {
            let tasks = self.agenda.take(scribe);
            if !tasks.is_empty() {
                let brief = Brief::Prove {
                    statements: self.agenda.statements(&tasks),
                    given: self.agenda.given(&tasks),
                };
                brief.write().send(self.peers, scribe, JOBS);
                *slot = Some(Assignment { tasks, started: Instant::now(), is_yielding: false });
                count += 1;
            }
        }
        count
    }

    /// Interrupts the oldest jobs, one for every few idle ranks, as a job yields several.
    fn ask_for_yields(&mut self) {
        let idle = self.assignments.iter().filter(|slot| slot.is_none()).count();
        let yielding = self.assignments.iter().flatten().filter(|job| job.is_yielding).count();
        for _ in yielding..idle.div_ceil(4) {
            let jobs = self
                .assignments
                .iter_mut()
                .enumerate()
                .filter_map(|(scribe, slot)| Some((scribe, slot.as_mut()?)));
            let ripe = jobs.filter(|(_, job)| {
                !job.is_yielding
                    && job.started.elapsed() >= GRACE
                    && self.agenda.can_split(&job.tasks)
            });
            let Some((scribe, job)) = ripe.min_by_key(|(_, job)| job.started) else { return };
            job.is_yielding = true;
            Brief::Yield.write().send(self.peers, scribe, JOBS);
        }
    }

    /// Acts on a scribe's message, and says whether it was the last.
    fn take(&mut self, message: &Message) -> Result<bool, SpreadError> {
        let scribe = message.from;
        match parse(message, Dispatch::read)? {
            Dispatch::Ready => {}
            Dispatch::Chunk(chunk) => self.append(scribe, chunk)?,
            Dispatch::Ended { proved, premises } => {
                let job = self.assignments[scribe].take().ok_or(PeerError::Malformed(scribe))?;
                self.agenda.report(scribe, &job.tasks, &proved, premises);
            }
            Dispatch::Failed(reason) => {
                return Err(SpreadError::Elsewhere { rank: scribe, reason });
            }
            Dispatch::Left => return Ok(true),
        }
        Ok(false)
    }

    fn append(&mut self, scribe: usize, chunk: PackedChunk) -> Result<(), ProofError> {
        Letter::default().send(self.peers, scribe, RECEIPTS);
        let Some(file) = self.file.take() else { return Ok(()) };
        let copy = PackedChunk::new(chunk.raw_len(), chunk.packed().to_vec());
        file.with_sink(|sink| sink.append(copy))?;
        self.file = Some(file);
        let allowance = self.started.elapsed().as_secs_f64() * RELAYED_BYTES_PER_SECOND;
        if !self.is_dismissing && self.relayed_bytes as f64 <= allowance {
            self.relayed_bytes += chunk.packed().len() * (self.peers.size() - 1);
            self.tell_all(&Brief::Relayed(chunk), Some(scribe));
        }
        Ok(())
    }

    fn tell_all(&self, brief: &Brief, except: Option<usize>) {
        let letter = brief.write();
        let scribes = (0..self.peers.size()).filter(|&scribe| Some(scribe) != except);
        scribes.for_each(|scribe| letter.clone().send(self.peers, scribe, JOBS));
    }
}
