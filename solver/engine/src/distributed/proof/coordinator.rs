//! Rank 0's part in writing a certificate: it deals out statements, and owns the file.
//!
//! Nobody can tell how long a proof is before writing it. So a job runs until it ends or another
//! rank is idle; then it yields, and the premises of its statement become jobs.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use std::time::{Duration, Instant};

use perebor_check::format::{Frames, PackedChunk};

use super::Prover;
use super::messages::{INSTRUCTIONS, Instruction, RECEIPTS, REPORTS, Report};
use super::task_graph::{TaskGraph, TaskId};
use crate::context::{Context, Ranks};
use crate::distributed::DistributedError;
use crate::peers::{PeerError, Peers};
use crate::proof::{ChunkSink, PartialFile, ProofError, ProofWriter, Written};
use crate::{Control, lock};

const SHORTEST_WAIT: Duration = Duration::from_micros(100);
/// The most that rank 0 sends of the workers' chunks to the other workers.
const RELAYED_BYTES_PER_SECOND: f64 = 200e6;

struct Assignment {
    tasks: Vec<TaskId>,
    started: Instant,
    is_yielding: bool,
}

struct Coordinator<'a> {
    peers: &'a dyn Peers,
    tasks: TaskGraph,
    /// `None` until it is open, and once writing to it has failed: later chunks may cite a lost
    /// one.
    file: Option<ProofWriter<PartialFile>>,
    assignments: Vec<Option<Assignment>>,
    started: Instant,
    relayed_bytes: usize,
    is_dismissing: bool,
}

pub(super) fn run(
    context: Context,
    ranks: Ranks,
    prover: &dyn Prover,
    path: &Path,
) -> Result<Written, DistributedError> {
    let peers = ranks.peers;
    let mut coordinator = Coordinator {
        peers,
        tasks: TaskGraph::new(prover.obligations(), peers.size()),
        file: None,
        assignments: (0..peers.size()).map(|_| None).collect(),
        started: Instant::now(),
        relayed_bytes: 0,
        is_dismissing: false,
    };
    let mut outcome = coordinator
        .open(context.control, prover, path)
        .and_then(|()| coordinator.deal(context, ranks));
    outcome = outcome.and(coordinator.dismiss());
    match coordinator.file {
        Some(file) if outcome.is_ok() && coordinator.tasks.is_done() => Ok(file.finish()?),
        file => {
            let saved = file.map_or(Ok(()), |file| file.checkpoint());
            outcome.and(saved.and(Err(ProofError::Stopped)).map_err(DistributedError::from))
        }
    }
}

