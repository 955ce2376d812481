//! The channels between ranks, and the fields of the messages on them.

use std::time::Duration;

use perebor_check::Fault;
use perebor_check::bytes::{Reader, write_block, write_number};

use crate::peers::{Channel, Message, PeerError, Peers};
use crate::table::entry::words_to_bytes;

/// Rank 0 tells the others what to do next.
pub(super) const ORDERS: Channel = Channel(1);
pub(super) const JOBS: Channel = Channel(2);
/// Apart from the jobs, so that a busy worker can look at these alone.
pub(super) const RECALLS: Channel = Channel(3);
pub(super) const REPORTS: Channel = Channel(4);
pub(super) const FACTS: Channel = Channel(5);
pub(super) const BLOB_REQUESTS: Channel = Channel(6);
pub(super) const BLOB_REPLIES: Channel = Channel(7);
/// Rank 0 has written a worker's chunk to the certificate.
pub(super) const RECEIPTS: Channel = Channel(8);
/// Channels from this number on are left to the program.
pub const FIRST_FREE_CHANNEL: u8 = 16;

/// The rank that coordinates.
pub(super) const CHIEF: usize = 0;

/// A message being written.
#[derive(Debug, Clone, Default)]
pub(super) struct Letter(Vec<u8>);

impl Letter {
    /// A message whose first field tells it from the others on its channel.
    pub(super) fn of(kind: u64) -> Self {
        Self::default().number(kind)
    }

    pub(super) fn number(mut self, number: u64) -> Self {
        write_number(&mut self.0, number);
        self
    }

    pub(super) fn bytes(mut self, bytes: &[u8]) -> Self {
        write_block(&mut self.0, bytes);
        self
    }

    pub(super) fn words(self, words: &[u64]) -> Self {
        self.bytes(&words_to_bytes(words))
    }

    pub(super) fn list<T: AsRef<[u8]>>(self, items: &[T]) -> Self {
        items
            .iter()
            .fold(self.number(items.len() as u64), |letter, item| letter.bytes(item.as_ref()))
    }

    pub(super) fn send(self, peers: &dyn Peers, to: usize, channel: Channel) {
        peers.send(to, channel, self.0);
    }

    pub(super) fn send_to_others(&self, peers: &dyn Peers, channel: Channel) {
        others(peers).for_each(|rank| peers.send(rank, channel, self.0.clone()));
    }
}

/// The other ranks, from the next one round, so that not all senders start on the same receiver.
pub(super) fn others(peers: &dyn Peers) -> impl Iterator<Item = usize> + use<> {
    let (rank, size) = (peers.rank(), peers.size());
    (1..size).map(move |step| (rank + step) % size)
}

pub(super) fn read_words(input: &mut Reader) -> Result<Vec<u64>, Fault> {
    Ok(input.block()?.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)).collect())
}

pub(super) fn read_list(input: &mut Reader) -> Result<Vec<Vec<u8>>, Fault> {
    (0..input.number()?).map(|_| Ok(input.block()?.to_vec())).collect()
}

pub(super) const UNKNOWN_KIND: Fault = Fault::Malformed("a message is of no known kind");

/// Reads a whole message.
pub(super) fn parse<T>(
    message: &Message,
    read: impl FnOnce(&mut Reader) -> Result<T, Fault>,
) -> Result<T, PeerError> {
    let input = &mut Reader::new(&message.bytes);
    read(input)
        .and_then(|content| input.finish().map(|()| content))
        .map_err(|_| PeerError::Malformed(message.from))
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

/// The messages that have arrived by now.
pub(super) fn arrived(peers: &dyn Peers, channel: Channel) -> impl Iterator<Item = Message> {
    // Only waiting for one rank in particular can fail.
    std::iter::from_fn(move || peers.receive(channel, None, Duration::ZERO).ok().flatten())
}
