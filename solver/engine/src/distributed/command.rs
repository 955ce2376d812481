//! What rank 0 tells the other ranks of a session to do next.

use perebor_check::Claim;
use perebor_check::format::{self, Frames};
use serde::{Deserialize, Serialize};

use super::channels;
use crate::peers::codec::TypedChannel;
use crate::peers::{LEADER, PeerError, Peers};
use crate::proof::ProofError;
use crate::table::Ending;

const COMMANDS: TypedChannel<Command> = TypedChannel::new(channels::COMMANDS);

/// Claims as the start of a certificate spells them.
#[derive(Serialize, Deserialize)]
pub(crate) struct PackedClaims(Vec<u8>);

impl PackedClaims {
    pub(crate) fn new(claims: &[Claim]) -> Result<Self, ProofError> {
        let mut start = Vec::new();
        format::write_start(&mut start, claims).map_err(ProofError::Chunk)?;
        Ok(Self(start))
    }

    pub(crate) fn read(&self) -> Result<Vec<Claim>, PeerError> {
        Frames::start(&self.0[..])
            .map(|(_, claims)| claims)
            .map_err(|_| PeerError::Malformed(LEADER))
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Command {
    Search,
    /// Of the position with this key, or with none of the board that the game was opened on.
    Retro(Option<Vec<u64>>),
    Prove(PackedClaims),
    Close(Ending),
}

impl Command {
    pub(crate) fn send(&self, peers: &dyn Peers) {
        COMMANDS.send_to_others(peers, self);
    }

    pub(crate) fn next(peers: &dyn Peers) -> Result<Self, PeerError> {
        Ok(COMMANDS.wait(peers, Some(LEADER))?.1)
    }
}
