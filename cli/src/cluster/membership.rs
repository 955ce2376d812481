//! Noticing that the store of an earlier rank is missing.
//!
//! Each rank of a job notes itself as a member, "rank 2 of 5", in its own store, under the key
//! space. So any one store tells how many there should be.

use std::collections::BTreeSet;

use perebor_engine::peers::Peers;
use perebor_engine::storage::{Storage, StorageError};
use serde::{Deserialize, Serialize};

use crate::output;

/// A part of the store's format.
const PREFIX: &str = "seat/";
const MOST_NAMED: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Member {
    rank: u32,
    size: u32,
}

impl Member {
    fn parse(name: &[u8]) -> Option<Self> {
        let (rank, size) = str::from_utf8(name).ok()?.strip_prefix(PREFIX)?.split_once('/')?;
        Some(Self { rank: rank.parse().ok()?, size: size.parse().ok()? })
    }

    fn note(self, storage: &dyn Storage) -> Result<(), StorageError> {
        storage.put(format!("{PREFIX}{}/{}", self.rank, self.size).as_bytes(), &[])
    }
}

/// Gives the members that were noted before, and notes this rank.
pub(crate) fn register(
    storage: &dyn Storage,
    peers: &dyn Peers,
) -> Result<Vec<Member>, StorageError> {
    let members: Vec<Member> =
        storage.names(PREFIX.as_bytes())?.iter().filter_map(|name| Member::parse(name)).collect();
    let own = Member { rank: peers.rank() as u32, size: peers.size() as u32 };
    if own.size > 1 && !members.contains(&own) {
        own.note(storage)?;
        storage.sync()?;
    }
    Ok(members)
}

/// Warns of the ranks that are not among the members, and notes them so as to warn only once.
pub(crate) fn warn_of_missing(
    storage: &dyn Storage,
    members: &[Member],
) -> Result<(), StorageError> {
    let size = members.iter().map(|member| member.size).max().unwrap_or(0);
    let present: BTreeSet<u32> = members.iter().map(|member| member.rank).collect();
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
    missing.into_iter().try_for_each(|rank| Member { rank, size }.note(storage))
}
