//! The ranks of an MPI job as the solver's [`Peers`](perebor_engine::peers::Peers).
//!
//! [`Launch::detect`] reads the environment and needs no MPI. [`Cluster::join`] starts MPI, or
//! says why this build cannot.

mod cluster;
#[cfg(feature = "mpi")]
mod heartbeat;
mod launch;
#[cfg(feature = "mpi")]
mod wire;

pub use cluster::{Cluster, JoinError, Neighbours, Traffic};
pub use launch::{Launch, Launcher};
