//! Noticing that the store of an earlier rank is missing.
//!
//! Each rank of a job notes its seat, "rank 2 of 5", in its own store, under the key space. So any
//! one store tells how many there should be.

use std::collections::BTreeSet;

use perebor_solver::peers::Peers;
use perebor_solver::storage::{Storage, StorageError};
use serde::{Deserialize, Serialize};

use crate::output;

const PREFIX: &str = "seat/";
const MOST_NAMED: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Seat {
    rank: u32,
    size: u32,
}

impl Seat {
    fn parse(name: &[u8]) -> Option<Self> {
        let (rank, size) = str::from_utf8(name).ok()?.strip_prefix(PREFIX)?.split_once('/')?;
        Some(Self { rank: rank.parse().ok()?, size: size.parse().ok()? })
    }

    fn note(self, storage: &dyn Storage) -> Result<(), StorageError> {
        storage.put(format!("{PREFIX}{}/{}", self.rank, self.size).as_bytes(), &[])
    }
}

/// Gives the seats that were noted before, and notes this rank's.
pub(super) fn sign_in(storage: &dyn Storage, peers: &dyn Peers) -> Result<Vec<Seat>, StorageError> {
    let seats: Vec<Seat> =
        storage.names(PREFIX.as_bytes())?.iter().filter_map(|name| Seat::parse(name)).collect();
    let own = Seat { rank: peers.rank() as u32, size: peers.size() as u32 };
    if own.size > 1 && !seats.contains(&own) {
        own.note(storage)?;
        storage.sync()?;
    }
    Ok(seats)
}

/// Warns of the ranks that none of the seats is of, and notes them so as to warn only once.
pub(super) fn call(storage: &dyn Storage, seats: &[Seat]) -> Result<(), StorageError> {
    let size = seats.iter().map(|seat| seat.size).max().unwrap_or(0);
    let present: BTreeSet<u32> = seats.iter().map(|seat| seat.rank).collect();
    let missing: Vec<u32> = (0..size).filter(|rank| !present.contains(rank)).collect();
    if !missing.is_empty() {
        let named: Vec<String> = missing.iter().take(MOST_NAMED).map(u32::to_string).collect();
        let more = if missing.len() > MOST_NAMED { ", ..." } else { "" };
        output::log(format!(
            "warning: {} of the {size} stores of an earlier job cannot be found (rank {}{more}); \
             the missing work will be done again where it is needed",
            missing.len(),
            named.join(", ")
        ));
    }
    missing.into_iter().try_for_each(|rank| Seat { rank, size }.note(storage))
}
