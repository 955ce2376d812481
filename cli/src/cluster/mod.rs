//! Running on several ranks. Rank 0 runs the command as a single process would; the others wait
//! for it to start a job, and help with that.

mod helpers;
pub(crate) mod launching;
pub(crate) mod membership;
pub(crate) mod messages;
mod ranks;
mod silence;
mod stores;

pub(crate) use helpers::{ClusterReport, Helpers};
pub(crate) use messages::Opening;
pub(crate) use ranks::Ranks;
pub(crate) use silence::Silence;
pub(crate) use stores::{StorePaths, StoreSet};
