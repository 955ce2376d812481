//! Typed messages between ranks. They are never stored, so their bytes are no format.

use std::marker::PhantomData;
use std::time::Duration;

use postcard::ser_flavors::Size;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Channel, Message, PeerError, Peers, others, wait};

/// Measured first, since a buffer that grew would hold up to twice a large message.
pub fn encode(content: &impl Serialize) -> Vec<u8> {
    const PLAIN: &str = "a message is plain data";
    let mut bytes =
        vec![0; postcard::serialize_with_flavor(content, Size::default()).expect(PLAIN)];
    postcard::to_slice(content, &mut bytes).expect(PLAIN);
    bytes
}

pub fn decode<T: DeserializeOwned>(message: &Message) -> Result<T, PeerError> {
    match postcard::take_from_bytes(&message.bytes) {
        Ok((content, [])) => Ok(content),
        _ => Err(PeerError::Malformed(message.from)),
    }
}

/// A channel whose messages are all of one type. Each arrives with the rank that sent it.
pub struct TypedChannel<T>(Channel, PhantomData<fn(T) -> T>);

impl<T: Serialize + DeserializeOwned> TypedChannel<T> {
    pub const fn new(number: u8) -> Self {
        Self(Channel(number), PhantomData)
    }

    pub fn send(&self, peers: &dyn Peers, to: usize, content: &T) {
        peers.send(to, self.0, encode(content));
    }

    pub fn send_to_each(&self, peers: &dyn Peers, ranks: impl Iterator<Item = usize>, content: &T) {
        let bytes = encode(content);
        ranks.for_each(|rank| peers.send(rank, self.0, bytes.clone()));
    }

    pub fn send_to_others(&self, peers: &dyn Peers, content: &T) {
        self.send_to_each(peers, others(peers), content);
    }

    /// As [`Peers::receive`].
    pub fn receive(
        &self,
        peers: &dyn Peers,
        from: Option<usize>,
        timeout: Duration,
    ) -> Result<Option<(usize, T)>, PeerError> {
        let message = peers.receive(self.0, from, timeout)?;
        message.map(|message| Ok((message.from, decode(&message)?))).transpose()
    }

    /// As [`wait`].
    pub fn wait(&self, peers: &dyn Peers, from: Option<usize>) -> Result<(usize, T), PeerError> {
        let message = wait(peers, self.0, from)?;
        Ok((message.from, decode(&message)?))
    }

    /// The messages that have arrived by now.
    pub fn arrived(
        &self,
        peers: &dyn Peers,
    ) -> impl Iterator<Item = Result<(usize, T), PeerError>> {
        std::iter::from_fn(move || self.receive(peers, None, Duration::ZERO).transpose())
    }
}

/// For `#[serde(with)]`: keys as one copy of their memory, where varints would be longer and
/// slower. So all ranks must have one byte order.
pub(crate) mod words {
    use serde::{Deserialize, Deserializer, Serializer};

    pub(crate) fn serialize<S: Serializer>(words: &[u64], out: S) -> Result<S::Ok, S::Error> {
        out.serialize_bytes(bytemuck::cast_slice(words))
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<u64>, D::Error> {
        <&[u8]>::deserialize(input).map(bytemuck::pod_collect_to_vec)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_that_is_cut_short_or_runs_on_names_its_sender() {
        let bytes = encode(&(7_u64, "seven"));
        let read =
            |bytes: &[u8]| decode::<(u64, String)>(&Message { from: 3, bytes: bytes.into() });
        assert_eq!(read(&bytes), Ok((7, "seven".to_owned())));
        assert_eq!(read(&bytes[..bytes.len() - 1]), Err(PeerError::Malformed(3)));
        assert_eq!(read(&[&bytes[..], &[0]].concat()), Err(PeerError::Malformed(3)));
    }
}
