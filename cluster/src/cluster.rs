//! This process's end of a job. Any thread may use it; one thread of its own talks to MPI.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use crossbeam_channel::Sender;
use perebor_engine::peers::{Channel, Mailbox, Message, PeerError, Peers};

use crate::{Launch, Launcher};

/// How long MPI gets to end the job before this process ends itself.
const ABORT_PATIENCE: Duration = Duration::from_secs(2);

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum JoinError {
    #[error(
        "started by {0}, but this perebor was built without MPI, so every rank would do the same \
         work; build it with `--features mpi`, or run it without a launcher"
    )]
    NotBuiltIn(Launcher),
    #[error(
        "started by {launcher}, but this perebor was built with {library}, which cannot find the \
         other ranks that way; use that library's own mpirun, or `srun --mpi=pmix`"
    )]
    WrongLauncher { launcher: Launcher, library: String },
    #[error("MPI did not start: {0}")]
    Failed(&'static str),
}

/// The ranks that compete with this one, itself included.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Neighbours {
    pub on_node: usize,
    /// Those that are bound to the same cores.
    pub on_cores: usize,
}

impl Neighbours {
    pub const NONE: Self = Self { on_node: 1, on_cores: 1 };
}

/// What a rank has sent to the others.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Traffic {
    pub messages: u64,
    pub bytes: u64,
}

/// What the thread that owns MPI is asked to do.
#[cfg_attr(not(feature = "mpi"), expect(dead_code, reason = "only the MPI thread reads these"))]
pub(crate) enum Request {
    Send {
        to: usize,
        channel: Channel,
        bytes: Vec<u8>,
    },
    /// A thread has begun to wait for a message, so look more often for a while.
    Hurry,
    /// Finalise, and then drop the sender.
    Leave(Sender<()>),
    Abort(u8),
}

/// What MPI says of this process.
pub(crate) struct Membership {
    pub(crate) rank: usize,
    pub(crate) size: usize,
    pub(crate) neighbours: Neighbours,
    /// For each rank, the messages and heartbeats that have come from it.
    pub(crate) heard: Arc<[AtomicU64]>,
}

pub struct Cluster {
    membership: Membership,
    requests: Sender<Request>,
    mailbox: Arc<Mailbox>,
    /// Whether a message has come or gone since the last [`Request::Hurry`].
    is_lively: AtomicBool,
    messages: AtomicU64,
    bytes: AtomicU64,
}

impl Cluster {
    /// Starts MPI. The process must end by [`leave`](Self::leave) or [`abort`](Self::abort).
    pub fn join(launch: Launch) -> Result<Self, JoinError> {
        let (requests, inbox) = crossbeam_channel::unbounded();
        let mailbox = Arc::new(Mailbox::default());
        Ok(Self {
            membership: start(launch, inbox, Arc::clone(&mailbox))?,
            requests,
            mailbox,
            is_lively: AtomicBool::new(true),
            messages: AtomicU64::new(0),
            bytes: AtomicU64::new(0),
        })
    }

    pub fn neighbours(&self) -> Neighbours {
        self.membership.neighbours
    }

    pub fn traffic(&self) -> Traffic {
        Traffic { messages: self.messages.load(Relaxed), bytes: self.bytes.load(Relaxed) }
    }

    /// A count that grows for as long as a rank's process runs, whatever its other threads do.
    /// Rank 0 hears so from every rank, and the others only from rank 0.
    pub fn heard_from(&self, rank: usize) -> u64 {
        self.membership.heard[rank].load(Relaxed)
    }

    /// How often that count grows at least.
    pub fn heartbeat_interval(&self) -> Duration {
        heartbeat_interval(self.size())
    }

    /// Waits until every rank has called this, and ends MPI.
    pub fn leave(&self) {
        let (done, waiting) = crossbeam_channel::bounded(0);
        self.ask(Request::Leave(done));
        let _ = waiting.recv();
    }

    /// Ends every rank at once, with this exit code.
    pub fn abort(&self, code: u8) -> ! {
        self.ask(Request::Abort(code));
        std::thread::sleep(ABORT_PATIENCE);
        // Exit handlers would wait for threads that may be stuck.
        signal_hook::low_level::exit(code.into())
    }

    /// Nobody listens once MPI has ended, and then nothing is left to do.
    fn ask(&self, request: Request) {
        let _ = self.requests.send(request);
    }
}

/// It grows with the ranks, which bounds what rank 0 sends and receives.
pub(crate) fn heartbeat_interval(size: usize) -> Duration {
    Duration::from_millis(200.max(2 * size as u64))
}

impl Peers for Cluster {
    fn rank(&self) -> usize {
        self.membership.rank
    }

    fn size(&self) -> usize {
        self.membership.size
    }

    fn send(&self, to: usize, channel: Channel, bytes: Vec<u8>) {
        if to == self.rank() {
            return self.mailbox.deliver(channel, Message { from: to, bytes });
        }
        self.is_lively.store(true, Relaxed);
        self.messages.fetch_add(1, Relaxed);
        self.bytes.fetch_add(bytes.len() as u64, Relaxed);
        self.ask(Request::Send { to, channel, bytes });
    }

    fn receive(
        &self,
        channel: Channel,
        from: Option<usize>,
        timeout: Duration,
    ) -> Result<Option<Message>, PeerError> {
        let mut message = self.mailbox.take(channel, from, Duration::ZERO)?;
        if message.is_none() && !timeout.is_zero() {
            if self.is_lively.swap(false, Relaxed) {
                self.ask(Request::Hurry);
            }
            message = self.mailbox.take(channel, from, timeout)?;
        }
        if message.is_some() && !timeout.is_zero() {
            self.is_lively.store(true, Relaxed);
        }
        Ok(message)
    }
}

#[cfg(feature = "mpi")]
use crate::wire::start;

#[cfg(not(feature = "mpi"))]
fn start(
    launch: Launch,
    _: crossbeam_channel::Receiver<Request>,
    _: Arc<Mailbox>,
) -> Result<Membership, JoinError> {
    Err(JoinError::NotBuiltIn(launch.launcher))
}
