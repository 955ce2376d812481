//! The solver's view of the other ranks of a job: messages, and collectives made of them.

pub mod codec;

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::search::NoThread;

/// The rank that asks the questions and coordinates the work on them.
pub const LEADER: usize = 0;
/// Channels from this number on are left to the program.
pub const FIRST_FREE_CHANNEL: u8 = 16;

/// A stream of messages. Those on one channel never hold up those on another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Channel(pub u8);

impl Channel {
    /// Reserved for [`exchange`] and [`gather`].
    pub const COLLECTIVE: Self = Self(0);
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Message {
    pub from: usize,
    pub bytes: Vec<u8>,
}

/// Why the ranks cannot go on together.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PeerError {
    #[error("rank {0} has left the job")]
    Gone(usize),
    #[error("rank {0} sent a malformed message")]
    Malformed(usize),
    #[error(transparent)]
    NoThread(#[from] NoThread),
}

/// The ranks of a job, as one of them sees them.
pub trait Peers: Send + Sync {
    fn rank(&self) -> usize;

    /// The number of ranks, this one included.
    fn size(&self) -> usize;

    /// Sends to any rank, also this one, without waiting. The messages of one sender on one
    /// channel arrive in order.
    fn send(&self, to: usize, channel: Channel, bytes: Vec<u8>);

    /// The next message on a channel, from one rank or from any. Sleeps for at most `timeout`.
    fn receive(
        &self,
        channel: Channel,
        from: Option<usize>,
        timeout: Duration,
    ) -> Result<Option<Message>, PeerError>;
}

/// The next message, however long it takes. A rank that dies ends the whole job.
pub fn wait(
    peers: &dyn Peers,
    channel: Channel,
    from: Option<usize>,
) -> Result<Message, PeerError> {
    loop {
        if let Some(message) = peers.receive(channel, from, Duration::from_secs(60))? {
            return Ok(message);
        }
    }
}

/// The other ranks, from the next one round, so that not all senders start on the same receiver.
pub(crate) fn others(peers: &dyn Peers) -> impl DoubleEndedIterator<Item = usize> + use<> {
    let (rank, size) = (peers.rank(), peers.size());
    (1..size).map(move |step| (rank + step) % size)
}

/// Sends `outgoing[r]` to each rank `r`, and returns what each sent to this one.
///
/// Every rank must make the same collective calls in the same order, one at a time.
pub fn exchange(peers: &dyn Peers, mut outgoing: Vec<Vec<u8>>) -> Result<Vec<Vec<u8>>, PeerError> {
    assert_eq!(outgoing.len(), peers.size(), "one message for each rank");
    for rank in others(peers) {
        peers.send(rank, Channel::COLLECTIVE, std::mem::take(&mut outgoing[rank]));
    }
    let mut incoming = outgoing;
    for rank in others(peers).rev() {
        incoming[rank] = wait(peers, Channel::COLLECTIVE, Some(rank))?.bytes;
    }
    Ok(incoming)
}

/// Gives every rank the bytes of every rank, in order of rank. Collective, like [`exchange`].
pub fn gather(peers: &dyn Peers, bytes: &[u8]) -> Result<Vec<Vec<u8>>, PeerError> {
    exchange(peers, vec![bytes.to_vec(); peers.size()])
}

/// The messages that have reached one rank: the receiving half of an implementation of [`Peers`].
#[derive(Debug, Default)]
pub struct Mailbox {
    contents: Mutex<Contents>,
    changed: Condvar,
}

#[derive(Debug, Default)]
struct Contents {
    queues: HashMap<Channel, VecDeque<Message>>,
    gone: BTreeSet<usize>,
}

impl Mailbox {
    pub fn deliver(&self, channel: Channel, message: Message) {
        self.lock().queues.entry(channel).or_default().push_back(message);
        self.changed.notify_all();
    }

    /// Notes that a rank will send no more, so that waiting for it is an error and not a hang.
    pub fn mark_gone(&self, rank: usize) {
        self.lock().gone.insert(rank);
        self.changed.notify_all();
    }

