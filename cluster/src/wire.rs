//! The one thread that calls MPI.
//!
//! MPI's own waits spin a core, and two blocking sends can wait for each other. So this thread
//! only starts sends and probes, and sleeps between looks.

use std::cell::OnceCell;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender};
use mpi::Threading;
use mpi::topology::SimpleCommunicator;
use mpi::traits::{Communicator, CommunicatorCollectives, Destination, MatchedReceiveVec, Source};
use perebor_engine::peers::{Channel, Mailbox, Message};

use crate::cluster::{Membership, Request};
use crate::heartbeat::{self, Heartbeat};
use crate::{JoinError, Launch, Launcher, Neighbours};

/// MPI counts in `i32`, so a longer message goes in pieces.
const PIECE_BYTES: usize = 4 << 20;
/// In a tag, above the channel: another piece of the same message follows.
const CONTINUED: i32 = 1 << 8;
/// Buffers are freed together, when none is in flight. So many may gather before sends wait.
const ROUND_MESSAGES: usize = 2048;
const ROUND_BYTES: usize = 8 << 20;
/// So many messages are received in a row before sends get their turn.
const BURST: usize = 64;

const SHORTEST_PAUSE: Duration = Duration::from_micros(20);
const USUAL_PAUSE: Duration = Duration::from_millis(1);
const LONGEST_PAUSE: Duration = Duration::from_millis(8);

pub(crate) fn start(
    launch: Launch,
    requests: Receiver<Request>,
    mailbox: Arc<Mailbox>,
) -> Result<Membership, JoinError> {
    let (report, joined) = crossbeam_channel::bounded(1);
    let run = move || match initialise(launch) {
        Ok((universe, membership)) => {
            let unfinished = vec![Vec::new(); membership.size];
            let heard = Arc::clone(&membership.heard);
            let heartbeat = Heartbeat::new(membership.rank, membership.size);
            let _ = report.send(Ok(membership));
            let now = Instant::now();
            let wire = Wire {
                world: universe.world(),
                requests,
                mailbox,
                unfinished,
                heard,
                heartbeat,
                hurried: now,
                active: now,
            };
            let _told_when_dropped = wire.run();
            drop(universe);
        }
        Err(error) => drop(report.send(Err(error))),
    };
    let no_thread = JoinError::Failed("its thread could not run");
    std::thread::Builder::new().name("mpi".to_owned()).spawn(run).map_err(|_| no_thread.clone())?;
    joined.recv().unwrap_or(Err(no_thread))
}

fn initialise(launch: Launch) -> Result<(mpi::environment::Universe, Membership), JoinError> {
    let version = mpi::environment::library_version().unwrap_or_default();
    let name = version.split([',', '\n', '\0']).next().unwrap_or_default();
    let library = name.split_whitespace().collect::<Vec<_>>().join(" ");
    let is_open_mpi = library.contains("Open MPI");
    let wrong_launcher = JoinError::WrongLauncher { launcher: launch.launcher, library };
    // Here Open MPI would fail in a way of its own, before the sizes could be compared.
    if is_open_mpi && matches!(launch.launcher, Launcher::Hydra | Launcher::BareSlurm) {
        return Err(wrong_launcher);
    }
    let (universe, threading) = mpi::initialize_with_threading(Threading::Funneled)
        .ok_or(JoinError::Failed("it was started before"))?;
    if threading < Threading::Funneled {
        return Err(JoinError::Failed("the library does not allow threads"));
    }
    let world = universe.world();
    let (rank, size) = (world.rank() as usize, world.size() as usize);
    if launch.size.map_or(launch.rank >= size, |expected| expected != size) {
        return Err(wrong_launcher);
    }
    let heard = (0..size).map(|_| AtomicU64::new(0)).collect();
    Ok((universe, Membership { rank, size, neighbours: count_neighbours(&world), heard }))
}

fn count_neighbours(world: &SimpleCommunicator) -> Neighbours {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mut hasher = DefaultHasher::new();
    status.lines().find(|line| line.starts_with("Cpus_allowed:")).hash(&mut hasher);
    let own_cores = hasher.finish();
    let node = world.split_shared(0);
    let mut cores = vec![0_u64; node.size() as usize];
    node.all_gather_into(&own_cores, &mut cores[..]);
    Neighbours {
        on_node: cores.len(),
        on_cores: cores.iter().filter(|&&other| other == own_cores).count(),
    }
}

struct Wire {
    world: SimpleCommunicator,
    requests: Receiver<Request>,
    mailbox: Arc<Mailbox>,
    /// For each rank, the pieces so far of a long message.
    unfinished: Vec<Vec<u8>>,
    heard: Arc<[AtomicU64]>,
    heartbeat: Heartbeat,
    hurried: Instant,
    /// When a message last came or went.
    active: Instant,
}

impl Wire {
    /// Carries messages until every rank is leaving.
    fn run(mut self) -> Sender<()> {
        let mut buffers = vec![OnceCell::new(); ROUND_MESSAGES];
        let leaving = loop {
            if let Some(leaving) = self.round(&buffers) {
                break leaving;
            }
            buffers.iter_mut().map_while(OnceCell::take).for_each(drop);
        };
        self.wait_for_all();
        // No heartbeat may be in flight when MPI ends.
        while !self.heartbeat.stop() {
            self.receive_or_pause();
        }
        self.wait_for_all();
        leaving
    }

