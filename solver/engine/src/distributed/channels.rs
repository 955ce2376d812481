//! The numbers of the engine's channels. They lie below `FIRST_FREE_CHANNEL`.

pub(super) const COMMANDS: u8 = 1;
pub(super) const SEARCH_JOBS: u8 = 2;
pub(super) const CANCELLATIONS: u8 = 3;
pub(super) const SEARCH_REPORTS: u8 = 4;
pub(super) const FACTS: u8 = 5;
pub(super) const BLOB_REQUESTS: u8 = 6;
pub(super) const BLOB_REPLIES: u8 = 7;
pub(super) const PROOF_INSTRUCTIONS: u8 = 8;
pub(super) const PROOF_REPORTS: u8 = 9;
pub(super) const RECEIPTS: u8 = 10;