impl Coordinator<'_> {
    /// Opens the file, and shows every worker what an earlier attempt has proved.
    fn open(
        &mut self,
        control: &Control,
        prover: &dyn Prover,
        path: &Path,
    ) -> Result<(), DistributedError> {
        self.file = Some(prover.resume(path, control)?);
        let partial = PartialFile::path_for(path);
        let file =
            File::open(&partial).map_err(|source| ProofError::File { path: partial, source })?;
        // A chunk that cannot be read again is only proved again.
        let Ok((mut frames, _)) = Frames::start(BufReader::new(file)) else { return Ok(()) };
        while !control.is_stopped()
            && let Ok(Some(chunk)) = frames.next_chunk()
        {
            self.tell_all(&Instruction::Kept(chunk), None);
            for worker in 0..self.peers.size() {
                self.take(REPORTS.wait(self.peers, Some(worker))?)?;
            }
        }
        Ok(())
    }

    fn deal(&mut self, context: Context, ranks: Ranks) -> Result<(), DistributedError> {
        let (mut last_saved, split_after) = (Instant::now(), ranks.granularity.split_proof_after);
        while !self.tasks.is_done() && !context.control.is_stopped() {
            let jobs = self.hand_out();
            lock(ranks.statistics).proof_jobs += jobs;
            self.ask_for_yields(split_after);
            let (done, total) = self.tasks.progress();
            context.control.report(0, done as u64, total as u64);
            if let Some(report) =
                REPORTS.receive(self.peers, None, split_after.max(SHORTEST_WAIT))?
            {
                self.take(report)?;
            }
            if let Some(file) = &self.file
                && last_saved.elapsed() >= context.resources.checkpoint_every / 2
            {
                file.checkpoint()?;
                last_saved = Instant::now();
            }
        }
        Ok(())
    }

    /// Takes the workers' last chunks, in any order, since each may be waiting for a receipt.
    fn dismiss(&mut self) -> Result<(), DistributedError> {
        self.is_dismissing = true;
        self.tell_all(&Instruction::Dismiss, None);
        let (mut present, mut outcome) = (self.peers.size(), Ok(()));
        while present > 0 {
            match self.take(REPORTS.wait(self.peers, None)?) {
                Ok(has_left) => present -= usize::from(has_left),
                Err(error) => outcome = outcome.and(Err(error)),
            }
        }
        outcome
    }

    /// Gives the number of new jobs.
    fn hand_out(&mut self) -> u64 {
        let mut count = 0;
        for (worker, slot) in
            self.assignments.iter_mut().enumerate().filter(|(_, slot)| slot.is_none())
        {
            let tasks = self.tasks.take(worker);
            if !tasks.is_empty() {
                let instruction = Instruction::Prove {
                    statements: self.tasks.statements(&tasks),
                    given: self.tasks.given(&tasks),
                };
                INSTRUCTIONS.send(self.peers, worker, &instruction);
                *slot = Some(Assignment { tasks, started: Instant::now(), is_yielding: false });
                count += 1;
            }
        }
        count
    }

    /// Interrupts the oldest jobs, one for every few idle ranks, as a job yields several.
    fn ask_for_yields(&mut self, split_after: Duration) {
        let idle = self.assignments.iter().filter(|slot| slot.is_none()).count();
        let yielding = self.assignments.iter().flatten().filter(|job| job.is_yielding).count();
        for _ in yielding..idle.div_ceil(4) {
            let jobs = self
                .assignments
                .iter_mut()
                .enumerate()
                .filter_map(|(worker, slot)| Some((worker, slot.as_mut()?)));
            let splittable = jobs.filter(|(_, job)| {
                !job.is_yielding
                    && job.started.elapsed() >= split_after
                    && self.tasks.can_split(&job.tasks)
            });
            let Some((worker, job)) = splittable.min_by_key(|(_, job)| job.started) else { return };
            job.is_yielding = true;
            INSTRUCTIONS.send(self.peers, worker, &Instruction::Yield);
        }
    }

    /// Acts on a worker's message, and says whether it was the last.
    fn take(&mut self, (worker, report): (usize, Report)) -> Result<bool, DistributedError> {
        match report {
            Report::Ready => {}
            Report::Chunk(chunk) => self.append(worker, chunk)?,
            Report::Ended { proved, premises } => {
                let job = self.assignments[worker].take().ok_or(PeerError::Malformed(worker))?;
                self.tasks.report(worker, &job.tasks, &proved, premises);
            }
            Report::Failed(reason) => {
                return Err(DistributedError::Elsewhere { rank: worker, reason });
            }
            Report::Left => return Ok(true),
        }
        Ok(false)
    }

    fn append(&mut self, worker: usize, chunk: PackedChunk) -> Result<(), ProofError> {
        RECEIPTS.send(self.peers, worker, &());
        let Some(file) = self.file.take() else { return Ok(()) };
        let copy = PackedChunk::new(chunk.raw_len(), chunk.packed().to_vec());
        file.with_sink(|sink| sink.append(copy))?;
        self.file = Some(file);
        let allowance = self.started.elapsed().as_secs_f64() * RELAYED_BYTES_PER_SECOND;
        if !self.is_dismissing && self.relayed_bytes as f64 <= allowance {
            self.relayed_bytes += chunk.packed().len() * (self.peers.size() - 1);
            self.tell_all(&Instruction::Relayed(chunk), Some(worker));
        }
        Ok(())
    }

    fn tell_all(&self, instruction: &Instruction, except: Option<usize>) {
        let workers = (0..self.peers.size()).filter(|&worker| Some(worker) != except);
        INSTRUCTIONS.send_to_each(self.peers, workers, instruction);
    }
}