    /// The sends of other ranks finish only if this one goes on receiving.
    fn wait_for_all(&mut self) {
        let mut barrier = self.world.immediate_barrier();
        while let Err(unfinished) = barrier.test() {
            barrier = unfinished;
            self.receive_or_pause();
        }
    }

    fn receive_or_pause(&mut self) {
        if !self.receive() {
            std::thread::sleep(USUAL_PAUSE);
        }
    }

    /// Carries messages until some have been sent and none is in flight.
    fn round(&mut self, buffers: &[OnceCell<Vec<u8>>]) -> Option<Sender<()>> {
        mpi::request::scope(|scope| {
            let (mut in_flight, mut used, mut used_bytes) = (Vec::new(), 0, 0);
            let mut leaving = None;
            while !in_flight.is_empty() || used == 0 && leaving.is_none() {
                let mut pause =
                    if self.receive() { Duration::ZERO } else { self.pause(!in_flight.is_empty()) };
                loop {
                    if used == buffers.len() || used_bytes >= ROUND_BYTES {
                        std::thread::sleep(pause);
                        break;
                    }
                    match self.requests.recv_timeout(std::mem::take(&mut pause)) {
                        Ok(Request::Send { to, channel, bytes }) => {
                            let bytes = buffers[used].get_or_init(|| bytes);
                            (used, used_bytes) = (used + 1, used_bytes + bytes.len());
                            let receiver = self.world.process_at_rank(to as i32);
                            let send =
                                |(piece, tag)| receiver.immediate_send_with_tag(scope, piece, tag);
                            in_flight.extend(pieces(bytes, channel).map(send));
                            self.active = Instant::now();
                        }
                        Ok(Request::Hurry) => self.hurried = Instant::now(),
                        Ok(Request::Leave(done)) => leaving = Some(done),
                        Ok(Request::Abort(code)) => self.world.abort(code.into()),
                        Err(error) if error.is_timeout() || leaving.is_some() => break,
                        // The cluster was dropped while the other ranks count on it.
                        Err(_) => self.world.abort(1),
                    }
                }
                in_flight = in_flight.into_iter().filter_map(|send| send.test().err()).collect();
            }
            leaving
        })
    }

    /// Delivers what has arrived, and says whether there was anything. Every wait of this thread
    /// comes through here, so this is where the heartbeats go out.
    fn receive(&mut self) -> bool {
        self.heartbeat.send_if_due(&self.world);
        let anyone = self.world.any_process();
        // A probe that finds nothing also makes MPI look at the network, so the next one may.
        let probe =
            || anyone.immediate_matched_probe().or_else(|| anyone.immediate_matched_probe());
        let mut any = false;
        for found in std::iter::from_fn(probe).take(BURST) {
            let (mut bytes, status) = found.matched_receive_vec::<u8>();
            let from = status.source_rank() as usize;
            self.heard[from].fetch_add(1, Relaxed);
            if status.tag() == heartbeat::TAG {
                continue;
            }
            let earlier = &mut self.unfinished[from];
            if !earlier.is_empty() {
                earlier.append(&mut bytes);
                bytes = std::mem::take(earlier);
            }
            if status.tag() & CONTINUED == 0 {
                self.mailbox.deliver(Channel(status.tag() as u8), Message { from, bytes });
            } else {
                *earlier = bytes;
            }
            (any, self.active) = (true, Instant::now());
        }
        any
    }

    /// A share of the time waited so far, so that a wait grows by little and takes few looks.
    fn pause(&self, is_sending: bool) -> Duration {
        let quiet = self.active.elapsed();
        let waited =
            if is_sending { quiet.min(self.hurried.elapsed()) } else { self.hurried.elapsed() };
        (waited / 4).clamp(SHORTEST_PAUSE, (quiet / 64).clamp(USUAL_PAUSE, LONGEST_PAUSE))
    }
}

/// The pieces of a message with their tags. An empty message is one piece.
fn pieces(bytes: &[u8], channel: Channel) -> impl Iterator<Item = (&[u8], i32)> {
    let (body, last) = bytes.split_at(bytes.len().saturating_sub(1) / PIECE_BYTES * PIECE_BYTES);
    let tag = i32::from(channel.0);
    body.chunks(PIECE_BYTES).map(move |piece| (piece, tag | CONTINUED)).chain([(last, tag)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_last_piece_ends_a_message() {
        let cut = |length| -> Vec<_> {
            pieces(&vec![0; length], Channel(3)).map(|(piece, tag)| (piece.len(), tag)).collect()
        };
        assert_eq!(cut(0), [(0, 3)]);
        assert_eq!(cut(PIECE_BYTES), [(PIECE_BYTES, 3)]);
        assert_eq!(cut(PIECE_BYTES + 1), [(PIECE_BYTES, 3 | CONTINUED), (1, 3)]);
    }
}