    /// As [`Peers::receive`].
    pub fn take(
        &self,
        channel: Channel,
        from: Option<usize>,
        timeout: Duration,
    ) -> Result<Option<Message>, PeerError> {
        let started = Instant::now();
        let mut contents = self.lock();
        loop {
            let queue = contents.queues.entry(channel).or_default();
            let wanted = |message: &Message| from.is_none_or(|rank| rank == message.from);
            if let Some(index) = queue.iter().position(wanted) {
                return Ok(queue.remove(index));
            }
            if let Some(rank) = from.filter(|rank| contents.gone.contains(rank)) {
                return Err(PeerError::Gone(rank));
            }
            let left = timeout.saturating_sub(started.elapsed());
            if left.is_zero() {
                return Ok(None);
            }
            contents =
                self.changed.wait_timeout(contents, left).unwrap_or_else(PoisonError::into_inner).0;
        }
    }

    fn lock(&self) -> MutexGuard<'_, Contents> {
        crate::lock(&self.contents)
    }
}

/// A job of one process.
#[derive(Debug, Default)]
pub struct Alone(Mailbox);

impl Peers for Alone {
    fn rank(&self) -> usize {
        0
    }

    fn size(&self) -> usize {
        1
    }

    fn send(&self, to: usize, channel: Channel, bytes: Vec<u8>) {
        assert_eq!(to, 0, "there is no other rank");
        self.0.deliver(channel, Message { from: 0, bytes });
    }

    fn receive(
        &self,
        channel: Channel,
        from: Option<usize>,
        timeout: Duration,
    ) -> Result<Option<Message>, PeerError> {
        self.0.take(channel, from, timeout)
    }
}

/// One rank of a job whose ranks are threads of this process.
#[derive(Debug)]
pub struct InProcess {
    rank: usize,
    mailboxes: Arc<[Mailbox]>,
}

impl InProcess {
    /// Runs `work` as each of `size` ranks, and returns the results in order of rank.
    ///
    /// ```
    /// use perebor_engine::peers::{InProcess, Peers, gather};
    ///
    /// let heard = InProcess::run(3, |peers| gather(peers, &[peers.rank() as u8]));
    /// assert_eq!(heard[1], Ok(vec![vec![0], vec![1], vec![2]]));
    /// ```
    pub fn run<T: Send>(size: usize, work: impl Fn(&Self) -> T + Sync) -> Vec<T> {
        Self::run_owning(size, |peers| work(&peers))
    }

    /// The same for work that takes its peers.
    pub(crate) fn run_owning<T: Send>(size: usize, work: impl Fn(Self) -> T + Sync) -> Vec<T> {
        let mailboxes: Arc<[Mailbox]> = (0..size).map(|_| Mailbox::default()).collect();
        std::thread::scope(|scope| {
            let start = |rank| {
                let (peers, work) = (Self { rank, mailboxes: mailboxes.clone() }, &work);
                std::thread::Builder::new()
                    .stack_size(crate::search::STACK_BYTES)
                    .spawn_scoped(scope, move || work(peers))
                    .expect("a thread for each rank")
            };
            let threads: Vec<_> = (0..size).map(start).collect();
            let results = threads.into_iter().map(|thread| thread.join());
            results.map(|result| result.unwrap_or_else(|e| std::panic::resume_unwind(e))).collect()
        })
    }
}

impl Peers for InProcess {
    fn rank(&self) -> usize {
        self.rank
    }

    fn size(&self) -> usize {
        self.mailboxes.len()
    }

    fn send(&self, to: usize, channel: Channel, bytes: Vec<u8>) {
        self.mailboxes[to].deliver(channel, Message { from: self.rank, bytes });
    }

    fn receive(
        &self,
        channel: Channel,
        from: Option<usize>,
        timeout: Duration,
    ) -> Result<Option<Message>, PeerError> {
        self.mailboxes[self.rank].take(channel, from, timeout)
    }
}

impl Drop for InProcess {
    fn drop(&mut self) {
        self.mailboxes.iter().for_each(|mailbox| mailbox.mark_gone(self.rank));
    }
}
