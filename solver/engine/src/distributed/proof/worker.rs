//! A rank's part in writing a certificate: it proves statements, and sends the chunks to rank 0.

use std::sync::Arc;
use std::time::{Duration, Instant};

use perebor_check::format::PackedChunk;

use super::Prover;
use super::messages::{INSTRUCTIONS, Instruction, RECEIPTS, REPORTS, Report};
use crate::context::Context;
use crate::distributed::{DistributedError, thread_time};
use crate::peers::{LEADER, Peers};
use crate::proof::{self, ChunkSink, ProofError, ProofWriter};
use crate::{Control, Resources};

/// How often a worker closes its chunk. Until then the others may prove the same again.
const CHUNK_TIME: Duration = Duration::from_millis(100);
/// So many chunks may be on their way before a worker waits for rank 0's disk.
const MOST_UNWRITTEN: usize = 8;
/// Reading the others' chunks may take one part in this many of the time.
const READING_SHARE: u32 = 4;
const LOOK_AT_NODES: Duration = Duration::from_millis(200);

struct RemoteSink<'a> {
    peers: &'a dyn Peers,
    unwritten: usize,
}

impl ChunkSink for RemoteSink<'_> {
    fn append(&mut self, chunk: PackedChunk) -> Result<(), ProofError> {
        if self.unwritten == MOST_UNWRITTEN {
            RECEIPTS
                .wait(self.peers, Some(LEADER))
                .map_err(|error| ProofError::Chunk(std::io::Error::other(error)))?;
        } else {
            self.unwritten += 1;
        }
        report(self.peers, &Report::Chunk(chunk));
        Ok(())
    }
}

fn report(peers: &dyn Peers, report: &Report) {
    REPORTS.send(peers, LEADER, report);
}

/// The two stages of a job stop apart: a yield ends the first, and a dismissal both.
#[derive(Default)]
struct Stages {
    proving: Control,
    splitting: Control,
}

/// The latest job, whose nodes are passed on to the run's count.
struct Current<'a> {
    run: &'a Control,
    stages: Arc<Stages>,
    counted: u64,
}

impl Current<'_> {
    fn count(&mut self) {
        let nodes = self.stages.proving.nodes() + self.stages.splitting.nodes();
        self.run.add_nodes(nodes - std::mem::replace(&mut self.counted, nodes));
    }

    fn replace(&mut self) -> Arc<Stages> {
        self.count();
        (self.stages, self.counted) = Default::default();
        Arc::clone(&self.stages)
    }
}

/// Works until it is dismissed.
pub(super) fn work(
    context: Context,
    peers: &dyn Peers,
    prover: &dyn Prover,
) -> Result<(), DistributedError> {
    RECEIPTS.arrived(peers).for_each(drop);
    let writer = &ProofWriter::new(RemoteSink { peers, unwritten: 0 }, context.resources.memory);
    let checkpoint_every = CHUNK_TIME.min(context.resources.checkpoint_every / 2);
    let resources = &Resources { checkpoint_every, ..context.resources };
    let mut current = Current { run: context.control, stages: Arc::default(), counted: 0 };
    let (started, time_before) = (Instant::now(), thread_time());
    let read = |chunk: PackedChunk| prover.trust(&chunk.unpack()?, writer);

    let outcome = std::thread::scope(|scope| {
        let mut follow_instructions = || loop {
            current.count();
            let Some((_, instruction)) =
                INSTRUCTIONS.receive(peers, Some(LEADER), LOOK_AT_NODES)?
            else {
                continue;
            };
            match instruction {
                Instruction::Kept(chunk) => {
                    read(chunk)?;
                    report(peers, &Report::Ready);
                }
                Instruction::Relayed(chunk)
                    if (thread_time() - time_before) * READING_SHARE <= started.elapsed() =>
                {
                    read(chunk)?
                }
                Instruction::Relayed(_) => {}
                Instruction::Prove { statements, given } => {
                    prover.trust(&proof::landmarks(&given), writer)?;
                    let stages = current.replace();
                    let job = move || {
                        let ended = prove(prover, &statements, writer, resources, &stages);
                        report(
                            peers,
                            &ended.unwrap_or_else(|error| Report::Failed(error.to_string())),
                        );
                    };
                    std::thread::Builder::new()
                        .stack_size(proof::STACK_BYTES)
                        .spawn_scoped(scope, job)
                        .map_err(ProofError::Thread)?;
                }
                Instruction::Yield => current.stages.proving.stop(),
                Instruction::Dismiss => return Ok::<_, DistributedError>(()),
            }
        };
        let outcome = follow_instructions();
        current.stages.splitting.stop();
        current.stages.proving.stop();
        outcome
    });
    current.count();
    if let Err(error) = outcome {
        report(peers, &Report::Failed(error.to_string()));
        while !matches!(INSTRUCTIONS.wait(peers, Some(LEADER))?.1, Instruction::Dismiss) {}
    }
    report(peers, &Report::Left);
    Ok(())
}

fn prove(
    prover: &dyn Prover,
    statements: &[Vec<u8>],
    writer: &ProofWriter<RemoteSink>,
    resources: &Resources,
    stages: &Stages,
) -> Result<Report, ProofError> {
    match prover.prove(statements, writer, resources, &stages.proving) {
        Ok(()) => {
            return Ok(Report::Ended {
                proved: vec![true; statements.len()],
                premises: Vec::new(),
            });
        }
        Err(ProofError::Stopped) => {}
        Err(error) => return Err(error),
    }
    let proved: Vec<bool> =
        statements.iter().map(|statement| prover.has_entry(statement, writer)).collect();
    let first_open = proved.iter().position(|is_proved| !is_proved);
    let premises =
        match first_open.map(|index| prover.frontier(&statements[index], &stages.splitting)) {
            None | Some(Err(ProofError::Stopped)) => Vec::new(),
            Some(premises) => premises?,
        };
    Ok(Report::Ended { proved, premises })
}
