//! A rank's part in writing a certificate: it proves statements, and sends the chunks to rank 0.

use std::sync::Arc;
use std::time::{Duration, Instant};

use perebor_check::format::PackedChunk;

use super::letter::{CHIEF, JOBS, RECEIPTS, REPORTS, arrived, parse, wait};
use super::passage::{Brief, Dispatch};
use super::worker::thread_time;
use super::{Prover, Rank, SpreadError};
use crate::peers::Peers;
use crate::proof::{self, ChunkSink, Draft, ProofError};
use crate::{Control, Resources};

/// How often a scribe closes its chunk. Until then the others may prove the same again.
const CHUNK_TIME: Duration = Duration::from_millis(100);
/// So many chunks may be on their way before a scribe waits for rank 0's disk.
const MOST_UNWRITTEN: usize = 8;
/// Reading the others' chunks may take one part in this many of the time.
const READING_SHARE: u32 = 4;
const LOOK_AT_NODES: Duration = Duration::from_millis(200);

struct Post<'a> {
    peers: &'a dyn Peers,
    unwritten: usize,
}

impl ChunkSink for Post<'_> {
    fn append(&mut self, chunk: PackedChunk) -> Result<(), ProofError> {
        if self.unwritten == MOST_UNWRITTEN {
            wait(self.peers, RECEIPTS, Some(CHIEF))
                .map_err(|error| ProofError::Chunk(std::io::Error::other(error)))?;
        } else {
            self.unwritten += 1;
        }
        dispatch(self.peers, &Dispatch::Chunk(chunk));
        Ok(())
    }
}

fn dispatch(peers: &dyn Peers, dispatch: &Dispatch) {
    dispatch.write().send(peers, CHIEF, REPORTS);
}

/// The two stages of a job stop apart: a yield ends the first, and a dismissal both.
#[derive(Default)]
struct Stages {
    proving: Control,
    surveying: Control,
}

/// The latest job, whose nodes are passed on to the run's count.
struct Current<'a> {
    run: &'a Control,
    stages: Arc<Stages>,
    counted: u64,
}

impl Current<'_> {
    fn count(&mut self) {
        let nodes = self.stages.proving.nodes() + self.stages.surveying.nodes();
        self.run.add_nodes(nodes - std::mem::replace(&mut self.counted, nodes));
    }

    fn replace(&mut self) -> Arc<Stages> {
        self.count();
        (self.stages, self.counted) = Default::default();
        Arc::clone(&self.stages)
    }
}

/// Works until it is dismissed.
pub(super) fn write(rank: &Rank, prover: &dyn Prover) -> Result<(), SpreadError> {
    let peers = rank.peers;
    arrived(peers, RECEIPTS).for_each(drop);
    let draft = &Draft::new(Post { peers, unwritten: 0 }, rank.resources.memory);
    let checkpoint_every = CHUNK_TIME.min(rank.resources.checkpoint_every / 2);
    let resources = &Resources { checkpoint_every, ..rank.resources };
    let mut current = Current { run: rank.control, stages: Arc::default(), counted: 0 };
    let (started, time_before) = (Instant::now(), thread_time());
    let read = |chunk: PackedChunk| prover.trust(&chunk.unpack()?, draft);

    let outcome = std::thread::scope(|scope| {
        let mut obey = || loop {
            current.count();
            let Some(message) = peers.receive(JOBS, Some(CHIEF), LOOK_AT_NODES)? else { continue };
            match parse(&message, Brief::read)? {
                Brief::Kept(chunk) => {
                    read(chunk)?;
                    dispatch(peers, &Dispatch::Ready);
                }
                Brief::Relayed(chunk)
                    if (thread_time() - time_before) * READING_SHARE <= started.elapsed() =>
                {
                    read(chunk)?
                }
                Brief::Relayed(_) => {}
                Brief::Prove { statements, given } => {
                    prover.trust(&proof::landmarks(&given), draft)?;
                    let stages = current.replace();
                    let job = move || {
                        let ended = prove(prover, &statements, draft, resources, &stages);
                        dispatch(
                            peers,
                            &ended.unwrap_or_else(|error| Dispatch::Failed(error.to_string())),
                        );
                    };
                    std::thread::Builder::new()
                        .stack_size(proof::STACK_BYTES)
                        .spawn_scoped(scope, job)
                        .map_err(ProofError::Thread)?;
                }
                Brief::Yield => current.stages.proving.stop(),
                Brief::Dismiss => return Ok::<_, SpreadError>(()),
            }
        };
        let outcome = obey();
        current.stages.surveying.stop();
        current.stages.proving.stop();
        outcome
    });
    current.count();
    if let Err(error) = outcome {
        dispatch(peers, &Dispatch::Failed(error.to_string()));
        while !matches!(parse(&wait(peers, JOBS, Some(CHIEF))?, Brief::read)?, Brief::Dismiss) {}
    }
    dispatch(peers, &Dispatch::Left);
    Ok(())
}

fn prove(
    prover: &dyn Prover,
    statements: &[Vec<u8>],
    draft: &Draft<Post>,
    resources: &Resources,
    stages: &Stages,
) -> Result<Dispatch, ProofError> {
    match prover.prove(statements, draft, resources, &stages.proving) {
        Ok(()) => {
            return Ok(Dispatch::Ended {
                proved: vec![true; statements.len()],
                premises: Vec::new(),
            });
        }
        Err(ProofError::Stopped) => {}
        Err(error) => return Err(error),
    }
    let proved: Vec<bool> =
        statements.iter().map(|statement| prover.has_entry(statement, draft)).collect();
    let first_open = proved.iter().position(|is_proved| !is_proved);
    let premises =
        match first_open.map(|index| prover.survey(&statements[index], &stages.surveying)) {
            None | Some(Err(ProofError::Stopped)) => Vec::new(),
            Some(premises) => premises?,
        };
    Ok(Dispatch::Ended { proved, premises })
}
