//! What the command lines of the ranks say to each other. It is little, and goes as JSON.

use std::time::Duration;

use perebor_solver::peers::{Channel, Message, PeerError, Peers};
use perebor_solver::spread::FIRST_FREE_CHANNEL;
use perebor_solver::{Options, Setup, Start};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub(super) const INSTRUCTIONS: Channel = Channel(FIRST_FREE_CHANNEL);
/// A helper's answer to [`Instruction::Open`]: the seats that its stores know of.
pub(super) const SEATS: Channel = Channel(FIRST_FREE_CHANNEL + 1);
/// Rank 0 is stopping. Carries nothing, and is followed by the end of the session.
pub(super) const STOPS: Channel = Channel(FIRST_FREE_CHANNEL + 2);
pub(super) const TALLIES: Channel = Channel(FIRST_FREE_CHANNEL + 3);

#[derive(Serialize, Deserialize)]
pub(super) enum Instruction {
    Open(Box<Opening>),
    Exit(u8),
}

/// A session as rank 0 has opened it.
#[derive(Serialize, Deserialize)]
pub(super) struct Opening {
    pub(super) setup: SetupFields,
    /// Tells a rank that runs another version, whose keys would mean something else.
    pub(super) key_space: String,
    pub(super) engine: String,
    pub(super) will_certify: bool,
    pub(super) has_store: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SetupFields {
    game: String,
    start: String,
    is_position: bool,
    misere: bool,
    upright: bool,
    max_take: Option<u32>,
    next: Option<u32>,
    drawn: Option<String>,
}

impl From<Setup> for SetupFields {
    fn from(Setup { game, start, options }: Setup) -> Self {
        let is_position = matches!(start, Start::Position(_));
        let (Start::Size(start) | Start::Position(start)) = start;
        let Options { misere, upright, max_take, next, drawn, .. } = options;
        Self { game, start, is_position, misere, upright, max_take, next, drawn }
    }
}

impl From<SetupFields> for Setup {
    fn from(fields: SetupFields) -> Self {
        let mut options = Options::default();
        (options.misere, options.upright) = (fields.misere, fields.upright);
        (options.max_take, options.next, options.drawn) =
            (fields.max_take, fields.next, fields.drawn);
        let start = if fields.is_position { Start::Position } else { Start::Size }(fields.start);
        Self { game: fields.game, start, options }
    }
}

/// What a helper has done so far in a session.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Tally {
    pub(super) nodes: u64,
    pub(super) cpu_time: Duration,
    pub(super) messages: u64,
    pub(super) message_bytes: u64,
    pub(super) is_stopped: bool,
    pub(super) is_signalled: bool,
    /// In the last tally: whether the helper has saved its work, or why not.
    pub(super) closed: Option<Result<(), String>>,
}

pub(super) fn encode(content: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(content).expect("a message is plain data")
}

pub(super) fn decode<T: DeserializeOwned>(message: &Message) -> Result<T, PeerError> {
    serde_json::from_slice(&message.bytes).map_err(|_| PeerError::Malformed(message.from))
}

pub(super) fn send_to_helpers(peers: &dyn Peers, channel: Channel, content: &impl Serialize) {
    let bytes = encode(content);
    (1..peers.size()).for_each(|rank| peers.send(rank, channel, bytes.clone()));
}
