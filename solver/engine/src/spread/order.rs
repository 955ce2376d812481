//! What rank 0 tells the other ranks of a session to do next.

use perebor_check::Claim;
use perebor_check::format::{self, Frames};

use super::letter::{CHIEF, Letter, ORDERS, UNKNOWN_KIND, parse, read_words, wait};
use crate::peers::{PeerError, Peers};
use crate::proof::ProofError;
use crate::table::Ending;

/// Claims as the start of a certificate spells them.
pub(crate) struct PackedClaims(Vec<u8>);

impl PackedClaims {
    pub(crate) fn read(&self) -> Result<Vec<Claim>, PeerError> {
        Frames::start(&self.0[..])
            .map(|(_, claims)| claims)
            .map_err(|_| PeerError::Malformed(CHIEF))
    }
}

pub(crate) enum Order {
    Search,
    /// Of the position with this key, or with none of the puzzle's own board.
    Retro(Option<Vec<u64>>),
    Prove(PackedClaims),
    Close(Ending),
}

impl Order {
    pub(crate) fn prove(claims: &[Claim]) -> Result<Self, ProofError> {
        let mut start = Vec::new();
        format::write_start(&mut start, claims).map_err(ProofError::Chunk)?;
        Ok(Self::Prove(PackedClaims(start)))
    }

    pub(crate) fn give(&self, peers: &dyn Peers) {
        let letter = match self {
            Self::Search => Letter::of(0),
            Self::Retro(None) => Letter::of(1),
            Self::Retro(Some(key)) => Letter::of(2).words(key),
            Self::Prove(claims) => Letter::of(3).bytes(&claims.0),
            Self::Close(Ending::Done) => Letter::of(4),
            Self::Close(Ending::Stopped) => Letter::of(5),
        };
        letter.send_to_others(peers, ORDERS);
    }

    pub(crate) fn next(peers: &dyn Peers) -> Result<Self, PeerError> {
        parse(&wait(peers, ORDERS, Some(CHIEF))?, |input| {
            Ok(match input.number()? {
                0 => Self::Search,
                1 => Self::Retro(None),
                2 => Self::Retro(Some(read_words(input)?)),
                3 => Self::Prove(PackedClaims(input.block()?.to_vec())),
                4 => Self::Close(Ending::Done),
                5 => Self::Close(Ending::Stopped),
                _ => return Err(UNKNOWN_KIND),
            })
        })
    }
}
